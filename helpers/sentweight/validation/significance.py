"""Is a gain more than chance? Paired intervals and tests that resample whole clusters."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import ndtri, stdtrit

from sentweight._options import check_choice
from sentweight.validation.labels import as_marks
from sentweight.validation.scores import F1_SCORES, f1_of_counts, is_right

RESAMPLES = 4999
ALPHA = 0.05
# With fewer differing clusters an interval is too narrow to rule anything out.
FEWEST_CHANGED = 20
_BATCH = 250  # the resamples that are in memory at once


class Gain(NamedTuple):
    """Two scores, their difference, its 95% interval and its two-sided p-value."""

    basis: float
    proposed: float
    gain: float
    low: float
    high: float
    p_value: float
    changed: int  # clusters whose tallies differ between the two systems

    @property
    def verdict(self) -> str:
        """A difference is real if its interval leaves out 0, which takes the test's consent too."""
        if self.low <= 0 <= self.high:
            return "unclear"
        return "better" if self.gain > 0 else "worse"


class _Tallies(NamedTuple):
    """For each system, a row for each kind of cluster: its right, true and claimed documents.

    Each of the three has a column for each category, or just one if the score pools them.
    """

    basis: sparse.csr_array
    proposed: sparse.csr_array
    counts: np.ndarray  # the clusters of each kind

    @property
    def totals(self) -> tuple[np.ndarray, np.ndarray]:
        return self.counts @ self.basis, self.counts @ self.proposed

    @property
    def differ(self) -> np.ndarray:
        """The kinds on which the two systems differ."""
        return np.flatnonzero(abs(self.proposed - self.basis).sum(axis=1))


def paired_gain(
    truth: np.ndarray,
    basis: np.ndarray,
    proposed: np.ndarray,
    clusters: np.ndarray,
    score: str = "micro_f1",
    seed: int = 0,
) -> Gain:
    """Compare two systems' predictions, pooled over folds; a cluster's rows stay together.

    The interval is the percentile bootstrap over clusters, or for a macro average the jackknife.
    The test swaps the two systems in a random half of the clusters. Both take the trained
    classifiers as given. With several labels for each document, the first three are truth
    values, documents by labels. The result has the ``gain``, its interval from ``low`` to
    ``high``, and a ``p_value``. Unless that is under 0.05, the interval holds 0.

    >>> truth = np.zeros(4, int)
    >>> paired_gain(truth, np.array([0, 0, 1, 1]), np.array([0, 0, 0, 1]), np.arange(4))[:3]
    (50.0, 75.0, 25.0)
    """
    check_choice("score", score, ("accuracy", *F1_SCORES))
    if not len(truth) == len(basis) == len(proposed) == len(clusters) > 0:
        raise ValueError("truth, basis, proposed and clusters must have one length, and not 0.")
    truth, basis, proposed = map(np.asarray, (truth, basis, proposed))
    if score == "accuracy":  # which is the micro-F1 of the one label "wholly right"
        basis, proposed = is_right(truth, basis), is_right(truth, proposed)
        truth, score = np.ones(len(truth), bool), "micro_f1"

    random = np.random.default_rng(seed)
    tallies = _tally(truth, basis, proposed, clusters)
    if score == "micro_f1":
        tallies = _pool_categories(tallies)
        low, high = _bootstrap_interval(tallies, score, random)
    else:
        low, high = _jackknife_interval(tallies, score)
    p_value = _swap_test(tallies, score, random)

    before, after = (float(_score(total, score)) for total in tallies.totals)
    gain = after - before
    changed = int(tallies.counts[tallies.differ].sum())
    if changed < FEWEST_CHANGED:
        # One more win and one more loss, so that a few disagreements do not pass for certainty.
        unseen = 1.96 * np.sqrt(2) * 100 / tallies.counts.sum()
        low = gain - float(np.hypot(gain - low, unseen))
        high = gain + float(np.hypot(high - gain, unseen))
    return _as_wide_as_test(
        Gain(before, after, gain, max(low, -100), min(high, 100), p_value, changed)
    )


def interval_text(low: float, high: float, digits: int = 1) -> str:
    """An interval, with more digits for an end whose side of 0 would be lost in rounding.

    >>> interval_text(-1.26, 3), interval_text(0.004, 3), interval_text(-3, 0)
    ('-1.3 to +3.0', '+0.004 to +3.0', '-3.0 to 0')
    """

    def end_text(end: float) -> str:
        if end == 0:
            return "0"
        return f"{end:+.{digits}f}" if round(end, digits) else f"{end:+.1g}"

    return f"{end_text(low)} to {end_text(high)}"


def holm(p_values: ArrayLike) -> np.ndarray:
    """Holm's adjustment, which bounds the chance of any false alarm in a family of tests.

    >>> holm([0.04, 0.01, 0.03]).round(2).tolist()
    [0.06, 0.03, 0.06]
    """
    raw = np.asarray(p_values, dtype=float)
    order = np.argsort(raw, kind="stable")
    adjusted = np.empty_like(raw)
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(raw), 0, -1))
    return np.minimum(adjusted, 1)


def adjusted(gains: list[Gain]) -> list[Gain]:
    """The same gains with their p-values adjusted together, and intervals that agree with those."""
    p_values = holm([gain.p_value for gain in gains]).tolist()
    pairs = zip(gains, p_values, strict=True)
    return [_as_wide_as_test(gain._replace(p_value=p)) for gain, p in pairs]


def family(gains: dict[str, Gain], name: str) -> pd.DataFrame:
    """A table of adjusted gains, with their keys in the column ``name``."""
    rows = zip(gains, adjusted(list(gains.values())), strict=True)
    return pd.DataFrame({name: key} | gain._asdict() for key, gain in rows)


def _as_wide_as_test(gain: Gain) -> Gain:
    """An interval may not rule out 0 if the test cannot.

    Its nearer end then moves to that of the normal interval which has this p-value (Miettinen's
    test-based interval), but no further past 0 than the other end is.
    """
    if gain.p_value < ALPHA or gain.low < 0 < gain.high:
        return gain
    z = abs(float(ndtri(gain.p_value / 2)))
    past_zero = abs(gain.gain) * max(1.96 / z - 1, 0) if z else np.inf
    if gain.low >= 0:
        return gain._replace(low=-min(past_zero, gain.high))
    return gain._replace(high=min(past_zero, -gain.low))


def _tally(
    truth: np.ndarray, basis: np.ndarray, proposed: np.ndarray, clusters: np.ndarray
) -> _Tallies:
    """Each cluster is a kind of its own."""
    _, (true, *answers) = as_marks(truth, basis, proposed)
    _, [members] = as_marks(clusters)
    by_document = [sparse.hstack([true * claimed, true, claimed]) for claimed in answers]
    before, after = (sparse.csr_array(members.T @ each) for each in by_document)
    return _Tallies(before, after, np.ones(members.shape[1], np.int64))


def _pool_categories(tallies: _Tallies) -> _Tallies:
    """Sum over the categories. Many clusters are then of one kind, and one draw serves them all."""
    n_categories = tallies.basis.shape[1] // 3
    add_up = np.repeat(np.eye(3), n_categories, axis=0)
    pooled = np.hstack([tallies.basis @ add_up, tallies.proposed @ add_up])
    # np.unique with an axis gives the same, but sorts slowly.
    pooled = pooled[np.lexsort(pooled.T[::-1])]
    firsts = np.flatnonzero(np.diff(pooled, axis=0, prepend=-1).any(axis=1))
    kinds, counts = pooled[firsts], np.diff(firsts, append=len(pooled))
    return _Tallies(sparse.csr_array(kinds[:, :3]), sparse.csr_array(kinds[:, 3:]), counts)


def _bootstrap_interval(
    tallies: _Tallies, score: str, random: np.random.Generator
) -> tuple[float, float]:
    n_clusters = tallies.counts.sum()
    drawn = random.multinomial(n_clusters, tallies.counts / n_clusters, RESAMPLES)
    gains = _gain(drawn @ tallies.basis, drawn @ tallies.proposed, score)
    low, high = np.quantile(gains, [ALPHA / 2, 1 - ALPHA / 2]).tolist()
    return low, high


def _jackknife_interval(tallies: _Tallies, score: str) -> tuple[float, float]:
    """Student's interval, with the standard error from leaving out each cluster in turn.

    A bootstrap is too narrow for a macro average: however often a rare category's one document
    is drawn, its F1 is the same.
    """
    n_clusters = len(tallies.counts)
    if n_clusters == 1:
        return -100, 100
    before, after = tallies.totals
    gains_without = []
    for start in range(0, n_clusters, _BATCH):
        left_out = slice(start, start + _BATCH)
        rest_before = before - tallies.basis[left_out].toarray()
        rest_after = after - tallies.proposed[left_out].toarray()
        gains_without.append(_gain(rest_before, rest_after, score))

    standard_error = np.sqrt((n_clusters - 1) * np.concatenate(gains_without).var())
    margin = float(stdtrit(n_clusters - 1, 1 - ALPHA / 2) * standard_error)
    gain = float(_gain(before, after, score))
    return gain - margin, gain + margin


def _swap_test(tallies: _Tallies, score: str, random: np.random.Generator) -> float:
    """How often the gain is as large when the systems trade places in random clusters."""
    before, after = tallies.totals
    observed = abs(_gain(before, after, score))
    differ = tallies.differ
    counts = tallies.counts[differ]
    differences = (tallies.proposed - tallies.basis)[differ].astype(float)
    are_single = (counts == 1).all()

    as_large = 0
    for start in range(0, RESAMPLES, _BATCH):
        shape = min(_BATCH, RESAMPLES - start), len(differ)
        # For single clusters the two draws are equal, and the first is far quicker.
        swapped = random.random(shape) > 0.5 if are_single else random.binomial(counts, 0.5, shape)
        moved = swapped @ differences
        by_chance = _gain(before + moved, after - moved, score)
        as_large += int((np.abs(by_chance) >= observed - 1e-9).sum())
    return (as_large + 1) / (RESAMPLES + 1)


def _gain(before: np.ndarray, after: np.ndarray, score: str) -> np.ndarray:
    return _score(after, score) - _score(before, score)


def _score(tallies: np.ndarray, score: str) -> np.ndarray:
    return f1_of_counts(score, *np.split(tallies, 3, axis=-1))
