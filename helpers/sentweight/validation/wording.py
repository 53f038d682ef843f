"""Telling which texts are worded alike: word for word, but for their numbers, or nearly."""

import hashlib
import re
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from sentweight._parallel import blocks_of
from sentweight.text import AnalysedCorpus
from sentweight.text.offsets import offsets_of

NO_WORDS = 0  # the fingerprint of a text without any
# Digits, with the Latin letters of a code such as "inc0042". Other scripts need no space beside it.
_NUMBER = re.compile(r"(?<![a-z])[a-z]*+\d[a-z\d]*")
_RUN_LENGTH, _OPENING_RUNS = 3, 200
_BLOCK = 100_000  # runs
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
    holders = np.diff(holds.indptr)
    is_rare = holders <= most_holders
    rare_runs = holds @ is_rare.astype(np.int16)
    needed = np.maximum(_SHARE_IN_COMMON * rare_runs, _FEWEST_SHARED_RUNS)

    # Only a body that shares enough runs with all the others can share enough with one.
    shared = holds[:, is_rare & (holders > 1)].tocsr()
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


def _opening_runs(words: AnalysedCorpus, rows: np.ndarray) -> sparse.csc_matrix:
    """Rows by runs of words: whether each body holds the run near its start."""
    _, starts, ends = (each[rows] for each in _word_offsets(words))
    n_runs = np.clip(ends - starts - _RUN_LENGTH + 1, 0, _OPENING_RUNS)
    offsets = offsets_of(n_runs)

    # A cell is one number: a hash of the run, with the row in its low bits.
    row_bits = np.uint64(len(rows).bit_length())
    cells = np.empty(offsets[-1], np.uint64)
    for block in blocks_of(offsets, _BLOCK):
        owners = np.repeat(np.arange(block.start, block.stop), n_runs[block])
        places = np.arange(offsets[block.start], offsets[block.stop])
        hashes = _run_hashes(words.term_ids, starts[owners] + places - offsets[owners])
        cells[places] = hashes << row_bits | owners.astype(np.uint64)

    # Sorted, they are the matrix column by column.
    cells.sort()
    cells = cells[_is_new(cells)]
    holders = cells.astype(np.int32) & (2 ** int(row_bits) - 1)
    cells >>= row_bits
    column_offsets = np.append(np.flatnonzero(_is_new(cells)), len(cells))
    shape = len(rows), len(column_offsets) - 1
    return sparse.csc_matrix((np.ones(len(cells), np.int16), holders, column_offsets), shape)


def _run_hashes(term_ids: np.ndarray, first_words: np.ndarray) -> np.ndarray:
    hashes = np.zeros(len(first_words), np.uint64)
    for step in range(_RUN_LENGTH):
        hashes = pd.util.hash_array(hashes + term_ids[first_words + step].astype(np.uint64))
    return hashes


def _is_new(ordered: np.ndarray) -> np.ndarray:
    is_new = np.ones(len(ordered), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    return is_new


def _word_offsets(words: AnalysedCorpus) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where in ``term_ids`` each document's title starts, its body starts, and its body ends."""
    titles, ends = words.document_offsets[:-1], words.document_offsets[1:]
    offsets = words.sentence_offsets
    return offsets[titles], offsets[titles + 1], offsets[ends]
