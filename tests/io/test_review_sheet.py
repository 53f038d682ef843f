"""A review's sheet reads back as the file that it was made from."""

import json

import pandas as pd
import pytest

from sentweight.io import read_documents, write_table
from sentweight.io.columns.finder import ColumnFinder
from sentweight.io.reading import read_whole
from sentweight.io.writing.review_sheet import check_sheet, review_sheet
from sentweight.text.documents import SOURCE

pytestmark = pytest.mark.filterwarnings("ignore::sentweight.io.DocumentWarning")

HARD = ["=1+1", "'=1+1", "-a b", " 007 ", "a\x1bb _x000D_", 'x\n"y", z', "한글 😀"]
FILES = {
    "hard.tsv": (pd.DataFrame({"text": HARD, "label": HARD}).to_csv(sep="\t"), {}),
    "titles.csv": ("Summary,label\nOne,a\nTwo,\n,b\nSummary,label\nSix,b\n", {}),
    "clash.csv": ("row,sentence,label\n7,One,a\n8,Two,b\n", {"body": "sentence"}),
    "bare.csv": ("a;One\nb;Two\n", {"header": False, "label": "1", "body": "2"}),
    "tags.csv": ("text,label\nOne,a|b\nTwo,|\n", {"label_separator": "|"}),
    "marks.csv": ("text,a,b,P\nOne,x,,p\nTwo,x,x,q\n", {"label": ["a", "b"], "fields": ["P"]}),
    "fast.txt": ("__label__a __label__b One\n__label__a Two\n", {}),
    "lists.jsonl": ('{"text": ["A", "B"], "label": [1, 2]} {"text": "C", "label": []}', {}),
    "single.json": ('[{"text": "A", "label": ["a"]}, {"text": "C", "label": ["b"]}]', {}),
    "latin.csv": ("text,label\nCafé,é\nThé,b\n".encode("cp1252"), {"encoding": "cp1252"}),
}


def read(path, encoding=None, **columns):
    return read_whole(path, ColumnFinder(**columns), encoding, keep_cells=True)


def reviewed(path, output, **options):
    reading = read(path, **options)
    documents = reading.documents
    check_sheet(reading, output)
    prose = [f"This is the deciding sentence of {'it' * (1 + row)}" for row in documents.index]
    review = documents[["label"]].assign(suggested=documents["label"], doubt=0.5, sentence=prose)
    write_table([review_sheet(reading, review[::-1], output)], output)
    return output


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
@pytest.mark.parametrize("name", FILES)
def test_a_sheet_reads_like_its_file(save, tmp_path, name, ending):
    content, options = FILES[name]
    expected = read_documents(path := save(name, content), **options)
    once = reviewed(path, tmp_path / f"once.{ending}", **options)
    options = options | {"encoding": None} if ending == "jsonl" else options
    twice = reviewed(once, tmp_path / f"twice.{ending}", **options)
    for sheet, order in ((once, -1), (twice, 1)):
        found = read_documents(sheet, **options)
        assert found.to_numpy().tolist()[::order] == expected.to_numpy().tolist()
        assert found.attrs[SOURCE] == expected.attrs[SOURCE]
        assert read(sheet, **options).columns.ignored_prose == []


def test_no_row_is_lost_and_the_first_numbers_stay(save, tmp_path):
    once = reviewed(save("a.csv", "text,label\nA,a\nB,\nC,b\n"), tmp_path / "once.csv")
    twice = pd.read_csv(reviewed(once, tmp_path / "twice.csv"), keep_default_na=False)
    assert list(twice) == ["text", "label", "row", "suggested", "doubt", "sentence"]
    found = twice[["text", "row", "suggested"]].to_numpy().tolist()
    assert found == [["A", 2, "a"], ["C", 4, "b"], ["B", 3, ""]]


@pytest.mark.parametrize("name", ["tags.csv", "fast.txt", "lists.jsonl"])
def test_a_suggestion_can_be_pasted_over_the_label(save, tmp_path, name):
    content, options = FILES[name]
    sheet = reviewed(save(name, content), tmp_path / "sheet.csv", **options)
    pasted = read_documents(sheet, label="suggested", **options)
    assert pasted["label"].tolist() == read_documents(sheet, **options)["label"].tolist()


def test_a_folder_keeps_its_bodies(cases, tmp_path):
    sheet = reviewed(cases / "mbox", tmp_path / "sheet.jsonl")
    assert read_documents(sheet)[::-1].reset_index(drop=True).equals(read_documents(cases / "mbox"))
    first = json.loads(sheet.read_text().splitlines()[0])
    assert first["row"] == first["file"]


def test_repeated_columns(cases, tmp_path):
    path = cases / "jira_repeated_labels.csv"
    sheet = reviewed(path, tmp_path / "sheet.xlsx", label="Labels")
    assert read_documents(sheet, label="Labels")["label"].iloc[-1] == ["billing", "urgent"]
    with pytest.raises(ValueError, match="called 'Labels', which JSON Lines cannot hold"):
        reviewed(path, tmp_path / "sheet.jsonl", label="Labels")
