"""A comparison as text, HTML, LaTeX and a plot. The systems' names stay text in each."""

import textwrap
from html import escape
from typing import Any

import pandas as pd

from sentweight.reports.latex import escaped, latex_row, with_signs
from sentweight.reports.terminal import one_line, text_table
from sentweight.validation.significance import interval_text

METRICS = {"micro_f1": "micro-F1", "macro_f1": "macro-F1", "accuracy": "accuracy"}
_HEADING_COLOUR = "#e6e6e6"


def table(scores: pd.DataFrame, gains: pd.DataFrame, metric: str) -> pd.DataFrame:
    """A row of text for each system. Of several corpora, each is named in its baseline's row."""
    tests = dict(zip(gains.index, gains.to_dict("records"), strict=True))
    by_corpus = _has_corpora(scores)
    rows = []
    for key, score in zip(scores.index, scores.to_dict("records"), strict=True):
        if by_corpus:
            row = {"Corpus": "" if key in tests else one_line(key[0]), "System": one_line(key[1])}
        else:
            row = {"System": one_line(key)}
        if metric == "accuracy":
            row["Accuracy"] = f"{score['accuracy']:.2f}"
        row |= {"Micro-F1": f"{score['micro_f1']:.2f}", "Macro-F1": f"{score['macro_f1']:.2f}"}
        rows.append(row | _test_cells(tests.get(key)))
    return pd.DataFrame(rows)


def text(rows: pd.DataFrame, method: str) -> str:
    lines = text_table([list(rows), *rows.to_numpy().tolist()], n_names=_n_names(rows))
    return f"{lines}\n{textwrap.fill(one_line(method), 80)}"


def html(rows: pd.DataFrame, method: str) -> str:
    page = f"{rows.to_html(index=False, border=0)}<p>{escape(method)}</p>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{page.replace("$", "<span>$</span>")}</div>'


def latex(rows: pd.DataFrame, method: str) -> str:
    n_names = _n_names(rows)
    alignment = "l" * n_names + "r" * (rows.shape[1] - n_names - 1) + "l"
    lines = [f"% {one_line(method)}", rf"\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    lines.append(_latex_row(list(rows), n_names))
    for row in rows.to_numpy().tolist():
        if row[-1] == "baseline":  # a corpus begins
            lines.append(r"\midrule")
        lines.append(_latex_row(row, n_names))
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def plot(gains: pd.DataFrame, baseline: str, axes: Any = None, metric: str = "micro_f1") -> Any:
    """A filled marker is a real difference. The user's own style is left as it was."""
    try:
        from matplotlib import pyplot, rc_context
    except ImportError:
        raise ImportError("Figures need sentweight's `lessons` extra.") from None

    from sentweight.reports.style import COLOURS, shorten, use_style

    lines = _plot_lines(gains)
    if axes is None:
        # A kernel's first figure turns on the showing of figures, which rc_context would undo.
        figure = pyplot.figure(figsize=(7, 1.4 + 0.35 * len(lines)), layout="constrained")
    with rc_context():
        use_style()
        axes = figure.add_subplot() if axes is None else axes
        axes.axvline(0, color="black", linewidth=1)
        names = [shorten(name, 40) for name, _ in lines]
        ticks = axes.set_yticks(range(len(lines)), names, parse_math=False)
        for place, (_, gain) in enumerate(lines):
            if gain is None:
                axes.axhspan(place - 0.4, place + 0.4, color=_HEADING_COLOUR, linewidth=0)
                ticks[place].label1.set_backgroundcolor(_HEADING_COLOUR)
                ticks[place].tick1line.set_visible(False)
                continue
            colour = COLOURS["paper" if gain.verdict == "worse" else "proposed"]
            face = "white" if gain.verdict == "unclear" else colour
            axes.plot([gain.low, gain.high], [place, place], color=colour)
            axes.plot(gain.points, place, "o", ms=7, color=colour, mfc=face)
        axes.set_ylim(max(len(lines), 1) - 0.5, -0.5)
        label = f"Points of {METRICS[metric]} over {shorten(baseline)}"
        axes.set_xlabel(f"{label}\n(95% interval; hollow: unclear)", parse_math=False)
    return axes


def _has_corpora(table: pd.DataFrame) -> bool:
    return table.index.nlevels == 2


def _n_names(rows: pd.DataFrame) -> int:
    """The columns that hold the user's names."""
    return list(rows).index("System") + 1


def _test_cells(test: dict[str, Any] | None) -> dict[str, str]:
    if test is None:
        return {"Gain": "", "95% interval": "", "p": "", "Verdict": "baseline"}
    return {
        "Gain": f"{test['points']:+z.2f}",
        "95% interval": interval_text(test["low"], test["high"], digits=2),
        "p": f"{test['p']:.4f}",
        "Verdict": test["verdict"],
    }


def _latex_row(row: list[str], n_names: int) -> str:
    cells = [escaped(cell) for cell in row]
    return latex_row([*cells[:n_names], *map(with_signs, cells[n_names:])])


def _plot_lines(gains: pd.DataFrame) -> list[tuple[Any, Any]]:
    """Each line's name and gain. A corpus's name is a heading, and has no gain."""
    if not _has_corpora(gains):
        return [(gain.Index, gain) for gain in gains.itertuples()]
    lines: list[tuple[Any, Any]] = []
    for corpus, rows in gains.groupby(level="corpus", sort=False):
        lines += [(corpus, None), *_plot_lines(rows.droplevel("corpus"))]
    return lines
