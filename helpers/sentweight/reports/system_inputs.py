"""The documents in the form that each system reads: a table, an analysed corpus or strings."""

import time
import warnings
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


class SystemInputs:
    """Systems that use the same tagger share one analysed corpus."""

    def __init__(self, documents: Labelled) -> None:
        self._table = documents.table.drop(columns=["label", "split"], errors="ignore")
        self._label_copies = documents.label_copies
        self._texts = documents.texts
        self._tagged: dict[Any, Input] = {}

    def for_system(self, system: Any) -> Input:
        parts = [system, *(system.get_params().values() if hasattr(system, "get_params") else ())]
        titles, bodies = self._texts.titles, self._texts.bodies
        if any(isinstance(part, ColumnTransformer) for part in parts):
            # It may ask for such a column by name, and a vectorizer refuses one with no word.
            return Input(self._table.assign(**dict.fromkeys(self._label_copies, "omitted")).iloc)
        if any(isinstance(part, TextCategorizer) for part in parts):
            return Input(self._table.iloc)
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
