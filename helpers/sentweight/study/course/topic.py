"""What the lessons' objects have in common."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from sentweight.study.course.lesson import Lesson
from sentweight.study.experiments.protocol import Dataset


class Topic:
    """Holds a lesson's datasets, and computes each table when it is first asked for."""

    def __init__(self, lesson: Lesson, dataset: Dataset, *others: Dataset) -> None:
        self.lesson, self.dataset, self.datasets = lesson, dataset, [dataset, *others]

    def _stack(self, table_of: Callable[..., pd.DataFrame], *arguments: Any) -> pd.DataFrame:
        return pd.concat([table_of(each, *arguments) for each in self.datasets], ignore_index=True)


def rows_of(table: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    return table[table["corpus"] == dataset.name]
