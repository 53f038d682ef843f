"""Confident text that belongs to no category is not sure."""

import numpy as np
import pytest

import sentweight as sw
from sentweight.categorizer.familiarity import LEAST_FAMILIAR
from sentweight.categorizer.routing import learn_routing

COUNT = 2000


@pytest.fixture(scope="module")
def routing():
    """Best scores run from 1 to 5, the lowest fifth is wrong, and 50 to 100% of words are known."""
    best = np.linspace(1, 5, COUNT)
    confidence = np.linspace(0.5, 1, COUNT)
    signs = np.ones((COUNT, 3))
    signs[::10, 0] = np.random.default_rng(0).uniform(0.5, 1, COUNT // 10)
    scores = np.column_stack([best, -best])
    return learn_routing(confidence, best > 1.8, signs, np.arange(COUNT), scores)


def is_sure(routing, target, best, share_of_words, share_of_pairs=1):
    scores, signs = np.array([[best, -best]]), np.array([[share_of_words, share_of_pairs, 1]])
    familiar, confidence = routing.standing(np.array([0.99]), scores, signs)
    return familiar[0] >= LEAST_FAMILIAR and confidence[0] >= routing.threshold(target)


def test_a_low_score_or_a_few_strange_words_may_pass_but_not_both(routing):
    assert is_sure(routing, 0.95, best=1.8, share_of_words=1)
    assert is_sure(routing, 0.95, best=4, share_of_words=0.75)
    assert not is_sure(routing, 0.95, best=1.8, share_of_words=0.75)


def test_a_lower_target_asks_for_less_familiarity(routing):
    assert is_sure(routing, 0.8, best=1.8, share_of_words=0.75)


def test_no_score_makes_up_for_strange_signs(routing):
    assert not is_sure(routing, 0.8, best=5, share_of_words=1, share_of_pairs=0.5)


def requests(count, seed):
    """Words of one topic, now and then with a name. One in five is torn between two topics."""
    random = np.random.default_rng(seed)
    words = np.array([[f"{a}{b}{a}{b}" for b in "aeiou"] for a in "bdfgklmn"])
    texts, labels = [], random.integers(len(words), size=count)
    for row, label in enumerate(labels):
        topics = [label] if row % 5 else [label, random.integers(len(words))]
        length = random.integers(1, 4)
        known = [word for topic in topics for word in random.choice(words[topic], length, False)]
        names = ["".join(random.choice(list("qwxyz"), 7)) for _ in range(random.poisson(0.15))]
        texts.append(" ".join(["please", *random.permutation(known + names)]))
    return texts, labels


def test_a_saved_model_holds_back_confident_text_that_is_half_strange(tmp_path):
    sw.TextCategorizer().fit(*requests(1200, 0)).save(tmp_path / "model")
    model = sw.TextCategorizer.load(tmp_path / "model")
    routed = model.route(["please baba bebe orchid", "please baba bebe"], 0.97)
    assert routed["confidence"].min() > model._fitted.model.routing.threshold(0.97)
    assert routed["familiarity"].min() >= LEAST_FAMILIAR
    assert routed["sure"].tolist() == [False, True]
