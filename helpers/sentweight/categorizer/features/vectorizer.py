"""From records to vectors, by the terms and statistics that training found."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sentweight.categorizer.features.records import Records, analyse_records
from sentweight.categorizer.features.scaling import Scaling
from sentweight.categorizer.features.terms import Lexicon, TermRules, Terms, find_terms
from sentweight.categorizer.sentences.weighting import SentenceWeighting
from sentweight.text import AnalysedCorpus


@dataclass(frozen=True, eq=False)
class Vectorized:
    """Documents' vectors, with the steps on the way to them, which an explanation needs."""

    corpus: AnalysedCorpus
    columns: Terms
    sentence_weights: np.ndarray
    frequencies: sparse.csr_matrix  # WTF
    vectors: sparse.csr_matrix


@dataclass(frozen=True, eq=False)
class Vectorizer:
    rules: TermRules
    weighting: SentenceWeighting
    lexicon: Lexicon
    idf: np.ndarray  # of each term, and last of a term that is not in the lexicon
    scaling: Scaling

    def vectorize(self, records: Records) -> Vectorized:
        corpus = analyse_records(records, self.rules.by_script)
        columns = self.lexicon.columns(find_terms(corpus, self.rules))
        sentence_weights = self.weighting.weights(corpus, self.idf[columns.words])
        frequencies = columns.frequencies(corpus, len(self.lexicon), sentence_weights)
        vectors = self.scaling.vectors(frequencies, self.lexicon.families)
        return Vectorized(corpus, columns, sentence_weights, frequencies, vectors)
