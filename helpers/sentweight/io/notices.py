"""One-line warnings and the wording that they share with errors."""

import sys
import warnings
from collections.abc import Sequence
from types import FrameType


class DocumentWarning(UserWarning):
    """Something in the user's documents deserves a look."""


class Unreadable(ValueError):
    """A file is scanned, locked or damaged. Among others it is skipped; alone it is an error."""


def warn(message: str) -> None:
    """Issue a DocumentWarning that points at the first caller outside this subpackage."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith(f"{__package__}."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, DocumentWarning, stacklevel=level)


def listed(items: Sequence[object], most: int = 5) -> str:
    """The first few items, on one line, with control characters escaped.

    >>> listed([2, "a", 5], most=2)
    "2, 'a' and 1 more"
    """
    shown = [f"{item[:60]}…" if isinstance(item, str) and item[60:] else item for item in items]
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(repr, shown[:most])) + rest


def counted(places: Sequence[int | str], description: str) -> str:
    """How many rows, or files, are as described, and the first of them.

    >>> counted([4, 9], "without a label")
    '2 rows without a label (rows 4, 9)'
    """
    noun = ("file" if isinstance(places[0], str) else "row") + "s" * (len(places) > 1)
    return f"{len(places):,} {noun} {description} ({noun} {listed(places)})"


def place_name(place: int | str) -> str:
    """A row or a file, to start a sentence with."""
    return f"Row {place}" if isinstance(place, int) else repr(place)
