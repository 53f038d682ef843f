"""What ``evaluate`` says can be automated, what it advises, and that it counts every mistake."""

import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import sentweight as sw
from sentweight.reports.advice import can_i_use_it, steps_to_improve, steps_to_use
from sentweight.reports.automation import automations
from sentweight.reports.evaluation import Evaluation, evaluate
from sentweight.reports.evaluation_views import evaluation_html, evaluation_record, evaluation_text
from sentweight.reports.held_out import TARGETS
from sentweight.reports.next_commands import Commands, _quote_for_windows
from sentweight.reports.saved_model import evaluate_model
from sentweight.reports.weaknesses import Pair, confused_pairs, weakest_categories

ROWS = np.arange(1000)
TRUTH = ROWS % 10


def made_up(predicted, truth=TRUTH, sure=None, n_categories=10, **changes):
    """``sure`` gives, for some targets, how many of the last documents are."""
    found = Evaluation(
        documents=pd.DataFrame({"title": "", "body": [f"text{n} " * 40 for n in ROWS]}),
        language="en",
        categories=np.array([f"c{n}" for n in range(n_categories)], object),
        truth=truth,
        threads=ROWS,
        folds=ROWS % 3,
        predicted={"categorizer": predicted},
        confidence=np.full(1000, 0.6),
        average_precisions=np.zeros(n_categories),
        sure={target: ROWS[::-1] < (sure or {}).get(target, 0) for target in TARGETS},
        shortlisted=ROWS < 900,
        is_new=ROWS >= 0,
        training_sizes=np.full(n_categories, 100),
        has_encoder=False,
    )
    return replace(found, **changes)


def wrong_first(count):
    """The mistakes are spread over all pairs."""
    return (TRUTH + (count > ROWS) * (1 + ROWS // 10 % 9)) % 10


def actions(evaluation):
    return [step.action for step in steps_to_improve(evaluation, Commands())]


@pytest.fixture(scope="module")
def tickets():
    """A small category hides in a large one, and some test documents are in unknown words."""
    random = np.random.default_rng(0)
    topics = random.integers(3, size=1500)
    bodies = [
        " ".join(f"{'abc'[t if random.random() < 0.7 else t - 1]}x{chr(97 + w)}" for w in words)
        for t, words in zip(topics, random.integers(26, size=(1500, 7)), strict=True)
    ]
    bodies[-30:] = [
        f"{body[:7]} strange{'z' * n} unknown words" for n, body in enumerate(bodies[-30:])
    ]
    labels = np.where((topics == 0) & (random.random(1500) < 0.1), "hidden", topics.astype(str))
    split = ["train"] * 1200 + ["test"] * 300
    table = pd.DataFrame({"title": "", "body": bodies, "label": labels, "split": split})
    return table, sw.TextCategorizer().fit(table[:1200], labels[:1200])


@pytest.mark.parametrize("saved", [False, True])
def test_the_shares_are_those_of_route(tickets, saved):
    table, model = tickets
    if saved:  # the documents that it was trained on do not count
        found = evaluate_model(table[1000:], model._trained(), "my.model")
    else:
        found = evaluate(table, sw.TextCategorizer(), split=True)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        routed = [model.route(table[1200:], target) for target in TARGETS]
    assert any("swallow" in str(each.message) for each in caught)
    for automation, routes in zip(automations(found), routed, strict=True):
        sure = routes[routes["sure"]]
        assert automation.share == pytest.approx(len(sure) / 3)
        if len(sure):
            right = sure["predicted"] == table["label"][sure.index]
            assert automation.accuracy == pytest.approx(100 * right.mean())
    assert routed[-1]["sure"].any()


def test_training_documents_cannot_tell(tickets):
    table, model = tickets
    record = evaluation_record(evaluate_model(table[:200], model._trained(), "my.model"))
    assert (record["use"], record["automation"]) == ("unknown", [])


@pytest.mark.parametrize(
    ("wrong", "sure", "headline", "flags"),
    [
        (890, {0.95: 300}, "Not yet: it is not clearly better than a guess.", None),
        (490, {}, "Not yet: it gets about 5 documents in 10 wrong.", None),
        (220, {0.8: 150}, "As suggestions that a person confirms", "--top 3"),
        (220, {0.95: 100, 0.9: 850}, "Only if about 1 document in 10 may be wrong: 85%", "0.9 "),
        (
            180,
            {0.95: 851},
            "Yes, in part: 85% of documents can be labelled automatically, at 96%",
            "0.95",
        ),
        (180, {0.95: 950}, "As suggestions", "--top 3"),  # the target was missed
        (20, {0.95: 1000}, "Yes: 100% of documents", "0.95"),
    ],
)
def test_the_answer_goes_by_what_was_sure_and_right(wrong, sure, headline, flags):
    found = made_up(wrong_first(wrong), sure=sure)
    answer = can_i_use_it(found)
    assert answer.headline.startswith(headline)
    commands = [step.command for step in steps_to_use(found, answer, Commands())]
    assert flags in commands[1] if flags else not commands
    page = BeautifulSoup(evaluation_html(found, "in.csv"), "html.parser")
    assert page.select_one("main > h1 + #answer .headline").text == answer.headline
    assert " ".join(evaluation_text(found).split()).startswith(f"Can I use this? {headline}")


def test_a_target_that_one_fold_could_not_prove_is_not_promised():
    found = made_up(wrong_first(180), sure={0.95: 500})
    assert can_i_use_it(found).use == "automate"
    assert can_i_use_it(replace(found, folds=ROWS // 200)).use == "suggest"


def test_each_advice_needs_its_evidence():
    plain = made_up(wrong_first(180))
    assert actions(plain) == []
    assert actions(replace(plain, confidence=np.full(1000, 0.9))) == ["Review the labels."]
    assert actions(replace(plain, training_sizes=np.full(10, 9))) == ["Label more documents."]
    short = replace(plain, documents=plain.documents.assign(body="a few words"))
    assert actions(short) == ["Try a pretrained encoder."]
    assert actions(replace(short, has_encoder=True)) == []


def test_two_categories_that_are_taken_for_each_other():
    predicted = TRUTH.copy()
    predicted[(TRUTH == 4) & (ROWS < 400)], predicted[(TRUTH == 2) & (ROWS < 200)] = 2, 4
    found = made_up(predicted, sure={0.95: 900}, training_sizes=np.where(ROWS[:10] == 4, 9, 99))
    assert confused_pairs(found) == [Pair("c4", "c2", 40, 20, 200)]
    assert weakest_categories(found)["category"].tolist() == ["c4", "c2"]
    assert actions(found) == ["Label more documents of 'c4'.", "Merge or redefine 'c4' and 'c2'."]
    assert "--protect c4" in steps_to_use(found, can_i_use_it(found), Commands())[-1].command


def numbers(page, selector):
    return sum(int(each.text or 0) for each in page.select(selector))


@pytest.mark.parametrize("n_categories", [20, 21, 77])
def test_every_mistake_is_counted(n_categories):
    random = np.random.default_rng(0)
    truth = random.integers(n_categories - 1, size=1000)  # the last is only ever predicted
    predicted = np.where(ROWS < 330, random.integers(n_categories, size=1000), truth)
    found = made_up(predicted, truth, n_categories=n_categories)
    page = BeautifulSoup(evaluation_html(found, "in.csv"), "html.parser")
    wrong = (predicted != truth).sum()
    if rows := page.select(".matrix tbody tr"):
        counts = np.array([[int(cell.text or 0) for cell in row.select("td")] for row in rows])
        assert counts.sum() - counts.trace() == wrong
    else:
        assert {numbers(page, each) for each in (".missed", ".count", ".given")} == {wrong}
    assert bool(rows) == (n_categories == 20)


def test_every_missed_and_every_wrong_label_is_counted():
    truth, predicted = np.random.default_rng(0).random((2, 1000, 10)) < 0.2
    page = BeautifulSoup(evaluation_html(made_up(predicted, truth), "in.csv"), "html.parser")
    assert numbers(page, ".missed") == (truth & ~predicted).sum()
    assert numbers(page, ".given") == (predicted & ~truth).sum()


def test_windows_gets_double_quotes():
    words = ["--rows", "a b", ";", "R&D"]
    assert list(map(_quote_for_windows, words)) == ["--rows", '"a b"', '";"', '"R&D"']
