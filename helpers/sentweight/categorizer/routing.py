"""The confidence at which predictions hold a promised accuracy."""

import warnings
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from sentweight.categorizer.bounds import design_effect, nested_bounds
from sentweight.categorizer.familiarity import LEAST_FAMILIAR, Support, familiarity, quantiles_of
from sentweight.categorizer.protection import Misses


class Routing(NamedTuple):
    """Familiar documents of at least ``confidences[i]`` were at least ``accuracies[i]`` right."""

    quantiles: np.ndarray  # of the signs of familiarity
    confidences: np.ndarray  # increasing
    accuracies: np.ndarray  # lower bounds, increasing
    held_out: int
    misses: Misses | None = None  # a model of format 2 has none
    support: Support | None = None  # only by words alone, with one label, and since format 3

    def standing(
        self, confidence: np.ndarray, scores: np.ndarray, signs: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each document's familiarity, and as much of its confidence as counts for a threshold."""
        familiar = familiarity(self.quantiles, signs)
        if self.support is None:
            return familiar, confidence
        familiar = self.support.familiarity(scores, signs, familiar)
        return familiar, self.support.capped(confidence, familiar)

    def threshold(self, target: float) -> float:
        """The lowest confidence that holds the target; if none does, infinity and a warning."""
        place = np.searchsorted(self.accuracies, target)
        if place < len(self.accuracies):
            return float(self.confidences[place])
        warnings.warn(
            f"No document is marked sure: the {self.held_out:,} documents held out in training "
            f"support a target of {np.floor(1000 * self.accuracies.max(initial=0)) / 1000:g} at "
            f"most, not {target:g}. Lower the target, or train on more or cleaner labels.",
            stacklevel=5,
        )
        return np.inf


def check_target(target: Any) -> None:
    if isinstance(target, bool) or not isinstance(target, Real) or not 0 < float(target) <= 1:
        raise ValueError(f"target must be a share between 0 and 1, such as 0.95, not {target!r}.")


def learn_routing(
    confidence: np.ndarray,
    right: np.ndarray,
    signs: np.ndarray,
    threads: np.ndarray,
    scores: np.ndarray | None = None,
) -> Routing:
    """From the held-out documents. Given their ``scores``, familiarity goes by support."""
    quantiles = quantiles_of(signs)
    familiar, support = familiarity(quantiles, signs), None
    if scores is not None:
        support = Support.of(scores, signs, confidence)
        familiar = support.familiarity(scores, signs, familiar)
        confidence = support.capped(confidence, familiar)

    # Rank the familiar documents, the most confident first. Equals pass a threshold together.
    ranked = np.argsort(-confidence, kind="stable")
    ranked = ranked[familiar[ranked] >= LEAST_FAMILIAR]
    cuts = np.flatnonzero(np.diff(confidence[ranked], append=-1))

    # Bound the accuracy of those that pass each threshold, the lowest threshold first.
    n_passed = cuts + 1
    accuracies = right[ranked].cumsum()[cuts] / n_passed
    bounds = nested_bounds(accuracies, n_passed / design_effect(right, threads))[::-1]
    thresholds = confidence[ranked][cuts][::-1]

    # Keep the thresholds that promise more than any lower one.
    steps = np.flatnonzero(np.diff(np.maximum.accumulate(bounds), prepend=-1))
    return Routing(
        quantiles, thresholds[steps], bounds[steps], held_out=len(right), support=support
    )
