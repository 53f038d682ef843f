"""A saved model's score on labelled documents, as an Evaluation."""

from typing import Any

import numpy as np
import pandas as pd

from sentweight._label_sets import encode_label_sets
from sentweight._labels import encode_labels
from sentweight.io.cells import clean_name
from sentweight.reports.evaluation import Evaluation
from sentweight.text import analyse_words, as_documents
from sentweight.text.scripts import taggers_can_read
from sentweight.validation.labels import fold_labels
from sentweight.validation.scores import accuracy, average_scores, category_sizes
from sentweight.validation.threads import find_threads


def evaluate_model(documents: pd.DataFrame, model: Any, name: str) -> Evaluation:
    """Score a fitted TextCategorizer. Its categories are matched to the file's as text."""
    documents = documents.reset_index(drop=True)
    table = documents.drop(columns=["label", "split"], errors="ignore")
    routed, known = model.route(table, target=None), _as_text(model.classes_.tolist())
    categories, truth, predicted = _encoded(
        documents["label"].tolist(), _as_text(routed["predicted"].tolist()), known
    )
    new = ~np.isin(categories, known)
    seen = model._was_trained_on(table)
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
        documents,
        model.language_ if taggers_can_read(as_documents(table)) else "und",
        categories,
        truth,
        find_threads(analyse_words(table, by_script=True), fold_labels(truth)),
        np.zeros(len(truth), int),
        {"categorizer": predicted},
        routed["confidence"].to_numpy(float),
        protocol,
    )


def _as_text(labels: Any) -> Any:
    return list(map(_as_text, labels)) if isinstance(labels, list) else clean_name(labels)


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
