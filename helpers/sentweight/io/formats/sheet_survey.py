"""What calamine does not tell of a workbook: its size, its error cells and OpenDocument's merges.

Calamine allocates every cell up to the last filled one, and gives an error cell as empty.
"""

import re
import struct
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path, PurePosixPath
from typing import IO
from xml.etree import ElementTree

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from sentweight.io import limits

_AS_CSV = "Save the sheet as CSV"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')
# A cell of the error type with its value, or a formula that was saved with no value.
_ERROR_CELL = re.compile(
    rb'<(?:\w+:)?c\s(?=[^<>]*?\br="([A-Z]{1,3}\d{1,9})")'
    rb'(?:[^<>]*?\bt="e"[^<>/]*>\s*(?:FORMULA)?<(?:\w+:)?v>([^<]*)'
    rb'|(?![^<>]*?\bt="str")[^<>/]*>\s*FORMULA(?:<(?:\w+:)?v\s*/>|(?:<(?:\w+:)?v>)?</))'.replace(
        b"FORMULA", rb"<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</(?:\w+:)?f>)\s*"
    )
)
_CELL_END = re.compile(rb"(?s).*</(?:\w+:)?c>")
# BIFF8 records: the start of a sheet, an error constant, and a formula whose value is an error.
_XLS_RECORD = re.compile(
    rb"(?s)\x09\x08\x10\x00\x00\x06[\x10\x40]\x00"
    rb"|\x05\x02\x08\x00(...\x00)..([\x00\x07\x0f\x17\x1d\x24\x2a])\x01"
    rb"|\x06\x00..(...\x00)..\x02\x00([\x00\x07\x0f\x17\x1d\x24\x2a])...\xff\xff"
)
_XLS_ERRORS = {
    0x00: "#NULL!",
    0x07: "#DIV/0!",
    0x0F: "#VALUE!",
    0x17: "#REF!",
    0x1D: "#NAME?",
    0x24: "#NUM!",
    0x2A: "#N/A",
}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"

# The first and last cell, each as row and column from 0.
Range = tuple[tuple[int, int], tuple[int, int]]


@dataclass
class Survey:
    """A sheet's error cells, as row, column and what they show, and its merged cells."""

    errors: list[tuple[int, int, str]] = field(default_factory=list)
    merged: list[Range] = field(default_factory=list)


def survey(path: Path) -> defaultdict[int, Survey]:
    """Each sheet's survey, by its position. Raises if the workbook is too large to load."""
    surveys: defaultdict[int, Survey] = defaultdict(Survey)
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
    if not is_zip:
        limits.check_limit("It", path.stat().st_size, limits.WORKBOOK_BYTES, "bytes", _AS_CSV)
        _survey_xls(path.read_bytes(), surveys)
        return surveys
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
        limits.check_limit("The unpacked workbook", size, limits.WORKBOOK_BYTES, "bytes", _AS_CSV)
        positions = _sheet_positions(archive)
        for name in archive.namelist():
            if name == "content.xml":
                with archive.open(name) as content:
                    _survey_ods(content, surveys)
            elif "worksheets/" in name and name.endswith(".xml"):
                with archive.open(name) as content:
                    _survey_xlsx(content, surveys[positions.get(PurePosixPath(name).name, -1)])
    return surveys


def _check_extent(height: int, width: int) -> None:
    area = f"The range A1:{xl_col_to_name(max(width - 1, 0))}{height}"
    way_out = "Delete any stray cell far from the table, or save the sheet as CSV"
    limits.check_limit(area, width * height, limits.SHEET_CELLS, "cells", way_out)


def _sheet_positions(archive: zipfile.ZipFile) -> dict[str, int]:
    """The position of each sheet of an .xlsx file, by the name of its part."""
    names = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    if not set(names) <= set(archive.namelist()):
        return {}
    book, links = (ElementTree.fromstring(archive.read(name)) for name in names)
    parts = {link.get("Id"): PurePosixPath(link.get("Target", "")).name for link in links}
    return {
        parts.get(value, ""): position
        for position, sheet in enumerate(book.iterfind("{*}sheets/{*}sheet"))
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _survey_xlsx(content: IO[bytes], found: Survey) -> None:
    columns, height, tail = {b"A"}, 0, b""
    while block := content.read(1 << 22):
        block = tail + block
        if cells := _FILLED_CELL.findall(block):
            columns.update(column for column, _ in cells)
            height = max(height, *(int(row) for _, row in cells))
        # A cell that the block cuts in two is left for the next.
        end = whole.end() if (whole := _CELL_END.match(block)) else 0
        if b't="e"' in block or b"f>" in block:
            for place, shown in _ERROR_CELL.findall(block, 0, end):
                row, column = xl_cell_to_rowcol(place.decode())
                found.errors.append((row, column, shown.decode(errors="replace") or "no value"))
        tail = block[end:][-(1 << 16) :]
    _check_extent(height, max(xl_cell_to_rowcol(f"{name.decode()}1")[1] for name in columns) + 1)


def _survey_xls(data: bytes, surveys: defaultdict[int, Survey]) -> None:
    position = -1
    for record in _XLS_RECORD.finditer(data):
        if place := record[1] or record[3]:
            row, column = struct.unpack("<HH", place)
            surveys[position].errors.append((row, column, _XLS_ERRORS[ord(record[2] or record[4])]))
        else:
            position += 1


def _survey_ods(content: IO[bytes], surveys: defaultdict[int, Survey]) -> None:
    position = row = width = 0
    for _, element in ElementTree.iterparse(content):
        if element.tag == f"{_TABLE}table":
            position, row, width = position + 1, 0, 0
        if element.tag != f"{_TABLE}table-row":
            continue
        column, rows = 0, _count(element, "rows-repeated")
        for cell in element:
            columns = _count(cell, "columns-repeated")
            if len(cell) or any(key.endswith("value-type") for key in cell.attrib):
                width = max(width, column + columns)
                if (row + rows) * width > limits.SHEET_CELLS:
                    _check_extent(row + rows, width)
            if cell.get(_CALC_TYPE) == "error":
                shown = "".join(cell.itertext()).strip()
                places = product(range(row, row + rows), range(column, column + columns))
                surveys[position].errors.extend((*place, shown) for place in places)
            if (down := _count(cell, "rows-spanned")) > 1:
                last = (row + down - 1, column + _count(cell, "columns-spanned") - 1)
                surveys[position].merged.append(((row, column), last))
            column += columns
        row += rows
        element.clear()


def _count(element: ElementTree.Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))
