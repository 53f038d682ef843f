"""The model that the arguments name or describe, and FILE as a saved model reads it."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sentweight.cli import inputs

if TYPE_CHECKING:
    from sentweight.categorizer import TextCategorizer
    from sentweight.categorizer.fitted import Fitted
    from sentweight.io import Reading
    from sentweight.io.columns.chosen import ChosenColumns

_TABLE_ENDINGS = (
    ".csv .tsv .txt .xlsx .xls .ods .json .jsonl .parquet .docx .pdf .ris .eml .mbox .gz .zip"
)


def load_model(arguments: argparse.Namespace, usage: str) -> "Fitted":
    """The model in MODEL. ``usage`` is the advice for someone who gave documents in its place."""
    from sentweight.categorizer.storage.reading import read_model

    model = arguments.model
    if not model.exists():
        raise FileNotFoundError(f"There is no model {str(model)!r}. `sentweight train` makes one.")
    if model.is_dir():
        raise IsADirectoryError(f"{model} is a folder, not a model. {usage}")
    try:
        return read_model(model, arguments.encoder)
    except ValueError:
        if model.suffix.lower() in _TABLE_ENDINGS.split():
            raise ValueError(f"{model} is not a model. {usage}") from None
        raise


def new_model(arguments: argparse.Namespace, columns: "ChosenColumns") -> "TextCategorizer":
    """An unfitted model, with the columns that --field and --evidence added to the documents."""
    from sentweight.categorizer import TextCategorizer

    fields = columns.names("fields")
    evidence = next(iter(columns.evidence), None)
    model = TextCategorizer(arguments.language, fields, arguments.encoder, evidence=evidence)
    return model.set_params(class_weight="balanced") if arguments.balanced else model


def model_columns(arguments: argparse.Namespace, model: "Fitted") -> dict[str, Any]:
    """The columns to read for a model, unless the flags name others."""
    fields = list(model.fields)
    if arguments.field and len(set(arguments.field)) != len(fields):
        raise ValueError(
            f"The model's fields are {fields}; give --field once for each, in that order, or never."
        )
    return model.columns | {"fields": fields}


def with_model_fields(
    arguments: argparse.Namespace, reading: "Reading", model: "Fitted"
) -> "Reading":
    """Give the columns of --field the names that the model knows."""
    if not arguments.field:
        return reading
    new_names = dict(zip(reading.columns.fields, model.fields, strict=True))
    return replace(reading, documents=reading.documents.rename(columns=new_names))


def chunks(arguments: argparse.Namespace, model: "Fitted") -> Iterator["Reading"]:
    """Every row of FILE, a few thousand at a time, by the model's columns unless told others."""
    from sentweight.io import read_chunks

    for chunk in read_chunks(
        arguments.file,
        encoding=arguments.encoding,
        sheet=arguments.sheet,
        remembered=model_columns(arguments, model),
        **inputs.named_columns(arguments),
    ):
        yield with_model_fields(arguments, chunk, model)
