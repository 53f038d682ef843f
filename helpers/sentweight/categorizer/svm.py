"""One-against-the-rest linear SVMs, all trained in the same passes over the documents.

Dual coordinate descent for the squared hinge loss: Hsieh, Chang, Lin, Keerthi and Sundararajan,
"A dual coordinate descent method for large-scale linear SVM", ICML 2008.
"""

import numpy as np
from scipy import sparse

from sentweight._parallel import compiled


def train_svm(
    vectors: sparse.csr_matrix, categories: np.ndarray, costs: np.ndarray, width: int, passes: int
) -> tuple[np.ndarray, np.ndarray]:
    """The weights, terms by ``width`` categories, and the intercepts.

    ``costs`` is the usual C for each document; a document of cost 0 is left out.
    """
    random = np.random.default_rng(0)
    weights = np.zeros((vectors.shape[1], width), np.float32)
    intercepts = np.zeros(width, np.float32)
    duals = np.zeros((len(categories), width), np.float32)
    matrix = vectors.data, vectors.indices, vectors.indptr
    for _ in range(passes):
        order = random.permutation(np.flatnonzero(costs))
        _descend(*matrix, categories, costs, order, duals, weights, intercepts)
    return weights, intercepts


@compiled
def _descend(
    values: np.ndarray,
    indices: np.ndarray,
    offsets: np.ndarray,
    categories: np.ndarray,
    costs: np.ndarray,
    order: np.ndarray,
    duals: np.ndarray,
    weights: np.ndarray,
    intercepts: np.ndarray,
) -> None:
    width = len(intercepts)
    scores, steps = np.empty(width, np.float32), np.empty(width, np.float32)
    for row in order:
        scores[:] = intercepts
        square = 1.0  # of the intercept's constant feature
        for i in range(offsets[row], offsets[row + 1]):
            value, term = values[i], np.uint32(indices[i])
            square += value * value
            for category in range(width):
                scores[category] += value * weights[term, category]
        ridge = 0.5 / costs[row]
        for category in range(width):
            sign = 1.0 if category == categories[row] else -1.0
            dual = duals[row, category]
            gradient = sign * scores[category] - 1 + ridge * dual
            duals[row, category] = max(dual - gradient / (square + ridge), 0.0)
            steps[category] = sign * (duals[row, category] - dual)
        if steps.any():
            intercepts += steps
            for i in range(offsets[row], offsets[row + 1]):
                value, term = values[i], np.uint32(indices[i])
                for category in range(width):
                    weights[term, category] += value * steps[category]
