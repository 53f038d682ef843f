"""Each category's average precision in `evaluate`, and the width of its table."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

import sentweight as sw
from sentweight.reports.terminal import width

POSTS = sw.load_corpus("sample-en")
ONE = [*POSTS["label"][:-1], "a stray"]
SEVERAL = [
    [label, *["why"] * ("?" in body)] for label, body in zip(ONE, POSTS["body"], strict=True)
]


def reported(result):
    assert result.status == 0, result.err
    rows = json.loads(result.out)["categories"]
    return {row["category"]: row["average_precision"] for row in rows}


def probabilities(model, documents):
    rows = model.predict_proba(documents)
    return [dict(zip(model.classes_, row, strict=True)) for row in rows]


def expected(y, chances):
    y = [labels if isinstance(labels, list) else [labels] for labels in y]
    scores = {
        name: 100
        * average_precision_score([name in each for each in y], [c.get(name, 0) for c in chances])
        for name in set().union(*y)
    }
    return pytest.approx(scores, abs=0.006)


@pytest.mark.parametrize("y", [ONE, SEVERAL], ids=["one", "several"])
def test_it_is_scikit_learns_over_the_folds(command, y):
    posts = POSTS.assign(label=y)
    posts.to_json("in.jsonl", orient="records", lines=True)
    chances = np.empty(len(posts), object)
    for train, test in sw.ThreadKFold().split(posts, posts["label"]):
        model = sw.TextCategorizer().fit(posts.iloc[train], posts["label"].iloc[train])
        chances[test] = probabilities(model, posts.iloc[test])
    assert reported(command("evaluate", "in.jsonl", "--json")) == expected(y, chances)


@pytest.mark.parametrize("y", [ONE, SEVERAL], ids=["one", "several"])
def test_it_is_scikit_learns_for_a_saved_model(command, y):
    posts = POSTS.assign(label=y)
    posts.to_json("in.jsonl", orient="records", lines=True)
    model = sw.TextCategorizer().fit(posts[:-1:3], y[:-1:3])
    model.save("m")
    result = command("evaluate", "in.jsonl", "--model", "m", "--json")
    assert reported(result) == expected(y, probabilities(model, posts))


def test_long_names_stay_whole_within_80_columns(command, model):
    names = ["Home >> Bath >> " * 4 + "Towels", "보건복지" * 6]
    POSTS.assign(label=names + ONE[2:]).to_csv("in.csv", index=False)
    result = command("evaluate", "in.csv", "--model", model, "-o", "page.html")
    lines = result.out.partition("by category")[2].splitlines()
    assert max(map(width, lines)) <= 80
    assert set(names) <= set(lines)
    assert "Avg. prec." in result.out
    assert "<dt>Average precision" in Path("page.html").read_text(encoding="utf-8")
