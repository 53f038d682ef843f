"""Learn the categories of labelled documents, and save the model."""

import argparse
from typing import TYPE_CHECKING

from sentweight.cli import console, flags, inputs, models
from sentweight.cli.outputs import add_output, checked_output
from sentweight.cli.replacing import why_keep_from_train

if TYPE_CHECKING:
    import pandas as pd

    from sentweight.io.columns.chosen import ChosenColumns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight train``."""
    flags.add_labelled_documents(parser, several=True)
    flags.add_evidence(parser)
    add_output(parser, "OUT", "the model file to write", required=True)


def run(arguments: argparse.Namespace) -> int:
    """Fit a TextCategorizer to all the documents."""
    output = checked_output(arguments, inputs.training_files(arguments), why_keep_from_train)
    assert output is not None
    documents, columns, corrections = _read(arguments)
    inputs.warn_of_ignored_split(documents)
    unlabelled = inputs.unlabelled_documents(arguments, columns[0])

    from sentweight._progress import progress

    training = f"Training on {len(documents):,} documents"
    with progress(description=training, bar_format="{desc}", delay=0):
        model = models.new_model(arguments, max(columns, key=lambda each: len(each.evidence)))
        model.fit(documents, documents["label"], unlabelled=unlabelled)
    model.save(output)
    for file, chosen in zip(arguments.files, columns, strict=True):
        inputs.say_columns(chosen, file if len(columns) > 1 else None)
    for line in corrections:
        console.say(line)
    if model.evidence:
        n_marked = documents[model.evidence].map(bool).sum()
        weight = model.sentence_weights_.get("evidence", 0)
        console.say(
            f"Documents with evidence: {n_marked:,} of {len(documents):,}. It weighs {weight:.2f}."
        )
    if unlabelled is not None:
        outcome = "helped, and were used" if model.used_unlabelled_ else "showed no clear gain"
        console.say(f"On held-out labels, the unlabelled documents {outcome}.")
    console.say(
        f"Learned {len(model.classes_):,} categories from {len(documents):,} documents, "
        f"and wrote {arguments.output}."
    )
    return 0


def _read(arguments: argparse.Namespace) -> tuple["pd.DataFrame", list["ChosenColumns"], list[str]]:
    """The documents, each file's columns, and a line on what each later file corrected."""
    from sentweight.io.combining import combine

    if len(arguments.files) == 1:
        reading = inputs.read_labelled_file(arguments, evidence=arguments.evidence)
        return reading.documents_by_place(), [reading.columns], []
    readings = inputs.read_labelled_files(arguments)
    documents, recurrences = combine(readings, list(map(str, arguments.files)))
    corrections = [
        f"Documents that recur in {file}, whose labels win: {found.documents:,}, "
        f"of which {found.relabelled:,} changed."
        for file, found in zip(arguments.files[1:], recurrences, strict=True)
    ]
    return documents, [reading.columns for reading in readings], corrections
