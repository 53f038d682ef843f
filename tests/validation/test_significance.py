"""The paired test and interval, against SciPy and against known cases."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from sentweight.validation import significance
from sentweight.validation.scores import average_scores
from sentweight.validation.significance import Gain, adjusted, holm, interval_text, paired_gain


@pytest.fixture
def labels():
    random = np.random.default_rng(3)
    truth = random.integers(4, size=300)
    guesses = (
        np.where(random.random(300) < p, truth, random.integers(4, size=300)) for p in (0.6, 0.68)
    )
    return truth, *guesses


@pytest.mark.parametrize("score", ["micro_f1", "macro_f1", "f1_of_macro_means"])
def test_scores_are_those_of_the_main_comparison(labels, score):
    truth, basis, proposed = labels
    gain = paired_gain(*labels, np.arange(300) // 7, score)
    assert gain.basis == pytest.approx(average_scores(truth, basis)[score])
    assert gain.proposed == pytest.approx(average_scores(truth, proposed)[score])


def test_independent_documents_give_mcnemars_exact_test():
    basis, proposed = np.repeat([[1, 0, 0], [0, 1, 0]], [30, 18, 100], axis=1)
    gain = paired_gain(np.zeros(148, int), basis, proposed, np.arange(148))
    assert gain.p_value == pytest.approx(stats.binomtest(30, 48).pvalue, abs=0.015)
    assert gain.changed == 48


def test_the_interval_is_scipys_bootstrap_of_clusters(labels):
    truth, basis, proposed = labels
    clusters = np.sqrt(np.arange(300) * 9).astype(int)
    leads = np.bincount(clusters, 1 * (proposed == truth) - (basis == truth))
    expected = stats.bootstrap(
        (leads, np.bincount(clusters)),
        lambda lead, size, axis: 100 * lead.sum(axis) / size.sum(axis),
        paired=True,
        method="percentile",
        random_state=0,
    ).confidence_interval
    gain = paired_gain(*labels, clusters)
    assert (gain.low, gain.high) == pytest.approx(tuple(expected), abs=0.5)


def test_the_macro_test_is_scipys_paired_permutation(labels):
    truth, basis, proposed = labels

    def lead(before, after):
        return average_scores(truth, after)["macro_f1"] - average_scores(truth, before)["macro_f1"]

    options = {"permutation_type": "samples", "n_resamples": 2999, "random_state": 0}
    expected = stats.permutation_test((basis, proposed), lead, **options).pvalue
    gain = paired_gain(*labels, np.arange(300), "macro_f1")
    assert gain.p_value == pytest.approx(expected, abs=0.03)


def test_testing_a_document_five_times_adds_no_evidence(labels):
    once = paired_gain(*labels, np.arange(300))
    again = paired_gain(*(np.tile(each, 5) for each in (*labels, np.arange(300))))
    assert again == pytest.approx(once)


def test_equal_systems(labels):
    gain = paired_gain(labels[0], labels[1], labels[1], np.arange(300))
    assert gain[2:] == pytest.approx((0, -0.924, 0.924, 1, 0), abs=1e-3)


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (5, 0), (7, 0), (28, 15), (31, 15), (3, 14)])
def test_the_verdict_agrees_with_the_sign_test(wins, losses):
    outcome = np.repeat([1, -1, 0], [wins, losses, 500 - wins - losses])
    gain = paired_gain(0 * outcome, 1 * (outcome > 0), 1 * (outcome < 0), np.arange(500))
    assert gain.gain == pytest.approx((wins - losses) / 5)
    significant = wins + losses > 0 and stats.binomtest(wins, wins + losses).pvalue < 0.05
    assert gain.verdict == (
        "unclear" if not significant else "better" if wins > losses else "worse"
    )


def test_copies_of_one_win_are_one_win():
    systems = np.zeros(100, int), np.ones(100, int), 1 * (np.arange(100) >= 20)
    assert paired_gain(*systems, np.arange(100)).verdict == "better"
    assert paired_gain(*systems, np.maximum(np.arange(100) - 19, 0)).verdict == "unclear"


def wins_and_losses(wins, losses, size=100):
    outcome = np.repeat([1, -1, 0], [wins, losses, size - wins - losses])
    return paired_gain(0 * outcome, 1 * (outcome > 0), 1 * (outcome < 0), np.arange(size))


def test_an_interval_leaves_out_zero_only_if_the_test_does():
    counts = [(wins, losses) for losses in (0, 3, 8) for wins in range(losses + 4, losses + 14)]
    gains = [wins_and_losses(*each[::step]) for each in counts for step in (1, -1)]
    for gain in gains + adjusted(gains):
        low, high = map(float, interval_text(gain.low, gain.high).split(" to "))
        assert (gain.verdict == "unclear") == (low <= 0 <= high)
        assert gain.p_value < 0.05 or low < 0 < high
    assert {gain.verdict for gain in gains} == {"better", "worse", "unclear"}


def test_a_widened_interval_is_the_normal_one_of_its_p_value():
    clear = Gain(basis=50, proposed=53, gain=3, low=0.1, high=5, p_value=0.04, changed=40)
    assert adjusted([clear]) == [clear]
    widened = adjusted([clear] * 3)[0]
    assert widened.low == pytest.approx(3 - 1.96 * 3 / stats.norm.isf(0.06))
    assert (widened.high, widened.verdict) == (5, "unclear")


def test_the_macro_interval_is_the_jackknife_of_clusters(labels):
    clusters = np.arange(300) // 5

    def lead(rows):
        truth, *answers = (each[rows] for each in labels)
        return 100 * np.diff([f1_score(truth, each, average="macro") for each in answers]).item()

    pseudo_values = [60 * lead(clusters >= 0) - 59 * lead(clusters != each) for each in range(60)]
    margin = stats.t.ppf(0.975, 59) * stats.sem(pseudo_values)
    gain = paired_gain(*labels, clusters, "macro_f1")
    assert (gain.low, gain.high) == pytest.approx((gain.gain - margin, gain.gain + margin))


@pytest.mark.parametrize("lead", [0, 0.3])
def test_the_macro_interval_holds_with_many_rare_categories(monkeypatch, lead):
    monkeypatch.setattr(significance, "RESAMPLES", 199)
    random, threads = np.random.default_rng(0), np.arange(240) // 3
    shares = np.arange(1, 53) ** -0.7

    def draw():
        return random.choice(52, 80, p=shares / shares.sum())[threads]

    gains = []
    for _ in range(400):
        truth = draw()
        answers = [
            np.where(random.random(80)[threads] < p, truth, draw()) for p in (0.5, 0.5 + lead)
        ]
        gains.append(paired_gain(truth, *answers, threads, "macro_f1"))
    expected = np.mean([each.gain for each in gains]) if lead else 0
    assert 0.02 <= np.mean([not each.low <= expected <= each.high for each in gains]) <= 0.07


def test_holm_steps_down_and_stops_at_one():
    assert holm([0.025, 0.01, 0.02, 0.7, 0.6]) == pytest.approx([0.08, 0.05, 0.08, 1, 1])
