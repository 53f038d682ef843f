"""A fitted model: all that is needed to score a document, and nothing else."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sentweight.categorizer.frequencies import (
    SentenceWeighting,
    unit_vectors,
    weighted_frequencies,
)
from sentweight.categorizer.terms import Lexicon, Terms, find_terms
from sentweight.text import AnalysedCorpus


@dataclass(frozen=True, eq=False)
class Indexed:
    """A corpus on its way to the scores, with the steps that an explanation needs."""

    columns: Terms
    sentence_weights: np.ndarray
    frequencies: sparse.csr_matrix
    vectors: sparse.csr_matrix


@dataclass(frozen=True, eq=False)
class LinearModel:
    """``scores = vectors @ weights + intercepts``; a softmax makes them probabilities."""

    piece_lengths: tuple[int, ...]
    sentence_weighting: SentenceWeighting
    lexicon: Lexicon
    idf: np.ndarray  # of each term, and last of a term that is not in the lexicon
    factors: np.ndarray
    family_lengths: np.ndarray
    weights: np.ndarray
    intercepts: np.ndarray

    def index(self, corpus: AnalysedCorpus) -> Indexed:
        columns = self.lexicon.columns(find_terms(corpus, self.piece_lengths))
        weights = self.sentence_weighting.weights(corpus, self.idf[columns.words])
        frequencies = weighted_frequencies(corpus, columns, weights, len(self.lexicon))
        vectors = unit_vectors(
            frequencies, self.factors, self.lexicon.families, self.family_lengths
        )
        return Indexed(columns, weights, frequencies, vectors)

    def scores(self, vectors: sparse.csr_matrix) -> np.ndarray:
        """Documents by categories."""
        return (vectors @ self.weights).astype(float) + self.intercepts
