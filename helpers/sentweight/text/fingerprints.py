"""Words as 64-bit numbers, so that compiled loops can compare and look up words without strings.

Two of a million distinct words share a fingerprint with a probability below one in ten million.
"""

from collections.abc import Sequence

import numpy as np

from sentweight._parallel import compiled, compiled_after, loop_part
from sentweight.text import glyphs
from sentweight.text.characters import encode

EMPTY = np.uint64(0xCBF29CE484222325)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@loop_part
def extend(fingerprint: np.uint64, code: int | np.integer) -> np.uint64:
    """The fingerprint of a word with one more character."""
    mixed = (fingerprint ^ np.uint64(code)) * _MULTIPLIER
    return mixed ^ (mixed >> np.uint64(32))


@loop_part
def fingerprint_of(codes: np.ndarray, start: int, end: int) -> np.uint64:
    fingerprint = EMPTY
    for i in range(start, end):
        fingerprint = extend(fingerprint, codes[i])
    return fingerprint


@loop_part
def lower_fingerprint_of(codes: np.ndarray, start: int, end: int) -> np.uint64:
    """The fingerprint with A to Z in lower case."""
    fingerprint = EMPTY
    for i in range(start, end):
        capital = glyphs.CAPITAL_A <= codes[i] <= glyphs.CAPITAL_Z
        fingerprint = extend(fingerprint, np.uint32(codes[i] + 32 * capital))
    return fingerprint


def fingerprints_of(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    fingerprints = np.empty(len(starts), np.uint64)
    _fill_fingerprints(codes, starts, ends, fingerprints)
    return fingerprints


@compiled_after(20_000)
def _fill_fingerprints(
    codes: np.ndarray, starts: np.ndarray, ends: np.ndarray, fingerprints: np.ndarray
) -> None:
    for i in range(len(starts)):
        fingerprints[i] = fingerprint_of(codes, starts[i], ends[i])


def lay_out(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Strings end to end: their code points, starts and ends."""
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    ends = lengths.cumsum()
    return encode("".join(words)).copy(), ends - lengths, ends


def word_fingerprints(words: Sequence[str]) -> np.ndarray:
    return fingerprints_of(*lay_out(words))


@loop_part
def slot_of(keys: np.ndarray, fingerprint: np.uint64) -> int:
    """Where a fingerprint is in an open-addressed table, or the free slot where it would go."""
    mask = len(keys) - 1
    slot = np.int64(fingerprint & np.uint64(mask))
    while keys[slot] != 0 and keys[slot] != fingerprint:
        slot = (slot + 1) & mask
    return slot  # type: ignore[return-value]


def insert_all(keys: np.ndarray, fingerprints: np.ndarray) -> np.ndarray:
    """Put fingerprints in a table whose length is a power of two, and return their slots."""
    slots = np.empty(len(fingerprints), np.int64)
    _insert(keys, fingerprints, slots)
    return slots


@compiled
def _insert(keys: np.ndarray, fingerprints: np.ndarray, slots: np.ndarray) -> None:
    for i in range(len(fingerprints)):
        slots[i] = slot_of(keys, fingerprints[i])
        keys[slots[i]] = fingerprints[i]
