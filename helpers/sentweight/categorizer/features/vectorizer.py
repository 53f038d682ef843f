"""From records to vectors, by the terms and statistics that training found."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sentweight.categorizer.features.records import Records, analyse_records
from sentweight.categorizer.features.scaling import Scaling
from sentweight.categorizer.features.terms import Lexicon, TermRules, Terms, find_terms
from sentweight.categorizer.sentences.measuring import Measurer
from sentweight.categorizer.sentences.weighting import (
    MeasureValues,
    MeasureWeights,
    sentence_weights,
)
from sentweight.text import AnalysedCorpus

_BATCH_CHARACTERS = 1_000_000


@dataclass(frozen=True, eq=False)
class Vectorized:
    """Documents' vectors, with the steps on the way to them, which an explanation needs."""

    corpus: AnalysedCorpus
    columns: Terms
    measures: MeasureValues
    sentence_weights: np.ndarray
    frequencies: sparse.csr_matrix  # WTF
    vectors: sparse.csr_matrix


@dataclass(frozen=True, eq=False)
class Vectorizer:
    rules: TermRules
    measurer: Measurer
    weights: MeasureWeights
    lexicon: Lexicon
    idf: np.ndarray  # of each term, and last of a term that is not in the lexicon
    scaling: Scaling

    def batches(self, records: Records) -> Iterator[Records]:
        """A user's measure sees all the documents at once, as it does in training."""
        return iter([records]) if self.measurer.own else records.batches(_BATCH_CHARACTERS)

    def vectorize(self, records: Records) -> Vectorized:
        corpus = analyse_records(records, self.rules.by_script)
        columns = self.lexicon.columns(find_terms(corpus, self.rules))
        measures = self.measurer.measure(corpus, self.idf[columns.words])
        weights = sentence_weights(corpus, measures, self.weights)
        frequencies = columns.frequencies(corpus, len(self.lexicon), weights)
        vectors = self.scaling.vectors(frequencies, self.lexicon.families)
        return Vectorized(corpus, columns, measures, weights, frequencies, vectors)
