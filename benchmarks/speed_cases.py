"""The work that speed.py times: each case gives our way and the reference's."""

import os
import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

import sentweight as sw
from sentweight.classifiers.paper import PAPER_SETTINGS
from sentweight.reports.baselines import joined_text, recipe
from sentweight.study.experiments import search
from sentweight.study.experiments.fold import Trial
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.workers import Workers
from sentweight.text.java import start_java


class Pair(NamedTuple):
    """Two ways to do the same work, and how many units of it each call does."""

    ours: Callable[[], object]
    reference: Callable[[], object]
    our_units: int = 1
    reference_units: int = 1
    without: Callable[[], object] | None = None  # its time is taken off ours


class Case(NamedTuple):
    work: str
    against: str
    must: float
    aim: float
    prepare: Callable[[], Pair]
    repeats: int = 3


def empty_the_cache() -> None:
    for entry in Path(os.environ["SENTWEIGHT_CACHE"]).glob("*.npz"):
        entry.unlink()


def to_matrix(documents: pd.DataFrame, tagger: str | None = None) -> object:
    return sw.SentenceWeightVectorizer(tagger=tagger).fit_transform(documents, documents["label"])


def by_date() -> tuple[pd.DataFrame, pd.DataFrame]:
    posts = sw.load_corpus("20news-bydate")
    return posts[posts["split"] == "train"], posts[posts["split"] == "test"]


def english() -> Pair:
    posts = sw.load_corpus("20news-bydate")
    texts = joined_text(posts)
    return Pair(lambda: to_matrix(posts), lambda: TfidfVectorizer().fit_transform(texts))


def added_by(measure: str) -> Pair:
    posts = sw.load_corpus("20news-bydate")
    corpus, texts = sw.analyse(posts), joined_text(posts)

    def index(*measures: tuple[str, float]) -> object:
        return sw.SentenceWeightVectorizer(measures=measures).fit_transform(corpus, posts["label"])

    return Pair(
        partial(index, (measure, 1)), lambda: TfidfVectorizer().fit_transform(texts), without=index
    )


def korean(tagger: str, step: int) -> Pair:
    petitions = sw.load_corpus("petitions")[::step]
    # The bare Komoran fails on blank lines and on characters past the first plane.
    texts = [re.sub(r"[^!-\uffff]+", " ", text).strip() for text in joined_text(petitions)]
    if tagger == "mecab":
        from mecab_ko import Tagger

        tag = Tagger().parse
    else:
        start_java(tagger)
        from konlpy.tag import Komoran, Okt

        tag = Komoran().pos if tagger == "komoran" else partial(Okt().pos, stem=True)
    return Pair(lambda: to_matrix(petitions, tagger), lambda: sum(len(tag(t)) for t in texts))


def neighbours() -> Pair:
    train, test = by_date()
    vectorizer, labels = sw.SentenceWeightVectorizer(n_features=9000), train["label"].to_numpy()
    known, unknown = vectorizer.fit_transform(train, labels), vectorizer.transform(test)
    reference = KNeighborsClassifier(30, metric="cosine", n_jobs=2)
    return Pair(
        lambda: sw.KNN(30).fit(known, labels).predict(unknown),
        lambda: reference.fit(known, labels).predict(unknown),
    )


def categorizer() -> Pair:
    train, test = by_date()
    return Pair(
        lambda: sw.TextCategorizer().fit(train, train["label"]).predict(test),
        lambda: recipe("en").fit(train, train["label"]).predict(test),
    )


def one_document() -> Pair:
    train, test = by_date()
    with tempfile.TemporaryDirectory() as folder:
        sw.TextCategorizer().fit(train, train["label"]).save(Path(folder) / "model")
        model = sw.TextCategorizer.load(Path(folder) / "model")
    reference = recipe("en").fit(train, train["label"])
    singles = [test.iloc[[row]] for row in range(0, len(test), 50)]
    return Pair(
        lambda: [model.predict(single) for single in singles],
        lambda: [reference.predict(single) for single in singles],
        len(singles),
        len(singles),
    )


def grid_trial() -> Pair:
    """Two rows of the full grid from raw text, against two of its points for each classifier.

    Both use two processes. The reference starts cold too, but then reads the analysis cache.
    """
    posts, weights = sw.load_corpus("20news"), search.grid_weights("full")
    paths = [
        [Trial(classifier, settings.n_features, k1, k2) for k2 in weights]
        for classifier, settings in PAPER_SETTINGS.items()
        for k1 in (1.0, 2.0)
    ]
    split, points = Dataset("20news", posts).validation, {"vectorizer__k1": [1, 2]}
    points["vectorizer__k2"] = [1, 2]

    def reference() -> None:
        for classifier in PAPER_SETTINGS:
            grid = GridSearchCV(sw.paper_pipeline(classifier), points, cv=[split], refit=False)
            grid.set_params(n_jobs=2).fit(posts, posts["label"])

    return Pair(
        lambda: search.run_trials(Dataset("20news", posts), paths, Workers(2), "Grid"),
        reference,
        sum(map(len, paths)),
        4 * len(PAPER_SETTINGS),
    )


def ten_times() -> Pair:
    """The posts ten times over, so the vocabulary does not grow; no analysis is shared."""
    posts = sw.load_corpus("20news-bydate")
    copies = pd.concat(posts.assign(body=posts["body"] + f" {copy}") for copy in range(10))
    return Pair(lambda: to_matrix(copies), lambda: to_matrix(posts))


def one_long_document(unit: str, tagger: str) -> Pair:
    def documents(size: int) -> pd.DataFrame:
        bodies = [unit * (size // len(unit.encode())), "engine engine"]
        return pd.DataFrame({"body": bodies, "label": ["long", "short"]})

    long, short = documents(4_000_000), documents(1_000_000)
    return Pair(lambda: to_matrix(long, tagger), lambda: to_matrix(short, tagger))


_BARE, _RECIPE = "one thread of the bare tagger", "the recipe"
CASES = {
    "english": Case("English text to matrix", "TfidfVectorizer", 1, 0.5, english, 5),
    "mecab": Case("Korean text to matrix, MeCab-ko", _BARE, 1, 0.6, partial(korean, "mecab", 1)),
    "komoran": Case("The same, Komoran", _BARE, 1, 0.6, partial(korean, "komoran", 10)),
    "okt": Case("The same, Okt", _BARE, 1, 0.6, partial(korean, "okt", 10)),
    **{
        name: Case(
            f"Added by the measure {name}", "TfidfVectorizer", 1, 0.5, partial(added_by, name)
        )
        for name in ("position", "textrank", "learned")
    },
    "knn": Case("KNN fit and predict", "KNeighborsClassifier", 0.5, 0.2, neighbours, 5),
    "categorizer": Case("TextCategorizer fit and predict", _RECIPE, 0.6, 0.4, categorizer),
    "single": Case("One document, loaded model", _RECIPE, 0.7, 0.3, one_document, 9),
    "grid": Case("A trial of the k1 × k2 grid", "GridSearchCV", 0.1, 0.05, grid_trial),
    "scale": Case("Ten times the documents", "the usual size", 12, 10, ten_times),
    **{
        name: Case(f"4 MB {what}", "1 MB of it", 6, 4, partial(one_long_document, unit, tagger))
        for name, what, unit, tagger in [
            ("no-stop", "of English, no full stop", "the engine stalls and ", "brill"),
            ("no-space", "of English, no space", "engine,stalls", "brill"),
            ("no-space-ko", "of Korean, no space", "도서관에서책을빌리고", "mecab"),
        ]
    },
}
