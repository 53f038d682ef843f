"""From sentence scores to term weights (equations 6 and 7, and Hadi et al.'s WIDF)."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from sentweight._parallel import compiled_after
from sentweight.text import AnalysedCorpus
from sentweight.text.offsets import lengths_of

WEIGHTINGS = ("tfidf", "tf", "widf")
NORMS = ("l2", None)


class Columns(NamedTuple):
    """Where a corpus's occurrences are counted, in a matrix so wide. Column -1 is nowhere."""

    width: int
    of_terms: np.ndarray  # the column of each term of the vocabulary
    term_offsets: np.ndarray | None = None  # divides them, if a term has several
    further: tuple[np.ndarray, np.ndarray] | None = None  # of each occurrence; of terms in titles


def weighted_term_frequency(
    corpus: AnalysedCorpus, columns: Columns, scores: np.ndarray | None = None, dtype: type = float
) -> sparse.csr_matrix:
    """Equation 6: WTF, in which each occurrence counts its sentence's score, or else 1.

    >>> from sentweight.text import analyse_words
    >>> corpus = analyse_words([("oil oil", "Oil leak.")])
    >>> weighted_term_frequency(corpus, Columns(2, np.arange(2)), np.array([1.0, 3.0])).toarray()
    array([[5., 3.]])
    """
    width, of_terms, offsets, further = columns
    if offsets is None:
        offsets, room = np.arange(len(of_terms) + 1), len(corpus.term_ids)
    else:
        room = int(lengths_of(offsets)[corpus.term_ids].sum())
    further = further or (np.empty(0, np.int32), np.empty(0, np.int32))
    # Room for the most there can be; pages that are never written cost nothing.
    room += 2 * len(further[0])
    values: np.ndarray = np.empty(room, dtype)
    indices = np.empty(room, np.int32)
    rows = np.zeros(len(corpus) + 1, np.int32 if room < 2**31 else np.int64)  # as SciPy would
    _add_up(
        corpus.term_ids,
        (corpus.sentence_offsets, corpus.document_offsets, corpus.is_title),
        (of_terms.astype(np.int32, copy=False), offsets, *further),
        np.ones(corpus.n_sentences) if scores is None else scores,
        (np.empty(width, np.uint32), np.zeros(len(offsets)), np.empty(len(offsets), np.int32)),
        (values, indices, rows),
    )
    for array in (values, indices):
        array.resize(rows[-1], refcheck=False)
    return sparse.csr_matrix((values, indices, rows), shape=(len(corpus), width))


def in_column_order(matrix: sparse.csr_matrix) -> sparse.csr_matrix:
    """Each row sorted, in less time than ``sort_indices`` takes."""
    return matrix.tocsc().tocsr()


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
    from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

    weights = wtf.copy()
    weights.data *= factors.take(weights.indices)
    if not factors.all():
        weights.eliminate_zeros()
    if norm == "l2":
        inplace_csr_row_normalize_l2(weights)
    return weights


@compiled_after(3_000)
def _add_up(
    term_ids: np.ndarray,
    corpus: tuple[np.ndarray, np.ndarray, np.ndarray],
    columns: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray],
    scores: np.ndarray,
    scratch: tuple[np.ndarray, np.ndarray, np.ndarray],
    matrix: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> None:
    """Fill a sparse matrix's arrays. ``places`` holds each column's place in the open row.

    A place counts only if the column is indeed there, so ``places`` is never cleared: for one
    document, that would take longer than all the rest.
    """
    sentence_offsets, document_offsets, is_title = corpus
    of_terms, term_offsets, of_tokens, of_title_terms = columns
    places, totals, seen = scratch
    values, indices, offsets = matrix

    def add(column: int, score: float, start: int, end: int) -> int:
        if column < 0:
            return end
        place = start + places[column]
        if place < end and indices[place] == column:
            values[place] += score
            return end
        places[column], values[end], indices[end] = end - start, score, column
        return end + 1

    for document in range(len(document_offsets) - 1):
        start = end = offsets[document]
        n_seen = 0
        for sentence in range(document_offsets[document], document_offsets[document + 1]):
            score = scores[sentence]
            if score <= 0:
                continue
            for i in range(sentence_offsets[sentence], sentence_offsets[sentence + 1]):
                if totals[term_ids[i]] == 0:
                    seen[n_seen] = term_ids[i]
                    n_seen += 1
                totals[term_ids[i]] += score
                if len(of_tokens):
                    end = add(of_tokens[i], score, start, end)
                    if is_title[sentence]:
                        end = add(of_title_terms[term_ids[i]], score, start, end)
        for number in range(n_seen):
            term = seen[number]
            for i in range(term_offsets[term], term_offsets[term + 1]):
                end = add(of_terms[i], totals[term], start, end)
            totals[term] = 0
        offsets[document + 1] = end
