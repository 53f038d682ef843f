"""What the manual says of training and routing, each where nothing else would hold it."""

import numpy as np
import pytest

import sentweight as sw
from sentweight.categorizer.design import Design
from sentweight.categorizer.features.records import analyse_records, as_records
from sentweight.categorizer.features.training_set import TrainingSet
from sentweight.categorizer.heads import OneLabel
from sentweight.categorizer.heads.base import Calibration
from sentweight.categorizer.heads.label_odds import best_thresholds
from sentweight.categorizer.routing import learn_routing
from sentweight.categorizer.sentences.measuring import Guidance


def threads_of_noise(n_threads, seed):
    """Five posts a thread, which share their subject and words. The labels are random."""
    random = np.random.default_rng(seed)
    posts, labels = [], []
    for thread in range(n_threads):
        own = [f"t{seed}x{thread}x{n}" for n in range(6)]
        label = random.integers(3)
        for _ in range(5):
            words = [*random.choice(own, 4), *(f"w{n}" for n in random.integers(60, size=8))]
            posts.append((f"Re: {own[0]}", " ".join(random.permutation(words))))
            labels.append(label)
    return posts, labels


def test_fit_does_not_take_a_remembered_thread_for_skill():
    posts, labels = threads_of_noise(80, seed=0)
    model = sw.TextCategorizer().fit(posts, labels)
    with pytest.warns(UserWarning, match="No document is marked sure"):
        assert not model.route(posts, 0.8)["sure"].any()


def training_set(posts, labels):
    targets = OneLabel.read_labels(labels, len(labels), None, None).targets
    return TrainingSet(analyse_records(as_records(posts, [], {})), targets, Design(), Guidance())


def factors(training, seen, *words):
    vectorizer, _ = training.vectorize(seen, Design())
    places = [training.corpus.vocabulary.tolist().index(word) for word in words]
    return vectorizer.scaling.factors[training.columns.words[places]]


def test_a_thread_has_one_vote_on_a_terms_concentration():
    posts, labels = threads_of_noise(30, seed=0)
    posts[:5] = [(title, f"{body} w99") for title, body in posts[:5]]
    untitled = [body for _, body in posts]
    in_a_thread, apart = (
        factors(training_set(each, labels), np.arange(150), "w99") for each in (posts, untitled)
    )
    assert in_a_thread < 0.9 * apart


def test_a_fold_learns_no_statistic_from_its_held_out_documents():
    posts, labels = threads_of_noise(30, seed=0)
    seen = np.arange(100)
    other_labels = labels[:100] + labels[:99:-1]
    assert other_labels != labels
    first, second = (training_set(posts, each) for each in (labels, other_labels))
    assert np.array_equal(factors(first, seen, "w1", "w2"), factors(second, seen, "w1", "w2"))
    assert factors(first, seen, "t0x29x0") == 0


def highest_target(right, threads):
    confidence = np.full(len(right), 0.9)
    return learn_routing(confidence, right, np.ones((len(right), 3)), threads).accuracies.max()


def test_routing_promises_less_where_threads_fail_together():
    right = np.arange(400) >= 40
    assert highest_target(right, np.arange(400)) == pytest.approx(0.879, abs=0.001)
    assert highest_target(right, np.arange(400) // 10) == pytest.approx(0.823, abs=0.001)


def test_a_target_of_95_takes_32_flawless_documents():
    bounds = [highest_target(np.ones(n, bool), np.arange(n)) for n in (31, 32)]
    assert bounds[0] < 0.95 < bounds[1]


def test_a_labels_threshold_is_half_its_best_expected_f1():
    sure, unsure, hopeless = np.repeat([[1, 0.3, 0.01], [0, 0, 0.01]], 50, axis=0).T
    probabilities = np.column_stack([sure, unsure, hopeless])
    assert best_thresholds(probabilities, np.ones(3)) == pytest.approx([0.5, 15 / 65, 0.1])
    assert best_thresholds(probabilities, np.full(3, 4)) == pytest.approx([0.2, 15 / 110, 0.025])


@pytest.fixture(scope="module")
def hinted():
    """One label or the other; and a third for 35% of the texts that hold a hint, at random."""
    random = np.random.default_rng(0)
    texts, labels = [], []
    for row in range(900):
        has_hint = row % 3 == 0
        filler = " ".join(f"w{n}" for n in random.integers(12, size=6))
        texts.append(f"{'left' if row % 2 else 'right'} {filler} {'hint' * has_hint} n{row}")
        rare = ["rare"] if has_hint and random.random() < 0.35 else []
        labels.append(["left" if row % 2 else "right", *rare])
    return sw.TextCategorizer().fit(texts[:600], labels[:600]), texts[600:]


def test_an_uncertain_label_is_given_below_even_odds(hinted):
    model, texts = hinted
    given = np.array(["rare" in labels for labels in model.predict(texts[::3])])
    probabilities = model.predict_proba(texts[::3])[:, model.classes_ == "rare"].ravel()
    assert (given & (probabilities < 0.5)).mean() > 0.5


def test_if_every_training_document_has_a_label_so_has_every_prediction():
    texts = ["oil leak", "moon orbit", "lens cap", "goal kick", "tax form"]
    model = sw.TextCategorizer().fit(texts, [[text[0]] for text in texts])
    assert model.predict_proba(["zzqx"]).max() < 0.5
    assert len(model.predict(["zzqx"])[0]) == 1


def test_a_lead_is_counted_in_standard_errors():
    noise = np.tile([1.0, -1.0], 50)  # a standard error of 0.1
    better, worse = (Calibration(None, np.ones(1), losses=x) for x in (noise - 0.21, 0 * noise))
    assert better.lead_over(worse) == pytest.approx(2.1)
