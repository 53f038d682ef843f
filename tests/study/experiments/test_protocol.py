import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import f1_score

import sentweight as sw
from sentweight.study.experiments import search
from sentweight.study.experiments.comparison import (
    category_f1,
    fold_scores,
    predict_changed_folds,
    predict_folds,
)
from sentweight.study.experiments.fold import IndexedFold, Trial, paper_trials
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.published import published, published_f1
from sentweight.study.experiments.workers import Workers, Workload
from sentweight.study.figures.comparison_tables import category_table, headline_table
from sentweight.study.topics.tuning import predict_tuned
from sentweight.validation.splits import hold_out


@pytest.fixture(scope="module", params=["sample-en", "sample-ko"])
def dataset(request):
    return Dataset(request.param, sw.load_corpus(request.param))


@pytest.fixture(scope="module")
def predictions(dataset):
    return predict_folds(dataset, paper_trials(), Workers())


def test_splits_follow_the_language(dataset):
    assert [len(test) for _, test in dataset.splits] == [30 if dataset.language == "ko" else 20] * 5
    assert all(sorted([*train, *test]) == list(range(100)) for train, test in dataset.splits)
    assert sorted(np.concatenate(dataset.validation)) == list(dataset.splits[0].train)


def test_an_official_split_is_kept():
    documents = pd.DataFrame(
        {"body": "a", "label": list("xyxy"), "split": ["test"] + ["train"] * 3}
    )
    ((train, test),) = Dataset("own", documents).splits
    assert (train.tolist(), test.tolist()) == ([1, 2, 3], [0])


def test_a_category_of_one_stays_in_training():
    assert 6 in hold_out(np.array([0, 0, 0, 1, 1, 1, 2]), 0.3, seed=0).train


def test_folds_predict_what_the_pipeline_predicts_from_text(dataset, predictions):
    train, test = (dataset.documents.iloc[rows] for rows in dataset.splits[3])
    for (classifier, system), rows in predictions.query("fold == 3").groupby(
        ["classifier", "system"]
    ):
        expected = sw.paper_pipeline(classifier, system).fit(train, train["label"]).predict(test)
        assert dataset.categories[rows["predicted"]].tolist() == expected.tolist()


def test_a_variant_that_changes_nothing_predicts_the_same(dataset, predictions):
    workload = Workload(dataset.corpus, dataset.labels, dataset.splits)
    found = predict_changed_folds(dataset.name, workload, paper_trials(), Workers())
    pd.testing.assert_frame_equal(found, predictions)


def test_test_documents_do_not_shape_the_training_matrix(dataset):
    split, trial = dataset.splits[0], Trial("svm", 50, 1.0, 1.0)
    changed = dataset.documents.copy()
    changed.loc[split.test, ["title", "label"]] = changed.loc[
        split.train[0], ["body", "label"]
    ].tolist()
    other = Dataset("changed", changed)
    first, second = (
        IndexedFold(d.corpus, d.labels, split).matrices(trial)[0] for d in (dataset, other)
    )
    assert (first != second).nnz == 0


def test_scores_equal_scikit_learns_and_reach_the_tables(dataset, predictions):
    rows = predictions.query("classifier == 'knn' and system == 'basis'")
    folds = [(fold["truth"], fold["predicted"]) for _, fold in rows.groupby("fold")]
    each, micro, macro = (
        100 * np.mean([f1_score(*fold, average=average) for fold in folds], axis=0)
        for average in (None, "micro", "macro")
    )
    scores = fold_scores(predictions)
    table = category_table(category_f1(predictions, dataset), scores, dataset.name)
    assert_allclose(table["k-NN", "basis"][:6], [*each, micro, macro], atol=0.051)
    assert headline_table(scores).loc[2, "Basis"] == pytest.approx(micro, abs=0.051)


@pytest.mark.parametrize("name", ["sample-en", "sample-ko"])
def test_macro_f1_is_the_mean_of_the_rows_with_categories_that_some_folds_lack(name):
    documents = sw.load_corpus(name)
    documents.loc[documents.index[:3], "label"] = ["one", "two", "two"]
    dataset = Dataset("rare", documents)
    predictions = predict_folds(dataset, paper_trials(), Workers())
    table = category_table(category_f1(predictions, dataset), fold_scores(predictions), "rare")
    rows = table[table.index.isin(dataset.categories)]
    assert "two" in rows.index
    assert_allclose(table.loc["Macro-F1 (mean F1)"], rows.mean(), atol=0.1)


def test_a_fold_that_lacks_a_category_counts_it_with_its_mean():
    predictions = pd.DataFrame(
        {"corpus": "c", "classifier": "svm", "system": "basis", "fold": [0, 0, 1, 1]}
        | {"truth": [0, 1, 0, 0], "predicted": [0, 0, 0, 0]}
    )
    scores = fold_scores(predictions)[["micro_f1", "macro_f1", "f1_of_macro_means"]]
    assert_allclose(scores, [[50, 100 / 3, 100 / 3], [100, 50, 50]])


def test_a_grid_point_scores_what_the_pipeline_scores(dataset):
    counts = dict.fromkeys(["naive_bayes", "rocchio", "knn", "svm"], 150)
    (train, test), corpus, labels = dataset.validation, dataset.corpus, dataset.labels
    for row in search.weight_grid(dataset, [0.0, 1.5], counts, Workers()).itertuples():
        pipeline = sw.paper_pipeline(row.classifier, n_features=150, k1=row.k1, k2=row.k2)
        score = pipeline.fit(corpus[train], labels[train]).score(corpus[test], labels[test])
        assert row.micro_f1 == pytest.approx(100 * score)


def test_tuned_settings_are_never_tested_on_validation_documents(dataset):
    settings = pd.DataFrame([(dataset.name, "rocchio", 99, 1.0, 0.5)])
    settings.columns = ["corpus", "classifier", "n_features", "k1", "k2"]
    tested = set(predict_tuned(dataset, settings, Workers())["document"])
    assert tested == {row for s in dataset.splits for row in s.test} - set(dataset.validation.test)


def test_the_papers_tables_are_whole():
    assert published("korean_corpus")[["train", "test", "total"]].sum().tolist() == [
        7224,
        3107,
        10331,
    ]
    bayes = published_f1("20news").query("classifier == 'naive_bayes' and system == 'basis'")
    assert bayes["f1"][:20].mean() == pytest.approx(82.9, abs=0.05)
