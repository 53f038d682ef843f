"""An evaluation as text, as JSON and as a page of HTML."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from sentweight.reports.advice import can_i_use_it, guessing_warning, steps_to_improve, steps_to_use
from sentweight.reports.automation import automations, recommended
from sentweight.reports.evaluation import Evaluation
from sentweight.reports.headings import Heading
from sentweight.reports.label_wording import wording
from sentweight.reports.next_commands import Commands
from sentweight.reports.protocol_views import names_text, protocol_notes, protocol_text
from sentweight.reports.templating import render_page
from sentweight.reports.terminal import clip, one_line, text_table, visible, width
from sentweight.reports.weaknesses import confused_pairs, mistakes_by_category, weakest_categories
from sentweight.text import as_documents
from sentweight.validation.labels import has_several
from sentweight.validation.scores import average_scores
from sentweight.validation.significance import Gain, interval_text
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
_CAPTIONS = {
    "systems": "Systems (%)",
    "categories": "TextCategorizer by category (%)",
    "thresholds": "TextCategorizer by confidence (%)",
    "automation": "Marked sure by predict --target (%)",
}
_ANY_FILE = Commands()
MOST_MISTAKES = 20
MOST_IN_MATRIX = 20  # categories; a larger matrix is mostly empty, and wider than a page


def verdicts(evaluation: Evaluation) -> dict[str, str]:
    """The answer to each of the two questions, in words."""
    answers = {}
    for name, gain in _gains(evaluation).items():
        _, question, measure = _COMPARISONS[name]
        measure = measure.format(wording(evaluation).score)
        answers[question] = (
            f"{_ANSWERS[gain.verdict]} {measure} {gain.gain:+.1f} points "
            f"(95% interval {interval_text(gain.low, gain.high)})."
        )
    return answers


def evaluation_text(evaluation: Evaluation, commands: Commands = _ANY_FILE) -> str:
    """The summary for a terminal."""
    answer, warning = can_i_use_it(evaluation), guessing_warning(evaluation)
    top = [f"Can I use this? {answer.headline} {answer.reasons}", _headline(evaluation)]
    top += [warning and f"Warning: {warning}", _overview(evaluation), *protocol_notes(evaluation)]
    opening = "\n".join(textwrap.fill(visible(each), 80) for each in top if each)
    tables = [
        f"{_CAPTIONS[key]}\n{_narrow_table(rows)}" for key, rows in _tables(evaluation).items()
    ]
    answers = [textwrap.fill(" ".join(pair), 80) for pair in verdicts(evaluation).items()]

    steps = steps_to_use(evaluation, answer, commands) + steps_to_improve(evaluation, commands)
    lines = ["What to do next"] if steps else []
    for step in steps:
        words = visible(f"{step.action} {step.reason}")
        lines.append(textwrap.fill(words, 80, initial_indent="- ", subsequent_indent="  "))
        if step.command:
            lines.append(f"    {visible(step.command)}")
    return "\n\n".join(filter(None, [opening, *tables, *answers, "\n".join(lines)]))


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
        "use": can_i_use_it(evaluation).use,
        "automation": [
            {
                "target": each.target,
                "share": round(each.share, 2),
                "accuracy": None if each.accuracy is None else round(each.accuracy, 2),
                "missed": each.missed,
            }
            for each in automations(evaluation)
        ],
    }
    if record["use"] == "automate" and (chosen := recommended(evaluation)):
        record["recommended_target"] = chosen.target
    if evaluation.category_names:
        record["category_names"] = evaluation.category_names
    if (confusion := evaluation.confusion()) is not None:
        record["confusion"] = confusion.tolist()
    return record | ({"protocol": evaluation.protocol} if evaluation.protocol else {})


def evaluation_html(
    evaluation: Evaluation,
    name: str,
    headings: Sequence[Heading] = (),
    commands: Commands = _ANY_FILE,
) -> str:
    """Whether the model can be used, where it goes wrong, and then all the figures.

    ``headings`` has one for each document that was read. Without it they are counted from 1.
    """
    answer = can_i_use_it(evaluation)
    mistakes = evaluation.mistakes().head(MOST_MISTAKES)
    quoted = [headings[row] if headings else Heading(row + 1) for row in mistakes.index]
    return render_page(
        "evaluation.html",
        name=name,
        language=evaluation.language,
        protocol=evaluation.protocol.get("name"),
        several=has_several(evaluation.truth),
        answer=answer,
        headline=_headline(evaluation),
        warning=guessing_warning(evaluation),
        notes=protocol_notes(evaluation),
        steps_to_use=steps_to_use(evaluation, answer, commands),
        steps_to_improve=steps_to_improve(evaluation, commands),
        weakest=weakest_categories(evaluation).to_dict("records"),
        pairs=confused_pairs(evaluation),
        n_wrong=int((~evaluation.right).sum()),
        by_category=mistakes_by_category(evaluation).to_dict("records"),
        matrix=_matrix(evaluation),
        mistakes=list(zip(quoted, mistakes.to_dict("records"), strict=True)),
        commands=commands,
        overview=_overview(evaluation),
        verdicts=verdicts(evaluation),
        tables=_tables(evaluation),
    )


def _matrix(evaluation: Evaluation) -> list[tuple[Any, np.ndarray]]:
    """Each category and its row of the confusion matrix: all of them, or none."""
    names, counts = evaluation.category_scores()["category"], evaluation.confusion()
    if counts is None or len(names) > MOST_IN_MATRIX:
        return []
    return list(zip(names, counts, strict=True))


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


def _headline(evaluation: Evaluation) -> str:
    words, right, protocol = wording(evaluation), evaluation.right, evaluation.protocol.get("name")
    score_name = words.score[0].upper() + words.score[1:]
    who = "the saved model" if protocol == "model" else "TextCategorizer"
    documents = "test documents" if protocol in ("split", "date") else "documents"
    unseen = protocol is None or evaluation.protocol.get("threads_whole", False)
    ending = ", without having seen them" if unseen else ""
    return (
        f"{score_name} {evaluation.score:.1f}%: {who} {words.got} {right.sum():,} of "
        f"{len(right):,} {documents} right{ending}."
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
    """Each table's rows of text, from the header on."""
    systems, thresholds = evaluation.system_scores(), evaluation.thresholds()
    systems = systems.drop(columns=list(wording(evaluation).hidden_columns), errors="ignore")
    thresholds["confidence"] = [f"{level:.2f} or more" for level in thresholds["confidence"]]
    tables = {
        "systems": _rows(systems.assign(system=systems["system"].map(SYSTEMS))),
        "categories": _rows(evaluation.category_scores().astype({"category": str})),
        "thresholds": _rows(thresholds),
        "automation": _automation_rows(evaluation),
    }
    return {key: rows for key, rows in tables.items() if rows[1:]}


def _automation_rows(evaluation: Evaluation) -> list[list[str]]:
    rows = [["Target", "Share of documents", "Accuracy"]]
    found = automations(evaluation)
    for each in found if any(each.documents for each in found) else []:
        accuracy = "-" if each.accuracy is None else f"{each.accuracy:.1f}"
        rows.append(
            [f"{100 * each.target:g}", f"{each.share:.1f}", accuracy + " (missed)" * each.missed]
        )
    return rows


def _rows(table: pd.DataFrame) -> list[list[str]]:
    header = [_HEADINGS.get(name, name.replace("_", " ").capitalize()) for name in table.columns]
    formats = [{"f": ".1f", "i": ","}.get(dtype.kind, "") for dtype in table.dtypes]
    return [header, *(list(map(format, row, formats)) for row in table.itertuples(index=False))]
