"""Telling a column that repeats the labels, and would give them away, from one of real texts."""

import re
from collections.abc import Sequence
from typing import Any

# Not all, since some labels may have been corrected after the column was filled.
_MOST_MISMATCHES = 0.1
# Unless so many rows have the label of an earlier one, real titles can match by chance.
_LEAST_RECURRENCES = 4
_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"-?\d+(\.0)?|true|false", re.IGNORECASE)


def repeats_labels(cells: Sequence[str], labels: Sequence[Any], *, named: bool) -> bool:
    """Whether a column spells the labels or, unless the user ``named`` it as text, names them.

    >>> repeats_labels(["Billing", "Log-in"] * 3, ["billing", "log in"] * 3, named=True)
    True
    >>> repeats_labels(["Billing", "Login"] * 3, [0, 1] * 3, named=False)
    True
    >>> repeats_labels(["Billing", "Login"], [0, 1], named=False)
    False
    """
    label_texts = list(map(str, labels))
    n_categories = len(set(label_texts))
    enough = n_categories > 1 and len(labels) - n_categories >= _LEAST_RECURRENCES
    if not enough or len(cells) != len(labels):
        return False
    return _spells(cells, label_texts) or (not named and _names_numbers(cells, label_texts))


def _spells(cells: Sequence[str], labels: Sequence[str]) -> bool:
    """Whether most cells are filled, and nearly all of those with their own row's label."""
    filled = [(cell, label) for cell, label in zip(cells, labels, strict=True) if cell.strip()]
    if 2 * len(filled) <= len(cells):
        return False
    mismatches = 0
    for cell, label in filled:
        mismatches += not _same_words(cell, label)
        if mismatches > _MOST_MISMATCHES * len(filled):
            return False
    return True


def _same_words(cell: str, label: str) -> bool:
    if cell == label:
        return True
    if len(cell) > 2 * len(label) + 10:  # a long text need not be split
        return False
    words = sorted(_WORD.findall(cell.casefold()))
    return bool(words) and words == sorted(_WORD.findall(label.casefold()))


def _names_numbers(cells: Sequence[str], labels: Sequence[str]) -> bool:
    """Whether the labels are numbers, each with one text that no other has.

    That is all that is left of a copy once scikit-learn has encoded ``y``.
    """
    numbers = set(labels)
    if not all(map(_NUMBER.fullmatch, numbers)):
        return False
    pairs = set(zip(cells, labels, strict=True))
    return len(pairs) == len(numbers) == len(set(cells))
