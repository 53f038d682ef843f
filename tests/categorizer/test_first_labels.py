"""The order in which to label documents before there is a model."""

import pandas as pd

from sentweight.categorizer import first_labels
from sentweight.categorizer.first_labels import first_to_label


def test_categories_take_turns_with_typical_documents_that_differ():
    texts = [
        "odd noise",
        "oil leak",
        "oil leak today",
        "oil leak again",
        "flat tyre",
        "flat tyre now",
    ]
    texts += ["low orbit", "hello"]
    suggestions = pd.DataFrame({"suggested": ["cars"] * 6 + ["space", None], "score": 1.0})
    order = first_to_label(texts, suggestions).tolist()
    assert order[0] == 1
    assert set(order[1:3]) == {6, 7}
    assert order[3] in (4, 5)
    assert sorted(order) == list(range(8))


def test_a_rare_category_is_not_lost_in_the_sample(monkeypatch):
    monkeypatch.setattr(first_labels, "_SAMPLE", 3)
    suggestions = pd.DataFrame({"suggested": ["cars"] * 99 + ["space"], "score": 1.0})
    order = first_to_label(["oil leak"] * 99 + ["low orbit"], suggestions).tolist()
    assert 99 in order[:2]
    assert sorted(order) == list(range(100))
