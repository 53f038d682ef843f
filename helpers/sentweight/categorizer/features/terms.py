"""Terms as 64-bit keys: words, pairs of words, pieces of words and the values of fields.

The keys are part of the model format (docs/model-format.md) and must never change.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from scipy import sparse

from sentweight._parallel import blocks_of, compiled, compiled_after, map_in_threads
from sentweight.indexing.weighting import Columns, weighted_term_frequency
from sentweight.text import AnalysedCorpus
from sentweight.text.fingerprints import (
    EMPTY,
    extend,
    fingerprints_of,
    insert_all,
    lay_out,
    slot_of,
)
from sentweight.text.scripts import Script, scripts

LONGEST_PIECE = 8
_BLOCK = 250_000  # words
_FEW_KEYS = 20_000  # to search for so many in all is quicker than to build a table


class Family(IntEnum):
    """The kind of a term, held in the top three bits of its key."""

    WORD = 0
    PAIR = 1
    PIECE = 2
    TITLE_WORD = 3
    SYLLABLES = 4  # the pieces of a word that is read by its pieces alone
    FIELD = 5


_FAMILY_SHIFT = np.uint64(61)
_PAIR, _PIECE, _TITLE_WORD, _SYLLABLES, _FIELD = (
    np.uint64(family) << _FAMILY_SHIFT for family in list(Family)[1:]
)
_ONE, _TWO, _THREE = np.uint64(1), np.uint64(2), np.uint64(3)
_BLANK = np.uint32(ord(" "))


@dataclass(frozen=True)
class TermRules:
    """How text becomes terms. Scripts go by their names, as in the model's file."""

    piece_lengths: dict[str, tuple[int, ...]]
    pieces_alone: tuple[str, ...] = ()  # the scripts whose words are no terms themselves
    by_script: bool = True  # false only in models of format 1

    def lengths_in(self, script: int) -> tuple[int, ...]:
        return self.piece_lengths.get(Script(script).name, ())

    def has_pieces_alone(self, word_scripts: np.ndarray) -> np.ndarray:
        return self._is_alone[word_scripts]

    @cached_property
    def length_masks(self) -> np.ndarray:
        """For each script: bit n asks for its pieces of length n."""
        return np.array([sum(1 << n for n in self.lengths_in(script)) for script in Script])

    @cached_property
    def _is_alone(self) -> np.ndarray:
        return np.array([script.name in self.pieces_alone for script in Script])


# A Korean word carries its particles and endings, and a run of Chinese, Japanese or Thai is many
# words, so their pieces say more than they do.
BY_SCRIPT = TermRules(
    {
        "ALPHABET": (4,),
        "ARABIC": (2, 3, 4),
        "HANGUL": (1, 2, 3),
        "CJK": (1, 2, 3),
        "THAI": (2, 3, 4),
    },
    pieces_alone=("HANGUL", "CJK", "THAI"),
)


@dataclass(frozen=True, eq=False)
class Terms:
    """The terms of a corpus, as keys or as columns of a matrix (-1 for none)."""

    words: np.ndarray  # of each word of the vocabulary
    title_words: np.ndarray  # the same words, where they stand in a title
    pairs: np.ndarray  # of each token with the one before; the key 0 opens a sentence
    pieces: np.ndarray  # of all the vocabulary's words, end to end
    piece_offsets: np.ndarray

    def converted(self, convert: Callable[[np.ndarray], np.ndarray]) -> "Terms":
        """The same terms under other numbers."""
        numbers = self.words, self.title_words, self.pairs, self.pieces
        words, title_words, pairs, pieces = map(convert, numbers)
        return Terms(words, title_words, pairs, pieces, self.piece_offsets)

    def frequencies(
        self, corpus: AnalysedCorpus, width: int, weights: np.ndarray | None = None
    ) -> sparse.csr_matrix:
        """WTF, once these are columns: a word counts for itself and for each of its pieces."""
        return weighted_term_frequency(corpus, self._as_columns(width), weights, np.float32)

    def frequencies_in_blocks(
        self, corpus: AnalysedCorpus, width: int, weights: np.ndarray
    ) -> Iterator[sparse.csr_matrix]:
        """The same rows, a block at a time, and counted on all cores."""
        columns = self._as_columns(width)
        first_sentences = corpus.document_offsets
        first_words = corpus.sentence_offsets[first_sentences]

        def count(rows: slice) -> sparse.csr_matrix:
            pairs = self.pairs[first_words[rows.start] : first_words[rows.stop]]
            of_block = columns._replace(further=(pairs, self.title_words))
            of_sentences = weights[first_sentences[rows.start] : first_sentences[rows.stop]]
            return weighted_term_frequency(corpus[rows], of_block, of_sentences, np.float32)

        return map_in_threads(count, blocks_of(first_words, _BLOCK))

    def sentence_counts(self, corpus: AnalysedCorpus, width: int) -> sparse.csr_matrix:
        """Sentences by columns."""
        one_by_one = replace(corpus, document_offsets=np.arange(corpus.n_sentences + 1))
        return self.frequencies(one_by_one, width)

    def _as_columns(self, width: int) -> Columns:
        offsets = self.piece_offsets + np.arange(len(self.piece_offsets))
        is_piece = np.ones(offsets[-1], bool)
        is_piece[offsets[:-1]] = False
        of_words = np.empty(offsets[-1], self.pieces.dtype)
        of_words[offsets[:-1]], of_words[is_piece] = self.words, self.pieces
        return Columns(width, of_words, offsets, (self.pairs, self.title_words))


@dataclass(eq=False)
class Lexicon:
    """The keys that a model knows, in increasing order. A key's place is its column."""

    keys: np.ndarray
    _n_sought = 0

    def __len__(self) -> int:
        return len(self.keys)

    def __getstate__(self) -> dict[str, np.ndarray]:
        return {"keys": self.keys}

    @cached_property
    def families(self) -> np.ndarray:
        return (self.keys >> _FAMILY_SHIFT).astype(np.uint8)

    def columns(self, terms: Terms) -> Terms:
        """The same terms by their columns."""
        return terms.converted(self._find)

    def _find(self, keys: np.ndarray) -> np.ndarray:
        found = np.empty(len(keys), np.int32)
        self._n_sought += len(keys)
        if self._n_sought >= _FEW_KEYS:
            _look_up(*self._table, keys, found)
            return found
        found.fill(-1)
        if len(self):
            places = np.searchsorted(self.keys[:-1], keys)
            np.copyto(found, places, where=self.keys[places] == keys)
        return found

    @cached_property
    def _table(self) -> tuple[np.ndarray, np.ndarray]:
        slots = np.zeros(2 << len(self).bit_length(), np.uint64)
        columns = np.full(len(slots), -1, np.int32)
        columns[insert_all(slots, self.keys)] = np.arange(len(self))
        return slots, columns


def find_terms(corpus: AnalysedCorpus, rules: TermRules) -> Terms:
    """The key of every term, or 0 for none. Pieces are cut once for each distinct word."""
    codes, starts, ends = lay_out(corpus.vocabulary.tolist())
    hashes = fingerprints_of(codes, starts, ends)
    script = _scripts_of(codes, starts)
    pieces_alone = rules.has_pieces_alone(script)
    is_field = np.zeros(len(starts), bool)
    field_tokens = corpus.sentence_offsets[:-1][corpus.is_field]
    is_field[corpus.term_ids[field_tokens]] = True

    # Words, of the body and of the title. A field's value is a word of its own family.
    word_hashes = hashes >> _TWO
    word_hashes[pieces_alone | is_field] = 0
    words = word_hashes >> _ONE
    if len(field_tokens):
        words[is_field] = hashes[is_field] >> _THREE | _FIELD
    title_words = words | _TITLE_WORD
    title_words[word_hashes == 0] = 0

    # Pairs of neighbouring words.
    pairs = np.zeros(len(corpus.term_ids), np.uint64)
    _pair_keys(corpus.term_ids, corpus.sentence_offsets, word_hashes, pairs)

    # Pieces.
    masks = rules.length_masks[script]
    masks[is_field] = 0
    families = np.where(pieces_alone, _SYLLABLES, _PIECE)
    pieces = np.empty((len(codes) + 2 * len(starts)) * LONGEST_PIECE, np.uint64)
    offsets = np.zeros(len(starts) + 1, np.int64)
    _piece_keys(codes, starts, ends, masks, families, pieces, offsets)
    return Terms(words, title_words, pairs, pieces[: offsets[-1]], offsets)


def piece_texts(words: Sequence[str], rules: TermRules) -> list[list[str]]:
    """Each word's pieces, in the order of their keys.

    >>> piece_texts(["oil"], TermRules({"ALPHABET": (1, 4)}))
    [['o', 'i', 'l', ' oil', 'oil ']]
    """
    return [
        [
            text[first : first + length]
            for length in sorted(rules.lengths_in(script))
            for text in [f" {word} " if length > 1 else word]
            for first in range(len(text) - length + 1)
        ]
        for word, script in zip(words, word_scripts(words).tolist(), strict=True)
    ]


def word_scripts(words: Sequence[str]) -> np.ndarray:
    return _scripts_of(*lay_out(words)[:2])


def _scripts_of(codes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    of_codes = np.zeros(len(codes) + 1, np.uint8)  # the last is for an empty word at the end
    of_codes[:-1] = scripts()[codes]
    return np.maximum(np.maximum.reduceat(of_codes, starts), Script.ALPHABET.value)


@compiled_after(20_000)
def _pair_keys(
    term_ids: np.ndarray, sentence_offsets: np.ndarray, words: np.ndarray, keys: np.ndarray
) -> None:
    for sentence in range(len(sentence_offsets) - 1):
        for i in range(sentence_offsets[sentence] + 1, sentence_offsets[sentence + 1]):
            first, second = words[term_ids[i - 1]], words[term_ids[i]]
            if first and second:
                keys[i] = extend(extend(EMPTY, first), second) >> _THREE | _PAIR


@compiled_after(10_000)
def _piece_keys(
    codes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    masks: np.ndarray,
    families: np.ndarray,
    keys: np.ndarray,
    offsets: np.ndarray,
) -> None:
    """Every run in each word, with a blank on either side, of the lengths whose bits are set."""
    count = 0
    for word in range(len(starts)):
        start, end = starts[word], ends[word]
        for length in range(1, LONGEST_PIECE + 1):
            if not masks[word] >> length & 1:
                continue
            margin = 1 if length > 1 else 0  # a blank alone is no piece
            for first in range(start - margin, end + margin - length + 1):
                key = EMPTY
                for i in range(first, first + length):
                    key = extend(key, codes[i] if start <= i < end else _BLANK)
                keys[count] = key >> _THREE | families[word]
                count += 1
        offsets[word + 1] = count


@compiled
def _look_up(slots: np.ndarray, columns: np.ndarray, keys: np.ndarray, found: np.ndarray) -> None:
    for i in range(len(keys)):
        found[i] = columns[slot_of(slots, keys[i])]
