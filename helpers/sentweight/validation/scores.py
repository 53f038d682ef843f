"""Accuracy and F1 scores, in per cent, from labels that are encoded as in labels.py."""

import numpy as np

from sentweight.validation.labels import as_marks

F1_SCORES = ("micro_f1", "macro_f1", "f1_of_macro_means")


def is_right(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Which documents were given their label, or exactly their set of labels."""
    return (truth == predicted).reshape(len(truth), -1).all(axis=1)


def accuracy(truth: np.ndarray, predicted: np.ndarray) -> float:
    return 100 * float(is_right(truth, predicted).mean())


def category_sizes(labels: np.ndarray, n_categories: int) -> np.ndarray:
    """The documents that have each category."""
    categories, [marks] = as_marks(labels)
    sizes = np.zeros(n_categories, np.int64)
    sizes[categories] = marks.sum(axis=0)
    return sizes


def confusion(truth: np.ndarray, predicted: np.ndarray, n_categories: int) -> np.ndarray:
    """Counts with the true category in rows and the predicted one in columns."""
    cells = np.bincount(truth * n_categories + predicted, minlength=n_categories**2)
    return cells.reshape(n_categories, n_categories)


def category_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, np.ndarray]:
    """Precision, recall and F1 of each category that is true or predicted at least once."""
    categories, counts = _count(truth, predicted)
    right, true, claimed = counts
    seen = true + claimed > 0
    return {
        "category": categories[seen],
        "precision": _per_cent(right, claimed)[seen],
        "recall": _per_cent(right, true)[seen],
        "f1": _per_cent(2 * right, true + claimed)[seen],
    }


def average_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Micro-F1 (for one label, the accuracy), macro-F1, and the F1 of mean precision and recall.

    >>> scores = average_scores(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]))
    >>> {name: round(score, 1) for name, score in scores.items()}
    {'micro_f1': 75.0, 'macro_f1': 73.3, 'f1_of_macro_means': 78.9}
    """
    _, counts = _count(truth, predicted)
    return {score: float(f1_of_counts(score, *counts)) for score in F1_SCORES}


def f1_of_counts(
    score: str, right: np.ndarray, true: np.ndarray, claimed: np.ndarray
) -> np.ndarray:
    """One of ``F1_SCORES``, from counts of documents whose last axis is the category."""
    if score == "micro_f1":
        return _per_cent(2 * right.sum(axis=-1), (true + claimed).sum(axis=-1))

    n_seen = np.maximum((true + claimed > 0).sum(axis=-1), 1)
    if score == "macro_f1":
        return _per_cent(2 * right, true + claimed).sum(axis=-1) / n_seen

    precision = _per_cent(right, claimed).sum(axis=-1) / n_seen
    recall = _per_cent(right, true).sum(axis=-1) / n_seen
    return 2 * precision * recall / np.where(recall > 0, precision + recall, 1)


def _count(truth: np.ndarray, predicted: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """The categories, and the right, the true and the claimed documents of each."""
    categories, (true, claimed) = as_marks(truth, predicted)
    return categories, [marks.sum(axis=0) for marks in (true * claimed, true, claimed)]


def _per_cent(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return 100 * (part / np.maximum(whole, 1))
