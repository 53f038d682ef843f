"""Add a predicted category and its confidence to every row."""

import argparse
import sys
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from sentweight._files import naming_full_disk
from sentweight.cli import console, inputs
from sentweight.cli.outputs import add_output, check_fits, checked_output
from sentweight.cli.replacing import note_predictions, why_keep_from_predict
from sentweight.reports.terminal import visible

if TYPE_CHECKING:
    import pandas as pd

    from sentweight.categorizer.fitted import Fitted
    from sentweight.io import Reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight predict``."""
    inputs.add_model_and_documents(parser)
    parser.add_argument(
        "--target",
        type=_share,
        metavar="ACCURACY",
        help="mark as sure the rows that keep this, such as 0.95",
    )
    parser.add_argument(
        "--top", type=inputs.count, default=1, metavar="N", help="add the next N-1 likeliest labels"
    )
    add_output(parser, "OUT", "a .csv, .xlsx or .jsonl file; by default, print CSV")


def run(arguments: argparse.Namespace) -> int:
    """Read, classify and write chunk by chunk, so that memory does not grow with the file."""
    from sentweight.io import OUTPUT_ENDINGS, write_table

    sources = [arguments.model, arguments.file]
    output = checked_output(arguments, sources, why_keep_from_predict, OUTPUT_ENDINGS)
    model = inputs.load_model(arguments, "The model comes first: sentweight predict MODEL FILE.")
    check_fits(output, inputs.chunks(arguments, model))
    tables = _predictions(model, inputs.chunks(arguments, model), arguments.target, arguments.top)
    if output is None:
        with naming_full_disk("Standard output"):
            write_table(_for_standard_output(tables), sys.stdout)
    else:
        rows = write_table(tables, output, cut_long_cells=True)
        note_predictions(output)
        console.say(f"Wrote {rows:,} {'row' if rows == 1 else 'rows'} to {arguments.output}.")
    return 0


def _share(text: str) -> float:
    """An accuracy, from an argument.

    >>> _share("0.9"), _share("95%")
    (0.9, 0.95)
    """
    with suppress(ValueError):
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if 0 < share < 1:
            return share
    raise argparse.ArgumentTypeError(f"{text!r} is not between 0 and 1, like 0.95")


def _predictions(
    model: "Fitted", chunks: Iterable["Reading"], target: float | None, top: int
) -> Iterator["pd.DataFrame"]:
    import numpy as np

    from sentweight._progress import progress
    from sentweight.io.columns.screening import has_text

    wanted = ["predicted", "confidence"]
    if target is not None:
        wanted += ["familiarity", "sure"]
    if top > 1:
        wanted.append("alternatives")
    names, empty = None, 0
    with progress(description="Predicting", unit=" rows") as bar:
        for chunk in chunks:
            names = names or _free_names(wanted, chunk.table.columns)
            filled = has_text(chunk.documents).to_numpy(bool)
            added = {
                name: np.full(len(filled), False if name == "sure" else None, object)
                for name in wanted
            }
            if filled.any():
                routed = model.route(chunk.documents[filled], target=target, top=top)
                for name in wanted:
                    added[name][filled] = _cells(routed[name])
            empty += int(np.count_nonzero(~filled))
            yield chunk.table.assign(**dict(zip(names, added.values(), strict=True)))
            bar.update(len(filled))
    sys.stdout.flush()  # if the reader has gone, nothing more is said
    inputs.say_columns(chunk.columns)
    if empty:
        warnings.warn(f"Rows with no text were given no prediction: {empty:,}.", stacklevel=1)


def _cells(column: "pd.Series") -> list[Any]:
    from sentweight.io.columns.labels import joined

    if column.name in ("confidence", "familiarity"):
        column = column.astype(float).round(4)
    return [joined(cell) if isinstance(cell, list) else cell for cell in column]


def _free_names(wanted: list[str], columns: Collection[str]) -> list[str]:
    """Names for the added columns that leave those of an earlier prediction in place."""
    from sentweight.text.naming import free_names

    names = free_names(wanted, columns)
    if names != wanted:
        taken = " and ".join(repr(name) for name in wanted if name in columns)
        message = f"The input already has {taken}, so the new columns are {' and '.join(names)}."
        warnings.warn(message, stacklevel=1)
    return names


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
