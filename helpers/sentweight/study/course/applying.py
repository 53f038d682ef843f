"""The objects of lessons 11 to 14: TextCategorizer, a user's documents and a user's ideas."""

import warnings
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from sentweight._files import write_text
from sentweight._progress import progress
from sentweight.categorizer import TextCategorizer
from sentweight.categorizer.features.term_statistics import concentrations
from sentweight.categorizer.sentences.weighting import TITLE_FIRST, plain_measures, sentence_weights
from sentweight.reports.evaluation import evaluate
from sentweight.reports.evaluation_views import SYSTEMS, evaluation_html, verdicts
from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Plots, Topic, rows_of, sample_parts
from sentweight.study.experiments.ablation import StepScores, score_steps
from sentweight.study.experiments.few_labels import (
    BLEND,
    ENCODER,
    UNLABELLED,
    WORDS,
    score_with_labels,
)
from sentweight.study.experiments.leaderboard import leaderboard
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures import categorizer_figures, gain_figures, gain_tables
from sentweight.text import analyse_words
from sentweight.validation.reliability import calibration_error, reliability


class Steps(Topic):
    """From the paper's SVM to TextCategorizer, one change at a time, on each first split.

    Lesson 11. Tables: ``scores``, ``reliability``. Figures: "steps", "accuracy_and_time",
    "reliability". Methods: ``concentration(document_counts)`` in categories of 100 documents,
    ``sentence_weights(post)``, ``calibration_error(dataset)``.
    """

    _plots: ClassVar[Plots] = {
        "steps": lambda self: categorizer_figures.plot_steps(self.scores),
        "accuracy_and_time": lambda self: categorizer_figures.plot_accuracy_and_time(self.scores),
        "reliability": lambda self: categorizer_figures.plot_reliability(self.reliability),
    }

    def concentration(self, document_counts: pd.DataFrame) -> np.ndarray:
        return concentrations(document_counts.to_numpy(), np.full(document_counts.shape[1], 100))

    def sentence_weights(self, post: tuple[str, str]) -> pd.DataFrame:
        words = analyse_words([post])
        weights = sentence_weights(words, plain_measures(words), TITLE_FIRST)
        return words.sentence_table()[["kind", "text"]].assign(weight=weights)

    @cached_property
    def _fitted(self) -> dict[Dataset, StepScores]:
        return {dataset: score_steps(dataset) for dataset in self.datasets}

    @cached_property
    def scores(self) -> pd.DataFrame:
        return self._stack(lambda each: self._fitted[each].scores)

    @cached_property
    def reliability(self) -> pd.DataFrame:
        def bins(dataset: Dataset) -> pd.DataFrame:
            last = self._fitted[dataset].last
            right = last.predicted == dataset.labels[dataset.splits[0].test]
            return reliability(np.asarray(last.confidence), right).assign(corpus=dataset.name)

        return self._stack(bins)

    def calibration_error(self, dataset: Dataset) -> float:
        return calibration_error(rows_of(self.reliability, dataset))


class Assessment(Topic):
    """What ``sentweight evaluate`` finds on a dataset.

    Lesson 12. Tables: ``systems``, ``headline``, ``categories``, ``verdicts``, ``mistakes``, and
    each document's ``confidence``. Figure: "routing". Methods: ``thresholds(levels)``,
    ``write_report(path)``.
    """

    _plots: ClassVar[Plots] = {
        "routing": lambda self: categorizer_figures.plot_routing(
            self.confidence, self._found.predicted["categorizer"] == self._found.truth
        )
    }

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


class FewLabels(Topic):
    """Learning curves on samples of each first split; with no encoder, of words alone.

    Lesson 14. Table: ``curves``. Figure: "curves".
    """

    _plots: ClassVar[Plots] = {
        "curves": lambda self: categorizer_figures.plot_learning_curves(self.curves)
    }

    def __init__(self, lesson: Lesson, *datasets: Dataset, encoder: Any = None) -> None:
        super().__init__(lesson, *datasets)
        self._encoder = encoder
        self._systems = [WORDS, WORDS + UNLABELLED]
        self._systems += [ENCODER, BLEND, BLEND + UNLABELLED] if encoder else []

    def sample(self, dataset: Dataset, train: int, test: int) -> pd.DataFrame:
        """At most so many documents of each part, marked in ``split``."""
        return pd.concat(sample_parts(dataset, train, test))

    @cached_property
    def curves(self) -> pd.DataFrame:
        def curve(dataset: Dataset) -> pd.DataFrame:
            documents = self.sample(dataset, 3000, 1000)
            rows: list[dict[str, Any]] = []
            train, test = (documents[documents["split"] == name] for name in ("train", "test"))
            draws = range(self.lesson.seed, self.lesson.seed + 1 + (self.lesson.grid == "full"))
            cases = list(product((2, 5, 10, 20), draws))
            for labels, seed in progress(cases, description=f"Fitting on {dataset.name}"):
                rows += score_with_labels(train, test, labels, seed, self._systems, self._encoder)
            columns = ["system", "labels", "seed", "accuracy", "used_unlabelled"]
            return pd.DataFrame(rows)[columns].assign(corpus=dataset.name)

        return self._stack(curve)
