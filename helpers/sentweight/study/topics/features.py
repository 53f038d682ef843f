"""Lesson 4: what χ² selects."""

from functools import cached_property
from typing import ClassVar

import pandas as pd

from sentweight.study.course.topic import Plots, Topic, rows_of
from sentweight.study.experiments import terms
from sentweight.study.figures import term_figures


class Features(Topic):
    """What χ² selects from each first training part.

    Lesson 4. Table: ``top_terms``. Figure, for each dataset: "top_terms". ``coverage(sizes)`` is
    that of the test part by so many features.
    """

    _plots_by_dataset: ClassVar[Plots] = {
        "top_terms": lambda self, of: term_figures.plot_category_terms(rows_of(self.top_terms, of))
    }

    @cached_property
    def top_terms(self) -> pd.DataFrame:
        return self._stack(terms.category_terms, 6)

    def coverage(self, sizes: list[int]) -> pd.DataFrame:
        return self._stack(terms.coverage, sizes)
