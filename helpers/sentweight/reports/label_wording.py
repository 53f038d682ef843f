"""What a report says differently when documents have several labels."""

from typing import NamedTuple

import numpy as np

from sentweight.reports.evaluation import Evaluation
from sentweight.validation.labels import has_several


class Wording(NamedTuple):
    """A report's words, and the answer for all documents that a model has to beat."""

    score: str  # the name of micro-F1
    got: str  # before "3 of 5 documents right"
    categories: str  # after "5 documents"
    guess: str
    guesses: np.ndarray
    hidden_columns: tuple[str, ...] = ()  # of the table of systems, for lack of room


def wording(evaluation: Evaluation) -> Wording:
    word = _for_several if has_several(evaluation.truth) else _for_one
    return word(evaluation.truth, evaluation.sizes)


def counted(number: int, one: str, many: str = "") -> str:
    """A number and its noun.

    >>> counted(1, "label"), counted(1200, "miss", "misses")
    ('1 label', '1,200 misses')
    """
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def _for_one(truth: np.ndarray, sizes: np.ndarray) -> Wording:
    return Wording(
        score="accuracy",
        got="got",
        categories=f"in {counted(int(np.count_nonzero(sizes)), 'category', 'categories')}",
        guess="the largest category",
        guesses=np.full_like(truth, sizes.argmax()),
    )


def _for_several(truth: np.ndarray, sizes: np.ndarray) -> Wording:
    # Guess as many of the commonest labels as give the best micro-F1.
    commonest = np.argsort(-sizes, kind="stable")
    right = sizes[commonest].cumsum()
    claimed = len(truth) * np.arange(1, len(sizes) + 1)
    count = (right / (sizes.sum() + claimed)).argmax() + 1
    guesses = np.zeros_like(truth)
    guesses[:, commonest[:count]] = True
    return Wording(
        score="micro-F1",
        got="got all the labels of",
        categories=f"with {counted(int(np.count_nonzero(sizes)), 'label')}",
        guess="the commonest label" if count == 1 else f"the {count} commonest labels",
        guesses=guesses,
        hidden_columns=("worst_fold", "best_fold"),
    )
