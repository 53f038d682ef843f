"""Lesson 12: the evaluation of a reader's documents."""

import warnings
from pathlib import Path

from sentweight._files import write_text
from sentweight.categorizer import TextCategorizer
from sentweight.reports.evaluation import evaluate
from sentweight.reports.evaluation_views import SYSTEMS, evaluation_html, verdicts
from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Topic
from sentweight.study.experiments.protocol import Dataset


class Assessment(Topic):
    """What ``sentweight evaluate`` finds on a dataset.

    Lesson 12. Tables: ``systems``, ``headline``, ``categories``, ``verdicts``, ``mistakes``, and
    each document's ``confidence``. Methods: ``thresholds(levels)``, ``write_report(path)``.
    """

    def __init__(self, lesson: Lesson, dataset: Dataset) -> None:
        super().__init__(lesson, dataset)
        with warnings.catch_warnings(record=True) as notices:
            found = self._found = evaluate(dataset.documents, TextCategorizer(), seed=lesson.seed)
        for notice in notices:
            print(f"Warning: {notice.message}")
        self.systems = found.system_scores().assign(corpus=dataset.name)
        self.categories = found.category_scores().assign(corpus=dataset.name)
        self.headline = found.system_scores().set_index("system").rename(SYSTEMS).round(1)
        self.confidence, self.mistakes = found.confidence, found.mistakes()
        self.verdicts, self.thresholds = verdicts(found), found.thresholds

    def write_report(self, path: Path) -> None:
        write_text(path, evaluation_html(self._found, self.dataset.name))
