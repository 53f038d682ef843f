"""What the training documents say about each term: whether to keep it, and how much it counts."""

import numpy as np
from scipy import sparse

from sentweight._parallel import compiled

_SMOOTHING = 0.3  # documents, spread over all categories


def category_totals(
    matrix: sparse.csr_matrix,
    rows: np.ndarray,
    categories: np.ndarray,
    votes: np.ndarray | None = None,
) -> np.ndarray:
    """Terms by categories: the sum of some rows, or of their ``votes`` for each term held."""
    totals = np.zeros((categories.max() + 1, matrix.shape[1]), np.float32)
    _add_rows(matrix.data, matrix.indices, matrix.indptr, rows, categories, votes, totals)
    return totals.T


def inverse_frequencies(holders: np.ndarray, n_documents: int) -> np.ndarray:
    """Smoothed idf from each term's number of documents, and last that of an unknown term."""
    return (1 + np.log((1 + n_documents) / (1 + np.append(holders, 0)))).astype(np.float32)


def concentrations(holders: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """1 for a term of one category, 0 for one that is equally common in all: 1 − entropy / ln K.

    >>> concentrations(np.array([[300, 0], [300, 30]]), np.array([1000, 100])).round(2).tolist()
    [0.99, 0.0]
    """
    shares = holders * (sizes.mean() / np.maximum(sizes, 1e-6)).astype(np.float32)
    shares += _SMOOTHING / len(sizes)
    shares /= shares.sum(axis=1, keepdims=True)
    return np.clip(1 + (shares * np.log(shares)).sum(axis=1) / np.log(len(sizes)), 0, 1)


@compiled
def _add_rows(
    values: np.ndarray,
    indices: np.ndarray,
    offsets: np.ndarray,
    rows: np.ndarray,
    categories: np.ndarray,
    votes: np.ndarray | None,
    totals: np.ndarray,
) -> None:
    for row in rows:
        total = totals[categories[row]]
        for i in range(offsets[row], offsets[row + 1]):
            total[indices[i]] += values[i] if votes is None else votes[row]
