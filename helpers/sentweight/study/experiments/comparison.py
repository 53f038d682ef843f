"""The main comparison: each classifier, basis and proposed, on the same folds (Tables 2 and 3)."""

from collections.abc import Iterable, Mapping
from itertools import chain, product
from statistics import harmonic_mean

import numpy as np
import pandas as pd

from sentweight.study.experiments.fold import Trial
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.workers import Workers, Workload
from sentweight.validation.scores import accuracy, category_scores

KEYS = ["corpus", "classifier", "system", "fold"]
_CATEGORY_SCORES = ["precision", "recall", "f1"]
_Task = tuple[int, list[Trial]]  # a fold's number, and what to try on it


def predict_folds(
    dataset: Dataset, trials: Mapping[tuple[str, str], Trial], workers: Workers
) -> pd.DataFrame:
    """One row for each classifier, system, fold and test document, with ``truth``, ``predicted``.

    They are the predictions of ``paper_pipeline``.
    """
    workload = Workload(dataset.corpus, dataset.labels, dataset.splits)
    # A task is one fold with one choice of features, which its trials share.
    tasks = list(product(range(len(workload.splits)), _by_features(trials.values())))
    found = workers.arrays(_predict, workload, tasks, f"Classifying {dataset.name}")
    return _table(dataset.name, workload, trials, tasks, found)


def predict_changed_folds(
    name: str, workload: Workload, trials: Mapping[tuple[str, str], Trial], workers: Workers
) -> pd.DataFrame:
    """The same table for other data or settings. These are many, so ``WarmSVM`` solves them."""
    # A task is a whole fold, so that only one worker indexes it.
    in_turn = list(chain.from_iterable(_by_features(trials.values())))
    tasks = [(fold, in_turn) for fold in range(len(workload.splits))]
    found = workers.arrays(_predict_in_turn, workload, tasks, f"Classifying {name}")
    return _table(name, workload, trials, tasks, found)


def fold_scores(predictions: pd.DataFrame) -> pd.DataFrame:
    """The three averages of F1 for each corpus, classifier, system and fold.

    A rare category is neither true nor predicted in some folds. There it counts with its mean
    over the other folds, so that the mean of the folds' macro-F1 is the mean of ``category_f1``.
    """
    rows = []
    for system, own in predictions.groupby(KEYS[:-1], sort=False):
        by_fold = _category_scores_by_fold(own).pivot(index="fold", columns="category")
        by_fold = by_fold.fillna(by_fold.mean())
        for fold, tested in own.groupby("fold", sort=False):
            precision, recall, f1 = (by_fold[name].loc[fold].mean() for name in _CATEGORY_SCORES)
            scores = {
                "micro_f1": accuracy(*_labels(tested)),
                "macro_f1": f1,
                "f1_of_macro_means": harmonic_mean([precision, recall]),
            }
            rows.append(dict(zip(KEYS, (*system, fold), strict=True)) | scores)
    in_order = predictions[KEYS].drop_duplicates()
    return in_order.merge(pd.DataFrame(rows), on=KEYS)


def category_f1(predictions: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    """Each category's precision, recall and F1 for each classifier and system.

    They are means over the folds in which the category is true or predicted.
    """
    tables = []
    predictions = predictions[predictions["corpus"] == dataset.name]
    for system, own in predictions.groupby(KEYS[:-1], sort=False):
        means = _category_scores_by_fold(own).groupby("category")[_CATEGORY_SCORES].mean()
        names = dict(zip(KEYS[:-1], system, strict=True))
        names["category"] = dataset.categories[means.index]
        tables.append(pd.DataFrame(names, means.index).join(means))
    return pd.concat(tables, ignore_index=True)


def _category_scores_by_fold(predictions: pd.DataFrame) -> pd.DataFrame:
    """One system's scores: a row for each fold and each category that occurs in it."""
    return pd.concat(
        pd.DataFrame({"fold": fold} | category_scores(*_labels(tested)))
        for fold, tested in predictions.groupby("fold")
    )


def _labels(rows: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    return rows["truth"].to_numpy(), rows["predicted"].to_numpy()


def _by_features(trials: Iterable[Trial]) -> list[list[Trial]]:
    """The distinct trials, grouped by their number of features."""
    groups: dict[int | None, list[Trial]] = {}
    for trial in dict.fromkeys(trials):
        groups.setdefault(trial.n_features, []).append(trial)
    return list(groups.values())


def _table(
    name: str,
    workload: Workload,
    trials: Mapping[tuple[str, str], Trial],
    tasks: list[_Task],
    found: list[np.ndarray],
) -> pd.DataFrame:
    predicted = {
        (fold, trial): labels
        for (fold, group), rows in zip(tasks, found, strict=True)
        for trial, labels in zip(group, rows, strict=True)
    }
    parts = []
    for fold, (_, test) in enumerate(workload.splits):
        documents = {"document": test, "truth": workload.labels[test]}
        for key, trial in trials.items():
            keys = dict(zip(KEYS, (name, *key, fold), strict=True))
            parts.append(pd.DataFrame(keys | documents | {"predicted": predicted[fold, trial]}))
    return pd.concat(parts, ignore_index=True)


def _predict(workload: Workload, task: _Task) -> np.ndarray:
    number, trials = task
    return np.array([workload[number].predict(trial) for trial in trials])


def _predict_in_turn(workload: Workload, task: _Task) -> np.ndarray:
    number, trials = task
    # With one or two SVMs in a fold, each starts far from its solution.
    return workload[number].predict_in_turn(trials, intercept_pace=0.1)
