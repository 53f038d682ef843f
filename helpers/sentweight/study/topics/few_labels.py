"""Lesson 14: learning curves."""

from functools import cached_property
from itertools import product
from typing import Any, ClassVar

import pandas as pd

from sentweight._progress import progress
from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Plots, Topic, sample_parts
from sentweight.study.experiments.few_labels import (
    BLEND,
    ENCODER,
    UNLABELLED,
    WORDS,
    score_with_labels,
)
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures import categorizer_figures


class FewLabels(Topic):
    """Learning curves on samples of each first split; with no encoder, of words alone.

    Lesson 14. Table: ``curves``. Figure: "curves".
    """

    _plots: ClassVar[Plots] = {
        "curves": lambda self: categorizer_figures.plot_learning_curves(self.curves)
    }

    def __init__(self, lesson: Lesson, *datasets: Dataset, encoder: Any = None) -> None:
        super().__init__(lesson, *datasets)
        self._encoder = encoder
        self._systems = [WORDS, WORDS + UNLABELLED]
        self._systems += [ENCODER, BLEND, BLEND + UNLABELLED] if encoder else []

    def sample(self, dataset: Dataset, train: int, test: int) -> pd.DataFrame:
        """At most so many documents of each part, marked in ``split``."""
        return pd.concat(sample_parts(dataset, train, test))

    @cached_property
    def curves(self) -> pd.DataFrame:
        def curve(dataset: Dataset) -> pd.DataFrame:
            documents = self.sample(dataset, 3000, 1000)
            rows: list[dict[str, Any]] = []
            train, test = (documents[documents["split"] == name] for name in ("train", "test"))
            draws = range(self.lesson.seed, self.lesson.seed + 1 + (self.lesson.grid == "full"))
            cases = list(product((2, 5, 10, 20), draws))
            for labels, seed in progress(cases, description=f"Fitting on {dataset.name}"):
                rows += score_with_labels(train, test, labels, seed, self._systems, self._encoder)
            columns = ["system", "labels", "seed", "accuracy", "used_unlabelled"]
            return pd.DataFrame(rows)[columns].assign(corpus=dataset.name)

        return self._stack(curve)
