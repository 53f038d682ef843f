"""Tokens as positions in a batch of text, numbered so that work is done once per distinct word."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sentweight._parallel import compiled_after
from sentweight.text.characters import decode
from sentweight.text.corpus import AnalysedCorpus, from_split, number_keys
from sentweight.text.fingerprints import fingerprints_of, slot_of
from sentweight.text.offsets import offsets_of
from sentweight.text.sentences import SplitText


@dataclass(frozen=True, eq=False)
class Tokens:
    """Each token's word, and where one occurrence of each distinct word stands in ``codes``."""

    codes: np.ndarray
    word_ids: np.ndarray
    sentence_offsets: np.ndarray
    word_starts: np.ndarray
    word_ends: np.ndarray

    def spell(self, words: np.ndarray | slice = slice(None)) -> str:
        """The chosen distinct words, each followed by a line end."""
        starts = self.word_starts[words]
        lengths = self.word_ends[words] - starts + 1
        offsets = offsets_of(lengths)
        places = (starts - offsets[:-1]).repeat(lengths) + np.arange(offsets[-1])
        joined = self.codes.take(places, mode="clip")
        joined[offsets[1:] - 1] = ord("\n")
        return decode(joined)


def number_tokens(
    codes: np.ndarray, starts: np.ndarray, ends: np.ndarray, sentence_offsets: np.ndarray
) -> Tokens:
    """Give tokens of the same spelling the same number."""
    slots = np.zeros(2 << len(starts).bit_length(), np.uint64)
    word_ids, examples = np.empty((2, len(starts)), np.int64)
    _number(
        fingerprints_of(codes, starts, ends),
        slots,
        np.empty(len(slots), np.int32),
        word_ids,
        examples,
    )
    example = examples[: word_ids.max(initial=-1) + 1]
    return Tokens(codes, word_ids, sentence_offsets, starts[example], ends[example])


def keep_tokens(
    split: SplitText,
    tokens: Tokens,
    kept: np.ndarray,
    stop_words: frozenset[str] = frozenset(),
    fold: Callable[[str], str] = str,
) -> AnalysedCorpus:
    """The corpus whose terms are the kept tokens, in lower case and less the stop words."""
    used = np.zeros(len(tokens.word_starts), bool)
    used[tokens.word_ids[kept]] = True
    words = used.nonzero()[0]
    spelling = fold(unicodedata.normalize("NFKC", tokens.spell(words))).lower().replace(".\n", "\n")
    # Numbered first, the stop words get negative ids below.
    numbers, vocabulary = number_keys([*stop_words, *spelling.split("\n")[:-1]])
    word_terms = np.full(len(used), -1, np.int32)
    word_terms[words] = numbers[len(stop_words) :] - len(stop_words)
    term_ids = word_terms[tokens.word_ids]
    kept = kept & (term_ids >= 0)
    return from_split(
        split,
        vocabulary[len(stop_words) :],
        term_ids[kept],
        offsets_of(kept)[tokens.sentence_offsets],
    )


@compiled_after(20_000)
def _number(
    fingerprints: np.ndarray,
    slots: np.ndarray,
    numbers: np.ndarray,
    word_ids: np.ndarray,
    examples: np.ndarray,
) -> None:
    """Number the tokens' words in order of appearance, and note each word's last token."""
    n_words = 0
    for token in range(len(fingerprints)):
        slot = slot_of(slots, fingerprints[token])
        if not slots[slot]:
            slots[slot], numbers[slot] = fingerprints[token], n_words
            n_words += 1
        word_ids[token], examples[numbers[slot]] = numbers[slot], token
