"""The look of every figure: one style sheet, and one colour for each method."""

import logging
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import font_manager, rcParams, style
from matplotlib.figure import Figure

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = {
    "basis": "#666666",
    "proposed": "#0072B2",
    "both": "#0072B2",
    "sim": "#E69F00",
    "cen": "#009E73",
    "paper": "#D55E00",
    "categorizer": "#CC79A7",
}
BOLD: dict[str, Any] = {"weight": "bold"}
HANGUL_FONT = "NanumGothic"


def use_style() -> None:
    """Apply the style sheet, in place of any theme."""
    _register_hangul_font()
    style.use(["default", Path(__file__).with_name("sentweight.mplstyle")])


@cache
def _register_hangul_font() -> None:
    package = find_spec("koreanize_matplotlib")  # importing it would need distutils
    if package is None or package.origin is None:
        raise ImportError("Figures need sentweight's `lessons` extra.")
    # The bold face calls its weight 600, and Matplotlib would complain of it at every bold text.
    for name, weight in (("NanumGothic.ttf", 400), ("NanumGothicBold.ttf", 700)):
        font = font_manager.get_font(Path(package.origin).parent / "fonts" / name)
        entry = replace(font_manager.ttfFontProperty(font), name=HANGUL_FONT, weight=weight)
        font_manager.fontManager.ttflist.append(entry)
    # Or each PDF would list the tables of this font that it has no use for.
    logging.getLogger("fontTools.subset").setLevel(logging.ERROR)


def panels(
    rows: int = 1, columns: int = 1, *, width: float = 10, height: float = 3.8, **options: Any
) -> tuple[Figure, np.ndarray]:
    """A figure and its rows × columns array of axes; ``height`` is that of one row."""
    use_style()
    figure = Figure(figsize=(width, height * rows), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)


def shared_legend(figure: Figure) -> None:
    """One legend above all the panels, with each label once."""
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries, loc="outside upper center", ncols=min(len(entries), 5))


def shorten(label: object, length: int = 26) -> str:
    """A user's category or term, cut to fit, with "?" for a character that our fonts lack."""
    text = "".join(c if ord(c) in _code_points() else "?" for c in " ".join(str(label).split()))
    return text if len(text) <= length else text[: length - 1] + "…"


@cache
def _code_points() -> frozenset[int]:
    use_style()
    paths = (font_manager.findfont(family) for family in rcParams["font.family"])
    return frozenset(code for path in paths for code in font_manager.get_font(path).get_charmap())
