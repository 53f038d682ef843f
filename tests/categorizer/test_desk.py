"""Several labels, weights, routing, and the tools for mending labels."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import sentweight as sw
from sentweight.reports import label_review

TOPICS = {
    "billing": "invoice refund charge payment receipt price",
    "delivery": "parcel courier tracking shipment late address",
    "login": "password account locked reset username code",
}
FILLER = [f"{a}{b}ish" for a in ("lor", "ips", "dol", "ame", "con", "sed") for b in "aeiouy"]


def text(random, topics, telling=3):
    def sentence(words):
        return " ".join(random.permutation([*words, *random.choice(FILLER, 4)])).capitalize() + "."

    return " ".join(sentence(random.choice(TOPICS[t].split(), telling)) for t in topics or [])


def tagged(count, seed):
    random = np.random.default_rng(seed)
    y = [
        sorted(random.choice(list(TOPICS), 1 + (i % 3 == 0), False).tolist()) for i in range(count)
    ]
    return [text(random, labels) for labels in y], y


def noisy(count, seed, shares=None):
    """Every third text says nothing of its category."""
    random = np.random.default_rng(seed)
    y = random.choice(list(TOPICS), count, p=shares)
    return [text(random, [label], 2 * (i % 3 > 0)) for i, label in enumerate(y)], y


@pytest.fixture(scope="module")
def several():
    return sw.TextCategorizer().fit(*tagged(240, 0))


@pytest.fixture(scope="module")
def desk():
    return sw.TextCategorizer().fit(*noisy(900, 0))


def test_lists_of_labels_are_learned_and_calibrated(several):
    X, y = tagged(150, 1)
    assert several.score(X, y) > 0.95
    assert several.predict(["Refund the invoice payment. Reset my locked password."]) == [
        ["billing", "login"]
    ]
    assert several.predict_proba(X).sum() == pytest.approx(sum(map(len, y)), rel=0.05)


@pytest.mark.parametrize("form", [pd.DataFrame, np.asarray, sparse.csr_matrix])
def test_a_table_of_labels_is_answered_in_kind(form, several, tmp_path):
    X, y = tagged(240, 0)
    table = form(pd.DataFrame([{t: int(t in labels) for t in TOPICS} for labels in y]))
    sw.TextCategorizer().fit(X, table).save(tmp_path / "m")
    model = sw.TextCategorizer.load(tmp_path / "m")
    assert type(model.predict(X)) is type(table)
    assert model.predict_proba(X) == pytest.approx(several.predict_proba(X))
    assert model.score(X, table) > 0.95


def test_a_document_may_have_no_label():
    X, y = tagged(120, 0)
    random = np.random.default_rng(2)
    empty = [text(random, ["login"], telling=0) for _ in range(41)]
    model = sw.TextCategorizer().fit(X + empty[1:], y + [[]] * 40)
    assert model.predict(empty[:1]) == [[]]
    assert model.explain(empty[:1])["predicted"].nunique() == 1


def test_two_documents_are_enough():
    model = sw.TextCategorizer().fit(["Refund me.", "Late parcel."], [["a"], ["b", "c"]])
    assert model.predict(["A refund.", "The parcel."]) == [["a"], ["b", "c"]]


def test_each_predicted_label_has_its_reasons(several):
    X = ["My parcel is late.", "Refund the invoice payment. Reset my locked password."]
    rows, scores = several.explain(X), several.decision_function(X)
    totals = rows.groupby(["document", "predicted"])["contribution"].sum()
    assert totals.index.tolist() == [(0, "delivery"), (1, "billing"), (1, "login")]
    assert totals.tolist() == pytest.approx([scores[0, 1], scores[1, 0], scores[1, 2]], abs=1e-4)
    best = rows.query("document == 1 and sentence > 0").groupby("predicted")["sentence"].first()
    assert best.tolist() == [1, 2]
    assert rows.shaded().count("Terms:") == 3


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([["a"], "b", ["a", "b"]], "position 1"),
        ([["a"], [None], ["b"]], "missing"),
        (np.array([[0, 2], [1, 0], [1, 1]]), "only 0 and 1"),
        (np.zeros((3, 2)), "No document has a label"),
        ([["a"], ["b"]], "3 documents but 2"),
    ],
)
def test_bad_labels(y, message):
    with pytest.raises(ValueError, match=message):
        sw.TextCategorizer().fit(["one", "two", "three"], y)


def test_weights_favour_a_rare_category():
    X, y = noisy(600, 0, [0.85, 0.1, 0.05])
    new, truth = noisy(300, 1)

    def recall(class_weight=None, sample_weight=None):
        model = sw.TextCategorizer(class_weight=class_weight).fit(X, y, sample_weight)
        return np.mean(model.predict(new)[truth == "login"] == "login")

    assert recall() + 0.03 < recall("balanced")
    assert recall({"login": 100}) > 0.9
    assert recall(sample_weight=np.where(y == "login", 100, 1)) > 0.9


def test_a_weight_of_zero_leaves_a_document_out():
    X, y = noisy(90, 0)
    weighted = sw.TextCategorizer().fit([*X, "Stray."], [*y, "other"], [3] * 90 + [0])
    assert (weighted.predict_proba(X) == sw.TextCategorizer().fit(X, y).predict_proba(X)).all()


@pytest.mark.parametrize(
    ("class_weight", "sample_weight", "message"),
    [
        ("even", None, "balanced"),
        ({0: 2}, None, "names 0, but the labels are such as 'a'"),
        ({"a": 0}, None, "above 0"),
        (None, [1, -1], "negative"),
        (None, [1, np.nan], "finite"),
        (None, [1], "each of 2"),
        (None, [0, 0], "zero"),
    ],
)
def test_bad_weights(class_weight, sample_weight, message):
    with pytest.raises(ValueError, match=message):
        sw.TextCategorizer(class_weight=class_weight).fit(["x", "y"], ["a", "b"], sample_weight)


@pytest.mark.parametrize(("target", "least_share"), [(0.85, 0.7), (0.97, 0.6)])
def test_sure_documents_hold_the_target(desk, target, least_share):
    X, y = noisy(1500, 1)
    routed = desk.route(X, target)
    assert desk.score(X, y) < 0.8
    assert (routed["predicted"] == y)[routed["sure"]].mean() >= target
    assert routed["sure"].mean() >= least_share


def test_unfamiliar_text_is_never_sure(desk):
    routed = desk.route(["Zebras graze where the refund invoice payment orchids bloom.", ""], 0.85)
    assert routed["confidence"][0] > 0.9
    assert routed["familiarity"].max() < 0.02
    assert not routed["sure"].any()


def test_a_target_that_the_data_cannot_support(desk):
    with pytest.warns(
        UserWarning, match=r"900 documents .* target of 0\.99\d at most, not 0\.9999"
    ):
        assert not desk.route(noisy(50, 1)[0], 0.9999)["sure"].any()


def test_alternatives_and_the_index(desk):
    X = pd.DataFrame({"body": ["Refund the invoice payment for this parcel."]}, index=["x"])
    assert desk.route(X, top=5).loc["x", "alternatives"] == ["delivery", "login"]
    assert desk.route(X, None).columns.tolist() == ["predicted", "confidence"]
    assert desk.route(X[:0], top=2).shape == (0, 5)


@pytest.mark.parametrize("options", [{"target": 95}, {"target": "high"}, {"top": 0}, {"top": 1.5}])
def test_bad_routing(desk, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        desk.route(["A refund."], **options)


def test_a_saved_model_keeps_the_desk(desk, several, tmp_path):
    X = noisy(30, 1)[0] + noisy(1, 0)[0]
    for model in (desk, several):
        model.save(tmp_path / "m")
        loaded = sw.TextCategorizer.load(tmp_path / "m")
        pd.testing.assert_frame_equal(loaded.route(X, 0.8, 2), model.route(X, 0.8, 2))
        pd.testing.assert_frame_equal(loaded.top_terms(), model.top_terms())
    assert desk._fitted.was_trained_on(noisy(900, 0)[0][:2] + X[:1]).tolist() == [True, True, False]


def test_a_model_of_format_1_says_what_it_lacks():
    model = sw.TextCategorizer.load(Path(__file__).with_name("models") / "v1-en.model")
    with pytest.warns(UserWarning, match="older sentweight"):
        assert not model.route(["The engine stalls."])["sure"].any()
    with pytest.raises(ValueError, match="Train it again"):
        model.top_terms()


def test_top_terms_are_the_telling_words(desk):
    terms = desk.top_terms(6).groupby("category")["term"].agg(set)
    assert terms.to_dict() == {name: set(words.split()) for name, words in TOPICS.items()}


def test_top_terms_name_pairs_fields_and_syllables():
    endings = ["one", "two", "three", "four", "five", "six"]
    bodies = [
        f"{a} {b}" for a, b in zip(["New York 환불", "Old Town 배송"] * 3, endings, strict=True)
    ]
    X = pd.DataFrame({"body": bodies, "From": ["Ann", "Bo"] * 3})
    model = sw.TextCategorizer(fields=["From"]).fit(X, ["a", "b"] * 3)
    terms = set(model.top_terms(50).query("category == 'a'")["term"])
    assert {"york", "new york", "From=ann", "환불", "_환불"} <= terms
    assert not {"town", "배송", "From=bo"} & terms


def test_the_next_to_label_are_doubtful_new_and_distinct(desk):
    trained, new = noisy(900, 0)[0], noisy(60, 1)[0]
    pool = [*new, "", new[0], *trained[:30]]
    chosen = desk.next_to_label(pool, 10)
    assert len(set(chosen)) == 10 and (chosen % 3 == 0).all() and chosen.max() < 60
    assert sorted(desk.next_to_label(pool, 500)) == list(range(60))
    assert len(desk.next_to_label([""], 5)) == 0


def test_review_puts_flipped_labels_first():
    random = np.random.default_rng(0)
    y = np.array(list(TOPICS) * 40, dtype=object)
    X = pd.Series(["Hello there. " + text(random, [label]) for label in y], index=range(500, 620))
    y[[0, 4]] = "login", "biling"
    review = sw.review_labels(X, y)
    assert set(review.index[:2]) == {500, 504}
    assert review.loc[[500, 504], "suggested"].tolist() == ["billing", "delivery"]
    assert review.loc[500, "sentence"] == X[500].removeprefix("Hello there. ")
    assert review["doubt"].iloc[1] > 0.5 > review["doubt"].iloc[2]


def test_review_finds_a_missing_label():
    X, y = tagged(150, 0)
    whole, y[3] = y[3], y[3][:1]
    with warnings.catch_warnings(action="error"):
        review = sw.review_labels(X, y)
    assert (review.index[0], review["suggested"].iloc[0]) == (3, whole)


def test_a_stray_label_is_doubted_more_than_a_usual_confusion_of_equal_probability():
    labels = np.array([0, 0, 0, 1, 1, 2])
    doubts = label_review._doubts(np.tile([0.8, 0.1, 0.1], (6, 1)), labels)
    assert doubts[[0, 3, 5]] == pytest.approx([1 - 0.256 ** (1 / 3), 1 - 0.002 ** (1 / 3), 1])
