"""What the classifiers share: input checks, and the rule for a document with no evidence."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from sentweight._labels import encode_labels


class ScoringClassifier(ClassifierMixin, BaseEstimator, ABC):
    """Predicts the category of highest score."""

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from a matrix of documents by features, and the documents' labels."""
        matrix = self._as_matrix(X, reset=True)
        classes, categories = encode_labels(y, matrix.shape[0])
        self._learn(matrix, categories)
        self.classes_, self.class_prior_ = classes, np.bincount(categories) / len(categories)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """Each category's score; with two categories, the second's less the first's."""
        scores = self._scores_or_prior(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> np.ndarray:
        """The best category; for a document with no feature, the most frequent one."""
        best = self._scores_or_prior(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    @abstractmethod
    def _learn(self, X: sparse.csr_matrix, categories: np.ndarray) -> None: ...

    @abstractmethod
    def _scores(self, X: sparse.csr_matrix) -> np.ndarray:
        """Documents by categories; a row of zeros where a document gives no evidence."""

    def _scores_or_prior(self, X: Any) -> np.ndarray:
        check_is_fitted(self, "classes_")
        scores = self._scores(self._as_matrix(X, reset=False))
        scores[~scores.any(axis=1)] = self.class_prior_ - self.class_prior_.max()
        return scores

    def _as_matrix(self, X: Any, reset: bool) -> sparse.csr_matrix:
        matrix = sparse.csr_matrix(
            validate_data(self, X, reset=reset, accept_sparse="csr", dtype=np.float64)
        )
        if self.__sklearn_tags__().input_tags.positive_only:
            check_non_negative(matrix, type(self).__name__)
        if not matrix.has_canonical_format or not matrix.data.all():
            matrix = matrix.copy()
            matrix.sum_duplicates()
            matrix.eliminate_zeros()
        return matrix
