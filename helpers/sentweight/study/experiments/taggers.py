"""The Korean taggers side by side, on the same training documents."""

from collections.abc import Mapping, Sequence
from time import thread_time

import numpy as np
import pandas as pd

from sentweight._progress import progress
from sentweight.study.experiments.fold import IndexedFold, paper_trials
from sentweight.study.experiments.protocol import Dataset
from sentweight.text import AnalysedCorpus, Documents
from sentweight.text.korean import content_words
from sentweight.text.korean.taggers import load_tagger
from sentweight.text.sentences import split_documents
from sentweight.validation.scores import average_scores
from sentweight.validation.splits import stratified_folds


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
