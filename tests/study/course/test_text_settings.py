"""A lesson's columns, mask and lists of words, as papermill and people give them."""

import json
import unicodedata

import pandas as pd
import pytest

import sentweight as sw
from sentweight.study import Leaderboard, Lesson, Steps
from sentweight.study.course.word_lists import read_words
from sentweight.study.experiments import ablation

WORDS = ("국민청원", "미세 먼지", "R&D")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def lesson(**parameters):
    return Lesson.from_parameters("06", {"corpus": "samples", "output_dir": "out"} | parameters)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_file_of_words_as_windows_saves_it(folder, encoding):
    (folder / "words").write_bytes("국민청원 \r\n\r\n 미세 먼지\r\nR&D".encode(encoding))
    assert read_words("user_words", "words") == WORDS


@pytest.mark.parametrize(
    "typed",
    [
        list(WORDS),
        "국민청원, 미세 먼지,R&D",
        '["국민청원", "미세 먼지", "R&D"]',
        unicodedata.normalize("NFD", "[국민청원, 미세 먼지, R&D]"),
    ],
)
def test_typed_words(typed):
    assert read_words("user_words", typed) == WORDS


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"stop_words": "stop.txt"}, "stop_words: there is no file"),
        ({"mask": "names"}, "mask: there is no file"),
        ({"user_words": ["words.txt"]}, "looks like a file"),
        ({"user_words": "a.txt,b.txt"}, "looks like a file"),
        ({"user_words": "tagged"}, "one word a line"),
        ({"user_words": "binary"}, "not plain text"),
        ({"stop_words": ["the", False]}, "put it in quotes"),
        ({"parts_of_speech": "noun,verbs"}, "Did you mean 'verb'"),
        ({"label_column": 2024.1}, "papermill -r"),
    ],
)
def test_mistakes_are_named(folder, parameters, message):
    (folder / "tagged").write_text("국민청원\tNNP\n", encoding="utf-8")
    (folder / "binary").write_bytes(b"PK\x03\x04\x14\x00\x00\x00\x08\x00\xff\x81")
    with pytest.raises(ValueError, match=message):
        lesson(**parameters)


def test_no_stop_words_is_not_the_languages_own_list():
    def terms(**parameters):
        [dataset] = lesson(**parameters).load("20news")
        return set(dataset.corpus.vocabulary)

    assert "is" in terms(stop_words=[]) - terms(stop_words="auto")


def test_a_column_may_be_called_by_a_number_and_is_on_record(folder):
    documents = sw.load_corpus("sample-en")
    documents.rename(columns={"label": "2024"}).to_csv("mine.csv", index=False)
    [dataset] = lesson(corpus="mine.csv", label_column=2024, parts_of_speech="noun").load()
    assert dataset.documents["label"].tolist() == documents["label"].tolist()
    [record] = json.loads((folder / "out/inputs/06.json").read_bytes())
    assert (record["columns"], record["parts_of_speech"]) == ({"label": "2024"}, ["noun"])


def test_marks_are_masked_with_their_text():
    rows = {"body": ["A dull Acme film.", "Fine."], "label": [*"ab"], "why": ["dull Acme film", ""]}
    others = {"body": [f"Film {number}." for number in range(10)], "label": [*"ab"] * 5}
    pd.concat(map(pd.DataFrame, [rows, others])).to_csv("mine.csv", index=False)
    [dataset] = lesson(corpus="mine.csv", evidence_column="why", mask=["acme"]).load()
    body, [passage] = dataset.documents.loc[0, ["body", "evidence"]]
    assert "Acme" not in body
    assert passage in body


def test_experiments_that_start_from_text_use_the_settings(monkeypatch):
    of_adverbs = lesson(parts_of_speech=["adverb"])
    [dataset] = of_adverbs.load("20news")
    monkeypatch.setattr("sentweight.study.topics.steps.steps", lambda language: {})
    steps = Steps(of_adverbs, dataset).scores.set_index("system")["accuracy"]
    board = Leaderboard(of_adverbs, dataset, classifier="rocchio").gains
    # Adverbs say next to nothing of the subject.
    assert steps[ablation.PAPER] < 55
    assert board["micro_f1"].max() < 55
