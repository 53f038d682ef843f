"""Groups of documents that are not independent, such as one customer's."""

import warnings
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from sentweight._options import check_choice
from sentweight.validation.splits import deal_folds
from sentweight.validation.threads import group_numbers, joined

_LARGEST_SHARE = 0.4  # twice one of five folds


class Groups(NamedTuple):
    """Each document's group."""

    numbers: np.ndarray
    name: str  # for messages

    @property
    def n_groups(self) -> int:
        return int(self.numbers.max()) + 1


def read_groups(groups: Any, table: pd.DataFrame) -> Groups:
    """Number a value for each row of ``table``, or the column of that name.

    Values that differ only in case or spacing are one group, and each blank is a group of its own.

    >>> table = pd.DataFrame({"customer": ["Acme 1", "Zed", " ACME  1"]})
    >>> read_groups("customer", table).numbers.tolist()
    [0, 1, 0]
    """
    if isinstance(groups, str):
        check_choice("column of groups", groups, list(table.columns))
        groups = table[groups]
    if len(groups) != len(table):
        raise ValueError(f"There are {len(table)} documents but {len(groups)} groups.")
    cells = pd.Series(groups, dtype=object)
    name = repr("groups" if cells.name is None else cells.name)
    keys = [_key(cell) for cell in cells.where(cells.notna(), "")]

    if len(set(keys) - {""}) < 2:
        values = [cell for cell, key in zip(cells, keys, strict=True) if key != ""]
        found = f"only {str(values[0])[:60]!r}" if values else "no value"
        raise ValueError(f"There are too few groups: the column {name} holds {found}.")
    if blanks := keys.count(""):
        _warn(f"Rows with nothing in {name} are each a group of their own: {blanks:,}.")
    return Groups(group_numbers(keys), name)


def tie_groups(groups: Groups, threads: np.ndarray) -> np.ndarray:
    """The groups, joined wherever they share a thread, unless that chains too many into one."""
    clusters = joined(threads, groups.numbers)
    largest_group, largest_cluster = _largest(groups.numbers), _largest(clusters)
    if largest_cluster <= max(largest_group, _LARGEST_SHARE * len(threads)):
        return clusters
    _warn(
        f"Threads and near-copies tie the groups of {largest_cluster:,} of {len(threads):,} "
        "documents together, so only the groups are kept whole."
    )
    return groups.numbers


def deal_groups(
    groups: Groups, labels: np.ndarray, clusters: np.ndarray, seed: int, n_folds: int
) -> np.ndarray:
    """``deal_folds``, with word of any trouble that the groups cause."""
    try:
        folds = deal_folds(labels, clusters, seed, n_folds)
    except ValueError:
        raise ValueError(
            f"There are too few groups in {groups.name}: at least two categories must each occur "
            "in two groups."
        ) from None
    largest, size = _largest(groups.numbers), len(labels)
    if groups.n_groups < n_folds:
        _warn(
            f"There are too few groups in {groups.name} for {n_folds} folds: "
            f"only {groups.n_groups}."
        )
    elif largest > max(_LARGEST_SHARE, 2 / n_folds) * size:
        _warn(
            f"One group of {groups.name} has {largest:,} of {size:,} documents: folds are uneven."
        )
    return folds


def _key(cell: Any) -> Any:
    return " ".join(normalize("NFC", cell).casefold().split()) if isinstance(cell, str) else cell


def _largest(numbers: np.ndarray) -> int:
    return int(np.bincount(numbers).max())


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=3)
