"""What a model decided about some documents, and how far each answer can be trusted."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sentweight.categorizer.explaining.explanation import reasons_of
from sentweight.categorizer.explaining.known_words import has_known_word
from sentweight.categorizer.explaining.shading import Reasons
from sentweight.categorizer.familiarity import LEAST_FAMILIAR
from sentweight.categorizer.features.records import as_records
from sentweight.categorizer.fitted import Fitted
from sentweight.io import Reading
from sentweight.io.columns.screening import has_text
from sentweight.reports.headings import Heading, document_headings
from sentweight.reports.label_spelling import labels_as_text, spelled_as


@dataclass(frozen=True)
class Decision:
    """The answer for one document that has text. Labels are lists, even of one."""

    predicted: list[str]
    confidence: float
    reasons: list[tuple[str, Reasons]]  # for each predicted label: its verdict in words, and why
    given: list[str] | None  # the file's own labels
    is_sure: bool
    is_unfamiliar: bool
    has_known_word: bool
    was_trained_on: bool

    @property
    def agrees(self) -> bool:
        return self.given is not None and set(self.given) == set(self.predicted)


@dataclass(frozen=True)
class Decisions:
    """A model's answers, in the file's order. A document with no text has None."""

    model: Fitted
    target: float
    by_heading: dict[Heading, Decision | None]

    @property
    def answered(self) -> dict[Heading, Decision]:
        return {heading: each for heading, each in self.by_heading.items() if each}

    @property
    def can_be_sure(self) -> bool:
        return _can_be_sure(self.model, self.target)


def decide(model: Fitted, reading: Reading, target: float) -> Decisions:
    """Answer each document, and mark it sure as ``route`` does."""
    documents = reading.documents
    with_text = documents[has_text(documents)]
    found = _decisions(model, with_text, target) if len(with_text) else {}
    headings = zip(document_headings(reading), documents.index, strict=True)
    return Decisions(model, target, {heading: found.get(row) for heading, row in headings})


def _can_be_sure(model: Fitted, target: float) -> bool:
    """Whether the documents that training held out support this accuracy."""
    routing = model.model.routing
    return routing is not None and routing.accuracies.max(initial=0) >= target


def _decisions(model: Fitted, documents: pd.DataFrame, target: float) -> dict[int, Decision]:
    """By the documents' index."""
    labels = documents["label"].tolist() if "label" in documents else [""] * len(documents)
    given = spelled_as(model.classes.tolist(), labels)
    texts = documents.drop(columns="label", errors="ignore")

    # Without a target, route does not warn that none is sure: the summary will say so.
    routed = model.route(texts, target if _can_be_sure(model, target) else None, top=1)
    records = as_records(texts, model.fields, model.columns)
    knows_a_word = has_known_word(model.model.words.vectorizer, records)
    trained_on = model.was_trained_on(texts)
    reasons = _reasons(model, texts)
    return {
        row: Decision(
            predicted=_as_list(labels_as_text(answer["predicted"])),
            confidence=answer["confidence"],
            reasons=reasons[at],
            given=None if given[at] == "" else _as_list(given[at]),
            is_sure=answer.get("sure", False),
            is_unfamiliar=answer.get("familiarity", 1) < LEAST_FAMILIAR,
            has_known_word=bool(knows_a_word[at]),
            was_trained_on=trained_on is not None and bool(trained_on[at]),
        )
        for at, (row, answer) in enumerate(routed.to_dict("index").items())
    }


def _reasons(model: Fitted, documents: pd.DataFrame) -> dict[int, list[tuple[str, Reasons]]]:
    """By the documents' positions."""
    scores = model.scores(documents)
    probabilities = model.head.probabilities(scores)
    is_predicted = model.head.decide(scores)
    classes = model.classes.tolist()
    found = defaultdict(list)
    for reasons in reasons_of(model.explain(documents)):
        at = reasons.rows["document"].iloc[0]
        category = classes.index(reasons.rows["predicted"].iloc[0])
        verdict = model.head.describe(category, probabilities[at])
        if not is_predicted[at].any():
            verdict = f"no label; the likeliest is {verdict}"
        found[at].append((verdict, reasons))
    return found


def _as_list(labels: Any) -> list[str]:
    return labels if isinstance(labels, list) else [labels]
