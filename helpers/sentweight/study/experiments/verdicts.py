"""The rules that turn evidence into a verdict. Notebook 10 states each of them in words."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from sentweight.validation.significance import ALPHA, FEWEST_CHANGED, interval_text

YES, NO, UNSURE = "reproduced", "not reproduced", "inconclusive"
SMALLEST_GAIN = 0.5  # in points: the smallest gain in micro-F1 that Ko et al. report
COARSE_GRID = (
    'Coarse grid: for the published protocol, which may differ, set grid = "full" '
    "(sentweight run -p grid full)."
)


class Claim(NamedTuple):
    corpus: str
    paper: str
    claim: str
    verdict: str
    evidence: str


def decide(holds: Any, fails: Any) -> str:
    return YES if holds else NO if fails else UNSURE


def gain_verdict(row: Any, smallest: float = SMALLEST_GAIN) -> str:
    """For "A beats B": a significant gain; or a significant loss, or no room for ``smallest``."""
    significant = row.p_value < ALPHA
    ruled_out = row.high < smallest and row.changed >= FEWEST_CHANGED
    return decide(significant and row.gain > 0, (significant and row.gain < 0) or ruled_out)


def joint_verdict(verdicts: Iterable[str]) -> str:
    """For a claim of several parts: all must hold, and one failure is enough."""
    found = set(verdicts)
    return decide(found == {YES}, NO in found)


def pattern_verdict(holds: pd.Series) -> str:
    """For an ordering of curves: true at every point, or false at most of them."""
    return decide(holds.all(), holds.mean() < 0.5)


def noted_verdicts(claims: pd.DataFrame) -> pd.Series:
    """The verdicts of a table of claims, marked where their note is about the coarse grid."""
    notes = claims.reindex(columns=["note"])["note"]
    return claims["verdict"].mask(notes == COARSE_GRID, claims["verdict"] + " (coarse grid)")


def signed(value: float, digits: int = 1) -> str:
    """A number with its sign.

    >>> signed(0.26), signed(-0.04), signed(-1)
    ('+0.3', '+0.0', '-1.0')
    """
    return f"{value:+z.{digits}f}"


def interval(row: Any) -> str:
    """A gain and its interval, as text."""
    return f"{signed(row.gain)} ({interval_text(row.low, row.high)})"


def tested(row: Any) -> str:
    """A gain, its interval and its p-value, as text."""
    return f"{interval(row)}, " + ("p < 0.01" if row.p_value < 0.01 else f"p = {row.p_value:.3f}")
