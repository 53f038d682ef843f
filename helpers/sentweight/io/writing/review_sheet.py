"""A file's own rows with what a review found, as a sheet that trains like the file."""

from pathlib import Path
from typing import Any

import pandas as pd

from sentweight.io.cells import cell_text
from sentweight.io.columns.labels import joined
from sentweight.io.writing.tables import check_fits_excel
from sentweight.text.documents import SOURCE
from sentweight.text.naming import REVIEW_COLUMNS, called, free_names, quoted, review_columns

_ROLES = ("title", "body", "fields", "label")


def check_sheet(table: pd.DataFrame, documents: pd.DataFrame, output: Path) -> None:
    """Refuse, before the work, a format that cannot hold the table."""
    if output.suffix.lower() == ".xlsx":
        check_fits_excel([table])
    names = table.columns[_read(table, documents, "body", "label")]
    if output.suffix.lower() == ".jsonl" and names.has_duplicates:
        raise ValueError(
            f"Several columns are called {quoted(names[names.duplicated()][:1])}, which JSON "
            "Lines cannot hold. Write a .csv or .xlsx file instead."
        )


def review_sheet(
    table: pd.DataFrame, documents: pd.DataFrame, review: pd.DataFrame, output: Path
) -> pd.DataFrame:
    """The rows of `read_with_table` in the review's order, and then those that it left out."""
    source, places = documents.attrs[SOURCE], table.index.tolist()
    table = table.reset_index(drop=True)
    if output.suffix.lower() != ".jsonl":
        several = isinstance(documents["label"].iloc[0], list)
        for at in _read(table, documents, *_ROLES):
            is_label = at in _read(table, documents, "label")
            table.isetitem(at, _flat(table.iloc[:, at], as_list=several and is_label))
    # An earlier review's findings give way, but its numbers still lead to the first file.
    earlier = review_columns(list(table.columns))
    if earlier and not set(earlier) & set(_read(table, documents, *_ROLES)):
        places = table.iloc[:, earlier[0]].tolist()
        table = table.iloc[:, [at for at in range(table.shape[1]) if at not in earlier]]
    one_cell = len(_read(table, documents, "label")) == 1
    suggested = [
        _suggestion(each, source.get("label_separator"), one_cell) for each in review["suggested"]
    ]
    found = review.assign(suggested=suggested, doubt=review["doubt"].astype(float).round(4))
    found = found.astype(object).reindex(table.index).assign(row=places)[list(REVIEW_COLUMNS)]
    found.columns = free_names(REVIEW_COLUMNS, table.columns)
    order = review.index.append(table.index.difference(review.index))
    return pd.concat([table, found], axis="columns").loc[order]


def _read(table: pd.DataFrame, documents: pd.DataFrame, *roles: str) -> list[int]:
    """The positions of the columns that were read in these roles."""
    names = [name for role in roles for name in documents.attrs[SOURCE][role]]
    return [at for name in names for at in called(name, list(table.columns))]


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
