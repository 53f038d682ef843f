"""Show what was decided, what is unsure, and the sentences that decided."""

import argparse
import re
import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from sentweight.cli import console, flags, inputs, models
from sentweight.cli.outputs import add_output, checked_output
from sentweight.cli.replacing import why_keep_from_explain

if TYPE_CHECKING:
    import pandas as pd

    from sentweight.io import Reading
    from sentweight.io.columns.finder import ColumnFinder

_DEFAULT_ROWS, _MOST_ROWS = 20, 10_000
_SPAN = re.compile(r"\s*([0-9]{1,15})\s*(?:-\s*([0-9]{1,15})\s*)?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight explain``."""
    flags.add_model_and_documents(parser)
    parser.add_argument(
        "--rows",
        type=_row_numbers,
        help="which rows, such as 3,10-15, where 1 is the first below the header; "
        f"by default the first {_DEFAULT_ROWS}",
    )
    parser.add_argument(
        "--target",
        type=flags.accuracy,
        default=flags.USUAL_TARGET,
        metavar="ACCURACY",
        help="that sure answers must keep; by default %(default)s",
    )
    add_output(parser, "PAGE", "write whole documents, shaded, to an .html file")


def run(arguments: argparse.Namespace) -> int:
    """Explain the chosen rows, reading no further than the last of them."""
    sources = [arguments.model, arguments.file]
    output = checked_output(arguments, sources, why_keep_from_explain, [".html"])
    model = models.load_model(arguments, "The model comes first: sentweight explain MODEL FILE.")

    from sentweight._files import write_text
    from sentweight.reports.decisions import decide
    from sentweight.reports.reasons import reasons_html, reasons_text

    # One row more than is shown tells whether any were left out.
    rows = arguments.rows or range(1, _DEFAULT_ROWS + 2)
    finder = inputs.column_finder(arguments, remembered=models.model_columns(arguments, model))
    reading = _choose(models.chunks(arguments, model), rows, finder)
    n_found = len(reading.documents)
    if not n_found:
        missing = "such rows" if arguments.rows else "rows"
        raise ValueError(f"{arguments.file} has no {missing}.")
    note = ""
    if not arguments.rows and n_found > _DEFAULT_ROWS:
        reading = replace(reading, documents=reading.documents.head(_DEFAULT_ROWS))
        note = f"These are the first {_DEFAULT_ROWS} documents; choose others with --rows."
    elif arguments.rows and n_found < len(arguments.rows):
        note = f"The file ends before document {arguments.rows[n_found]}."

    decisions = decide(model, reading, arguments.target)
    inputs.say_columns(reading.columns)
    if output:
        write_text(output, reasons_html(decisions, arguments.file.absolute().name, note))
        console.say(f"Wrote {arguments.output}. {note}")
    else:
        console.show(reasons_text(decisions))
        if note:
            console.say(note)
    return 0


def _row_numbers(text: str) -> list[int]:
    """The rows that an argument names, in order.

    >>> _row_numbers("7, 2-4,3")
    [2, 3, 4, 7]
    """
    rows: set[int] = set()
    for part in text.split(","):
        span = _SPAN.fullmatch(part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= last:
            raise argparse.ArgumentTypeError(f"{part!r} is not a row from 1 on, or a span like 2-5")
        rows.update(range(first, last + 1)[: _MOST_ROWS + 1])
        if len(rows) > _MOST_ROWS:
            raise argparse.ArgumentTypeError(f"at most {_MOST_ROWS:,} rows can be explained")
    return sorted(rows)


def _choose(
    chunks: Iterable["Reading"], rows: list[int] | range, finder: "ColumnFinder"
) -> "Reading":
    """Those of the rows, counted from 1, that exist, with any labels that the file gives them."""
    from sentweight.io.reading import join_readings

    chosen = []
    for chunk in chunks:
        numbers = chunk.table.index + 1
        wanted = numbers.isin(rows)
        documents = chunk.documents.assign(label=_labels(chunk, finder) if wanted.any() else "")
        chosen.append(
            replace(
                chunk,
                table=chunk.table[wanted],
                documents=documents[wanted],
                places=chunk.places[wanted],
            )
        )
        if rows[-1] in numbers:
            break
    return join_readings(chosen)


def _labels(chunk: "Reading", finder: "ColumnFinder") -> "pd.Series | str":
    """Labels that cannot be read are no reason to withhold the explanations."""
    from sentweight.io.reading import own_labels

    try:
        return own_labels(chunk, finder)
    except ValueError as error:
        warnings.warn(f"The file's own labels are not shown. {error}", stacklevel=1)
        return ""
