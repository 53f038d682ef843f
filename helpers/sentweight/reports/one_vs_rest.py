"""Any estimator on documents with several labels."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from sentweight._label_sets import strata
from sentweight.categorizer import TextCategorizer
from sentweight.indexing import SentenceWeightVectorizer


class OnePerLabel(BaseEstimator):
    """A copy of a classifier for each label, in ``estimators_``.

    Unlike ``OneVsRestClassifier`` it asks each for its own decision, which needs no score.
    Without ``keep``, each is fitted only as it is asked, and ``predict`` works once: together
    they can take gigabytes.
    """

    def __init__(self, estimator: Any, keep: bool = True) -> None:
        self.estimator = estimator
        self.keep = keep

    def fit(self, X: Any, marks: np.ndarray) -> Self:
        fitted = self._fit_each(X, marks)
        self.estimators_ = list(fitted) if self.keep else fitted
        return self

    def predict(self, X: Any) -> np.ndarray:
        return np.column_stack([each.predict(X) for each in self.estimators_])

    def _fit_each(self, X: Any, marks: np.ndarray) -> Iterator[Any]:
        for has_label in marks.T:
            all_alike = has_label.all() or not has_label.any()
            classifier = DummyClassifier() if all_alike else clone(self.estimator)
            classifier.fit(X, has_label)
            yield classifier


def fit_marks(model: Any, X: Any, marks: np.ndarray, keep: bool) -> Any:
    """An estimator that is fitted on a matrix of 0 and 1, and answers with one.

    A classifier of one label is fitted once for each. The steps before it are fitted only once,
    on each document's rarest label, as is a SentenceWeightVectorizer before any classifier.
    """
    if _has_steps_of_one_label(model):
        steps, (name, classifier) = model[:-1], model.steps[-1]
        vectors = steps.fit_transform(X, strata(marks))
        return Pipeline([*steps.steps, (name, fit_marks(classifier, vectors, marks, keep))])
    if not _takes_several(model):
        model = OnePerLabel(model, keep)
    model.fit(X, marks.astype(int))
    return model


def predict_marks(model: Any, X: Any, n_labels: int) -> np.ndarray:
    """The answers of ``fit_marks``'s estimator, checked."""
    found = model.predict(X)
    found = found.toarray() if sparse.issparse(found) else found
    answers = found if isinstance(found, np.ndarray) else np.asarray(found, dtype=object)
    if answers.shape != (len(X), n_labels) or not np.isin(answers, (0, 1)).all():
        raise ValueError(
            "With several labels, a system is given a matrix of 0 and 1 with a column for each "
            "label, and must predict one."
        )
    return answers.astype(bool)


def _has_steps_of_one_label(model: Any) -> bool:
    if not isinstance(model, Pipeline) or len(model) == 1:
        return False
    parts = model.get_params().values()
    weights_sentences = any(isinstance(part, SentenceWeightVectorizer) for part in parts)
    return weights_sentences or not _takes_several(model)


def _takes_several(model: Any) -> bool:
    """Whatever does not declare itself a classifier of one label."""
    if isinstance(model, Pipeline):
        return _takes_several(model[-1])
    if hasattr(model, "refit") and hasattr(model, "estimator"):  # a search
        return _takes_several(model.estimator)
    if isinstance(model, TextCategorizer) or not isinstance(model, BaseEstimator):
        return True
    tags = get_tags(model)
    return (
        not is_classifier(model)
        or tags.target_tags.multi_output
        or tags.classifier_tags.multi_label
    )
