"""Lesson 9: how tight and how far apart the categories are."""

from collections.abc import Iterable
from functools import cached_property

import pandas as pd

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Topic, rows_of
from sentweight.study.experiments import cohesion_curves, ko_claims, search
from sentweight.study.experiments.verdicts import Claim, noted_verdicts

_READINGS = {"dot": "inner product", "cosine": "cosine"}


class Cohesion(Topic):
    """Cohesion against each method's weight (Figs. 4 and 5), and its link to F1.

    Lesson 9. Tables: ``curves``, ``points``, ``correlations``, ``verdicts``.
    """

    _needs_content_words = True

    @cached_property
    def curves(self) -> pd.DataFrame:
        weights, workers = self.lesson.weights, self.lesson.workers
        return self._stack(cohesion_curves.cohesion_curves, weights, workers)

    @cached_property
    def _scores(self) -> pd.DataFrame:
        weights, workers = self.lesson.weights, self.lesson.workers
        return self._stack(search.weight_curves, weights, workers, cohesion_curves.PREDICTORS)

    @cached_property
    def points(self) -> pd.DataFrame:
        measure, workers = cohesion_curves.cohesion_and_f1, self.lesson.workers
        return self._stack(lambda each: measure(each, rows_of(self._scores, each), workers))

    @cached_property
    def correlations(self) -> pd.DataFrame:
        return cohesion_curves.rank_correlations(self.points)

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        readings = {
            name: noted_verdicts(self._claims(measure).set_index(["claim", "corpus"]))
            for measure, name in _READINGS.items()
        }
        return pd.concat(readings, axis=1)

    def _claims(self, measure: str) -> pd.DataFrame:
        orderings = ko_claims.cohesion_claims(self.curves, measure)
        predictions = ko_claims.prediction_claims(self.correlations, measure)
        return on_the_grid(self.lesson, [*orderings, *predictions])


def on_the_grid(lesson: Lesson, claims: Iterable[Claim]) -> pd.DataFrame:
    table = pd.DataFrame(claims)
    return table.assign(note=lesson.grid_note) if lesson.grid_note else table
