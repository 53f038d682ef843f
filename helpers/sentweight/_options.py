"""Checks of arguments, with messages that name the cause."""

from collections.abc import Collection
from difflib import get_close_matches
from math import isfinite
from numbers import Integral, Real
from typing import Any


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    """Raise unless ``value`` is one of ``choices``, and suggest the nearest."""
    if any(isinstance(value, type(choice)) and value == choice for choice in choices):
        return
    nearest = get_close_matches(str(value), [str(choice) for choice in choices], n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    raise ValueError(
        f"Unknown {name} {value!r}; choose from {', '.join(map(repr, choices))}.{hint}"
    )


def check_count(name: str, value: Any) -> None:
    """Raise unless ``value`` is a whole number of at least 1."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} must be a whole number of at least 1, not {value!r}.")


def check_weight(name: str, value: Any) -> None:
    """Raise unless ``value`` is a finite number of at least 0."""
    if isinstance(value, bool) or not isinstance(value, Real) or not isfinite(value) or value < 0:
        raise ValueError(f"{name} must be a finite number of at least 0, not {value!r}.")
