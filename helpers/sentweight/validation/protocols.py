"""Planning an evaluation: which documents are tested, and which stand or fall together."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import check_cv

from sentweight._options import check_choice
from sentweight.text import analyse_words
from sentweight.validation.groups import Groups, deal_groups, read_groups, tie_groups
from sentweight.validation.labelled import Labelled
from sentweight.validation.labels import fold_labels
from sentweight.validation.splits import (
    N_FOLDS,
    TrainTestRows,
    deal_folds,
    fold_splits,
    stratified_folds,
)
from sentweight.validation.threads import find_threads


@dataclass(frozen=True, eq=False)
class Plan:
    """The splits of some documents, and what ties the documents together."""

    protocol: str  # "split", "threads", "folds" or "given"
    splits: list[TrainTestRows]
    threads: np.ndarray
    groups: Groups | None
    clusters: np.ndarray  # the threads and groups in one numbering: what an interval resamples

    @property
    def tested(self) -> np.ndarray:
        """The test rows of each split in turn."""
        return np.concatenate([split.test for split in self.splits])

    @property
    def folds(self) -> np.ndarray:
        """The number of the split, for each of ``tested``."""
        sizes = [len(split.test) for split in self.splits]
        return np.repeat(np.arange(len(sizes)), sizes)

    @property
    def threads_whole(self) -> bool:
        """Whether no split has a thread on both sides."""
        threads = self.threads
        return not any(np.isin(threads[test], threads[train]).any() for train, test in self.splits)

    def in_words(self) -> str:
        count = len(self.splits)
        if self.protocol == "split":
            return "the documents' own train/test split"
        if self.protocol == "given":
            return "the given split" if count == 1 else f"{count} given splits"
        if self.protocol == "folds":
            return f"{count} plain stratified folds"
        if self.groups is None:
            return f"{count} folds that keep threads and near-copies whole"
        if self.threads_whole:
            return f"{count} folds that keep groups, threads and near-copies whole"
        return f"{count} folds that keep groups whole, but not all threads and near-copies"


def plan_splits(
    documents: Labelled,
    protocol: Any = "threads",
    n_folds: int = N_FOLDS,
    groups: Any = None,
    seed: int = 0,
) -> Plan:
    """Every evaluation's splits come from here. ``compare`` describes the arguments."""
    if not isinstance(n_folds, Integral) or n_folds < 2:
        raise ValueError(f"The folds must be a whole number of at least 2, not {n_folds!r}.")
    name = _protocol_name(protocol, documents.table)

    # Find the documents that are not independent.
    labels = fold_labels(documents.truth)
    threads = find_threads(analyse_words(documents.texts, by_script=True), labels)
    groups = None if groups is None else read_groups(groups, documents.table)
    clusters = threads if groups is None else tie_groups(groups, threads)

    # Divide them.
    if name == "given":
        numbers = None if groups is None else groups.numbers
        given = check_cv(protocol).split(documents.table, labels, numbers)
        splits = [TrainTestRows(np.asarray(train), np.asarray(test)) for train, test in given]
    elif name == "split":
        splits = [_own_split(documents.table)]
    elif name == "folds":
        splits = stratified_folds(labels, seed, n_folds)
    elif groups is None:
        splits = fold_splits(deal_folds(labels, clusters, seed, n_folds))
    else:
        splits = fold_splits(deal_groups(groups, labels, clusters, seed, n_folds))
    return Plan(name, splits, threads, groups, clusters)


def _protocol_name(protocol: Any, table: pd.DataFrame) -> str:
    if not isinstance(protocol, str):
        return "given"
    check_choice("protocol", protocol, ("auto", "split", "threads", "folds"))
    if protocol == "auto":
        return "split" if "split" in table else "threads"
    return protocol


def _own_split(table: pd.DataFrame) -> TrainTestRows:
    """The rows as the column ``split`` marks them."""
    marks = table.get("split", pd.Series([], dtype=str)).astype(str).str.strip().str.lower()
    if set(marks) != {"train", "test"}:
        raise ValueError(
            'A column "split" must mark each row "train" or "test", and some of each; found '
            f'{sorted(map(str, set(marks)))[:5]}. To cross-validate, use protocol="threads".'
        )
    return TrainTestRows(np.flatnonzero(marks == "train"), np.flatnonzero(marks == "test"))
