"""The terms that each category rests on. A model keeps only hashes, so ``fit`` notes them."""

import warnings
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import sparse

from sentweight.categorizer.features.terms import Family, piece_texts
from sentweight.categorizer.scorers.weights import Weights
from sentweight.categorizer.scorers.words import TopTerms

if TYPE_CHECKING:  # it needs scikit-learn, and a saved model does not
    from sentweight.categorizer.features.training_set import TrainingSet

# A term of fewer threads, such as a name or a password, would give a document away.
_FEWEST_THREADS = 3


def top_terms_table(top_terms: TopTerms, classes: np.ndarray, n: int) -> pd.DataFrame:
    """The first ``n`` of each category."""
    kept = _terms_kept(len(classes))
    if n > kept:
        warnings.warn(f"The model keeps only {kept} terms for each category.", stacklevel=4)
    rows = [
        (category, term, weight)
        for category, terms in zip(classes.tolist(), top_terms, strict=True)
        for term, weight in terms[:n]
    ]
    return pd.DataFrame(rows, columns=["category", "term", "weight"])


def find_top_terms(
    totals: sparse.csr_matrix,
    sizes: np.ndarray,
    weights: Weights,
    thread_counts: np.ndarray,
    training: "TrainingSet",
) -> TopTerms:
    """Those that add most to the score of a category's mean vector: its total over its size."""
    shown_as = _shown_columns(training)
    is_shown = (shown_as >= 0) & (thread_counts[shown_as] >= _FEWEST_THREADS)
    cells = totals.tocoo()
    kept = is_shown[cells.col]
    categories, terms, values = cells.row[kept], cells.col[kept], cells.data[kept]
    values *= weights.at(terms, categories) / sizes[categories]
    # By columns first, which sums and sorts the cells in less time.
    parts = sparse.csc_matrix((values, (categories, shown_as[terms])), totals.shape).tocsr()

    best = []
    for first, end in pairwise(parts.indptr):
        places = first + np.flatnonzero(parts.data[first:end] > 0)
        order = np.argsort(-parts.data[places], kind="stable")
        best.append(places[order[: _terms_kept(len(sizes))]])

    names = _names(parts.indices[np.concatenate(best)], training)
    return [
        [(names[parts.indices[place]], round(float(parts.data[place]), 6)) for place in places]
        for places in best
    ]


def _terms_kept(n_categories: int) -> int:
    return int(np.clip(20_000 // n_categories, 10, 100))


def _shown_columns(training: "TrainingSet") -> np.ndarray:
    """The column under which each term counts, or -1.

    A word counts with its use in titles. Pieces count only where a script has nothing else.
    """
    columns = training.columns
    counted_as = np.arange(len(training.lexicon))
    in_titles = (columns.title_words >= 0) & (columns.words >= 0)
    counted_as[columns.title_words[in_titles]] = columns.words[in_titles]
    is_hidden = np.isin(training.lexicon.families[counted_as], (Family.PIECE, Family.TITLE_WORD))
    return np.where(is_hidden, -1, counted_as)


def _names(wanted: np.ndarray, training: "TrainingSet") -> dict[int, str]:
    """The spelling of each wanted column, from where it first occurs in the corpus."""
    columns = training.columns
    vocabulary, word_ids = training.corpus.vocabulary, training.corpus.term_ids
    is_wanted = np.zeros(len(training.lexicon) + 1, bool)  # the last is column -1
    is_wanted[wanted] = True

    def first_places(among: np.ndarray) -> np.ndarray:
        places = np.flatnonzero(is_wanted[among])
        return places[np.unique(among[places], return_index=True)[1]]

    names = {columns.words[word]: vocabulary[word] for word in first_places(columns.words)}
    for token in first_places(columns.pairs):
        names[columns.pairs[token]] = " ".join(vocabulary[word_ids[token - 1 : token + 1]])

    offsets = columns.piece_offsets
    words = np.unique(np.searchsorted(offsets, first_places(columns.pieces), "right")) - 1
    pieces = chain(*(columns.pieces[offsets[word] : offsets[word + 1]] for word in words))
    texts = chain(*piece_texts(vocabulary[words].tolist(), training.rules))
    for column, text in zip(pieces, texts, strict=True):
        names[column] = text.replace(" ", "_")  # shows where a word begins or ends
    return names
