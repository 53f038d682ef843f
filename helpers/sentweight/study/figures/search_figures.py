"""Figures of the searches: Fig. 3, and the k1 × k2 heat maps."""

import pandas as pd
from matplotlib.figure import Figure

from sentweight.classifiers.paper import PAPER_SETTINGS
from sentweight.reports.style import COLOURS, panels, shared_legend, shorten
from sentweight.study.experiments.names import CLASSIFIERS, METHODS
from sentweight.study.experiments.search import best_rows


def plot_weight_curves(curves: pd.DataFrame) -> Figure:
    """Fig. 3, for the SVM and for the two classifiers of Table 4."""
    columns = curves["classifier"].nunique()
    figure, axes = panels(curves["corpus"].nunique(), columns, width=12, height=3.4)
    for row, (corpus, scores) in zip(axes, curves.groupby("corpus", sort=False), strict=True):
        for panel, (classifier, rows) in zip(
            row, scores.groupby("classifier", sort=False), strict=True
        ):
            basis = rows.loc[rows["weight"].idxmin(), "micro_f1"]
            panel.axhline(basis, c=COLOURS["basis"], ls="--", lw=1.5, label=METHODS["basis"])
            for method, curve in rows.groupby("method", sort=False):
                style = {"color": COLOURS[method], "label": METHODS[method]}
                panel.plot("weight", "micro_f1", ".-", data=curve, **style)
            panel.set(title=CLASSIFIERS[classifier], xlabel="Weight")
        row[0].set_ylabel(f"{shorten(corpus)}\nValidation micro-F1 (%)")
    shared_legend(figure)
    return figure


def plot_grid(grid: pd.DataFrame, corpus: str) -> Figure:
    """The gain over the basis at each k1 and k2, with the paper's optimum and ours."""
    figure, axes = panels(2, 2, width=10, height=4.2)
    scores = grid[grid["corpus"] == corpus]
    for panel, (classifier, rows) in zip(
        axes.flat, scores.groupby("classifier", sort=False), strict=True
    ):
        table = rows.pivot(index="k2", columns="k1", values="micro_f1")
        gains = table - table.iloc[0, 0]
        reach = max(gains.abs().max(axis=None), 0.1)
        cells = panel.pcolormesh(
            gains.columns, gains.index, gains, cmap="RdBu", vmin=-reach, vmax=reach
        )
        figure.colorbar(cells, label="Gain in micro-F1 (points)")
        paper, ours = PAPER_SETTINGS[classifier], best_rows(rows, ["classifier"]).iloc[0]
        marker = {"markeredgecolor": "black", "clip_on": False, "linestyle": ""}
        panel.plot(
            paper.k1,
            paper.k2,
            marker="X",
            c=COLOURS["paper"],
            ms=12,
            label="The paper's optimum",
            **marker,
        )
        panel.plot(
            ours["k1"], ours["k2"], marker="*", c="white", ms=17, label="Our optimum", **marker
        )
        title = f"{CLASSIFIERS[classifier]}, {shorten(corpus, 16)}, {ours['n_features']:,} features"
        panel.set(title=title, xlabel="k1 (Sim)", ylabel="k2 (Cen)")
        panel.grid(visible=False)
    shared_legend(figure)
    return figure
