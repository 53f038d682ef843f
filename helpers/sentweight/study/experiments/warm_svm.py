"""The paper's SVM for many trials: each fit starts from the solution of the one before.

Neighbouring trials have nearly the same support vectors, and liblinear cannot be told so.
This solves the same problem (hinge loss, C = 1, a regularised intercept) by the same method,
dual coordinate descent with shrinking, but over-relaxed.
"""

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import row_norms

from sentweight._parallel import compiled

_TOLERANCE = 1e-3  # on the spread of the projected gradient
_MOST_PASSES = 100_000
# The intercept is half of each document's curvature, so a plain step falls short.
_RELAXATION = 1.6


class WarmSVM:
    """One-against-the-rest SVMs for changing weights of the same training documents.

    The intercept takes only the share ``intercept_pace`` of each step, and catches up between
    passes. The solution is the same. A slow pace reaches it sooner if the start is far from it.
    """

    def __init__(self, labels: np.ndarray, intercept_pace: float = 1.0) -> None:
        self.classes, self._pace = np.unique(labels), intercept_pace
        self._signs = np.where(labels == self.classes[:, None], 1.0, -1.0)
        self._multipliers = np.zeros(self._signs.shape)
        self._earlier = self._multipliers

    def decision_function(self, train: sparse.csr_matrix, test: sparse.csr_matrix) -> np.ndarray:
        """Fit to ``train`` and score ``test``: documents by categories."""
        rows = (train.indptr.astype(np.uint64), train.indices.astype(np.uint32), train.data)
        curvatures = row_norms(train, squared=True) + self._pace
        weights = np.zeros((len(self.classes), train.shape[1] + 1))
        # A search takes even steps, so the solution will move much as it last did.
        latest, earlier = self._multipliers, self._earlier
        self._multipliers = (2 * latest - earlier).clip(0, 1) if earlier.any() else latest.copy()
        self._earlier = latest
        for problem in zip(self._signs, self._multipliers, weights, strict=True):
            _solve(*rows, curvatures, self._pace, *problem)
        return test @ weights[:, :-1].T + weights[:, -1]

    def predict(self, train: sparse.csr_matrix, test: sparse.csr_matrix) -> np.ndarray:
        return self.classes[self.decision_function(train, test).argmax(axis=1)]


@compiled
def _solve(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    curvatures: np.ndarray,
    pace: float,
    signs: np.ndarray,
    multipliers: np.ndarray,
    weights: np.ndarray,
) -> None:
    size, intercept = len(signs), 0.0
    for row in range(size):
        if multipliers[row] > 0:
            intercept += multipliers[row] * signs[row]
            for i in range(offsets[row], offsets[row + 1]):
                weights[columns[i]] += multipliers[row] * signs[row] * values[i]
    lag = 0.0  # what the intercept still has to move
    order, random = np.arange(size), np.uint64(1)
    is_close = bool(multipliers.any())
    active, upper, lower = size, 0.05, -0.05
    for _ in range(_MOST_PASSES):
        saw_all, highest, lowest, kept = active == size, 0.0, 0.0, 0
        intercept += pace * lag
        lag -= pace * lag
        if saw_all and is_close:  # few will move, and reading in order is quicker
            for place in range(size):
                order[place] = place
        else:
            for place in range(active - 1, 0, -1):
                random = random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                other = ((random >> np.uint64(32)) * np.uint64(place + 1)) >> np.uint64(32)
                order[place], order[other] = order[other], order[place]
        for place in range(active):
            row = order[place]
            margin = intercept
            for i in range(offsets[row], offsets[row + 1]):
                margin += weights[columns[i]] * values[i]
            gradient, old = signs[row] * margin - 1, multipliers[row]
            if (old == 0 and gradient > upper) or (old == 1 and gradient < lower):
                continue
            order[place], order[kept] = order[kept], row
            kept += 1
            new = min(max(old - _RELAXATION * gradient / curvatures[row], 0.0), 1.0)
            if new != old:
                highest, lowest = max(highest, gradient), min(lowest, gradient)
                multipliers[row], step = new, (new - old) * signs[row]
                intercept += pace * step
                lag += (1 - pace) * step
                for i in range(offsets[row], offsets[row + 1]):
                    weights[columns[i]] += step * values[i]
        active, is_close = kept, highest - lowest + pace * abs(lag) <= _TOLERANCE
        if is_close:
            if saw_all:
                break
            active = size
        upper, lower = max(highest, _TOLERANCE), min(lowest, -_TOLERANCE)
    weights[-1] = intercept
