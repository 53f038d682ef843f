"""Lesson 13: measures of sentences, side by side."""

from typing import Any, ClassVar

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Plots, Topic
from sentweight.study.experiments.leaderboard import leaderboard
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures import gain_figures, gain_tables


class Leaderboard(Topic):
    """The built-in measures, the given ones and two controls, against the basis system.

    Lesson 13. ``measures`` is a dict of them by name. Tables: ``gains``, ``table``. Figure:
    "leaderboard".
    """

    _plots: ClassVar[Plots] = {
        "leaderboard": lambda self: gain_figures.plot_leaderboard(self.gains)
    }

    def __init__(
        self,
        lesson: Lesson,
        *datasets: Dataset,
        classifier: str = "svm",
        measures: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(lesson, *datasets)
        self.gains = self._stack(leaderboard, classifier, measures or {}, lesson.workers.n_jobs)
        self.table = gain_tables.leaderboard_table(self.gains)
