"""The apostrophe that keeps a spreadsheet from running a CSV cell, put on and taken off."""

import re
from typing import Any

_FORMULA = re.compile(r"[\s\0]*(?:[=＝]|[-+@－＋＠]\s*\S)")
_NUMBER = re.compile(r"\s*[-+][0-9.,]*[0-9]\.?(?:[eE][-+]?[0-9]+)?%?\s*")


def guarded(text: str) -> str:
    """A cell as it is written. One that looks guarded already is guarded again, to read back.

    >>> print(*map(guarded, ["=x", "'=x", "'tis", "-5"]))
    '=x ''=x 'tis -5
    """
    return f"'{text}" if _is_formula(text.lstrip("'")) else text


def unguarded(cell: Any) -> Any:
    """The cell that `guarded` was given."""
    quoted = isinstance(cell, str) and cell.startswith("'") and _is_formula(cell.lstrip("'"))
    return cell[1:] if quoted else cell


def _is_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)
