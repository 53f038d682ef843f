"""Training the encoder's scorer."""

from typing import ClassVar

import numpy as np
from scipy import linalg, sparse

from sentweight.categorizer.features.training_set import TrainingSet
from sentweight.categorizer.heads import Head
from sentweight.categorizer.scorers.base import Examples, Fold, HeldOutScores
from sentweight.categorizer.scorers.embeddings import (
    MOST_NEIGHBOURS,
    EmbeddingScorer,
    Neighbours,
    whiten,
)
from sentweight.categorizer.scorers.svm import train_svm
from sentweight.categorizer.sentences.window import evidence_windows, window_texts
from sentweight.indexing.counts import sum_by_category
from sentweight.indexing.encoder import Encoder

_COST = 2.0
_PASSES = 8


class EmbeddingLearner:
    prior_multipliers: ClassVar[tuple[float, ...]] = (1.0, 2.5)  # of the SVM and the vote

    def __init__(self, encoder: Encoder, training: TrainingSet) -> None:
        self.encoder = encoder
        corpus, measured = training.corpus, training.measured
        self.evidence = measured.measurer.evidence
        if self.evidence:
            texts = evidence_windows(corpus, measured.values["evidence"], encoder.window)
        else:
            texts = window_texts(corpus.documents, encoder.window)
        self.embeddings = encoder.embed(texts)

    def score_held_out(self, fold: Fold, head: Head) -> HeldOutScores:
        scorer = self.fit(fold.examples, head, multipliers=np.ones(2))
        return HeldOutScores(*scorer.score_members(self.embeddings[fold.held_out]))

    def fit(self, examples: Examples, head: Head, multipliers: np.ndarray) -> EmbeddingScorer:
        vectors = sparse.csr_matrix(self.embeddings)
        weights, intercepts = train_svm(vectors, examples.rows, examples.targets, _COST, _PASSES)
        return EmbeddingScorer(
            encoder=self.encoder,
            svm=np.vstack([weights, intercepts]).astype(np.float32),
            neighbours=self._neighbours(examples),
            multipliers=multipliers,
            centred=head.categories_compete,
            evidence=self.evidence,
        )

    def _neighbours(self, examples: Examples) -> Neighbours:
        """An even sample of the examples, if there are too many."""
        places, categories = examples.targets.marks[examples.rows].nonzero()
        step = -(-len(places) // MOST_NEIGHBOURS)
        embeddings = self.embeddings[examples.rows[places[::step]]]
        categories = categories[::step]
        whitening = _fit_whitening(embeddings, categories)
        vectors = whiten(embeddings, whitening).astype(np.float16)
        return Neighbours(whitening, vectors, categories.astype(np.int32))


def _fit_whitening(embeddings: np.ndarray, categories: np.ndarray) -> np.ndarray:
    totals = sum_by_category(sparse.csr_matrix(embeddings), categories).toarray()
    residuals = embeddings - totals[categories] / np.bincount(categories)[categories, None]
    scatter = residuals.T @ residuals
    # Half shrunk towards a sphere, since few documents cannot fill so many dimensions.
    scatter += (scatter.diagonal().mean() + 1e-6) * np.eye(len(scatter))
    transform = linalg.inv(linalg.cholesky(scatter / scatter.diagonal().mean()))
    return np.vstack([transform, -embeddings.mean(axis=0) @ transform]).astype(np.float32)
