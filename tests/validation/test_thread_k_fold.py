"""sw.ThreadKFold, alone and in scikit-learn's tools."""

import numpy as np
import pandas as pd
import pytest
import sklearn
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score, learning_curve
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import sentweight as sw

SAMPLE = sw.load_corpus("sample-en")
# 25 threads of four posts, with labels that only the thread gives away.
THREADS = np.arange(100) // 4
LABELS = np.random.default_rng(0).permutation(np.arange(25) % 3)[THREADS]
POSTS = pd.DataFrame(
    {
        "title": [f"{'Re: ' * (n % 4 > 0)}Matter{n // 4} thing{n // 4}" for n in range(100)],
        "body": SAMPLE["body"].sample(frac=1, random_state=0).to_numpy(),
    }
)
MARKS = np.stack([LABELS == 0, LABELS > 0, LABELS == 2], axis=1).astype(int)
PLAIN = make_pipeline(TfidfVectorizer(), MultinomialNB(alpha=0.01))


def folds_of(X, y, groups=None, **options):
    folds = np.full(len(X), -1)
    for fold, (train, test) in enumerate(sw.ThreadKFold(**options).split(X, y, groups)):
        assert sorted([*train, *test]) == list(range(len(X)))
        folds[test] = fold
    return folds


def are_whole(folds, groups):
    return len(set(zip(groups, folds, strict=True))) == len(set(groups))


@pytest.mark.parametrize(
    "form",
    [
        lambda posts: posts.set_axis(posts.index[::-1]),
        lambda posts: posts.rename(columns={"title": "Subject", "body": "text"}),
        lambda posts: list(zip(posts["title"], posts["body"], strict=True)),
        sw.analyse,
    ],
)
def test_a_thread_cannot_be_learned_by_heart(form):
    X, model = form(POSTS), sw.TextCategorizer()
    assert are_whole(folds_of(X, LABELS), THREADS)
    assert cross_val_score(model, X, LABELS, cv=sw.ThreadKFold(2)).mean() < 0.55


def test_copies_in_a_list_of_strings():
    texts = SAMPLE["body"][:50].tolist() * 2
    labels = np.tile(np.random.default_rng(0).integers(3, size=50), 2)
    leaky, honest = (
        cross_val_score(PLAIN, texts, labels, cv=cv).mean() for cv in (KFold(), sw.ThreadKFold())
    )
    assert honest < 0.55 < 0.9 < leaky


@pytest.mark.parametrize(
    "form",
    [np.asarray, pd.DataFrame, sparse.csr_matrix, lambda m: [list("abc"[: r.sum()]) for r in m]],
)
def test_several_labels(form):
    folds = folds_of(POSTS, form(MARKS))
    assert are_whole(folds, THREADS)
    assert set(folds[LABELS == 2]) == set(range(5))


def test_a_search_over_several_labels():
    model = make_pipeline(TfidfVectorizer(), OneVsRestClassifier(MultinomialNB(alpha=0.01)))
    search = GridSearchCV(model, {"tfidfvectorizer__binary": [True]}, cv=sw.ThreadKFold())
    texts = SAMPLE["body"][:25].to_numpy()[THREADS].tolist()
    assert search.fit(texts, MARKS).best_score_ < 0.6  # a leak gives 1


def test_the_folds_are_those_of_compare_and_follow_the_seed():
    for seed in (0, 1):
        result = sw.compare({"a": PLAIN}, POSTS.assign(label=LABELS), folds=3, random_state=seed)
        folds = folds_of(POSTS, LABELS, n_splits=3, random_state=seed)
        assert folds.tolist() == result.predictions["fold"].tolist()
    assert folds.tolist() != folds_of(POSTS, LABELS, n_splits=3).tolist()
    assert are_whole(folds_of(POSTS, LABELS, random_state=np.random.RandomState(0)), THREADS)


@pytest.mark.parametrize("routing", [False, True])
def test_groups_reach_it_through_scikit_learn(routing):
    texts = [f"Order {n} from firm{c}x, yours, signer{c}y" for n, c in enumerate(THREADS)]
    groups, cv = [f"{('Acme', 'ACME')[n % 2]}{c}" for n, c in enumerate(THREADS)], sw.ThreadKFold()
    with sklearn.config_context(enable_metadata_routing=routing):
        given = {"params": {"groups": groups}} if routing else {"groups": groups}
        assert cross_val_score(PLAIN, texts, LABELS, cv=cv).mean() > 0.9
        assert cross_val_score(PLAIN, texts, LABELS, cv=cv, **given).mean() < 0.55
        assert learning_curve(PLAIN, texts, LABELS, cv=cv, **given)[2].mean() < 0.55
        search = GridSearchCV(PLAIN, {"multinomialnb__alpha": [0.01, 1]}, cv=cv)
        assert search.fit(texts, LABELS, groups=groups).best_score_ < 0.55


def test_a_learning_curve_of_documents_sorted_by_category():
    posts, model = SAMPLE.sort_values("label"), sw.paper_pipeline("rocchio")
    options = {"cv": sw.ThreadKFold(), "train_sizes": [0.2, 1.0], "error_score": "raise"}
    few, many = learning_curve(model, sw.analyse(posts), posts["label"], **options)[2].mean(axis=1)
    assert 0.25 < few < many


def test_a_column_that_repeats_the_labels_is_no_subject():
    # Were it the title, each category would be one thread, and then fall apart as a template.
    X = POSTS.rename(columns={"title": "headline"}).assign(subject=LABELS)
    assert are_whole(folds_of(X, LABELS), THREADS)


@pytest.mark.parametrize(
    ("n_splits", "y", "groups", "message"),
    [
        (1, LABELS, None, "at least 2"),
        (30, LABELS, None, "only 25 threads"),
        (5, None, None, "needs the labels"),
        (5, LABELS[1:], None, "100 documents but 99 labels"),
        (5, LABELS, THREADS[1:], "100 documents but 99 groups"),
    ],
)
def test_bad_arguments(n_splits, y, groups, message):
    with pytest.raises(ValueError, match=message):
        list(sw.ThreadKFold(n_splits).split(POSTS, y, groups))
