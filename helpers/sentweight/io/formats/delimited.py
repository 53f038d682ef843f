"""CSV and TSV, whatever their separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

from sentweight.io import limits
from sentweight.io.columns.finder import HEADER_ROWS, ColumnFinder
from sentweight.io.decoding import read_lines
from sentweight.io.notices import warn
from sentweight.io.table import Row, Table

# Of separators that fit equally well, the first is taken.
_CSV_SEPARATORS = ",;\t|"
_SEPARATORS = "\t,;|"
# Decoded text never holds a lone surrogate, so this separator splits nothing.
_NO_SEPARATOR = "\ud800"
_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[,;\s]*', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'"[^"]*(?:""[^"]*)*"')


class _Layout(NamedTuple):
    """A file as one separator would read it."""

    fit: tuple[float, ...]  # the greater the better, and the first figure counts most
    separator: str
    first_line: int
    width: int


def read_delimited(path: Path, encoding: str, finder: ColumnFinder) -> Table:
    """Open a CSV or TSV file."""
    # The setting is global to the process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    top = list(islice(read_lines(path, encoding), HEADER_ROWS))
    hint = _EXCEL_HINT.fullmatch(top[0]) if top else None

    layout = _best_layout(path, encoding, top, hint[1] if hint else None, finder)
    start = layout.first_line
    dialect: dict[str, Any] = {"delimiter": _NO_SEPARATOR, "skipinitialspace": False}
    if layout.width > 1:
        dialect["delimiter"] = layout.separator
        dialect["skipinitialspace"] = f"{layout.separator} " in top[start]
    if dialect["delimiter"] == "\t" and _quotes_are_text(path, encoding, start, dialect):
        dialect["quoting"] = csv.QUOTE_NONE

    def rows() -> Iterator[Row]:
        # A banner is free text, so its quotes need not pair up.
        for number, line in enumerate(top[:start], 1):
            if not (hint and number == 1):
                yield number, next(csv.reader([line], **dialect), [])
        yield from _parse(path, encoding, start, dialect)

    table = finder.below_header(rows())
    return Table(table.header, _of_header_width(table), layout.separator)


def _best_layout(
    path: Path, encoding: str, top: list[str], declared: str | None, finder: ColumnFinder
) -> _Layout:
    """That of the separator which reveals a header or, without one, gives the evenest rows."""

    def with_header(separator: str, grid: list[Row]) -> _Layout:
        start = finder.header_position(grid) or 0
        header = grid[start][1] if grid else []
        _, evenness = _shape(path, encoding, start, separator)
        fit = (finder.score(header), len(header) > 1, evenness, len(header))
        return _Layout(fit, separator, start, len(header))

    def without_header(separator: str) -> _Layout:
        start = 1 if declared else 0
        width, evenness = _shape(path, encoding, start, separator)
        if evenness <= 0.5:
            width = 1
        # In prose, unlike between cells, a space follows the mark.
        text = "".join(top)
        share_spaced = text.count(f"{separator} ") / (text.count(separator) or 1)
        return _Layout((width > 1, evenness, -share_spaced), separator, start, width)

    separators = declared or (_CSV_SEPARATORS if path.suffix.lower() == ".csv" else _SEPARATORS)
    grids = {separator: _from_each_line(top, separator) for separator in separators}
    layouts = [
        with_header(each, grid) for each, grid in grids.items() if not finder.lacks_header(grid)
    ]
    if not layouts:
        layouts = [without_header(separator) for separator in separators]
    return max(layouts, key=lambda layout: layout.fit)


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

    It is, if reading quotes as CSV does would fail. If that would only join lines which could be
    rows of their own, the rest of the file must tell.
    """

    def lines() -> Iterator[str]:
        return islice(read_lines(path, encoding), start, None)

    def are_whole_rows(some: Iterable[str]) -> bool:
        # Not every line: some programs leave out a row's last cells when they are empty.
        counts = Counter(line.count("\t") for line in some if line.strip("\r\n"))
        return counts[tabs] > 1 and not counts[0] and 4 * counts[tabs] >= 3 * counts.total()

    tabs = next(filter(str.strip, lines()), "").count("\t")
    with suppress(csv.Error):  # the first row may itself span lines
        tabs = max(tabs, len(next(filter(None, csv.reader(lines(), **dialect)), [])) - 1)
    reader, raw = csv.reader(lines(), strict=True, **dialect), lines()
    doubtful = range(0)
    lines_read = 0
    try:
        for _ in reader:
            spanned = list(islice(raw, reader.line_num - lines_read))
            lines_read = reader.line_num
            if len(spanned) > 1:
                if not are_whole_rows(spanned):
                    return False
                doubtful = doubtful or range(lines_read - len(spanned), lines_read)
    except csv.Error:
        return are_whole_rows(lines())
    if not doubtful or any(map(_shows_quoting, lines())):
        return False

    joined = list(islice(lines(), doubtful.start, doubtful.stop))
    others = (line for number, line in enumerate(lines()) if number not in doubtful)
    place = f"lines {start + doubtful.start + 1} to {start + doubtful.stop}"
    if not _are_like_other_rows(joined, others):
        raise ValueError(
            f"The quotes on {place} may enclose one cell, or be text in separate rows. If it is "
            "one cell, save the table as .csv or .xlsx. If not, remove the first quote."
        )
    warn(f"Read {place} as separate rows, and quotes as text, since they are like the other rows.")
    return True


def _shows_quoting(line: str) -> bool:
    """Whether a line has all its cells in quotes, or doubles the quotes inside one."""
    cells = _cells(line)
    quoted = list(filter(_QUOTED_CELL.fullmatch, cells))
    return len(quoted) == len(cells) or any('"' in cell[1:-1] for cell in quoted)


def _are_like_other_rows(joined: list[str], others: Iterable[str]) -> bool:
    """Whether the other lines leave their quotes bare too, or hold all of a column's values."""
    rows = [_cells(line) for line in joined if line.strip()]
    unseen = [set(values) for values in zip(*rows, strict=False) if all(values)]
    has_bare_quote = False
    for line in others:
        has_bare_quote |= any('"' in cell.strip('"').replace('""', "") for cell in _cells(line))
        for values, cell in zip(unseen, _cells(line), strict=False):
            values.discard(cell)
    return has_bare_quote or not all(unseen)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("\t")]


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


def _of_header_width(table: Table) -> Iterator[Row]:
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
                short += 1
                first_short = first_short or number
            cells = (cells + [""] * width)[:width]
        yield number, cells
    if short:
        warn(
            f"Rows with fewer cells than the header: {short:,}, from row {first_short}. "
            "The missing cells were read as empty."
        )
