"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_rowcol_to_cell

from sentweight.io.cells import clean_name
from sentweight.io.columns.finder import HEADER_ROWS, ColumnFinder
from sentweight.io.formats.sheet_survey import Range, Survey, survey
from sentweight.io.notices import listed, warn
from sentweight.io.option_names import option
from sentweight.io.table import Row, Table

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ParseError, CalamineError)


def read_workbook(path: Path, sheet: str | int | None, finder: ColumnFinder) -> Table:
    """Open the chosen sheet, or the only one that holds documents."""
    try:
        surveys = survey(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            name = _only_sheet(book, finder) if sheet in (None, "") else _named_sheet(book, sheet)
            found = surveys[book.sheet_names.index(name)]
            _warn_of_errors(found)
            return finder.below_header(_rows(book, name, found.merged))
    except BaseException as error:
        # Calamine panics on some damaged files, with a class that cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise ValueError(
            f"It is not a readable {path.suffix.lower()} workbook; it may be damaged, have a "
            f"password or be another format under that ending ({error}). Open it in a "
            "spreadsheet, and save it as .xlsx or .csv."
        ) from None


def _warn_of_errors(found: Survey) -> None:
    cells = [f"{xl_rowcol_to_cell(row, column)} {shown}" for row, column, shown in found.errors]
    if cells:
        warn(
            f"Cells that hold an error or an uncomputed formula were read as empty: {len(cells):,} "
            f"({listed(cells)}). If one is a text that starts with =, + or -, type an apostrophe "
            "before it."
        )


def _named_sheet(book: CalamineWorkbook, sheet: str | int | None) -> str:
    names = book.sheet_names
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    for name in names:
        if clean_name(name).casefold() == clean_name(sheet).casefold():
            return name
    raise ValueError(f"No sheet is called {sheet!r}. The sheets are {listed(names, most=40)}.")


def _only_sheet(book: CalamineWorkbook, finder: ColumnFinder) -> str:
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if len(names) > 1:
        tops = {name: list(islice(_rows(book, name), HEADER_ROWS)) for name in names}
        filled = [name for name in names if tops[name]]
        names = [name for name in filled if _holds_documents(tops[name], finder)] or filled
    if not names:
        raise ValueError("It is empty.")
    if len(names) > 1:
        raise ValueError(
            f"The documents could be on any of the sheets {listed(names, most=40)}. "
            f"Name one with {option('sheet')}."
        )
    return names[0]


def _holds_documents(top: list[Row], finder: ColumnFinder) -> bool:
    position = finder.header_position(top)
    if position is None or position == len(top) - 1:
        return False
    return finder.names_text(top[position][1])


def _rows(book: CalamineWorkbook, name: str, merged: Sequence[Range] = ()) -> Iterator[Row]:
    sheet = book.get_sheet_by_name(name)
    if sheet.start is None:
        return
    top, left = sheet.start
    grid = sheet.to_python()
    # A label merged down several rows belongs to each of them.
    for (first, column), (last, last_column) in sheet.merged_cell_ranges or merged:
        if column == last_column and first >= top and 0 <= column - left < sheet.width:
            for cells in grid[first - top + 1 : last - top + 1]:
                cells[column - left] = grid[first - top][column - left]
    for number, cells in enumerate(grid, top + 1):
        # Excel keeps every number as a float.
        yield number, [_whole(cell) if isinstance(cell, float) else cell for cell in cells]


def _whole(number: float) -> float:
    return int(number) if number.is_integer() and abs(number) < 1e16 else number
