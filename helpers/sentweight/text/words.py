"""Analysis with no tagger: every run of letters and digits is a term, in any language."""

from functools import cache, partial
from typing import Any

import numpy as np

from sentweight._parallel import compiled_after, map_in_threads
from sentweight.text import glyphs
from sentweight.text.characters import WORD, character_classes
from sentweight.text.corpus import AnalysedCorpus, concatenate
from sentweight.text.documents import Documents, as_documents
from sentweight.text.scripts import Script, fold_variants, scripts
from sentweight.text.sentences import split_documents
from sentweight.text.tokens import keep_tokens, number_tokens

_LONGEST_WORD = 200
_BATCH_CHARACTERS = 2_000_000
_ALPHABET, _EMOJI, _SIGNS = int(Script.ALPHABET), int(Script.EMOJI), (ord("+"), ord("#"))


def analyse_words(X: Any, by_script: bool = False) -> AnalysedCorpus:
    """All the words of each sentence, in lower case. Too quick to be worth a cache.

    ``by_script`` also parts words where the script changes, and keeps emoji and C++.

    >>> analyse_words([("Re: Brakes", "They squeal. Why?")]).sentence_terms()
    [['re', 'brakes'], ['they', 'squeal'], ['why']]
    >>> analyse_words(["C#을 배워요👍"], by_script=True).sentence_terms()[1]
    ['c#', '을', '배워요', '👍']
    """
    documents = as_documents(X)
    analyse = partial(_analyse_batch, by_script=by_script)
    if documents.n_characters <= _BATCH_CHARACTERS:
        return analyse(documents)
    return concatenate(map_in_threads(analyse, documents.batches(_BATCH_CHARACTERS)), documents)


def _analyse_batch(documents: Documents, by_script: bool) -> AnalysedCorpus:
    split = split_documents(documents, by_script)
    table = scripts() if by_script else _one_script()
    starts, ends = np.empty((2, len(split.codes)), np.int64)
    offsets = np.zeros(len(split.starts) + 1, np.int64)
    _find_words(split.codes, table, split.starts, split.ends, by_script, starts, ends, offsets)
    tokens = number_tokens(split.codes, starts[: offsets[-1]], ends[: offsets[-1]], offsets)
    fold = fold_variants if by_script else str
    return keep_tokens(split, tokens, np.ones(len(tokens.word_ids), bool), fold=fold)


@cache
def _one_script() -> np.ndarray:
    return np.where(character_classes() & WORD, _ALPHABET, 0).astype(np.uint8)


@compiled_after(100_000)
def _find_words(
    codes: np.ndarray,
    table: np.ndarray,
    sentence_starts: np.ndarray,
    sentence_ends: np.ndarray,
    with_signs: bool,
    starts: np.ndarray,
    ends: np.ndarray,
    offsets: np.ndarray,
) -> None:
    """Fill in where each word starts and ends, and the first word of each sentence."""
    count = 0
    for sentence in range(len(sentence_starts)):
        i, end = sentence_starts[sentence], sentence_ends[sentence]
        while i < end:
            start, script = i, table[codes[i]]
            i += 1
            if not script:
                continue
            while script < _EMOJI and i < end and i - start < _LONGEST_WORD:
                following = table[codes[i]]
                if following != script:
                    if not following or following >= _EMOJI or min(following, script) >= _ALPHABET:
                        break
                    script = max(script, following)
                i += 1
            if with_signs and script == _ALPHABET and i < end and codes[i] in _SIGNS:
                # C++, C++17 and C#, but not a+b or page#3. A space follows every text.
                if codes[i] == glyphs.PLUS:
                    i += 2 * (i + 1 < end and codes[i + 1] == glyphs.PLUS)
                else:
                    i += i - start == 1 and codes[i + 1] != glyphs.HASH
            starts[count], ends[count] = start, i
            count += 1
        offsets[sentence + 1] = count
