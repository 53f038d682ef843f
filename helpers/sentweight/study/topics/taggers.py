"""Lesson 3: the Korean taggers side by side, on the same training documents."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from time import thread_time
from typing import Any

import numpy as np
import pandas as pd

from sentweight._progress import progress
from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Topic
from sentweight.study.experiments import description
from sentweight.study.experiments.fold import IndexedFold, paper_trials
from sentweight.study.experiments.protocol import Dataset
from sentweight.text import (
    AnalysedCorpus,
    Documents,
    analyse,
    analyse_words,
    as_documents,
    java,
    kiwi_available,
    split_sentences,
)
from sentweight.text.korean import content_words
from sentweight.text.korean.taggers import load_tagger
from sentweight.text.sentences import split_documents
from sentweight.validation.scores import average_scores
from sentweight.validation.splits import stratified_folds


class Taggers(Topic):
    """The Korean taggers that can run here, on the same 400 training documents.

    Lesson 3. Tables: the ``names`` of those taggers, ``term_counts``; on the training ``rows``:
    ``vocabulary``, ``agreement``, ``scores``, ``speed``.

    Methods: ``sentences(text)``, ``start_java()``, ``analyses(documents)`` by each tagger.
    """

    sentences = staticmethod(split_sentences)

    def __init__(self, lesson: Lesson, dataset: Dataset) -> None:
        super().__init__(lesson, dataset)
        self.names = ["komoran", "okt", "mecab"] if java.konlpy_available() else ["mecab"]
        if kiwi_available():
            self.names.append("kiwi")
        self.rows = training_subset(dataset, 400)
        self._documents = as_documents(dataset.documents.iloc[self.rows])

    def start_java(self) -> None:
        java.start_java("komoran")

    def analyses(self, documents: Any) -> dict[str, AnalysedCorpus]:
        terms = asdict(self.dataset.terms)
        tagged = {name: analyse(documents, tagger=name, **terms) for name in self.names}
        return tagged | {"no tagger": analyse_words(as_documents(documents))}

    @cached_property
    def _corpora(self) -> dict[str, AnalysedCorpus]:
        return self.analyses(self._documents)

    @cached_property
    def vocabulary(self) -> pd.DataFrame:
        tallies = {name: description.term_counts(each) for name, each in self._corpora.items()}
        return pd.DataFrame(
            (self.dataset.name, name, len(self.rows), tally.sum(), len(tally), (tally == 1).sum())
            for name, tally in tallies.items()
        ).set_axis(["corpus", "tagger", "documents", "occurrences", "terms", "seen_once"], axis=1)

    @cached_property
    def agreement(self) -> pd.DataFrame:
        return agreement(self._corpora)

    @cached_property
    def scores(self) -> pd.DataFrame:
        labels, seed = self.dataset.labels[self.rows], self.lesson.seed
        return validation_f1(self._corpora, labels, seed).assign(corpus=self.dataset.name)

    @cached_property
    def speed(self) -> pd.Series:
        return tagging_speed(self._documents, self.names)

    @cached_property
    def term_counts(self) -> pd.Series:
        return description.term_counts(self.dataset.corpus)


def training_subset(dataset: Dataset, size: int) -> np.ndarray:
    """The rows of at most ``size`` documents of the first training part, drawn by the seed."""
    return np.sort(np.random.default_rng(dataset.seed).permutation(dataset.splits[0].train)[:size])


def agreement(corpora: Mapping[str, AnalysedCorpus]) -> pd.DataFrame:
    """Of the (document, term) pairs that either of two analyses has, the per cent in both."""
    found = [
        {
            (document, term)
            for document, terms in zip(
                corpus.sentence_documents.tolist(), corpus.sentence_terms(), strict=True
            )
            for term in terms
        }
        for corpus in corpora.values()
    ]
    shares = [[100 * len(a & b) / max(len(a | b), 1) for b in found] for a in found]
    return pd.DataFrame(shares, list(corpora), list(corpora))


def validation_f1(
    corpora: Mapping[str, AnalysedCorpus], labels: np.ndarray, seed: int
) -> pd.DataFrame:
    """The basis SVM's micro-F1 with each analysis, on the same five folds."""
    splits, trial = stratified_folds(labels, seed), paper_trials()["svm", "basis"]
    cases = [(name, number) for name in corpora for number in range(len(splits))]
    rows = []
    for name, number in progress(cases, description="Classifying"):
        fold = IndexedFold(corpora[name], labels, splits[number])
        scores = average_scores(fold.test_labels, fold.predict(trial))
        rows.append({"tagger": name, "fold": number, "micro_f1": scores["micro_f1"]})
    return pd.DataFrame(rows)


def tagging_speed(
    documents: Documents, taggers: Sequence[str], characters: int = 20_000
) -> pd.Series:
    """Characters a second on one thread, with no cache, over the first so many characters."""
    sentences = split_documents(next(documents.batches(characters))).texts()
    speeds = {}
    for tagger in progress(taggers, description="Timing"):
        load_tagger(tagger)
        start = thread_time()  # another lesson may be running
        for sentence in sentences:
            content_words(sentence, tagger)
        speeds[tagger] = sum(map(len, sentences)) / max(thread_time() - start, 1e-3)
    return pd.Series(speeds)
