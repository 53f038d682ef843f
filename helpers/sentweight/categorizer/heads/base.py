"""What every head does."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd

from sentweight.categorizer.heads.targets import Targets


class Labelling(NamedTuple):
    """The labels given to ``fit``: an uncalibrated head, and the rows that have any weight."""

    head: "Head"
    rows: np.ndarray
    targets: Targets  # of those rows


class Calibration(NamedTuple):
    """A head, with the multiplier of each member's scores, and how it did on held-out documents."""

    head: "Head"
    multipliers: np.ndarray
    scores: np.ndarray = np.empty(0)  # the members' sum: documents by categories
    losses: np.ndarray = np.empty(0)  # each document's log loss

    def lead_over(self, other: "Calibration", weights: np.ndarray | None = None) -> float:
        """By how many standard errors its weighted mean loss is the lower."""
        gains = other.losses - self.losses
        weights = np.ones(len(gains)) if weights is None else weights
        mean = np.average(gains, weights=weights)
        standard_error = np.linalg.norm(weights * (gains - mean)) / weights.sum()
        return float(mean / max(standard_error, 1e-9))


@dataclass(frozen=True, eq=False)
class Head(ABC):
    """Scores are documents by ``classes``. Members' scores have the members as a third axis."""

    classes: np.ndarray

    name: ClassVar[str]  # in the model's file
    # Whether a category's gain is the others' loss. Then only differences of scores count, so
    # scorers centre them, and Complement Naive Bayes applies.
    categories_compete: ClassVar[bool]
    can_self_train: ClassVar[bool]  # needs the highest score to be the one prediction
    enough_held_out: ClassVar[int]  # documents, to calibrate on

    # Learning

    @classmethod
    @abstractmethod
    def read_labels(
        cls, y: Any, n_documents: int, sample_weight: Any, class_weight: Any
    ) -> Labelling:
        """Check and number the arguments of ``fit``."""

    @abstractmethod
    def calibrate_members(self, scores: np.ndarray, truth: Targets) -> Calibration:
        """Fit to held-out scores of the words' members, among which the first, the SVM, leads."""

    @abstractmethod
    def calibrate_scorers(
        self, scores: np.ndarray, truth: Targets, prior: np.ndarray
    ) -> Calibration:
        """The like for several scorers. Any may lead; ``prior`` has their usual multipliers."""

    @abstractmethod
    def uncalibrated(self, prior: np.ndarray | None = None) -> Calibration:
        """With nothing to hold out: for the SVM alone, or given a prior, for several scorers."""

    @abstractmethod
    def biases(self, targets: Targets) -> np.ndarray:
        """What is added to every score, so that the predictions follow the user's weights."""

    @abstractmethod
    def blank_scores(self, targets: Targets, intercepts: np.ndarray) -> np.ndarray:
        """The scores of a text with no known term."""

    # Answering

    @abstractmethod
    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Documents by categories."""

    @abstractmethod
    def decide(self, scores: np.ndarray) -> np.ndarray:
        """Documents by categories: which are predicted."""

    @abstractmethod
    def confidence(self, scores: np.ndarray) -> np.ndarray:
        """The probability that the whole prediction is right."""

    @abstractmethod
    def doubts(self, scores: np.ndarray) -> np.ndarray:
        """From 0 to 1: how much a label for each document would teach."""

    @abstractmethod
    def labels(self, marks: np.ndarray) -> pd.Series:
        """Each document's categories, as a column of a table."""

    @abstractmethod
    def predict(self, scores: np.ndarray, index: pd.Index | None) -> Any:
        """The predictions in the form in which the labels were given."""

    @abstractmethod
    def accuracy(self, scores: np.ndarray, y: Any, sample_weight: Any) -> float:
        """The share of predictions that are wholly right."""

    @abstractmethod
    def describe(self, category: int, probabilities: np.ndarray) -> str:
        """One predicted category of one document, in words."""

    def decision_function(self, scores: np.ndarray) -> np.ndarray:
        """The scores in the shape that scikit-learn expects."""
        return scores

    # Storing

    @abstractmethod
    def record(self) -> dict[str, Any]:
        """Its numbers, for JSON."""

    @classmethod
    @abstractmethod
    def from_record(cls, classes: np.ndarray, record: dict[str, Any]) -> Self:
        """The reverse, with every number checked."""


def equalizers(scores: np.ndarray) -> np.ndarray:
    """The multipliers that give each member's scores the spread of the first's."""
    spreads = scores.std(axis=(0, 1))
    return np.divide(spreads[0], spreads, out=np.zeros(len(spreads)), where=spreads > 1e-4)
