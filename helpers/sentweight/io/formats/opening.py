"""Opening an input as a table, whatever its format."""

import codecs
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from os.path import commonpath
from pathlib import Path
from typing import Any

from sentweight.io import limits
from sentweight.io.cells import clean_text
from sentweight.io.columns.finder import ColumnFinder
from sentweight.io.decoding import check_encoding, detect_file
from sentweight.io.formats.archives import ARCHIVE_ENDINGS, unpack
from sentweight.io.formats.delimited import read_delimited
from sentweight.io.formats.fasttext import is_fasttext, read_fasttext
from sentweight.io.formats.folders import (
    DOCUMENT_ENDINGS,
    FILE_COLUMNS,
    MAILBOX_ENDINGS,
    read_file,
    read_folder,
)
from sentweight.io.formats.listing import ABOUT_FILE, list_files
from sentweight.io.formats.records import read_json, read_json_lines, read_parquet
from sentweight.io.formats.ris import read_ris
from sentweight.io.mail.mailboxes import is_mailbox
from sentweight.io.notices import listed
from sentweight.io.table import Table
from sentweight.io.writing.formulas import unguarded

WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods")


def _read_csv(path: Path, encoding: str, finder: ColumnFinder) -> Table:
    """`read_delimited`, without the apostrophes that `write_table` puts before formulas."""
    table = read_delimited(path, encoding, finder)
    rows = ((place, list(map(unguarded, cells))) for place, cells in table.rows)
    return replace(table, header=list(map(unguarded, table.header)), rows=rows)


_TEXT_READERS = {
    ".csv": _read_csv,
    **dict.fromkeys((".tsv", ".tab"), read_delimited),
    **dict.fromkeys((".jsonl", ".ndjson"), read_json_lines),
    ".json": read_json,
}
_TABLE_ENDINGS = (*_TEXT_READERS, *WORKBOOK_ENDINGS, ".parquet")


def open_table(
    path: Path, finder: ColumnFinder, encoding: str | None, sheet: str | int | None, most_bytes: int
) -> Table:
    """Open a file, a folder or an archive of either."""
    ending = path.suffix.lower()
    if not path.exists():
        raise FileNotFoundError(f"There is no file or folder {str(path)!r}.")
    if encoding:
        check_encoding(encoding)
    if sheet not in (None, "") and ending not in (*WORKBOOK_ENDINGS, *ARCHIVE_ENDINGS):
        raise ValueError("A sheet was named, but only an Excel workbook has sheets.")
    if path.is_dir():
        return read_folder(path, encoding, by_line=finder.header is False)
    if not path.is_file():
        raise ValueError("It is a pipe or a device. Save its content to a file first.")
    limits.check_limit("It", path.stat().st_size, most_bytes, "bytes")
    if ending in ARCHIVE_ENDINGS:
        return _open_archive(path, finder, encoding, sheet, most_bytes)
    if ending in _TEXT_READERS:
        with path.open("rb") as file:
            # As in a sheet that `review` made from a file of the named encoding.
            encoding = "utf-8" if file.read(3) == codecs.BOM_UTF8 else encoding
        return _TEXT_READERS[ending](path, encoding or detect_file(path), finder)
    if ending in WORKBOOK_ENDINGS:
        from sentweight.io.formats.workbook import read_workbook

        return read_workbook(path, sheet, finder)
    if ending == ".parquet":
        return read_parquet(path, most_bytes)
    if ending == ".ris":
        return read_ris(path, encoding or detect_file(path))
    if ending in (".eml", *MAILBOX_ENDINGS, *DOCUMENT_ENDINGS) or is_mailbox(path):
        return Table(list(FILE_COLUMNS), read_file(path, clean_text(path.name), encoding))
    encoding = encoding or detect_file(path)
    if is_fasttext(path, encoding):
        return read_fasttext(path, encoding)
    if ending == ".txt":
        return read_delimited(path, encoding, finder)
    kind = f"ending in {ending!r}" if ending else f"with no ending, such as {path.name!r},"
    raise ValueError(
        f"Files {kind} are not read. Give a .csv, .tsv, .xlsx, .xls, .ods, .json, .jsonl, "
        ".parquet, .docx, .pdf, .ris, .eml, .mbox or fastText file, a folder, or one of these in "
        "a .zip or .gz file."
    )


def _open_archive(
    path: Path, finder: ColumnFinder, encoding: str | None, sheet: str | int | None, most_bytes: int
) -> Table:
    # The scratch folder lasts until the rows are read to the end, fail or are let go.
    def table_then_rows() -> Iterator[Any]:
        with tempfile.TemporaryDirectory(prefix="sentweight-", ignore_cleanup_errors=True) as name:
            unpack(path, Path(name), most_bytes)
            table = open_table(_content(Path(name)), finder, encoding, sheet, most_bytes)
            yield table
            yield from table.rows

    steps = table_then_rows()
    return replace(next(steps), rows=steps)


def _content(folder: Path) -> Path:
    """The one file in an unpacked archive, or else the folder that was packed."""
    files = {
        "/".join(parts): Path(entry.path)
        for parts, entry in list_files(folder)
        if not ABOUT_FILE.fullmatch(entry.name)
    }
    if not files:
        raise ValueError("It is empty.")
    if len(files) == 1:
        (path,) = files.values()
        if path.suffix.lower() in ARCHIVE_ENDINGS:
            raise ValueError("It holds another archive. Unpack it, and give what it holds.")
        return path
    tables = [name for name, path in files.items() if path.suffix.lower() in _TABLE_ENDINGS]
    if tables and (2 * len(tables) >= len(files) or len({p.parent for p in files.values()}) == 1):
        raise ValueError(
            f"It holds several files: {listed(list(files))}. Unpack it, and give the one you mean."
        )
    return Path(commonpath(list(files.values())))
