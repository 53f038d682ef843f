"""Routing loses no category, and keeps its word although it tries many thresholds."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sentweight as sw
from sentweight.categorizer.protection import category_limits, held_back, record_misses
from sentweight.categorizer.routing import learn_routing

CASES = Path(__file__).parents[1] / "cases"
MODELS = Path(__file__).with_name("models")


def screening(n, seed, share=0.08):
    """Class 1 is rare. Most of it is plain; the rest has only a hint, as a tenth of class 0 has."""
    random = np.random.default_rng(seed)
    labels = (random.random(n) < share).astype(int)
    texts = []
    for label in labels:
        words = [f"w{number}" for number in random.integers(300, size=8)]
        if label and random.random() < 0.75:
            words.append("trial")
        elif label or random.random() < 0.1:
            words.append("cohort")
        texts.append(" ".join(random.permutation(words)))
    return texts, labels


@pytest.fixture(scope="module")
def screener():
    return sw.TextCategorizer().fit(*screening(1000, 0))


@pytest.fixture(scope="module")
def rare():
    train, new = (pd.read_csv(CASES / name) for name in ("rare.csv", "rare_new.csv"))
    return sw.TextCategorizer().fit(train["text"], train["label"]), new


def test_by_default_the_sure_do_not_swallow_a_category(rare):
    model, new = rare
    with pytest.warns(UserWarning, match="swallow most of 'include': 20 of the 20") as caught:
        sure = model.route(new["text"], 0.95)["sure"]
    assert caught[0].filename == __file__
    assert sure[new["label"] == "include"].mean() <= 0.5
    assert sure.any()


def test_too_few_documents_to_protect_leave_the_others_to_a_person(rare):
    model, new = rare
    with pytest.warns(UserWarning, match="takes 32 of its documents .* there were 20"):
        assert not model.route(new["text"], 0.95, protect="include")["sure"].any()


@pytest.mark.filterwarnings("error")
def test_a_protected_category_is_found_or_left_to_a_person(screener, tmp_path):
    X, y = screening(2000, 1)
    plain, protected = screener.route(X), screener.route(X, protect=[1])
    lost = [(each["sure"] & (each["predicted"] != 1))[y == 1].mean() for each in (plain, protected)]
    assert lost[1] <= 0.05 < lost[0]
    assert protected["sure"].mean() > 0.5
    assert (protected["predicted"] == y)[protected["sure"]].mean() >= 0.95

    screener.save(tmp_path / "m")
    loaded = sw.TextCategorizer.load(tmp_path / "m")
    pd.testing.assert_frame_equal(loaded.route(X, protect=np.int64(1)), protected)


def test_one_of_several_labels_is_protected():
    X, y = screening(1000, 0)
    model = sw.TextCategorizer().fit(X, [["paper", "urgent"][: 1 + label] for label in y])
    X, y = screening(2000, 1)
    lost = []
    for protect in ((), ["urgent"]):
        routed = model.route(X, 0.9, protect=protect)
        is_found = routed["predicted"].map(lambda labels: "urgent" in labels)
        lost.append((routed["sure"] & ~is_found)[y == 1].mean())
    assert lost[1] <= 0.1 < lost[0]
    assert routed["sure"].mean() > 0.5


def test_more_is_held_out_for_a_rare_category():
    X, y = screening(2500, 0, share=0.02)
    assert sw.TextCategorizer().fit(X, y)._fitted.model.routing.misses.sizes[1] == y.sum()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"protect": "1"}, r"protect '1'.* Did you mean 1\?"),
        ({"protect": [0, 7]}, "protect 7.* It has 0, 1"),
        ({"protect": [[1]]}, "Cannot protect"),
        ({"protect": 0, "target": None}, "needs a target"),
    ],
)
def test_bad_protection(screener, options, message):
    with pytest.raises(ValueError, match=message):
        screener.route(["w1"], **options)


def test_a_model_of_format_2_is_sure_only_of_the_protected_category(tmp_path):
    recorded = json.loads((MODELS / "v2-scripts.json").read_bytes())
    sw.TextCategorizer.load(MODELS / "v2-scripts.model").save(tmp_path / "m")
    model, X = sw.TextCategorizer.load(tmp_path / "m"), pd.DataFrame(recorded["documents"])
    plain = model.route(X, recorded["target"])
    first, _, *_ = plain["predicted"][plain["sure"]].unique()
    with pytest.warns(UserWarning, match="older sentweight"):
        routed = model.route(X, recorded["target"], protect=first)
    assert set(routed["predicted"][routed["sure"]]) == {first}


def misses_of(n_documents, n_categories=2, thread_size=1):
    """So many documents of category 1, all confidently predicted as 0."""
    truth, predicted = (np.eye(n_categories, dtype=bool)[[k] * n_documents] for k in (1, 0))
    probabilities = truth * np.linspace(0.01, 0.02, n_documents)[:, None]
    ones, threads = np.ones(n_documents), np.arange(n_documents) // thread_size
    return record_misses(truth, predicted, probabilities, ones, ones > 0, threads)


def test_a_few_lost_documents_are_no_clear_sign_among_many_categories_or_in_one_thread():
    assert misses_of(6).swallowed(0.9).tolist() == [1]
    assert not misses_of(6, n_categories=77).swallowed(0.9).size
    assert not misses_of(6, thread_size=6).swallowed(0.9).size


def test_protecting_at_95_takes_32_threads():
    assert misses_of(32).limit(1, 0.9, 0.95) == pytest.approx(0.01)
    assert misses_of(31).limit(1, 0.9, 0.95) == 0
    assert misses_of(62, thread_size=2).limit(1, 0.9, 0.95) == 0


def test_a_category_that_was_never_held_out_is_sure_only_where_it_is_probable():
    with pytest.warns(UserWarning, match="there were 0"):
        limits = category_limits(misses_of(1), np.arange(2), 0.5, 0.95, protect=[0])
    probabilities = np.array([[0.99, 0.01], [0.8, 0.2], [0, 1]])
    back = held_back(limits, probabilities, probabilities > 0.5, 0.95)
    assert back.tolist() == [False, True, True]


def highest_target(right):
    n = len(right)
    routing = learn_routing(np.linspace(1, 0.5, n), right, np.ones((n, 3)), np.arange(n))
    return routing.accuracies.max()


def test_a_lucky_threshold_seldom_passes():
    runs = np.random.default_rng(0).random((300, 200)) < 0.89
    assert np.mean([highest_target(right) >= 0.9 for right in runs]) <= 0.15


def test_a_clear_lead_pays_nothing_for_the_search():
    right = np.arange(1000) < 500
    routing = learn_routing(
        -np.arange(1000.0) / 1000 + 1, right, np.ones((1000, 3)), np.arange(1000)
    )
    assert round(1000 * (1 - routing.threshold(0.95))) + 1 == 519  # as by Wilson's bound alone
