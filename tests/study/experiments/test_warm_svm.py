"""The searches' SVM, at its own tolerance and number of passes, against liblinear."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import LinearSVC

import sentweight as sw
from sentweight.study.experiments import search, warm_svm
from sentweight.study.experiments.fold import IndexedFold, paper_trials
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.workers import Workers

WEIGHTS = search.grid_weights("full")
SEARCHES = {
    "grid": lambda dataset: search.weight_grid(dataset, WEIGHTS[::10], {"svm": 200}, Workers()),
    "weights": lambda dataset: search.weight_curves(dataset, WEIGHTS, Workers(), ["svm"]),
    "features": lambda dataset: search.feature_curves(dataset, [20, 100, 300], Workers()),
}


@pytest.fixture(scope="module", params=["sample-en", "sample-ko", "noisy"])
def dataset(request):
    if request.param != "noisy":
        return Dataset(request.param, sw.load_corpus(request.param))
    # Copies under other labels cannot be separated, so the solver needs many passes.
    documents = pd.concat([sw.load_corpus("sample-en")] * 3, ignore_index=True)
    documents.loc[200:, "label"] = np.random.default_rng(0).permutation(documents["label"][200:])
    return Dataset("noisy", documents)


def test_a_slow_intercept_reaches_liblinears_solution(dataset):
    fold = IndexedFold(dataset.corpus, dataset.labels, dataset.validation)
    svm = warm_svm.WarmSVM(fold.train_labels, intercept_pace=0.1)
    exact = LinearSVC(loss="hinge", C=1, tol=1e-7, max_iter=10**6, random_state=0)
    for system in ("basis", "proposed"):
        train, test = fold.matrices(paper_trials()["svm", system])
        expected = exact.fit(train, fold.train_labels).decision_function(test)
        assert_allclose(svm.decision_function(train, test), expected, atol=5e-3)


@pytest.mark.parametrize("name", SEARCHES)
def test_every_fit_of_a_search_reaches_liblinears_solution(dataset, name, monkeypatch):
    solve, fits = warm_svm.WarmSVM.decision_function, []

    def watched(svm, train, test):
        was_warm = svm._multipliers.any()
        fits.append((was_warm, train, test, solve(svm, train, test)))
        return fits[-1][-1]

    monkeypatch.setattr(warm_svm.WarmSVM, "decision_function", watched)
    rows = SEARCHES[name](dataset).query("classifier == 'svm'")

    assert np.mean([was_warm for was_warm, *_ in fits]) >= 0.5
    labels, truth = (dataset.labels[part] for part in dataset.validation)
    exact = LinearSVC(loss="hinge", C=1, tol=1e-7, max_iter=10**6, random_state=0)
    for (_, train, test, found), score in zip(fits, rows["micro_f1"], strict=True):
        assert_allclose(found, exact.fit(train, labels).decision_function(test), atol=5e-3)
        assert score == pytest.approx(100 * np.mean(found.argmax(axis=1) == truth))
