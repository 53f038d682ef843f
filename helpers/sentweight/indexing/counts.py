"""The analysed corpus as sparse matrices."""

import numpy as np
from scipy import sparse

from sentweight.text.corpus import AnalysedCorpus, offsets_of


def sentence_counts(corpus: AnalysedCorpus, columns: np.ndarray, width: int) -> sparse.csr_matrix:
    """tf(S, t): sentences by features. ``columns`` is each term's column, or -1 for none.

    A repeated term stays as repeated entries, which matrix products add up.
    """
    indices = columns.astype(np.int32, copy=False)[corpus.term_ids]
    kept = indices >= 0
    indices = indices[kept]
    return sparse.csr_matrix(
        (np.ones(len(indices)), indices, offsets_of(kept)[corpus.sentence_offsets]),
        shape=(corpus.n_sentences, width),
    )


def sum_by_group(
    rows: sparse.csr_matrix, offsets: np.ndarray, weights: np.ndarray | None = None
) -> sparse.csr_matrix:
    """The weighted sum of each run of rows, such as the sentences of each document."""
    n_rows = rows.shape[0]
    weights = np.ones(n_rows) if weights is None else weights
    groups = sparse.csr_matrix((weights, np.arange(n_rows), offsets), (len(offsets) - 1, n_rows))
    return groups @ rows


def sum_by_category(rows: sparse.csr_matrix, categories: np.ndarray) -> sparse.csr_matrix:
    """The sum of the rows of each category; categories are numbered from 0."""
    n_rows = rows.shape[0]
    return sparse.csr_matrix((np.ones(n_rows), (categories, np.arange(n_rows)))) @ rows
