"""With several labels, only sets that the training labels allow."""

import json

import numpy as np
import pytest

import sentweight as sw
from sentweight.categorizer.heads import SeveralLabels

TREE = (
    [["bank", "checking"]] * 40
    + [["bank", "savings"]] * 20
    + [["bank", "other"]] * 3
    + [["card", "credit"]] * 30
    + [["card", "gift"], ["card", "other"], ["loan", "car"], ["loan", "other"]]
    + [["loan", "home"]] * 10
    + [["mortgage"]] * 10
)


def tags(random, count):
    return [f"tag{n}" for n in range(count) if random.random() < 0.5 / (1 + n / 2)]


def moderated(count=400):
    random = np.random.default_rng(0)
    return [tags(random, 20) or ["clean"] for _ in range(count)]


def filed(count=600):
    """One desk each, free tags, and two kinds of "fruit" that never meet."""
    random = np.random.default_rng(0)
    kinds = [[], [], ["fruit"], ["fruit", "apple"], ["fruit", "pear"]]
    return [
        [f"desk{random.integers(4)}", *kinds[random.integers(5)], *tags(random, 12)]
        for _ in range(count)
    ]


def head_of(y):
    return SeveralLabels.read_labels(y, len(y), None, None).head


def random_scores(head):
    return np.random.default_rng(1).normal(-0.5, 0.4, (500, len(head.classes)))


def answers(y):
    head = head_of(y)
    return as_sets(head.predict(random_scores(head), None))


def as_sets(lists):
    return set(map(frozenset, lists))


def texts(y, seed):
    """Each label is named only half of the time."""
    random = np.random.default_rng(seed)
    names = sorted({label for labels in y for label in labels})
    words = [[*(x for x in labels if random.random() < 0.5), random.choice(names)] for labels in y]
    return [" ".join([*each, *(f"w{n}x" for n in random.integers(60, size=4))]) for each in words]


def test_clean_stands_alone(cases):
    posts = sw.read_documents(cases / "exclusive.csv", label_separator=";")
    new = sw.read_documents(cases / "survey_new.csv")
    predicted = sw.TextCategorizer().fit(posts, posts["label"]).predict(new)
    assert all(labels == ["clean"] or "clean" not in labels for labels in predicted)


def test_clean_stands_alone_among_rare_labels_that_combine_freely():
    found = answers(moderated())
    assert [each for each in found if "clean" in each] == [{"clean"}]
    assert all(found)
    assert len(found - as_sets(moderated())) > 50


def test_a_tree_with_small_shared_and_missing_branches():
    assert answers(TREE) == as_sets(TREE)


def test_a_small_tree_with_many_shared_branches():
    y = [*TREE[::3], ["card", "other"], ["loan", "fees"], ["bank", "fees"], ["card", "fees"]]
    assert answers(y) <= as_sets(y)


def test_rules_hold_beside_free_tags():
    found = answers(filed())
    assert {sum(label.startswith("desk") for label in each) for each in found} == {1}
    assert {each & {"fruit", "apple", "pear"} for each in found} == as_sets(
        [[], ["fruit"], ["fruit", "apple"], ["fruit", "pear"]]
    )
    assert len(found - as_sets(filed())) > 50


def test_a_few_documents_show_no_rule():
    assert {"a", "b"} in answers([["a"], ["b"], ["c"]] * 4)


def test_no_label_stays_possible_only_if_it_was_seen():
    assert frozenset() in answers(TREE + [[]] * 5)


def test_confidence_is_the_returned_sets_share_among_the_seen():
    head = head_of([["a"], ["b", "c"]] * 20)
    scores = np.array([[0.2, 0.1, -0.1]])
    a, b, c = (p / (1 - p) for p in head.probabilities(scores)[0])
    assert head.predict(scores, None) == [["a"]]
    assert head.confidence(scores) == pytest.approx([a / (a + b * c)])


@pytest.mark.parametrize("y", [TREE * 2, filed(200)], ids=["seen sets", "rules"])
def test_every_way_of_asking_agrees(y, tmp_path):
    model, new = sw.TextCategorizer().fit(texts(y, 0), y), texts(y, 1)
    predicted, routed = model.predict(new), model.route(new, target=None)
    assert routed["predicted"].tolist() == predicted
    explained = model.explain(new).groupby("document")["predicted"].agg(set)
    assert explained.tolist() == list(map(set, predicted))
    model.save(tmp_path / "m")
    assert sw.TextCategorizer.load(tmp_path / "m").route(new, target=None).equals(routed)


def test_labels_that_repeat_each_other_do_not_inflate_the_confidence():
    random = np.random.default_rng(0)
    sides = random.choice([-1, 1], 900)
    y = [["a", "a1", "a2"] if side > 0 else ["b", "b1", "b2"] for side in sides]
    scores = np.outer(sides + random.normal(0, 1.5, 900), [1, 1, 1, -1, -1, -1]) / 4
    head, _, truth = SeveralLabels.read_labels(y, len(y), None, None)
    head = head.calibrate_members(scores[:, :, None], truth).head
    assert head.confidence(scores).mean() == pytest.approx(head.accuracy(scores, y, None), abs=0.03)


def test_a_class_weight_still_favours_its_label():
    y = TREE * 2
    found = [
        sw.TextCategorizer(class_weight=weight).fit(texts(y, 0), y).predict(texts(y, 1))
        for weight in (None, {"savings": 10})
    ]
    plain, favoured = (each.count(["bank", "savings"]) for each in found)
    assert favoured > 1.2 * plain
    assert as_sets(found[1]) <= as_sets(y)


@pytest.mark.parametrize(
    ("y", "part", "change"),
    [
        (TREE, "seen_sets", {"sets": []}),
        (TREE, "seen_sets", {"sets": [[0, 99]]}),
        (filed(), "rules", {"alone": [-1]}),
        (filed(), "rules", {"implies": [[]]}),
    ],
)
def test_a_damaged_record_is_refused(y, part, change):
    head = head_of(y)
    record = json.loads(json.dumps(head.record()))
    record[part] |= change
    with pytest.raises(ValueError, match="of labels"):
        SeveralLabels.from_record(head.classes, record)
