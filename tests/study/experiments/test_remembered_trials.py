"""Remembered trials are the computed ones, and are never taken for others."""

from functools import partial

import numpy as np
import pytest

import sentweight as sw
from sentweight.study.experiments import controls, search
from sentweight.study.experiments.comparison import predict_folds
from sentweight.study.experiments.fold import paper_trials
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.workers import Workers, Workload
from sentweight.text import SentenceKind, cache

REMEMBERING = Workers(remember=True)


@pytest.fixture(scope="module")
def dataset():
    return Dataset("sample-en", sw.load_corpus("sample-en"))


@pytest.fixture(autouse=True)
def computed(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path))
    tasks, original = [], Workers.map

    def counting(self, function, workload, given, description):
        tasks.extend(given)
        return original(self, function, workload, given, description)

    monkeypatch.setattr(Workers, "map", counting)
    return tasks


def test_only_new_trials_are_computed(dataset, computed):
    curves = partial(search.weight_curves, dataset, [0.0, 1.0])
    expected = curves(Workers(), ["rocchio", "naive_bayes"])
    curves(REMEMBERING, ["naive_bayes"])
    computed.clear()
    assert curves(REMEMBERING, ["rocchio", "naive_bayes"]).equals(expected)
    assert [path[0].classifier for path in computed] == ["rocchio"] * 3


def test_damage_and_new_code_mean_computing_again(dataset, computed, tmp_path, monkeypatch):
    predict = partial(predict_folds, dataset, paper_trials(), REMEMBERING)
    expected, n_tasks = predict(), len(computed)
    first, second, third, *_ = tmp_path.glob("trials/*")
    first.write_bytes(first.read_bytes()[:-30])
    second.write_bytes(third.read_bytes())
    assert predict().equals(expected)
    assert len(computed) == n_tasks + 2
    monkeypatch.setattr(cache, "_package_version", lambda: ["other"])
    monkeypatch.setattr(cache, "MOST_BYTES", 1)
    predict()
    assert len(computed) == 2 * n_tasks + 2
    assert len(list(tmp_path.glob("trials/*"))) == n_tasks


def test_all_that_makes_a_fold_is_in_the_key(dataset):
    corpus, labels, splits = dataset.corpus, dataset.labels, dataset.splits
    cases = [
        (corpus, labels, splits),
        (corpus.without(SentenceKind.BODY), labels, splits),
        (corpus, np.roll(labels, 1), splits),
        (corpus, labels, splits[::-1]),
        (corpus, labels, splits, controls.RepeatedTitle),
        *((corpus, labels, splits, partial(controls.ShuffledScores, seed=n)) for n in (0, 1)),
    ]
    digests = [Workload(*case).digest() for case in cases * 2]
    assert digests[: len(cases)] == digests[len(cases) :]
    assert len(set(digests)) == len(cases)
