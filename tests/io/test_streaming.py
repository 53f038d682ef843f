"""Reading in chunks, and writing tables."""

import io
import json
import tracemalloc
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

from sentweight.io import OUTPUT_ENDINGS, read_chunks, write_table
from sentweight.io.writing import tables as writing


def test_chunks_keep_every_row_and_cell(save):
    path = save("a.csv", ',text,label,topic,n,n\n0,"a\r\nb", x ,,007,NA\n,,,,,\n\n2,c,,,,\n')
    chunks = list(read_chunks(path, size=2))
    assert [chunk.table.index.tolist() for chunk in chunks] == [[0, 1], [2]]
    table = pd.concat(chunk.table for chunk in chunks)
    assert table.columns.tolist() == ["", "text", "label", "topic", "n", "n"]
    assert table.to_numpy().tolist() == [
        ["0", "a\r\nb", " x ", "", "007", "NA"],
        [""] * 6,
        ["2", "c", "", "", "", ""],
    ]
    documents = pd.concat(chunk.documents for chunk in chunks)
    assert documents.to_dict("list") == {"title": [""] * 3, "body": ["a\nb", "", "c"]}


def test_header_alone_passes_through(save):
    stream = io.StringIO()
    assert (
        write_table((each.table for each in read_chunks(save("a.csv", "id,text\n"))), stream) == 0
    )
    assert stream.getvalue() == "id,text\n"


def test_json_values_and_late_keys_pass_through(save, tmp_path):
    records = [{"id": 2**60, "text": "가"}, {"id": None, "text": "", "more": {"a": [1.5, True]}}]
    path = save("a.jsonl", "\n".join(map(json.dumps, records)))
    write_table((chunk.table for chunk in read_chunks(path, size=1)), tmp_path / "b.jsonl")
    lines = (tmp_path / "b.jsonl").read_bytes().splitlines()
    assert list(map(json.loads, lines)) == [records[0] | {"more": None}, records[1]]


def test_folder_chunks(save, tmp_path):
    save("x/a.txt", "Title\nText")
    save("x/b.txt", "")
    (chunk,) = read_chunks(tmp_path)
    assert chunk.table.to_dict("list") == {
        "file": ["x/a.txt", "x/b.txt"],
        "title": ["Title", ""],
        "label": ["x", "x"],
    }
    assert chunk.documents["body"].tolist() == ["Text", ""]


@pytest.mark.parametrize("ending", [".csv", ".jsonl"])
def test_memory_is_flat(tmp_path, ending):
    source = tmp_path / f"a{ending}"
    write_table([pd.DataFrame({"text": ["word " * 2000] * 100})] * 20, source)
    tracemalloc.start()
    try:
        chunks = read_chunks(source, size=20, encoding="utf-8")
        count = write_table((chunk.table for chunk in chunks), tmp_path / f"b{ending}")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert count == 2000
    assert peak < source.stat().st_size / 4


def test_csv_file_and_stream(tmp_path):
    cells = ["=1+1", " @SUM(A1)", "-2+3", "+cmd", "-5", "+1.5e3", "-", "a\rb", "한글", None, 0.25]
    frame = pd.DataFrame({"=head": cells, "n": range(11)})
    written = ["'=1+1", "' @SUM(A1)", "'-2+3", "'+cmd", "-5", "+1.5e3", "-", '"a\rb"', "한글"]
    lines = ["'=head,n", *(f"{cell},{n}" for n, cell in enumerate([*written, "", "0.25"])), ""]
    stream = io.StringIO()
    for destination in (stream, tmp_path / "a.CSV"):
        assert write_table([frame[:4], frame[4:]], destination) == 11
    assert stream.getvalue() == "\n".join(lines)
    assert (tmp_path / "a.CSV").read_bytes() == "\r\n".join(lines).encode("utf-8-sig")


def test_excel_keeps_types(tmp_path):
    texts = ["=1+1", "007", "http://example.org", "한글", "{=A1}"]
    values = [np.float32(0.5), True, 3, np.nan, datetime(2024, 3, 1, 9, 30)]
    cells = [*texts, *values, date(2024, 3, 1), 2**60]
    write_table([pd.DataFrame({"=head": cells}, dtype=object)], tmp_path / "a.xlsx")
    column = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"]
    expected = ["=head", *texts, 0.5, True, 3, None, values[-1], datetime(2024, 3, 1), str(2**60)]
    assert [cell.value for cell in column] == expected
    assert {cell.data_type for cell in column[:6]} == {"s"}


@pytest.mark.parametrize("ending", OUTPUT_ENDINGS)
def test_awkward_text_survives(tmp_path, ending):
    texts = ["<r><t>a & b</t></r>", " a\0\x1b\r\nb ", "_x0041_", "😀\u2028", '"']
    write_table([pd.DataFrame({"text": texts})], tmp_path / f"a{ending}")
    (chunk,) = read_chunks(tmp_path / f"a{ending}", encoding="utf-8")
    assert chunk.table["text"].tolist() == texts


def test_json_keys_are_distinct_and_values_valid(tmp_path):
    frame = pd.DataFrame([[np.nan, np.inf, date(2024, 3, 1)]], columns=["a", "a", "a.1"])
    write_table([frame], tmp_path / "a.jsonl")
    assert (tmp_path / "a.jsonl").read_text() == '{"a": null, "a.2": "inf", "a.1": "2024-03-01"}\n'


@pytest.mark.parametrize("ending", OUTPUT_ENDINGS)
def test_failure_keeps_the_old_file(save, tmp_path, ending):
    def chunks():
        yield pd.DataFrame({"a": [1]})
        raise KeyboardInterrupt

    path = save(f"a{ending}", "old")
    with pytest.raises(KeyboardInterrupt):
        write_table(chunks(), path)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "cells", "message"),
    [
        ("a.xlsx", ["a" * 32_768], "32,767 characters a cell, and row 2"),
        ("a.xlsx", ["a"] * 3, "at most 3 rows, and the table has 4"),
        ("a.pdf", ["a"], r"must end in \.csv"),
    ],
)
def test_refusals(tmp_path, monkeypatch, name, cells, message):
    monkeypatch.setattr(writing, "EXCEL_ROWS", 3)
    with pytest.raises(ValueError, match=message):
        write_table([pd.DataFrame({"a": cells})], tmp_path / name)
    assert list(tmp_path.iterdir()) == []
