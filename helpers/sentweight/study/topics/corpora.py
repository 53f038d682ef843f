"""Lesson 1: what the corpora hold."""

from functools import cached_property
from typing import ClassVar

import pandas as pd

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Plots, Topic
from sentweight.study.experiments import description, threads
from sentweight.study.experiments.published import published
from sentweight.study.figures import corpus_figures, overview


class Corpora(Topic):
    """What the corpora hold, before any classifier sees them.

    Lesson 1. Tables: ``sizes``, ``paper_sizes``, ``summary``, ``cross_posts``, ``leaks``. Figures:
    "categories", "lengths". ``Corpora.show_system(lesson)`` draws Fig. 1.
    """

    _plots: ClassVar[Plots] = {
        "categories": lambda self: corpus_figures.plot_categories(self.sizes),
        "lengths": lambda self: corpus_figures.plot_lengths(self.datasets),
    }

    @staticmethod
    def show_system(lesson: Lesson, description: str = "") -> None:
        lesson.show("fig1_system", overview.plot_system(), description)

    @cached_property
    def sizes(self) -> pd.DataFrame:
        return self._stack(description.category_sizes)

    @cached_property
    def paper_sizes(self) -> pd.DataFrame:
        return published("korean_corpus")

    @cached_property
    def summary(self) -> pd.DataFrame:
        return pd.DataFrame(map(description.corpus_summary, self.datasets))

    @cached_property
    def cross_posts(self) -> pd.DataFrame:
        return pd.DataFrame(map(description.cross_posts, self.datasets))

    @cached_property
    def leaks(self) -> pd.DataFrame:
        keys = {"same subject (%)": threads.thread_numbers, "same post (%)": threads.post_numbers}
        shares = [
            [threads.leaked_share(key(each.documents), each.splits) for key in keys.values()]
            for each in self.datasets
        ]
        return 100 * pd.DataFrame(shares, [each.name for each in self.datasets], list(keys))
