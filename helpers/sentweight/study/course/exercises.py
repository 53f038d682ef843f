"""Telling a student whether an answer is right."""

import os
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

_UNANSWERED = "Not answered yet."
_ROUNDING = 0.05  # per cent
_KINDS = {
    bool: "True or False",
    int: "a number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "a dict",
    set: "a set",
}


def check(answer: Any, expected: Any, hint: str = "", tolerance: float = 1e-3) -> None:
    """Print whether ``answer`` equals ``expected``; numbers may differ by ``tolerance``.

    Give ``lambda: ...`` as the answer to call the student's code, so that a failure in it is
    reported too. With SENTWEIGHT_STRICT_CHECKS=1, anything but a right answer raises.

    >>> check([0.5, 1], [0.5, 1.0])
    Correct.
    """
    _report(_fault(answer if callable(answer) else lambda: answer, expected, hint, tolerance))


def check_function(
    function: Callable[..., Any],
    cases: Iterable[tuple[tuple[Any, ...], Any]],
    hint: str = "",
    tolerance: float = 1e-3,
) -> None:
    """Like ``check``, for a function: each case is its arguments and what it should return.

    >>> check_function(abs, [((-2,), 2), ((3,), 3)])
    Correct.
    >>> check_function(lambda number: -number, [((-2,), 2), ((3,), 3)])
    Not yet: you have -3. That is case 2 of 2, whose arguments are 3.
    """
    cases = list(cases)
    assert cases, "A check needs a case."
    for number, (arguments, expected) in enumerate(cases, 1):
        # The student's code may change its arguments.
        call = partial(function, *deepcopy(arguments)) if callable(function) else lambda: ...
        where = f"That is case {number} of {len(cases)}{_shown(arguments)}."
        if fault := _fault(call, expected, hint, tolerance, where):
            return _report(fault)
    _report("")


def _report(fault: str) -> None:
    if fault and os.environ.get("SENTWEIGHT_STRICT_CHECKS") == "1":
        raise AssertionError(fault)
    print(fault or "Correct.")


def _fault(
    answer: Callable[[], Any], expected: Any, hint: str, tolerance: float, where: str = ""
) -> str:
    """What is wrong, or nothing. Only a real try at the method earns the hint."""
    try:
        value = answer()
    except Exception as error:
        return f"Not yet: your code raised {type(error).__name__}: {error}. {where}".strip()
    value, expected = _plain(value, expected), _plain(expected, expected)
    if _is_blank(value):
        return _UNANSWERED
    if _equal(value, expected, tolerance):
        return ""
    if slip := _wrong_type(value, expected) or _wrong_unit(value, expected, tolerance):
        return f"Not yet: {slip}"
    parts = [f"Not yet: you have {value!r:.200}.", where, hint and f"Hint: {hint}"]
    return " ".join(filter(None, parts))


def _is_blank(value: Any) -> bool:
    if isinstance(value, list | dict) and value:
        return all(map(_is_blank, value.values() if isinstance(value, dict) else value))
    return value is None or value is ...


def _wrong_type(value: Any, expected: Any) -> str:
    if isinstance(value, list) and isinstance(expected, list):
        return next(filter(None, map(_wrong_type, value, expected)), "")
    kind, wanted = _KINDS.get(type(value), type(value).__name__), _KINDS.get(type(expected))
    if wanted in (None, kind):
        return ""
    return f"{value!r:.60} is {kind}, where {wanted} is asked for."


def _wrong_unit(value: Any, expected: Any, tolerance: float) -> str:
    if _equal(_scaled(expected, 0), expected, _ROUNDING):  # so near 0, any unit would fit
        return ""
    if _equal(_scaled(value, 100), expected, max(tolerance, _ROUNDING)):
        return "that is a share of 1, and the answer is asked for in per cent."
    if _equal(_scaled(value, 0.01), expected, min(tolerance, _ROUNDING / 100)):
        return "that is in per cent, and the answer is asked for as a share of 1."
    return ""


def _scaled(value: Any, factor: float) -> Any:
    if isinstance(value, dict):
        return {key: _scaled(item, factor) for key, item in value.items()}
    if isinstance(value, list):
        return [_scaled(item, factor) for item in value]
    return value * factor if isinstance(value, int | float) else value


def _equal(value: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, dict):
        same_keys = isinstance(value, dict) and value.keys() == expected.keys()
        return same_keys and all(_equal(value[key], expected[key], tolerance) for key in expected)
    if isinstance(expected, list):
        same_length = isinstance(value, list) and len(value) == len(expected)
        return same_length and all(
            _equal(item, wanted, tolerance) for item, wanted in zip(value, expected, strict=True)
        )
    if isinstance(expected, int | float) and isinstance(value, int | float):
        return bool(np.isclose(value, expected, rtol=0, atol=tolerance, equal_nan=True))
    return bool(value == expected)


def _plain(item: Any, expected: Any = None) -> Any:
    """Python's own lists, dicts and numbers in place of tuples, arrays and frames."""
    if isinstance(item, dict) or (isinstance(item, pd.Series) and isinstance(expected, dict)):
        return {key: _plain(value) for key, value in item.items()}
    if sparse.issparse(item):
        item = item.toarray()
    if hasattr(item, "__array__"):
        return np.asarray(item).tolist()
    return [_plain(each) for each in item] if isinstance(item, list | tuple) else item


def _shown(arguments: tuple[Any, ...]) -> str:
    """Only arguments that the student can type again."""
    text = ", ".join(map(repr, arguments))
    is_plain = len(text) <= 200 and "\n" not in text and "<" not in text
    return f", whose arguments are {text}" if is_plain else ""
