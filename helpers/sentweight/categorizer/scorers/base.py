"""What every scorer does, and what the learner that makes it does."""

from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np

from sentweight.categorizer.features.records import Records
from sentweight.categorizer.heads import Head
from sentweight.categorizer.heads.targets import Targets


class Scored(NamedTuple):
    scores: np.ndarray  # documents by categories
    signs: np.ndarray  # of familiarity: documents by signs, each higher for a more familiar text


class Scorer(Protocol):
    """A model's scores are the sum of its scorers'.

    The words' scorer comes first, and holds the head's biases, which no other may add. The last
    one's signs alone say how familiar a document is.
    """

    kind: ClassVar[str]  # of its row in an explanation
    n_signs: ClassVar[int]

    def score(self, records: Records, with_signs: bool = False) -> Scored:
        """Unless they are asked for, the signs may have no columns."""


class Examples(NamedTuple):
    """The part of the training documents that one fit may use."""

    rows: np.ndarray  # whose labels it learns
    targets: Targets  # of all the documents
    seen: np.ndarray  # the rows whose terms it may count


class Fold(NamedTuple):
    examples: Examples
    held_out: np.ndarray


class HeldOutScores(NamedTuple):
    scores: np.ndarray  # documents by categories by members
    signs: np.ndarray
    fit: Any = None  # whatever of its training the learner wants kept


class Learner(Protocol):
    """Holds all the training documents, in the form that its scorer reads.

    A scorer is a weighted sum of simple classifiers, its *members*.
    """

    # Beside other scorers: its members' usual multipliers, which hold when data is scarce. The
    # words have one, since their members are summed before any other scorer joins.
    prior_multipliers: ClassVar[tuple[float, ...]]

    def score_held_out(self, fold: Fold, head: Head) -> HeldOutScores:
        """Train on the fold's examples, and score the others."""

    def fit(self, examples: Examples, head: Head, multipliers: np.ndarray) -> Scorer:
        """Train the members, and sum them by the multipliers."""
