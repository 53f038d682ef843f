"""From sentence scores to term weights (equations 6 and 7, and Hadi et al.'s WIDF)."""

import numpy as np
from scipy import sparse
from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

from sentweight.indexing.counts import sum_by_group

WEIGHTINGS = ("tfidf", "tf", "widf")
NORMS = ("l2", None)


def weighted_term_frequency(
    counts: sparse.csr_matrix, document_offsets: np.ndarray, scores: np.ndarray
) -> sparse.csr_matrix:
    """Equation 6: WTF, the sum over a document's sentences of counts times score.

    >>> counts = sparse.csr_matrix([[2, 0], [1, 1]])
    >>> weighted_term_frequency(counts, np.array([0, 2]), np.array([1.0, 3.0])).toarray()
    array([[5., 3.]])
    """
    wtf = sum_by_group(counts, document_offsets, scores)
    return wtf.tocsc().tocsr()  # sorts each row, in less time than sort_indices


def term_factors(weighting: str, training_wtf: sparse.csr_matrix, idf: np.ndarray) -> np.ndarray:
    """What each feature's frequency is multiplied by: ln(N/nₜ), 1, or 1 / its training total."""
    if weighting == "widf":
        return 1 / np.asarray(training_wtf.sum(axis=0)).ravel()
    return idf if weighting == "tfidf" else np.ones(len(idf))


def weigh(wtf: sparse.csr_matrix, factors: np.ndarray, norm: str | None) -> sparse.csr_matrix:
    """Equation 7: multiply by the terms' factors, then scale each document to unit length.

    >>> weigh(sparse.csr_matrix([[3.0, 2.0]]), np.array([1.0, 2.0]), "l2").toarray()
    array([[0.6, 0.8]])
    """
    weights = wtf.copy()
    weights.data *= factors[weights.indices]
    if not factors.all():
        weights.eliminate_zeros()
    if norm == "l2":
        inplace_csr_row_normalize_l2(weights)
    return weights
