"""Figures of the main comparison."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from sentweight.reports.style import COLOURS, panels, shared_legend, shorten
from sentweight.study.experiments.names import CLASSIFIERS
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.published import published_f1
from sentweight.validation.scores import confusion


def plot_comparison(fold_scores: pd.DataFrame) -> Figure:
    """Micro-F1 of each fold, basis joined to proposed, with the means and the paper's values."""
    corpora = list(fold_scores["corpus"].unique())
    figure, axes = panels(1, len(corpora), width=5.5 * len(corpora) + 1, height=4.4)
    for panel, corpus in zip(axes[0], corpora, strict=True):
        for place, classifier in enumerate(CLASSIFIERS):
            rows = fold_scores[
                (fold_scores["corpus"] == corpus) & (fold_scores["classifier"] == classifier)
            ]
            scores = rows.pivot(index="system", columns="fold", values="micro_f1")
            places = [place - 0.2, place + 0.2]
            lines = panel.plot(places, scores.to_numpy(), color="#bbbbbb", linewidth=1)
            lines[0].set_label("One fold")
            for x, (system, mean) in zip(places, scores.mean(axis=1).items(), strict=True):
                panel.plot(x, mean, "o", color=COLOURS[system], ms=9, label=system.capitalize())
            if corpus == "20news":
                paper = published_f1(corpus).query("category == 'micro'")
                values = paper.loc[paper["classifier"] == classifier, "f1"]
                panel.plot(places, values, "x", color=COLOURS["paper"], ms=8, mew=2, label="Paper")
        panel.set_xticks(range(len(CLASSIFIERS)), CLASSIFIERS.values())
        panel.set(title=shorten(corpus, 50), ylabel="Micro-F1 (%)")
        panel.grid(axis="x", visible=False)
    shared_legend(figure)
    return figure


def plot_confusions(predictions: pd.DataFrame, dataset: Dataset) -> Figure:
    """Where each proposed classifier puts each category's documents, over all folds."""
    names = [shorten(name) for name in dataset.categories]
    size = 4.5 if len(names) < 10 else 6
    figure, axes = panels(2, 2, width=2 * size + 1, height=size, sharex=True, sharey=True)
    rows = predictions.query("system == 'proposed'")
    rows = rows[rows["corpus"] == dataset.name]
    for panel, (classifier, title) in zip(axes.flat, CLASSIFIERS.items(), strict=True):
        chosen = rows[rows["classifier"] == classifier]
        counts = confusion(chosen["truth"].to_numpy(), chosen["predicted"].to_numpy(), len(names))
        shares = 100 * counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        # seaborn's heatmap would draw the whole figure for each panel, and a text in every cell.
        edges = np.arange(len(names) + 1) - 0.5
        panel.pcolormesh(edges, edges, shares, cmap="Blues", vmin=0, vmax=100, ec="face", lw=0.2)
        panel.set_ylim(edges[-1], edges[0])
        for row, column in np.argwhere(shares >= 5):
            share = shares[row, column]
            panel.text(
                column,
                row,
                f"{share:.0f}",
                ha="center",
                va="center",
                size=7 if len(names) >= 10 else 11,
                color="white" if share > 50 else "#262626",
                in_layout=False,
            )
        panel.set_xticks(range(len(names)), names)
        panel.set_yticks(range(len(names)), names)
        panel.spines[:].set_visible(False)
        panel.set(title=title, xlabel="Predicted", ylabel="True")
        panel.tick_params(labelsize=9, length=0)
        panel.tick_params(axis="y", rotation=0)
        panel.tick_params(axis="x", rotation=90)
        panel.grid(visible=False)
        panel.label_outer()
    figure.suptitle(f"{shorten(dataset.name, 50)}: per cent of each true category (5 and over)")
    return figure
