"""The scorer that every model has: one linear model of a document's terms."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from sentweight._parallel import map_in_threads
from sentweight.categorizer.familiarity import signs_of_words
from sentweight.categorizer.features.records import Records
from sentweight.categorizer.features.vectorizer import Vectorizer
from sentweight.categorizer.scorers.base import Scored
from sentweight.categorizer.scorers.weights import Weights

_FULL_LENGTH = 0.5  # squared

TopTerms = list[list[tuple[str, float]]]  # for each category, its terms with their weights


@dataclass(frozen=True, eq=False)
class WordScorer:
    """``scores = vectors @ weights + intercepts``, in the order of the categories."""

    vectorizer: Vectorizer
    weights: Weights
    intercepts: np.ndarray
    blank_scores: np.ndarray  # of a text with no known term
    top_terms: TopTerms | None  # a model of format 1 has none

    kind: ClassVar[str] = "words"
    n_signs: ClassVar[int] = 3

    def score(self, records: Records, with_signs: bool = False) -> Scored:
        def score_batch(batch: Records) -> Scored:
            vectorized = self.vectorizer.vectorize(batch)
            signs = np.empty((len(batch), 0))
            if with_signs:
                idf = self.vectorizer.idf
                is_known = np.ones(len(self.vectorizer.lexicon), bool)
                signs = signs_of_words(vectorized.corpus, vectorized.columns, is_known, idf)
            return Scored(self.score_vectors(vectorized.vectors), signs)

        if len(records) == 1:
            return score_batch(records)
        batches = map_in_threads(score_batch, self.vectorizer.batches(records))
        scores, signs = zip(*batches, strict=True)
        return Scored(np.concatenate(scores), np.concatenate(signs))

    def score_vectors(self, vectors: sparse.csr_matrix) -> np.ndarray:
        return self.weights.scores(vectors).astype(float) + self.offsets(vectors)

    def offsets(self, vectors: sparse.csr_matrix) -> np.ndarray:
        """The intercepts suit a vector of full length; a short one's tend to the blank scores."""
        fullness = np.minimum(_squared_lengths(vectors) / _FULL_LENGTH, 1)[:, None]
        return self.blank_scores + fullness * (self.intercepts - self.blank_scores)


def _squared_lengths(vectors: sparse.csr_matrix) -> np.ndarray:
    starts = vectors.indptr[:-1]
    has_terms = starts < vectors.indptr[1:]
    lengths = np.zeros(len(starts), np.float32)
    lengths[has_terms] = np.add.reduceat(vectors.data**2, starts[has_terms])
    return lengths
