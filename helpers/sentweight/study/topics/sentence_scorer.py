"""Lesson 5: scored sentences."""

from typing import ClassVar

import pandas as pd
from IPython.display import HTML, display

from sentweight.categorizer.explaining.shading import shaded_html
from sentweight.indexing import SentenceWeightVectorizer
from sentweight.study.course.examples import ENGLISH_POST
from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Plots, Topic
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures import term_figures


class SentenceScorer(Topic):
    """Scores sentences with the statistics of a dataset's first training part.

    Lesson 5. ``score(documents)`` gives the table of sentences, and ``shade(post)`` also displays
    it. Figure: "shaded_post".
    """

    _plots: ClassVar[Plots] = {
        "shaded_post": lambda self: term_figures.plot_shaded_post(
            self.score([ENGLISH_POST]), self._k1, self._k2, self.dataset.name
        )
    }

    def __init__(self, lesson: Lesson, dataset: Dataset, k1: float, k2: float) -> None:
        super().__init__(lesson, dataset)
        train, self._k1, self._k2 = dataset.splits[0].train, k1, k2
        vectorizer = SentenceWeightVectorizer(k1=k1, k2=k2)
        self.score = vectorizer.fit(dataset.corpus[train], dataset.labels[train]).score_sentences

    def shade(self, post: tuple[str, str]) -> pd.DataFrame:
        scored = self.score([post])
        display(HTML(shaded_html(*post, scored, (scored["score"] - 1) / (self._k1 + self._k2))))
        return scored
