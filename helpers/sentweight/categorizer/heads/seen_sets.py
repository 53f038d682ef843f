"""With several labels that hardly ever combine anew: choose among the sets seen in training."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from sentweight.categorizer.storage.checks import checked_marks, checked_number, require

_FEWEST_DOCUMENTS = 30
# Of the documents with several labels, the share whose combination may be their own.
_MOST_NEW = 0.05
_MOST_NEW_IN_TREE = 0.25
_SETS_A_LABEL_IN_TREE = 1.5  # a strict tree has at most one; a shared branch adds a few
_ENOUGH_HELD_OUT = 1000
_CELLS_AT_ONCE = 2**20


class SeenSets(NamedTuple):
    marks: sparse.csr_matrix  # sets by labels
    sharpness: float = 1.0  # below 1 where labels repeat each other's evidence

    def best(self, gains: np.ndarray) -> np.ndarray:
        """For each document, the marks of the set whose labels' gains have the highest sum."""
        chosen = np.concatenate([sums.argmax(axis=1) for sums in self._sums(gains)])
        return self.marks[chosen].toarray()

    def log_probabilities(self, marks: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
        """Of each document's set: a softmax, over the sets, of their labels' summed log odds."""
        from scipy.special import logsumexp

        logits = self.sharpness * log_odds
        totals = np.concatenate([logsumexp(sums, axis=1) for sums in self._sums(logits)])
        return np.minimum((marks * logits).sum(axis=1) - totals, 0)

    def calibrated(self, marks: np.ndarray, log_odds: np.ndarray) -> "SeenSets":
        """With the sharpness that makes these held-out documents' sets likeliest."""
        from scipy.optimize import minimize_scalar

        sample = slice(None, None, 1 + len(marks) // _ENOUGH_HELD_OUT)

        def loss(sharpness: float) -> float:
            trial = SeenSets(self.marks, sharpness)
            return -trial.log_probabilities(marks[sample], log_odds[sample]).sum()

        best = minimize_scalar(loss, bounds=(0.1, 1), options={"xatol": 0.01})
        return SeenSets(self.marks, float(best.x))

    def record(self) -> dict[str, Any]:
        return {"sets": self.marks.tolil().rows.tolist(), "sharpness": self.sharpness}

    @classmethod
    def from_record(cls, record: dict[str, Any], n_labels: int) -> "SeenSets":
        require(record["sets"], "no sets of labels")
        marks = checked_marks(record["sets"], n_labels)
        return cls(marks, checked_number(record["sharpness"], least=0))

    def _sums(self, values: np.ndarray) -> Iterator[np.ndarray]:
        """Documents by sets, a batch of documents at a time."""
        n_batches = 1 + len(values) * self.marks.shape[0] // _CELLS_AT_ONCE
        return (batch @ self.marks.T for batch in np.array_split(values, n_batches))


def closed_sets(marks: np.ndarray, has_group: bool) -> SeenSets | None:
    """The documents' sets of labels, unless a new document may well have another.

    As in Good and Turing's estimate, the sets that were seen once stand for those to come.
    ``has_group`` says that every document has exactly one of some labels, as at a tree's top.
    """
    packed = np.packbits(marks, axis=1)
    _, firsts, counts = np.unique(packed, axis=0, return_index=True, return_counts=True)
    sets = marks[firsts]

    # A label's only document brings a new label, and says nothing of new combinations.
    sizes = marks.sum(axis=0)
    telling = ~sets[:, sizes == 1].any(axis=1)
    if counts[telling].sum() < _FEWEST_DOCUMENTS:
        return None

    is_tree = has_group and telling.sum() <= _SETS_A_LABEL_IN_TREE * np.count_nonzero(sizes > 1)
    most_new = _MOST_NEW_IN_TREE if is_tree else _MOST_NEW
    combinations = counts[telling & (sets.sum(axis=1) > 1)]
    if np.count_nonzero(combinations == 1) > most_new * combinations.sum():
        return None
    return SeenSets(sparse.csr_matrix(sets))
