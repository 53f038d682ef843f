"""The encoder's scorer: a linear SVM on a document's embedding, and a vote of its neighbours."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from sentweight.categorizer.features.records import Records, analyse_records
from sentweight.categorizer.scorers.base import Scored
from sentweight.categorizer.sentences.evidence import EvidenceModel
from sentweight.categorizer.sentences.window import evidence_windows, window_texts
from sentweight.indexing.encoder import Encoder

MOST_NEIGHBOURS = 50_000
_SHARPNESS = 20  # a neighbour's vote is exp(this · its cosine)
_BATCH_CELLS = 10_000_000


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Training documents, after a ``whitening`` that shrinks what varies within a category."""

    whitening: np.ndarray  # dimensions by dimensions, and last the offsets
    vectors: np.ndarray  # whitened, at unit length; a document is there once for each label
    categories: np.ndarray

    def votes(self, embeddings: np.ndarray, n_categories: int) -> np.ndarray:
        """Documents by categories: a soft maximum of the cosines with the category's neighbours."""
        count = len(self.categories)
        cells = np.ones(count, np.float32), (self.categories, np.arange(count))
        membership = sparse.csr_matrix(cells, (n_categories, count))
        neighbours = self.vectors.astype(np.float32)
        queries = whiten(embeddings, self.whitening)

        sums = np.empty((len(queries), n_categories), np.float32)
        batch_size = _BATCH_CELLS // count
        for first in range(0, len(queries), batch_size):
            batch = slice(first, first + batch_size)
            sums[batch] = (membership @ np.exp(_SHARPNESS * (neighbours @ queries[batch].T))).T
        return np.log(sums + np.exp(-_SHARPNESS)) / _SHARPNESS


@dataclass(frozen=True, eq=False)
class EmbeddingScorer:
    encoder: Encoder
    svm: np.ndarray  # dimensions by categories, and last the intercepts
    neighbours: Neighbours
    multipliers: np.ndarray  # of the SVM and the vote
    centred: bool  # whether each document's scores sum to 0
    window_unit: str = "letters"  # how it measured what the encoder can read
    evidence: EvidenceModel | None = None  # chooses what it reads of a long document

    kind: ClassVar[str] = "encoder"
    n_signs: ClassVar[int] = 1

    def score(self, records: Records, with_signs: bool = False) -> Scored:
        embeddings = self.encoder.embed(self._windows(records))
        member_scores, nearness = self.score_members(embeddings)
        return Scored(member_scores @ self.multipliers, nearness)

    def score_members(self, embeddings: np.ndarray) -> Scored:
        """Documents by categories by members, and how near any neighbour is; 0 for a blank text."""
        margins = embeddings @ self.svm[:-1] + self.svm[-1]
        votes = self.neighbours.votes(embeddings, n_categories=margins.shape[1])
        scores = np.dstack([margins, votes]).astype(float)
        if self.centred:
            scores -= scores.mean(axis=1, keepdims=True)
        nearness = 1 + votes.max(axis=1, keepdims=True)
        has_text = np.any(embeddings, axis=1, keepdims=True)
        return Scored(scores * has_text[:, :, None], nearness * has_text)

    def _windows(self, records: Records) -> list[str]:
        if self.evidence is None:
            return window_texts(records, self.encoder.window, self.window_unit)
        corpus = analyse_records(records)
        return evidence_windows(corpus, self.evidence.probabilities(corpus), self.encoder.window)


def whiten(embeddings: np.ndarray, whitening: np.ndarray) -> np.ndarray:
    vectors = embeddings @ whitening[:-1] + whitening[-1]
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
