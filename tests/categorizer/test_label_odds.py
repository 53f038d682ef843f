"""The compiled loss by which several labels are calibrated."""

import numpy as np
import pytest
from scipy.special import expit

from sentweight.categorizer.heads import label_odds


def test_the_loss_and_its_gradient_are_those_of_logistic_regression():
    random = np.random.default_rng(0)
    n_labels = 3000  # the product of so many likelihoods would overflow
    features = random.normal(size=(5, 2, n_labels)).astype(np.float32)
    marks, weights = random.random((5, n_labels)) < 0.3, random.random(5)
    coefficients = random.normal(size=(3, n_labels))
    coefficients[2, :2] = -900, 900
    loss, gradient = label_odds._log_loss(features, marks, weights, coefficients)

    with_ones = np.hstack([features, np.ones((5, 1, n_labels))])
    logits = (with_ones * coefficients).sum(axis=1)
    assert loss == pytest.approx(weights @ (np.logaddexp(0, logits) - marks * logits).sum(axis=1))
    errors = (expit(logits) - marks) * weights[:, None]
    assert gradient == pytest.approx((with_ones * errors[:, None]).sum(axis=0))


def test_blocks_of_documents_give_the_same_odds(monkeypatch):
    random = np.random.default_rng(0)
    marks = random.random((100, 6)) < 0.3
    scores = (random.normal(-0.8, 0.4, marks.shape) + marks).astype(np.float32)
    whole = label_odds.fit_odds(scores, marks, np.ones(100))
    monkeypatch.setattr(label_odds, "_BLOCK", 200)
    assert label_odds.fit_odds(scores, marks, np.ones(100)).slopes == pytest.approx(whole.slopes)
