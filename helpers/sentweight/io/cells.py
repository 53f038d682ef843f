"""A cell's value as text."""

import ast
import json
import re
from datetime import datetime, time
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

_SURROGATE = re.compile("[\ud800-\udfff]")
_INVISIBLE = " \ufeff\u200b\u200e\u200f\u2060"
# A list as JSON, Python or NumPy prints it, which is how one reaches a CSV file.
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_PRINTED_LIST = re.compile(rf"\[\s*(?:(?:{_QUOTED})[,\s]*)*\]")


def plain_value(value: Any) -> Any:
    """A built-in value for a NumPy one, and None for every kind of missing value."""
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    missing = value is pd.NA or value is pd.NaT or (isinstance(value, float) and value != value)
    return None if missing else value


def cell_text(value: Any) -> str:
    """The text that a spreadsheet shows for a value.

    >>> [cell_text(value) for value in ("007", 1.0, 2.5, True, None, datetime(2024, 3, 1))]
    ['007', '1', '2.5', 'TRUE', '', '2024-03-01']
    """
    if isinstance(value, str):
        return value
    value = plain_value(value)
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time() and not value.tzinfo:
        return str(value.date())
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=cell_text)
    return str(value)


def printed_list(text: str) -> list[str] | None:
    """The strings of a list that was printed into a cell; None for any other text.

    >>> printed_list("['a', 'b']"), printed_list("[sic]")
    (['a', 'b'], None)
    """
    if not _PRINTED_LIST.fullmatch(text):
        return None
    try:
        items = re.findall(_QUOTED, text)
        return [(json.loads if item[0] == '"' else ast.literal_eval)(item) for item in items]
    except (ValueError, SyntaxError):
        return None


def clean_text(text: str) -> str:
    """Text with composed Hangul and accents, and Unix line breaks."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return normalize("NFC", encodable(text))


def encodable(text: str) -> str:
    """Text that UTF-8 can hold. JSON and file names can bring half of a surrogate pair."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def clean_name(value: Any) -> str:
    """A header or a label, with single spaces inside and nothing invisible around it."""
    return " ".join(clean_text(cell_text(value)).split()).strip(_INVISIBLE)
