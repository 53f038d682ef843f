"""Reading the user's own documents, whole or in chunks."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from sentweight._options import check_count
from sentweight.io import limits
from sentweight.io.cells import clean_name
from sentweight.io.columns.chosen import ChosenColumns, short_values
from sentweight.io.columns.finder import ColumnFinder, holds_suggestions
from sentweight.io.columns.labels import label_cell, read_labels
from sentweight.io.columns.screening import drop_rows, usable_documents
from sentweight.io.columns.spills import without_spills
from sentweight.io.formats.folders import FILE_COLUMNS
from sentweight.io.formats.opening import open_table
from sentweight.io.notices import warn
from sentweight.io.option_names import no_header, option
from sentweight.io.table import Row, batches, peek
from sentweight.text.documents import UNUSED, label_copy_notice
from sentweight.text.label_copies import repeats_labels
from sentweight.text.naming import called, quoted

_BATCH_ROWS = 5000
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reading:
    """An input, or consecutive rows of one. All is indexed by the rows' positions, from 0."""

    table: pd.DataFrame
    """The input's own columns and cells. Column names may repeat, or be empty."""
    documents: pd.DataFrame
    """The ``title``, ``body`` and whatever else was read, of each row that was not dropped."""
    columns: ChosenColumns
    places: pd.Series
    """Where each row is, as messages give it: its number, or its file's name."""
    protocol_column: pd.Series | None = None
    """Each row's date or group, if one was asked for."""

    def documents_by_place(self) -> pd.DataFrame:
        """The documents, indexed so that each row is named as the user knows it."""
        places = self.places.loc[self.documents.index]
        return self.documents.set_axis(pd.Index(places.tolist(), name="row"))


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
    evidence: str | None = None,
) -> pd.DataFrame:
    """Read a table or a folder of documents.

    Parameters
    ----------
    path
        A CSV, TSV, workbook, JSON, JSON Lines, Parquet, fastText, RIS, Word, PDF or mail file; a
        folder of documents with one subfolder per category; or an archive of one of these.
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
        first row. By default it is found. False for a folder with no subfolders makes each file a
        category, and each of its lines a document.
    label_separator
        What separates several labels in a cell, such as ";".
    evidence
        A column that quotes the passages that decided each label, to keep under this name. A cell
        is a list, or holds a passage a line. It is never taken for text.

    Returns
    -------
    DataFrame
        Of strings: ``title``, ``body``, ``label`` if the input has labels, ``split`` if it divides
        its rows into "train" and "test", and the ``fields``. Rows with no text, and rows without a
        label where others have one, are dropped and counted in a warning. Each label is a list of
        strings if ``label`` is a list, if there is a ``label_separator``, or if the input lists
        several for a document. Each cell of the ``evidence`` is a list of passages.
    """
    finder = ColumnFinder(
        title=title,
        body=body,
        label=label,
        label_separator=label_separator,
        fields=fields,
        header=header,
        evidence=evidence,
    )
    return read_whole(path, finder, encoding, sheet).documents.reset_index(drop=True)


def read_labelled(
    path: str | PathLike[str],
    *,
    title: str | None = None,
    body: str | Sequence[str] | None = None,
    label: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    evidence: str | None = None,
) -> pd.DataFrame:
    """`read_documents` for the study, indexed by place. Each document must have one label."""
    finder = ColumnFinder(title=title, body=body, label=label, evidence=evidence)
    documents = read_whole(path, finder, encoding, sheet, need_labels=True).documents_by_place()
    if isinstance(documents["label"].iloc[0], list):
        raise ValueError(f"{path}: Its documents have several labels, and here each takes one.")
    return documents


def read_whole(
    path: str | PathLike[str],
    finder: ColumnFinder,
    encoding: str | None = None,
    sheet: str | int | None = None,
    *,
    need_labels: bool = False,
    keep_cells: bool = False,
) -> Reading:
    """Read an input to learn from: its documents are the usable ones.

    The table has no columns unless ``keep_cells``: an export can be far larger than its texts.
    """
    with _blaming(path) as source:
        table = open_table(source, finder, encoding, sheet, limits.LOADED_BYTES)
        sample, rows = peek(iter(table.rows))
        if need_labels and _lists_files(sample) and table.header == list(FILE_COLUMNS):
            raise ValueError(
                "It has no labels. Put each category's files in a subfolder. If each file of a "
                f"folder is a category, with a text a line, give {no_header()}."
            )
        columns = finder.find(table.header, sample, labels=True, need_labels=need_labels)
        rows = without_spills(rows, columns, table.separator)
        reading = join_readings(list(_chunks(rows, columns, finder, _BATCH_ROWS, keep_cells)))

        reading = _without_repeated_headers(reading)
        if "label" in columns.positions:
            reading = _with_labels(reading, finder, need_labels)
        _check_body(reading, finder)
        if need_labels and holds_suggestions(columns.header):
            reading = _labelled_so_far(reading, path)
        usable = usable_documents(
            reading.documents, reading.places, one_of_several=finder.one_of_several
        )
        reading = replace(reading, documents=usable)
        if "label" in reading.documents:
            reading = _without_label_copy(reading, finder)
        reading.documents.attrs = reading.columns.attrs()
        return reading


def read_to_label(
    path: str | PathLike[str],
    finder: ColumnFinder,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> tuple[Reading, list[str]]:
    """Every row and cell of an input that may lack labels, and the names of its label columns.

    The table may not have those columns yet.
    """
    with _blaming(path) as source:
        table = open_table(source, finder, encoding, sheet, limits.LOADED_BYTES)
        sample, rows = peek(iter(table.rows))
        columns = finder.find(table.header, sample, labels=False)
        rows = without_spills(rows, columns, table.separator)
        reading = join_readings(list(_chunks(rows, columns, finder, _BATCH_ROWS, keep_cells=True)))
        reading.documents.attrs = columns.attrs() | {UNUSED: []}
        return reading, finder.label_names(table.header)


def has_label(reading: Reading, label_names: Sequence[str]) -> pd.Series:
    """Which rows have anything in these columns."""
    positions = [each for name in label_names for each in called(name, reading.columns.header)]
    return (reading.table.iloc[:, positions].map(clean_name) != "").any(axis="columns")


def own_labels(chunk: Reading, finder: ColumnFinder) -> pd.Series:
    """Each row's label or labels, in a chunk that was read without them; "" if it has none."""
    columns = chunk.columns
    used = {*chain(*columns.positions.values()), *columns.fields.values()}
    found = (
        at for name in finder.label_names(columns.header) for at in called(name, columns.header)
    )
    names = list(dict.fromkeys(columns.header[at] for at in found if at not in used))
    table = chunk.table[names]
    cells = [
        tuple(label_cell(cell, finder.separator, place) for cell in row)
        for place, row in zip(chunk.places, table.to_numpy(), strict=True)
    ]
    by_place = pd.Series(cells, chunk.places, dtype=object)
    labels = read_labels(by_place, list(table.columns), several=finder.several_labels)
    return labels.set_axis(table.index)


def read_chunks(
    path: str | PathLike[str],
    *,
    title: str | None = None,
    body: str | Sequence[str] | None = None,
    label: str | Sequence[str] | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    size: int = _BATCH_ROWS,
    fields: Sequence[str] = (),
    header: bool | None = None,
    remembered: Mapping[str, Any] | None = None,
) -> Iterator[Reading]:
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
        sample, rows = peek(iter(table.rows))
        columns = finder.find(table.header, sample, labels=False)
        rows = without_spills(rows, columns, table.separator)
        lists_files = _lists_files(sample)
        for chunk in _chunks(rows, columns, finder, size, keep_cells=True):
            # Without the unused columns, of which the finder has warned already.
            chunk.documents.attrs = columns.attrs() | {UNUSED: []}
            yield replace(chunk, table=chunk.table.drop(columns="body")) if lists_files else chunk


def _lists_files(sample: list[Row]) -> bool:
    """Whether the rows are files or messages, which go by name and not by number."""
    return bool(sample) and isinstance(sample[0][0], str)


def _chunks(
    rows: Iterable[Row], columns: ChosenColumns, finder: ColumnFinder, size: int, keep_cells: bool
) -> Iterator[Reading]:
    """Every row, in at least one chunk."""
    start = 0
    for batch in batches(rows, size):
        index = pd.RangeIndex(start, start + len(batch))
        start = index.stop
        table = pd.DataFrame(index=index)
        if keep_cells:
            table = pd.DataFrame([cells for _, cells in batch], index, columns.header, dtype=object)
        protocol_column = None
        if role := finder.protocol_role:
            (name,) = finder.named[role]
            values = short_values(batch, called(name, columns.header)[0], role)
            protocol_column = pd.Series(values, index, dtype=str, name=name)
        yield Reading(
            table=table,
            documents=columns.documents(batch).set_axis(index),
            columns=columns,
            places=pd.Series([place for place, _ in batch], index, dtype=object),
            protocol_column=protocol_column,
        )


def join_readings(chunks: list[Reading]) -> Reading:
    """Chunks of one input, as one."""
    protocol_parts = [each.protocol_column for each in chunks if each.protocol_column is not None]
    return Reading(
        table=pd.concat([chunk.table for chunk in chunks]),
        documents=pd.concat([chunk.documents for chunk in chunks]),
        columns=chunks[0].columns,
        places=pd.concat([chunk.places for chunk in chunks]),
        protocol_column=pd.concat(protocol_parts) if protocol_parts else None,
    )


def _without_repeated_headers(reading: Reading) -> Reading:
    """Files that were joined end to end repeat their header."""
    columns, documents = reading.columns, reading.documents
    if not columns.has_header or len(columns.positions) + len(columns.fields) < 2:
        return reading
    header = columns.documents([(0, columns.header)]).drop(columns=columns.names("evidence"))
    is_header = documents[header.columns].isin(header.to_dict("list")).all(axis="columns")
    documents = drop_rows(documents, is_header, "repeating the header", reading.places)
    return replace(reading, documents=documents)


def _with_labels(reading: Reading, finder: ColumnFinder, need_labels: bool) -> Reading:
    """Turn the cells of the label columns into each row's label, or list of labels."""
    columns, documents = reading.columns, reading.documents
    names = [columns.header[position] for position in columns.positions["label"]]
    cells = documents["label"].set_axis(reading.places.loc[documents.index])
    labels = read_labels(cells, names, several=finder.several_labels)
    if need_labels and len(labels) and not any(labels):
        advice = f" Fill in the column {quoted(names)} first: suggestions are not labels."
        raise ValueError(f"No row has a label.{advice * holds_suggestions(columns.header)}")
    return replace(reading, documents=documents.assign(label=labels.set_axis(documents.index)))


def _labelled_so_far(reading: Reading, path: str | PathLike[str]) -> Reading:
    """A sheet of suggestions is meant to be filled in partly, so that draws no warning."""
    documents = reading.documents
    labelled = documents[documents["label"] != ""]
    if len(labelled) < len(documents):
        _log.info(f"{path}: {len(labelled):,} of {len(documents):,} rows have a label so far.")
    return replace(reading, documents=labelled)


def _check_body(reading: Reading, finder: ColumnFinder) -> None:
    """A body that is always empty is no body, so titles alone must be meant."""
    body, prose = reading.columns.names("body"), reading.columns.ignored_prose
    is_meant = finder.expected("title") or finder.expected("body")
    if body and prose and not is_meant and not reading.documents["body"].str.strip().any():
        raise ValueError(
            f"The body, {quoted(body)}, is empty in every row, but there is prose in "
            f"{quoted(prose)}. Name it with {option('body')}, or name the "
            "title to read titles alone."
        )


def _without_label_copy(reading: Reading, finder: ColumnFinder) -> Reading:
    """Leave out a title or body that repeats the label, unless there is no other text."""
    columns, documents = reading.columns, reading.documents
    labels = documents["label"].tolist()
    for role, other in (("title", "body"), ("body", "title")):
        if role not in columns.positions or not documents[other].str.strip().any():
            continue
        if repeats_labels(documents[role].tolist(), labels, named=bool(finder.expected(role))):
            names = columns.names(role)
            warn(label_copy_notice(names))
            positions = {each: found for each, found in columns.positions.items() if each != role}
            columns = replace(columns, positions=positions, label_copies=names)
            return replace(reading, documents=documents.assign(**{role: ""}), columns=columns)
    return reading


@contextmanager
def _blaming(path: str | PathLike[str]) -> Iterator[Path]:
    """Start the message of any error with the input's name."""
    if not str(path):
        raise ValueError("The path of the documents is empty.")
    try:
        yield Path(path).expanduser()
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
