"""Counts of terms: by sentence, by document and by category."""

import numpy as np
from scipy import sparse

from sentweight.indexing.weighting import Columns
from sentweight.text.corpus import AnalysedCorpus
from sentweight.text.offsets import offsets_of


def sentence_counts(corpus: AnalysedCorpus, columns: Columns) -> sparse.csr_matrix:
    """tf(S, t): sentences by features. Matrix products add up a repeated term's entries."""
    indices = columns.of_terms.astype(np.int32, copy=False).take(corpus.term_ids)
    kept = indices >= 0
    indices = indices.compress(kept)
    return sparse.csr_matrix(
        (np.ones(len(indices)), indices, offsets_of(kept)[corpus.sentence_offsets]),
        shape=(corpus.n_sentences, columns.width),
    )


def presence(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    """1 for each term that a document holds."""
    return sparse.csr_matrix(
        (np.ones_like(counts.data), counts.indices, counts.indptr), counts.shape
    )


def sum_by_category(
    rows: sparse.csr_matrix, categories: np.ndarray, weights: np.ndarray | None = None
) -> sparse.csr_matrix:
    """The weighted sum of the rows of each category; categories are numbered from 0."""
    weights = np.ones(len(categories)) if weights is None else weights
    members = sparse.csr_matrix((weights.astype(rows.dtype), (categories, np.arange(len(weights)))))
    members.eliminate_zeros()
    return members @ rows
