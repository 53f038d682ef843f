"""What a count of held-out documents shows of a share, with one-sided 90% confidence."""

from statistics import NormalDist

import numpy as np

_RISK = 0.1
_Z = 1.282  # the normal quantile of that risk
_PRICE_OF_SEARCH = 4  # chosen by simulation, so that the risk stays near a tenth


def wilson_bound(share: np.ndarray, size: np.ndarray, z: np.ndarray | float = _Z) -> np.ndarray:
    """The lower end of Wilson's interval for a share of so many independent trials."""
    margin = z * np.sqrt(share * (1 - share) / size + (z / size / 2) ** 2)
    return (share + z**2 / size / 2 - margin) / (1 + z**2 / size)


def fewest_trials(share: float) -> float:
    """How many, with no failure, bring Wilson's bound up to this share.

    >>> round(fewest_trials(0.95), 1)
    31.2
    """
    return _Z**2 * share / (1 - share)


def joint_bounds(shares: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Lower bounds that all hold at once, by Bonferroni's rule."""
    return wilson_bound(shares, sizes, -NormalDist().inv_cdf(_RISK / len(shares)))


def nested_bounds(shares: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Lower bounds on the shares of ever larger sets, from which any may be picked.

    Among many small sets one is lucky, so a set that stands alone needs a margin that grows as the
    iterated logarithm of how small it is. From there on they are tested in a fixed sequence, which
    costs nothing: a larger set needs only the usual margin, if all on the way to it had that too.
    """
    wider = np.sqrt(_Z**2 + _PRICE_OF_SEARCH * np.log1p(np.log(sizes.max(initial=0) / sizes)))
    alone = wilson_bound(shares, sizes, wider)
    bounds = wilson_bound(shares, sizes)
    previous = 0.0
    for place in range(len(bounds)):
        previous = bounds[place] = min(bounds[place], max(alone[place], previous))
    return bounds


def design_effect(right: np.ndarray, threads: np.ndarray) -> float:
    """How many documents are worth one, since those of a thread tend to fail together."""
    errors = right - right.mean()
    if not errors.any():
        return len(threads) / len(np.unique(threads))
    return max((np.bincount(threads, errors) ** 2).sum() / (errors @ errors), 1.0)
