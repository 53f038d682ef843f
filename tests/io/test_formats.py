"""Archives, fastText, other workbooks, encodings, and reading our own CSV back."""

import gzip
import shutil
import tempfile
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from sentweight.io import limits, read_chunks, write_table
from sentweight.io.formats.fasttext import read_fasttext


@pytest.fixture(autouse=True)
def scratch(tmp_path_factory, monkeypatch):
    """The temporary folder, which every test must leave empty."""
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    assert list(folder.iterdir()) == []


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("name", ["ok.csv.gz", "ok.zip", "fasttext.txt", "ok.xls", "ok.ods"])
def test_the_same_documents(rows, cases, notices, name):
    assert rows(cases / name) == rows(cases / "ok.csv")
    assert len(rows(cases / name)) == 24
    assert not [notice for notice in notices if "duplicat" not in notice]


@pytest.mark.parametrize("kind", ["zip", "gztar", "tar"])
@pytest.mark.parametrize("top", [".", "mbox"])
def test_a_packed_folder(rows, cases, tmp_path, kind, top):
    root = cases / "mbox" if top == "." else cases
    assert rows(shutil.make_archive(tmp_path / "a", kind, root, top)) == rows(cases / "mbox")


def test_a_table_among_clutter(rows, cases, tmp_path):
    files = {
        "x/README.md": "About",
        "__MACOSX/x/._a.ods": "",
        "x/a.ods": (cases / "ok.ods").read_bytes(),
    }
    assert rows(zipped(tmp_path / "a.zip", files), sheet=0) == rows(cases / "ok.csv")


@pytest.mark.parametrize("encoding", ["cp949", "utf-8"])
def test_unmarked_names(rows, tmp_path, encoding):
    names = {
        "A": "결제/환불 요청.txt".encode(encoding),
        "B": "배송\\주소 변경.txt".encode(encoding),
    }
    path = zipped(tmp_path / "a.zip", {key * len(name): key for key, name in names.items()})
    data = path.read_bytes()
    for key, name in names.items():
        data = data.replace(key.encode() * len(name), name)
    path.write_bytes(data)
    assert rows(path) == [("A", "", "결제"), ("B", "", "배송")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": "text\na", "b.csv": "text\nb"}, "several files: 'a.csv', 'b.csv'"),
        ({"../a.csv": "text\na"}, "lies outside"),
        ({"a/b.txt": "a", "a//b.txt": "b"}, "twice"),
        ({"a.zip": "PK"}, "another archive"),
        ({"a.jsonl": "{]\n{]"}, "not valid JSON"),
        ({}, "empty"),
    ],
)
def test_archive_errors(rows, tmp_path, files, message):
    with pytest.raises(ValueError, match=message):
        rows(zipped(tmp_path / "a.zip", files))


@pytest.mark.parametrize("name", ["ok.csv.gz", "ok.zip", "ok.xls", "ok.ods"])
@pytest.mark.parametrize("share", [0.3, 0.6])
def test_cut_short(rows, save, cases, name, share):
    data = (cases / name).read_bytes()
    with pytest.raises(ValueError, match="not a readable"):
        rows(save(name, data[: int(len(data) * share)]))


@pytest.mark.parametrize("kind", ["gztar", "tar"])
def test_a_damaged_tar(rows, cases, save, tmp_path, kind):
    path = Path(shutil.make_archive(tmp_path / "a", kind, cases / "mbox"))
    data = bytearray(path.read_bytes())
    data[-6 if kind == "gztar" else data.rindex(b"mail.mbox")] ^= 1
    with pytest.raises(ValueError, match="not a readable archive"):
        rows(save(path.name, bytes(data)))


def test_limits_hold_for_what_is_unpacked(rows, save, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LOADED_BYTES", 1000)
    source = save("in/a.csv", "text\n" + "a" * 5000)
    for path in (
        save("a.csv.gz", gzip.compress(source.read_bytes())),
        shutil.make_archive(tmp_path / "a", "zip", source.parent),
        shutil.make_archive(tmp_path / "a", "gztar", source.parent),
    ):
        with pytest.raises(ValueError, match=r"(5,005|1,001) bytes; the limit is 1,000\. Split"):
            rows(path)


def test_an_archive_that_is_left_half_read(cases, scratch, monkeypatch):
    monkeypatch.setattr("sentweight.io.table.SAMPLE_ROWS", 2)
    chunks = read_chunks(cases / "ok.zip", size=2)
    next(chunks)
    assert list(scratch.iterdir())
    chunks.close()


def test_fasttext_lines(rows, save):
    path = save("a.train", "\n__label__a\tOne, two\r\nThree __label__b\n\nx__label__y\n")
    assert rows(path) == [("", "One, two", "a"), ("", "Three", "b")]
    table = read_fasttext(save("b.txt", "__label__a __label__b Four"), "utf-8")
    assert list(table.rows) == [(1, ["Four", ["a", "b"]])]


def test_excel_error_cells(rows, tmp_path, notices):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Sums").write_formula("C9", "=1/0", None, "#DIV/0!")
        sheet = book.add_worksheet()
        for number, cells in enumerate([["title", "body"], ["a"], ["b"], ["c"]]):
            sheet.write_row(number, 0, cells)
        sheet.write_formula("B2", "=-broken", None, "#NAME?")
        sheet.write_formula("B3", '="x"', None, "x")
        sheet.write_formula("B4", "=1+1", None, 2)
    assert rows(tmp_path / "a.xlsx") == [("a", ""), ("b", "x"), ("c", "2")]
    assert "read as empty: 1 ('B2 #NAME?')" in notices[0]


def test_a_formula_that_was_never_computed(rows, tmp_path, notices):
    book = openpyxl.Workbook()
    book.active.append(["title", "body"])
    book.active.append(["a", "=== urgent ==="])
    book.save(tmp_path / "a.xlsx")
    assert rows(tmp_path / "a.xlsx") == [("a", "")]
    assert "'B2 no value'" in notices[0]


def test_xls_error_cell(rows, cases, notices):
    assert len(rows(cases / "error_cell.xls")) == 23
    assert "read as empty: 1 ('A3 #NAME?')" in notices[0]


def edited_ods(cases, tmp_path, more):
    with zipfile.ZipFile(cases / "ok.ods") as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    files["content.xml"] = files["content.xml"].replace("</table:table>", more + "</table:table>")
    return zipped(tmp_path / "a.ods", files)


def ods_row(*cells, repeated=1):
    inside = "".join(
        f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p>'
        "</table:table-cell>"
        for text, more in cells
    )
    return f'<table:table-row table:number-rows-repeated="{repeated}">{inside}</table:table-row>'


def test_ods_errors_and_merges(rows, cases, tmp_path, notices):
    error = (
        'xmlns:c="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0" '
        'office:string-value="" c:value-type="error"'
    )
    more = ods_row(("a", ""), ("x", 'table:number-rows-spanned="2"')) + ods_row(("b", ""))
    path = edited_ods(cases, tmp_path, more + ods_row(("#N/A", error), ("y", "")))
    assert rows(path)[24:] == [("", "a", "x"), ("", "b", "x")]
    assert "'A28 #N/A'" in notices[0]


def test_ods_limit(rows, cases, tmp_path):
    more = ods_row(("a", 'table:number-columns-repeated="100"'), repeated=999_975)
    with pytest.raises(ValueError, match=r"A1:CV1000000 has 100,000,000 cells.* Delete"):
        rows(edited_ods(cases, tmp_path, more))


def test_parquet_dates_out_of_range(rows, tmp_path):
    columns = {
        "text": ["a", "b"],
        "day": pa.array([0, 3_000_000], pa.date32()),
        "until": pa.array([2**63 - 1, None], pa.timestamp("us", "UTC")),
        "days": pa.array([[0], [-800_000]], pa.list_(pa.date32())),
    }
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    assert rows(tmp_path / "a.parquet") == [("", "a"), ("", "b")]
    (chunk,) = read_chunks(tmp_path / "a.parquet")
    assert chunk.table["day"].tolist() == [date(1970, 1, 1), "10183-09-21"]


def test_gbk(rows, cases):
    found = rows(cases / "chinese_gbk.csv")
    assert (len(found), found[0]) == (30, ("", "足球球员教练的消息", "体育"))


def test_a_long_line_is_measured(rows, save, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 20)
    with pytest.raises(ValueError, match=r"limit of 20 characters: it has 71\. Save"):
        rows(save("a.txt", "__label__a " + "b" * 59 + "\n__label__a c"))


CELLS = st.text(st.sampled_from("'=+-@5a ,;\"\t\r\n\ufeff가"), max_size=6)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@example([("=1+1", "'=1+1"), ("- a list", "'tis"), ("@you", "''-x")])
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4))
def test_our_csv_reads_back(tmp_path, cells):
    frame = pd.DataFrame(cells, columns=["text", "=note"])
    write_table([frame], tmp_path / "a.csv")
    (chunk,) = read_chunks(tmp_path / "a.csv")
    assert chunk.table.to_dict("list") == frame.to_dict("list")
