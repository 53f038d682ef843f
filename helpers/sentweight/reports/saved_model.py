"""A saved model's score on labelled documents, as an Evaluation."""

from typing import Any

import numpy as np
import pandas as pd

from sentweight._label_sets import encode_label_sets
from sentweight._labels import encode_labels
from sentweight.categorizer.fitted import Fitted
from sentweight.reports.evaluation import Evaluation, average_precisions, shortlisted
from sentweight.reports.held_out import TARGETS, by_category
from sentweight.reports.label_spelling import labels_as_text, spelled_as
from sentweight.text import analyse_words, as_documents
from sentweight.text.scripts import taggers_can_read
from sentweight.validation.labels import fold_labels
from sentweight.validation.scores import accuracy, average_scores, category_sizes
from sentweight.validation.threads import find_threads


def evaluate_model(documents: pd.DataFrame, model: Fitted, name: str) -> Evaluation:
    """Score a model on the documents of a file, whose labels are always text."""
    documents = documents.reset_index(drop=True)
    table = documents.drop(columns=["label", "split"], errors="ignore")
    head = model.head
    model_scores, sure = model.scores_and_sure(table, TARGETS)
    answers = head.labels(head.decide(model_scores)).tolist()
    classes = model.classes.tolist()
    known = labels_as_text(classes)
    given = spelled_as(classes, documents["label"].tolist())
    categories, truth, predicted = _encoded(given, labels_as_text(answers), known)
    probabilities = by_category(head.probabilities(model_scores), known, categories)
    new = ~np.isin(categories, known)
    seen = model.was_trained_on(table)
    protocol = {
        "name": "model",
        "model": name,
        "new_categories": dict(
            zip(categories[new], category_sizes(truth, len(new))[new].tolist(), strict=True)
        ),
        "trained_on": None if seen is None else int(seen.sum()),
    }
    if seen is not None and 0 < seen.sum() < len(seen):
        rest = truth[~seen], predicted[~seen]
        scores = {"accuracy": accuracy(*rest)} | average_scores(*rest)
        names = ["accuracy", *["micro_f1"] * (truth.ndim == 2), "macro_f1"]
        protocol["without_trained_on"] = {each: round(scores[each], 2) for each in names}
    return Evaluation(
        documents=documents,
        language=model.language if taggers_can_read(as_documents(table)) else "und",
        categories=categories,
        truth=truth,
        threads=find_threads(analyse_words(table, by_script=True), fold_labels(truth)),
        folds=np.zeros(len(truth), int),
        predicted={"categorizer": predicted},
        confidence=head.confidence(model_scores).astype(float),
        average_precisions=average_precisions(truth, probabilities),
        sure=dict(zip(TARGETS, sure.T, strict=True)),
        shortlisted=shortlisted(truth, probabilities),
        is_new=np.ones(len(truth), bool) if seen is None else ~seen,
        training_sizes=None,
        has_encoder=model.model.encoder is not None,
        protocol=protocol,
    )


def _encoded(
    given: list[Any], predicted: list[Any], known: list[str]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Both in one numbering. If either has several labels, a plain label is a list of one."""
    labels = given + predicted + known
    if any(isinstance(each, list) for each in labels):
        lists = [each if isinstance(each, list) else [each] for each in labels]
        categories, encoded = encode_label_sets(lists, len(labels))
    else:
        categories, encoded = encode_labels(np.array(labels, dtype=object), len(labels))
    return categories, encoded[: len(given)], encoded[len(given) : 2 * len(given)]
