"""Show the sentences and terms that decide each prediction."""

import argparse
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from sentweight.cli import console, inputs
from sentweight.cli.outputs import add_output, checked_output
from sentweight.cli.replacing import why_keep_from_explain

if TYPE_CHECKING:
    from sentweight.io import Reading

_DEFAULT_ROWS, _MOST_ROWS = 20, 10_000
_SPAN = re.compile(r"\s*([0-9]{1,15})\s*(?:-\s*([0-9]{1,15})\s*)?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight explain``."""
    inputs.add_model_and_documents(parser)
    parser.add_argument(
        "--rows",
        type=_row_numbers,
        help="which rows, such as 3,10-15, where 1 is the first below the header; "
        f"by default the first {_DEFAULT_ROWS}",
    )
    add_output(parser, "PAGE", "write whole documents, shaded, to an .html file")


def run(arguments: argparse.Namespace) -> int:
    """Explain the chosen rows, reading no further than the last of them."""
    sources = [arguments.model, arguments.file]
    output = checked_output(arguments, sources, why_keep_from_explain, [".html"])
    model = inputs.load_model(arguments, "The model comes first: sentweight explain MODEL FILE.")

    from sentweight._files import write_text
    from sentweight.io.columns.screening import has_text
    from sentweight.reports.reasons import find_reasons, reasons_html, reasons_text

    # One row more than is shown tells whether any were left out.
    rows = arguments.rows or range(1, _DEFAULT_ROWS + 2)
    reading = _choose(inputs.chunks(arguments, model), rows)
    documents = reading.documents.set_axis(reading.documents.index + 1)
    if not len(documents):
        missing = "such rows" if arguments.rows else "rows"
        raise ValueError(f"{arguments.file} has no {missing}.")
    note = ""
    if not arguments.rows and len(documents) > _DEFAULT_ROWS:
        documents = documents.head(_DEFAULT_ROWS)
        note = f"These are the first {_DEFAULT_ROWS} rows; choose others with --rows."
    elif arguments.rows and len(documents) < len(arguments.rows):
        note = f"The file ends before row {arguments.rows[len(documents)]}."
    found = find_reasons(model, documents[has_text(documents)])
    reasons = {row: found.get(row, []) for row in documents.index}
    inputs.say_columns(reading.columns)
    if output:
        write_text(output, reasons_html(reasons, arguments.file.absolute().name, note))
        console.say(f"Wrote {arguments.output}. {note}")
    else:
        console.show(reasons_text(reasons))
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


def _choose(chunks: Iterable["Reading"], rows: list[int] | range) -> "Reading":
    """Those of the rows, counted from 1, that exist."""
    from sentweight.io.reading import join_readings

    chosen = []
    for chunk in chunks:
        numbers = chunk.table.index + 1
        wanted = numbers.isin(rows)
        chosen.append(
            replace(
                chunk,
                table=chunk.table[wanted],
                documents=chunk.documents[wanted],
                places=chunk.places[wanted],
            )
        )
        if rows[-1] in numbers:
            break
    return join_readings(chosen)
