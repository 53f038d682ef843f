"""Lesson 4: what χ² selects."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from sentweight.indexing.counts import presence, sum_by_category
from sentweight.indexing.selection import TermStatistics, chi_square, term_statistics
from sentweight.indexing.weighting import weighted_term_frequency
from sentweight.study.course.topic import Topic
from sentweight.study.experiments.protocol import Dataset


class Features(Topic):
    """What χ² selects from each first training part.

    Lesson 4. Table: ``top_terms``. ``coverage(sizes)`` is that of the test part by so many
    features.
    """

    _needs_content_words = True

    @cached_property
    def top_terms(self) -> pd.DataFrame:
        return self._stack(category_terms, 6)

    def coverage(self, sizes: list[int]) -> pd.DataFrame:
        return self._stack(coverage, sizes)


def category_terms(dataset: Dataset, n_terms: int) -> pd.DataFrame:
    """Each category's terms of highest χ², among those commoner inside it than outside."""
    statistics, counts, labels = _training_counts(dataset)
    inside = sum_by_category(presence(counts), labels)
    with_term = np.asarray(inside.sum(axis=0)).ravel()
    tables = []
    for category, members in enumerate(np.bincount(labels)):
        a = inside[category].toarray()[0]
        b, c = with_term - a, members - a
        d = len(labels) - a - b - c
        scores = chi_square(a, b, c, d)
        order = np.argsort(-scores, kind="stable")
        best = order[(a * d > c * b)[order]][:n_terms]
        tables.append(
            pd.DataFrame(
                {
                    "corpus": dataset.name,
                    "category": dataset.categories[category],
                    "rank": np.arange(1, len(best) + 1),
                    "term": statistics.terms[best],
                    "chi_square": scores[best],
                    "documents_inside": a[best].astype(int),
                    "documents_outside": b[best].astype(int),
                }
            )
        )
    return pd.concat(tables, ignore_index=True)


def coverage(dataset: Dataset, sizes: list[int]) -> pd.DataFrame:
    """What is left of the test part with so many features; sizes stop at the number of terms."""
    statistics, _, _ = _training_counts(dataset)
    test = dataset.corpus[dataset.splits[0].test]
    rows = []
    for size in sorted({min(size, len(statistics.terms)) for size in sizes}):
        features = statistics.top(size)
        kept = weighted_term_frequency(test, features.columns_of(test)) @ np.ones(size)
        rows.append(
            {
                "corpus": dataset.name,
                "n_features": size,
                "lowest_chi_square": features.chi_square.min(),
                "occurrences_kept": 100 * kept.sum() / max(len(test.term_ids), 1),
                "documents_emptied": 100 * np.mean(kept == 0),
            }
        )
    return pd.DataFrame(rows)


def _training_counts(dataset: Dataset) -> tuple[TermStatistics, sparse.csr_matrix, np.ndarray]:
    rows = dataset.splits[0].train
    corpus, labels = dataset.corpus[rows], dataset.labels[rows]
    statistics = term_statistics(corpus, labels)
    return statistics, weighted_term_frequency(corpus, statistics.columns_of(corpus)), labels
