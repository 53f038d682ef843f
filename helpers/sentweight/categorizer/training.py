"""From a labelled corpus to a model."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from sentweight.categorizer.frequencies import (
    SentenceWeighting,
    unit_vectors,
    weighted_frequencies,
)
from sentweight.categorizer.model import LinearModel
from sentweight.categorizer.svm import train_svm
from sentweight.categorizer.terms import Lexicon, find_terms
from sentweight.text import AnalysedCorpus


def train(corpus: AnalysedCorpus, categories: np.ndarray, language: str) -> LinearModel:
    """Index the corpus, train the SVM, and calibrate it on every fourth document."""
    pieces = (2, 3) if language == "ko" else (4,)
    terms = find_terms(corpus, pieces)
    pairs = pd.Series(terms.pairs[terms.pairs > 0])
    keys = [terms.words, terms.title_words, pairs[pairs.duplicated()].to_numpy(), terms.pieces]
    lexicon = Lexicon(np.unique(np.concatenate(keys)))
    columns, width = lexicon.columns(terms), categories.max() + 1
    counts = weighted_frequencies(corpus, columns, np.ones(corpus.n_sentences), len(lexicon))
    holders = np.bincount(counts.indices, minlength=len(lexicon) + 1)
    idf = (1 + np.log((1 + len(corpus)) / (1 + holders))).astype(np.float32)
    weighting = SentenceWeighting(title=6, similarity=1, opening=1)
    sentences = weighting.weights(corpus, idf[columns.words])
    lengths = np.array([0.6, 0.5, 0.6, 0.2])
    frequencies = weighted_frequencies(corpus, columns, sentences, len(lexicon))
    vectors = unit_vectors(frequencies, idf[:-1], lexicon.families, lengths)
    held = np.arange(len(corpus)) % 4 == 0
    weights, intercepts = train_svm(vectors, categories, 1.0 - held, width, 8)
    scores = vectors[held] @ weights + intercepts
    truth = np.arange(len(scores)), categories[held]
    scale = minimize_scalar(lambda s: -log_softmax(s * scores, 1)[truth].sum(), bounds=(1, 8)).x
    weights, intercepts = train_svm(vectors, categories, np.ones(len(corpus)), width, 10)
    weights = np.float32(scale) * (weights - weights.mean(axis=1, keepdims=True))
    intercepts = scale * (intercepts - intercepts.mean()).astype(float)
    return LinearModel(pieces, weighting, lexicon, idf, idf[:-1], lengths, weights, intercepts)
