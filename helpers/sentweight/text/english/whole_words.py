"""A user's words in English text: hidden from the tagger, then put back as one token each."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from sentweight.text.characters import encode
from sentweight.text.fingerprints import lay_out
from sentweight.text.sentences import SplitText
from sentweight.text.tokens import Tokens
from sentweight.text.word_finder import WordFinder

# Within Node.js, O'Neil, AT&T, C++ or an address, no word starts or ends. At a hyphen one may.
_WORD_START = r"(?<!\w)(?<!\w[._'@&])"
_WORD_GOES_ON = re.compile(r"\w|[._@&]\w|\+\+|#|'t\b")
_ADDRESS_SO_FAR = re.compile(r":/\S*$")
_LONGEST_ADDRESS = 200


@dataclass(frozen=True, eq=False)
class HiddenWords:
    """A batch in which each listed word has become a name that the tagger does not know."""

    split: SplitText
    starts: np.ndarray
    words: list[str]

    def restore(self, tokens: Tokens, token_starts: np.ndarray) -> tuple[Tokens, np.ndarray]:
        """The tokens with the listed words in their places, and those places."""
        places = np.searchsorted(token_starts, self.starts, side="right") - 1
        codes, starts, ends = lay_out(self.words)
        word_ids = tokens.word_ids.copy()
        word_ids[places] = len(tokens.word_starts) + np.arange(len(places))
        restored = Tokens(
            np.concatenate([tokens.codes, codes]),
            word_ids,
            tokens.sentence_offsets,
            np.concatenate([tokens.word_starts, starts + len(tokens.codes)]),
            np.concatenate([tokens.word_ends, ends + len(tokens.codes)]),
        )
        return restored, places


def hide_words(split: SplitText, words: Collection[str], common: Collection[str]) -> HiddenWords:
    """Overwrite each of the words. One in capitals that spells a ``common`` word needs them."""
    finder = WordFinder(words, r"\s+", _WORD_START)
    acronyms = {word for word in words if len(word) > 1 and word.isupper()}
    exact = {word for word in acronyms if word.lower() in common}
    codes, starts, found = split.codes.copy(), [], []
    for offset, sentence in zip(split.starts.tolist(), split.texts(), strict=True):
        for start, end, word in _whole_words(sentence, finder, exact):
            codes[offset + start : offset + end] = encode("X")
            for beside in (offset + start - 1, offset + end):
                if codes[beside] == ord("-"):
                    codes[beside] = ord(" ")
            starts.append(offset + start)
            found.append(word)
    return HiddenWords(replace(split, codes=codes), np.array(starts, np.int64), found)


def _whole_words(
    sentence: str, finder: WordFinder, exact: set[str]
) -> Iterator[tuple[int, int, str]]:
    taken = 0
    for start, end, word in finder.candidates(sentence):
        if start < taken or _WORD_GOES_ON.match(sentence, end):
            continue
        if word in exact and sentence[start:end] != word:  # WHO and IT are no pronouns
            continue
        if _ADDRESS_SO_FAR.search(sentence, max(start - _LONGEST_ADDRESS, 0), start):
            continue
        taken = end
        yield start, end, word
