"""Learned sentence weights, a user's measures, and evidence."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime

import sentweight as sw
from sentweight.categorizer import choosing, weight_search
from sentweight.categorizer.design import Design
from sentweight.categorizer.features.records import analyse_records, as_records
from sentweight.categorizer.features.training_set import TrainingSet
from sentweight.categorizer.heads import head_for
from sentweight.categorizer.sentences.evidence import learn_evidence
from sentweight.categorizer.sentences.marks import find_marks
from sentweight.categorizer.sentences.measuring import Guidance
from sentweight.text import analyse_words

LATIN = [f"{a}{b}{c}ish" for a in "bdgkmp" for b in "aeiou" for c in "lnrstz"]
HANGUL = [chr(0xAC00 + 57 * n) + chr(0xAC1C + 56 * n) for n in range(180)]


def reports(count, seed, words=LATIN, cue="verdict", place=None):
    """Six sentences on any of three topics. That of the one with the cue is the label."""
    random = np.random.default_rng(seed)
    rows = []
    for _ in range(count):
        topics = random.integers(3, size=6)
        deciding = random.integers(6) if place is None else place
        sentences = [" ".join(random.choice(words[t:90:3], 5)).capitalize() + "." for t in topics]
        sentences[deciding] = f"{cue.capitalize()} {sentences[deciding].lower()}"
        rows.append((" ".join(sentences), "abc"[topics[deciding]], [sentences[deciding]]))
    return pd.DataFrame(rows, columns=["body", "label", "why"])


TRAIN, TEST = reports(400, 0), reports(300, 1)


def fitted(documents=TRAIN, **options):
    return sw.TextCategorizer(**options).fit(documents, documents["label"])


def accuracy(model, documents=TEST):
    return model.score(documents[["body"]], documents["label"])


def has_cue(sentences):
    return sentences["text"].str.startswith("Verdict")


@pytest.fixture(scope="module")
def marked():
    return fitted(evidence="why")


def test_learned_weights_find_the_ending_and_equal_ones_do_not():
    def padded(documents):
        filler = " ".join(LATIN[90:130]).capitalize() + ". "
        return documents.assign(body=documents["body"].str.replace("Verdict", f"{filler}Verdict"))

    train, test = (padded(reports(n, seed, place=5)) for n, seed in ((600, 0), (300, 1)))
    learned, equal = fitted(train), fitted(train, sentence_weights="equal")
    weights = learned.sentence_weights_
    assert weights["ending"] > weights["opening"] + weights["body"]
    assert accuracy(learned, test) > accuracy(equal, test) + 0.05
    assert equal.score_sentences([("A title", "One. > Two.")])["score"].tolist() == [1, 1, 1]


def test_equal_weights_count_the_title_once():
    posts = sw.load_corpus("sample-en")
    model = fitted(posts, sentence_weights="equal")
    as_title, in_body = model.predict_proba([("Flat tyre", "Help."), ("", "Flat tyre.\n\nHelp.")])
    assert as_title == pytest.approx(in_body)


def test_with_few_documents_the_weights_are_the_usual_ones():
    weights = fitted(reports(60, 0, place=5)).sentence_weights_
    assert weights[weights != 0].to_dict() == {"title": 10, "body": 1, "opening": 2, "sim": 1}


def test_a_score_is_the_sum_of_the_measures_times_their_weights(marked):
    table = marked.score_sentences([("Title", TEST["body"][0]), ("", "> Quoted.\n\nMine.")])
    weights = marked.sentence_weights_
    assert table["kind"].tolist() == ["title", *["body"] * 6, "quote", "body"]
    assert table["document"].tolist() == [0] * 7 + [1] * 2
    assert table["score"].tolist() == pytest.approx((table[weights.index] @ weights).clip(0.01))


@pytest.mark.parametrize("several", [False, True])
def test_the_searchs_gradient_is_that_of_its_loss(several):
    y = [[label, "ab"[n % 2]] for n, label in enumerate(TRAIN["label"])] if several else TRAIN.label
    head, _, targets = head_for(y).read_labels(y, len(y), None, None)
    corpus, design = analyse_records(as_records(TRAIN, [], {})), Design(adapt=False)
    training = TrainingSet(corpus, targets, design, Guidance())
    trial = choosing._try(design, training, choosing._folds(training, 1), head).trial
    margins = weight_search._HeldOutMargins(
        training, trial.folds[0].held_out, trial.fits[0], design.weights, ["body", "ending"]
    )
    point = np.array([1.0, 0.5, 3.0])
    expected = approx_fprime(point, lambda at: margins.loss(at[:2], at[2])[0], 1e-6)
    assert margins.loss(point[:2], point[2])[1] == pytest.approx(expected, rel=1e-3, abs=1e-3)


def test_a_measure_without_a_weight_has_it_learned():
    def noise(sentences):
        return sentences["start"] % 7 * 100

    model = fitted(measures=[has_cue, noise, ("position", 0.25)])
    weights = model.sentence_weights_
    assert weights["has_cue"] > 3 and weights["noise"] < 0.002 and weights["position"] == 0.25
    assert accuracy(model) > 0.9 > 0.75 > accuracy(fitted())


def test_a_weight_that_cannot_be_learned_is_0():
    with pytest.warns(UserWarning, match="'has_cue' weighs 0: to learn a weight takes 100"):
        fitted(TRAIN[:60], measures=[has_cue])
    model = fitted(TRAIN[:150], sentence_weights="equal", measures=[lambda s: 0 * s["start"]])
    assert model.sentence_weights_["lambda"] == 0


class Remembers:
    """1 for the sentences that it was fitted on."""

    def fit(self, sentences, y):
        assert set(y[sentences["document"]]) == set("abc")
        self.texts_ = set(sentences["text"])
        return self

    def __call__(self, sentences):
        return sentences["text"].isin(self.texts_)


def test_a_fitted_measure_never_judges_a_document_that_it_saw(tmp_path):
    with_it = fitted(TRAIN[:60], measures=[(Remembers(), 50)])
    assert np.array_equal(with_it.predict_proba(TEST), fitted(TRAIN[:60]).predict_proba(TEST))
    with_it.save(tmp_path / "model")
    loaded = sw.TextCategorizer.load(tmp_path / "model", measures=with_it.measures_)
    assert loaded.score_sentences(TRAIN[:1])["Remembers"].all()


def test_a_saved_model_asks_for_a_users_function_by_name(tmp_path):
    model, path = fitted(TRAIN[:60], measures=[(has_cue, 5), ("textrank", 1)]), tmp_path / "model"
    model.save(path)
    for wrong in (None, [len]):
        with pytest.raises(ValueError, match=r"load\(path, measures=\[has_cue\]\)"):
            sw.TextCategorizer.load(path, measures=wrong)
    for measures in ([has_cue], model.measures, {"has_cue": lambda table: has_cue(table)}):
        loaded = sw.TextCategorizer.load(path, measures=measures)
        assert np.array_equal(loaded.predict_proba(TEST), model.predict_proba(TEST))
        assert loaded.measures[1] == ("textrank", 1)
    with pytest.raises(ValueError, match="cannot be saved"):
        fitted(TRAIN[:60], measures=[("learned", 1)]).save(path)


def test_evidence_teaches_which_sentence_decides(marked):
    best = marked.score_sentences(TEST).sort_values("score").groupby("document").last()
    assert has_cue(best).all()
    assert accuracy(marked) > 0.97


def test_some_marked_documents_are_enough():
    assert accuracy(fitted(TRAIN.assign(why=TRAIN["why"][:40]), evidence="why")) > 0.9


def test_evidence_in_hangul_with_several_labels_and_a_passage_a_line():
    def korean(count, seed):
        first, second = (reports(count, seed + n, HANGUL, "결론") for n in (0, 1))
        labels = [sorted({a, b}) for a, b in zip(first["label"], second["label"], strict=True)]
        why = first["why"].str[0] + "\n" + second["why"].str[0]
        return pd.DataFrame({"body": first["body"] + " " + second["body"], "why": why}), labels

    with warnings.catch_warnings(action="error"):
        model = sw.TextCategorizer(evidence="why").fit(*korean(300, 0))
    assert model.score(*korean(200, 5)) > 0.85


@pytest.mark.parametrize(
    ("body", "passage", "expected"),
    [
        ("It starts. Art matters.", "art", [False, True]),
        ("One two. Three four. Five.", "two.  THREE", [True, True, False]),
        ("He said\n“it’s fine”. Bye.", 'said\u00a0"it\'s fine"', [True, True, False]),
        ("打印机坏了。我要退款。", "退款", [False, True]),
        ("배송이 늦다. 환불을 원한다.", "환불", [False, True]),
    ],
)
def test_a_passage_is_found_however_it_was_copied(body, passage, expected):
    marks = find_marks(analyse_words([body], by_script=True), pd.Series([(passage,)]))
    assert marks[1:].tolist() == expected


def test_passages_that_are_not_found_draw_one_warning_with_their_rows():
    documents = TRAIN[:30].set_axis(range(100, 130))
    documents.at[104, "why"] = ["Nowhere", "Nor here", "?"]
    documents.at[117, "why"] = ["Nor this"]
    with pytest.warns(UserWarning, match="left out: 3, in rows 104, 117") as caught:
        fitted(documents, evidence="why")
    assert len(caught) == 1


def test_an_empty_column_of_evidence_changes_nothing_and_says_so():
    with pytest.warns(UserWarning, match="evidence is empty"):
        model = fitted(TRAIN[:60].assign(why=None), evidence="why")
    assert np.array_equal(model.predict_proba(TEST), fitted(TRAIN[:60]).predict_proba(TEST))


def test_no_training_document_is_weighted_by_its_own_marks():
    corpus = analyse_words(TRAIN[:50], by_script=True)
    marks = find_marks(corpus, TRAIN["why"][:50].map(tuple))
    is_first = corpus.sentence_documents == 0
    other_marks = np.where(is_first, ~marks & (corpus.kinds > 0), marks)
    before, after = (learn_evidence(corpus, m, np.arange(50))[1] for m in (marks, other_marks))
    assert np.array_equal(before[is_first], after[is_first])
    assert not np.array_equal(before, after)


def test_the_column_is_never_read_when_predicting_nor_taken_for_prose(tmp_path):
    names = {"body": "description", "why": "text"}
    model = fitted(TRAIN[:60].rename(columns=names), evidence="text")
    model.save(tmp_path / "model")
    test = TEST.rename(columns=names)
    expected = model.predict_proba(TEST["body"])
    for each in (model, sw.TextCategorizer.load(tmp_path / "model")):
        assert each.evidence == "text"
        for given in (test, test.assign(text=object()), test.drop(columns="text")):
            assert np.array_equal(each.predict_proba(given), expected)


def test_with_evidence_explanations_add_up_and_the_order_of_rows_does_not_matter(marked, tmp_path):
    totals = marked.explain(TEST[:9]).groupby("document")["contribution"].sum()
    assert totals.tolist() == pytest.approx(marked.decision_function(TEST[:9]).max(1), abs=1e-3)
    marked.save(tmp_path / "first")
    fitted(TRAIN.sample(frac=1, random_state=0), evidence="why").save(tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


class Short:
    """An encoder that reads a sentence or so."""

    max_seq_length = 10

    def __init__(self):
        self.seen = []

    def encode(self, texts):
        self.seen += texts
        return np.array([[1.0 + text.count(vowel) for vowel in "aeiou"] for text in texts])


def test_the_encoders_window_prefers_likely_evidence(tmp_path):
    pool = reports(30, 2)[["body"]]
    model = sw.TextCategorizer(encoder=Short(), evidence="why")
    model.fit(TRAIN[:90], TRAIN["label"][:90], unlabelled=pool).save(tmp_path / "model")
    assert {text for [text] in TRAIN["why"][:90]} <= set(model.encoder.seen)
    loaded = sw.TextCategorizer.load(tmp_path / "model", encoder=Short())
    loaded.predict(TEST[:20])
    assert {text for [text] in TEST["why"][:20]} <= set(loaded.encoder.seen)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sentence_weights": "even"}, "sentence_weights"),
        ({"sentence_weights": "equal", "evidence": "why"}, 'needs sentence_weights="learned"'),
        ({"evidence": "reasons"}, "evidence='reasons'"),
        ({"measures": "textrank"}, "must be a list"),
        ({"measures": ["textrnk"]}, "Did you mean 'textrank'"),
        ({"measures": [(has_cue, -1)]}, "at least 0"),
    ],
)
def test_bad_settings_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        fitted(TRAIN[:9], **options)
