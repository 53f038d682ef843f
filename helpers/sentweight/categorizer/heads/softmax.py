"""With one label: the softmax of the scores, and the fit of its few numbers by log loss."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from sentweight.categorizer.heads.targets import Targets

_MANY = 100  # categories; with more, the fit looks at a shortlist
_RIVALS = 25


class Settings(NamedTuple):
    sharpness: float
    multipliers: np.ndarray  # of the members

    def blend(self, scores: np.ndarray) -> np.ndarray:
        return np.einsum("dcm,m->dc", scores, self.multipliers)


class Prior(NamedTuple):
    """Independent normal distributions of some parameters, within bounds."""

    means: np.ndarray
    spreads: np.ndarray
    bounds: list[tuple[int, int]]

    def first(self, count: int) -> "Prior":
        return Prior(self.means[:count], self.spreads[:count], self.bounds[:count])

    def penalty(self, parameters: np.ndarray) -> float:
        return (((parameters - self.means) / self.spreads) ** 2).sum() / 2


def log_probabilities(scores: np.ndarray, sharpness: float, counts: Any = 1) -> np.ndarray:
    """A softmax of asinh(score). Of the scores themselves, it is too sure when they are large.

    ``counts`` is how many categories each column stands for.

    >>> np.exp(log_probabilities(np.array([[0.75, -0.75]]), sharpness=1)).round(2).tolist()
    [[0.8, 0.2]]
    """
    logits = sharpness * np.arcsinh(scores) + np.log(counts)
    logits -= logits.max(axis=1, keepdims=True)  # SciPy's log_softmax takes too long to import
    return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))


def log_losses(scores: np.ndarray, sharpness: float, truth: Any, counts: Any = 1) -> np.ndarray:
    """Of each document, given the column of its true category."""
    return -log_probabilities(scores, sharpness, counts)[np.arange(len(scores)), truth]


def scores_of_shares(sizes: np.ndarray, sharpness: float) -> np.ndarray:
    """The scores whose probabilities are the categories' shares, or if that is far, flatter.

    >>> scores = scores_of_shares(np.array([89, 9]), sharpness=2)
    >>> np.exp(log_probabilities(scores[None], sharpness=2)).round(2).tolist()
    [[0.9, 0.1]]
    """
    logs = np.log1p(sizes) - np.log1p(sizes).mean()
    return np.sinh(logs / max(sharpness, np.abs(logs).max() / 3))


def fit(
    scores: np.ndarray, truth: Targets, settings: Callable[[np.ndarray], Settings], prior: Prior
) -> Settings:
    """The likeliest settings, given members' scores and a prior over the settings' parameters."""
    from scipy.optimize import minimize

    true_columns: Any = truth.categories
    counts: Any = 1
    if scores.shape[1] > _MANY:
        scores, counts = _shortlist(scores, settings(prior.means).multipliers, true_columns)
        true_columns = 0

    def objective(parameters: np.ndarray) -> float:
        trial = settings(parameters)
        losses = log_losses(trial.blend(scores), trial.sharpness, true_columns, counts)
        return ((losses * truth.sample_weights).sum() + prior.penalty(parameters)) / len(truth)

    return settings(minimize(objective, prior.means, bounds=prior.bounds, tol=1e-6).x)


def _shortlist(
    scores: np.ndarray, multipliers: np.ndarray, truth: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The scores of the true category, its nearest rivals, and an even sample of the others.

    With them, how many categories each column stands for.
    """
    rough = scores @ multipliers
    rough[np.arange(len(truth)), truth] = np.inf
    edges = np.append(np.arange(_RIVALS), np.linspace(_RIVALS, rough.shape[1], _RIVALS, dtype=int))
    chosen = np.argsort(-rough, axis=1)[:, (edges[:-1] + edges[1:]) // 2]
    return np.take_along_axis(scores, chosen[:, :, None], axis=1), np.diff(edges)
