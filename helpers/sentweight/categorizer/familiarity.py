"""How much a document resembles the training documents, from 0 to 1."""

from typing import NamedTuple

import numpy as np

from sentweight.categorizer.features.terms import Terms
from sentweight.text import AnalysedCorpus

STEPS = 200
_LEVELS = np.arange(STEPS) / STEPS
LEAST_FAMILIAR = 0.02  # that can be sure
_FAMILIAR_ENOUGH = 0.15  # for any confidence; more would cost long documents several points


class Support(NamedTuple):
    """Quantiles of the held-out documents' support, and of their confidence.

    A text's support is its best score times the share of its words that is known. Confidence
    shows only how far that score leads, and one known word among strange ones can lead far.
    """

    supports: np.ndarray
    confidences: np.ndarray

    @classmethod
    def of(cls, scores: np.ndarray, signs: np.ndarray, confidence: np.ndarray) -> "Support":
        values = _supports(scores, signs), confidence
        return cls(*np.quantile(values, _LEVELS, axis=1, method="lower").T)

    def familiarity(
        self, scores: np.ndarray, signs: np.ndarray, by_signs: np.ndarray
    ) -> np.ndarray:
        """The share of held-out documents with no more support; or 0, if the signs are strange."""
        ranks = np.searchsorted(self.supports, _supports(scores, signs), "right") / STEPS
        return ranks * (by_signs >= LEAST_FAMILIAR)

    def capped(self, confidence: np.ndarray, familiar: np.ndarray) -> np.ndarray:
        """A confidence that ranks no higher among the held-out ones than the familiarity does.

        >>> support = Support(supports=_LEVELS, confidences=0.5 + _LEVELS / 2)
        >>> support.capped(np.array([0.9, 0.52, 0.9]), np.array([0.1, 0.1, 0.5])).tolist()
        [0.55, 0.52, 0.9]
        """
        ceilings = np.interp(familiar, _LEVELS, self.confidences)
        return np.minimum(confidence, np.where(familiar < _FAMILIAR_ENOUGH, ceilings, 1))


def familiarity(quantiles: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """The share of held-out documents whose weakest sign was no stronger than each one's."""
    weakest = _ranks(quantiles[:-1], signs).min(axis=0)
    return _ranks(quantiles[-1:], weakest[:, None])[0] * signs.any(axis=1)


def quantiles_of(signs: np.ndarray) -> np.ndarray:
    """Those of each sign of the held-out documents, and last of their weakest sign's rank."""
    quantiles = np.quantile(signs, _LEVELS, axis=0, method="lower").T
    weakest = _ranks(quantiles, signs).min(axis=0)
    return np.vstack([quantiles, np.quantile(weakest, _LEVELS, method="lower")])


def signs_of_words(
    corpus: AnalysedCorpus, columns: Terms, known: np.ndarray, idf: np.ndarray
) -> np.ndarray:
    """For each document: the share of its words that is known, that of its pairs, and how many.

    ``known`` marks the terms that training saw. Rare words count most, and a word that is read
    by its pieces is known as far as they are.
    """
    known = np.append(known, False)  # the last is column -1
    piece_counts = np.diff(columns.piece_offsets)
    piece_words = np.repeat(np.arange(len(piece_counts)), piece_counts)
    known_pieces = np.bincount(piece_words, known[columns.pieces], len(piece_counts))
    share_of_pieces = known_pieces / piece_counts.clip(1)
    token_known = np.maximum(known[columns.words], share_of_pieces**4)[corpus.term_ids]
    token_rarity = (idf[columns.words] ** 2)[corpus.term_ids]
    documents = np.repeat(corpus.sentence_documents, np.diff(corpus.sentence_offsets))

    def total(values: np.ndarray | None) -> np.ndarray:
        return np.bincount(documents, values, len(corpus))

    share_of_words = total(token_known * token_rarity) / total(token_rarity).clip(1e-9)
    share_of_pairs = total(known[columns.pairs]) / total(None).clip(1)
    return np.column_stack([share_of_words, share_of_pairs, total(token_known)]).round(6)


def _supports(scores: np.ndarray, signs: np.ndarray) -> np.ndarray:
    share_of_words = signs[:, 0]
    return (scores.max(axis=1) * share_of_words).round(4)


def _ranks(quantiles: np.ndarray, signs: np.ndarray) -> np.ndarray:
    pairs = zip(quantiles, signs.T, strict=True)
    return np.array([np.searchsorted(steps, values, "right") for steps, values in pairs]) / STEPS
