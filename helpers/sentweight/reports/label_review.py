"""``review_labels``: the rows whose labels a model that has not seen them doubts most."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sentweight.categorizer import TextCategorizer
from sentweight.categorizer.features.records import field_names
from sentweight.reports.held_out import predict_held_out
from sentweight.reports.system_inputs import evidence_columns
from sentweight.validation.labelled import as_labelled
from sentweight.validation.labels import decode, has_several
from sentweight.validation.protocols import plan_splits

_DRAW = 1 / 3


class _Opinion(NamedTuple):
    """What one fold's model makes of its test documents."""

    probabilities: pd.DataFrame  # with a column for each category that it was trained on
    sentences: np.ndarray  # the one that speaks most for each prediction


def review_labels(X: Any, y: Any, model: TextCategorizer | None = None) -> pd.DataFrame:
    """Rank the documents by how doubtful their labels are, the most doubtful first.

    Each is judged by a copy of ``model`` that was trained without its thread and its copies.

    Returns
    -------
    DataFrame
        Indexed like ``X``: the given ``label``; the ``suggested`` one; ``doubt`` about the
        given one, from 0 to 1; and the ``sentence`` that speaks most for the suggestion.

    Examples
    --------
    >>> import sentweight as sw
    >>> posts = sw.load_corpus("sample-en")
    >>> sw.review_labels(posts, posts["label"]).columns.tolist()
    ['label', 'suggested', 'doubt', 'sentence']
    """
    model = TextCategorizer() if model is None else model
    if not isinstance(model, TextCategorizer):
        raise ValueError(f"model must be a TextCategorizer, not {model!r}.")
    documents = as_labelled(X, y, field_names(model.fields), evidence_columns(model))
    truth, categories = documents.truth, documents.categories

    plan = plan_splits(documents)
    [held_out] = predict_held_out({"model": model}, documents, plan.splits, examine=_ask).values()

    # Put the folds' opinions back in the order of the documents.
    probabilities = np.zeros((len(truth), len(categories)), np.float32)
    sentences = np.empty(len(truth), object)
    for split, opinion in zip(plan.splits, held_out.findings, strict=True):
        probabilities[split.test] = opinion.probabilities.reindex(columns=categories, fill_value=0)
        sentences[split.test] = opinion.sentences
    suggested = held_out.predicted[np.argsort(plan.tested)]

    if has_several(truth):
        doubt = np.abs(truth - probabilities).max(axis=1)
    else:
        doubt = _doubts(probabilities, truth)
    review = {
        "label": decode(truth, categories),
        "suggested": decode(suggested, categories),
        "doubt": doubt.astype(float),
        "sentence": sentences,
    }
    index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
    return pd.DataFrame(review, index).sort_values("doubt", ascending=False, kind="stable")


def _ask(model: TextCategorizer, documents: pd.DataFrame) -> _Opinion:
    probabilities = pd.DataFrame(model.predict_proba(documents), columns=model.classes_)
    return _Opinion(probabilities, strongest_sentences(model.explain(documents), len(documents)))


def strongest_sentences(explanation: pd.DataFrame, n_documents: int) -> np.ndarray:
    """The sentence that speaks most for each prediction, or "" if a document has no word."""
    terms = explanation.query("sentence >= 0")
    sums = terms.groupby(["document", "sentence"])["contribution"].transform("sum")
    strongest = terms.loc[sums.groupby(terms["document"]).idxmax()].set_index("document")
    return strongest["text"].reindex(range(n_documents), fill_value="").to_numpy()


def _doubts(chances: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """1 less the label's probability, drawn towards its share among the others predicted alike.

    Small probabilities are noisy, and one row cannot tell a hard case from an absurd label.
    """
    totals = np.zeros((chances.shape[1],) * 2)
    np.add.at(totals, labels, chances)
    predicted, usual = totals.sum(axis=0), np.empty(len(labels))
    for label, total in enumerate(totals):
        own = chances[labels == label]
        shares = (total - own).clip(0) / (predicted - own).clip(1e-9)
        usual[labels == label] = (own * shares).sum(axis=1).clip(0, 1)
    return 1 - chances[np.arange(len(labels)), labels] ** (1 - _DRAW) * usual**_DRAW
