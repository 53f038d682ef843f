"""With several labels: from scores to each label's own probability, and its threshold."""

from typing import NamedTuple

import numpy as np

from sentweight._parallel import compiled, map_in_threads
from sentweight.categorizer.heads.base import equalizers

_LOWEST_THRESHOLD = 0.1
# Prior means for an SVM's score, which hold when data is scarce.
_SLOPE = 6.0
_BIAS = 1.0
_PIVOT = -0.5  # a label's slope turns about the region of doubt
_BLOCK = 250_000  # documents times labels, for one thread at a time


class LabelOdds(NamedTuple):
    """A label's log odds are ``slope · score + bias + rivalry · the best other score``."""

    slopes: np.ndarray
    biases: np.ndarray
    rivalry: float

    @classmethod
    def unfitted(cls, n_labels: int) -> "LabelOdds":
        return cls(np.full(n_labels, _SLOPE), np.full(n_labels, _BIAS), rivalry=0.0)

    def log_odds(self, scores: np.ndarray) -> np.ndarray:
        return self.slopes * scores + self.biases + self.rivalry * _best_other(scores)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        from scipy.special import expit

        return expit(self.log_odds(scores))


class _Regression(NamedTuple):
    shared: np.ndarray  # the coefficient of each feature, for all labels
    slopes: np.ndarray  # what each label adds to the first feature's
    biases: np.ndarray


def fit_multipliers(scores: np.ndarray, marks: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Multipliers for documents by labels by members, such that the blend spreads as the first."""
    to_first_spread = equalizers(scores)
    if len(to_first_spread) == 1 or not to_first_spread[0]:
        return np.eye(len(to_first_spread))[0]
    coefficients = _regress(scores * to_first_spread, marks, weights).shared
    multipliers = coefficients.clip(1e-3) * to_first_spread
    return multipliers * scores.std(axis=(0, 1))[0] / (scores @ multipliers).std()


def fit_odds(scores: np.ndarray, marks: np.ndarray, weights: np.ndarray) -> LabelOdds:
    """Fit to held-out documents."""
    regression = _regress(np.dstack([scores, _best_other(scores)]), marks, weights)
    slope, rivalry = regression.shared
    return LabelOdds(slope + regression.slopes, regression.biases, float(rivalry))


def best_thresholds(probabilities: np.ndarray, class_weights: np.ndarray) -> np.ndarray:
    """Each label's threshold with the best expected F-score on these held-out documents.

    For calibrated probabilities that is the best F1 halved (Lipton, Elkan and Naryanaswamy 2014).
    It needs no count of a rare label's few hits, which would be mostly chance.
    """
    descending = -np.sort(-probabilities, axis=0)
    claimed = np.arange(1, len(descending) + 1)[:, None]
    expected_hits = descending.cumsum(axis=0)
    expected_size = descending.sum(axis=0)
    half_f_scores = expected_hits / (claimed + class_weights * expected_size)
    return half_f_scores.max(axis=0).clip(_LOWEST_THRESHOLD / class_weights.clip(1))


def _best_other(scores: np.ndarray) -> np.ndarray:
    second, first = np.hsplit(np.partition(scores, -2, axis=1)[:, -2:], 2)
    return np.where(scores == first, second, first)


def _regress(features: np.ndarray, marks: np.ndarray, weights: np.ndarray) -> _Regression:
    """Logistic regression on documents by labels by features.

    A label's own slope and bias have a standard normal prior, so a rare one borrows from the rest.
    """
    from scipy.optimize import minimize

    n_labels, n_features = features.shape[1:]
    features = np.ascontiguousarray(features.transpose(0, 2, 1))
    marks, weights = np.ascontiguousarray(marks), np.ascontiguousarray(weights, float)
    step = max(_BLOCK // n_labels, 1)
    blocks = [slice(start, start + step) for start in range(0, len(marks), step)]

    # The parameters: the shared coefficients, the shared bias, the labels' slopes, their biases.
    cuts = [n_features, n_features + 1, n_features + 1 + n_labels]
    means = np.concatenate([[_SLOPE], np.zeros(n_features - 1), [_BIAS], np.zeros(2 * n_labels)])
    spreads = np.append(np.full(n_features + 1, 3.0), np.ones(2 * n_labels))

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        shared, bias, slopes, biases = np.split(parameters, cuts)
        coefficients = np.vstack([np.tile(shared[:, None], n_labels), bias + biases])
        coefficients[0] += slopes
        coefficients[-1] -= slopes * _PIVOT

        def of_block(rows: slice) -> tuple[float, np.ndarray]:
            return _log_loss(features[rows], marks[rows], weights[rows], coefficients)

        losses, gradients = zip(*map_in_threads(of_block, blocks), strict=True)
        loss, by_label = sum(losses), np.sum(gradients, axis=0)
        by_slopes = by_label[0] - by_label[-1] * _PIVOT
        gradient = np.concatenate([by_label.sum(axis=1), by_slopes, by_label[-1]])

        deviations = (parameters - means) / spreads
        return loss + deviations @ deviations / 2, gradient + deviations / spreads

    best = minimize(loss_and_gradient, means, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    shared, bias, slopes, biases = np.split(best.x, cuts)
    return _Regression(shared, slopes, bias + biases - slopes * _PIVOT)


@compiled
def _log_loss(
    features: np.ndarray, marks: np.ndarray, weights: np.ndarray, coefficients: np.ndarray
) -> tuple[float, np.ndarray]:
    """The loss on documents by features by labels, and its gradient.

    The coefficients are features by labels, with the intercepts in one more row.
    """
    n_documents, n_features, n_labels = features.shape
    loss, gradient = 0.0, np.zeros(coefficients.shape)
    logits, errors = np.zeros(n_labels), np.zeros(n_labels)
    for row in range(n_documents):
        for label in range(n_labels):
            logits[label] = coefficients[n_features, label]
        for feature in range(n_features):
            for label in range(n_labels):
                logits[label] += features[row, feature, label] * coefficients[feature, label]

        # The labels' likelihoods are multiplied, since a logarithm of each would take longest.
        row_loss, product = 0.0, 1.0
        for label in range(n_labels):
            logit = logits[label]
            lesser_odds = np.exp(-abs(logit))
            row_loss += max(logit, 0.0) - marks[row, label] * logit
            product *= 1 + lesser_odds
            if product > 1e300:
                row_loss, product = row_loss + np.log(product), 1.0
            probability = (1.0 if logit > 0 else lesser_odds) / (1 + lesser_odds)
            errors[label] = (probability - marks[row, label]) * weights[row]
            gradient[n_features, label] += errors[label]
        loss += weights[row] * (row_loss + np.log(product))

        for feature in range(n_features):
            for label in range(n_labels):
                gradient[feature, label] += errors[label] * features[row, feature, label]
    return loss, gradient
