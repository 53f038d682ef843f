"""The columns that were chosen in a table, and the documents that they make of its rows."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from sentweight.io import limits
from sentweight.io.cells import cell_text, clean_name, clean_text, printed_list
from sentweight.io.columns.labels import label_cell
from sentweight.io.notices import place_name
from sentweight.io.table import Row
from sentweight.text.documents import GUESSED, SOURCE, UNUSED, join_paragraphs
from sentweight.text.naming import LABEL_COPIES


@dataclass(frozen=True)
class ChosenColumns:
    """Which of an input's columns were read as what."""

    header: list[str]
    has_header: bool
    """False if the names in ``header`` are only the columns' numbers."""
    positions: dict[str, list[int]]
    """Those of the title, body, label and split, as far as the input has them."""
    fields: dict[str, int]
    """The position of each field, by the name that it was asked for."""
    evidence: dict[str, int]
    """Likewise, of the one column of evidence, if it was asked for."""
    label_separator: str | None
    guessed: list[str]
    """The columns of the title and the body that nobody named."""
    unused: list[str]
    ignored_prose: list[str]
    """The unused columns that look like texts."""
    label_copies: list[str] = field(default_factory=list)
    """The columns that are no title or body after all, because they repeat the label."""

    def names(self, role: str) -> list[str]:
        """The names of the columns of "title", "body", "label", "fields" or "evidence"."""
        if role == "fields":
            return list(self.fields)
        if role == "evidence":
            return list(self.evidence)
        names = (self.header[position] for position in self.positions.get(role, ()))
        return list(dict.fromkeys(names))

    def remembered(self) -> dict[str, Any]:
        """What a model keeps, to read other files in the same way."""
        remembered: dict[str, Any] = {
            role: self.names(role) for role in ("title", "body", "label", "fields")
        }
        remembered["header"] = self.has_header
        if self.evidence:
            remembered["evidence"] = self.names("evidence")
        if self.label_separator:
            remembered["label_separator"] = self.label_separator
        if self.label_copies:
            remembered[LABEL_COPIES] = self.label_copies
        return remembered

    def attrs(self) -> dict[Any, Any]:
        """For ``DataFrame.attrs``, by which the file's own names reach ``fit``."""
        return {SOURCE: self.remembered(), UNUSED: self.unused, GUESSED: self.guessed}

    def documents(self, rows: list[Row]) -> pd.DataFrame:
        """Each role's text, a tuple of the label's cells, and a list of the evidence's passages."""
        columns: dict[str, list[Any]] = {"title": [""] * len(rows), "body": [""] * len(rows)}
        for role, positions in self.positions.items():
            if role == "label":
                columns[role] = [self._label_cells(row, positions) for row in rows]
            elif role == "split":
                columns[role] = short_values(rows, positions[0], role)
            else:
                columns[role] = [clean_text(_joined_text(row, positions, role)) for row in rows]
        for name, position in self.fields.items():
            columns[name] = short_values(rows, position, name)
        for name, position in self.evidence.items():
            columns[name] = [_passages(cells[position], place) for place, cells in rows]

        for (place, _), title, body in zip(rows, columns["title"], columns["body"], strict=True):
            length = len(title) + len(body)
            if length > (limit := limits.DOCUMENT_CHARACTERS):
                limits.check_limit(place_name(place), length, limit, "characters")

        documents = pd.DataFrame(columns, dtype=object)
        return documents.astype(dict.fromkeys(columns.keys() - {"label", *self.evidence}, str))

    def _label_cells(self, row: Row, positions: list[int]) -> tuple[Any, ...]:
        place, cells = row
        return tuple(label_cell(cells[each], self.label_separator, place) for each in positions)


def short_values(rows: list[Row], position: int, role: str) -> list[str]:
    """A column of names or dates, without stray spaces."""
    return [clean_name(_text(cells[position], role, place)) for place, cells in rows]


def _passages(value: Any, place: int | str) -> list[str]:
    r"""A cell of evidence: a list, one that was printed, or a passage a line.

    >>> _passages("It leaks.\n\nAgain", 2), _passages('["It leaks."]', 3), _passages(None, 4)
    (['It leaks.', 'Again'], ['It leaks.'], [])
    """
    items = value
    if not isinstance(value, list):
        text = clean_text(_text(value, "evidence", place)).strip()
        items = printed_list(text)
        if items is None:
            items = text.split("\n")
    passages = (clean_text(_text(item, "evidence", place)).strip() for item in items)
    return list(filter(None, passages))


def _joined_text(row: Row, positions: list[int], role: str) -> str:
    place, cells = row
    return join_paragraphs([_text(cells[position], role, place) for position in positions])


def _text(value: Any, role: str, place: int | str) -> str:
    """A cell as text. A list may hold a text's paragraphs."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        raise ValueError(
            f"{place_name(place)} has an object as its {role}, where text is expected."
        )
    if not isinstance(value, list):
        return cell_text(value)
    return "\n\n".join(_text(item, role, place) for item in value)
