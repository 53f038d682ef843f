"""One split of an analysed corpus, prepared so that a trial of any k1 and k2 is cheap."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from sentweight.classifiers.paper import PAPER_SETTINGS, paper_classifier, paper_weighting
from sentweight.indexing.counts import sentence_counts
from sentweight.indexing.importance import centrality, title_similarity
from sentweight.indexing.selection import TermStatistics, term_statistics
from sentweight.indexing.weighting import (
    Columns,
    in_column_order,
    term_factors,
    weigh,
    weighted_term_frequency,
)
from sentweight.study.experiments.warm_svm import WarmSVM
from sentweight.text import AnalysedCorpus
from sentweight.validation.splits import TrainTestRows

# liblinear has one random generator for the whole process, and a Dask worker has threads.
_LIBLINEAR = threading.Lock()


class Trial(NamedTuple):
    """A classifier and the indexing that feeds it."""

    classifier: str
    n_features: int | None
    k1: float
    k2: float
    term_frequency: str = "sentence"


def paper_trials() -> dict[tuple[str, str], Trial]:
    """The paper's eight systems, by classifier and by "basis" or "proposed"."""
    return with_basis({name: Trial(name, *settings) for name, settings in PAPER_SETTINGS.items()})


def with_basis(proposed: dict[str, Trial]) -> dict[tuple[str, str], Trial]:
    """Each classifier's trial, after the same trial with no sentence weighting."""
    return {
        (classifier, system): variant
        for classifier, trial in proposed.items()
        for system, variant in (("basis", trial._replace(k1=0.0, k2=0.0)), ("proposed", trial))
    }


@dataclass(frozen=True, eq=False)
class LinearParts:
    """WTF = TF + k1·A + k2·B, where ``a`` and ``b`` are the values at the entries of ``tf``."""

    tf: sparse.csr_matrix
    a: np.ndarray
    b: np.ndarray

    def wtf(self, k1: float, k2: float) -> sparse.csr_matrix:
        data = self.tf.data + k1 * self.a + k2 * self.b
        return sparse.csr_matrix((data, self.tf.indices, self.tf.indptr), self.tf.shape)


class IndexedFold:
    """Every statistic comes from the training part. A control overrides ``importance``."""

    def __init__(self, corpus: AnalysedCorpus, labels: np.ndarray, split: TrainTestRows) -> None:
        self.split = split
        self.train, self.test = corpus[split.train], corpus[split.test]
        self.train_labels, self.test_labels = labels[split.train], labels[split.test]
        self.statistics = term_statistics(self.train, self.train_labels)
        self._prepared: tuple[object, tuple[TermStatistics, LinearParts, LinearParts]] | None = None

    def importance(
        self,
        corpus: AnalysedCorpus,
        counts: sparse.csr_matrix,
        features: TermStatistics,
        term_frequency: str,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Sim and Cen of each sentence."""
        term_importance = features.idf * features.chi_square
        cen = centrality(counts, corpus.document_offsets, term_importance, term_frequency)
        return title_similarity(corpus), cen

    def parts(self, trial: Trial) -> tuple[TermStatistics, LinearParts, LinearParts]:
        """The features, and the parts of WTF for training and for testing."""
        key, prepared = (trial.n_features, trial.term_frequency), self._prepared
        if prepared is None or prepared[0] != key:
            features = self.statistics.top(trial.n_features)
            train, test = (
                self._linear_parts(corpus, features, trial.term_frequency)
                for corpus in (self.train, self.test)
            )
            prepared = self._prepared = key, (features, train, test)
        return prepared[1]

    def matrices(
        self, trial: Trial, **weighting: Any
    ) -> tuple[sparse.csr_matrix, sparse.csr_matrix]:
        """The training and test matrices; ``weighting`` and ``norm`` override the paper's."""
        options = paper_weighting(trial.classifier) | weighting
        features, *parts = self.parts(trial)
        train, test = (part.wtf(trial.k1, trial.k2) for part in parts)
        factors = term_factors(options["weighting"], train, features.idf)
        return weigh(train, factors, options["norm"]), weigh(test, factors, options["norm"])

    def predict(self, trial: Trial) -> np.ndarray:
        """What ``paper_pipeline`` with these settings predicts for the test part."""
        train, test = self.matrices(trial)
        with _LIBLINEAR:
            classifier = paper_classifier(trial.classifier).fit(train, self.train_labels)
        return classifier.predict(test)

    def predict_in_turn(self, trials: Iterable[Trial], intercept_pace: float = 1.0) -> np.ndarray:
        """``predict`` for each trial, except that each SVM starts from the one before.

        Copies of a post in two categories can make scores tie, and each solver settles a tie by
        its own rounding.
        """
        svm = WarmSVM(self.train_labels, intercept_pace)
        rows = [
            svm.predict(*self.matrices(trial)) if trial.classifier == "svm" else self.predict(trial)
            for trial in trials
        ]
        return np.array(rows)

    def _linear_parts(
        self, corpus: AnalysedCorpus, features: TermStatistics, term_frequency: str
    ) -> LinearParts:
        columns = features.columns_of(corpus)
        counts = sentence_counts(corpus, columns)
        sim, cen = self.importance(corpus, counts, features, term_frequency)
        # The occurrences of features alone, each numbered by its column.
        offsets = counts.indptr.astype(corpus.sentence_offsets.dtype)
        kept = replace(corpus, term_ids=counts.indices, sentence_offsets=offsets)
        columns = Columns(columns.width, np.arange(columns.width))
        # Adding 1 keeps every entry non-zero, so that the three matrices line up.
        tf, with_sim, with_cen = (
            weighted_term_frequency(kept, columns, 1 + scores)
            for scores in (np.zeros(len(sim)), sim, cen)
        )

        # Sort the entries' numbers, so that one sorting serves all three.
        numbers = np.arange(tf.nnz, dtype=tf.indptr.dtype)
        entries = in_column_order(sparse.csr_matrix((numbers, tf.indices, tf.indptr), tf.shape))
        order = entries.data
        a, b = with_sim.data - tf.data, with_cen.data - tf.data
        entries.data = tf.data.take(order)
        return LinearParts(entries, a.take(order), b.take(order))
