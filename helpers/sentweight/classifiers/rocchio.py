"""Rocchio's prototypes (equation 11)."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from sentweight._options import check_weight
from sentweight.classifiers.base import ScoringClassifier
from sentweight.indexing.counts import sum_by_category


class Rocchio(ScoringClassifier):
    """A category scores the cosine to ``alpha · mean(in it) − beta · mean(not in it)``.

    Negative weights stay in the prototypes.

    >>> Rocchio().fit([[1, 0], [0, 1]], ["cars", "space"]).prototypes_
    array([[16., -4.],
           [-4., 16.]])
    """

    def __init__(self, alpha: float = 16, beta: float = 4) -> None:
        self.alpha = alpha
        self.beta = beta

    def _learn(self, X: sparse.csr_matrix, categories: np.ndarray) -> None:
        check_weight("alpha", self.alpha)
        check_weight("beta", self.beta)
        sizes = np.bincount(categories)[:, None]
        inside = sum_by_category(X, categories).toarray()
        outside = inside.sum(axis=0) - inside
        self.prototypes_ = self.alpha * inside / sizes - self.beta * outside / (X.shape[0] - sizes)

    def _scores(self, X: sparse.csr_matrix) -> np.ndarray:
        return normalize(X) @ normalize(self.prototypes_).T
