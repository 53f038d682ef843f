import json

import numpy as np
import pandas as pd
import pytest

import sentweight as sw
from sentweight.categorizer.explaining.shading import shaded_html
from sentweight.study import Lesson, check
from sentweight.study.batch.plan import plan_runs


@pytest.mark.parametrize(
    ("answer", "expected", "verdict"),
    [
        (np.array([[1.0, 2.0004]]), [[1, 2]], "Correct."),
        ({"a": (1, "x")}, {"a": [1, "x"]}, "Correct."),
        (..., 1, "Not answered yet."),
        ([1], [1, 1], "Not yet: you have [1]."),
        (1.01, 1, "Not yet: you have 1.01."),
        (lambda: 1 / 0, 1, "Not yet: your code raised ZeroDivisionError: division by zero."),
    ],
)
def test_checks(answer, expected, verdict, capsys, monkeypatch):
    monkeypatch.delenv("SENTWEIGHT_STRICT_CHECKS", raising=False)
    check(answer, expected)
    assert capsys.readouterr().out == verdict + "\n"
    if verdict != "Correct.":
        monkeypatch.setenv("SENTWEIGHT_STRICT_CHECKS", "1")
        with pytest.raises(AssertionError):
            check(answer, expected)


def test_samples_stand_in_only_when_no_corpus_was_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SENTWEIGHT_DATA", str(tmp_path / "empty"))
    lesson = Lesson("06", corpus="auto", output_dir=str(tmp_path))
    assert [d.name for d in lesson.load("20news", "20news-bydate", "petitions")] == [
        "sample-en",
        "sample-ko",
    ]
    lesson.load("20news")
    assert capsys.readouterr().out.count("USING THE SAMPLES") == 1
    assert all(entry["sample"] for entry in json.loads((tmp_path / "inputs/06.json").read_text()))
    with pytest.raises(OSError, match="20news"):
        Lesson("06", corpus="20news", output_dir=str(tmp_path)).load("20news")


def test_saved_labels_are_no_formulas(tmp_path):
    table = pd.DataFrame({"category": ["=1+1"], "gain": [-0.25]})
    Lesson("06", corpus="auto", output_dir=str(tmp_path)).save("x", table)
    assert (tmp_path / "results/06_x.csv").read_text() == "category,gain\n'=1+1,-0.25\n"


def test_shaded_text_stays_text():
    title, body = "<script>x</script>", "Good & cheap. Bad."
    html = shaded_html(title, body, sw.analyse([(title, body)]).sentence_table(), [0, 1, -1])
    assert "<script>" not in html
    assert '(230, 159, 0, 0.75)">Good &amp; cheap.</span> <span' in html
    assert '(86, 180, 233, 0.75)">Bad.</span>' in html


def test_only_the_coarse_grid_shortens_a_lessons_own_corpus(tmp_path, capsys):
    def sizes(**parameters):
        lesson = Lesson("11", output_dir=tmp_path, **parameters)
        return lesson.shorten(lesson.read("sample-en")).documents["label"].value_counts()

    whole = sizes(corpus="auto", grid="full")
    assert whole.sum() == sizes(corpus="sample-en").sum() == 100
    assert "quarter" not in capsys.readouterr().out
    assert sizes(corpus="auto").to_dict() == ((whole + 3) // 4).to_dict()
    assert "a quarter of sample-en" in capsys.readouterr().out


def test_a_corpus_with_several_labels_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"reuters-r90 has several\. Use reuters-r52"):
        Lesson("06", corpus="reuters-r90", output_dir=tmp_path)
    with pytest.raises(ValueError, match="reuters-r90 has several"):
        plan_runs(given={"corpus": "reuters-r90"}, output=tmp_path)
