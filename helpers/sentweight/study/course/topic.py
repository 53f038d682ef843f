"""What the lessons' objects have in common."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from sentweight._options import check_choice
from sentweight.study.course.lesson import Lesson
from sentweight.study.experiments.protocol import Dataset

Plots = dict[str, Callable[..., Any]]


class Topic:
    """Holds a lesson's datasets, computes each table when it is first asked for, and draws."""

    _plots: ClassVar[Plots] = {}
    _plots_by_dataset: ClassVar[Plots] = {}

    def __init__(self, lesson: Lesson, dataset: Dataset, *others: Dataset) -> None:
        self.lesson, self.dataset, self.datasets = lesson, dataset, [dataset, *others]

    def show(self, name: str, description: str = "") -> None:
        """Draw, save and display a figure; ``description`` is its alt text."""
        check_choice("figure", name, [*self._plots, *self._plots_by_dataset])
        if name in self._plots:
            return self.lesson.show(name, self._plots[name](self), description)
        for dataset in self.datasets:
            figure = self._plots_by_dataset[name](self, dataset)
            self.lesson.show(f"{name}_{self._suffix(dataset)}", figure, description)

    def _suffix(self, dataset: Dataset) -> str:
        """What tells a dataset's files from the others': its language, or else its name."""
        first = next(each for each in self.datasets if each.language == dataset.language)
        return dataset.language if dataset is first else dataset.name

    def _stack(self, table_of: Callable[..., pd.DataFrame], *arguments: Any) -> pd.DataFrame:
        return pd.concat([table_of(each, *arguments) for each in self.datasets], ignore_index=True)


def sample_parts(dataset: Dataset, train: int, test: int) -> list[pd.DataFrame]:
    """At most so many documents of each part of the first split, shuffled."""
    parts = zip(dataset.splits[0], (train, test), ("train", "test"), strict=True)
    shuffle = np.random.default_rng(dataset.seed).permutation
    return [
        dataset.documents.iloc[shuffle(rows)[:size]].assign(split=name)
        for rows, size, name in parts
    ]


def rows_of(table: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    return table[table["corpus"] == dataset.name]
