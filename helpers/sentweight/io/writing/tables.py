"""Writing a table chunk by chunk, as CSV, Excel or JSON Lines."""

import csv
import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from math import isfinite
from os import PathLike
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TextIO

import pandas as pd

from sentweight._files import atomic_path
from sentweight.io.cells import cell_text, encodable, plain_value
from sentweight.io.notices import counted, listed, warn
from sentweight.io.writing.formulas import guarded

OUTPUT_ENDINGS = (".csv", ".xlsx", ".jsonl")
EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767
_CUT_MARK = " [cut to fit Excel]"


def write_table(
    chunks: Iterable[pd.DataFrame],
    destination: str | PathLike[str] | TextIO,
    *,
    cut_long_cells: bool = False,
) -> int:
    """Write frames that share their columns as one table, and return the number of rows.

    A path's ending chooses CSV (UTF-8 with a BOM), Excel or JSON Lines, and is checked before
    the first chunk is asked for. The file appears only once it is whole. An open text stream,
    such as standard output, gets CSV without a BOM. Indexes are not written. In CSV, an
    apostrophe goes before any cell that a spreadsheet would run as a formula. A cell too long
    for Excel is an error, unless ``cut_long_cells``, which is for a sheet that is only to be read.
    """
    rows = _Rows(chunks)
    if not isinstance(destination, str | PathLike):
        _write_csv(rows, destination, "\n")
        return rows.count
    ending = Path(destination).suffix.lower()
    if ending not in OUTPUT_ENDINGS:
        raise ValueError(f"{destination}: the name must end in {', '.join(OUTPUT_ENDINGS)}.")
    with atomic_path(destination) as temporary:
        if ending == ".xlsx":
            _write_workbook(_fitting_excel(rows, cut_long_cells), temporary)
        elif ending == ".csv":
            with temporary.open("w", encoding="utf-8-sig", newline="") as file:
                _write_csv(rows, file, "\r\n")
        else:
            with temporary.open("w", encoding="utf-8", newline="") as file:
                _write_json_lines(rows, file)
    return rows.count


class _Rows:
    """The header and then every row, counted on the way."""

    def __init__(self, chunks: Iterable[pd.DataFrame]) -> None:
        self._chunks = chunks
        self.count = 0

    def __iter__(self) -> Iterator[list[Any]]:
        header = None
        for chunk in self._chunks:
            names = [cell_text(name) for name in chunk.columns]
            if header is None:
                yield (header := names)
            elif names != header:
                raise ValueError(f"The columns changed from {header} to {names}.")
            self.count += len(chunk)
            yield from chunk.astype(object).to_numpy().tolist()


def _write_csv(rows: _Rows, stream: TextIO, line_ending: str) -> None:
    # Always formatted with CRLF: given LF, some Pythons leave a cell that holds CR unquoted.
    writer = csv.writer(SimpleNamespace(write=str))  # so that `writerow` returns the line
    for cells in rows:
        line = writer.writerow([guarded(cell_text(cell)) for cell in cells])
        stream.write(encodable(line[:-2]) + line_ending)


def _write_json_lines(rows: _Rows, stream: TextIO) -> None:
    lines = iter(rows)
    keys = _distinct(next(lines, []))
    for cells in lines:
        record = dict(zip(keys, map(_json_value, cells), strict=True))
        stream.write(encodable(json.dumps(record, ensure_ascii=False)) + "\n")


def _distinct(names: list[str]) -> list[str]:
    """Names fit to be keys: a repeat gains ``.1``, ``.2`` and so on, as in pandas."""
    keys: list[str] = []
    for name in names:
        key, number = name, 0
        while key in keys or (number and key in names):
            number += 1
            key = f"{name}.{number}"
        keys.append(key)
    return keys


def _json_value(value: Any) -> Any:
    value = plain_value(value)
    if isinstance(value, dict):
        return {key: _json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_value(item) for item in value]
    native = value is None or isinstance(value, str | int) or _is_finite_float(value)
    return value if native else cell_text(value)


def _is_finite_float(value: Any) -> bool:
    return isinstance(value, float) and isfinite(value)


def _write_workbook(rows: Iterable[list[Any]], path: Path) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError, XlsxFileError

    # Rows are spooled to a scratch folder on the same disk, which goes even if a row is refused.
    with tempfile.TemporaryDirectory(
        prefix=".sentweight.partial-", dir=path.parent, ignore_cleanup_errors=True
    ) as scratch:
        book = xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": scratch})
        book.use_zip64()
        sheet = book.add_worksheet()
        formats: dict[type, Any] = {
            date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        try:
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    _write_cell(sheet, row, column, plain_value(cell), formats)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the system's own error
        except XlsxFileError as error:
            raise OSError(f"The workbook could not be written: {error}") from None
        finally:
            with suppress(OSError):  # on a full disk, closing fails too
                sheet.row_data_fh.close()


def _write_cell(sheet: Any, row: int, column: int, value: Any, formats: dict[type, Any]) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    # Excel keeps 15 digits, so a longer whole number, such as an identifier, goes as text.
    elif _is_finite_float(value) or (isinstance(value, int) and abs(value) < 10**15):
        sheet.write_number(row, column, value)
    elif isinstance(value, date) and value.year > 1900 and not getattr(value, "tzinfo", None):
        kind = datetime if isinstance(value, datetime) else date
        sheet.write_datetime(row, column, value, formats[kind])
    elif text := encodable(cell_text(value)):
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would copy such a string into the sheet as markup.
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)


def check_fits_excel(chunks: Iterable[pd.DataFrame], *, cut_long_cells: bool = False) -> None:
    """Raise what `write_table` would raise if these frames are too much for a sheet."""
    for _ in _fitting_excel(_Rows(chunks), cut_long_cells):
        pass


def _fitting_excel(rows: _Rows, cut_long_cells: bool) -> Iterator[list[Any]]:
    lines = iter(rows)
    header: list[str] = []
    cut_rows = []
    for number, cells in enumerate(lines, 1):
        header = header or cells
        if len(cells) > EXCEL_COLUMNS:
            raise _too_much(f"{EXCEL_COLUMNS:,} columns, and the table has {len(cells):,}")
        if number > EXCEL_ROWS:
            total = number + sum(1 for _ in lines)
            raise _too_much(f"{EXCEL_ROWS:,} rows, and the table has {total:,} with its header")
        texts = [cell_text(cell) for cell in cells]
        too_long = [column for column, text in enumerate(texts) if _is_too_long(text)]
        if too_long and not cut_long_cells:
            column = too_long[0]
            raise _too_much(
                f"{EXCEL_CHARACTERS:,} characters a cell, and row {number} of the output has "
                f"{len(_utf16(texts[column])) // 2:,} in the column {listed([header[column]])}"
            )
        if too_long:
            cut_rows.append(number)
            cells = cells.copy()
            for column in too_long:
                cells[column] = _cut(texts[column])
        yield cells
    if cut_rows:
        warn(
            f"Excel holds {EXCEL_CHARACTERS:,} characters a cell, so the sheet has "
            f"{counted(cut_rows, 'with a cell cut short')}. A .csv or .jsonl file keeps them whole."
        )


def _utf16(text: str) -> bytes:
    """The text in two bytes for each character that Excel counts. An emoji counts twice."""
    return encodable(text).encode("utf-16-le")


def _is_too_long(text: str) -> bool:
    return 2 * len(text) > EXCEL_CHARACTERS and len(_utf16(text)) > 2 * EXCEL_CHARACTERS


def _cut(text: str) -> str:
    room = EXCEL_CHARACTERS - len(_CUT_MARK)
    return _utf16(text)[: 2 * room].decode("utf-16-le", errors="ignore") + _CUT_MARK


def _too_much(limit: str) -> ValueError:
    return ValueError(f"Excel holds at most {limit}. Write a .csv or .jsonl file instead.")
