"""Which documents are most worth a label."""

import numpy as np
from scipy import sparse

CANDIDATES_EACH = 10


def varied_batch(worth: np.ndarray, vectors: sparse.csr_matrix, size: int) -> np.ndarray:
    """Rows in turn: the one of most worth, less its likeness to those that are chosen already.

    >>> varied_batch(np.array([0.9, 0.8, 0.5]), sparse.csr_matrix([[1, 0], [1, 0], [0, 1]]), 2)
    array([0, 2])
    """
    lengths = np.sqrt(vectors.multiply(vectors).sum(axis=1).A1).clip(1e-9)
    vectors = sparse.csr_matrix(vectors.multiply(1 / lengths[:, None]))
    columns = vectors.T.tocsr()
    likeness = np.zeros(len(worth))
    chosen = []
    for _ in range(min(size, len(worth))):
        best = np.argmax(worth - likeness)
        chosen.append(best)
        likeness = np.maximum(likeness, (vectors[best] @ columns).toarray()[0])
        likeness[best] = np.inf
    return np.array(chosen, dtype=int)
