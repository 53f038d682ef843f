"""A user's own measures: checked, named, fitted out of fold, and known again on loading."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from sentweight._options import check_weight
from sentweight.categorizer.sentences.evidence import N_FOLDS
from sentweight.categorizer.sentences.weighting import PLAIN_MEASURES, MeasureValues, plain_measures
from sentweight.text import AnalysedCorpus

if TYPE_CHECKING:  # it needs scikit-learn, and most saved models do not
    from sentweight.indexing.measures import Measures

RESERVED_NAMES = (*PLAIN_MEASURES, "evidence")


@dataclass(frozen=True, eq=False)
class OwnMeasures:
    measures: "Measures"

    def values(self, corpus: AnalysedCorpus, word_idf: np.ndarray | None) -> MeasureValues:
        return self.measures.values(corpus, sentence_table(corpus, word_idf))

    def record(self) -> dict[str, str]:
        """What a file notes: each one's name, and if it is built in, as what."""
        if "learned" in self.measures.given.values():
            raise ValueError(
                'A model with the measure "learned" cannot be saved, since that holds the words of '
                "the training documents. Pickle it, or leave the measure out."
            )
        given = self.measures.given.items()
        return {name: each if isinstance(each, str) else "" for name, each in given}

    @classmethod
    def from_record(cls, record: dict[str, str], supplied: Any) -> "OwnMeasures":
        """With the user's functions: a dict by name, or a list as for the estimator."""
        if not isinstance(supplied, Mapping):
            supplied = _named(_pairs(supplied or ())).given
        missing = [name for name, built_in in record.items() if not (built_in or name in supplied)]
        if missing:
            raise ValueError(
                f"This model was trained with the measure {missing[0]!r}, and a file holds no "
                f"code. Pass it in Python: TextCategorizer.load(path, measures=[{missing[0]}])."
            )
        pairs = [(built_in or supplied[name], None) for name, built_in in record.items()]
        return cls(_named(pairs, names=list(record)))


def given_weights(measures: Any) -> dict[str, float | None]:
    """By name; None for one that is to be learned."""
    pairs = _pairs(measures)
    if not pairs:
        return {}
    weights = dict(zip(_named(pairs).given, (weight for _, weight in pairs), strict=True))
    for name, weight in weights.items():
        if weight is not None:
            check_weight(f"The weight of the measure {name!r}", weight)
    return {name: weight and float(weight) for name, weight in weights.items()}


def learn_own_measures(
    measures: Any,
    corpus: AnalysedCorpus,
    word_idf: np.ndarray,
    labels: np.ndarray,
    strata: np.ndarray,
    threads: np.ndarray,
) -> tuple[OwnMeasures, MeasureValues]:
    """The fitted measures, and their values. One that learns never judges a thread that it saw."""

    def fitted_on(rows: np.ndarray) -> OwnMeasures:
        fresh, part = _named(_pairs(measures)), corpus[rows]
        fresh.fit(part, sentence_table(part, word_idf), labels[rows], strata[rows])
        return OwnMeasures(fresh)

    own = fitted_on(np.arange(len(corpus)))
    values = own.values(corpus, word_idf)
    folds = np.unique(threads, return_inverse=True)[1] % N_FOLDS
    learns = any(each == "learned" or hasattr(each, "fit") for each, _ in _pairs(measures))
    for fold in np.unique(folds) if learns else ():
        if len(np.unique(strata[folds != fold])) < 2:  # so few documents that nothing is judged
            continue
        others = fitted_on(np.flatnonzero(folds != fold))
        for name, found in others.values(corpus[folds == fold], word_idf).items():
            values[name][folds[corpus.sentence_documents] == fold] = found
    return own, values


def sentence_table(corpus: AnalysedCorpus, word_idf: np.ndarray | None) -> pd.DataFrame:
    """What a user's function is given: the sentences that have text, by their places."""
    plain = plain_measures(corpus, word_idf)
    table = corpus.sentence_table().assign(sim=plain["sim"] + plain["title"])
    return table[(table["text"] != "") & (table["kind"] != "field")]


def _pairs(measures: Any) -> list[tuple[Any, float | None]]:
    if not isinstance(measures, list | tuple):
        raise ValueError(
            "measures must be a list of measures or (measure, weight) pairs, such as "
            f'["textrank"], not {measures!r}.'
        )
    is_pair = [isinstance(each, list | tuple) and len(each) == 2 for each in measures]
    return [each if pair else (each, None) for each, pair in zip(measures, is_pair, strict=True)]


def _named(pairs: list[tuple[Any, Any]], names: list[str] | None = None) -> "Measures":
    from sentweight.indexing.measures import Measures

    return Measures([(measure, 0) for measure, _ in pairs], RESERVED_NAMES, names)
