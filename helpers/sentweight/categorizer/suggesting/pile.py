"""Unlabelled documents as weighted counts of words, and as vectors of stems."""

from functools import cache
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from sentweight.categorizer.features.terms import BY_SCRIPT, piece_texts, word_scripts
from sentweight.categorizer.sentences.weighting import (
    TITLE_FIRST,
    MeasureWeights,
    plain_measures,
    sentence_weights,
)
from sentweight.indexing.weighting import Columns, weighted_term_frequency
from sentweight.text import Documents, analyse_words
from sentweight.text.corpus import number_keys
from sentweight.text.english import stop_words
from sentweight.text.offsets import offsets_of


def stem(word: str) -> str:
    return str(_stemmer().stem(word))


@cache
def _stemmer() -> Any:
    from nltk.stem.snowball import EnglishStemmer  # NLTK takes half a second to import

    return EnglishStemmer()


class Pile:
    """A term is a word's stem or, in a script such as Hangul, each of the word's pieces."""

    def __init__(self, documents: Documents, weights: MeasureWeights = TITLE_FIRST) -> None:
        self.corpus = analyse_words(documents, by_script=True)
        self.words: list[str] = self.corpus.vocabulary.tolist()
        self.stems = list(map(stem, self.words))
        self.is_syllabic = are_syllabic(self.words)

        self.sentence_weights = sentence_weights(self.corpus, plain_measures(self.corpus), weights)
        columns = Columns(len(self.words), np.arange(len(self.words)))
        self.counts = weighted_term_frequency(
            self.corpus, columns, self.sentence_weights, np.float32
        )

        # A term of one document alone links it to no other.
        terms_of_words = self._terms_of_words()
        term_counts = self.counts @ terms_of_words
        shared = term_counts.getnnz(axis=0) > 1
        self.terms_of_words = terms_of_words[:, shared]
        vectors = tf_idf(term_counts[:, shared])
        self.vectors = normalize(vectors) if vectors.nnz else vectors

    def _terms_of_words(self) -> sparse.csr_matrix:
        left_out = stop_words()
        terms = [
            [] if word in left_out else [its_stem]
            for word, its_stem in zip(self.words, self.stems, strict=True)
        ]
        syllabic = np.flatnonzero(self.is_syllabic)
        if len(syllabic):
            pieces = piece_texts(self.corpus.vocabulary[syllabic].tolist(), BY_SCRIPT)
            for word, its_pieces in zip(syllabic, pieces, strict=True):
                terms[word] = its_pieces
        columns, distinct = number_keys(term for each in terms for term in each)
        cells = np.ones(len(columns), np.float32), columns, offsets_of(list(map(len, terms)))
        return sparse.csr_matrix(cells, (len(terms), len(distinct)))


def are_syllabic(words: list[str]) -> np.ndarray:
    """Whether each is in a script that joins particles, or other words, to a word."""
    return BY_SCRIPT.has_pieces_alone(word_scripts(words)) if words else np.zeros(0, bool)


def idf(counts: sparse.csr_matrix) -> np.ndarray:
    return np.log((counts.shape[0] + 1) / (counts.getnnz(axis=0) + 0.5))


def tf_idf(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    values = (np.log1p(counts.data) * idf(counts)[counts.indices]).astype(np.float32)
    return sparse.csr_matrix((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)
