"""Users' text and tables for a terminal. The standard library suffices, so it loads at once."""

import re
from collections.abc import Sequence
from unicodedata import category, east_asian_width

TEXT_COLUMNS = 160  # of a sentence or a title that is quoted
# Control characters but tab and line feed, and the marks that reverse the order of text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    r"""Text with each character that a terminal would obey spelled out.

    >>> print(visible("\x1b[31mred"))
    \x1b[31mred
    """
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def one_line(text: object) -> str:
    """Visible text, with single spaces in place of line breaks."""
    return visible(" ".join(str(text).split()))


def width(text: str) -> int:
    """The columns that text takes: two for a Hangul syllable, none for a combining accent.

    >>> width("교육 a")
    6
    """
    return sum(
        2 if east_asian_width(character) in "WF" else 1
        for character in text
        if category(character) not in ("Mn", "Me", "Cf")
    )


def clip(text: object, columns: int) -> str:
    """One line of at most so many columns.

    >>> clip("보건복지", 7), clip("보건복지", 8)
    ('보건복…', '보건복지')
    """
    line = one_line(text)
    if width(line) <= columns:
        return line
    line = line[:columns]
    while width(line) >= columns:
        line = line[:-1]
    return f"{line}…"


def named(labels: object) -> str:
    """A document's label, or its list of labels.

    >>> named("a"), named(["a", 2]), named([])
    ('a', 'a + 2', 'no label')
    """
    if not isinstance(labels, list):
        return str(labels)
    return " + ".join(map(str, labels)) or "no label"


def row_lines(place: int | str, verdict: str, text: str) -> str:
    """A verdict on a row or a file, and below it some of the text."""
    name = f"Row {place}" if isinstance(place, int) else place
    return f"{one_line(f'{name}: {verdict}')}\n  {clip(text, TEXT_COLUMNS)}"


def text_table(rows: Sequence[Sequence[object]], n_names: int = 1) -> str:
    """Rows in aligned columns: the first ``n_names`` to the left, and the rest to the right.

    >>> print(text_table([["Category", "F1"], ["교육", "100.0"]]))
    Category     F1
    교육      100.0
    """
    cells = [[clip(cell, 60) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        gaps = [" " * (full - width(cell)) for cell, full in zip(row, widths, strict=True)]
        padded = [
            cell + gap if column < n_names else gap + cell
            for column, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        lines.append("  ".join(padded))
    return "\n".join(lines)
