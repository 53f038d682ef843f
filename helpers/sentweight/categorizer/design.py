"""The settings that training starts from, and the changes to them that it tries."""

from dataclasses import dataclass, replace

from sentweight.categorizer.frequencies import SentenceWeighting

TITLE_FIRST = SentenceWeighting(title=10, similarity=1, opening=2)


@dataclass(frozen=True)
class Design:
    """The first four are the lengths of a vector's parts, in the order of ``Family``."""

    words: float = 1.0
    pairs: float = 0.7
    pieces: float = 0.6
    title_words: float = 0.3
    piece_lengths: tuple[int, ...] = (4,)
    weighting: SentenceWeighting = TITLE_FIRST
    concentration: bool = True
    blend: bool = True
    adapt: bool = True

    @property
    def family_lengths(self) -> tuple[float, ...]:
        return self.words, self.pairs, self.pieces, self.title_words

    def ignoring_titles(self) -> "Design":
        """The title as one more sentence, for titles that say little."""
        weighting = replace(self.weighting, title=1, similarity=0)
        return replace(self, title_words=0, weighting=weighting)

    def ignoring_position(self) -> "Design":
        """For texts that do not open with their point."""
        return replace(self, weighting=replace(self.weighting, opening=0))

    def favouring_pieces(self) -> "Design":
        """For few, short or misspelt texts, whose whole words rarely recur."""
        return replace(self, pieces=2 * self.pieces) if self.words else self


# A Korean word carries its particles and endings, so its pieces say more than it does.
DESIGNS = {
    "en": Design(),
    "ko": Design(words=0, pairs=0, pieces=1, title_words=0, piece_lengths=(1, 2, 3)),
}
CHANGES = (Design.ignoring_titles, Design.ignoring_position, Design.favouring_pieces)
