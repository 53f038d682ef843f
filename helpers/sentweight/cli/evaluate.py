"""Score a new or saved model on labelled documents."""

import argparse
import json
import re
import warnings
from typing import TYPE_CHECKING, Any

from sentweight.cli import console, inputs
from sentweight.cli.outputs import checked_output

if TYPE_CHECKING:
    import pandas as pd

    from sentweight.reports.evaluation import Evaluation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight evaluate``."""
    parser.usage = "%(prog)s FILE [options]"
    inputs.add_labelled_documents(parser)
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument(
        "-o",
        "--output",
        type=inputs.path,
        metavar="REPORT",
        help="also write an .html report, with the worst mistakes",
    )
    group = parser.add_argument_group("what to test (at most one; by default, five folds)")
    add = group.add_mutually_exclusive_group().add_argument
    add("--model", type=inputs.path, help="score this saved model, and train nothing")
    add("--split", action="store_true", help="use FILE's own train/test split")
    add(
        "--date", type=_column, metavar="COLUMN", help="train on the past, test on the latest fifth"
    )
    add("--group", type=_column, metavar="COLUMN", help="keep each customer, say, in one fold")


def run(arguments: argparse.Namespace) -> int:
    """Score a saved model, or four systems on the same documents."""
    files = inputs.training_files(arguments) + ([arguments.model] if arguments.model else [])
    checked_output(None, files)
    output = arguments.output and checked_output(arguments.output, files, [".html"])
    documents, evaluation = (_score_saved if arguments.model else _train_and_score)(arguments)

    from sentweight._files import write_text
    from sentweight.reports.evaluation_views import (
        evaluation_html,
        evaluation_record,
        evaluation_text,
        guessing_warning,
    )

    inputs.say_columns(documents)
    if output:
        name, places = arguments.file.absolute().name, documents.index.tolist()
        write_text(output, evaluation_html(evaluation, name, places))
        console.say(f"Wrote the report {arguments.output}.")
    if arguments.json:
        if warning := guessing_warning(evaluation):
            warnings.warn(warning, stacklevel=1)
        print(json.dumps(evaluation_record(evaluation), ensure_ascii=False, indent=2))
    else:
        print(evaluation_text(evaluation))
    return 0


def _train_and_score(arguments: argparse.Namespace) -> tuple["pd.DataFrame", "Evaluation"]:
    from sentweight.reports.evaluation import evaluate

    options: dict[str, Any] = {"split": arguments.split}
    if arguments.split:
        documents = _read(arguments)
        if "split" not in documents or documents["split"].nunique() < 2:
            raise ValueError(
                f'{arguments.file} has no split: --split needs a column "split" that marks each '
                'row "train" or "test", and some of each, or the folders train and test.'
            )
    elif arguments.date:
        documents, options["dates"] = _read_with_column(arguments, "date")
    elif arguments.group:
        documents, options["groups"] = _read_with_column(arguments, "group")
    else:
        documents = inputs.labelled_documents(arguments)
    model = inputs.new_model(arguments, documents)
    options["unlabelled"] = inputs.unlabelled_documents(arguments, documents)
    return documents, evaluate(documents, model, language=arguments.language, **options)


def _score_saved(arguments: argparse.Namespace) -> tuple["pd.DataFrame", "Evaluation"]:
    from sentweight.categorizer import TextCategorizer
    from sentweight.reports.saved_model import evaluate_model
    from sentweight.text.documents import SOURCE

    for flag, default in (("language", "auto"), ("unlabelled", None), ("balanced", False)):
        if getattr(arguments, flag) != default:
            raise ValueError(f"--{flag} is for training, and with --model nothing is trained.")
    try:
        model = TextCategorizer._from_fitted(inputs.load_model(arguments))
    except (ValueError, IsADirectoryError) as error:
        usage = "Give: sentweight evaluate FILE --model MODEL."
        raise ValueError(re.sub(r"The model comes first: .*", usage, str(error))) from None
    fields = list(model.fields)
    if arguments.field and len(set(arguments.field)) != len(fields):
        raise ValueError(
            f"The model's fields are {fields}; give --field once for each, in that order, or never."
        )
    documents = _read(arguments, remembered=model.columns_ | {"fields": fields})
    if "split" in documents and documents["split"].nunique() > 1:
        message = f"The train/test split is ignored: all {len(documents):,} documents are scored."
        warnings.warn(message, stacklevel=1)
    if arguments.field:
        given = documents.attrs[SOURCE]["fields"]
        documents = documents.rename(columns=dict(zip(given, fields, strict=True)))
    return documents, evaluate_model(documents, model, arguments.model.name)


def _read(arguments: argparse.Namespace, **options: Any) -> "pd.DataFrame":
    from sentweight.io.reading import read_with_places

    return read_with_places(arguments.file, **inputs._reading_options(arguments), **options)


def _read_with_column(
    arguments: argparse.Namespace, flag: str
) -> tuple["pd.DataFrame", "pd.Series"]:
    """The documents, and the column of --date or --group: read as a field, then taken away."""
    from sentweight.io.cells import clean_name
    from sentweight.io.columns.screening import drop_rows
    from sentweight.text.documents import SOURCE
    from sentweight.text.naming import USUAL_NAMES, key

    name = clean_name(getattr(arguments, flag))
    own = [field for field in map(clean_name, arguments.field) if key(field) == key(name)]
    name = own[0] if own else name
    if name in ("title", "body", "label", "split") or (
        key(name) in USUAL_NAMES["label"] and not arguments.label
    ):
        raise ValueError(f"--{flag} needs a column other than the text, the label and the split.")
    extended = argparse.Namespace(**vars(arguments) | {"field": [*arguments.field, name]})
    try:
        documents = inputs.labelled_documents(extended)
    except ValueError as error:
        message = str(error).replace("label and fields must", f"label, fields and --{flag} must")
        if f"No column is called {name!r}" in message:
            message = re.sub(r"Which holds the field\?.*?\)", f"Give one to --{flag}", message)
        raise ValueError(message) from None
    if flag == "date":
        if (documents[name] == "").all():
            raise ValueError(f"The column {name!r} holds no date.")
        documents = drop_rows(documents, documents[name] == "", f"with no date in {name!r}")
    if own:
        return documents, documents[name]
    documents.attrs[SOURCE]["fields"].remove(name)
    return documents.drop(columns=name), documents[name]


def _column(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("the column's name is empty")
    return text
