"""What training makes: scorers, a head, and the record that routing goes by."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from sentweight.categorizer.features.records import Records
from sentweight.categorizer.heads import Head
from sentweight.categorizer.routing import Routing
from sentweight.categorizer.scorers.base import Scored, Scorer
from sentweight.categorizer.scorers.embeddings import EmbeddingScorer
from sentweight.categorizer.scorers.words import WordScorer
from sentweight.indexing.encoder import Encoder


@dataclass(frozen=True, eq=False)
class Model:
    scorers: list[Scorer]  # the words' first
    head: Head
    routing: Routing | None  # None if nothing could be held out
    used_unlabelled: bool = False

    @property
    def words(self) -> WordScorer:
        first = self.scorers[0]
        assert isinstance(first, WordScorer)
        return first

    @property
    def encoder(self) -> Encoder | None:
        found = (each.encoder for each in self.scorers if isinstance(each, EmbeddingScorer))
        return next(found, None)

    def scores(self, records: Records) -> np.ndarray:
        """Documents by categories."""
        return reduce(np.add, (scorer.score(records).scores for scorer in self.scorers))

    def scores_and_signs(self, records: Records) -> Scored:
        """The last scorer tells how familiar a document is: an encoder does so best."""
        *others, last = self.scorers
        scores, signs = last.score(records, with_signs=True)
        for scorer in others:
            scores = scores + scorer.score(records).scores
        return Scored(scores, signs)
