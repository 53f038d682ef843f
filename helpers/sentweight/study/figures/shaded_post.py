"""Lesson 5's post, with each sentence shaded by its score."""

import textwrap

import pandas as pd
from IPython.display import HTML, display
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from sentweight.categorizer.explaining.shading import shaded_html
from sentweight.reports.style import BOLD, COLOURS, panels, shorten

_LINE_LENGTH, _PADDING = 62, 0.75
_NOTE = {"color": "#555555", "size": 10}
_TIGHT_LEGEND = {"handlelength": 1, "handletextpad": 0.4, "columnspacing": 1}


def shade(post: tuple[str, str], sentences: pd.DataFrame) -> None:
    """Display a (title, body), shaded by its rows of ``score_sentences``.

    A score of 1 is white, and equal scores look alike whatever k1 and k2 are.
    """
    display(HTML(shaded_html(*post, sentences, 1 - 1 / sentences["score"])))


def plot_shaded_post(sentences: pd.DataFrame, k1: float, k2: float, corpus: str) -> Figure:
    """One English document from ``score_sentences``, shaded by score, with each score's parts."""
    lines = [_wrapped(row.text, row.kind) for row in sentences.itertuples()]
    heights = pd.Series([len(wrapped) + _PADDING for wrapped in lines], sentences.index)
    middles = heights.cumsum() - heights / 2
    figure, axes = panels(
        1, 3, width=11.5, height=1.85 + 0.235 * heights.sum(), width_ratios=[6, 1.9, 3.3]
    )
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.12)
    text, numbers, bars = axes[0]
    for panel in axes[0]:
        panel.set_ylim(heights.sum(), -2.1)
    text.set_axis_off()
    numbers.set_axis_off()

    title_terms = set(sentences.loc[sentences["kind"] == "title", "terms"].explode())
    shades = (sentences["score"] - 1) / (k1 + k2 or 1)
    colours = [to_rgba(COLOURS["proposed"], 0.03 + 0.45 * shade) for shade in shades]
    text.barh(middles, 1, heights - 0.12, color=colours)
    text.set_xlim(0, 1)
    text.text(0.015, -1.3, "Sentence", va="center", **BOLD)
    text.text(0.015, -0.5, "shaded by score, with the title's terms in bold", va="center", **_NOTE)
    for middle, wrapped in zip(middles, lines, strict=True):
        for number, line in enumerate(wrapped):
            _write(text, middle + number - (len(wrapped) - 1) / 2, line, title_terms)

    for x, measure, meaning in ((0.25, "sim", "like title"), (0.75, "cen", "key terms")):
        numbers.text(x, -1.3, measure.capitalize(), ha="center", va="center", **BOLD)
        numbers.text(x, -0.5, meaning, ha="center", va="center", **_NOTE)
        for middle, value in zip(middles, sentences[measure], strict=True):
            numbers.text(x, middle, f"{value:.2f}", ha="center", va="center")

    parts = {"1": ("#cccccc", 1.0)}
    parts[f"{k1:g} × Sim"] = COLOURS["sim"], k1 * sentences["sim"]
    parts[f"{k2:g} × Cen"] = COLOURS["cen"], k2 * sentences["cen"]
    left = 0.0
    for label, (colour, width) in parts.items():
        drawn = bars.barh(middles, width, 0.95, left=left, color=colour, label=label)
        left = left + width
    bars.bar_label(drawn, [f"{score:.2f}" for score in sentences["score"]], padding=4)
    bars.text(0, -1.3, "Score", va="center", **BOLD)
    bars.text(0, -0.5, "what each of its terms counts for", va="center", **_NOTE)
    bars.set_xlim(0, 1.2 * (1 + k1 + k2))
    bars.set_axis_off()
    bars.legend(loc="upper left", bbox_to_anchor=(-0.04, 0), ncols=3, **_TIGHT_LEGEND)
    note = f"A model-written post; χ² and idf learned from {shorten(corpus, 30)}"
    text.text(0.015, heights.sum() + 0.9, note, va="center", **_NOTE)
    figure.suptitle("A word counts as much as its sentence matters", size=15, **BOLD)
    return figure


def _wrapped(sentence: str, kind: str) -> list[str]:
    words = [word for word in sentence.split() if kind != "quote" or word != ">"]
    mark = {"quote": "> ", "title": "Subject: "}.get(kind, "")
    indent = mark if kind == "quote" else ""
    return textwrap.wrap(mark + " ".join(words), _LINE_LENGTH, subsequent_indent=indent)


def _write(panel: Axes, y: float, line: str, bold: set[str]) -> None:
    """Each word starts where the one before it ends, since one text has one weight."""
    last = panel.text(0.015, y + 0.22, "", size=12)
    for word in line.split():
        last = panel.annotate(
            word + " ",
            (1, y + 0.22),
            xycoords=(last, "data"),
            size=12,
            **(BOLD if word.lower().strip(".,!?") in bold else {}),
        )
