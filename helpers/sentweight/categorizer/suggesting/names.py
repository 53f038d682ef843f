"""The categories as a user gives them, and the words that each goes by."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

_FORMS = "a list of names, or a dict from each name to a few words about it"
_JOINTS = re.compile(r"[_/|]+|(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[^\W\d]{2})\.(?=[^\W\d])")


def category_texts(categories: Any) -> dict[str, str]:
    """Each name as it was given, and as plain words followed by its description.

    >>> category_texts({"card_arrival": None, "Billing/LateFees": "invoice"})
    {'card_arrival': 'card arrival', 'Billing/LateFees': 'Billing Late Fees: invoice'}
    """
    is_list = isinstance(categories, Iterable) and getattr(categories, "ndim", 1) == 1
    if isinstance(categories, str | bytes) or not is_list:
        raise ValueError(f"categories must be {_FORMS}, not {categories!r:.60}.")
    if isinstance(categories, Mapping):
        described = list(categories.items())
    elif isinstance(categories, set | frozenset):
        described = [(name, None) for name in sorted(categories, key=str)]
    else:
        described = [(name, None) for name in categories]
    _check_names([name for name, _ in described])

    texts = {}
    for name, description in described:
        parts = [name, _description_text(name, description)]
        plain = [" ".join(_JOINTS.sub(" ", part).split()) for part in parts]
        texts[str(name)] = unicodedata.normalize("NFC", ": ".join(filter(None, plain)))
    return texts


def _check_names(names: list[Any]) -> None:
    seen = set()
    for place, name in enumerate(names, start=1):
        if not isinstance(name, str):
            raise ValueError(f"A category's name must be text, not {name!r:.60}.")
        key = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
        if not key:
            raise ValueError(f"The name of category {place} is empty.")
        if key in seen:
            raise ValueError(f"The category {str(name)!r} is given twice.")
        seen.add(key)
    if len(names) < 2:
        raise ValueError(f"At least two categories are needed, not {len(names)}.")


def _description_text(name: str, description: Any) -> str:
    if isinstance(description, str):
        return description
    if isinstance(description, list | tuple) and all(isinstance(w, str) for w in description):
        return ", ".join(description)
    if pd.api.types.is_scalar(description) and pd.isna(description):
        return ""
    raise ValueError(f"The description of {name!r} must be text, not {description!r:.60}.")
