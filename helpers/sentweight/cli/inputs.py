"""Reading the files of documents that the arguments name."""

import argparse
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentweight.cli import console

if TYPE_CHECKING:
    import pandas as pd

    from sentweight.io import Reading
    from sentweight.io.columns.chosen import ChosenColumns
    from sentweight.io.columns.finder import ColumnFinder


def named_columns(arguments: argparse.Namespace) -> dict[str, Any]:
    """The flags as the readers' arguments. One --label is a plain label, and no list of one."""
    labels = list(dict.fromkeys(arguments.label or [None]))
    return {
        "title": arguments.title,
        "body": arguments.body,
        "label": labels if len(labels) > 1 else labels[0],
        "fields": arguments.field,
        "header": arguments.header,
    }


def column_finder(arguments: argparse.Namespace, **more_columns: Any) -> "ColumnFinder":
    """What the flags say about the columns of FILE."""
    from sentweight.io.columns.finder import ColumnFinder

    return ColumnFinder(
        label_separator=arguments.label_separator,
        one_of_several=len(_files(arguments)) > 1,
        **named_columns(arguments),
        **more_columns,
    )


def read_labelled_file(
    arguments: argparse.Namespace, *, keep_cells: bool = False, **more_columns: Any
) -> "Reading":
    """FILE and its labelled documents. ``more_columns`` go to the ColumnFinder."""
    from sentweight.io.reading import read_whole

    return read_whole(
        _files(arguments)[0],
        column_finder(arguments, **more_columns),
        arguments.encoding,
        arguments.sheet,
        need_labels=True,
        keep_cells=keep_cells,
    )


def read_labelled_files(arguments: argparse.Namespace) -> list["Reading"]:
    """Each of several FILEs, by those flags that fit it. Its warnings bear its name."""
    from sentweight.io.reading import read_whole

    readings: list[Reading] = []
    for file in arguments.files:
        finder = column_finder(arguments, evidence=arguments.evidence)
        finder.several_labels |= any(
            isinstance(r.documents["label"].iloc[0], list) for r in readings
        )
        with warnings.catch_warnings(record=True) as caught:
            sheet = _sheet_of(file, arguments)
            readings.append(read_whole(file, finder, arguments.encoding, sheet, need_labels=True))
        for warning in caught:
            warnings.warn(f"{file}: {warning.message}", warning.category, stacklevel=1)
    _check_named_columns(finder.named, arguments.files, readings)
    return readings


def has_split(documents: "pd.DataFrame") -> bool:
    """Whether some documents are marked for training and some for testing."""
    return "split" in documents and documents["split"].nunique() > 1


def warn_of_ignored_split(documents: "pd.DataFrame", verb: str = "used") -> None:
    """For a command that takes every document."""
    from sentweight.io import DocumentWarning

    if has_split(documents):
        message = f"The train/test split is ignored: all {len(documents):,} documents are {verb}."
        warnings.warn(message, DocumentWarning, stacklevel=1)


def unlabelled_documents(
    arguments: argparse.Namespace, columns: "ChosenColumns"
) -> "pd.DataFrame | None":
    """The file of --unlabelled, by the columns of the labelled documents.

    If it is a FILE too, only its rows that have no label and are no copy of one that has.
    """
    import pandas as pd

    from sentweight.io import read_chunks

    if arguments.unlabelled is None:
        return None
    file = arguments.unlabelled
    if file.exists() and any(map(file.samefile, _files(arguments))):
        return _rows_without_label(file, arguments)
    found = read_chunks(arguments.unlabelled, remembered=columns.remembered())
    return pd.concat(chunk.documents for chunk in found)


def training_files(arguments: argparse.Namespace) -> list[Path]:
    """What a command that learns must not overwrite."""
    return [file for file in (*_files(arguments), arguments.unlabelled) if file]


def same_flags(arguments: argparse.Namespace, sheet: Path) -> str:
    """How to train on a sheet. Some flags describe only the file that it was made from."""
    stale = []
    if arguments.sheet:
        stale.append("--sheet")
    if arguments.encoding and sheet.suffix.lower() == ".jsonl":
        stale.append("--encoding")
    but = f", but without {' or '.join(stale)}" if stale else ""
    return f"with the same flags{but}"


def say_columns(columns: "ChosenColumns", file: Path | None = None) -> None:
    """Say which columns of FILE, or this one of several, were used, and which prose was not."""
    from sentweight.text.naming import quoted

    roles = [
        role for role in ("title", "body", "fields", "evidence", "label") if columns.names(role)
    ]
    used = ", ".join(f"{role} {quoted(columns.names(role))}" for role in roles)
    heading = f"Columns of {file}" if file else "Columns"
    line = f"{heading}: {used}." if columns.has_header else f"{heading} (no header): {used}."
    if prose := columns.ignored_prose:
        line += f" Ignored the prose in {quoted(prose)}; to read it, give --body for each text."
    console.say(line)


def _files(arguments: argparse.Namespace) -> list[Path]:
    return arguments.files if "files" in arguments else [arguments.file]


def _sheet_of(file: Path, arguments: argparse.Namespace) -> str | None:
    """--sheet describes the first workbook among the FILEs."""
    from sentweight.io.formats.opening import WORKBOOK_ENDINGS

    files = _files(arguments)
    first = next((each for each in files if each.suffix.lower() in WORKBOOK_ENDINGS), files[0])
    return arguments.sheet if file.resolve() == first.resolve() else None


def _check_named_columns(
    named: dict[str, list[str]], files: Sequence[Path], readings: Sequence["Reading"]
) -> None:
    """Each name must be in some file, and labels that take several columns need them all."""
    from sentweight.text.naming import called, quoted

    headers = [reading.columns.header for reading in readings]
    for name in (name for names in named.values() for name in names):
        if not any(called(name, header) for header in headers):
            raise ValueError(f"No file has a column called {name!r}.")
    labels = named.get("label", [])
    lacking = [[name for name in labels if not called(name, header)] for header in headers]
    if any(len(labels) - len(names) > 1 for names in lacking):
        for file, names in zip(files, lacking, strict=True):
            if 0 < len(names) < len(labels):
                raise ValueError(
                    f"{file} has some of the label's columns, but not {quoted(names)}."
                )


def _rows_without_label(file: Path, arguments: argparse.Namespace) -> "pd.DataFrame":
    from sentweight.io.combining import without_copies
    from sentweight.io.reading import has_label, read_to_label

    finder = column_finder(arguments, evidence=arguments.evidence)
    with warnings.catch_warnings(action="ignore"):  # it has been read, and has warned, already
        sheet = _sheet_of(file, arguments)
        reading, label_names = read_to_label(file, finder, arguments.encoding, sheet)
    documents = reading.documents
    return without_copies(documents, documents[has_label(reading, label_names)])
