"""The documents in the form that each system reads: a table, an analysed corpus or strings."""

import time
import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer

from sentweight.categorizer import TextCategorizer
from sentweight.indexing import SentenceWeightVectorizer
from sentweight.reports.baselines import joined_text
from sentweight.text import choose_preprocessor
from sentweight.validation.labelled import Labelled


class Input(NamedTuple):
    """Documents to index by an array of rows, and the time that tagging them took."""

    documents: Any
    seconds: float = 0
    evidence: Mapping[str, np.ndarray] = {}  # the columns that this system learns from

    def to_train(self, rows: np.ndarray) -> Any:
        cells = {name: column[rows] for name, column in self.evidence.items()}
        return self.documents[rows].assign(**cells) if cells else self.documents[rows]

    def to_test(self, rows: np.ndarray) -> Any:
        """Evidence is blank, not absent: a pipeline expects the columns that it was fitted on."""
        blanks = dict.fromkeys(self.evidence, "")
        return self.documents[rows].assign(**blanks) if blanks else self.documents[rows]


def evidence_columns(*systems: Any) -> list[str]:
    """The columns of evidence that these systems name, also in a pipeline or in a search's grid."""
    names = []
    for system in systems:
        parts = _parts(system)
        names += [
            getattr(part, "evidence", None) for part in parts if isinstance(part, TextCategorizer)
        ]
        for search in parts:
            grids = getattr(search, "param_grid", getattr(search, "param_distributions", []))
            for grid in [grids] if isinstance(grids, Mapping) else grids:
                for parameter, values in grid.items():
                    if parameter.split("__")[-1] == "evidence":
                        names += values
    return list(dict.fromkeys(name for name in names if isinstance(name, str)))


def _parts(system: Any) -> list[Any]:
    return [system, *(system.get_params().values() if hasattr(system, "get_params") else ())]


class SystemInputs:
    """Systems that use the same tagger share one analysed corpus."""

    def __init__(self, documents: Labelled) -> None:
        self._table = documents.table.drop(columns=["label", "split"], errors="ignore")
        self._label_copies = documents.label_copies
        self._texts = documents.texts
        self._evidence = documents.evidence
        self._tagged: dict[Any, Input] = {}

    def for_system(self, system: Any) -> Input:
        parts = _parts(system)
        named = evidence_columns(system)
        evidence = {name: cells for name, cells in self._evidence.items() if name in named}
        titles, bodies = self._texts.titles, self._texts.bodies
        if any(isinstance(part, ColumnTransformer) for part in parts):
            # It may ask for such a column by name, and a vectorizer refuses one with no word.
            table = self._table.assign(**dict.fromkeys(self._label_copies, "omitted"))
            return Input(table.iloc, evidence=evidence)
        if any(isinstance(part, TextCategorizer) for part in parts):
            return Input(self._table.iloc, evidence=evidence)
        if any(part is joined_text for part in parts):
            return Input(self._table.assign(title=titles, body=bodies).iloc)

        vectorizers = [part for part in parts if isinstance(part, SentenceWeightVectorizer)]
        needs_strings = any(isinstance(part, CountVectorizer | HashingVectorizer) for part in parts)
        if vectorizers and not needs_strings:
            return self._for_vectorizers(vectorizers)
        if vectorizers:
            warnings.warn(
                "A system mixes SentenceWeightVectorizer with a plain text vectorizer, so it gets "
                "strings, and no titles. Choose each one's columns with a ColumnTransformer.",
                stacklevel=4,
            )
        return Input(np.where(titles == "", titles, titles + "\n") + bodies)

    def _for_vectorizers(self, vectorizers: list[SentenceWeightVectorizer]) -> Input:
        first = vectorizers[0]
        if any(each.analyzer is not first.analyzer for each in vectorizers):
            return Input(self._texts)  # for each to analyse in its own way
        tag = choose_preprocessor(self._texts, first.language, first.tagger, first.analyzer)
        if tag not in self._tagged:
            start = time.perf_counter()
            corpus = tag(self._texts)
            self._tagged[tag] = Input(corpus, time.perf_counter() - start)
        return self._tagged[tag]
