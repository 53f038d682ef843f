"""An evaluation as text, as JSON and as a page of HTML."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sentweight.reports.evaluation import Evaluation
from sentweight.reports.label_wording import wording
from sentweight.reports.protocol_views import names_text, protocol_notes, protocol_text
from sentweight.reports.templating import render_page
from sentweight.reports.terminal import clip, one_line, text_table, visible, width
from sentweight.text import as_documents
from sentweight.validation.labels import has_several
from sentweight.validation.scores import average_scores
from sentweight.validation.significance import Gain
from sentweight.validation.threads import copy_numbers

SYSTEMS = {
    "categorizer": "TextCategorizer (our model)",
    "proposed": "Paper's SVM, sentences weighted",
    "basis": "Paper's SVM, not weighted",
    "recipe": "Plain TF-IDF and SVM (the recipe)",
}
# For each comparison: the two systems, the question, and what the figures measure.
_COMPARISONS = {
    "sentence_weighting": (
        ("proposed", "basis"),
        "Did sentence weighting help?",
        "It changes the {} of the paper's SVM by",
    ),
    "categorizer_over_recipe": (
        ("categorizer", "recipe"),
        "Did TextCategorizer beat the recipe?",
        "Its {} differs by",
    ),
}
_ANSWERS = {"better": "Yes.", "worse": "No, it did worse.", "unclear": "These data cannot tell."}
_HEADINGS = {
    "micro_f1": "Micro-F1",
    "macro_f1": "Macro-F1",
    "f1": "F1",
    "average_precision": "Avg. prec.",
    "share": "Share of documents",
}
MOST_MISTAKES, MOST_CONFUSED = 20, 40


def verdicts(evaluation: Evaluation) -> dict[str, str]:
    """The answer to each of the two questions, in words."""
    answers = {}
    for name, gain in _gains(evaluation).items():
        _, question, measure = _COMPARISONS[name]
        measure = measure.format(wording(evaluation).score)
        answers[question] = (
            f"{_ANSWERS[gain.verdict]} {measure} {gain.gain:+.1f} points "
            f"(95% interval {gain.low:+.1f} to {gain.high:+.1f})."
        )
    return answers


def guessing_warning(evaluation: Evaluation) -> str:
    """A warning unless the model clearly beats always guessing the largest category."""
    words = wording(evaluation)
    rivals = replace(evaluation, predicted=evaluation.predicted | {"guess": words.guesses})
    gain = rivals.gain("categorizer", "guess")
    if gain.verdict == "better":
        return ""
    guessing = f"always guessing {words.guess}"
    if gain.gain <= 0:
        return f"The model does no better than {guessing}."
    return f"The model may be no better than {guessing}: its lead could be chance."


def evaluation_text(evaluation: Evaluation) -> str:
    """The summary for a terminal."""
    warning = guessing_warning(evaluation)
    top = [_headline(evaluation), warning and f"Warning: {warning}", _overview(evaluation)]
    top += protocol_notes(evaluation)
    opening = "\n".join(textwrap.fill(visible(each), 80) for each in top if each)
    tables = [f"{caption}\n{_narrow_table(rows)}" for caption, rows in _tables(evaluation).items()]
    answers = [textwrap.fill(" ".join(pair), 80) for pair in verdicts(evaluation).items()]
    return "\n\n".join([opening, *tables, *answers])


def evaluation_record(evaluation: Evaluation) -> dict[str, Any]:
    """The results in JSON's types. docs/evaluating.md describes the keys."""
    copies = copy_numbers(as_documents(evaluation.documents))
    record = {
        "documents": len(evaluation.truth),
        "duplicates": len(copies) - len(set(copies)),
        "threads": len(set(evaluation.threads)),
        "language": evaluation.language,
        "folds": int(evaluation.folds.max()) + 1,
        "systems": evaluation.system_scores().set_index("system").round(2).to_dict("index"),
        "comparisons": {
            name: {
                "points": round(gain.gain, 2),
                "low": round(gain.low, 2),
                "high": round(gain.high, 2),
                "verdict": gain.verdict,
            }
            for name, gain in _gains(evaluation).items()
        },
        "categories": evaluation.category_scores().round(2).to_dict("records"),
        "thresholds": evaluation.thresholds().round(2).to_dict("records"),
    }
    if evaluation.category_names:
        record["category_names"] = evaluation.category_names
    if (confusion := evaluation.confusion()) is not None:
        record["confusion"] = confusion.tolist()
    return record | ({"protocol": evaluation.protocol} if evaluation.protocol else {})


def evaluation_html(evaluation: Evaluation, name: str, places: Sequence[int | str] = ()) -> str:
    """The summary, the confusion matrix and the most confident mistakes, in one page.

    ``places`` holds each document's row number or file name. Without it they are counted from 1.
    """
    mistakes = evaluation.mistakes().head(MOST_MISTAKES)
    mistakes = mistakes.assign(place=[_place(places, position) for position in mistakes.index])
    scores = evaluation.category_scores()
    names, sizes = scores["category"].to_numpy(), scores["documents"].to_numpy()
    largest = np.sort(np.argsort(-sizes, kind="stable")[:MOST_CONFUSED])
    confusion = []
    if (counts := evaluation.confusion()) is not None:
        counts = counts[np.ix_(largest, largest)]
        confusion = list(zip(names[largest], np.maximum(sizes[largest], 1), counts, strict=True))
    return render_page(
        "evaluation.html",
        name=name,
        language=evaluation.language,
        headline=_headline(evaluation),
        warning=guessing_warning(evaluation),
        overview=_overview(evaluation),
        verdicts=verdicts(evaluation),
        tables=_tables(evaluation),
        notes=protocol_notes(evaluation),
        protocol=evaluation.protocol.get("name"),
        several=has_several(evaluation.truth),
        confusion=confusion,
        n_categories=len(sizes),
        mistakes=mistakes.to_dict("records"),
    )


def _narrow_table(rows: list[list[str]]) -> str:
    """A table of at most 80 columns. A name that is too long stands on a line above its figures."""
    figures = text_table([["", *row[1:]] for row in rows])
    room = 80 - width(figures.split("\n")[0])
    is_long = [width(one_line(row[0])) > room for row in rows]
    shortened = [["", *row[1:]] if long else row for row, long in zip(rows, is_long, strict=True)]
    lines = text_table(shortened).split("\n")
    return "\n".join(
        f"{clip(row[0], 80)}\n{line}" if long else line
        for row, line, long in zip(rows, lines, is_long, strict=True)
    )


def _place(places: Sequence[int | str], position: int) -> str:
    if not places:
        return f"Document {position + 1}"
    place = places[position]
    return place if isinstance(place, str) else f"Row {place}"


def _headline(evaluation: Evaluation) -> str:
    words, right, protocol = wording(evaluation), evaluation.right, evaluation.protocol.get("name")
    score = average_scores(evaluation.truth, evaluation.predicted["categorizer"])["micro_f1"]
    score_name = words.score[0].upper() + words.score[1:]
    who = "the saved model" if protocol == "model" else "TextCategorizer"
    documents = "test documents" if protocol in ("split", "date") else "documents"
    unseen = protocol is None or evaluation.protocol.get("threads_whole", False)
    ending = ", without having seen them" if unseen else ""
    return (
        f"{score_name} {score:.1f}%: {who} {words.got} {right.sum():,} of {len(right):,} "
        f"{documents} right{ending}."
    )


def _gains(evaluation: Evaluation) -> dict[str, Gain]:
    return {
        name: evaluation.gain(*systems)
        for name, (systems, _, _) in _COMPARISONS.items()
        if set(systems) <= set(evaluation.predicted)
    }


def _overview(evaluation: Evaluation) -> str:
    words = wording(evaluation)
    score = average_scores(evaluation.truth, words.guesses)["micro_f1"]
    guessing = f"Always naming {words.guess} would score {score:.1f}%."
    return " ".join(filter(None, [protocol_text(evaluation), guessing, names_text(evaluation)]))


def _tables(evaluation: Evaluation) -> dict[str, list[list[str]]]:
    """Each table's caption, and its rows of text from the header on."""
    systems, thresholds = evaluation.system_scores(), evaluation.thresholds()
    systems = systems.drop(columns=list(wording(evaluation).hidden_columns), errors="ignore")
    thresholds["confidence"] = [f"{level:.2f} or more" for level in thresholds["confidence"]]
    tables = {
        "Systems (%)": systems.assign(system=systems["system"].map(SYSTEMS)),
        "TextCategorizer by category (%)": evaluation.category_scores().astype({"category": str}),
        "TextCategorizer by confidence (%)": thresholds,
    }
    return {caption: _rows(table) for caption, table in tables.items() if len(table)}


def _rows(table: pd.DataFrame) -> list[list[str]]:
    header = [_HEADINGS.get(name, name.replace("_", " ").capitalize()) for name in table.columns]
    formats = [{"f": ".1f", "i": ","}.get(dtype.kind, "") for dtype in table.dtypes]
    return [header, *(list(map(format, row, formats)) for row in table.itertuples(index=False))]
