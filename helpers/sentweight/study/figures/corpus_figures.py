"""Figures that describe corpora and their analysis."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from sentweight.reports.style import panels, shared_legend, shorten
from sentweight.study.experiments.protocol import Dataset

MOST_CATEGORIES = 20


def plot_categories(sizes: pd.DataFrame) -> Figure:
    """The training and test documents of each corpus's largest categories."""
    corpora = sizes.groupby("corpus", sort=False)
    height = 1.8 + 0.22 * min(corpora.size().max(), MOST_CATEGORIES)
    figure, axes = panels(1, len(corpora), width=3.6 * len(corpora) + 3, height=height)
    for panel, (corpus, table) in zip(axes[0], corpora, strict=True):
        rows = table.nlargest(MOST_CATEGORIES, "total")
        places = np.arange(len(rows))
        panel.barh(places, rows["train"], color="#56B4E9", label="Training")
        panel.barh(places, rows["test"], left=rows["train"], color="#333333", label="Test")
        panel.set_yticks(places, map(shorten, rows["category"]), size=9)
        cut = f", the largest {len(rows)}" if len(rows) < len(table) else ""
        panel.set(title=shorten(corpus) + cut, xlabel="Documents", ylim=(len(rows) - 0.4, -0.6))
        panel.grid(axis="y", visible=False)
    shared_legend(figure)
    return figure


def plot_lengths(datasets: Sequence[Dataset]) -> Figure:
    """The share of titles and of bodies up to each length."""
    figure, axes = panels(1, 2, sharey=True)
    for panel, column in zip(axes[0], ("title", "body"), strict=True):
        for dataset, line in zip(datasets, ("-", "--", "-."), strict=False):
            lengths = np.sort(dataset.documents[column].str.len().to_numpy())
            shares = 100 * np.arange(len(lengths) + 1) / len(lengths)
            panel.step([0, *lengths], shares, line, where="post", label=shorten(dataset.name))
        panel.set_xscale("symlog", linthresh=10, linscale=0.4)
        panel.set_xlim(0, max(panel.get_xlim()[1], 100))
        panel.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        panel.set_xlabel(f"Characters in the {column}")
    axes[0, 0].set_ylabel("Documents this short or shorter (%)")
    shared_legend(figure)
    return figure


def plot_term_counts(counts: pd.Series, corpus: str) -> Figure:
    """Occurrences against rank, for counts that are sorted downward."""
    figure, axes = panels(width=7.5, height=4)
    panel = axes[0, 0]
    panel.loglog(np.arange(1, len(counts) + 1), counts.to_numpy(), color="#333333")
    if once := int((counts == 1).sum()):
        label = f"{once:,} terms seen once"
        panel.axvspan(len(counts) - once + 0.5, len(counts), color="#dddddd", label=label, zorder=0)
        panel.legend(loc="lower left")
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axis.set_minor_formatter(NullFormatter())
    panel.set(title=shorten(corpus, 50), xlabel="Rank of the term", ylabel="Occurrences")
    return figure
