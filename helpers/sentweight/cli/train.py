"""Learn the categories of labelled documents, and save the model."""

import argparse

from sentweight.cli import console, inputs
from sentweight.cli.outputs import add_output, checked_output
from sentweight.cli.replacing import why_keep_from_train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight train``."""
    inputs.add_labelled_documents(parser)
    inputs.add_evidence(parser)
    add_output(parser, "OUT", "the model file to write", required=True)


def run(arguments: argparse.Namespace) -> int:
    """Fit a TextCategorizer to all the documents."""
    output = checked_output(arguments, inputs.training_files(arguments), why_keep_from_train)
    assert output is not None
    reading = inputs.read_labelled_file(arguments, evidence=arguments.evidence)
    documents = inputs.indexed_by_place(reading)
    inputs.warn_of_ignored_split(documents)
    unlabelled = inputs.unlabelled_documents(arguments, reading.columns)

    from sentweight._progress import progress

    training = f"Training on {len(documents):,} documents"
    with progress(description=training, bar_format="{desc}", delay=0):
        model = inputs.new_model(arguments, reading.columns)
        model.fit(documents, documents["label"], unlabelled=unlabelled)
    model.save(output)
    inputs.say_columns(reading.columns)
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
