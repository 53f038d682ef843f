"""A file's own rows with what `review` or `suggest` found, as a sheet that trains like the file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from sentweight.io.cells import cell_text
from sentweight.io.columns.labels import joined
from sentweight.io.reading import Reading
from sentweight.io.writing.tables import check_fits_excel
from sentweight.text.naming import (
    REVIEW_COLUMNS,
    SUGGEST_COLUMNS,
    added_columns,
    called,
    free_names,
    quoted,
)

_ROLES = ("title", "body", "fields", "label")


def check_sheet(reading: Reading, output: Path) -> None:
    """Refuse, before the work, a format that cannot hold the table."""
    if output.suffix.lower() == ".xlsx":
        check_fits_excel([reading.table])
    names = reading.table.columns[_positions(reading, "body", "label")]
    if output.suffix.lower() == ".jsonl" and names.has_duplicates:
        raise ValueError(
            f"Several columns are called {quoted(names[names.duplicated()][:1])}, which JSON "
            "Lines cannot hold. Write a .csv or .xlsx file instead."
        )


def review_sheet(reading: Reading, review: pd.DataFrame, output: Path) -> pd.DataFrame:
    """The input's rows in the review's order, and then those that it left out."""
    one_cell = len(_positions(reading, "label")) == 1
    findings = _as_cells(review, "doubt", reading.columns.label_separator, one_cell)
    return _sheet(reading, findings, REVIEW_COLUMNS, output)


def suggestion_sheet(
    reading: Reading, suggestions: pd.DataFrame, label_names: Sequence[str], output: Path
) -> pd.DataFrame:
    """Likewise, with an empty column, beside the suggestions, for each label name that it lacks."""
    separator = reading.columns.label_separator
    findings = _as_cells(suggestions, "score", separator, len(label_names) == 1)
    sheet = _sheet(reading, findings, SUGGEST_COLUMNS, output)
    suggested = added_columns(list(sheet.columns), [SUGGEST_COLUMNS])[1]
    for name in reversed(label_names):
        if not called(name, reading.columns.header):
            sheet.insert(suggested, name, "")
    return sheet


def _as_cells(
    findings: pd.DataFrame, number: str, separator: str | None, one_cell: bool
) -> pd.DataFrame:
    suggested = [_suggestion(each, separator, one_cell) for each in findings["suggested"]]
    suggested_cells = pd.Series(suggested, findings.index, dtype=object)
    rounded = findings[number].astype(float).round(4)
    return findings.assign(suggested=suggested_cells, **{number: rounded})


def _sheet(
    reading: Reading, findings: pd.DataFrame, names: Sequence[str], output: Path
) -> pd.DataFrame:
    holds_lists = output.suffix.lower() == ".jsonl"
    table = reading.table if holds_lists else _without_lists(reading)
    places = reading.places.tolist()

    # Earlier findings give way, but their numbers still lead to the first file.
    earlier = added_columns(list(table.columns))
    n_before = table.shape[1]  # of the columns that stand before `row`
    if earlier and set(earlier).isdisjoint(_positions(reading, *_ROLES)):
        places = table.iloc[:, earlier[0]].tolist()
        table = table.iloc[:, [each for each in range(table.shape[1]) if each not in earlier]]
        n_before = table.shape[1] - max(earlier[1] - earlier[0] - 1, 0)

    added = findings.astype(object).reindex(table.index).assign(row=places)[list(names)]
    added.columns = free_names(names, table.columns)

    left_out = table.index.difference(findings.index)
    parts = [
        table.iloc[:, :n_before],
        added.iloc[:, :1],
        table.iloc[:, n_before:],
        added.iloc[:, 1:],
    ]
    return pd.concat(parts, axis="columns").loc[findings.index.append(left_out)]


def _positions(reading: Reading, *roles: str) -> list[int]:
    """The positions of the columns that were read in these roles."""
    columns = reading.columns
    names = [name for role in roles for name in columns.names(role)]
    return [position for name in names for position in called(name, columns.header)]


def _without_lists(reading: Reading) -> pd.DataFrame:
    table = reading.table.copy()
    labels = reading.documents.get("label")
    several_labels = labels is not None and isinstance(labels.iloc[0], list)
    for position in _positions(reading, *_ROLES):
        as_list = several_labels and position in _positions(reading, "label")
        table.isetitem(position, _flat(table.iloc[:, position], as_list=as_list))
    return table


def _flat(cells: pd.Series, *, as_list: bool) -> pd.Series:
    """For a format with no lists: labels as a list of strings, and paragraphs as one text."""

    def flat(cell: Any) -> Any:
        if not isinstance(cell, list):
            return cell
        texts = [cell_text(flat(item)) for item in cell]
        return texts if as_list else "\n\n".join(texts)

    return pd.Series([flat(cell) for cell in cells], dtype=object)


def _suggestion(labels: Any, separator: str | None, one_cell: bool) -> Any:
    """A suggestion that can be pasted over the label."""
    if not isinstance(labels, list):
        return labels
    if not labels or (one_cell and not separator):
        return cell_text(labels)
    return joined(labels, separator or ";")
