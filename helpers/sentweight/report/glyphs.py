"""Text that our fonts can draw without a warning."""

from functools import cache
from typing import Any

from matplotlib import font_manager, rcParams

from sentweight.report.style import shorten, use_style

# NanumGothic has no face of this weight, and Matplotlib says so unless it is left out.
BOLD: dict[str, Any] = {"weight": "bold", "family": "DejaVu Sans"}


def drawable(label: object, length: int = 26) -> str:
    """The shortened label, with a question mark for each character that our fonts lack."""
    return "".join(c if ord(c) in _code_points() else "?" for c in shorten(label, length))


@cache
def _code_points() -> frozenset[int]:
    use_style()
    paths = (font_manager.findfont(family) for family in rcParams["font.family"])
    return frozenset(code for path in paths for code in font_manager.get_font(path).get_charmap())
