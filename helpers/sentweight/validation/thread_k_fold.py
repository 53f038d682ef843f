"""``ThreadKFold``: the folds of ``compare`` and ``evaluate``, for scikit-learn's own tools."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import check_random_state

from sentweight.validation.labelled import as_labelled
from sentweight.validation.protocols import plan_splits


class ThreadKFold(BaseCrossValidator):
    """Stratified folds that keep threads, near-copies and any ``groups`` whole.

    Give it as ``cv`` to ``GridSearchCV``, ``cross_val_score`` or ``learning_curve``, so that no
    document is scored by a model that has seen a reply to it or a copy of it.

    Parameters
    ----------
    n_splits : int
        The number of folds, at least 2.
    random_state : int, RandomState or None
        Decides the folds. With the same number, ``compare`` makes the same ones.

    Examples
    --------
    >>> import sentweight as sw
    >>> from sklearn.model_selection import cross_val_score
    >>> posts, model = sw.load_corpus("sample-en"), sw.paper_pipeline("rocchio")
    >>> len(cross_val_score(model, posts, posts["label"], cv=sw.ThreadKFold(3)))
    3
    """

    __metadata_request__split: ClassVar = {"groups": True}

    def __init__(self, n_splits: int = 5, random_state: Any = 0) -> None:
        self.n_splits = n_splits
        self.random_state = random_state

    def split(
        self, X: Any, y: Any = None, groups: Any = None
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The positions of the training and the test documents of each fold.

        ``X`` is the documents in any form, and ``y`` one label for each or several. ``groups``
        has a value for each document, such as its customer; case and spacing do not count.
        """
        if y is None:
            raise ValueError("ThreadKFold needs the labels y, to spread each category over folds.")
        seed = self._seed()
        splits = plan_splits(as_labelled(X, y), "threads", self.n_splits, groups, seed).splits
        if len(splits) < self.n_splits:
            raise ValueError(
                f"n_splits is {self.n_splits}, but the documents make only {len(splits)} threads "
                "or groups."
            )
        random = np.random.default_rng(seed)
        for train, test in splits:
            # learning_curve trains on the first rows, and a corpus is often sorted by category.
            yield random.permutation(train), test

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """The number of folds."""
        return self.n_splits

    def _seed(self) -> int:
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(2**31 - 1))
