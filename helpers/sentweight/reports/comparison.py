"""What ``compare`` returns: the systems' scores, and which of their differences are real."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from sentweight._files import write_text
from sentweight.reports import comparison_views
from sentweight.reports.held_out import HeldOut
from sentweight.validation.labels import decode
from sentweight.validation.protocols import Plan
from sentweight.validation.scores import accuracy, average_scores
from sentweight.validation.significance import adjusted, paired_gain

ONLY_CORPUS = None  # the key of a corpus that was given alone, without a name


@dataclass(frozen=True, eq=False)
class CorpusResult:
    """Every system's answers on one corpus, and the tables that follow from them."""

    index: pd.Index
    categories: np.ndarray
    truth: np.ndarray
    plan: Plan
    held_out: dict[str, HeldOut]

    def scores(self, systems: list[str]) -> pd.DataFrame:
        truth, rows = self.truth[self.plan.tested], []
        for name in systems:
            answers = self.held_out[name]
            row = average_scores(truth, answers.predicted)
            row |= {"accuracy": accuracy(truth, answers.predicted), "seconds": answers.seconds}
            rows.append(row)
        columns = ["accuracy", "micro_f1", "macro_f1", "seconds"]
        return pd.DataFrame(rows, _system_index(systems), columns)

    def gains(self, baseline: str, rivals: list[str], metric: str, seed: int) -> pd.DataFrame:
        truth, clusters = self.truth[self.plan.tested], self.plan.clusters[self.plan.tested]
        predicted = {name: each.predicted for name, each in self.held_out.items()}
        gains = [
            paired_gain(truth, predicted[baseline], predicted[name], clusters, metric, seed)
            for name in rivals
        ]
        rows = [(g.gain, g.low, g.high, g.p_value, g.verdict) for g in adjusted(gains)]
        return pd.DataFrame(rows, _system_index(rivals), ["points", "low", "high", "p", "verdict"])

    def predictions(self) -> pd.DataFrame:
        rows = self.plan.tested
        columns = {"label": decode(self.truth[rows], self.categories), "fold": self.plan.folds}
        for name, answers in self.held_out.items():
            columns[name] = decode(answers.predicted, self.categories)
        return pd.DataFrame(columns, self.index[rows]).iloc[np.argsort(rows, kind="stable")]

    def in_words(self) -> str:
        return f"{len(np.unique(self.plan.tested)):,} documents by {self.plan.in_words()}"


class Comparison:
    """What ``compare`` found. For a dict of corpora, each table's first level is the corpus.

    Attributes
    ----------
    scores : DataFrame
        By system, the baseline first: ``accuracy``, ``micro_f1`` and ``macro_f1`` in per cent,
        and ``seconds``, tagging included.
    gains : DataFrame
        By system, over the baseline: ``points`` of the metric, their 95% interval from ``low`` to
        ``high``, ``p`` after Holm's adjustment, and a ``verdict``: better, worse or unclear.
    predictions : DataFrame
        By test document: ``label``, ``fold`` and each system's answer; lists, if the labels are.
    """

    def __init__(
        self, corpora: Mapping[Any, CorpusResult], systems: list[str], metric: str, seed: int
    ) -> None:
        self._corpora, self._systems, self._metric, self._seed = corpora, systems, metric, seed
        baseline, *rivals = systems
        results = corpora.values()
        self.scores = self._stack([each.scores(systems) for each in results])
        self.gains = self._stack([each.gains(baseline, rivals, metric, seed) for each in results])
        self.predictions = self._stack([each.predictions() for each in results])

    @property
    def estimators(self) -> dict[Any, Any]:
        """By system, the fitted estimator of each fold; for a dict of corpora, by corpus first.

        They are there only if ``compare`` was given ``keep_estimators=True``.
        """
        kept = {
            corpus: {name: answers.findings for name, answers in result.held_out.items()}
            for corpus, result in self._corpora.items()
        }
        if not any(each[self._systems[0]] for each in kept.values()):
            raise AttributeError("No estimators were kept: give compare keep_estimators=True.")
        return kept.get(ONLY_CORPUS, kept)

    def against(self, baseline: str) -> "Comparison":
        """The same predictions with another system as the baseline. Nothing is fitted again."""
        if baseline not in self._systems:
            raise ValueError(f"No system is called {baseline!r}; there are {self._systems}.")
        rivals = [name for name in self._systems if name != baseline]
        return Comparison(self._corpora, [baseline, *rivals], self._metric, self._seed)

    def plot(self, ax: Any = None) -> Any:
        """The gains and their intervals. For a vector figure, ``.figure.savefig("gains.pdf")``.

        Returns Matplotlib axes, and needs the ``lessons`` extra.
        """
        return comparison_views.plot(self.gains, self._systems[0], ax, self._metric)

    def to_latex(self, path: str | PathLike[str] | None = None) -> str:
        """A table for LaTeX's booktabs package; also written to ``path``, if that is given."""
        text = comparison_views.latex(self._table(), self._method())
        if path is not None:
            write_text(path, text)
        return text

    def __repr__(self) -> str:
        return comparison_views.text(self._table(), self._method())

    def _repr_html_(self) -> str:
        return comparison_views.html(self._table(), self._method())

    def _table(self) -> pd.DataFrame:
        return comparison_views.table(self.scores, self.gains, self._metric)

    def _method(self) -> str:
        gains = (
            f"Gains are points of {comparison_views.METRICS[self._metric]} over the first system. "
            "Intervals resample whole threads; p is adjusted by Holm's method"
        )
        if ONLY_CORPUS in self._corpora:
            return f"Tested on {self._corpora[ONLY_CORPUS].in_words()}. {gains}."
        tested = [f"{name}: tested on {each.in_words()}." for name, each in self._corpora.items()]
        return f"{' '.join(tested)} {gains} within each corpus."

    def _stack(self, tables: list[pd.DataFrame]) -> pd.DataFrame:
        """A table for each corpus, as one."""
        if ONLY_CORPUS in self._corpora:
            return tables[0]
        flat = [table.set_axis(table.index.to_flat_index()) for table in tables]
        return pd.concat(flat, keys=list(self._corpora), names=["corpus"])


def _system_index(names: list[str]) -> pd.Index:
    return pd.Index(names, name="system", tupleize_cols=False)
