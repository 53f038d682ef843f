"""Evidence reaches only the systems that name it, and only with their training documents."""

import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import sentweight as sw
from sentweight.reports.baselines import recipe
from sentweight.reports.evaluation import evaluate


class Spy(sw.TextCategorizer):
    """Notes the tables that it is given."""

    trained, tested = [], []

    def fit(self, X, y, **options):
        self.trained.append(X)
        return super().fit(X, y, **options)

    def route(self, X, **options):
        self.tested.append(X)
        return super().route(X, **options)

    def predict(self, X):
        return self.route(X, target=None)["predicted"].to_numpy()


@pytest.fixture
def posts():
    """Untitled posts, beside a column that would pass for their title."""
    Spy.trained.clear()
    Spy.tested.clear()
    posts = sw.load_corpus("sample-en").groupby("label").head(10)[["body", "label"]]
    posts.index += 1000
    return posts.assign(summary=[[" ".join(body.split()[:6])] for body in posts["body"]])


def plain_pipeline():
    return make_pipeline(TfidfVectorizer(), MultinomialNB())


EVALUATIONS = {
    "compare": lambda posts, model: sw.compare({"model": model}, posts),
    "pipeline": lambda posts, model: sw.compare({"model": make_pipeline(model)}, posts),
    "splitter": lambda posts, model: sw.compare({"model": model}, posts, sw.ThreadKFold()),
    "evaluate": lambda posts, model: evaluate(posts.assign(title=""), model),
    "review": lambda posts, model: sw.review_labels(posts, posts["label"], model),
}


@pytest.mark.parametrize("name", EVALUATIONS)
def test_only_training_documents_bring_their_evidence(posts, name):
    EVALUATIONS[name](posts, Spy(evidence="summary"))
    assert len(Spy.trained) == len(Spy.tested) == 5
    for table in Spy.trained:
        assert table["summary"].equals(posts.loc[table.index, "summary"])
    assert pd.concat(Spy.tested)["summary"].tolist() == [""] * len(posts)


@pytest.mark.parametrize("name", EVALUATIONS)
def test_one_warning_names_every_row_with_a_passage_that_is_not_found(posts, name):
    rows = posts.index[[2, 15, 38]]
    posts.loc[rows, "summary"] = "no post says zebra crossing"
    with pytest.warns(UserWarning, match="not in their document") as caught:
        EVALUATIONS[name](posts, sw.TextCategorizer(evidence="summary"))
    [message] = [str(each.message) for each in caught if "evidence" in str(each.message)]
    assert f"rows {', '.join(map(str, rows))}." in message


def test_a_search_may_name_the_column_in_its_grid(posts):
    search = GridSearchCV(Spy(), {"evidence": ["summary"]}, scoring="accuracy", cv=2)
    sw.compare({"search": search}, posts, folds=2)
    assert all(table["summary"].map(len).all() for table in Spy.trained)
    assert set(Spy.tested[-1]["summary"]) == {""}


@pytest.mark.parametrize("name", ["summary", "text", "message", "title"])
def test_other_systems_predict_the_same_whatever_the_column_holds(posts, name):
    posts = posts.drop(columns="summary")
    systems = {
        "strings": plain_pipeline(),
        "recipe": recipe("en"),
        "paper": sw.paper_pipeline("rocchio"),
        "categorizer": sw.TextCategorizer(),
    }
    expected = sw.compare(systems, posts, folds=2).predictions
    telling = posts.assign(**{name: "this one is about " + posts["label"]})
    with pytest.warns(UserWarning, match="not in their document"):
        found = sw.compare(systems | {"marked": Spy(evidence=name)}, telling, folds=2).predictions
    pd.testing.assert_frame_equal(found.drop(columns="marked"), expected)


def test_what_the_reader_kept_as_evidence_is_withheld_though_no_system_names_it(posts, tmp_path):
    posts.to_json(tmp_path / "posts.jsonl", orient="records", lines=True)
    documents = sw.read_documents(tmp_path / "posts.jsonl", evidence="summary")
    sw.compare({"model": Spy()}, documents, folds=2)
    assert {tuple(table) for table in Spy.trained + Spy.tested} == {("title", "body")}

    peeking = make_column_transformer((TfidfVectorizer(analyzer=list), "summary"))
    with pytest.raises(ValueError, match="column"):
        sw.compare({"peeking": make_pipeline(peeking, MultinomialNB())}, documents)
