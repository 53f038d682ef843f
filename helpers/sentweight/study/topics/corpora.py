"""Lesson 1: what the corpora hold."""

from functools import cached_property

import pandas as pd

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Topic
from sentweight.study.experiments import threads
from sentweight.study.experiments.published import published
from sentweight.study.figures import overview


class Corpora(Topic):
    """What the corpora hold, before any classifier sees them.

    Lesson 1. Tables: ``paper_sizes``, the paper's Table 1; ``leaks``, the test documents whose
    subject or post is also in training. ``Corpora.show_system(lesson)`` draws Fig. 1.
    """

    @staticmethod
    def show_system(lesson: Lesson, description: str = "") -> None:
        lesson.show("fig1_system", overview.plot_system(), description)

    @cached_property
    def paper_sizes(self) -> pd.DataFrame:
        return published("korean_corpus")

    @cached_property
    def leaks(self) -> pd.DataFrame:
        keys = {"same subject (%)": threads.thread_numbers, "same post (%)": threads.post_numbers}
        shares = [
            [threads.leaked_share(key(each.documents), each.splits) for key in keys.values()]
            for each in self.datasets
        ]
        return 100 * pd.DataFrame(shares, [each.name for each in self.datasets], list(keys))
