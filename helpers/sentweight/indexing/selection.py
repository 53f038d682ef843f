"""Feature selection by χ² (equations 1 and 2)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sentweight.indexing.counts import presence, sum_by_category
from sentweight.indexing.weighting import Columns, weighted_term_frequency
from sentweight.text import AnalysedCorpus


@dataclass(frozen=True, eq=False)
class TermStatistics:
    """What training says of each term: its χ², its idf, and the category with that χ²."""

    terms: np.ndarray
    chi_square: np.ndarray
    idf: np.ndarray
    category: np.ndarray

    def top(self, n_features: int | None) -> "TermStatistics":
        """The terms of highest χ², in alphabetical order, which also settles ties."""
        best = np.sort(np.argsort(-self.chi_square, kind="stable")[:n_features])
        return TermStatistics(
            self.terms[best], self.chi_square[best], self.idf[best], self.category[best]
        )

    def columns_of(self, corpus: AnalysedCorpus) -> Columns:
        """The place here of each term of the corpus's vocabulary, or -1."""
        # Their own types, or pandas would convert the strings. The study's terms are numbers.
        known, given = (pd.Index(each, each.dtype) for each in (self.terms, corpus.vocabulary))
        return Columns(len(known), known.get_indexer(given))


def chi_square(a: np.ndarray, b: np.ndarray, c: np.ndarray, d: np.ndarray) -> np.ndarray:
    """Equation 1. Of the documents with the term, ``a`` are in the category and ``b`` are not;
    of those without it, ``c`` are and ``d`` are not.

    >>> float(chi_square(2, 0, 0, 3))
    5.0
    """
    a, b, c, d = (np.asarray(count, dtype=float) for count in (a, b, c, d))
    denominator = (a + c) * (b + d) * (a + b) * (c + d)
    return (a + b + c + d) * (a * d - c * b) ** 2 / np.where(denominator > 0, denominator, np.inf)


def term_statistics(
    corpus: AnalysedCorpus, categories: np.ndarray, min_count: int = 2
) -> TermStatistics:
    """Equation 2 and the idf for each term seen ``min_count`` times, in alphabetical order."""
    size = len(corpus.vocabulary)
    candidates = np.flatnonzero(np.bincount(corpus.term_ids, minlength=size) >= min_count)
    if not len(candidates):
        raise ValueError(
            f"No content word occurs min_count={min_count} times or more in the {len(corpus)} "
            "training documents, so there are no features. Check the texts and their language."
        )
    terms = corpus.vocabulary[candidates].tolist()
    candidates = candidates[sorted(range(len(terms)), key=terms.__getitem__)]
    held = presence(weighted_term_frequency(corpus, Columns(size, np.arange(size))))
    with_term = np.bincount(held.indices, minlength=size)[candidates]
    by_category = sum_by_category(held, categories)
    best, best_category = np.full(len(candidates), -1.0), np.zeros(len(candidates), int)
    for category, members in enumerate(np.bincount(categories)):
        a = by_category[category].toarray()[0, candidates]
        scores = chi_square(a, with_term - a, members - a, len(corpus) - with_term - members + a)
        best_category[scores > best] = category
        best = np.maximum(best, scores)
    idf = np.log(len(corpus) / with_term)
    return TermStatistics(corpus.vocabulary[candidates], best, idf, best_category)
