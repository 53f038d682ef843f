"""What ``evaluate`` counts as one piece of evidence, and what it says of a single split."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import sentweight as sw
from sentweight.reports.evaluation import evaluate
from sentweight.reports.evaluation_views import evaluation_text, guessing_warning, verdicts

POSTS = sw.load_corpus("sample-en").sample(frac=1, random_state=0).reset_index(drop=True)
POSTS["title"] = [f"Post{n}" for n in range(100)]  # so that each is a thread of its own
FOURS = np.arange(100) // 4


@pytest.mark.parametrize("tie", ["threads", "groups"])
def test_twenty_wins_in_five_threads_or_groups_are_five_wins(tie):
    if tie == "threads":
        titles = [f"{'Re: ' * (n % 4 > 0)}Matter{n // 4}" for n in range(100)]
        found = evaluate(POSTS.assign(title=titles), sw.TextCategorizer())
    else:
        found = evaluate(POSTS, sw.TextCategorizer(), groups=pd.Series(FOURS, name="Who"))

    def with_wins(rows):
        truth = np.isin(np.arange(100), rows).astype(int)
        predicted = {"categorizer": truth, "proposed": truth, "basis": 0 * truth}
        return replace(found, truth=truth, predicted=predicted)

    together, apart = with_wins(range(20)), with_wins(range(0, 80, 4))
    question = "Did sentence weighting help?"
    assert verdicts(together)[question].startswith("These data cannot tell.")
    assert verdicts(apart)[question].startswith("Yes.")
    assert "could be chance" in guessing_warning(together)
    assert not guessing_warning(apart)


def test_a_note_counts_the_test_documents_whose_thread_was_trained_on():
    posts = POSTS.assign(split=["test"] * 30 + ["train"] * 70)
    posts.loc[:2, "title"] = ("Re: " + posts["title"][50:53]).tolist()
    text = evaluation_text(evaluate(posts, sw.TextCategorizer(), split=True))
    assert "Test documents with a thread or near-copy in training: 3." in text


def test_class_weights_go_by_the_categories_names():
    favoured = POSTS["label"][0]
    plain, weighted = (
        evaluate(POSTS, sw.TextCategorizer(class_weight=each)) for each in (None, {favoured: 100})
    )
    claimed = [
        (e.categories[e.predicted["categorizer"]] == favoured).sum() for e in (plain, weighted)
    ]
    assert claimed[0] < claimed[1]
