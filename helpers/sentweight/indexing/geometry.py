"""Cohesion within and between categories (equations 15 to 17)."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils import check_array

from sentweight._labels import encode_labels
from sentweight._options import check_choice
from sentweight.indexing.counts import sum_by_category

MEASURES = ("dot", "cosine")


def cohesion(X: Any, y: Any, measure: str = "dot") -> tuple[float, float]:
    """How close documents are to their category's mean, and those means to the mean of all.

    ``X`` is a weighted matrix, documents by features. ``measure`` is the inner product, as in
    the paper's equations, or the cosine, as in its prose. Returns ``(within, between)``.

    >>> cohesion([[1, 0], [1, 0], [0, 1], [0, 1]], ["a", "a", "b", "b"])
    (1.0, 0.5)
    """
    check_choice("measure", measure, MEASURES)
    try:
        vectors = sparse.csr_matrix(check_array(X, accept_sparse="csr", dtype=float))
    except (TypeError, ValueError) as error:
        raise ValueError(
            "cohesion takes a matrix of finite numbers, such as a vectorizer's output."
        ) from error
    _, categories = encode_labels(y, vectors.shape[0])
    sizes = np.bincount(categories)
    centroids = sum_by_category(vectors, categories).toarray() / sizes[:, None]
    overall = sizes[None, :] @ centroids / sizes.sum()
    if measure == "cosine":
        vectors, centroids, overall = map(normalize, (vectors, centroids, overall))
    within = sum_by_category(vectors, categories).multiply(centroids).sum() / sizes.sum()
    between = sizes @ centroids @ overall[0] / sizes.sum()
    return float(within), float(between)
