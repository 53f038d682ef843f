"""Add a predicted category and its confidence to every row."""

import argparse
import sys
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from sentweight._files import naming_full_disk
from sentweight.cli import console, flags, inputs, models
from sentweight.cli.outputs import add_output, check_fits, checked_output
from sentweight.cli.replacing import note_predictions, why_keep_from_predict
from sentweight.reports.terminal import visible

if TYPE_CHECKING:
    import pandas as pd

    from sentweight.categorizer.fitted import Fitted
    from sentweight.io import Reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight predict``."""
    flags.add_model_and_documents(parser)
    parser.add_argument(
        "--target",
        type=flags.accuracy,
        metavar="ACCURACY",
        help="mark as sure the rows that keep this, such as 0.95",
    )
    parser.add_argument(
        "--protect",
        action="append",
        default=[],
        metavar="CATEGORY",
        help="keep the target for this category too; repeatable",
    )
    parser.add_argument(
        "--probabilities", action="store_true", help="add a column for each category"
    )
    parser.add_argument(
        "--top", type=flags.count, default=1, metavar="N", help="add the next N-1 likeliest labels"
    )
    add_output(parser, "OUT", "a .csv, .xlsx or .jsonl file; by default, print CSV")


def run(arguments: argparse.Namespace) -> int:
    """Read, classify and write chunk by chunk, so that memory does not grow with the file."""
    from sentweight.io import OUTPUT_ENDINGS, write_table

    sources = [arguments.model, arguments.file]
    output = checked_output(arguments, sources, why_keep_from_predict, OUTPUT_ENDINGS)
    model = models.load_model(arguments, "The model comes first: sentweight predict MODEL FILE.")
    check_fits(output, models.chunks(arguments, model))
    tables = _predictions(model, models.chunks(arguments, model), arguments)
    if output is None:
        with naming_full_disk("Standard output"):
            write_table(_for_standard_output(tables), sys.stdout)
    else:
        rows = write_table(tables, output, cut_long_cells=True)
        note_predictions(output)
        console.say(f"Wrote {rows:,} {'row' if rows == 1 else 'rows'} to {arguments.output}.")
    return 0


def _category(text: str, model: "Fitted") -> Any:
    """The label that was typed, as Python or ``predict`` writes it; failing that, the text."""
    from sentweight.io.cells import cell_text

    def loose(name: str) -> str:
        return " ".join(unicodedata.normalize("NFC", name).casefold().split())

    labels = model.classes.tolist()
    alike = [each for each in labels if loose(text) in (loose(str(each)), loose(cell_text(each)))]
    return alike[0] if len(alike) == 1 else text


def _predictions(
    model: "Fitted", chunks: Iterable["Reading"], arguments: argparse.Namespace
) -> Iterator["pd.DataFrame"]:
    import numpy as np
    import pandas as pd

    from sentweight._progress import progress
    from sentweight.categorizer.protection import category_numbers
    from sentweight.io.columns.screening import has_text

    protect = [_category(text, model) for text in arguments.protect]
    category_numbers(protect, model.classes)  # refuses a wrong name, even with no rows
    target, top = arguments.target or (flags.USUAL_TARGET if protect else None), arguments.top
    of_each = [f"probability_{label}" for label in model.classes if arguments.probabilities]
    wanted = ["predicted", "confidence"]
    if target is not None:
        wanted += ["familiarity", "sure"]
    if top > 1:
        wanted.append("alternatives")
    wanted += of_each
    names, n_rows, n_sure, empty = None, 0, 0, 0
    with progress(description="Predicting", unit=" rows") as bar:
        for chunk in chunks:
            names = names or _free_names(wanted, chunk.table.columns)
            filled = has_text(chunk.documents).to_numpy(bool)
            added = {
                name: np.full(len(filled), False if name == "sure" else None, object)
                for name in wanted
            }
            if filled.any():
                routed = model.route(chunk.documents[filled], target, top, protect, of_each)
                for name in wanted:
                    added[name][filled] = _cells(routed[name])
            empty += int(np.count_nonzero(~filled))
            n_rows += len(filled)
            n_sure += int(np.count_nonzero(added.get("sure", [])))
            new = pd.DataFrame(added, chunk.table.index, dtype=object).set_axis(names, axis=1)
            yield pd.concat([chunk.table, new], axis=1)
            bar.update(len(filled))
    sys.stdout.flush()  # if the reader has gone, nothing more is said
    inputs.say_columns(chunk.columns)
    if empty:
        warnings.warn(f"Rows with no text were given no prediction: {empty:,}.", stacklevel=1)
    if target is not None and n_rows:
        console.say(f"Rows that are sure at a target of {target:g}: {n_sure:,} of {n_rows:,}.")


def _cells(column: "pd.Series") -> list[Any]:
    from sentweight.io.columns.labels import joined

    if column.name not in ("predicted", "sure", "alternatives"):
        column = column.astype(float).round(4)
    return [joined(cell) if isinstance(cell, list) else cell for cell in column]


def _free_names(wanted: list[str], columns: Collection[str]) -> list[str]:
    """Names for the added columns that leave those of an earlier prediction in place."""
    from sentweight.text.naming import free_names

    names = free_names(wanted, columns)
    if names != wanted:
        taken = _some([repr(name) for name in wanted if name in columns])
        message = f"The input already has {taken}, so the new columns are {_some(names)}."
        warnings.warn(message, stacklevel=1)
    return names


def _some(names: list[str], most: int = 5) -> str:
    rest = [f"{len(names) - most:,} more"] if len(names) > most else []
    return " and ".join(names[:most] + rest)


def _for_standard_output(tables: Iterable["pd.DataFrame"]) -> Iterator["pd.DataFrame"]:
    """A new file gets the mark by which Excel knows UTF-8, and a terminal no control character."""
    from sentweight.io.cells import cell_text

    file = console.redirected_file()
    for number, table in enumerate(tables):
        if number == 0 and file is not None and file.st_size == 0:
            sys.stdout.write("\ufeff")
        if sys.stdout.isatty():
            table = table.map(lambda cell: visible(cell_text(cell))).rename(columns=visible)
        yield table
