"""What the lessons' objects have in common."""

from collections.abc import Callable
from typing import Any, ClassVar

import pandas as pd

from sentweight.study.course.classroom import brief_errors
from sentweight.study.course.fitness import check_content_words
from sentweight.study.course.lesson import Lesson
from sentweight.study.experiments.protocol import Dataset


class Topic:
    """Holds a lesson's datasets, and computes each table when it is first asked for."""

    _needs_content_words: ClassVar[bool] = False  # as the papers' system does

    def __init__(self, lesson: Lesson, dataset: Dataset, *others: Dataset) -> None:
        self.lesson, self.dataset, self.datasets = lesson, dataset, [dataset, *others]
        for each in self.datasets:
            if self._needs_content_words and each.name in lesson.file_rows:
                with brief_errors():
                    check_content_words(each)

    def _stack(self, table_of: Callable[..., pd.DataFrame], *arguments: Any) -> pd.DataFrame:
        return pd.concat([table_of(each, *arguments) for each in self.datasets], ignore_index=True)


def rows_of(table: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    return table[table["corpus"] == dataset.name]
