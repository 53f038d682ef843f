"""`train` with several files, of which a later one corrects an earlier."""

from pathlib import Path

import pandas as pd
import pytest

import sentweight as sw
from sentweight.io import write_table


@pytest.fixture
def learned(monkeypatch):
    """The documents of each fit."""
    tables, fit = [], sw.TextCategorizer.fit

    def spy(self, X, y, **options):
        tables.append(X)
        return fit(self, X, y, **options)

    monkeypatch.setattr(sw.TextCategorizer, "fit", spy)
    return tables


def write(name, **columns):
    write_table([pd.DataFrame(columns)], name)


def test_the_later_label_wins_whatever_the_format_and_names(command, learned):
    write("a.csv", Note=["oil leak", "oil leak", "low orbit", "new moon"], Team=[*"aabb"])
    write("b.xlsx", text=["oil  leak ", "low orbit", "flat tyre", ""], label=[*"cbac"])
    result = command("train", "a.csv", "b.xlsx", "--body", "Note", "--label", "Team", "-o", "m")

    labels = dict(zip(learned[0]["body"], learned[0]["label"], strict=True))
    assert labels == {"new moon": "b", "oil  leak ": "c", "low orbit": "b", "flat tyre": "a"}
    assert "recur in b.xlsx, whose labels win: 2, of which 1 changed." in result.err
    assert "warning: b.xlsx: Dropped 1 row with no text (row 5)." in result.err
    assert "Columns of b.xlsx: body 'text', label 'label'." in result.err
    assert result.err.count("Too small") == 1
    assert sw.TextCategorizer.load("m").columns_["body"] == ["Note"]


def test_repeated_flags_name_each_file_its_own_column(command, learned):
    write("a.csv", text=["oil leak"], Team=["a"])
    write("b.csv", text=["low orbit"], Queue=["b"])
    command("train", "a.csv", "b.csv", "--label", "Team", "--label", "Queue", "-o", "m")
    assert learned[0]["label"].tolist() == ["a", "b"]


def test_several_labels_fields_and_evidence(command, learned):
    write(
        "a.jsonl",
        text=["It leaks. Help.", "It leaks. Help.", "Low orbit. Why?", "New moon. Dark."],
        product=["car", "roof", "ship", "ship"],
        label=[["a", "b"], ["b"], ["c", "a"], ["c"]],
        why=["It leaks.", "", "Low orbit.", "New moon."],
    )
    texts = ["It leaks. Help.", "Low orbit. Why?"]
    write("b.csv", text=texts, product=["Car", "ship"], label=["c", '["a", "c"]'])
    result = command(
        "train", "a.jsonl", "b.csv", "--field", "product", "--evidence", "why", "-o", "m"
    )

    assert "win: 2, of which 1 changed" in result.err
    assert learned[0][["product", "label", "why"]].to_numpy().tolist() == [
        ["roof", ["b"], []],
        ["ship", ["c"], ["New moon."]],
        ["Car", ["c"], []],
        ["ship", ["a", "c"], ["Low orbit."]],
    ]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--title", "Subjcet"], "No file has a column called 'Subjcet'"),
        (["--field", "y"], "b.csv: No column is called 'y'"),
        (["--label", "x", "--label", "y"], "b.csv has some of the label's columns, but not 'y'"),
        (["-o", "b.csv", "--force"], "is the input b.csv"),
    ],
)
def test_what_is_refused(command, flags, cause):
    write("a.csv", text=["oil leak", "low orbit"], label=[*"ab"], x=[1, 0], y=[0, 1])
    write("b.csv", text=["flat tyre", "new moon"], label=[*"ab"], x=[1, 0])
    assert cause in command("train", "a.csv", "b.csv", "-o", "m", *flags).error
    assert not Path("m").exists()
