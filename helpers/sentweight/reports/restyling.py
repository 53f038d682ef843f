"""Giving a figure that a reader drew, under whatever theme, our look and its Hangul."""

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import LogFormatterMathtext

from sentweight.reports.style import HANGUL_FONT, use_style

# The colours of seaborn's themes. Any other is the reader's own choice, and stays.
_THEME_BACKGROUND = "#EAEAF2"
_THEME_LINES = ("white", "0.8")


def figure_of(drawing: Any) -> Figure:
    """The figure of a Figure, an Axes, an array of them, or one of seaborn's grids."""
    if isinstance(drawing, np.ndarray | list | tuple) and len(drawing):
        return figure_of(drawing[0])
    holder = getattr(drawing, "figure", None)
    figure = getattr(holder, "figure", None)  # the holder may be a subfigure
    if not isinstance(figure, Figure):
        kind = type(drawing).__name__
        raise TypeError(f"Give a Figure, an Axes or a seaborn grid to show, not a {kind}.")
    return figure


def restyle(figure: Figure) -> None:
    """Undo what a theme did to the figure, and to the style of those that follow it."""
    math_was_default = rcParams["text.parse_math"]
    if HANGUL_FONT not in rcParams["font.family"]:
        use_style()

    for text in figure.findobj(Text):
        _allow_hangul(text)
        if math_was_default:
            text.set_parse_math(False)

    for axes in figure.findobj(Axes):
        _remove_theme(axes)
        _allow_powers_of_ten(axes)

    colour_bars = [axes for axes in figure.axes if axes.get_label() == "<colorbar>"]
    for colour_bar in colour_bars:
        _keep_as_vectors(colour_bar)

    # The layout cannot take over a colour bar that was placed without it.
    if figure.get_layout_engine() is None and not colour_bars:
        figure.set_layout_engine("constrained")


def _allow_hangul(text: Text) -> None:
    families = text.get_fontfamily()
    if families == ["sans-serif"]:
        text.set_fontfamily(rcParams["font.family"])
    elif HANGUL_FONT not in families:
        text.set_fontfamily([*families, HANGUL_FONT])


def _remove_theme(axes: Axes) -> None:
    if same_color(axes.get_facecolor(), _THEME_BACKGROUND):
        axes.set_facecolor(rcParams["axes.facecolor"])
    for side, spine in axes.spines.items():
        if _is_themed(spine.get_edgecolor()):
            spine.set(edgecolor=rcParams["axes.edgecolor"], linewidth=rcParams["axes.linewidth"])
            if side in ("top", "right"):
                spine.set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        if any(_is_themed(line.get_color()) for line in axis.get_gridlines()):
            axis.set_tick_params(grid_color=rcParams["grid.color"])


def _is_themed(colour: Any) -> bool:
    return any(same_color(colour, each) for each in _THEME_LINES)


def _allow_powers_of_ten(axes: Axes) -> None:
    """A logarithmic axis writes its labels as formulas, which our style would spell out."""
    for axis in (axes.xaxis, axes.yaxis):
        for formatter, ticks in (
            (axis.get_major_formatter(), axis.get_major_ticks()),
            (axis.get_minor_formatter(), axis.get_minor_ticks()),
        ):
            if isinstance(formatter, LogFormatterMathtext):
                for tick in ticks:
                    tick.label1.set_parse_math(True)
                    tick.label2.set_parse_math(True)


def _keep_as_vectors(colour_bar: Axes) -> None:
    for colours in colour_bar.collections:
        if colours.get_rasterized():
            # Without edges a viewer shows seams between the bands.
            colours.set(rasterized=False, edgecolor="face", linewidth=0.3)
