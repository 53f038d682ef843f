"""Tokens as Brill's rules expect them: punctuation apart, *do* + *n't*, the original case."""

import numpy as np

from sentweight._parallel import compiled, loop_part
from sentweight.text import glyphs
from sentweight.text.characters import DIGIT, LETTER, SPACE, WORD, character_classes
from sentweight.text.documents import as_documents
from sentweight.text.sentences import SplitText, split_documents
from sentweight.text.tokens import Tokens, number_tokens

_JOINERS = tuple(map(ord, "-._'@&"))
_LONGEST_TERM = 40


def tokenize(sentence: str) -> list[str]:
    """The tokens of one sentence.

    >>> tokenize("Dr. Lee doesn’t use C++, see lee@example.org.")
    ['Dr.', 'Lee', 'does', "n't", 'use', 'C++', ',', 'see', 'lee@example.org', '.']
    """
    tokens = tokenize_split(split_documents(as_documents([(sentence, "")])))
    words = tokens.spell().split("\n")
    return [words[word] for word in tokens.word_ids]


def tokenize_split(split: SplitText) -> Tokens:
    """The tokens of every sentence of a batch."""
    return number_tokens(split.codes, *token_bounds(split))


def token_bounds(split: SplitText) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where each token starts and ends, and the first token of each sentence."""
    return _tokenize(split.codes, character_classes(), split.starts, split.ends)


def wordlike(tokens: Tokens) -> np.ndarray:
    """Which distinct tokens may be terms: not symbols, clitics, addresses or overlong strings."""
    return _wordlike(tokens.codes, character_classes(), tokens.word_starts, tokens.word_ends)


@compiled
def _tokenize(
    codes: np.ndarray, classes: np.ndarray, sentence_starts: np.ndarray, sentence_ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    starts, ends = np.empty(len(codes), np.int64), np.empty(len(codes), np.int64)
    offsets = np.zeros(len(sentence_starts) + 1, np.int64)
    count = 0
    for sentence in range(len(sentence_starts)):
        i, end = sentence_starts[sentence], sentence_ends[sentence]
        while i < end:
            start = i
            i += 1
            if classes[codes[start]] & SPACE:
                continue
            if classes[codes[start]] & WORD:
                while i < end and classes[codes[i]] & WORD:
                    i += 1
                if i < end and codes[i] != glyphs.BLANK:
                    i = _compound_end(codes, classes, i, end)
                    clitic = _clitic_length(codes, start, i)
                    if clitic:
                        starts[count], ends[count] = start, i - clitic
                        start, count = i - clitic, count + 1
            else:
                while i < end and codes[i] == codes[start]:
                    i += 1
            starts[count], ends[count] = start, i
            count += 1
        offsets[sentence + 1] = count
    return starts[:count], ends[:count], offsets


@loop_part
def _compound_end(codes: np.ndarray, classes: np.ndarray, i: int, end: int) -> int:
    """The end of a word that may go on at ``i``: e-mail, 1,000, Mr., C++ or a web address."""
    while i + 1 < end:
        code, before, after = codes[i], classes[codes[i - 1]], classes[codes[i + 1]]
        if after & WORD and (code in _JOINERS or (code == glyphs.COMMA and before & after & DIGIT)):
            i += 1
            while i < end and classes[codes[i]] & WORD:
                i += 1
        elif code == glyphs.COLON and codes[i + 1] == glyphs.SLASH:
            while i < end and not classes[codes[i]] & SPACE:
                i += 1
            return i
        elif code == glyphs.DOT and before & LETTER and after & SPACE:
            return i + 1  # the sentence goes on, so this is an abbreviation
        elif code == glyphs.PLUS and codes[i + 1] == glyphs.PLUS and before & LETTER:
            return i + 2
        else:
            break
    return i


@loop_part
def _clitic_length(codes: np.ndarray, start: int, end: int) -> int:
    """The length of a final n't, 's, 'd, 'm, 're, 've or 'll; otherwise 0."""
    last = codes[end - 1] | 32  # lower case
    if end - start > 2 and codes[end - 2] == glyphs.APOSTROPHE:
        if last == glyphs.SMALL_T and end - start > 3 and codes[end - 3] | 32 == glyphs.SMALL_N:
            return 3
        return 2 if last in (glyphs.SMALL_S, glyphs.SMALL_D, glyphs.SMALL_M) else 0
    if end - start > 3 and codes[end - 3] == glyphs.APOSTROPHE:
        first = codes[end - 2] | 32
        if (
            last == glyphs.SMALL_E and first in (glyphs.SMALL_R, glyphs.SMALL_V)
        ) or first == last == glyphs.SMALL_L:
            return 3
    return 0


@compiled
def _wordlike(
    codes: np.ndarray, classes: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> np.ndarray:
    flags = np.zeros(len(starts), np.bool_)
    for word in range(len(starts)):
        start, end = starts[word], ends[word]
        negation = end - start == 3 and codes[start + 1] == glyphs.APOSTROPHE
        if end - start > _LONGEST_TERM or negation or not classes[codes[start]] & WORD:
            continue
        for i in range(start, end):
            if codes[i] in (glyphs.AT, glyphs.SLASH):
                flags[word] = False
                break
            flags[word] |= (classes[codes[i]] & LETTER) > 0
    return flags
