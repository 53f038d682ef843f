"""What the training documents say about each term: whether to keep it, and how much it counts."""

from typing import Any

import numpy as np
from scipy import sparse

from sentweight._parallel import compiled


def inverse_frequencies(document_counts: np.ndarray, n_documents: int) -> np.ndarray:
    """Smoothed idf from each term's number of documents, and last that of an unknown term."""
    counts = np.append(document_counts, 0)
    return (1 + np.log((1 + n_documents) / (1 + counts))).astype(np.float32)


def thread_counts(frequencies: sparse.csr_matrix, threads: np.ndarray) -> np.ndarray:
    """How many threads hold each term.

    >>> thread_counts(sparse.csr_matrix([[1, 0], [1, 1], [1, 0]]), np.array([0, 1, 0])).tolist()
    [2, 1]
    """
    counts = np.zeros(frequencies.shape[1], np.int64)
    latest = np.full(len(counts), -1)
    by_thread = np.argsort(threads)
    _count_threads(frequencies.indices, frequencies.indptr, by_thread, threads, latest, counts)
    return counts


def concentrations(document_counts: Any, sizes: np.ndarray, smoothing: float = 0.3) -> np.ndarray:
    """1 for a term of one category, 0 for one that is equally common in all: 1 − entropy / ln K.

    The counts are terms by categories, and may be sparse. ``smoothing`` documents that hold
    every term are spread over the categories.

    >>> print(concentrations(np.array([[300, 0], [300, 30]]), np.array([1000, 100])).round(2))
    [0.99 0.  ]
    """
    cells = sparse.coo_matrix(document_counts)
    n_categories = len(sizes)
    rates = cells.data * (sizes.mean() / sizes.clip(1e-6))[cells.col]  # as if all were of a size

    def by_term(values: np.ndarray) -> np.ndarray:
        return np.bincount(cells.row, values, cells.shape[0])

    # Σ x ln x over the smoothed rates, without a visit to the empty cells.
    least = smoothing / n_categories
    of_empty_cell = least * np.log(least)
    logs = by_term((rates + least) * np.log(rates + least) - of_empty_cell)
    logs = logs + n_categories * of_empty_cell

    totals = by_term(rates) + smoothing
    entropy = np.log(totals) - logs / totals
    return np.clip(1 - entropy / np.log(n_categories), 0, 1).astype(np.float32)


@compiled
def _count_threads(
    indices: np.ndarray,
    offsets: np.ndarray,
    rows: np.ndarray,
    threads: np.ndarray,
    latest: np.ndarray,
    counts: np.ndarray,
) -> None:
    """``latest`` is the thread in which each term was last met."""
    for row in rows:
        for i in range(offsets[row], offsets[row + 1]):
            counts[indices[i]] += latest[indices[i]] != threads[row]
            latest[indices[i]] = threads[row]
