"""The main comparison: each classifier, basis and proposed, on the same folds (Tables 2 and 3)."""

from collections.abc import Mapping
from statistics import harmonic_mean

import numpy as np
import pandas as pd

from sentweight.study.experiments.fold import Trial
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.workers import Workers, Workload
from sentweight.validation.scores import accuracy, category_scores

KEYS = ["corpus", "classifier", "system", "fold"]
_CATEGORY_SCORES = ["precision", "recall", "f1"]


def predict_folds(
    dataset: Dataset,
    trials: Mapping[tuple[str, str], Trial],
    workers: Workers,
    workload: Workload | None = None,
) -> pd.DataFrame:
    """One row for each classifier, system, fold and test document, with ``truth``, ``predicted``.

    ``workload`` replaces the dataset's own corpus or splits; its rows must be the dataset's.
    """
    if workload is None:
        workload = Workload(dataset.corpus, dataset.labels, dataset.splits)
    cases = [(fold, key) for fold in range(len(workload.splits)) for key in trials]
    # A task is one fold with one choice of features, which its trials share.
    tasks: dict[tuple[int, int | None], list[Trial]] = {}
    for fold, key in cases:
        tasks.setdefault((fold, trials[key].n_features), []).append(trials[key])
    work = [(fold, list(dict.fromkeys(group))) for (fold, _), group in tasks.items()]
    found = workers.arrays(_predict, workload, work, f"Classifying {dataset.name}")
    predicted = {
        (fold, trial): labels
        for (fold, group), rows in zip(work, found, strict=True)
        for trial, labels in zip(group, rows, strict=True)
    }
    return pd.concat(
        [
            pd.DataFrame(
                dict(zip(KEYS, (dataset.name, *key, fold), strict=True))
                | {
                    "document": workload.splits[fold].test,
                    "truth": workload.labels[workload.splits[fold].test],
                    "predicted": predicted[fold, trials[key]],
                }
            )
            for fold, key in cases
        ],
        ignore_index=True,
    )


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


def _predict(workload: Workload, task: tuple[int, list[Trial]]) -> np.ndarray:
    number, trials = task
    return np.array([workload[number].predict(trial) for trial in trials])
