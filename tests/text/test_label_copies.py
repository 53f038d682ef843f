"""A column that repeats the label is never text, and a real title always is."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import sentweight as sw
from sentweight.io import DocumentWarning
from sentweight.reports.baselines import recipe
from sentweight.text.documents import as_documents, remembered_columns

NAMES = ["billing", "log in", "shipping"] * 10
NUMBERS = [2, 0, 1] * 10


@pytest.fixture
def noise(cases):
    """Three categories that the bodies say nothing about."""
    table = pd.read_csv(cases / "subject_is_label.csv").head(120)
    return table.set_axis(["subject", "body", "label"], axis="columns")


def titles_read(titles, y, name="subject"):
    table = pd.DataFrame({name: titles, "body": [f"text {n}" for n in range(len(titles))]})
    return as_documents(table, remembered_columns(table, y=y)).titles.tolist()


@pytest.mark.parametrize(
    ("titles", "y", "name"),
    [
        (NAMES, NAMES, "title"),
        (NAMES, NUMBERS, "subject"),
        (NAMES, np.array(NUMBERS, float)[:, None], "Summary"),
        (["Billing ", "Log-in", "SHIPPING"] * 10, NAMES, "subject"),
        (NAMES, ["shipping", *NAMES[1:]], "subject"),  # one label was corrected
        ([None] * 9 + NAMES[9:], NAMES, "subject"),
        (["a; b", "b; c"] * 5, [["b", "a"], ["b", "c"]] * 5, "subject"),
    ],
)
def test_a_copy_is_left_out(titles, y, name):
    assert set(titles_read(titles, y, name)) == {""}


@pytest.mark.parametrize(
    ("titles", "y", "name"),
    [
        (["One", "Two", "Three"], [0, 1, 2], "subject"),
        ([f"Title {n}" for n in range(30)], list(range(30)), "subject"),
        (["One", "One", "Two", "Two"], [0, 0, 1, 1], "subject"),
        (["Hello"] * 30, [1] * 30, "subject"),
        (["Hello"] * 30, NUMBERS, "subject"),
        (["Refund", *NAMES[1:]], NUMBERS, "subject"),
        ([f"{name} is broken" for name in NAMES], NAMES, "subject"),
        (["billing"] + [""] * 29, NAMES, "subject"),
        (NAMES, NUMBERS, "title"),
    ],
)
def test_a_real_title_is_read(titles, y, name):
    assert titles_read(titles, y, name) == titles


def test_the_only_text_is_read():
    table = pd.DataFrame({"text": NAMES})
    assert as_documents(table, remembered_columns(table, y=NUMBERS)).bodies.tolist() == NAMES


@pytest.mark.parametrize(
    "system", [sw.TextCategorizer(), make_pipeline(sw.SentenceWeightVectorizer(), MultinomialNB())]
)
def test_labels_that_scikit_learn_has_encoded(system, noise):
    def probabilities(X):
        return cross_val_predict(system, X, noise["label"], cv=2, method="predict_proba")

    assert np.array_equal(probabilities(noise[["subject", "body"]]), probabilities(noise[["body"]]))


@pytest.mark.parametrize("name", ["subject", "title"])
def test_compare_gives_chance_for_every_kind_of_system(noise, name):
    by_name = make_column_transformer((TfidfVectorizer(), name), (TfidfVectorizer(), "body"))
    systems = {
        "categorizer": sw.TextCategorizer(),
        "vectorizer": sw.paper_pipeline("svm"),
        "recipe": recipe("en"),
        "strings": make_pipeline(TfidfVectorizer(), MultinomialNB()),
        "columns": make_pipeline(by_name, MultinomialNB()),
    }
    with pytest.warns(UserWarning, match=f"Left out the column '{name}'"):
        result = sw.compare(systems, noise.rename(columns={"subject": name}), folds=2)
    assert result.scores["accuracy"].max() < 50


def test_a_saved_model_goes_on_leaving_it_out(cases, noise, tmp_path):
    with pytest.warns(DocumentWarning, match="Left out the column 'Subject'"):
        documents = sw.read_documents(cases / "subject_is_label.csv")
    sw.TextCategorizer().fit(documents, documents["label"]).save(tmp_path / "model")
    model = sw.TextCategorizer.load(tmp_path / "model")
    new = pd.DataFrame({"Subject": "manager phone", "Description": noise["body"]})
    new.to_csv(tmp_path / "new.csv", index=False)
    expected = model.predict_proba(noise["body"])
    for table in (new, sw.read_documents(tmp_path / "new.csv")):
        assert np.array_equal(model.predict_proba(table), expected)
