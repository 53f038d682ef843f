"""What lessons 1 to 4 say of a corpus, on corpora small enough to count with a pencil."""

import ast

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

import sentweight as sw
from sentweight.study import ENGLISH_POST, toy_analyzer
from sentweight.study.batch.notebooks import find_notebooks
from sentweight.study.experiments import description
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.topics import features, taggers
from sentweight.text import analyse_words, as_documents


def dataset_of(*rows):
    columns = ["title", "body", "label", "split"][: len(rows[0])]
    return Dataset("small", pd.DataFrame(rows, columns=columns))


def from_lesson_1(name):
    """A function that the notebook defines in view."""
    code = "\n".join(text for kind, text in find_notebooks(["01"])[0].sources if kind == "code")
    [function] = [node for node in ast.parse(code).body if getattr(node, "name", "") == name]
    variables = {"pd": pd}
    exec(ast.unparse(function), variables)
    return variables[name]


@pytest.fixture
def small():
    return dataset_of(
        ("Re: engine", "The engine and the oil.", "cars", "train"),
        ("", "The engine and the noise.", "cars", "train"),
        ("", "The oil and the noise.", "cars", "train"),
        ("RE: rocket", "The rocket and the noise.", "space", "train"),
        (" ", "The rocket.", "space", "train"),
        ("engine", "The rocket and the oil.", "cars", "test"),
        ("", "The moon.", "space", "test"),
        ("", "The oil.", "sport", "test"),
    )


def test_table_1_counts_each_part(small):
    table = from_lesson_1("category_sizes")(small).reset_index()
    assert table.to_numpy().tolist() == [["cars", 3, 1, 4], ["space", 2, 1, 3], ["sport", 0, 1, 1]]


def test_summary(small):
    assert from_lesson_1("describe")(small.documents) == {
        "documents": 8,
        "median_title": 0,
        "median_body": 22.5,
        "longest_body": 25,
        "untitled": 62.5,
        "replies": 25,
    }


def test_only_copies_under_different_labels_are_cross_posts():
    dataset = dataset_of(
        *[("a", "one", label) for label in "xxy"],
        *[("b", "two", label) for label in "xx"],
        *[("c", "three", label) for label in "xyz"],
        ("a", "four", "z"),
        ("d", "one", "z"),
    )
    found = from_lesson_1("cross_posts")(dataset.documents)
    assert (found["cross_posted"], found["best_accuracy"]) == (6, 70)


def test_term_counts_leave_out_other_documents_terms():
    counts = description.term_counts(analyse_words(["c b c a", "d"])[[0]])
    assert list(counts.items()) == [("c", 2), ("a", 1), ("b", 1)]


def test_sentence_kinds_leave_out_a_missing_title():
    kinds = description.sentence_kinds(dataset_of((*ENGLISH_POST, "x"), ("", "The oil.", "y")))
    assert kinds[["kind", "sentences", "occurrences"]].to_numpy().tolist() == [
        ["title", 1, 4],
        ["body", 6, 20],
        ["quote", 1, 6],
        ["attribution", 1, 3],
        ["signature", 1, 4],
    ]
    assert kinds["per_cent"][0] == pytest.approx(400 / 37)


def test_a_category_gets_only_terms_that_favour_it_in_training(small):
    table = features.category_terms(small, 5)
    assert table[["category", "rank", "term", "documents_inside"]].to_numpy().tolist() == [
        ["cars", 1, "engine", 2],
        ["cars", 2, "oil", 2],
        ["cars", 3, "noise", 2],
        ["space", 1, "rocket", 2],
    ]
    noise = chi2_contingency([[2, 1], [1, 1]], correction=False).statistic
    assert table["chi_square"].tolist() == pytest.approx([20 / 9, 20 / 9, noise, 5])
    assert features.category_terms(small, 1)["term"].tolist() == ["engine", "rocket"]


def test_coverage_of_the_test_part(small):
    table = features.coverage(small, [1, 2, 100, np.inf]).drop(columns="corpus")
    expected = [[1, 5, 20, 200 / 3], [2, 20 / 9, 40, 200 / 3], [4, 5 / 36, 80, 100 / 3]]
    np.testing.assert_allclose(table, expected)


def test_taggers_never_see_test_documents():
    documents = sw.load_corpus("sample-ko")
    dataset = Dataset("sample-ko", documents, seed=3)
    rows = taggers.training_subset(dataset, 20).tolist()
    assert len(set(rows)) == 20
    assert set(rows) < set(dataset.splits[0].train)
    assert rows == taggers.training_subset(Dataset("again", documents, seed=3), 20).tolist()
    assert taggers.training_subset(dataset, 1000).tolist() == dataset.splits[0].train.tolist()


def test_agreement_is_counted_within_documents():
    corpora = {"one": analyse_words(["a b. B", "c"]), "two": analyse_words(["a", "b c"])}
    assert taggers.agreement(corpora).to_numpy().tolist() == [[100, 50], [50, 100]]


def test_validation_tells_a_useful_analysis_from_a_useless_one():
    labels = np.repeat([0, 1], 10)
    texts = [["post oil", "post moon"][label] for label in labels]
    corpora = {
        "whole": sw.analyse(texts, analyzer=toy_analyzer),
        "first word": sw.analyse(texts, analyzer=lambda text: [text.split()[:1]]),
    }
    scores = taggers.validation_f1(corpora, labels, seed=0).groupby("tagger")["micro_f1"]
    assert scores.agg(list).to_dict() == {"whole": [100] * 5, "first word": [50] * 5}


def test_speed_counts_the_characters_that_were_tagged(monkeypatch):
    monkeypatch.setattr(taggers, "thread_time", iter([10.0, 12.0]).__next__)
    documents = as_documents([("엔진", "소음이 난다"), ("읽지", "않는다")])
    assert taggers.tagging_speed(documents, ["mecab"], characters=5).to_dict() == {"mecab": 4}
