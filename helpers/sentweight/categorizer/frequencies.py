"""Sentence weights, and the weighted frequency of every term in every document."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sentweight._parallel import compiled
from sentweight.categorizer.terms import Terms
from sentweight.indexing.importance import title_similarity
from sentweight.text import AnalysedCorpus


@dataclass(frozen=True)
class SentenceWeighting:
    """A body sentence weighs ``1 + similarity · Sim + opening · nearness``.

    Nearness is ``1 / (1 + words before it in the body / reach)``. The title weighs ``title``.
    The defaults count every sentence once.
    """

    title: float = 1.0
    similarity: float = 0.0
    opening: float = 0.0
    reach: float = 50.0

    def weights(self, corpus: AnalysedCorpus, word_idf: np.ndarray) -> np.ndarray:
        """The weight of each sentence, given the idf of each word of the vocabulary."""
        titles = corpus.document_offsets[:-1]
        body_starts = corpus.sentence_offsets[titles + 1]
        before = corpus.sentence_offsets[:-1] - body_starts[corpus.sentence_documents]
        weights = 1 + self.opening / (1 + np.maximum(before, 0) / self.reach)
        weights += self.similarity * title_similarity(corpus, word_idf.astype(float))
        weights[titles] = self.title
        return weights


def weighted_frequencies(
    corpus: AnalysedCorpus, columns: Terms, weights: np.ndarray, width: int
) -> sparse.csr_matrix:
    """WTF: documents by terms, each occurrence counting as much as its sentence weighs."""
    piece_counts = np.diff(columns.piece_offsets)
    # Room for the most there can be; pages that are never written cost nothing.
    room = int(piece_counts[corpus.term_ids].sum()) + 3 * len(corpus.term_ids)
    values, indices = np.empty(room, np.float32), np.empty(room, np.int32)
    offsets = _add_up(
        (corpus.term_ids, corpus.sentence_offsets, corpus.document_offsets),
        (columns.words, columns.title_words, columns.pairs, columns.pieces),
        columns.piece_offsets,
        weights,
        np.zeros(width, np.int32),
        values,
        indices,
    )
    for array in (values, indices):
        array.resize(offsets[-1], refcheck=False)
    return sparse.csr_matrix((values, indices, offsets), shape=(len(corpus), width))


@compiled
def _add_up(
    corpus: tuple[np.ndarray, np.ndarray, np.ndarray],
    columns: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray],
    piece_offsets: np.ndarray,
    weights: np.ndarray,
    places: np.ndarray,
    values: np.ndarray,
    indices: np.ndarray,
) -> np.ndarray:
    """Fill a sparse matrix's arrays. ``places`` holds each column's place in the open row."""
    term_ids, sentence_offsets, document_offsets = corpus
    words, title_words, pairs, pieces = columns
    offsets = np.zeros(len(document_offsets), np.int64)
    word_totals, seen = np.zeros(len(words)), np.empty(len(words), np.int32)

    def add(column: int, weight: float, start: int, end: int) -> int:
        if column < 0:
            return end
        if places[column]:
            values[start + places[column] - 1] += weight
            return end
        places[column], values[end], indices[end] = end - start + 1, weight, column
        return end + 1

    for document in range(len(document_offsets) - 1):
        start = end = offsets[document]
        title, n_seen = document_offsets[document], 0
        for sentence in range(title, document_offsets[document + 1]):
            weight = weights[sentence]
            if weight <= 0:
                continue
            for i in range(sentence_offsets[sentence], sentence_offsets[sentence + 1]):
                word = term_ids[i]
                if word_totals[word] == 0:
                    seen[n_seen] = word
                    n_seen += 1
                word_totals[word] += weight
                end = add(pairs[i], weight, start, end)
                if sentence == title:
                    end = add(title_words[word], weight, start, end)
        for word in seen[:n_seen]:
            end = add(words[word], word_totals[word], start, end)
            for i in range(piece_offsets[word], piece_offsets[word + 1]):
                end = add(pieces[i], word_totals[word], start, end)
            word_totals[word] = 0
        for i in range(start, end):
            places[indices[i]] = 0
        offsets[document + 1] = end
    return offsets
