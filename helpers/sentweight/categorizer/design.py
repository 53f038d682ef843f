"""The settings that training starts from, and the changes to them that it tries."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from sentweight.categorizer.features.terms import BY_SCRIPT, TermRules
from sentweight.categorizer.sentences.weighting import (
    EQUAL,
    PLAIN_MEASURES,
    TITLE_FIRST,
    MeasureWeights,
)

# Where there are marks, a sentence of the body counts about as much as it is likely to be marked.
EVIDENCE_FIRST: MeasureWeights = {"title": 3.0, "body": 0.05, "evidence": 1.5}


class Concentration(NamedTuple):
    """How a term's factor follows its concentration in few categories."""

    smoothing: float  # threads that hold every term, spread over the categories
    least: float  # added to it


TRUSTING = Concentration(smoothing=0.3, least=0.0)
# With few categories a rare term often keeps to one by chance, and the SVM would rest on it.
DOUBTING = Concentration(smoothing=20.0, least=0.02)


@dataclass(frozen=True)
class Design:
    """The first four, and ``fields``, are the lengths of a vector's parts."""

    words: float = 1.0
    pairs: float = 0.7
    pieces: float = 0.6
    title_words: float = 0.3
    rules: TermRules = BY_SCRIPT
    weights: MeasureWeights = field(default_factory=lambda: TITLE_FIRST)
    learned: tuple[str, ...] = PLAIN_MEASURES  # the measures whose weights are searched
    concentration: Concentration | None = TRUSTING
    marked_copies: bool = (
        False  # whether the SVM also learns from documents' marked sentences alone
    )
    all_members: bool = True  # whether Bayes and Rocchio join the SVM
    adapt: bool = True  # whether held-out threads may change any of this
    fields: float = 0.5

    @property
    def family_lengths(self) -> tuple[float, ...]:
        """In the order of ``Family``. The first four make a length of 1, as do syllables."""
        text = np.array([self.words, self.pairs, self.pieces, self.title_words])
        return (*(text / np.linalg.norm(text)).tolist(), 1.0, self.fields)

    def with_equal_sentences(self) -> "Design":
        return replace(self, weights=EQUAL, learned=(), title_words=0)

    def with_evidence(self) -> "Design":
        own = {name: self.weights[name] for name in self.weights if name not in PLAIN_MEASURES}
        learned = (*self.learned, "evidence")
        return replace(self, weights={**EVIDENCE_FIRST, **own}, learned=learned, marked_copies=True)

    def with_own_measures(self, given: dict[str, float | None]) -> "Design":
        """One that has no weight starts from 0."""
        weights = {name: float(weight or 0) for name, weight in given.items()}
        learned = [name for name, weight in given.items() if weight is None]
        return replace(self, weights={**self.weights, **weights}, learned=(*self.learned, *learned))
