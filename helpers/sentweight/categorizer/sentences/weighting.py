"""The weight of a sentence, from its place and its likeness to the title."""

from dataclasses import dataclass

import numpy as np

from sentweight.indexing.importance import title_similarity
from sentweight.text import AnalysedCorpus, SentenceKind


@dataclass(frozen=True)
class SentenceWeighting:
    """A body sentence weighs ``1 + similarity · Sim + opening · nearness``.

    Nearness is ``1 / (1 + words before it in the body / reach)``. The title weighs ``title``.
    The defaults count every sentence once.
    """

    title: float = 1.0
    similarity: float = 0.0
    opening: float = 0.0
    reach: float = 50.0

    def weights(self, corpus: AnalysedCorpus, word_idf: np.ndarray) -> np.ndarray:
        """The weight of each sentence, given the idf of each word of the vocabulary."""
        titles = corpus.document_offsets[:-1]
        body_starts = corpus.sentence_offsets[titles + 1]
        words_before = corpus.sentence_offsets[:-1] - body_starts[corpus.sentence_documents]
        weights = 1 + self.opening / (1 + np.maximum(words_before, 0) / self.reach)
        weights += self.similarity * title_similarity(corpus, word_idf.astype(float))
        weights[titles] = self.title
        weights[corpus.kinds == SentenceKind.FIELD] = 1
        return weights


TITLE_FIRST = SentenceWeighting(title=10, similarity=1, opening=2)
