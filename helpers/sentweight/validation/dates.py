"""Training on the past: the latest fifth of a column of dates."""

from datetime import datetime

import numpy as np
import pandas as pd

from sentweight.validation.date_readings import ADVICE, possible_readings
from sentweight.validation.splits import TrainTestRows

_TESTED_SHARE = 0.2


def latest_fifth(cells: pd.Series) -> tuple[TrainTestRows, str, datetime]:
    """The split that comes nearest without parting equal dates, and its first tested date.

    That date comes as written and as read. ``cells`` holds text, is named after its column, and
    is indexed by row numbers. Every way to read the column must give the same split.

    >>> split, first, read_as = latest_fifth(pd.Series(["1/4/2024", "13/3/2024", "2/3/2024"]))
    >>> split.test.tolist(), first, read_as.month
    ([0], '1/4/2024', 4)
    """
    likeliest, *others = possible_readings(cells)
    if np.ptp(likeliest.seconds) == 0:
        raise ValueError(f"Every date in {cells.name!r} is the same, so none is later.")
    late = _is_late(likeliest.seconds)
    for other in others:
        if (late != _is_late(other.seconds)).any():
            raise ValueError(
                f"The dates in {cells.name!r} {other.doubt}, and that changes which are the "
                f"latest. {ADVICE}"
            )
    split = TrainTestRows(np.flatnonzero(~late), np.flatnonzero(late))
    first = split.test[likeliest.seconds[late].argmin()]
    return split, cells.iloc[first], likeliest.moments[first]


def _is_late(seconds: np.ndarray) -> np.ndarray:
    distinct, counts = np.unique(seconds, return_counts=True)
    later = 1 - counts.cumsum() / len(seconds)
    cut = np.abs(later[:-1] - _TESTED_SHARE).argmin() if len(distinct) > 1 else 0
    return seconds > distinct[cut]
