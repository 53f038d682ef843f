"""Lesson 8: Hadi et al.'s measures of similarity."""

from functools import cached_property

import numpy as np
import pandas as pd

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Topic
from sentweight.study.experiments import similarity
from sentweight.study.experiments.hadi_claims import measure_name
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.similarity import HADI_MEASURES, Measure, labels_of
from sentweight.study.figures import gain_tables, latex_tables


class Similarities(Topic):
    """Hadi et al.'s six measures: as they are, at unit length, and with sentence weighting.

    Lesson 8. Tables: ``scores``, ``category_f1``, ``wins``, ``gains``, ``intervals``.
    ``named(table)`` adds each measure's name, and ``agreement(first, second, unit_length)`` is
    the per cent of documents to which two similarities give one category.
    """

    _needs_content_words = True

    def __init__(self, lesson: Lesson, dataset: Dataset) -> None:
        super().__init__(lesson, dataset)
        changes: list[dict] = [{}, {"unit_length": True}, {"system": "proposed"}]
        measures = [each._replace(**change) for change in changes for each in HADI_MEASURES]
        self._predicted = similarity.predict_measures(dataset, measures, lesson.workers)
        self.scores, self.category_f1 = similarity.measure_scores(self._predicted, dataset)
        self.wins = similarity.win_counts(self.category_f1)

    def named(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(measure=[*map(measure_name, table["similarity"], table["weighting"])])

    def agreement(self, first: str, second: str, unit_length: bool) -> float:
        measures = (Measure(name, "tfidf", unit_length=unit_length) for name in (first, second))
        return 100 * np.equal(*(labels_of(self._predicted, each) for each in measures)).mean()

    @cached_property
    def gains(self) -> pd.DataFrame:
        pairs = {
            measure_name(*each[:2]): (
                labels_of(self._predicted, each),
                labels_of(self._predicted, each._replace(system="proposed")),
            )
            for each in HADI_MEASURES
        }
        gains = similarity.measure_gains(self._predicted, self.dataset, pairs)
        return gains.drop(columns="changed")

    @cached_property
    def intervals(self) -> pd.DataFrame:
        return gain_tables.interval_table(self.gains, by="comparison")

    def save_latex(self) -> None:
        """Write F1 by category and measure, and the gains with their intervals, as LaTeX."""
        measures = latex_tables.measures_by_category(self.dataset, self.category_f1, self.scores)
        self.lesson.outputs.save_latex("measures", measures)
        gains = latex_tables.measure_gains(self.dataset, self.gains)
        self.lesson.outputs.save_latex("sentence_gains", gains)
