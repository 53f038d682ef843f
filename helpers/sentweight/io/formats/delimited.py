"""CSV and TSV, whatever their separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import Any

from sentweight.io import limits
from sentweight.io.columns.finder import HEADER_ROWS, ColumnFinder
from sentweight.io.decoding import read_lines
from sentweight.io.notices import warn
from sentweight.io.table import Row, Table

_SEPARATORS = ",;\t|"
# Decoded text never holds a lone surrogate, so this separator splits nothing.
_NO_SEPARATOR = "\ud800"
_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[,;\s]*', re.IGNORECASE)


def read_delimited(path: Path, encoding: str, finder: ColumnFinder) -> Table:
    """Open a CSV or TSV file."""
    # The setting is global to the process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    top = list(islice(read_lines(path, encoding), HEADER_ROWS))
    hint = _EXCEL_HINT.fullmatch(top[0]) if top else None
    separators = "\t,;|" if path.suffix.lower() != ".csv" else _SEPARATORS
    separators = hint[1] if hint else separators
    grids = {separator: _from_each_line(top, separator) for separator in separators}
    headed = {each: grid for each, grid in grids.items() if not finder.lacks_header(grid)}

    def layout(separator: str) -> tuple[tuple[float, ...], int, dict[str, Any]]:
        """How well a separator fits, the table's first line, and the dialect to read with."""
        grid = grids[separator]
        start = (finder.header_position(grid) or 0) if headed else int(bool(hint))
        width, evenness = _shape(path, encoding, start, separator)
        fit: tuple[float, ...]
        if headed:
            header = grid[start][1] if grid else []
            width = len(header)
            fit = (finder.score(header), width > 1, evenness, width)
        else:
            width = width if evenness > 0.5 else 1
            # In prose, unlike between cells, a space follows the mark.
            text = "".join(top)
            fit = (width > 1, evenness, -text.count(f"{separator} ") / (text.count(separator) or 1))
        dialect = {
            "delimiter": separator if width > 1 else _NO_SEPARATOR,
            "skipinitialspace": width > 1 and f"{separator} " in top[start],
        }
        return fit, start, dialect

    _, start, dialect = max(map(layout, headed or grids), key=lambda each: each[0])
    if dialect["delimiter"] == "\t" and _quotes_are_text(path, encoding, start, dialect):
        dialect["quoting"] = csv.QUOTE_NONE

    def rows() -> Iterator[Row]:
        # A banner is free text, so its quotes need not pair up.
        for number, line in enumerate(top[:start], 1):
            if not (hint and number == 1):
                yield number, next(csv.reader([line], **dialect), [])
        yield from _parse(path, encoding, start, dialect)

    table = finder.below_header(rows())
    return Table(table.header, _fit(table))


def _from_each_line(top: list[str], separator: str) -> list[Row]:
    """The row that would start on each line, since a header cell may hold a line break."""
    rows: list[Row] = []
    for number in range(len(top)):
        cells: list[str] = []
        with suppress(csv.Error):
            cells = next(csv.reader(top[number:], delimiter=separator, skipinitialspace=True))
        rows.append((number, cells))
    return rows


def _shape(path: Path, encoding: str, start: int, separator: str) -> tuple[int, float]:
    """The commonest number of cells in the first rows, and the share of them that have it."""
    lines = islice(read_lines(path, encoding), start, None)
    widths = []
    with suppress(csv.Error):
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        for cells in islice(filter(None, rows), HEADER_ROWS):
            widths.append(len(cells))
    width = mode(widths or [1])
    return width, widths.count(width) / (len(widths) or 1)


def _quotes_are_text(path: Path, encoding: str, start: int, dialect: dict[str, Any]) -> bool:
    """Whether a TSV is of the kind that never quotes.

    It is, if reading quotes as CSV does would fail, or would only join lines that are whole rows.
    """

    def lines() -> Iterator[str]:
        return islice(read_lines(path, encoding), start, None)

    def whole(some: Iterable[str]) -> bool:
        # Not every line: some programs leave out a row's last cells when they are empty.
        counts = Counter(line.count("\t") for line in some if line.strip("\r\n"))
        return counts[tabs] > 1 and not counts[0] and 4 * counts[tabs] >= 3 * counts.total()

    tabs = next(filter(str.strip, lines()), "").count("\t")
    with suppress(csv.Error):  # the first row may itself span lines
        tabs = max(tabs, len(next(filter(None, csv.reader(lines(), **dialect)), [])) - 1)
    reader, raw = csv.reader(lines(), strict=True, **dialect), lines()
    joins, done = False, 0
    try:
        for _ in reader:
            spanned, done = list(islice(raw, reader.line_num - done)), reader.line_num
            if len(spanned) > 1:
                if not whole(spanned):
                    return False
                joins = True
    except csv.Error:
        return whole(lines())
    return joins


def _parse(path: Path, encoding: str, start: int, dialect: dict[str, Any]) -> Iterator[Row]:
    """The rows from line ``start`` on, numbered as a spreadsheet numbers them."""
    reader = csv.reader(islice(read_lines(path, encoding), start, None), strict=True, **dialect)
    line = start + 1
    try:
        for number, cells in enumerate(reader, start + 1):
            yield number, cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise ValueError(
                f"The row that starts on line {line} has an unclosed quote, or a cell past the "
                f"limit of {limits.DOCUMENT_CHARACTERS:,} characters."
            ) from None
        raise ValueError(
            f"The row that starts on line {line} has an unclosed or stray quote. Put the whole "
            'cell in quotes, and write each quote inside it as "".'
        ) from None


def _fit(table: Table) -> Iterator[Row]:
    """Rows of the header's width. Blank lines are not rows."""
    width = len(table.header)
    named = max(position for position, name in enumerate(table.header, 1) if name)
    short, first_short = 0, None
    for number, cells in table.rows:
        if not cells or (len(cells) == 1 < width and not cells[0].strip(" \t\x1a")):
            continue
        if len(cells) != width:
            if any(cell.strip() for cell in cells[width:]):
                raise ValueError(
                    f"Row {number} has {len(cells)} cells, but the header has {width}. "
                    "Put quotes around a cell that holds the separator."
                )
            if len(cells) < named:
                short, first_short = short + 1, first_short or number
            cells = (cells + [""] * width)[:width]
        yield number, cells
    if short:
        warn(
            f"Rows with fewer cells than the header: {short:,}, from row {first_short}. "
            "The missing cells were read as empty."
        )
