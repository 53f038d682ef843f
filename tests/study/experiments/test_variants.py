"""Threads, controls, readings, and the experiments of notebooks 8 to 10."""

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline

import sentweight as sw
from sentweight.study import toy_analyzer, toy_documents
from sentweight.study.experiments import controls, similarity, threads, variants
from sentweight.study.experiments.cohesion_curves import cohesion_curves
from sentweight.study.experiments.fold import IndexedFold, Trial
from sentweight.study.experiments.gains import Comparison
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.workers import Workers
from sentweight.text import analyse_words, choose_preprocessor
from sentweight.validation.splits import TrainTestRows


@pytest.fixture(scope="module")
def sample():
    return Dataset("sample-en", sw.load_corpus("sample-en"))


def toy_wtf(make_fold, k1, k2, **options):
    toy, rows = toy_documents(), np.arange(5)
    corpus = choose_preprocessor(toy, "auto", None, toy_analyzer)(toy)
    fold = make_fold(corpus, np.array([0, 0, 1, 1, 2]), TrainTestRows(rows, rows), **options)
    train, _ = fold.matrices(Trial("naive_bayes", None, k1, k2))
    return pd.DataFrame(train.toarray(), columns=fold.statistics.terms)


def test_threads_copies_and_clusters():
    documents = pd.DataFrame(
        {"title": ["Oil", "RE: re:  oil", "", "", "Rear", "Re:"], "body": [*"abc", "a", "", ""]}
    )
    assert threads.thread_numbers(documents).tolist() == [0, 0, 1, 2, 3, 4]
    assert threads.post_numbers(documents).tolist() == [0, 1, 2, 0, 3, 4]
    assert pd.factorize(threads.cluster_numbers(documents))[0].tolist() == [0, 0, 1, 0, 2, 3]
    with_ids = documents.assign(message_id=["x", "y", "y", None, None, "z"])
    assert threads.post_numbers(with_ids).tolist() == [0, 1, 1, 2, 3, 4]


def test_grouped_folds_test_everything_once_and_leak_nothing(sample):
    groups = np.arange(100) // 3
    splits = threads.grouped_folds(sample.labels, groups, seed=0)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(100))
    assert threads.leaked_share(groups, splits) == 0
    assert threads.leaked_share(groups, sample.splits) > 0.5


def test_one_copy_of_each_post_is_left(sample):
    doubled = Dataset("doubled", pd.concat([sample.documents] * 2, ignore_index=True))
    for split in variants.one_copy_of_each_post(doubled).splits:
        assert sorted(np.concatenate(split) % 100) == list(range(100))
    with pytest.raises(variants.NotApplicable, match="none of its documents have a copy"):
        variants.one_copy_of_each_post(sample)


def test_the_title_three_times_and_unweighted():
    terms = ["engine", "noise", "oil", "help"]
    assert toy_wtf(controls.RepeatedTitle, 2, 0).loc[0, terms].tolist() == [5, 4, 1, 1]
    assert toy_wtf(controls.UnweightedTitle, 1, 0).loc[0, terms].tolist() == [5, 2.5, 1.5, 1]


def test_shuffling_moves_pairs_of_scores_within_their_document(sample):
    fold = controls.ShuffledScores(sample.corpus, sample.labels, sample.splits[0], seed=1)
    places = np.arange(fold.train.n_sentences)
    sim, cen = fold.rescore(fold.train, fold.statistics, (places, -places))
    assert (sim == -cen).all()
    assert sorted(sim) == list(places)
    assert (fold.train.sentence_documents[sim] == fold.train.sentence_documents).all()
    assert (sim != places).mean() > 0.5
    assert (fold.rescore(fold.train, fold.statistics, (places, places))[0] == sim).all()


def test_bayes_over_every_feature_is_equation_8_in_full():
    wtf, labels = toy_wtf(IndexedFold, 1, 1).to_numpy(), np.array([0, 0, 1, 1, 2])
    bayes = controls.EveryFeatureBayes().fit(wtf, labels)
    in_document = (wtf + 0.5) / (wtf + 0.5).sum(axis=1, keepdims=True)
    prior = np.log([0.4, 0.4, 0.2]) / wtf.sum(axis=1, keepdims=True)
    expected = prior + in_document @ bayes.feature_log_prob_.T
    assert bayes.decision_function(wtf) == pytest.approx(expected)


def test_latin_words_are_dropped():
    corpus = controls.without_latin(analyse_words([("Linux 설치", "MySQL 오류")]))
    assert corpus.sentence_terms() == [["설치"], ["오류"]]


def test_a_reused_basis_is_the_same_with_one_worker_or_two(sample):
    one, two = (Comparison(sample, Workers(n_jobs)) for n_jobs in (1, 2))
    control = one.gains("Control: scores shuffled")
    pd.testing.assert_frame_equal(control, two.gains("Control: scores shuffled"))
    expected = one.gains(variants.MAIN)["gain"] - control["gain"]
    assert one.lead_over("Control: scores shuffled")["gain"].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("measure", similarity.HADI_MEASURES)
def test_one_search_gives_what_knn_gives_for_a_smaller_k(sample, measure):
    train, test = (sample.documents.iloc[rows] for rows in sample.splits[0])
    options = {"k1": 0, "k2": 0, "n_features": None, "weighting": measure.weighting, "norm": None}
    model = make_pipeline(sw.SentenceWeightVectorizer(**options), sw.KNN(5, measure.similarity))
    predictions = similarity.predict_measures(sample, [measure], Workers())
    found = sample.categories[similarity.labels_of(predictions, measure, [5])[: len(test)]]
    assert found.tolist() == model.fit(train, train["label"]).predict(test).tolist()


def test_a_point_of_the_cohesion_curves(sample):
    train = sample.documents.iloc[sample.splits[1].train]
    vectors = sw.SentenceWeightVectorizer(k1=0, k2=2).fit_transform(train, train["label"])
    curves = cohesion_curves(sample, [2.0], Workers()).set_index(["fold", "method", "measure"])
    found = curves.loc[(1, "cen", "cosine"), ["within", "between"]].tolist()
    assert found == pytest.approx(sw.cohesion(vectors, train["label"], "cosine"))
