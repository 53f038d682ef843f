"""The importance of sentences (equations 3 to 5)."""

import numpy as np
from scipy import sparse

from sentweight._parallel import compiled_after
from sentweight.indexing.counts import sum_by_category
from sentweight.text import AnalysedCorpus
from sentweight.text.offsets import lengths_of

TERM_FREQUENCIES = ("sentence", "document")


def title_similarity(corpus: AnalysedCorpus, term_weights: np.ndarray | None = None) -> np.ndarray:
    """Equation 3: Sim of each sentence, the inner product of its counts with the title's.

    >>> from sentweight.text import analyse_words
    >>> title_similarity(analyse_words([("engine noise", "Oil leak noise. Thanks.")])).tolist()
    [1.0, 0.5, 0.0]
    """
    weights = np.ones(len(corpus.vocabulary)) if term_weights is None else term_weights
    offsets = corpus.sentence_offsets, corpus.document_offsets
    products = np.zeros(corpus.n_sentences)
    _title_products(corpus.term_ids, *offsets, weights, np.zeros(len(weights)), products)
    return scale_by_document(products, corpus.document_offsets)


def centrality(
    counts: sparse.csr_matrix,
    document_offsets: np.ndarray,
    term_importance: np.ndarray,
    term_frequency: str = "sentence",
) -> np.ndarray:
    """Equation 4: Cen of each sentence, from its feature counts and each feature's idf · χ².

    >>> counts = sparse.csr_matrix([[2, 0], [1, 1]])
    >>> centrality(counts, np.array([0, 2]), np.array([1.0, 3.0])).tolist()
    [0.5, 1.0]
    """
    if term_frequency == "document":
        counts = _document_counts_in_sentences(counts, document_offsets)
    return scale_by_document(counts @ term_importance, document_offsets)


def sentence_score(sim: np.ndarray, cen: np.ndarray, k1: float, k2: float) -> np.ndarray:
    """Equation 5.

    >>> sentence_score(0.5, 1.0, k1=1.5, k2=0.4)
    2.15
    """
    return 1 + k1 * sim + k2 * cen


def scale_by_document(values: np.ndarray, document_offsets: np.ndarray) -> np.ndarray:
    """Divide by each document's largest value; where that is 0, all stay 0."""
    largest = np.maximum.reduceat(values, document_offsets[:-1])
    return values / np.where(largest > 0, largest, 1).repeat(lengths_of(document_offsets))


def _document_counts_in_sentences(
    counts: sparse.csr_matrix, document_offsets: np.ndarray
) -> sparse.csr_matrix:
    """Each distinct term of a sentence, with its count in the whole document."""
    distinct = counts.astype(float, copy=True)
    distinct.sum_duplicates()
    documents = np.repeat(np.arange(len(document_offsets) - 1), np.diff(document_offsets))
    if distinct.nnz:
        totals = sum_by_category(distinct, documents)
        totals.sort_indices()
        cells = np.repeat(documents, np.diff(distinct.indptr)), distinct.indices
        distinct.data = np.asarray(totals[cells]).ravel()
    return distinct


@compiled_after(40_000)
def _title_products(
    term_ids: np.ndarray,
    sentence_offsets: np.ndarray,
    document_offsets: np.ndarray,
    term_weights: np.ndarray,
    title: np.ndarray,
    products: np.ndarray,
) -> None:
    for document in range(len(document_offsets) - 1):
        first = document_offsets[document]
        for i in range(sentence_offsets[first], sentence_offsets[first + 1]):
            title[term_ids[i]] += term_weights[term_ids[i]]
        for sentence in range(first, document_offsets[document + 1]):
            for i in range(sentence_offsets[sentence], sentence_offsets[sentence + 1]):
                products[sentence] += title[term_ids[i]]
        for i in range(sentence_offsets[first], sentence_offsets[first + 1]):
            title[term_ids[i]] = 0
