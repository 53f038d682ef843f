"""Sparse weights, against the whole table."""

import numpy as np
import pytest
from scipy import sparse

import sentweight as sw
from sentweight.categorizer.heads import softmax
from sentweight.categorizer.scorers import weights


def documents(seed, each):
    random = np.random.default_rng(seed)
    y = np.repeat(np.arange(120), each)
    words = [[*random.integers(8 * c, 8 * c + 12, 3), *random.integers(960, size=6)] for c in y]
    return [" ".join(f"w{n}" for n in row) for row in words], y


@pytest.fixture(scope="module")
def whole():
    return sw.TextCategorizer().fit(*documents(0, 6))


def test_sparse_weights_agree_with_the_whole_table(whole, monkeypatch, tmp_path):
    monkeypatch.setattr(weights, "_FEW_CELLS", 0)
    model, (X, y) = sw.TextCategorizer().fit(*documents(0, 6)), documents(1, 5)
    cells = model._fitted.model.words.weights.cells
    assert sparse.issparse(cells) and cells.nnz < 0.5 * np.prod(cells.shape)
    assert model.score(X, y) == pytest.approx(whole.score(X, y), abs=0.02)
    assert np.abs(model.predict_proba(X) - whole.predict_proba(X)).max(axis=1).mean() < 0.03
    totals = model.explain(X[:9]).groupby("document")["contribution"].sum()
    assert totals.tolist() == pytest.approx(model.decision_function(X[:9]).max(axis=1), abs=1e-3)
    model.save(tmp_path / "model")
    assert (
        sw.TextCategorizer.load(tmp_path / "model").predict_proba(X) == model.predict_proba(X)
    ).all()


def test_a_large_table_is_rounded_and_packs_small(monkeypatch, tmp_path):
    monkeypatch.setattr(weights, "_MOST_UNROUNDED", 0)
    model, X = sw.TextCategorizer().fit(*documents(0, 6)), documents(1, 5)[0]
    monkeypatch.setattr(weights, "_MOST_UNROUNDED", np.inf)
    exact = sw.TextCategorizer().fit(*documents(0, 6))
    model.save(rounded_file := tmp_path / "rounded")
    exact.save(exact_file := tmp_path / "exact")
    assert rounded_file.stat().st_size < exact_file.stat().st_size / 3
    assert np.abs(model.predict_proba(X) - exact.predict_proba(X)).max(axis=1).mean() < 0.01
    assert (sw.TextCategorizer.load(rounded_file).predict_proba(X) == model.predict_proba(X)).all()


def test_calibrating_on_a_shortlist_changes_little(whole, monkeypatch):
    monkeypatch.setattr(softmax, "_MANY", 1000)
    exact, X = sw.TextCategorizer().fit(*documents(0, 6)), documents(1, 2)[0]
    assert whole.predict_proba(X) == pytest.approx(exact.predict_proba(X), abs=0.02)
