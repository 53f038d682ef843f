"""Consecutive runs in a flat array, by their offsets or by their lengths."""

from typing import Any

import numpy as np


def offsets_of(lengths: Any) -> np.ndarray:
    """Where each of some consecutive runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=offsets[1:])
    return offsets


def lengths_of(offsets: np.ndarray) -> np.ndarray:
    """The inverse of ``offsets_of``. For one document, ``np.diff`` takes several times as long."""
    return offsets[1:] - offsets[:-1]
