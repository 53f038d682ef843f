"""Several labels for each document."""

import json

import pandas as pd
import pytest

from sentweight.io import read_labelled
from sentweight.io.columns.labels import joined

NAMES = ["billing", "delivery", "login"]


@pytest.fixture
def labels(rows):
    return lambda path, **options: [row[2] for row in rows(path, **options)]


def table(*cells):
    return pd.DataFrame({"text": range(len(cells)), "label": cells}).to_csv(index=False)


def test_separated_cells(labels, cases, notices):
    found = labels(cases / "multi_semicolon.csv", label_separator=";")
    assert sorted({label for each in found for label in each}) == NAMES
    assert sum(len(each) == 2 for each in found) == 10
    assert not any("separator" in each for each in notices)
    assert all(isinstance(each, str) for each in labels(cases / "multi_semicolon.csv"))
    assert any('label_separator=";" (--label-separator ";"' in each for each in notices)


def test_untidy_separated_cells(labels, save, notices):
    path = save("a.csv", table(" a ;b;; a;", "", ";", "c d", "[]"))
    assert labels(path, label_separator=";") == [["a", "b"], [], ["c d"], []]
    assert notices == ["Dropped 1 row without a label (row 3)."]
    assert labels(save("b.csv", table("a b\r\nc")), label_separator="\n") == [["a b", "c"]]
    with pytest.raises(ValueError, match="separator must be text"):
        labels(path, label_separator="")


@pytest.mark.parametrize(
    ("cells", "separator"),
    [
        (["Sales, Europe", "Sales, Asia", "Support, Europe"], None),
        (["Sales", "Sales, Europe", "Sales, Asia"], None),
        (["a", "b", "a, b"], ","),
        (["a|b", "b|c", "c|a"], "|"),
    ],
)
def test_the_warning_of_a_separator(labels, save, notices, cells, separator):
    assert labels(save("a.csv", table(*cells))) == cells
    assert [f'label_separator="{separator}"' in each for each in notices] == [True] * bool(
        separator
    )


def test_one_hot_columns(labels, cases):
    expected = [[label] for label in labels(cases / "ok.csv")]
    assert labels(cases / "one_hot.csv", label=NAMES) == expected
    with pytest.raises(ValueError, match="'billing', 'delivery', 'login' marks a label"):
        read_labelled(cases / "one_hot.csv")


@pytest.mark.parametrize(
    "marks", ["1/0", "1.0/0.0", "x/", "X/-", "TRUE/FALSE", "Yes/ no", "Y/N", "１/０", "O/X", "✔️/"]
)
def test_marks_as_people_type_them(labels, save, notices, marks):
    yes, no = marks.split("/")
    lines = ["text,a,b", f"1,{yes},{no}", f"2,{yes},{yes}", "text,a,b", f"3,{no},{no}", "4,,"]
    found = labels(save("a.csv", "\n".join(lines)), label=["a", "b"])
    assert found == [["a"], ["a", "b"]] + [[]] * bool(no)
    assert "without a label" in notices[-1]


def test_a_cell_that_is_no_mark(labels, save):
    with pytest.raises(ValueError, match="Row 3 has 'maybe' under 'b'"):
        labels(save("a.csv", "text,a,b\n1,1,0\n2,0,maybe\n3,0,1\n"), label=["a", "b"])


@pytest.mark.parametrize("label", ["Labels", ["Labels"]])
def test_repeated_columns(labels, cases, label):
    found = labels(cases / "jira_repeated_labels.csv", label=label)
    assert (len(found), found[:2]) == (24, [["billing", "urgent"], ["delivery"]])


def test_columns_that_each_hold_a_label(labels, save):
    path = save("a.csv", "text,Tag 1,Tag 2\n1,a,b\n2,,c\n3,a,a\n")
    assert labels(path, label=["Tag 1", "Tag 2"]) == [["a", "b"], ["c"], ["a"]]


@pytest.mark.parametrize("ending", ["jsonl", "parquet", "csv", "numpy.csv"])
def test_cells_that_are_lists(labels, tmp_path, notices, ending):
    lists = [["it's", "b, c"], [], None, ["a"]]
    frame, path = pd.DataFrame({"text": list("wxyz"), "label": lists}), tmp_path / f"a.{ending}"
    if ending == "jsonl":
        frame.to_json(path, orient="records", lines=True)
    elif ending == "csv":
        frame.to_csv(path, index=False)
    else:
        frame.to_parquet(path)
        if ending != "parquet":
            pd.read_parquet(path).to_csv(path, index=False)
    assert labels(path) == [["it's", "b, c"], [], ["a"]]
    assert len(notices) == 1
    with pytest.raises(ValueError, match="several labels"), pytest.warns(UserWarning):
        read_labelled(path)


def test_what_only_looks_like_a_list_stays_one_label(labels, save):
    cells = ["[0, 10]", "[bug]", "['a'"]
    assert labels(save("a.csv", table(*cells))) == cells


def test_vectors_name_no_label(labels, save):
    records = [{"text": "a", "label": [0, 1, 1]}, {"text": "b", "label": [1, 0, 0]}]
    with pytest.raises(ValueError, match="rows of 0 and 1"):
        labels(save("a.json", json.dumps(records)))


def test_copies_with_the_same_labels_in_another_order(labels, save, notices):
    labels(save("a.csv", "text,label\nx,a;b\nx,b;a\nx,a\n"), label_separator=";")
    assert notices[0].endswith("1 of them under another label.")


@pytest.mark.parametrize("separator", [";", "|", " "])
def test_joined_labels_read_back(labels, save, separator):
    lists = [["a", "b"], ["a;b", 'c "d"'], ["a|b"]]
    path = save("a.csv", table(*(joined(each, separator) for each in lists)))
    assert labels(path, label_separator=separator) == lists


def test_a_printed_list_of_one_label_is_that_label(rows, cases):
    assert [row[2] for row in rows(cases / "path_labels.csv")] == [
        "Home >> Bath >> Towels",
        "Home >> Kitchen >> Pans",
        "Watches >> Wrist",
        "Home >> Bath >> Towels",
    ]


def test_json_codes_stay_as_written(rows, cases, save):
    assert {row[2] for row in rows(cases / "codes.jsonl")} == {"1.1", "1.10", "1.2"}
    path = save("a.json", '{"text": ["a", "b", "c"], "label": [[2.1, 2.10], [2.0], [2]]}')
    assert [row[2] for row in rows(path)] == [["2.1", "2.10"], ["2"], ["2"]]
