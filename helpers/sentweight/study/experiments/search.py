"""Searches on the validation documents: Figs. 2 and 3, the k1 × k2 grid and Table 4."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from sentweight._options import check_choice
from sentweight.classifiers.paper import PAPER_SETTINGS
from sentweight.study.experiments.fold import Trial
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.workers import Workers, Workload
from sentweight.validation.scores import average_scores
from sentweight.validation.splits import TrainTestRows

GRIDS = ("coarse", "full")
# The share of a weight that each method gives to k1 and to k2.
METHODS = {"sim": (1, 0), "cen": (0, 1), "both": (1, 1)}


def grid_weights(grid: str) -> list[float]:
    """0 to 3: by 0.5, or by 0.1 as in the paper."""
    check_choice("grid", grid, GRIDS)
    return [tenths / 10 for tenths in range(0, 31, 1 if grid == "full" else 5)]


def grid_feature_counts(grid: str) -> list[int]:
    check_choice("grid", grid, GRIDS)
    coarse = [1000, 2000, 4000, 7000, 10000, 15000, 20000]
    return list(range(1000, 20001, 1000)) if grid == "full" else coarse


def feature_curves(dataset: Dataset, counts: Iterable[int], workers: Workers) -> pd.DataFrame:
    """Fig. 2: each classifier against the number of features, basis and with k1 = k2 = 1.

    Counts beyond a small vocabulary are replaced by steps within it.
    """
    workload, counts = _validation_workload(dataset), list(counts)
    available = len(workload[0].statistics.terms)
    if available <= counts[1 % len(counts)]:
        counts = sorted({max(1, round(available * step / 5)) for step in range(1, 6)})
    counts = sorted({min(count, available) for count in counts})
    paths = [
        [Trial(classifier, count, k, k) for classifier in PAPER_SETTINGS for k in (0.0, 1.0)]
        for count in counts
    ]
    scores = run_trials(dataset, paths, workers, "Feature counts", workload)
    return scores.assign(system=np.where(scores["k1"] > 0, "proposed", "basis"))


def weight_curves(
    dataset: Dataset,
    weights: Sequence[float],
    workers: Workers,
    classifiers: Iterable[str] = ("svm", "knn", "rocchio"),
) -> pd.DataFrame:
    """Fig. 3 and Table 4: Sim alone, Cen alone and both, with the paper's numbers of features."""
    cases = [(classifier, method) for classifier in classifiers for method in METHODS]
    paths = [
        [
            Trial(
                classifier, PAPER_SETTINGS[classifier].n_features, *(w * np.array(METHODS[method]))
            )
            for w in weights
        ]
        for classifier, method in cases
    ]
    scores = run_trials(dataset, paths, workers, "Weights")
    return scores.assign(
        method=[method for _, method in cases for _ in weights], weight=[*weights] * len(cases)
    )


def weight_grid(
    dataset: Dataset, weights: Sequence[float], n_features: Mapping[str, int], workers: Workers
) -> pd.DataFrame:
    """Every pair of k1 and k2, for each classifier in ``n_features``."""
    paths = [
        [Trial(classifier, count, k1, k2) for k2 in weights]
        for classifier, count in n_features.items()
        for k1 in weights
    ]
    return run_trials(dataset, paths, workers, "k1 × k2 grid")


def best_rows(scores: pd.DataFrame, by: Sequence[str], score: str = "micro_f1") -> pd.DataFrame:
    """The best row of each group; of equal rows the first, which has the smallest settings."""
    return scores.loc[scores.groupby(list(by), sort=False)[score].idxmax()].reset_index(drop=True)


def splits_without_validation(dataset: Dataset) -> list[TrainTestRows]:
    """The dataset's splits, testing on no document that the settings were chosen on.

    The validation documents come from the first training part, so the other folds test on them.
    """
    splits = [
        TrainTestRows(s.train, np.setdiff1d(s.test, dataset.validation.test))
        for s in dataset.splits
    ]
    return [split for split in splits if len(split.test)]


def run_trials(
    dataset: Dataset,
    paths: Sequence[Sequence[Trial]],
    workers: Workers,
    description: str,
    workload: Workload | None = None,
) -> pd.DataFrame:
    """Validation scores. A path is one task, so warm starts do not depend on who runs it."""
    workload = workload or _validation_workload(dataset)
    found = workers.arrays(_follow_path, workload, paths, f"{description}, {dataset.name}")
    truth = workload.labels[workload.splits[0].test]
    return pd.DataFrame(
        {"corpus": dataset.name}
        | {name: getattr(trial, name) for name in ("classifier", "n_features", "k1", "k2")}
        | average_scores(truth, predicted.astype(truth.dtype))
        for path, rows in zip(paths, found, strict=True)
        for trial, predicted in zip(path, rows, strict=True)
    )


def _validation_workload(dataset: Dataset) -> Workload:
    return Workload(dataset.corpus, dataset.labels, [dataset.validation])


def _follow_path(workload: Workload, trials: Sequence[Trial]) -> np.ndarray:
    """Predicted labels: trials by validation documents."""
    return workload[0].predict_in_turn(trials).astype(np.min_scalar_type(workload.labels.max()))
