"""Telling which texts are worded alike: word for word, but for their numbers, or nearly."""

import hashlib
import re
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from sentweight.text import AnalysedCorpus
from sentweight.text.corpus import offsets_of

NO_WORDS = 0  # the fingerprint of a text without any
# Digits, with the Latin letters of a code such as "inc0042". Other scripts need no space beside it.
_NUMBER = re.compile(r"(?<![a-z])[a-z]*+\d[a-z\d]*")
_RUN_LENGTH, _OPENING_RUNS = 3, 200
_SHARE_IN_COMMON, _FEWEST_SHARED_RUNS = 0.7, 8  # fewer are shared by chance


def word_fingerprints(words: AnalysedCorpus) -> tuple[np.ndarray, np.ndarray]:
    """For titles and for bodies: a number that depends only on the words and their order."""
    codes = pd.util.hash_array(words.vocabulary, categorize=False)
    return _fingerprints(words, lambda term_ids: codes.take(term_ids).tobytes())


def letter_fingerprints(words: AnalysedCorpus) -> tuple[np.ndarray, np.ndarray]:
    """The same, whatever numbers a text holds and wherever its words are parted."""
    letters = [word if word.isalpha() else _NUMBER.sub("", word) for word in words.vocabulary]
    encoded = np.array([each.encode() for each in letters], object)
    return _fingerprints(words, lambda term_ids: b"".join(encoded.take(term_ids).tolist()))


def near_copies(words: AnalysedCorpus, copies: np.ndarray, most_holders: int) -> np.ndarray:
    """One number for bodies that open with mostly the same runs of three words.

    Bodies with one number in ``copies`` count as one. A run that more than ``most_holders`` hold is
    passed over, which also keeps the pairs to compare in proportion to the number of runs.
    """
    _, rows, copy_of = np.unique(copies, return_index=True, return_inverse=True)
    holds = _opening_runs(words, rows)
    holders = np.bincount(holds.indices, minlength=holds.shape[1])
    is_rare = holders <= most_holders
    rare_runs = holds @ is_rare.astype(np.int32)
    needed = np.maximum(_SHARE_IN_COMMON * rare_runs, _FEWEST_SHARED_RUNS)

    # Only a body that shares enough runs with all the others can share enough with one.
    shared = holds[:, is_rare & (holders > 1)].astype(np.int32)
    candidates = np.flatnonzero(np.diff(shared.indptr) >= needed)
    in_common = (shared[candidates] @ shared[candidates].T).tocoo()
    first, second = candidates[in_common.row], candidates[in_common.col]
    is_near = in_common.data >= np.maximum(needed[first], needed[second])
    return linked_groups(first[is_near], second[is_near], len(rows))[copy_of]


def linked_groups(first: np.ndarray, second: np.ndarray, size: int) -> np.ndarray:
    """The group of each of ``size`` rows, if ``first[i]`` is linked to ``second[i]``."""
    links = sparse.csr_matrix((np.ones(len(first)), (first, second)), shape=(size, size))
    return connected_components(links, directed=False)[1]


def _fingerprints(
    words: AnalysedCorpus, spell: Callable[[np.ndarray], bytes]
) -> tuple[np.ndarray, np.ndarray]:
    def fingerprint(start: int, end: int) -> int:
        text = spell(words.term_ids[start:end])
        return int.from_bytes(hashlib.sha256(text).digest()[:7]) if text else NO_WORDS

    title_starts, body_starts, body_ends = (each.tolist() for each in _word_offsets(words))
    titles = np.fromiter(map(fingerprint, title_starts, body_starts), np.int64)
    bodies = np.fromiter(map(fingerprint, body_starts, body_ends), np.int64)
    return titles, bodies


def _opening_runs(words: AnalysedCorpus, rows: np.ndarray) -> sparse.csr_matrix:
    """Rows by runs of words: whether each body holds the run near its start."""
    _, starts, ends = (each[rows] for each in _word_offsets(words))
    n_runs = np.clip(ends - starts - _RUN_LENGTH + 1, 0, _OPENING_RUNS)
    offsets = offsets_of(n_runs)
    first_words = np.repeat(starts - offsets[:-1], n_runs) + np.arange(offsets[-1])

    runs = np.zeros(len(first_words), np.int64)
    for step in range(_RUN_LENGTH):
        runs = runs * len(words.vocabulary) + words.term_ids[first_words + step]
    columns, distinct = pd.factorize(runs)
    shape = len(rows), len(distinct)
    holds = sparse.csr_matrix((np.ones(len(runs), bool), columns, offsets), shape)
    holds.sum_duplicates()
    return holds


def _word_offsets(words: AnalysedCorpus) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where in ``term_ids`` each document's title starts, its body starts, and its body ends."""
    titles, ends = words.document_offsets[:-1], words.document_offsets[1:]
    offsets = words.sentence_offsets
    return offsets[titles], offsets[titles + 1], offsets[ends]
