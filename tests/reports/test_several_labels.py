"""sw.compare, when each document has a list of labels."""

import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer

import sentweight as sw
from sentweight.reports.baselines import recipe
from sentweight.validation.significance import paired_gain

POSTS = sw.load_corpus("sample-en")
POSTS["label"] = [
    [] if n == 7 else sorted([label, *["why"] * ("?" in body), *["rare"] * (n == 3)])
    for n, (label, body) in enumerate(zip(POSTS["label"], POSTS["body"], strict=True))
]
BINARIZER = MultiLabelBinarizer().fit(POSTS["label"])
MARKS = BINARIZER.transform(POSTS["label"])


@pytest.mark.filterwarnings("ignore:Label not")
def test_it_agrees_with_scikit_learn():
    folds, wrapped = KFold(3, shuffle=True, random_state=1), recipe("en")
    wrapped.set_params(svm=OneVsRestClassifier(wrapped["svm"]))
    neighbours = make_pipeline(TfidfVectorizer(), KNeighborsClassifier(3))
    result = sw.compare({"recipe": recipe("en"), "knn": neighbours}, POSTS, folds)
    assert result.predictions["label"].tolist() == POSTS["label"].tolist()
    texts = POSTS["title"] + "\n" + POSTS["body"]
    for name, system, X in [("recipe", wrapped, POSTS), ("knn", neighbours, texts)]:
        expected = cross_val_predict(system, X, MARKS, cv=folds)
        assert result.predictions[name].tolist() == [
            *map(list, BINARIZER.inverse_transform(expected))
        ]
        scores = [f1_score(MARKS, expected, average=each) for each in ("micro", "macro")]
        scores = 100 * np.array([accuracy_score(MARKS, expected), *scores])
        assert result.scores.loc[name].tolist()[:3] == pytest.approx(scores)
    assert result.gains.loc["knn", "points"] == pytest.approx(
        result.scores["micro_f1"].diff()["knn"]
    )


def test_our_own_systems():
    systems = {
        "ours": sw.TextCategorizer(),
        "rocchio": sw.paper_pipeline("rocchio"),
        "native": sw.paper_pipeline(KNeighborsClassifier(3)),
        "search": GridSearchCV(sw.paper_pipeline("rocchio"), {"vectorizer__k1": [1]}, cv=2),
    }
    common = POSTS.assign(label=[[x for x in row if x != "rare"] for row in POSTS["label"]])
    assert sw.compare(systems, common, folds=2).scores["micro_f1"].min() > 40


def test_accuracy_as_the_metric_and_the_kept_estimators():
    systems = {"rocchio": sw.paper_pipeline("rocchio"), "recipe": recipe("en")}
    result = sw.compare(systems, POSTS, folds=2, metric="accuracy", keep_estimators=True)
    lead = result.scores.diff().loc["recipe"]
    assert result.gains.loc["recipe", "points"] == pytest.approx(lead["accuracy"])
    assert lead["accuracy"] != pytest.approx(lead["micro_f1"])
    tested = result.predictions.query("fold == 1")
    for name in systems:
        marks = result.estimators[name][1].predict(POSTS.loc[tested.index])
        assert list(map(list, BINARIZER.inverse_transform(marks))) == tested[name].tolist()


def test_folds_spread_each_documents_rarest_label():
    posts = POSTS[["body"]].assign(label=[["all", f"rare {n % 20}"] for n in range(100)])
    folds = sw.compare({"recipe": recipe("en")}, posts).predictions["fold"]
    assert set(folds.groupby(np.arange(100) % 20).nunique()) == {5}


def test_a_system_that_answers_with_one_label():
    class Single(BaseEstimator):
        def fit(self, X, y):
            return self

        def predict(self, X):
            return ["why"] * len(X)

    with pytest.raises(ValueError, match="a column for each label"):
        sw.compare({"single": Single()}, POSTS)


def test_gains_resample_whole_threads():
    truth = np.ones((200, 2), bool)
    worse = truth & ((np.arange(200) >= 40)[:, None] | [True, False])
    alone, tied = (paired_gain(truth, worse, truth, np.arange(200) // n) for n in (1, 20))
    assert alone.gain == tied.gain == pytest.approx(100 - 200 * 360 / 760)
    assert (alone.verdict, tied.verdict, tied.changed) == ("better", "unclear", 2)
