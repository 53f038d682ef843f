"""Three linear classifiers of the same vectors. A weighted sum of them is one linear model."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from sentweight.categorizer.heads import Head
from sentweight.categorizer.heads.targets import Targets
from sentweight.categorizer.scorers.svm import train_svm
from sentweight.categorizer.scorers.weights import Weights, stays_dense

_COST = 2.0
_BAYES_SMOOTHING = 0.07
_MOST_DENSE_CELLS = 2**24  # of a member that counts; dense is quicker, but most cells are empty
_SMALL = 500_000  # entries; a smaller matrix can afford more passes


class Member(NamedTuple):
    weights: Weights
    intercepts: np.ndarray

    def scores(self, vectors: sparse.csr_matrix) -> np.ndarray:
        return self.weights.scores(vectors) + self.intercepts


def svm_member(
    vectors: sparse.csr_matrix, rows: np.ndarray, targets: Targets, passes: int
) -> Member:
    passes *= int(np.clip(_SMALL // (vectors.nnz + 1), 1, 10))
    dense = stays_dense(vectors.shape[1], targets.n_categories)
    cells, intercepts = train_svm(vectors, rows, targets, _COST, passes, dense)
    return Member(Weights.of(cells), intercepts)


def counting_members(totals: sparse.csr_matrix, sizes: np.ndarray, head: Head) -> list[Member]:
    """Those that need only each category's size and sum of vectors: Bayes, if it fits; Rocchio."""
    tables = [complement_bayes(totals)] if head.categories_compete else []
    tables.append(rocchio(totals, sizes))
    return [Member(table, intercepts=np.zeros(len(sizes))) for table in tables]


def complement_bayes(totals: sparse.csr_matrix) -> Weights:
    """A term speaks for a category as far as it is rare in all the others.

    ``totals`` is categories by terms. What a term adds to every category alike is left out.
    """
    term_totals = _summed(totals, axis=0) + _BAYES_SMOOTHING
    share_in_category = totals.data / term_totals[totals.indices]
    cells = _with_values(totals, -np.log1p(-share_in_category).astype(np.float32))

    grand_total = term_totals[term_totals > _BAYES_SMOOTHING].sum()
    log_complements = np.log(grand_total - _summed(totals, axis=1) + 1e-9)
    return _weights(cells, np.ones(len(term_totals)), log_complements - log_complements.mean())


def rocchio(totals: sparse.csr_matrix, sizes: np.ndarray) -> Weights:
    """The direction from the mean of all documents to the mean of each category."""
    term_totals = _summed(totals, axis=0)
    shares = sizes / sizes.sum()

    # |totals − share · term totals|², multiplied out so that nothing dense is made.
    own_squares = _summed(_with_values(totals, totals.data.astype(float) ** 2), axis=1)
    squares = own_squares - 2 * shares * (totals @ term_totals)
    squares += shares**2 * (term_totals @ term_totals)
    # A floor, or the rounding noise between equal means would grow to full length.
    lengths = np.sqrt(squares.clip(1e-4))

    scales = np.repeat((1 / lengths).astype(np.float32), np.diff(totals.indptr))
    return _weights(_with_values(totals, scales * totals.data), term_totals, -shares / lengths)


def _with_values(totals: sparse.csr_matrix, values: np.ndarray) -> sparse.csr_matrix:
    """SciPy's own operations would first sort each row, which takes longer than they do."""
    return sparse.csr_matrix((values, totals.indices, totals.indptr), totals.shape)


def _summed(totals: sparse.csr_matrix, axis: int) -> np.ndarray:
    ones = np.ones(totals.shape[axis])
    return totals @ ones if axis else ones @ totals


def _weights(cells: sparse.csr_matrix, of_terms: np.ndarray, of_categories: np.ndarray) -> Weights:
    n_categories, n_terms = cells.shape
    is_dense = stays_dense(n_terms, n_categories) and n_terms * n_categories <= _MOST_DENSE_CELLS
    by_term = cells.T.toarray("C") if is_dense else cells.T.tocsr()
    return Weights(by_term, of_terms[:, None].astype("f4"), of_categories[None].astype("f4"))
