"""sw.compare."""

import os

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import sentweight as sw
from sentweight.reports.baselines import recipe
from sentweight.reports.evaluation import evaluate
from sentweight.study import holm, paired_gain

POSTS = sw.load_corpus("sample-en")
NUMBERED = pd.DataFrame({"body": list(map(str, range(200))), "label": ["a", "b"] * 100})
PLAIN = make_pipeline(TfidfVectorizer(), MultinomialNB())


class WrongBelow(BaseEstimator):
    """For NUMBERED: wrong on the first so many documents."""

    def __init__(self, count=0):
        self.count = count

    def fit(self, X, y):
        return self

    def predict(self, X):
        numbers = [int(text.splitlines()[-1]) for text in X]
        return ["ab"[(number + (number < self.count)) % 2] for number in numbers]


def test_it_agrees_with_scikit_learn_for_each_kind_of_system():
    posts, folds = POSTS.set_axis(POSTS.index * 3), KFold(3, shuffle=True, random_state=1)
    systems = {
        "plain": make_pipeline(TfidfVectorizer(), MultinomialNB()),
        "paper": GridSearchCV(sw.paper_pipeline("rocchio"), {"vectorizer__k1": [0, 2]}, cv=2),
        "ours": sw.TextCategorizer(),
    }
    result = sw.compare(systems, posts, folds)
    assert result.predictions.index.equals(posts.index)
    for name, system in systems.items():
        X = posts["title"] + "\n" + posts["body"] if name == "plain" else posts
        expected = cross_val_predict(system, X, posts["label"], cv=folds)
        assert result.predictions[name].tolist() == expected.tolist()
        accuracy = 100 * np.mean(expected == posts["label"])
        assert result.scores.loc[name, "accuracy"] == pytest.approx(accuracy)


def test_verdicts_and_the_adjustment():
    counts = {"base": 40, "good": 10, "bad": 70, "near": 34}
    gains = sw.compare({name: WrongBelow(n) for name, n in counts.items()}, NUMBERED).gains
    assert gains["points"].tolist() == pytest.approx([15, -15, 3])
    assert gains["verdict"].tolist() == ["better", "worse", "better"]
    # Six wins and no loss: p is 1/32 alone, and three times that among three such rivals.
    rivals = {"base": WrongBelow(40)} | {name: WrongBelow(34) for name in "xyz"}
    among = sw.compare(rivals, NUMBERED).gains
    assert among["p"].tolist() == pytest.approx(holm([gains.loc["near", "p"]] * 3))
    assert set(among["verdict"]) == {"unclear"}


def test_groups_stay_in_one_fold_and_count_as_one_piece_of_evidence():
    documents = NUMBERED.assign(customer=np.arange(200) // 2 // 5)
    documents.loc[190:, "customer"] = np.nan
    systems = {"base": WrongBelow(30), "good": WrongBelow(0)}
    with pytest.warns(UserWarning, match="a group of their own: 10"):
        result = sw.compare(systems, documents, groups="customer", folds=4)
    assert set(result.predictions["fold"].groupby(documents["customer"]).nunique()) == {1}
    assert result.predictions["fold"].nunique() == 4
    assert result.gains.loc["good", "verdict"] == "unclear"


@pytest.mark.parametrize("protocol", ["threads", "folds", "split"])
def test_a_thread_counts_as_one_piece_of_evidence_under_every_protocol(protocol):
    apart = NUMBERED.assign(split=["test"] * 100 + ["train"] * 100)
    together = apart.assign(title=[f"Re: thread {n // 4}" for n in range(200)])
    systems = {"base": WrongBelow(12), "good": WrongBelow(0)}
    verdicts = [sw.compare(systems, each, protocol).gains["verdict"] for each in (apart, together)]
    assert [each.item() for each in verdicts] == ["better", "unclear"]


def test_groups_are_those_of_evaluate_whatever_their_case_and_spacing():
    spellings = ["Acme {}", "ACME {}", " acme  {} ", "Acme {}"]
    posts = POSTS.assign(title="", who=[spellings[n % 4].format(n // 4) for n in range(100)])
    folds = sw.compare({"a": PLAIN}, posts, groups="who").predictions["fold"]
    assert set(folds.groupby(np.arange(100) // 4).nunique()) == {1}
    expected = evaluate(posts, sw.TextCategorizer(), groups=posts["who"]).folds
    assert folds.tolist() == expected.tolist()


def test_groups_that_shared_subjects_chain_are_still_kept_whole():
    groups = np.arange(200) // 10
    chained = NUMBERED.assign(title=[f"Matter {(n + 1) // 2}" for n in range(200)])
    chained["label"] = np.where(groups % 2, "a", "b")
    with pytest.warns(UserWarning, match="only the groups are kept whole"):
        result = sw.compare({"a": WrongBelow()}, chained, groups=groups)
    assert set(result.predictions["fold"].groupby(groups).nunique()) == {1}
    assert "5 folds that keep groups whole, but not all threads" in result.to_latex()


def test_no_system_reads_the_labels():
    labels = np.random.default_rng(0).permutation(POSTS["label"])
    posts = POSTS[["body"]].assign(label=labels, subject=labels, shelf="a")
    every_column = make_column_transformer(
        ("drop", ["body", "subject"]), remainder=OneHotEncoder(handle_unknown="ignore")
    )
    systems = {
        "plain": PLAIN,
        "paper": sw.paper_pipeline("svm"),
        "recipe": recipe("en"),
        "ours": sw.TextCategorizer(),
        "columns": make_pipeline(every_column, MultinomialNB()),
    }
    assert sw.compare(systems, posts, folds=2).scores["accuracy"].max() < 45  # chance is 25


def test_the_gain_in_macro_f1():
    documents = NUMBERED.assign(label=["a", "b"] * 50 + ["a"] * 100)
    systems = {"base": WrongBelow(40), "good": WrongBelow(0)}
    result = sw.compare(systems, documents, metric="macro_f1")
    base, good = (
        100 * f1_score(documents["label"], result.predictions[name], average="macro")
        for name in systems
    )
    points, low, high, _, verdict = result.gains.loc["good"]
    assert points == pytest.approx(good - base)
    assert points != pytest.approx(result.scores["micro_f1"].diff()["good"])
    assert (0 < low < points < high, verdict) == (True, "better")
    assert "points of macro-F1" in result.to_latex()


def test_against_fits_nothing_again(monkeypatch):
    systems = {"base": WrongBelow(40), "good": WrongBelow(10), "bad": WrongBelow(70)}
    options = {"metric": "macro_f1", "random_state": 3}
    result = sw.compare(systems, NUMBERED, **options)
    expected = sw.compare({"good": systems["good"]} | systems, NUMBERED, **options)
    monkeypatch.delattr(WrongBelow, "fit")
    turned = result.against("good")
    pd.testing.assert_frame_equal(turned.gains, expected.gains)
    assert repr(turned) == repr(expected)
    assert result.gains.index.tolist() == ["good", "bad"]
    with pytest.raises(ValueError, match="No system is called 'god'"):
        result.against("god")


def test_kept_estimators_give_their_folds_predictions():
    systems = {"paper": sw.paper_pipeline("rocchio"), "ours": sw.TextCategorizer()}
    result = sw.compare(systems, POSTS, folds=2, keep_estimators=True)
    for name in systems:
        folds = result.predictions.groupby("fold")[name]
        for model, (_, answers) in zip(result.estimators[name], folds, strict=True):
            assert model.predict(POSTS.loc[answers.index]).tolist() == answers.tolist()
    assert result.against("ours").estimators == result.estimators
    with pytest.raises(AttributeError, match="keep_estimators=True"):
        _ = sw.compare({"a": WrongBelow()}, NUMBERED).estimators


def test_each_of_several_corpora_is_compared_as_if_alone():
    from matplotlib import pyplot

    corpora = {"R&D\n<b>": NUMBERED, "half": NUMBERED[:100].assign(split=["test", "train"] * 50)}
    systems = {"base": WrongBelow(40), "good": WrongBelow(10), "near": WrongBelow(34)}
    result = sw.compare(systems, corpora, keep_estimators=True)
    for name, documents in corpora.items():
        alone = sw.compare(systems, documents)
        pd.testing.assert_frame_equal(result.gains.loc[name], alone.gains)
        pd.testing.assert_frame_equal(result.predictions.loc[name], alone.predictions)
        assert result.scores.loc[name, "macro_f1"].equals(alone.scores["macro_f1"])
    assert result.scores.index.names == ["corpus", "system"]
    assert [len(result.estimators[name]["good"]) for name in corpora] == [5, 1]
    assert result.against("good").gains.loc[("half", "base"), "points"] == pytest.approx(-30)

    assert "<b>" not in result._repr_html_()
    comment, *lines = result.to_latex().splitlines()
    assert comment.endswith("within each corpus.")
    assert lines[0] == r"\begin{tabular}{llrrrrrl}"
    assert lines[4].startswith(r"R\&D \textless{}b\textgreater{} & base & 80.00")
    assert lines.count(r"\midrule") == 2
    axes = result.plot()
    names = [label.get_text() for label in axes.get_yticklabels()]
    assert names == ["R&D <b>", "good", "near", "half", "good", "near"]
    pyplot.close(axes.figure)


def test_groups_for_several_corpora():
    documents = NUMBERED.assign(who=np.arange(200) // 10)
    systems = {"base": WrongBelow(30), "good": WrongBelow(0)}

    def verdicts(groups):
        corpora = {"a": documents, "b": documents}
        return sw.compare(systems, corpora, "folds", groups=groups).gains["verdict"].tolist()

    assert verdicts("who") == ["unclear", "unclear"]
    assert verdicts({"b": documents["who"]}) == ["better", "unclear"]


def test_a_notebook_shows_every_plot():
    cells = [
        "import sentweight as sw\n"
        "from sklearn.dummy import DummyClassifier as Dummy\n"
        "result = sw.compare({'a': Dummy(), 'b': Dummy()}, sw.load_corpus('sample-en'))",
        "result.plot()",
        "result.plot();",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook).execute(env=os.environ | {"MPLBACKEND": "inline"})
    pictures = [
        sum("image/png" in output.get("data", {}) for output in cell.outputs)
        for cell in notebook.cells
    ]
    assert pictures == [0, 1, 1, 1]


def test_protocols():
    documents = NUMBERED.assign(title=[f"thread {n // 4}" for n in range(200)])
    model = {"one": make_pipeline(TfidfVectorizer(), MultinomialNB())}

    def parted(protocol):
        folds = sw.compare(model, documents, protocol).predictions["fold"]
        return (folds.groupby(documents["title"]).nunique() > 1).any()

    assert parted("folds")
    assert not parted("auto")
    documents["split"] = ["train"] * 150 + ["Test "] * 50
    assert sw.compare(model, documents).predictions.index.tolist() == list(range(150, 200))


def test_the_corpus_is_tagged_once():
    texts = []

    def analyzer(text):
        texts.append(text)
        return [text.split()]

    systems = {name: sw.paper_pipeline(name, analyzer=analyzer) for name in ("knn", "rocchio")}
    sw.compare(systems, POSTS)
    assert len(texts) == (POSTS[["title", "body"]] != "").sum().sum()


def test_names_stay_text_and_the_users_style_stays(tmp_path):
    from matplotlib import pyplot, rc_context, rcParams

    name = r"<b>$\bad_1$ & 5%"
    result = sw.compare({"base": WrongBelow(40), name: WrongBelow(10)}, NUMBERED)
    assert "<b>" not in result._repr_html_()
    assert name in repr(result)
    latex = result.to_latex(tmp_path / "gains.tex")
    assert r"\$\textbackslash{}bad\_1\$ \& 5\% & 95.00 & 95.00 & $+15.00$" in latex
    assert (tmp_path / "gains.tex").read_text() == latex
    with rc_context({"font.size": 7, "text.parse_math": True}):
        axes = result.plot()
        axes.figure.savefig(tmp_path / "gains.pdf")
        assert rcParams["font.size"] == 7
    assert [label.get_text() for label in axes.get_yticklabels()] == [name]
    pyplot.close(axes.figure)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"systems": [WrongBelow()]}, "must be a dict"),
        ({"systems": {"a": "svm"}}, "'a' must be an estimator"),
        ({"systems": {"label": WrongBelow()}}, "may be called 'label'"),
        ({"documents": NUMBERED[["body"]]}, "column 'label'"),
        ({"documents": NUMBERED.assign(label=["x", "y"] * 100)}, "predicted '[ab]', which is no"),
        ({"protocol": "split"}, "must mark each row"),
        ({"protocol": "thread"}, "Did you mean 'threads'"),
        ({"metric": "macro-f1"}, "Did you mean 'macro_f1'"),
        ({"documents": {}}, "must name each"),
        ({"documents": {"a": NUMBERED, "b": NUMBERED[["body"]]}}, "from the corpus 'b'"),
        ({"documents": {"a": NUMBERED}, "groups": [1, 2]}, "name of a column, or a dict"),
        ({"folds": 1}, "at least 2"),
        ({"groups": [1, 2]}, "200 documents but 2 groups"),
    ],
)
def test_bad_arguments(change, message):
    arguments = {"systems": {"a": WrongBelow()}, "documents": NUMBERED} | change
    with pytest.raises(ValueError, match=message):
        sw.compare(**arguments)


@pytest.mark.parametrize("thread_size", [1, 5])
def test_equal_systems_differ_in_about_one_trial_of_twenty(thread_size):
    random, threads, alarms = np.random.default_rng(0), np.arange(1000) // thread_size, 0
    for trial in range(400):
        answers = [np.where(random.random(1000)[threads] < 0.8, "yes", "no") for _ in range(2)]
        gain = paired_gain(["yes"] * 1000, *answers, threads, seed=trial)
        alarms += not gain.low <= 0 <= gain.high
    assert 0.02 <= alarms / 400 <= 0.08
