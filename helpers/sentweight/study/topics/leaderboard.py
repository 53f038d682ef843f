"""Lesson 13: measures and controls against the basis system, each weight chosen on validation."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sentweight.classifiers import paper_pipeline
from sentweight.reports.comparing import compare
from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Topic
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.variants import TITLE_CONTROL
from sentweight.study.figures.gain_tables import leaderboard_table
from sentweight.validation.thread_k_fold import ThreadKFold

_BASIS, _PAPER, _RANDOM = "Basis", "Sim + Cen, as in the paper", "Control: random weights"


class Leaderboard(Topic):
    """The built-in measures, the given ones and two controls, against the basis system.

    Lesson 13. ``measures`` is a dict of them by name, and each takes the best of ``weights``.
    Tables: ``gains``, ``table``. ``comparisons`` has the result of ``compare`` by corpus.
    """

    def __init__(
        self,
        lesson: Lesson,
        *datasets: Dataset,
        classifier: str = "svm",
        measures: Mapping[str, Any] | None = None,
        weights: Sequence[float] = (1.0, 3.0),
    ) -> None:
        super().__init__(lesson, *datasets)
        own = dict(measures or {})
        if taken := own.keys() & {_BASIS, _PAPER, TITLE_CONTROL, _RANDOM}:
            raise ValueError(f"The leaderboard has its own {min(taken)!r}: choose another name.")
        self._classifier, self._weights = classifier, weights
        self._measures = {"Position": "position", "TextRank": "textrank", "Learned": "learned"}
        self._measures |= own
        self.comparisons: dict[str, Any] = {}
        self.gains = self._stack(self._test)
        self.table = leaderboard_table(self.gains)

    def _test(self, dataset: Dataset) -> pd.DataFrame:
        """A row for each system: its weight, its score and its gain."""
        n_jobs, seed = self.lesson.workers.n_jobs, dataset.seed

        # Choose the weights on a quarter of the training threads.
        rows = dataset.splits[0].train
        training = dataset.documents.iloc[rows]
        learn, validation = next(ThreadKFold(4, seed).split(training, training["label"]))
        candidates = self._candidates(dataset)
        numbered = {str(number): each for number, each in enumerate(candidates.values())}
        inner = [(rows[learn], rows[validation])]  # of the whole corpus, which is tagged already
        scores = compare(numbered, dataset.documents, inner, n_jobs=n_jobs).scores["micro_f1"]
        scores.index = pd.MultiIndex.from_tuples(candidates)
        weights = dict(scores.groupby(level=0, sort=False).idxmax().tolist())

        # Later splits would test on the documents that chose the weights.
        splits = [(train, np.setdiff1d(test, rows[validation])) for train, test in dataset.splits]
        splits = [(train, test) for train, test in splits if len(test)]
        systems = {
            _BASIS: self._system(dataset),
            _PAPER: paper_pipeline(self._classifier, **dataset.analysis_settings),
            **{name: candidates[name, weight] for name, weight in weights.items()},
            TITLE_CONTROL: self._system(dataset, measures=[(_title, 2.0)]),
            _RANDOM: self._system(dataset, measures=[(_chance, 2.0)]),
        }
        result = compare(systems, dataset.documents, splits, n_jobs=n_jobs, random_state=seed)
        self.comparisons[dataset.name] = result

        table = result.scores[["micro_f1", "macro_f1"]].join(result.gains).reset_index()
        table.insert(1, "weight", table["system"].map(weights))
        table.insert(0, "corpus", dataset.name)
        return table.fillna({"verdict": "baseline"})

    def _candidates(self, dataset: Dataset) -> dict[tuple[str, float], Any]:
        of_paper = {
            (name, weight): self._system(dataset, **{option: weight})
            for name, option in (("Sim alone", "k1"), ("Cen alone", "k2"))
            for weight in self._weights
        }
        return of_paper | {
            (name, weight): self._system(dataset, measures=[(measure, weight)])
            for name, measure in self._measures.items()
            for weight in self._weights
        }

    def _system(self, dataset: Dataset, **options: Any) -> Any:
        return paper_pipeline(self._classifier, "basis", **dataset.analysis_settings, **options)


def _title(sentences: pd.DataFrame) -> pd.Series:
    return sentences["sentence"] == 0


def _chance(sentences: pd.DataFrame) -> list[float]:
    return [zlib.crc32(text.encode("utf-8", "replace")) / 2**32 for text in sentences["text"]]
