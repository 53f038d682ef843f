"""`sentweight evaluate`, and the cross-validation behind it."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import confusion_matrix, f1_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import sentweight as sw
from sentweight.reports.baselines import recipe
from sentweight.reports.evaluation import evaluate
from sentweight.reports.evaluation_views import (
    evaluation_html,
    evaluation_record,
    evaluation_text,
    verdicts,
)
from sentweight.reports.headings import Heading
from sentweight.reports.next_commands import Commands
from sentweight.reports.terminal import width


@pytest.fixture(scope="module")
def evaluation():
    return evaluate(sw.load_corpus("sample-en"), sw.TextCategorizer())


@pytest.mark.parametrize("system", ["categorizer", "proposed", "basis", "recipe"])
def test_scores_equal_scikit_learns_on_the_same_folds(evaluation, system):
    others = {"categorizer": sw.TextCategorizer(), "recipe": recipe("en")}
    estimator = others.get(system) or sw.paper_pipeline("svm", system)
    documents, labels = evaluation.documents, evaluation.documents["label"].to_numpy()
    expected = cross_val_predict(estimator, documents, labels, cv=PredefinedSplit(evaluation.folds))
    assert evaluation.categories[evaluation.predicted[system]].tolist() == expected.tolist()
    record = evaluation_record(evaluation)
    scores = record["systems"][system]
    assert scores["accuracy"] == pytest.approx(100 * np.mean(expected == labels))
    assert scores["macro_f1"] == round(100 * f1_score(labels, expected, average="macro"), 2)
    if system == "categorizer":
        assert record["confusion"] == confusion_matrix(labels, expected).tolist()
        f1 = 100 * f1_score(labels, expected, average=None)
        assert [row["f1"] for row in record["categories"]] == f1.round(2).tolist()


def test_duplicates_cannot_be_learned_by_heart():
    documents = sw.load_corpus("sample-en")[:60]
    documents = documents.assign(label=np.random.default_rng(0).permutation(documents["label"]))
    shouted = documents.assign(title="Fwd:", body=documents["body"].str.upper())
    evaluation = evaluate(pd.concat([documents, documents, shouted]), sw.TextCategorizer())
    assert evaluation_record(evaluation)["duplicates"] == 120
    assert evaluation.system_scores()["accuracy"].max() < 50  # chance is 25, and a leak gives 100


@pytest.mark.parametrize(
    ("errors", "answer"),
    [((0, 20), "Yes."), ((20, 0), "No, it did worse."), ((2, 4), "These data cannot tell.")],
)
def test_the_verdict_follows_the_interval(evaluation, errors, answer):
    proposed, basis = ((evaluation.truth + (np.arange(100) < count)) % 4 for count in errors)
    predicted = evaluation.predicted | {"proposed": proposed, "basis": basis}
    verdict = verdicts(replace(evaluation, predicted=predicted))["Did sentence weighting help?"]
    assert verdict.startswith(answer)
    assert f"{errors[1] - errors[0]:+.1f} points" in verdict


def test_mistakes_and_thresholds(evaluation):
    wrong = (evaluation.truth + np.isin(np.arange(100), [10, 95])) % 4
    known = replace(evaluation, predicted={"categorizer": wrong}, confidence=np.arange(100) / 100)
    titles = evaluation.documents["title"]
    assert known.mistakes()["title"].tolist() == [titles[95], titles[10]]
    assert known.thresholds((0.5, 0.9, 1.0)).to_numpy().tolist() == [[0.5, 50, 98], [0.9, 10, 90]]
    documents = evaluation.documents.assign(title="<script>", body="<img src=x>")
    page = evaluation_html(replace(known, documents=documents), "<b>.csv")
    assert all(f"&lt;{tag}&gt;" in page for tag in ("script", "img src=x", "b"))
    assert "<script" not in page


def test_json_is_alone_on_standard_output(command, english, evaluation):
    result = command("evaluate", english[1], "--json", "-o", "report.html")
    assert json.loads(result.out) == evaluation_record(evaluation)
    assert result.err.splitlines()[1:] == ["sentweight: Wrote the report report.html."]
    headings = [Heading(number, number + 1) for number in range(1, 101)]
    expected = evaluation_html(evaluation, "documents.csv", headings, Commands(str(english[1])))
    assert Path("report.html").read_text("utf-8") == expected


def test_labels_stay_text_and_aligned(command):
    documents = sw.load_corpus("sample-ko")[:40]
    odd = documents[:1].assign(body="혼자 있는 문서입니다.", label="<i>$5\x1b[2J")
    pd.concat([documents, odd]).to_csv("in.csv", index=False)
    result = command("evaluate", "in.csv", "-o", "report.html")
    assert "warning: Too small to evaluate" in result.err
    assert "\x1b" not in result.out + result.err
    header, first, *rows = result.out.split("\n\n")[2].splitlines()[1:]
    assert first.split()[:5] == [r"<i>$5\x1b[2J", "1", "0.0", "0.0", "0.0"]
    assert {width(row) for row in rows} == {len(header)} != {len(row) for row in rows}
    assert "&lt;i&gt;$5" in Path("report.html").read_text("utf-8")


def test_four_documents_with_no_word_in_common(command):
    Path("in.csv").write_text("text,label\nengine,a\nbrakes,a\norbit,b\nrocket,b\n")
    result = command("evaluate", "in.csv", "--json")
    record = json.loads(result.out)
    assert (record["folds"], list(record["systems"])) == (4, ["categorizer"])
    assert "recipe system is left out" in result.err


def test_replies_cannot_be_learned_by_heart(command):
    posts = sw.load_corpus("sample-en")
    titles = [f"{'Re: ' * (n % 4 > 0)}Matter{n // 4} thing{n // 4}" for n in range(100)]
    labels = np.random.default_rng(0).permutation(np.arange(25) % 3).repeat(4)
    posts.sample(frac=1, random_state=0).assign(title=titles, label=labels).to_csv("in.csv")
    record = json.loads(command("evaluate", "in.csv", "--json").out)
    assert record["threads"] == 25
    assert record["systems"]["categorizer"]["accuracy"] < 55  # a leak gives 100
    overview = " ".join(command("evaluate", "in.csv").out.split())
    assert "keep threads and near-copies whole (100 documents" in overview


@pytest.mark.parametrize(
    ("right", "warning"),
    [(20, "does no better"), (25, "does no better"), (27, "may be no"), (60, "")],
)
def test_the_headline_and_the_warning_about_guessing(evaluation, right, warning):
    truth = np.arange(100) // 25
    predicted = {"categorizer": (truth + (np.arange(100) >= right)) % 4}
    known = replace(evaluation, truth=truth, predicted=predicted, threads=np.arange(100))
    page = BeautifulSoup(evaluation_html(known, "in.csv"), "html.parser")
    for text in (evaluation_text(known), page.main.text):
        assert f"Accuracy {right}.0%" in text
        assert (f"Warning: The model {warning}" in text) == bool(warning)
    assert ("the right columns" in page.select_one("#next").text) == bool(warning)


def quoted_mistakes():
    page = BeautifulSoup(Path("report.html").read_text("utf-8"), "html.parser")
    mistakes = {each.b.text: each.select_one("[lang]").text for each in page.select("article")}
    assert len(mistakes) > 3
    return mistakes


def test_a_mistake_has_its_row_despite_a_banner_and_dropped_rows(command):
    rows = [f"engine{n % 3} number{n},{'ab'[n % 2] if n % 5 else ''}" for n in range(30)]
    lines = ["Exported on Monday", "", "text,label", *rows[:9], ",a", "", "text,label", *rows[9:]]
    Path("in.csv").write_text("\n".join(lines))
    result = command("evaluate", "in.csv", "--json", "-o", "report.html")
    assert "always guessing" in result.err
    for place, text in quoted_mistakes().items():
        row = re.fullmatch(r"Document \d+ \(spreadsheet row (\d+)\)", place)[1]
        assert lines[int(row) - 1].startswith(f"{text},")


def test_a_mistake_in_a_folder_has_its_file(command):
    for n in range(20):
        path = Path("in", "ab"[n % 2], f"{n}.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"engine{n % 3} number{n}")
    command("evaluate", "in", "-o", "report.html")
    for place, text in quoted_mistakes().items():
        assert Path("in", re.search(r"\((.*)\)", place)[1]).read_text() == text


@pytest.mark.parametrize("saved", [False, True])
def test_each_mistakes_command_explains_that_document(command, saved):
    rows = [f"engine{n % 3} number{n}x;{'ab'[n % 2] if n % 5 else ''};no" for n in range(30)]
    lines = ["Exported on Monday", "", "-it's $HOME;my tag;text", *rows[:9], "", *rows[9:]]
    Path("a b&c.csv").write_text("\n".join(lines))
    flags = ["a b&c.csv", "--body=-it's $HOME", "--label", "my tag"]
    if saved:
        Path("old.csv").write_text("text,label\nengine0,a\nengine1,a\norbit,b\nrocket,b\n")
        command("train", "old.csv", "-o", "my old.model")
        flags += ["--model", "my old.model"]
    command("evaluate", *flags, "-o", "report.html")
    page = BeautifulSoup(Path("report.html").read_text("utf-8"), "html.parser")
    if not saved:
        assert command(*shlex.split(page.select_one("#train").text)[1:]).status == 0
    assert len(page.select("article")) > 3
    for mistake in page.select("article")[:4]:
        explained = command(*shlex.split(mistake.pre.text)[1:]).out
        assert mistake.select_one("[lang]").text in explained
        assert mistake.b.text in explained
