"""All the measures of a model's sentences: the plain ones, evidence, and the user's own."""

import warnings
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sentweight.categorizer.sentences.evidence import EvidenceModel, learn_evidence
from sentweight.categorizer.sentences.marks import find_marks
from sentweight.categorizer.sentences.own_measures import OwnMeasures, learn_own_measures
from sentweight.categorizer.sentences.weighting import PLAIN_MEASURES, MeasureValues, plain_measures
from sentweight.text import AnalysedCorpus


@dataclass(frozen=True, eq=False)
class Measurer:
    evidence: EvidenceModel | None = None
    own: OwnMeasures | None = None

    def measure(self, corpus: AnalysedCorpus, word_idf: np.ndarray) -> MeasureValues:
        """``word_idf`` is that of each word of the corpus's vocabulary."""
        values = plain_measures(corpus, word_idf)
        if self.evidence:
            values["evidence"] = self.evidence.probabilities(corpus)
        if self.own:
            values |= self.own.values(corpus, word_idf)
        return values


class Measured(NamedTuple):
    """A training corpus's values, none of which has seen its own document's marks or label."""

    measurer: Measurer
    values: MeasureValues
    marks: np.ndarray  # whether people marked each sentence


class Guidance(NamedTuple):
    """What the user tells ``fit`` about sentences."""

    passages: pd.Series | None = None  # of evidence, for each document
    measures: Any = ()
    labels: Any = None  # of each document, for a measure that is fitted


def learn_measures(
    corpus: AnalysedCorpus,
    word_idf: np.ndarray,
    guidance: Guidance,
    strata: np.ndarray,
    threads: np.ndarray,
) -> Measured:
    values = plain_measures(corpus, word_idf)
    evidence = own = None
    marks = np.zeros(corpus.n_sentences, bool)
    if guidance.passages is not None:
        marks = find_marks(corpus, guidance.passages)
        if marks.any():
            evidence, values["evidence"] = learn_evidence(corpus, marks, threads)
        elif not any(guidance.passages):
            warnings.warn("The column of evidence is empty, so none is used.", stacklevel=5)
    if guidance.measures:
        own, own_values = learn_own_measures(
            guidance.measures, corpus, word_idf, guidance.labels, strata, threads
        )
        values |= own_values
    return Measured(Measurer(evidence, own), values, marks)


def extend_measures(labelled: Measured, corpus: AnalysedCorpus, word_idf: np.ndarray) -> Measured:
    """For a corpus of the labelled documents and then others. The first keep their values."""
    values = labelled.measurer.measure(corpus, word_idf)
    for name in labelled.values.keys() - set(PLAIN_MEASURES):
        values[name][: len(labelled.values[name])] = labelled.values[name]
    marks = np.pad(labelled.marks, (0, corpus.n_sentences - len(labelled.marks)))
    return Measured(labelled.measurer, values, marks)
