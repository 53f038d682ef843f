"""The settings that training starts from, and the changes to them that it tries."""

from dataclasses import dataclass, replace

import numpy as np

from sentweight.categorizer.features.terms import BY_SCRIPT, Family, TermRules
from sentweight.categorizer.sentences.weighting import TITLE_FIRST, SentenceWeighting


@dataclass(frozen=True)
class Design:
    """The first four, and ``fields``, are the lengths of a vector's parts."""

    words: float = 1.0
    pairs: float = 0.7
    pieces: float = 0.6
    title_words: float = 0.3
    rules: TermRules = BY_SCRIPT
    weighting: SentenceWeighting = TITLE_FIRST
    concentration: bool = True  # whether a term counts more for keeping to few categories
    all_members: bool = True  # whether Bayes and Rocchio join the SVM
    adapt: bool = True  # whether the changes below are tried
    fields: float = 0.5

    @property
    def family_lengths(self) -> tuple[float, ...]:
        """In the order of ``Family``. The first four make a length of 1, as do syllables."""
        text = np.array([self.words, self.pairs, self.pieces, self.title_words])
        return (*(text / np.linalg.norm(text)).tolist(), 1.0, self.fields)

    def ignoring_titles(self) -> "Design":
        """The title as one more sentence, for titles that say little."""
        weighting = replace(self.weighting, title=1, similarity=0)
        return replace(self, title_words=0, weighting=weighting)

    def ignoring_position(self) -> "Design":
        """For texts that do not open with their point."""
        return replace(self, weighting=replace(self.weighting, opening=0))

    def favouring_pieces(self) -> "Design":
        """For few, short or misspelt texts, whose whole words rarely recur."""
        return replace(self, pieces=2 * self.pieces)

    def quieting_fields(self) -> "Design":
        """For fields that say little."""
        return replace(self, fields=self.fields / 4)


# Each change, and the family without which it changes nothing.
CHANGES = (
    (Design.ignoring_titles, None),
    (Design.ignoring_position, None),
    (Design.favouring_pieces, Family.PIECE),
    (Design.quieting_fields, Family.FIELD),
)
