"""The ``measures`` of a vectorizer: checking, fitting and calling them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from sentweight._options import check_choice, check_weight
from sentweight.indexing.built_in_measures import Learned, position, textrank
from sentweight.text import AnalysedCorpus

_BUILT_IN = {"position": position, "textrank": textrank, "learned": None}
_TAKEN = ("document", "sentence", "kind", "start", "end", "text", "terms", "sim", "cen", "score")


class Measures:
    """``(measure, weight)`` pairs, under the names of their columns.

    Each is named after itself, but never by a ``reserved`` name; unless ``names`` are given.
    """

    def __init__(
        self, pairs: Any, reserved: Sequence[str] = (), names: Sequence[str] | None = None
    ) -> None:
        if not isinstance(pairs, list | tuple) or not all(
            isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs
        ):
            raise ValueError(
                "measures must be a list of (measure, weight) pairs, such as "
                f'[("position", 1.0)], not {pairs!r}.'
            )
        self.weights: dict[str, float] = {}
        self._built_in: dict[str, Callable[..., np.ndarray] | None] = {}
        self._users: dict[str, Any] = {}
        self._as_given: dict[str, Any] = {}
        for place, (measure, weight) in enumerate(pairs):
            taken = [*_TAKEN, *reserved, *self.weights]
            name = names[place] if names else _free_name(measure, taken)
            self._as_given[name] = measure
            check_weight(f"The weight of the measure {name!r}", weight)
            self.weights[name] = weight
            if callable(measure) and not isinstance(measure, type):
                self._users[name] = measure
            else:
                check_choice("measure", measure, _BUILT_IN)
                self._built_in[name] = _BUILT_IN[measure]

    @property
    def given(self) -> dict[str, Any]:
        """By name: a built-in's own name, or the user's callable, fitted once ``fit`` has run."""
        return self._as_given | self._users

    def table(
        self, corpus: AnalysedCorpus, sim: np.ndarray, cen: np.ndarray
    ) -> pd.DataFrame | None:
        """What users' measures are given; None if there are none, since it takes time."""
        return sentence_rows(corpus, sim=sim, cen=cen) if self._users else None

    def fit(
        self, corpus: AnalysedCorpus, table: Any, labels: np.ndarray, categories: np.ndarray
    ) -> None:
        for name, function in self._built_in.items():
            self._built_in[name] = function or Learned(corpus, categories)
        for name, measure in self._users.items():
            if hasattr(measure, "fit"):
                self._users[name] = clone(measure, safe=False)
                self._users[name].fit(table.reset_index(drop=True), labels.copy())

    def values(self, corpus: AnalysedCorpus, table: Any) -> dict[str, np.ndarray]:
        """Each measure's value for every sentence of the corpus."""
        found = {name: np.zeros(corpus.n_sentences) for name in self.weights}
        for name, values in found.items():
            if function := self._built_in.get(name):
                values[:] = function(corpus)
            elif len(table):
                answer = self._users[name](table.reset_index(drop=True))
                values[table.index] = _checked(name, answer, table)
        return found


def sentence_rows(corpus: AnalysedCorpus, **columns: np.ndarray) -> pd.DataFrame:
    """The sentences that have text, indexed by their places in the corpus."""
    table = corpus.sentence_table().assign(**columns)
    return table[table["text"] != ""]


def _free_name(measure: Any, taken: Sequence[str]) -> str:
    named = getattr(measure, "func", measure)
    name = named if isinstance(named, str) else getattr(named, "__name__", type(named).__name__)
    name = name.strip("<>")
    return next(
        each
        for each in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 2)))
        if each not in taken
    )


def _checked(name: str, answer: Any, table: pd.DataFrame) -> np.ndarray:
    wanted = f"The measure {name!r} must return a number for each of the {len(table):,} sentences"
    if isinstance(answer, pd.Series) and answer.index.sort_values().equals(
        pd.RangeIndex(len(table))
    ):
        answer = answer.sort_index()  # sorting or grouping may have moved its rows
    try:
        if isinstance(answer, pd.Series):
            answer = answer.to_numpy(float, na_value=np.nan)
        values = np.asarray(answer, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{wanted}, but not all are numbers: {error}.") from None
    if values.shape not in ((len(table),), (len(table), 1)):
        found = f"the shape {values.shape}" if isinstance(answer, Iterable) else repr(answer)
        raise ValueError(f"{wanted}, but returned {found}.")
    values = values.ravel()
    if (bad := np.flatnonzero(~np.isfinite(values) | (values < 0))).size:
        first = table.iloc[bad[0]]
        raise ValueError(
            f"{wanted}, finite and not negative, but gave {values[bad[0]]} for sentence "
            f"{first['sentence']} of document {first['document']} ({len(bad):,} such in all)."
        )
    return values
