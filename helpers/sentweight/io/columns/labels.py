"""A row's label, or its several: in lists, separated in a cell, or across columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import normalize

import pandas as pd

from sentweight.io.cells import cell_text, clean_name, clean_text, printed_list
from sentweight.io.notices import listed, place_name, warn
from sentweight.io.option_names import option

# One name, or the names that a cell lists.
Cell = str | tuple[str, ...]

_YES = "1 1.0 1,0 1.00 1,00 true t yes y x × ✓ ✔ ☑ ✅ o ○ checked wahr ja vrai oui sí 예 네"
_NO = "0 0.0 0,0 0.00 0,00 false f no n - – ☐ unchecked falsch nein faux non 아니오 아니요"
_MARKS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(["", *_NO.split()], False)
_SEPARATORS = ";|,；，、"


def label_cell(value: Any, separator: str | None, place: int | str) -> Cell:
    """What a cell of a label column holds.

    >>> label_cell("a; b", ";", 2), label_cell("a; b", None, 2), label_cell([1, None], None, 2)
    (('a', 'b'), 'a; b', ('1',))
    """
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise ValueError(f"{place_name(place)} has an object as its label, where text is expected.")
    if isinstance(value, list):
        return _names(value)
    text, name = clean_text(cell_text(value)), clean_name(value)
    if name and separator and separator in text and printed_list(name) is None:
        return _names(text.split(separator))
    return name


def read_labels(cells: pd.Series, columns: Sequence[str], *, several: bool) -> pd.Series:
    """Each row's label, or list of labels, from its cells in these columns; "" if all are blank.

    The labels are lists if ``several`` are expected, or if any row has several.
    """
    rows = cells.tolist()
    has_distinct_columns = len(set(columns)) == len(columns) > 1
    if has_distinct_columns and _are_marks(rows):
        return pd.Series(_marked(cells, columns), cells.index, dtype=object)

    labels = [_listed(row) if any(cell != "" for cell in row) else "" for row in rows]
    if several or len(columns) > 1 or any(len(each) > 1 for each in labels):
        _refuse_vectors([cell for row in rows for cell in row if cell != ""])
        return pd.Series(labels, cells.index, dtype=object)
    return pd.Series(["".join(each) for each in labels], cells.index, dtype=str)


def joined(labels: Iterable[Any], separator: str = ";") -> str:
    """Labels as one cell, which reads back with this separator.

    >>> print(joined(["a", "b"]), joined(["a;b", "c"]), joined([]), sep=" / ")
    a; b / ["a;b", "c"] / []
    """
    names = list(map(cell_text, labels))
    # An empty cell would be read as a row that nobody has labelled yet.
    if not names or any(separator in name for name in names):
        return cell_text(names)
    gap = " " if separator in ";," else ""
    return f"{separator}{gap}".join(names)


def holds_marks(cells: Iterable[Cell]) -> bool:
    """Whether most of a column's filled cells say yes or no."""
    filled = [cell for cell in cells if cell != ""]
    return 2 * sum(_mark(cell) in _MARKS for cell in filled) > len(filled)


def warn_of_separators(sizes: pd.Series) -> None:
    """Warn of labels made of others. ``sizes`` counts the rows of each label."""
    for separator in _SEPARATORS:
        parts = {label: _names(label.split(separator)) for label in sizes.index}
        # "Sales, Europe" is one label, unless its parts stand alone or change places.
        firsts = {each[0] for each in parts.values() if each}
        free = {part for each in parts.values() for part in each[1:]} & firsts
        free |= {each[0] for each in parts.values() if len(each) == 1}
        if found := [label for label, each in parts.items() if len(free.intersection(each)) > 1]:
            way = option("label_separator", f'"{separator}"', f'--label-separator "{separator}"')
            warn(
                f"Labels that seem to be several were each read as one: {listed(found, most=3)}. "
                f"To split them, give {way}."
            )
            return


def _names(items: Iterable[Any]) -> tuple[str, ...]:
    return tuple(filter(None, map(clean_name, items)))


def _listed(row: Sequence[Cell]) -> list[str]:
    names = (name for cell in row for name in (_unprinted(cell) if isinstance(cell, str) else cell))
    return list(dict.fromkeys(names))


def _unprinted(text: str) -> tuple[str, ...]:
    if (items := printed_list(text)) is not None:
        return _names(items)
    return (text,) if text else ()


def _refuse_vectors(cells: list[Cell]) -> None:
    are_bits = all(isinstance(cell, tuple) and set(cell) <= {"0", "1"} for cell in cells)
    lengths = set(map(len, cells))
    if are_bits and len(lengths) == 1 and max(lengths) > 1:
        raise ValueError(
            "The labels are rows of 0 and 1, which name no label. List each document's labels by "
            "name, or give each label a column."
        )


def _mark(cell: Cell) -> str:
    text = cell if isinstance(cell, str) else ",".join(cell)
    return normalize("NFKC", text).casefold().rstrip("\ufe0f")  # which asks for an emoji's colour


def _are_marks(rows: list[tuple[Cell, ...]]) -> bool:
    kinds = Counter(holds_marks(cells) for cells in zip(*rows, strict=True) if any(cells))
    return kinds[True] >= max(kinds[False], 1)


def _marked(cells: pd.Series, columns: Sequence[str]) -> list[list[str] | str]:
    marks = _MARKS
    # Beside a circle, as in Korea and Japan, or beside a tick, a cross means no.
    if {_mark(cell) for row in cells for cell in row} & set("o○✓✔✅"):
        marks = marks | dict.fromkeys("x×✗✘❌", False)
    labels: list[list[str] | str] = []
    for place, row in zip(cells.index.tolist(), cells, strict=True):
        said = {name: marks.get(_mark(cell)) for name, cell in zip(columns, row, strict=True)}
        for (name, answer), cell in zip(said.items(), row, strict=True):
            if answer is None:
                raise ValueError(
                    f"{place_name(place)} has {listed([cell])} under {listed([name])}. With a "
                    "column for each label, a cell must be 1 or 0, yes or no, or x or empty."
                )
        labels.append([name for name, yes in said.items() if yes] if any(row) else "")
    return labels
