"""The main comparison with one thing changed: the data, the sentence scores or a reading."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from sentweight.classifiers.paper import PAPER_SETTINGS
from sentweight.study.experiments import controls, threads
from sentweight.study.experiments.fold import IndexedFold
from sentweight.study.experiments.protocol import Dataset
from sentweight.text import AnalysedCorpus, SentenceKind
from sentweight.text.masking import mask_phrases
from sentweight.validation.category_names import word_labels
from sentweight.validation.splits import N_FOLDS, TrainTestRows

MAIN = "Main comparison"
BY_DATE = "By-date split"
TITLE_CONTROL = "Control: title three times"
NAMES_BLANKED = "Control: category names blanked"
# A change to fewer of the documents than this would only repeat the main comparison.
_LEAST_SHARE = 0.01


class NotApplicable(ValueError):
    """A variant makes no sense for a corpus; the message says why."""


@dataclass(frozen=True)
class Change:
    """What a variant replaces; ``settings`` are fields of the proposed system's ``Trial``."""

    corpus: AnalysedCorpus | None = None
    splits: list[TrainTestRows] | None = None
    make_fold: Callable[[AnalysedCorpus, np.ndarray, TrainTestRows], IndexedFold] = IndexedFold
    settings: Mapping[str, Any] = field(default_factory=dict)
    classifiers: tuple[str, ...] = tuple(PAPER_SETTINGS)
    score: str = "micro_f1"
    reruns: tuple[str, ...] = ("basis", "proposed")  # the rest is taken from the main comparison


def one_copy_of_each_post(dataset: Dataset) -> Change:
    """The same folds with one copy of each post, drawn at random so as to favour no category."""
    posts = threads.post_numbers(dataset.documents)
    _require(threads.has_company(posts), "have a copy")
    order = np.random.default_rng(dataset.seed).permutation(len(posts))
    kept = order[np.unique(posts[order], return_index=True)[1]]
    splits = [
        TrainTestRows(*(np.intersect1d(rows, kept) for rows in split)) for split in dataset.splits
    ]
    return _with_splits(dataset, splits)


def threads_kept_together(dataset: Dataset) -> Change:
    numbers = threads.thread_numbers(dataset.documents)
    _require(threads.has_company(numbers), "share a subject")
    if min(numbers.max() + 1, np.bincount(dataset.labels).max()) < N_FOLDS:
        raise NotApplicable(f"there are too few threads for {N_FOLDS} folds")
    return _with_splits(dataset, threads.grouped_folds(dataset.labels, numbers, dataset.seed))


def own_words_only(dataset: Dataset) -> Change:
    kinds = SentenceKind.QUOTE, SentenceKind.ATTRIBUTION, SentenceKind.SIGNATURE
    return _with_corpus(dataset, dataset.corpus.without(*kinds), "have a quote or a signature")


def latin_words_dropped(dataset: Dataset) -> Change:
    if dataset.language != "ko":
        raise NotApplicable("it is not Korean")
    return _with_corpus(dataset, controls.without_latin(dataset.corpus), "have a Latin word")


def names_blanked(dataset: Dataset) -> Change:
    """Every category's name, in every document: blanking only its own would tell the label."""
    names = word_labels(dataset.categories)
    if not names:
        raise NotApplicable("its labels are not words")
    texts = dataset.documents[["title", "body"]]
    blanked = mask_phrases(texts, names)
    changed = (blanked != texts).any(axis=1).to_numpy()
    _require(changed, "name a category")
    corpus = controls.with_new_texts(dataset.corpus, np.flatnonzero(changed), blanked[changed])
    return Change(corpus=corpus)


def _about_titles(make_fold: type[IndexedFold], dataset: Dataset, **settings: float) -> Change:
    corpus = dataset.corpus
    _require(np.diff(corpus.sentence_offsets)[corpus.document_offsets[:-1]] > 0, "have a title")
    return Change(make_fold=make_fold, settings=settings, reruns=("proposed",))


Variant = Callable[[Dataset], Change]

DATA: dict[str, Variant] = {
    "Cross-posts removed": one_copy_of_each_post,
    "Threads kept together": threads_kept_together,
    "Quotes and signatures removed": own_words_only,
}
CONTROLS: dict[str, Variant] = {
    TITLE_CONTROL: partial(_about_titles, controls.RepeatedTitle, k1=2.0, k2=0.0),
    "Control: scores shuffled": lambda dataset: Change(
        make_fold=partial(controls.ShuffledScores, seed=dataset.seed), reruns=("proposed",)
    ),
    NAMES_BLANKED: names_blanked,
}
READINGS: dict[str, Variant] = {
    "Reading: title added unweighted": partial(_about_titles, controls.UnweightedTitle),
    "Reading: Sim over features only": partial(_about_titles, controls.FeatureSimilarity),
    "Reading: tf in the whole document": lambda _: Change(
        settings={"term_frequency": "document"}, reruns=("proposed",)
    ),
    "Reading: Latin words dropped": latin_words_dropped,
    "Reading: Bayes over all features": lambda _: Change(
        make_fold=controls.EveryFeatureBayesFold, classifiers=("naive_bayes",)
    ),
    "Reading: macro-F1 as mean F1": lambda _: Change(score="macro_f1", reruns=()),
    "Reading: macro-F1 from mean P and R": lambda _: Change(score="f1_of_macro_means", reruns=()),
}
VARIANTS: dict[str, Variant] = {MAIN: lambda _: Change(reruns=())} | DATA | CONTROLS | READINGS


def _require(affected: np.ndarray, predicate: str) -> None:
    if not affected.any():
        raise NotApplicable(f"none of its documents {predicate}")
    if affected.mean() < _LEAST_SHARE:
        raise NotApplicable(f"only {affected.sum():,} of {len(affected):,} documents {predicate}")


def _with_corpus(dataset: Dataset, corpus: AnalysedCorpus, predicate: str) -> Change:
    before, after = (
        np.diff(each.sentence_offsets[each.document_offsets]) for each in (dataset.corpus, corpus)
    )
    _require(after < before, predicate)
    if any(
        np.bincount(corpus[train].term_ids, minlength=1).max() < 2 for train, _ in dataset.splits
    ):
        raise NotApplicable("no features would be left")
    return Change(corpus=corpus)


def _with_splits(dataset: Dataset, splits: list[TrainTestRows]) -> Change:
    if any(not len(test) or len(set(dataset.labels[train])) < 2 for train, test in splits):
        raise NotApplicable("a fold would have nothing to test, or one category to learn")
    return Change(splits=splits)
