"""Suggest labels from the categories' names or a model, in a sheet to fill in."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from sentweight.cli import console, flags, inputs, models
from sentweight.cli.outputs import add_output, checked_output
from sentweight.cli.replacing import why_keep_from_suggest
from sentweight.reports.terminal import named, row_lines

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from sentweight.categorizer.fitted import Fitted
    from sentweight.io import Reading

_ROWS_SHOWN = 20
_BATCH = 100  # rows to label before training again
_EXPLAINED_AT_ONCE = 2000  # documents; an explanation has a row for every term


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight suggest``."""
    parser.usage = "%(prog)s FILE (--categories FILE | --model MODEL) [options]"
    flags.add_documents(parser)
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add(
        "--categories",
        type=flags.path,
        metavar="FILE",
        help="a name a line, then an optional colon and words",
    )
    add("--model", type=flags.path, help="a file from `sentweight train`")
    parser.add_argument("--encoder", metavar="NAME", help="a sentence-transformers name or folder")
    add_output(parser, "SHEET", "a .csv, .xlsx or .jsonl to fill in and train on")


def run(arguments: argparse.Namespace) -> int:
    """Put first the rows that are most worth a person's time."""
    from sentweight._progress import progress
    from sentweight.io import OUTPUT_ENDINGS, write_table
    from sentweight.io.columns.screening import has_text
    from sentweight.io.lists import read_categories
    from sentweight.io.reading import has_label
    from sentweight.io.writing.review_sheet import check_sheet, suggestion_sheet

    sources = [arguments.file, arguments.categories or arguments.model]
    output = checked_output(arguments, sources, why_keep_from_suggest, OUTPUT_ENDINGS)
    model, categories = None, {}
    if arguments.model:
        model = models.load_model(arguments, "For a list of categories, give --categories.")
    else:
        categories = read_categories(arguments.categories)

    reading, label_names = _read(arguments, model)
    documents = reading.documents[has_text(reading.documents)]
    if documents.empty:
        raise ValueError(f"{arguments.file}: It holds no document with any text.")
    labelled = has_label(reading, label_names).loc[documents.index]
    if labelled.all():
        raise ValueError(
            f"{arguments.file}: Every row has a label in {label_names[0]!r}. `sentweight review` "
            "checks those; to label the rows anew, name a new column with --label."
        )
    if output:
        check_sheet(reading, output)

    suggesting = f"Suggesting labels for {len(documents):,} documents"
    with progress(description=suggesting, bar_format="{desc}", delay=0):
        wanted = _worth_a_label(documents, labelled)
        if model:
            suggestions, first = _by_model(model, documents, wanted)
        else:
            suggestions, first = _by_names(categories, arguments.encoder, documents, wanted)
    suggestions = suggestions.loc[first.append(_the_rest(first, labelled))]

    if output:
        write_table([suggestion_sheet(reading, suggestions, label_names, output)], output)
        outcome = _written(arguments, output, len(reading.table), labelled.sum(), label_names)
    else:
        shown = suggestions.head(min(_ROWS_SHOWN, (~labelled).sum()))
        console.show(_text(shown, reading))
        outcome = (
            f"These are the first {len(shown)} to label of {len(documents):,} documents; "
            "-o SHEET writes all, to fill in."
        )
    inputs.say_columns(reading.columns)
    console.say(outcome)
    return 0


def _read(arguments: argparse.Namespace, model: "Fitted | None") -> tuple["Reading", list[str]]:
    from sentweight.io.reading import read_to_label

    remembered = models.model_columns(arguments, model) if model else None
    finder = inputs.column_finder(arguments, remembered=remembered)
    reading, label_names = read_to_label(
        arguments.file, finder, arguments.encoding, arguments.sheet
    )
    return models.with_model_fields(arguments, reading, model) if model else reading, label_names


def _worth_a_label(documents: "pd.DataFrame", labelled: "pd.Series") -> "np.ndarray":
    """Which rows have no label, and are no copy of an earlier row or of one that has."""
    import pandas as pd

    from sentweight.io.combining import identities

    texts = pd.Series(identities(documents), documents.index)
    return (~texts.duplicated() & ~texts.isin(texts[labelled])).to_numpy()


def _by_names(
    categories: dict[str, str], encoder: str | None, documents: "pd.DataFrame", wanted: "np.ndarray"
) -> tuple["pd.DataFrame", "pd.Index"]:
    """The suggestions, and the rows to label first."""
    from sentweight.categorizer.first_labels import first_to_label
    from sentweight.categorizer.suggesting import suggest_labels

    suggestions = suggest_labels(documents, categories, encoder)
    order = first_to_label(documents[wanted], suggestions[wanted])
    return suggestions, documents.index[wanted][order]


def _by_model(
    model: "Fitted", documents: "pd.DataFrame", wanted: "np.ndarray"
) -> tuple["pd.DataFrame", "pd.Index"]:
    """Likewise: one batch of `next_to_label`, and then the other new rows, the least sure first."""
    import numpy as np

    from sentweight.reports.label_review import strongest_sentences

    routed = model.route(documents, target=None, top=1)
    starts = range(0, len(documents), _EXPLAINED_AT_ONCE)
    parts = (documents.iloc[start : start + _EXPLAINED_AT_ONCE] for start in starts)
    sentences = [strongest_sentences(model.explain(part), len(part)) for part in parts]
    suggestions = routed.rename(columns={"predicted": "suggested", "confidence": "score"})
    suggestions["sentence"] = np.concatenate(sentences)

    if (trained_on := model.was_trained_on(documents)) is not None:
        wanted = wanted & ~trained_on
    new = documents[wanted]
    if new.empty:
        return suggestions, new.index
    batch = new.index[model.next_to_label(new, _BATCH)]
    others = suggestions.loc[new.index.difference(batch), "score"].sort_values(kind="stable")
    return suggestions, batch.append(others.index)


def _the_rest(first: "pd.Index", labelled: "pd.Series") -> "pd.Index":
    """Copies and training documents, and then the rows that have a label."""
    return labelled.drop(first).sort_values(kind="stable").index


def _written(
    arguments: argparse.Namespace, output: Path, n_rows: int, n_labelled: int, labels: list[str]
) -> str:
    from sentweight.text.naming import quoted

    kept = f", with the {n_labelled:,} that have a label last" if n_labelled else ""
    reading_flags = ("title", "body", "label", "label_separator", "field", "sheet", "encoding")
    has_flags = arguments.header is False or any(getattr(arguments, f) for f in reading_flags)
    advice = f" {inputs.same_flags(arguments, output)}" if has_flags else ""
    return (
        f"Wrote {n_rows:,} rows to {arguments.output}{kept}. Fill in {quoted(labels)} from the "
        f"top, about {_BATCH} rows, and give the sheet to `sentweight train`{advice}."
    )


def _text(suggestions: "pd.DataFrame", reading: "Reading") -> str:
    lines = []
    for row in suggestions.itertuples():
        verdict = f"suggested {named(row.suggested)}, score {row.score:.2f}"
        text = row.sentence or " ".join(reading.documents.loc[row.Index, ["title", "body"]])
        place = reading.places.loc[row.Index]
        lines.append(row_lines(place, verdict if row.score else "no suggestion", text))
    return "\n".join(lines)
