"""What the training documents say about each term: whether to keep it, and how much it counts."""

from typing import Any

import numpy as np
from scipy import sparse

from sentweight._parallel import compiled

_Arrays = tuple[np.ndarray, np.ndarray, np.ndarray]  # a sparse matrix's values, indices and offsets


def inverse_frequencies(document_counts: np.ndarray, n_documents: int) -> np.ndarray:
    """Smoothed idf from each term's number of documents, and last that of an unknown term."""
    counts = np.append(document_counts, 0)
    return (1 + np.log((1 + n_documents) / (1 + counts))).astype(np.float32)


def row_sums(
    groups: sparse.csr_matrix, matrix: sparse.csr_matrix, presence: bool = False
) -> sparse.csr_matrix:
    """``groups @ matrix`` for values of 0 or more, in a fraction of SciPy's time.

    With ``presence``, every entry of the matrix counts as 1.

    >>> groups, matrix = sparse.csr_matrix([[1, 2]]), sparse.csr_matrix([[3, 0], [1, 5]])
    >>> row_sums(groups, matrix).toarray().tolist(), row_sums(groups, matrix, True).data.tolist()
    ([[5.0, 10.0]], [3.0, 2.0])
    """
    width = matrix.shape[1]
    room = np.minimum((groups != 0) @ np.diff(matrix.indptr).astype(int), width).sum() + 1
    values, indices = np.empty(room, np.float32), np.empty(room, np.int32)
    offsets = np.zeros(groups.shape[0] + 1, np.int64)
    sums = np.zeros(width, np.float32)
    _sum_rows(_arrays(groups), _arrays(matrix), presence, sums, (values, indices, offsets))
    return sparse.csr_matrix((values, indices, offsets), (groups.shape[0], width))


def thread_counts(frequencies: sparse.csr_matrix, threads: np.ndarray) -> np.ndarray:
    """How many threads hold each term.

    >>> thread_counts(sparse.csr_matrix([[1, 0], [1, 1], [1, 0]]), np.array([0, 1, 0])).tolist()
    [2, 1]
    """
    counts = np.zeros(frequencies.shape[1], np.int32)
    latest = np.full(len(counts), -1, np.int32)
    by_thread = np.argsort(threads)
    _, indices, offsets = _arrays(frequencies)
    _count_threads(indices, offsets, by_thread, threads, latest, counts)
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


def _arrays(matrix: sparse.csr_matrix) -> _Arrays:
    """Unsigned, or a loop would check each index for counting from the end."""
    indices = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return matrix.data.astype(np.float32, copy=False), indices, matrix.indptr.astype(np.uint64)


@compiled
def _sum_rows(
    groups: _Arrays, matrix: _Arrays, presence: bool, sums: np.ndarray, result: _Arrays
) -> None:
    """``sums`` is the open group's row, and all zeros between groups."""
    votes, rows, group_offsets = groups
    values, indices, offsets = matrix
    totals, columns, ends = result
    for group in range(len(group_offsets) - 1):
        end = ends[group]
        for member in range(group_offsets[group], group_offsets[group + 1]):
            for i in range(offsets[rows[member]], offsets[rows[member] + 1]):
                value = votes[member] if presence else votes[member] * values[i]
                # Every column is noted, and only a new one kept: a branch would be a guess.
                columns[end] = indices[i]
                end += (sums[indices[i]] == 0) & (value > 0)
                sums[indices[i]] += value
        for i in range(ends[group], end):
            totals[i] = sums[columns[i]]
            sums[columns[i]] = 0
        ends[group + 1] = end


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
