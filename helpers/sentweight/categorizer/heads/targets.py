"""What training aims at: each document's labels, and how much the document counts."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from sentweight.categorizer.features.term_statistics import row_sums

UNLABELLED = -1


@dataclass(frozen=True, eq=False)
class Targets:
    """The same for one label or several: ``marks`` has a 1 for each category of a document."""

    marks: sparse.csr_matrix  # documents by categories
    strata: np.ndarray  # to deal folds by: each document's category, its rarest, or UNLABELLED
    sample_weights: np.ndarray  # of the documents
    class_weights: np.ndarray  # of the categories

    @classmethod
    def from_categories(
        cls, categories: np.ndarray, sample_weights: np.ndarray, class_weights: np.ndarray
    ) -> "Targets":
        """From the number of each document's one category."""
        labelled = np.flatnonzero(categories != UNLABELLED)
        cells = np.ones(len(labelled), np.float32), (labelled, categories[labelled])
        marks = sparse.csr_matrix(cells, (len(categories), len(class_weights)))
        return cls(marks, categories, sample_weights, class_weights)

    def __len__(self) -> int:
        return len(self.strata)

    def __getitem__(self, rows: np.ndarray) -> "Targets":
        return Targets(
            self.marks[rows], self.strata[rows], self.sample_weights[rows], self.class_weights
        )

    @property
    def categories(self) -> np.ndarray:
        """With one label each: the number of each document's, or UNLABELLED."""
        return self.strata

    @property
    def n_categories(self) -> int:
        return len(self.class_weights)

    @property
    def labelled_rows(self) -> np.ndarray:
        return np.flatnonzero(self.strata != UNLABELLED)

    def sort_keys(self) -> list[Any]:
        """What tells equal texts apart, to sort them by."""
        return [self.strata, self.marks.tolil().rows, self.sample_weights]

    def votes(self, rows: np.ndarray) -> np.ndarray:
        """Each document's weight if it is among ``rows``, and otherwise 0."""
        return np.bincount(rows, minlength=len(self)) * self.sample_weights

    def sizes(self, votes: np.ndarray) -> np.ndarray:
        """The sum of each category's votes."""
        return votes @ self.marks

    def totals(
        self, vectors: sparse.csr_matrix, votes: np.ndarray, presence: bool = False
    ) -> sparse.csr_matrix:
        """The sum of each category's vectors, each taken ``votes`` times: see ``row_sums``."""
        members = sparse.csr_matrix(self.marks.T.multiply(votes.astype(np.float32)))
        members.eliminate_zeros()
        return row_sums(members, vectors, presence)

    def with_unlabelled(self, count: int) -> "Targets":
        categories = np.append(self.categories, np.full(count, UNLABELLED))
        sample_weights = np.append(self.sample_weights, np.ones(count))
        return Targets.from_categories(categories, sample_weights, self.class_weights)


def weighted_rows(sample_weight: Any, n_documents: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows that have any weight, and their weights, scaled to an average of 1."""
    if sample_weight is None:
        return np.arange(n_documents), np.ones(n_documents)
    weights = _as_weights(sample_weight, "sample_weight")
    if weights.shape != (n_documents,):
        raise ValueError(f"sample_weight must have a number for each of {n_documents} documents.")
    rows = np.flatnonzero(weights)
    if not len(rows):
        raise ValueError("Every sample_weight is zero.")
    return rows, weights[rows] / weights[rows].mean()


def as_class_weights(class_weight: Any, classes: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The argument ``class_weight`` as a number for each category."""
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, str) and class_weight == "balanced":
        return sizes.mean() / np.where(sizes > 0, sizes, sizes.mean())
    if not isinstance(class_weight, dict):
        raise ValueError(f'class_weight must be None, "balanced" or a dict, not {class_weight!r}.')
    if not _as_weights(list(class_weight.values()), "class_weight").all():
        raise ValueError("A class_weight must be above 0. To ignore a category, leave it out.")
    _check_names(class_weight, classes.tolist())
    return np.array([class_weight.get(each, 1) for each in classes.tolist()], float)


def _check_names(class_weight: dict[Any, float], classes: list[Any]) -> None:
    """A fold may lack a category, but a name of another type can never match."""
    for name in (name for name in class_weight if name not in classes):
        if isinstance(name, str) != isinstance(classes[0], str):
            raise ValueError(
                f"class_weight names {name!r}, but the labels are such as {classes[0]!r}. "
                "cross_val_predict and VotingClassifier number the labels from 0, in sorted "
                "order: with them, name the numbers."
            )
        message = f"class_weight names {name!r}, which no training document has."
        warnings.warn(message, stacklevel=6)


def _as_weights(values: Any, name: str) -> np.ndarray:
    try:
        weights = np.array(values, dtype=float)
    except (TypeError, ValueError):
        weights = np.array([np.nan])
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError(f"{name} must hold finite numbers, none of them negative.")
    return weights
