"""Lesson 11: from the paper's SVM to TextCategorizer."""

from functools import cached_property

import numpy as np
import pandas as pd

from sentweight.categorizer.features.term_statistics import concentrations
from sentweight.categorizer.sentences.weighting import TITLE_FIRST, plain_measures, sentence_weights
from sentweight.classifiers.paper import paper_pipeline
from sentweight.reports.baselines import recipe, sklearn_defaults
from sentweight.reports.held_out import HeldOut, predict_held_out
from sentweight.study.course.topic import Topic, rows_of
from sentweight.study.experiments.ablation import DEFAULTS, OURS, PAPER, RECIPE, Variant, steps
from sentweight.study.experiments.protocol import Dataset
from sentweight.text import analyse_words
from sentweight.validation.labelled import as_labelled
from sentweight.validation.reliability import calibration_error, reliability
from sentweight.validation.scores import average_scores


class Steps(Topic):
    """From the paper's SVM to TextCategorizer, one change at a time, on each first split.

    Lesson 11. Tables: ``scores``, ``reliability``. Methods: ``concentration(document_counts)`` in
    categories of 100 documents, ``sentence_weights(post)``, ``calibration_error(dataset)``.
    """

    def concentration(self, document_counts: pd.DataFrame) -> np.ndarray:
        return concentrations(document_counts.to_numpy(), np.full(document_counts.shape[1], 100))

    def sentence_weights(self, post: tuple[str, str]) -> pd.DataFrame:
        words = analyse_words([post])
        weights = sentence_weights(words, plain_measures(words), TITLE_FIRST)
        return words.sentence_table()[["kind", "text"]].assign(weight=weights)

    @cached_property
    def _answers(self) -> dict[Dataset, dict[str, HeldOut]]:
        return {dataset: _predict_with_each_step(dataset) for dataset in self.datasets}

    @cached_property
    def scores(self) -> pd.DataFrame:
        rows = []
        for dataset, answers in self._answers.items():
            truth = dataset.labels[dataset.splits[0].test]
            for system, answer in answers.items():
                f1 = average_scores(truth, answer.predicted)
                rows.append((dataset.name, system, f1["micro_f1"], f1["macro_f1"], answer.seconds))
        return pd.DataFrame(rows, columns=["corpus", "system", "accuracy", "macro_f1", "seconds"])

    @cached_property
    def reliability(self) -> pd.DataFrame:
        def bins(dataset: Dataset) -> pd.DataFrame:
            last = self._answers[dataset][OURS]
            right = last.predicted == dataset.labels[dataset.splits[0].test]
            return reliability(np.asarray(last.confidence), right).assign(corpus=dataset.name)

        return self._stack(bins)

    def calibration_error(self, dataset: Dataset) -> float:
        return calibration_error(rows_of(self.reliability, dataset))


def _predict_with_each_step(dataset: Dataset) -> dict[str, HeldOut]:
    """Fit the baselines and every step on the dataset's first split, from raw text."""
    language = dataset.language
    systems = {
        DEFAULTS: sklearn_defaults(),
        RECIPE: recipe(language),
        PAPER: paper_pipeline("svm", **dataset.analysis_settings),
    } | {name: Variant(language, design) for name, design in steps(language).items()}
    documents = as_labelled(dataset.documents, dataset.documents["label"])
    return predict_held_out(systems, documents, dataset.splits[:1])
