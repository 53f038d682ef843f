"""Find the rows whose labels are most doubtful, and suggest others."""

import argparse
from typing import TYPE_CHECKING

from sentweight.cli import console, flags, inputs, models
from sentweight.cli.outputs import add_output, checked_output
from sentweight.cli.replacing import why_keep_from_review
from sentweight.reports.terminal import named, row_lines

if TYPE_CHECKING:
    import pandas as pd

_ROWS_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight review``."""
    flags.add_labelled_documents(parser, unlabelled=False)
    flags.add_evidence(parser)
    add_output(parser, "SHEET", "a .csv, .xlsx or .jsonl to correct and train on")


def run(arguments: argparse.Namespace) -> int:
    """Judge each label by a model that has not seen it."""
    from sentweight.io import OUTPUT_ENDINGS, write_table
    from sentweight.io.writing.review_sheet import check_sheet, review_sheet

    output = checked_output(arguments, [arguments.file], why_keep_from_review, OUTPUT_ENDINGS)
    reading = inputs.read_labelled_file(
        arguments, keep_cells=output is not None, evidence=arguments.evidence
    )
    documents = reading.documents
    if output:
        check_sheet(reading, output)

    from sentweight._progress import progress
    from sentweight.reports.label_review import review_labels

    reviewing = f"Reviewing {len(documents):,} documents"
    with progress(description=reviewing, bar_format="{desc}", delay=0):
        model = models.new_model(arguments, reading.columns)
        review = review_labels(documents, documents["label"], model)
    if output:
        write_table([review_sheet(reading, review, output)], output)
        outcome = (
            f"Wrote {len(reading.table):,} rows to {arguments.output}. "
            f"Correct the labels there, and train on it {inputs.same_flags(arguments, output)}."
        )
    else:
        shown = review.head(_ROWS_SHOWN)
        console.show(_text(shown.set_axis(reading.places.loc[shown.index])))
        outcome = (
            f"These are the {len(shown)} most doubtful of {len(review):,} documents; "
            "-o SHEET writes all, to correct."
        )
    inputs.say_columns(reading.columns)
    console.say(outcome)
    return 0


def _text(review: "pd.DataFrame") -> str:
    lines = []
    for row in review.itertuples():
        verdict = f"{named(row.label)}, doubt {row.doubt:.2f}; suggested {named(row.suggested)}"
        lines.append(row_lines(row.Index, verdict, row.sentence))
    return "\n".join(lines)
