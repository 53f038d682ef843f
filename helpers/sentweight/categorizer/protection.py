"""Which confident predictions are left to a person, so that no category is lost among the sure.

A document is lost to its category if it is sure and not predicted as that. To lose fewer, the
documents for which that category is likeliest are held back.
"""

import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np

from sentweight.categorizer.bounds import design_effect, fewest_trials, joint_bounds, wilson_bound

_KEPT_BY_DEFAULT = 0.5
# A protected category's limit rests on one or two documents, and on models trained on fewer.
# So it is divided by this, which was chosen on validation data.
_MARGIN = 2
_MOST_NAMED = 3  # categories in a message


class Misses(NamedTuple):
    """The familiar held-out documents that were not predicted as a category of theirs."""

    sizes: np.ndarray  # of each category: all its held-out documents
    design_effects: np.ndarray  # of each category
    categories: np.ndarray  # of each miss
    confidences: np.ndarray  # in the wrong prediction
    probabilities: np.ndarray  # of the category that was missed

    def lost(self, threshold: float) -> np.ndarray:
        """How many documents of each category pass this confidence as something else."""
        passed = self.categories[self.confidences >= threshold]
        return np.bincount(passed, minlength=len(self.sizes))

    def swallowed(self, threshold: float) -> np.ndarray:
        """The categories that clearly lose most of their documents."""
        sizes = self.sizes.clip(1)
        least_lost = joint_bounds(self.lost(threshold) / sizes, sizes / self.design_effects)
        return np.flatnonzero(least_lost > 1 - _KEPT_BY_DEFAULT)

    def limit(self, category: int, threshold: float, share: float) -> float:
        """The category's probability from which to hold documents back, to keep this share of it.

        It is 0 if the held-out documents are too few to show that, and infinite if none need be.
        """
        size = self.sizes[category]
        if not size:
            return 0.0
        is_lost = (self.categories == category) & (self.confidences >= threshold)
        limits = np.append(np.sort(self.probabilities[is_lost]), np.inf)
        kept = 1 - np.arange(len(limits)) / size
        is_shown = wilson_bound(kept, size / self.design_effects[category]) >= share
        return float(limits[is_shown].max(initial=0))


def record_misses(
    truth: np.ndarray,
    predicted: np.ndarray,
    probabilities: np.ndarray,
    confidence: np.ndarray,
    is_familiar: np.ndarray,
    threads: np.ndarray,
) -> Misses:
    """From the held-out documents. The first three are documents by categories."""
    is_missed = truth & ~predicted & is_familiar[:, None]
    effects = [
        design_effect(missed[own], threads[own]) if own.any() else 1.0
        for own, missed in zip(truth.T, is_missed.T, strict=True)
    ]
    categories, rows = np.nonzero(is_missed.T)
    order = np.lexsort((confidence[rows], categories))  # so that nothing tells whose they are
    categories, rows = categories[order], rows[order]
    return Misses(
        sizes=truth.sum(axis=0),
        design_effects=np.array(effects),
        categories=categories,
        confidences=confidence[rows].astype(np.float32),
        probabilities=probabilities[rows, categories].astype(np.float32),
    )


def category_numbers(protect: Any, classes: np.ndarray) -> list[int]:
    """The places in ``classes`` of one category, or of several."""
    if protect is None:
        return []
    is_one = isinstance(protect, str) or not isinstance(protect, Iterable)
    names, known = [protect] if is_one else list(protect), classes.tolist()
    for name in names:
        if not np.isscalar(name) or name not in known:
            by_text = {str(label): label for label in known}
            nearest = [by_text[text] for text in get_close_matches(str(name), by_text, n=1)]
            hint = f"Did you mean {nearest[0]!r}?" if nearest else f"It has {_listed(known, 10)}."
            raise ValueError(f"Cannot protect {name!r}: the model has no such category. {hint}")
    return sorted({known.index(name) for name in names})


def category_limits(
    misses: Misses | None, classes: np.ndarray, threshold: float, target: float, protect: list[int]
) -> dict[int, float]:
    """For each category that needs one, the probability from which a document is held back."""
    if misses is None:
        if protect:
            _warn(
                f"Only documents predicted as {_listed(classes[protect].tolist())} can be sure: "
                "this model was saved by an older sentweight, with no record of each category. "
                "Train it again."
            )
        return dict.fromkeys(protect, 0.0)

    swallowed = misses.swallowed(threshold).tolist()
    shares = dict.fromkeys(swallowed, _KEPT_BY_DEFAULT)
    shares |= {category: max(target, shares.get(category, 0)) for category in protect}
    limits = {each: misses.limit(each, threshold, share) for each, share in shares.items()}
    limits |= {category: limits[category] / _MARGIN for category in protect}

    if unprotected := [category for category in swallowed if category not in protect]:
        lost, size = misses.lost(threshold)[unprotected].sum(), misses.sizes[unprotected].sum()
        _warn(
            "Fewer documents are marked sure, since they would swallow most of "
            f"{_listed(classes[unprotected].tolist())}: {lost:,} of the {size:,} held out in "
            "training were sure as something else. Up to half may still be lost: to keep "
            f"{100 * target:g}% of a category, protect it (protect=, --protect)."
        )
    for category in protect:
        if limits[category] == 0:
            needed = np.ceil(fewest_trials(target) * misses.design_effects[category])
            _warn(
                f"Only documents predicted as {classes.tolist()[category]!r} can be sure: to "
                f"protect it at {target:g} takes {needed:,.0f} of its documents held out in "
                f"training, and there were {misses.sizes[category]:,}. Lower the target, or label "
                "more of it."
            )
    return {category: limit for category, limit in limits.items() if limit < np.inf}


def held_back(
    limits: dict[int, float], probabilities: np.ndarray, predicted: np.ndarray, target: float
) -> np.ndarray:
    """Which documents go to a person, however confident."""
    categories = list(limits)
    probabilities, predicted = probabilities[:, categories], predicted[:, categories]
    may_be_lost = ~predicted & (probabilities >= list(limits.values()))
    # The others may no longer be there to make up for the mistakes of those predicted as it.
    is_doubtful = predicted & (probabilities < target)
    return (may_be_lost | is_doubtful).any(axis=1)


def _listed(names: list[Any], most: int = _MOST_NAMED) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(repr, names[:most])) + rest


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=6)
