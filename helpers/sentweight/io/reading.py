"""Reading the user's own documents, whole or in chunks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from sentweight._options import check_count
from sentweight.io import limits
from sentweight.io.cells import cell_text, clean_name, clean_text
from sentweight.io.columns.finder import ColumnFinder, Row, Table, column
from sentweight.io.columns.labels import label_cell, read_labels
from sentweight.io.columns.screening import drop_rows, review, watch_unnamed
from sentweight.io.formats.opening import open_table
from sentweight.io.notices import place_name, warn
from sentweight.text.documents import SOURCE, UNUSED, join_paragraphs
from sentweight.text.naming import SAMPLE_ROWS, Choice, called, ignored_prose, key, quoted

# The key of DataFrame.attrs that lists the columns of prose that were not read.
PROSE = "sentweight_prose"
_CHUNK_CHARACTERS = 20_000_000
_POSITION = 0  # a column's name that no field can have


@dataclass(frozen=True)
class Chunk:
    """Consecutive rows of an input. Both frames are indexed by the rows' positions, from 0."""

    table: pd.DataFrame
    """The input's own columns and cells. Column names may repeat, or be empty."""
    documents: pd.DataFrame
    """The ``title`` and ``body`` of each row; either or both may be empty strings."""


def read_documents(
    path: str | PathLike[str],
    title: str | None = None,
    body: str | Sequence[str] | None = None,
    label: str | Sequence[str] | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    *,
    fields: Sequence[str] = (),
    header: bool | None = None,
    label_separator: str | None = None,
) -> pd.DataFrame:
    """Read a table or a folder of documents.

    Parameters
    ----------
    path
        A CSV, TSV, workbook, JSON, JSON Lines, Parquet, fastText or mail file; a folder of messages
        or texts with one subfolder per category; or an archive of one of these.
    title, body, label
        The names of those columns. By default they are found by their usual names. ``body``
        may be a list, whose texts are joined as paragraphs. ``label`` may be a list of columns
        that each mark one label with yes or no, or that each hold a label.
    encoding
        The encoding of a text file. By default it is detected.
    sheet
        A workbook's sheet, by name or by position from 0. By default, the one with documents.
    fields
        Columns of categories, such as a product, to keep under these names.
    header
        False if the table has none: its columns are then "1", "2" and so on. True if it is the
        first row. By default it is found.
    label_separator
        What separates several labels in a cell, such as ";".

    Returns
    -------
    DataFrame
        Of strings: ``title``, ``body``, ``label`` if the input has labels, ``split`` if it divides
        its rows into "train" and "test", and the ``fields``. Rows with no text, and rows without a
        label where others have one, are dropped and counted in a warning. Each label is a list of
        strings if ``label`` is a list, if there is a ``label_separator``, or if the input lists
        several for a document.
    """
    finder = ColumnFinder(
        title=title,
        body=body,
        label=label,
        label_separator=label_separator,
        fields=fields,
        header=header,
    )
    return _read_whole(path, finder, encoding, sheet, need_labels=False).reset_index(drop=True)


def read_labelled(
    path: str | PathLike[str],
    *,
    title: str | None = None,
    body: str | Sequence[str] | None = None,
    label: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """`read_documents` for the study: an input without one label a document is an error."""
    finder = ColumnFinder(title=title, body=body, label=label)
    documents = _read_whole(path, finder, encoding, sheet, need_labels=True)
    if isinstance(documents["label"].iloc[0], list):
        raise ValueError(f"{path}: Its documents have several labels, and here each takes one.")
    return documents.reset_index(drop=True)


def read_with_places(
    path: str | PathLike[str],
    *,
    encoding: str | None = None,
    sheet: str | int | None = None,
    **columns: Any,
) -> pd.DataFrame:
    """Labelled documents, indexed by row number as warnings give it, or by file name."""
    return _read_whole(path, ColumnFinder(**columns), encoding, sheet, need_labels=True)


def read_with_table(
    path: str | PathLike[str],
    *,
    encoding: str | None = None,
    sheet: str | int | None = None,
    **columns: Any,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """All the input's cells, indexed by place; its labelled documents, by position among those."""
    kept: list[Table] = []
    finder = ColumnFinder(**columns)
    documents = _read_whole(path, finder, encoding, sheet, need_labels=True, kept=kept)
    places, cells = zip(*kept[0].rows, strict=True)
    table = pd.DataFrame(list(cells), list(places), kept[0].header, dtype=object)
    return table, documents.set_index(_POSITION).rename_axis(None)


def read_chunks(
    path: str | PathLike[str],
    *,
    title: str | None = None,
    body: str | Sequence[str] | None = None,
    label: str | Sequence[str] | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    size: int = 5000,
    fields: Sequence[str] = (),
    header: bool | None = None,
    remembered: Mapping[str, Any] | None = None,
) -> Iterator[Chunk]:
    """Read every row of an input, in order, for prediction.

    Nothing is dropped for lacking text or a label. A chunk has at most ``size`` rows, and fewer
    when they are long; memory stays flat for CSV, TSV, JSON Lines and Parquet. A header with
    no rows gives one empty chunk. A folder's or message's table has ``file``, ``title`` and, with
    subfolders, ``label``. ``label`` only keeps that column from being taken for the text.
    ``remembered`` is a model's columns; of its fields, those that the input has are read.
    Errors are raised while iterating.
    """
    check_count("size", size)
    finder = ColumnFinder(
        title=title, body=body, label=label, fields=fields, header=header, remembered=remembered
    )
    with _blaming(path) as source:
        table = open_table(source, finder, encoding, sheet, limits.STREAMED_BYTES)
        table, columns, notes = _find_columns(table, finder, labels=False)
        del notes[UNUSED]  # the model has had its say
        start = 0
        for rows in _batches(table.rows, size):
            index = pd.RangeIndex(start, start := start + len(rows))
            cells = pd.DataFrame([row for _, row in rows], index, table.header, dtype=object)
            if rows and isinstance(rows[0][0], str):  # files and messages go by name
                cells = cells.drop(columns="body")
            documents = _documents(rows, columns).set_axis(index)
            documents.attrs = notes
            yield Chunk(cells, documents)


def _read_whole(
    path: str | PathLike[str],
    finder: ColumnFinder,
    encoding: str | None,
    sheet: str | int | None,
    *,
    need_labels: bool,
    kept: list[Table] | None = None,
) -> pd.DataFrame:
    """The usable documents. Given ``kept``, the table is put there, and they note their rows."""
    with _blaming(path) as source:
        table = open_table(source, finder, encoding, sheet, limits.LOADED_BYTES)
        if need_labels and source.is_dir() and "label" not in table.header:
            raise ValueError("It has no labels. Put each category's files in a subfolder.")
        table, columns, notes = _find_columns(table, finder, labels=True, need_labels=need_labels)
        if kept is not None:
            kept.append(table := Table(table.header, list(table.rows)))
        batches = _batches(table.rows, 5000)
        documents = pd.concat([_documents(rows, columns, finder.separator) for rows in batches])
        if kept is not None:
            documents[_POSITION] = range(len(documents))
        if len(columns) > 1 and not finder.numbered(table.header):
            # Files joined end to end repeat their header.
            names = _documents([(0, table.header)], columns, finder.separator)
            repeated = documents[names.columns].isin(names.to_dict("list")).all(axis="columns")
            documents = drop_rows(documents, repeated, "repeating the header")
        if "label" in columns:
            headings = [table.header[at] for at in columns["label"]]
            labels = read_labels(documents["label"], headings, several=finder.several_labels)
            if need_labels and len(labels) and not any(labels):
                raise ValueError("No row has a label.")
            documents = documents.assign(label=labels)
        if notes[PROSE] and notes[SOURCE]["body"] and not documents["body"].str.strip().any():
            warn(
                f"The body, {quoted(notes[SOURCE]['body'])}, is empty in every row, but there is "
                f"prose in {quoted(notes[PROSE])}. Name it with body= (--body on the command line)."
            )
        documents = review(documents).rename_axis("place")
        documents.attrs = notes
        return documents


def _find_columns(
    table: Table, finder: ColumnFinder, *, labels: bool, need_labels: bool = False
) -> tuple[Table, dict[str, list[int]], dict[Any, Any]]:
    """The table again, the positions behind each column of the documents, and their attrs."""
    header = table.header
    sample, rows = _peek(iter(table.rows))
    choice = finder.find(header, sample, labels=labels)
    if need_labels and "label" not in choice.positions:
        problem = "No column has a usual name for the label"
        raise finder.which_column("label", header, sample, problem)
    fields = _fields(finder, choice)
    columns = {role: found for role, found in choice.positions.items() if role != "fields"}
    if clashes := fields.keys() & {"title", "body", "label", "split"}:
        raise ValueError(f"A field cannot be called {min(clashes)!r}; rename that column.")
    source: dict[str, Any] = {role: choice.names(role) for role in ("title", "body", "label")}
    source |= {"fields": list(fields), "header": not finder.numbered(header)}
    if finder.separator:
        source["label_separator"] = finder.separator
    known = [*fields, *finder.named.get("label", finder.remembered.get("label", ()))]
    notes = {
        SOURCE: source,
        UNUSED: [header[position] for position in choice.unused()],
        PROSE: ignored_prose(choice, lambda at: column(sample, at), map(key, known)),
    }
    return Table(header, watch_unnamed(header, rows)), columns | fields, notes


def _fields(finder: ColumnFinder, choice: Choice) -> dict[str, list[int]]:
    names = finder.named.get("fields", finder.remembered.get("fields", ()))
    return {name: found[:1] for name in names if (found := called(name, choice.header))}


def _peek(rows: Iterator[Row]) -> tuple[list[Row], Iterator[Row]]:
    """The first rows, and all. A bad row's error waits, since a wrong header may be its cause."""
    sample: list[Row] = []
    characters = 0

    def failing(error: ValueError) -> Iterator[Row]:
        yield from sample
        raise error

    try:
        for row in rows:
            sample.append(row)
            characters += _size(row)
            if len(sample) == SAMPLE_ROWS or characters > _CHUNK_CHARACTERS:
                break
    except ValueError as error:
        return sample, failing(error)
    return sample, chain(sample, rows)


@contextmanager
def _blaming(path: str | PathLike[str]) -> Iterator[Path]:
    """Start the message of any error with the input's name."""
    if not str(path):
        raise ValueError("The path of the documents is empty.")
    try:
        yield Path(path).expanduser()
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _batches(rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    """At least one batch, each bounded in rows and in characters."""
    batch: list[Row] = []
    characters = 0
    for row in rows:
        if len(batch) == size or characters > _CHUNK_CHARACTERS:
            yield batch
            batch, characters = [], 0
        batch.append(row)
        characters += _size(row)
    yield batch


def _size(row: Row) -> int:
    return sum(len(cell) for cell in row[1] if isinstance(cell, str))


def _documents(
    rows: list[Row], columns: dict[str, list[int]], separator: str | None = None
) -> pd.DataFrame:
    """Each role's text, and for the label a tuple of its cells."""
    texts: dict[str, list[Any]] = {"title": [""] * len(rows), "body": [""] * len(rows)}
    for role, positions in columns.items():
        if role == "label":
            texts[role] = [
                tuple(label_cell(cells[at], separator, place) for at in positions)
                for place, cells in rows
            ]
            continue
        clean = clean_text if role in ("title", "body") else clean_name
        texts[role] = [
            clean(join_paragraphs([_text(cells[at], role, place) for at in positions]))
            for place, cells in rows
        ]
    for (place, _), title, body in zip(rows, texts["title"], texts["body"], strict=True):
        if (length := len(title) + len(body)) > limits.DOCUMENT_CHARACTERS:
            limits.check_limit(place_name(place), length, limits.DOCUMENT_CHARACTERS, "characters")
    documents = pd.DataFrame(texts, index=[place for place, _ in rows], dtype=object)
    return documents.astype({role: str for role in texts if role != "label"})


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
