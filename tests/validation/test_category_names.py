"""Texts that name their own category, and blanking such names."""

import json
import unicodedata

import numpy as np
import pandas as pd
import pytest

import sentweight as sw
from sentweight.reports.evaluation import evaluate
from sentweight.reports.evaluation_views import evaluation_html, evaluation_record, evaluation_text
from sentweight.study import Audit, Lesson, name_shares
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.variants import names_blanked
from sentweight.text.masking import Phrases, mask_phrases

MINISTRIES = ["교육부", "환경부", "국방부", "외교부"]


@pytest.fixture(scope="module")
def releases():
    """Random labels, which four documents in five name in their title."""
    posts = sw.load_corpus("sample-ko")
    labels = np.random.default_rng(0).permutation(MINISTRIES * 25)
    named = posts.assign(label=labels).groupby("label").cumcount() < 20
    titles = posts["title"].mask(named, pd.Series(labels) + "는 " + posts["title"])
    return posts.assign(title=titles, label=labels)


@pytest.mark.parametrize(
    ("phrase", "text", "left"),
    [
        ("car", "A CAR, a scar, a cart", "A , a scar, a cart"),
        ("card_arrival", "the Card\narrival date", "the date"),
        ("log in", "login, log-in", ","),
        ("NASA", "NASA는 밝혔다", "는 밝혔다"),
        ("국토 교통부", "국토교통부가", "가"),
        ("교육부", unicodedata.normalize("NFD", "교육부 발표"), "발표"),
        (unicodedata.normalize("NFD", "교육부"), "교육부 발표", "발표"),
        ("C++", "C or C++", "C or"),
        (".NET", "a net for .NET", "a net for"),
        ("(.*)", "any (.*) text", "any text"),
        (" ", "all stays", "all stays"),
    ],
)
def test_blanking(phrase, text, left):
    assert " ".join(Phrases([phrase]).blank(text).split()) == left


def test_the_evidence_is_blanked_with_its_document():
    table = pd.DataFrame({"title": ["Tax"], "body": ["No tax."], "evidence": [["No tax"]]})
    masked = mask_phrases(table.assign(label="tax"), ["tax"])
    assert masked.iloc[0].tolist() == [" ", "No  .", ["No  "], "tax"]


def test_a_name_inside_a_longer_one_is_not_counted():
    table = pd.DataFrame({"title": "", "body": ["과학교육부는", "교육부는"]})
    shares = name_shares(table.assign(label=["과학교육부", "교육부"]))
    assert shares[["own", "others"]].to_numpy().tolist() == [[100, 0], [100, 0]]


def test_several_labels():
    table = pd.DataFrame({"title": "", "body": ["corn", "wheat", "corn"]}, index=[5, 5, 1])
    shares = name_shares(table.assign(label=[["corn", "wheat"], ["wheat"], []]))
    assert shares.to_numpy().tolist() == [["corn", 1, 100, 50], ["wheat", 2, 50, 0]]


@pytest.mark.parametrize("labels", [[1, 2], ["1.1", "1.2"], ["a", "b"], [True, False]])
def test_codes_are_no_names(labels):
    assert name_shares(pd.DataFrame({"title": "a", "body": "1 True", "label": labels})).empty


def test_evaluate_reports_a_planted_name(releases):
    evaluation = evaluate(releases, sw.TextCategorizer())
    record = json.loads(json.dumps(evaluation_record(evaluation)))
    assert record["category_names"] == {"own": 80, "others": 0}
    for report in (evaluation_text(evaluation), evaluation_html(evaluation, "releases")):
        words = " ".join(report.split())
        assert "80% of the documents hold the name of their own category, against 0%" in words
        assert "score is too high" in words


def test_the_control_reads_what_a_mask_would_leave(releases):
    blanked = names_blanked(Dataset("releases", releases)).corpus
    masked = sw.analyse(mask_phrases(releases, MINISTRIES))
    assert blanked.sentence_terms() == masked.sentence_terms()


def test_the_control_removes_the_effect_of_a_planted_name(releases, tmp_path):
    lesson = Lesson("10", corpus="samples", output_dir=tmp_path, tagger="mecab")
    audit = Audit(lesson, lesson.adopt("releases", releases))
    blanked = audit.controls.query("variant == 'Control: category names blanked'")
    assert audit.main["proposed"].max() > 70
    assert len(blanked) == 4
    assert blanked[["basis", "proposed"]].max(axis=None) < 40  # chance is 25
    assert "Control: category names blanked" not in set(audit.over_controls["variant"])
