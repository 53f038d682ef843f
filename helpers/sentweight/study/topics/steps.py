"""Lesson 11: from the paper's SVM to TextCategorizer."""

from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from sentweight.categorizer.features.term_statistics import concentrations
from sentweight.categorizer.sentences.weighting import TITLE_FIRST, plain_measures, sentence_weights
from sentweight.study.course.topic import Plots, Topic, rows_of
from sentweight.study.experiments.ablation import StepScores, score_steps
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures import categorizer_figures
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
