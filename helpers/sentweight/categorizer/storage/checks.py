"""Checks of what a model's file holds. Each raises ValueError, which marks the file as damaged."""

from typing import Any

import numpy as np
from scipy import sparse

_LARGEST = 1e9


def require(condition: Any, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def in_range(numbers: np.ndarray, least: float = -_LARGEST) -> np.ndarray:
    inside = numbers.min(initial=least) >= least and numbers.max(initial=0) <= _LARGEST
    require(inside, "a number is out of range")
    return numbers


def checked_numbers(values: Any, count: int, least: float = -_LARGEST) -> np.ndarray:
    numbers = np.array(values, dtype=float)
    require(numbers.shape == (count,), "a list of numbers has the wrong length")
    return in_range(numbers, least)


def checked_number(value: Any, least: float = -_LARGEST) -> float:
    return float(checked_numbers([value], 1, least)[0])


def checked_count(value: Any, of_what: str) -> int:
    require(type(value) is int and value >= 0, f"no valid number of {of_what}")
    return value


def checked_marks(rows: Any, n_labels: int) -> sparse.csr_matrix:
    """Lists of labels' numbers, as a table of lists by labels."""
    numbers = [number for row in rows for number in row]
    are_valid = all(type(number) is int and 0 <= number < n_labels for number in numbers)
    require(are_valid, "no valid numbers of labels")
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((np.ones(len(numbers), bool), numbers, starts), (len(rows), n_labels))


def checked_names(names: Any, of_what: str) -> list[str]:
    is_valid = isinstance(names, list) and all(type(name) is str for name in names)
    require(is_valid, f"no valid {of_what}")
    return names


def checked_labels(labels: Any) -> np.ndarray:
    kinds = {type(label) for label in labels}
    is_simple = isinstance(labels, list) and kinds in ({str}, {int}, {bool}, {float})
    require(is_simple, "a model's labels must be all strings or all numbers")
    require(len(set(labels)) == len(labels) >= 2, "the categories are too few or repeated")
    return np.array(labels, dtype=object if kinds == {str} else None)
