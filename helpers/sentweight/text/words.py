"""Analysis with no tagger: every run of letters and digits is a term, in any language."""

from typing import Any

import numpy as np

from sentweight._parallel import compiled, map_in_threads
from sentweight.text.characters import WORD, character_classes
from sentweight.text.corpus import AnalysedCorpus, concatenate
from sentweight.text.documents import Documents, as_documents
from sentweight.text.sentences import split_documents
from sentweight.text.tokens import keep_tokens, number_tokens

_LONGEST_WORD = 200


def analyse_words(X: Any) -> AnalysedCorpus:
    """All the words of each sentence, in lower case. Too quick to be worth a cache.

    >>> analyse_words([("Re: Brakes", "They squeal. Why?")]).sentence_terms()
    [['re', 'brakes'], ['they', 'squeal'], ['why']]
    """
    documents = as_documents(X)
    parts = map_in_threads(_analyse_batch, documents.batches(2_000_000))
    return concatenate(list(parts), documents)


def _analyse_batch(documents: Documents) -> AnalysedCorpus:
    split = split_documents(documents)
    found = _find_words(split.codes, character_classes(), split.starts, split.ends)
    tokens = number_tokens(split.codes, *found)
    return keep_tokens(split, tokens, np.ones(len(tokens.word_ids), bool))


@compiled
def _find_words(
    codes: np.ndarray, classes: np.ndarray, sentence_starts: np.ndarray, sentence_ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    starts, ends = np.empty(len(codes), np.int64), np.empty(len(codes), np.int64)
    offsets = np.zeros(len(sentence_starts) + 1, np.int64)
    count = 0
    for sentence in range(len(sentence_starts)):
        i, end = sentence_starts[sentence], sentence_ends[sentence]
        while i < end:
            start = i
            while i < end and i - start < _LONGEST_WORD and classes[codes[i]] & WORD:
                i += 1
            if i == start:
                i += 1
            else:
                starts[count], ends[count] = start, i
                count += 1
        offsets[sentence + 1] = count
    return starts[:count], ends[:count], offsets
