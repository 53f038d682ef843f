"""TextCategorizer as its users meet it."""

import pickle

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV

import sentweight as sw
from sentweight import _parallel
from sentweight.categorizer.design import Design
from sentweight.categorizer.features import scaling, terms, training_set
from sentweight.categorizer.scorers import members
from sentweight.study.experiments.ablation import OURS, omissions, steps
from sentweight.validation.reliability import calibration_error, reliability

ODD = [("", ""), (None, "?!"), ("zzqx", np.nan), ("<b>", "a\ud800b 😀 " + "x" * 900)]


def test_it_learns_the_samples_in_a_search(sample):
    search = GridSearchCV(sw.TextCategorizer(), {"language": ["auto"]}, cv=3, n_jobs=2)
    assert search.fit(sample, sample["label"]).best_score_ > 0.6


def test_probabilities_agree_with_predictions(fitted, sample):
    documents = [*zip(sample["title"], sample["body"][::-1], strict=True), *ODD]
    probabilities = fitted.predict_proba(documents)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert (fitted.classes_[probabilities.argmax(axis=1)] == fitted.predict(documents)).all()


def test_a_meaningless_text_gets_a_low_confidence(fitted):
    assert fitted.predict_proba(["", "?!", "zzqx", "the", "그"]).max() < 0.7


def test_a_prediction_does_not_depend_on_the_other_documents(fitted, sample):
    singly = [fitted.predict_proba(sample[row : row + 1])[0] for row in range(8)]
    assert np.array_equal(singly, fitted.predict_proba(sample)[:8])


def test_the_same_model_on_one_core_and_after_pickling(sample, monkeypatch):
    labels = np.arange(len(sample)) % 11  # more than one thread's categories
    model = pickle.loads(pickle.dumps(sw.TextCategorizer().fit(sample, labels)))
    monkeypatch.setattr(_parallel, "worker_count", lambda: 1)
    again = sw.TextCategorizer().fit(sw.analyse(sample), labels)
    assert np.array_equal(model.predict_proba(sample), again.predict_proba(sample))


@pytest.mark.parametrize("n_categories", [2, 4])
def test_contributions_add_up_to_the_score(sample, n_categories):
    known = sample[sample["label"].isin(sample["label"].unique()[:n_categories])]
    model = sw.TextCategorizer().fit(known, known["label"])
    documents = [*zip(sample["title"], sample["body"], strict=True), *ODD]
    explanation, scores = model.explain(documents), model.decision_function(documents)
    by_document = explanation.groupby("document")
    best = np.abs(scores) if n_categories == 2 else scores.max(axis=1)
    assert by_document["contribution"].sum().to_numpy() == pytest.approx(best, abs=1e-3)
    assert by_document["predicted"].first().tolist() == model.predict(documents).tolist()
    for row in explanation[explanation["kind"] != "intercept"][::40].itertuples():
        assert documents[row.document][row.kind != "title"][row.start : row.end] == row.text


def test_the_shaded_text_is_the_text_as_typed():
    model = sw.TextCategorizer().fit(["engine oil", "orbit moon"], ["<i>$a$", "space"])
    title = "<script>alert(1)</script> engine"
    page = BeautifulSoup(model.explain([(title, "Oil & more.")])._repr_html_(), "html.parser")
    assert page.find_all(["script", "i"]) == []
    assert title in page.get_text()
    assert "<i>$a$" in page.get_text()


def test_a_long_sentence_is_not_hashed_once_for_each_of_its_terms(fitted):
    hashed = []

    class Text:
        def __hash__(self):
            hashed.append(self)
            return 0

    sentence = ",".join(f"w{n}" for n in range(500))
    explanation = fitted.explain([sentence])
    explanation["text"] = Text()
    assert sentence in explanation.shaded()
    assert len(hashed) < 10


def test_no_documents_give_no_rows(fitted):
    assert fitted.predict([]).shape == (0,)
    assert fitted.predict_proba([]).shape == (0, 4)
    assert len(fitted.explain([])) == 0


def test_a_category_of_one_document_is_learned():
    posts = sw.load_corpus("sample-en")
    rare = {"title": "Beekeeping", "body": "The hive swarmed, and the queen left.", "label": "bees"}
    posts = pd.concat([posts, pd.DataFrame([rare])])
    model = sw.TextCategorizer().fit(posts, posts["label"])
    assert model.predict([("Beekeeping", "My hive has no queen.")]).tolist() == ["bees"]


def test_identical_documents_are_a_toss_up():
    model = sw.TextCategorizer().fit([("Same", "The same text.")] * 40, [0, 1] * 20)
    assert model.predict_proba(["The same text."])[0] == pytest.approx([0.5, 0.5], abs=0.2)


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        (["a", "b"], [1, 1], {}, "two categories"),
        (["a", "b"], [1], {}, "2 documents but 1 labels"),
        (["", "?"], [1, 2], {}, "holds a word"),
        (["a", "b"], [1, 2], {"language": "fr"}, "language"),
    ],
)
def test_errors_name_the_cause(X, y, options, message):
    with pytest.raises(ValueError, match=message):
        sw.TextCategorizer(**options).fit(X, y)


@pytest.mark.parametrize("method", ["predict", "predict_proba", "explain", "save"])
def test_it_must_be_fitted_first(method):
    with pytest.raises(NotFittedError):
        getattr(sw.TextCategorizer(), method)(["text"])


def generated(telling, size=600):
    """Documents of random words, of which only those in one place lean toward the category."""
    random = np.random.default_rng(0)
    words = np.array(["".join(random.choice(list("abcdefghij"), 3)) for _ in range(300)])
    labels = np.arange(size) % 3

    def text(place, label, length):
        leaning = (random.random(length) < 0.35) & (place == telling)
        return " ".join(
            words[
                np.where(leaning, label, random.integers(3, size=length)) * 100
                + random.integers(100, size=length)
            ]
        )

    rows = [
        (text("title", c, 12), f"{text('start', c, 30)}.\n\n{text('end', c, 30)}.") for c in labels
    ]
    return rows, labels


@pytest.mark.parametrize("telling", ["start", "end"])
def test_it_learns_where_the_point_of_a_document_is(telling):
    rows, labels = generated(telling)
    table = sw.TextCategorizer().fit(rows, labels).score_sentences(rows[:1])
    scores = dict(zip(["title", "start", "end"], table["score"], strict=True))
    assert max(scores, key=scores.get) == telling


def test_useful_titles_stay_heavy_and_confidence_is_honest():
    rows, labels = generated("title", 3000)
    model = sw.TextCategorizer().fit(rows[:1000], labels[:1000])
    assert model.sentence_weights_["title"] > 5
    bins = reliability(
        model.predict_proba(rows[1000:]).max(axis=1), model.predict(rows[1000:]) == labels[1000:]
    )
    assert calibration_error(bins) < 0.05


def test_past_the_limit_the_commonest_terms_are_kept(sample, monkeypatch):
    monkeypatch.setattr(training_set, "MOST_TERMS", 800)
    with pytest.warns(UserWarning, match="keeps the commonest 800"):
        model = sw.TextCategorizer().fit(sample, sample["label"])
    assert model._fitted.model.words.weights.cells.shape == (800, 4)
    assert model.score(sample, sample["label"]) > 0.9


def test_a_matrix_too_large_to_keep_gives_the_same_model(sample, monkeypatch):
    kept = sw.TextCategorizer().fit(sample, sample["label"])
    monkeypatch.setattr(training_set, "_MOST_TO_KEEP", 5000)
    monkeypatch.setattr(members, "_MOST_DENSE_CELLS", 0)
    recounted = sw.TextCategorizer().fit(sample, sample["label"])
    assert (recounted.predict_proba(sample) == kept.predict_proba(sample)).all()


def test_work_in_blocks_gives_the_same_model(sample, monkeypatch):
    whole = sw.TextCategorizer().fit(sample, sample["label"]).predict_proba(sample)
    monkeypatch.setattr(terms, "_BLOCK", 3000)
    monkeypatch.setattr(scaling, "_BLOCK", 10_000)
    assert (sw.TextCategorizer().fit(sample, sample["label"]).predict_proba(sample) == whole).all()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_ablations_are_of_the_real_design(language):
    assert steps(language)[OURS] == Design()
    assert omissions(language)["fixed settings"] == Design(adapt=False)


def test_on_later_posts_of_the_training_part_it_is_calibrated(real_corpus):
    posts = real_corpus("20news-bydate").query("split == 'train'")
    groups = posts.groupby("label")["label"]
    later = groups.cumcount() >= 0.6 * groups.transform("size")
    model = sw.TextCategorizer().fit(posts[~later], posts["label"][~later])
    probabilities = model.predict_proba(posts[later])
    right = model.classes_[probabilities.argmax(axis=1)] == posts["label"][later].to_numpy()
    assert right.mean() >= 0.85
    assert calibration_error(reliability(probabilities.max(axis=1), right)) <= 0.05


def test_the_order_of_the_rows_does_not_matter(fitted, sample, tmp_path):
    shuffled = sample.sample(frac=1, random_state=1)
    sw.TextCategorizer().fit(shuffled, shuffled["label"]).save(tmp_path / "shuffled")
    fitted.save(tmp_path / "model")
    assert (tmp_path / "shuffled").read_bytes() == (tmp_path / "model").read_bytes()


def test_unknown_words_are_no_surer_than_the_largest_share(cases):
    skewed = sw.read_documents(cases / "skewed.csv")
    model = sw.TextCategorizer().fit(skewed, skewed["label"])
    unknown = sw.read_documents(cases / "unknown_words.csv")
    assert model.predict_proba(unknown).max(axis=1) == pytest.approx([0.89] * 3, abs=0.01)
    assert model.predict(unknown).tolist() == ["billing"] * 3


def test_confidence_changes_little_as_titles_recur_once_more():
    rows, labels = generated("start", 1300)

    def confidence(repeats):
        titled = [(f"Form{n % 30}", body[:16]) for n, (_, body) in enumerate(rows)]
        model = sw.TextCategorizer().fit(titled[: 30 * repeats], labels[: 30 * repeats])
        return model.predict_proba(titled[-90:]).max(axis=1).mean()

    means = [confidence(repeats) for repeats in range(28, 34)]  # amid the limits, 20 to 40
    assert np.abs(np.diff(means)).max() < 0.1
