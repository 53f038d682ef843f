"""Figures of the way from the paper's system to TextCategorizer."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sentweight.reports.style import COLOURS, panels, shared_legend
from sentweight.study.experiments.ablation import OURS


def plot_routing(confidence: np.ndarray, right: np.ndarray) -> Figure:
    """The accuracy of the most confident documents, as more and more are left to the model."""
    figure, panel = _routing_curve(confidence, right)
    panel.axhline(95, c=COLOURS["basis"], ls="--", label="95% right")
    shared_legend(figure)
    return figure


def plot_promises(confidence: np.ndarray, right: np.ndarray, promises: pd.DataFrame) -> Figure:
    """The same curve, with what ``route`` promised at each target, and what it delivered."""
    figure, panel = _routing_curve(confidence, right)
    met = promises[promises["routed"] > 0]
    if len(met):
        shares, colour = met["routed"], COLOURS["proposed"]
        panel.vlines(shares, met["target"], met["accuracy"], COLOURS["basis"], lw=1)
        panel.plot(shares, met["target"], "_", c=COLOURS["basis"], ms=18, mew=2, label="Promised")
        panel.plot(shares, met["accuracy"], "o", c=colour, ms=8, label="Delivered")
    shared_legend(figure)
    return figure


def _routing_curve(confidence: np.ndarray, right: np.ndarray) -> tuple[Figure, Axes]:
    figure, [[panel]] = panels(width=8, height=4.2)
    counts = np.arange(1, len(right) + 1)
    accuracy = 100 * right[np.argsort(-confidence, kind="stable")].cumsum() / counts
    panel.plot(100 * counts / len(right), accuracy, c=COLOURS["categorizer"], label=OURS)
    panel.set(xlabel="Documents left to the model, surest first (%)", ylabel="Accuracy (%)")
    return figure, panel
