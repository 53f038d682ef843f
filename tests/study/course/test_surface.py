"""The names of sentweight.study, and what its objects say about the grid."""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from sentweight import study
from sentweight.study.batch import runner
from sentweight.study.figures.summary import run_summary

PAGE = (Path(__file__).parents[3] / "docs" / "study.md").read_text("utf-8")
HOW = "sentweight run -p grid full"


@pytest.mark.parametrize("name", study.__all__)
def test_every_name_and_member_is_documented(name):
    value = getattr(study, name)
    members = [each for each in dir(value) if each[0] != "_"] if isinstance(value, type) else []
    if not callable(value):
        assert f"`{name}`" in PAGE
        return
    assert value.__doc__
    summaries = " ".join(each.__doc__ or "" for each in getattr(value, "__mro__", []))
    unnamed = [each for each in members if not re.search(rf"[`.]{each}\b", summaries)]
    described = [getattr(value, each) for each in unnamed]
    assert [each for each in described if not (callable(each) and each.__doc__)] == []


def test_loading_results_needs_none_of_the_notebooks_libraries():
    absent = "sys.modules.update(dict.fromkeys(['IPython', 'seaborn', 'papermill', 'nbformat']))"
    code = f"import sys; {absent}; import sentweight.study; sentweight.load_results"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""


def test_an_unknown_figure_is_refused_with_the_known_ones(tmp_path):
    lesson = study.Lesson("01", corpus="samples", output_dir=tmp_path)
    with pytest.raises(ValueError, match="fig3_weights"):
        study.Tuning(lesson, *lesson.load("20news")).show("fig3")


@pytest.fixture(scope="module")
def audits(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audits")
    audits = {}
    for grid in ("coarse", "full"):
        lesson = study.Lesson("10", corpus="samples", output_dir=folder / grid, grid=grid)
        audits[grid] = study.Audit(lesson, *lesson.load("20news"))
        lesson.save("claims", audits[grid].claims)
    return audits


def test_the_verdicts_that_rest_on_the_coarse_grid_say_so(audits):
    coarse, full = audits["coarse"].claims, audits["full"].claims
    assert list(full) == ["corpus", "paper", "claim", "verdict", "evidence"]
    noted = coarse["note"].str.contains(HOW)
    assert noted.equals(coarse["claim"].str.contains("Fig|Table 4|cohesion|tightens"))
    assert noted.sum() == 12
    pd.testing.assert_frame_equal(coarse[~noted].drop(columns="note"), full[~noted])
    for grid, audit in audits.items():
        marked = audit.cohesion.verdicts.stack().str.endswith(" (coarse grid)")
        assert marked.tolist() == [grid == "coarse"] * 16


@pytest.mark.parametrize(("grid", "marks"), [("coarse", 12), ("full", 0)])
def test_the_terminal_and_the_report_say_so_too(audits, grid, marks, tmp_path, monkeypatch, capsys):
    tables = run_summary(audits[grid].lesson.output_dir / "results")
    monkeypatch.setattr(runner, "summary_tables", lambda *_: tables)
    entry = {"status": "failed", "inputs": [], "versions": {}, "parameters": {}}
    runner._conclude(tmp_path, {"10_does_it_hold": entry})
    report = BeautifulSoup((tmp_path / "report.html").read_text("utf-8"), "html.parser").text
    for text in (capsys.readouterr().out, report):
        assert text.count("(coarse grid)") == marks
        assert (HOW in text) == bool(marks)
