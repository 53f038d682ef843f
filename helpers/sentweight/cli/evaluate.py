"""Score a new or saved model on labelled documents."""

import argparse
import json
import warnings
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentweight.cli import console, flags, inputs, models
from sentweight.cli.outputs import add_output, check_standard_output, checked_output
from sentweight.cli.replacing import why_keep_from_evaluate

if TYPE_CHECKING:
    from sentweight.categorizer.fitted import Fitted
    from sentweight.io import Reading
    from sentweight.reports.evaluation import Evaluation
    from sentweight.reports.next_commands import Commands


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight evaluate``."""
    parser.usage = "%(prog)s FILE [options]"
    flags.add_labelled_documents(parser)
    flags.add_evidence(parser)
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    add_output(parser, "REPORT", "also write an .html report, with the worst mistakes")
    group = parser.add_argument_group("what to test (at most one; by default, five folds)")
    add = group.add_mutually_exclusive_group().add_argument
    add("--model", type=flags.path, help="score this saved model, and train nothing")
    add("--split", action="store_true", help="use FILE's own train/test split")
    add(
        "--date", type=_column, metavar="COLUMN", help="train on the past, test on the latest fifth"
    )
    add("--group", type=_column, metavar="COLUMN", help="keep each customer, say, in one fold")


def run(arguments: argparse.Namespace) -> int:
    """Score a saved model, or four systems on the same documents."""
    files = inputs.training_files(arguments) + ([arguments.model] if arguments.model else [])
    check_standard_output(files)
    output = checked_output(arguments, files, why_keep_from_evaluate, [".html"])
    if arguments.model:
        _refuse_training_flags(arguments)
        model = models.load_model(arguments, "Give: sentweight evaluate FILE --model MODEL.")
        reading = _read_for_model(arguments, model)
        evaluation = _score_saved(arguments, reading, model)
    else:
        reading = _read_for_training(arguments)
        evaluation = _train_and_score(arguments, reading)

    from sentweight._files import write_text
    from sentweight.reports.advice import guessing_warning
    from sentweight.reports.evaluation_views import (
        evaluation_html,
        evaluation_record,
        evaluation_text,
    )
    from sentweight.reports.headings import document_headings

    commands = _commands(arguments)
    inputs.say_columns(reading.columns)
    if output:
        name = arguments.file.absolute().name
        write_text(output, evaluation_html(evaluation, name, document_headings(reading), commands))
        console.say(f"Wrote the report {arguments.output}.")
    if arguments.json:
        if warning := guessing_warning(evaluation):
            warnings.warn(warning, stacklevel=1)
        console.show(json.dumps(evaluation_record(evaluation), ensure_ascii=False, indent=2))
    else:
        console.show(evaluation_text(evaluation, commands))
    return 0


def _commands(arguments: argparse.Namespace) -> "Commands":
    """The same file and flags, for the commands that the report suggests."""
    from sentweight.reports.next_commands import Commands, flag

    def given(*names: str) -> tuple[str, ...]:
        words: list[str] = []
        for name in names:
            values = getattr(arguments, name.replace("-", "_"))
            for value in values if isinstance(values, list) else [values]:
                words += () if value is None else flag(f"--{name}", value)
        return tuple(words)

    reading = given("title", "body", "label", "label-separator", "field", "encoding", "sheet")
    if arguments.header is False:
        reading += ("--no-header",)
    training = given("evidence")
    if arguments.language != "auto":
        training += given("language")
    if arguments.balanced:
        training += ("--balanced",)
    return Commands(
        file=_as_argument(arguments.file),
        reading=reading,
        training=training,
        unlabelled=given("unlabelled"),
        encoder=given("encoder"),
        model=arguments.model and _as_argument(arguments.model),
    )


def _as_argument(path: Path) -> str:
    """Path drops the "./" that kept a name from passing for a flag."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def _read_for_training(arguments: argparse.Namespace) -> "Reading":
    from sentweight.io.columns.screening import drop_rows

    reading = inputs.read_labelled_file(
        arguments, date=arguments.date, group=arguments.group, evidence=arguments.evidence
    )
    documents = reading.documents
    if not arguments.split:
        inputs.warn_of_ignored_split(documents)
    elif not inputs.has_split(documents):
        raise ValueError(
            f'{arguments.file} has no split: --split needs a column "split" that marks each '
            'row "train" or "test", and some of each, or the folders train and test.'
        )
    if arguments.date and (dates := reading.protocol_column) is not None:
        undated = dates.loc[documents.index] == ""
        if undated.all():
            raise ValueError(f"The column {dates.name!r} holds no date.")
        documents = drop_rows(documents, undated, f"with no date in {dates.name!r}", reading.places)
    return replace(reading, documents=documents)


def _train_and_score(arguments: argparse.Namespace, reading: "Reading") -> "Evaluation":
    from sentweight.io.combining import without_copies
    from sentweight.reports.evaluation import evaluate

    documents = reading.documents_by_place()
    options: dict[str, Any] = {"split": arguments.split}
    if reading.protocol_column is not None:
        values = reading.protocol_column.loc[reading.documents.index].set_axis(documents.index)
        options["dates" if arguments.date else "groups"] = values
    model = models.new_model(arguments, reading.columns)
    if (unlabelled := inputs.unlabelled_documents(arguments, reading.columns)) is not None:
        options["unlabelled"] = without_copies(unlabelled, documents)  # no fold sees its test texts
    return evaluate(documents, model, language=arguments.language, **options)


def _refuse_training_flags(arguments: argparse.Namespace) -> None:
    defaults = {"language": "auto", "unlabelled": None, "balanced": False, "evidence": None}
    for flag, default in defaults.items():
        if getattr(arguments, flag) != default:
            raise ValueError(f"--{flag} is for training, and with --model nothing is trained.")


def _read_for_model(arguments: argparse.Namespace, model: "Fitted") -> "Reading":
    remembered = models.model_columns(arguments, model)
    reading = inputs.read_labelled_file(arguments, remembered=remembered)
    inputs.warn_of_ignored_split(reading.documents, "scored")
    return models.with_model_fields(arguments, reading, model)


def _score_saved(
    arguments: argparse.Namespace, reading: "Reading", model: "Fitted"
) -> "Evaluation":
    from sentweight.reports.saved_model import evaluate_model

    return evaluate_model(reading.documents, model, arguments.model.name)


def _column(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("the column's name is empty")
    return text
