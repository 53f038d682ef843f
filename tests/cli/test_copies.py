"""Copies are held out together, but a stock answer is not: it will recur in new documents."""

import json

import pandas as pd
import pytest

import sentweight as sw

pytestmark = pytest.mark.filterwarnings("ignore:Kept .* rows duplicating")
STOCK = "Did not answer"


def fitted(path):
    table = pd.read_csv(path)
    return sw.TextCategorizer().fit(table["text"], table["label"])


def test_short_copies_with_random_labels_score_as_guessing_does(command, cases):
    result = command("evaluate", cases / "short_copies.csv", "--json")
    record = json.loads(result.out)
    assert record["threads"] == 60
    assert record["systems"]["categorizer"]["accuracy"] == pytest.approx(33, abs=12)
    assert "guessing" in result.err


def test_evaluate_finds_a_stock_answer(command, cases):
    record = json.loads(command("evaluate", cases / "survey_stock_answer.csv", "--json").out)
    recalls = {row["category"]: row["recall"] for row in record["categories"]}
    assert recalls["none"] == 100


def test_review_does_not_doubt_a_stock_answer(command, cases):
    assert command("review", cases / "survey_stock_answer.csv", "-o", "doubts.csv").status == 0
    sheet = pd.read_csv("doubts.csv")
    stock = sheet[sheet["text"] == STOCK]
    assert len(stock) == 300
    assert stock["doubt"].max() < 0.05
    assert STOCK not in sheet["text"][:200].tolist()


def test_a_stock_answer_can_be_sure(cases):
    routed = fitted(cases / "survey_stock_answer.csv").route([STOCK], target=0.95)
    assert routed[["predicted", "sure"]].to_numpy().tolist() == [["none", True]]


@pytest.mark.parametrize("name", ["survey.csv", "survey_mixed_answer.csv"])
def test_a_repeated_answer_leaves_the_others_sure(cases, name):
    new = pd.read_csv(cases / "survey_new.csv")
    routed = fitted(cases / name).route(new["text"], target=0.95)
    sure = routed["sure"]
    assert sure.sum() >= 80
    assert (routed["predicted"] == new["label"])[sure].mean() >= 0.95
