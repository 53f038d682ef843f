"""Folds that score sentences in another way: two controls, and the readings that we set aside."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from sentweight.classifiers import NaiveBayes
from sentweight.indexing.importance import scale_by_document, title_similarity
from sentweight.indexing.selection import TermStatistics
from sentweight.study.experiments.fold import IndexedFold, Trial
from sentweight.text import AnalysedCorpus, Documents
from sentweight.text.corpus import concatenate
from sentweight.text.offsets import offsets_of
from sentweight.validation.splits import TrainTestRows

Scores = tuple[np.ndarray, np.ndarray]
_LATIN = re.compile("[a-zÀ-ɏ]", re.IGNORECASE)
_HANGUL = re.compile("[가-힣]")


class RescoredFold(IndexedFold):
    """A fold whose Sim and Cen are the paper's, passed through ``rescore``."""

    def importance(
        self,
        corpus: AnalysedCorpus,
        counts: sparse.csr_matrix,
        features: TermStatistics,
        term_frequency: str,
    ) -> Scores:
        scores = super().importance(corpus, counts, features, term_frequency)
        return self.rescore(corpus, features, scores)

    def rescore(self, corpus: AnalysedCorpus, features: TermStatistics, scores: Scores) -> Scores:
        raise NotImplementedError


class RepeatedTitle(RescoredFold):
    """The title counts 1 + k1 times, and every other sentence once."""

    def rescore(self, corpus: AnalysedCorpus, features: TermStatistics, scores: Scores) -> Scores:
        return corpus.is_title.astype(float), np.zeros(corpus.n_sentences)


class ShuffledScores(RescoredFold):
    """Each document's pairs of Sim and Cen, dealt at random to its sentences that have terms."""

    def __init__(
        self, corpus: AnalysedCorpus, labels: np.ndarray, split: TrainTestRows, seed: int
    ) -> None:
        super().__init__(corpus, labels, split)
        self.seed = seed

    def rescore(self, corpus: AnalysedCorpus, features: TermStatistics, scores: Scores) -> Scores:
        # A new generator each time, so that the deal does not depend on the tasks run before.
        random = np.random.default_rng(self.seed)
        worded = np.flatnonzero(np.diff(corpus.sentence_offsets))
        order = np.arange(corpus.n_sentences)
        keys = random.random(len(worded)), corpus.sentence_documents[worded]
        order[worded] = worded[np.lexsort(keys)]
        return scores[0][order], scores[1][order]


class UnweightedTitle(RescoredFold):
    """The title's words count once, and the title takes no part in either maximum."""

    def rescore(self, corpus: AnalysedCorpus, features: TermStatistics, scores: Scores) -> Scores:
        in_body = ~corpus.is_title
        sim, cen = (scale_by_document(each * in_body, corpus.document_offsets) for each in scores)
        return sim, cen


class FeatureSimilarity(RescoredFold):
    """Sim counts only the selected features."""

    def rescore(self, corpus: AnalysedCorpus, features: TermStatistics, scores: Scores) -> Scores:
        is_feature = features.columns_of(corpus).of_terms >= 0
        return title_similarity(corpus, is_feature.astype(float)), scores[1]


class EveryFeatureBayes(NaiveBayes):
    """Equation 8 summed over every feature, less the term that is the same for all categories."""

    def _scores(self, X: sparse.csr_matrix) -> np.ndarray:
        lengths, logs = np.asarray(X.sum(axis=1)), self.feature_log_prob_
        likelihood = (X @ logs.T + 0.5 * logs.sum(axis=1)) / (lengths + 0.5 * X.shape[1])
        prior = np.log(self.class_prior_) / np.where(lengths > 0, lengths, 1)
        return np.where(lengths > 0, prior + likelihood, 0)


class EveryFeatureBayesFold(IndexedFold):
    """A fold for Naive Bayes trials, which it gives to ``EveryFeatureBayes``."""

    def predict(self, trial: Trial) -> np.ndarray:
        train, test = self.matrices(trial)
        return EveryFeatureBayes().fit(train, self.train_labels).predict(test)


def without_latin(corpus: AnalysedCorpus) -> AnalysedCorpus:
    """The same sentences less their terms in Latin script."""
    is_latin = [bool(_LATIN.search(t)) and not _HANGUL.search(t) for t in corpus.vocabulary]
    kept = ~np.array(is_latin, dtype=bool)[corpus.term_ids]
    offsets = offsets_of(kept)[corpus.sentence_offsets]
    return replace(corpus, term_ids=corpus.term_ids[kept], sentence_offsets=offsets)


def with_new_texts(corpus: AnalysedCorpus, rows: np.ndarray, texts: pd.DataFrame) -> AnalysedCorpus:
    """The corpus with other texts in these rows. Only those are tagged."""
    assert corpus.preprocessor
    new = corpus.preprocessor(texts)
    titles = [*corpus.documents.titles, *new.documents.titles]
    bodies = [*corpus.documents.bodies, *new.documents.bodies]
    both = concatenate([corpus, new], Documents(np.array(titles, object), np.array(bodies, object)))
    places = np.arange(len(corpus))
    places[rows] = len(corpus) + np.arange(len(new))
    return replace(both[places], preprocessor=corpus.preprocessor)
