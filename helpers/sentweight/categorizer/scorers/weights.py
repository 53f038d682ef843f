"""A table of weights, terms by categories, which for many categories is mostly empty."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any

import numpy as np
from scipy import sparse

_FEW_CATEGORIES, _FEW_CELLS = 32, 2**22
_MOST_UNROUNDED = 2**18  # weights, which is a megabyte
_COARSEST_STEP = 1 / 8  # of the weights' standard deviation; chosen on validation data


def stays_dense(n_terms: int, n_categories: int) -> bool:
    """Whether a table is small enough to keep every weight."""
    return n_categories <= _FEW_CATEGORIES or n_terms * n_categories <= _FEW_CELLS


@dataclass(frozen=True, eq=False)
class Weights:
    """``cells + of_terms @ of_categories``.

    The product holds what a term says of the categories that never use it. In the cells, that
    would fill every one.
    """

    cells: Any  # an array, or a CSR matrix
    of_terms: np.ndarray
    of_categories: np.ndarray

    @classmethod
    def of(cls, cells: Any) -> "Weights":
        terms, width = cells.shape
        return cls(cells, np.empty((terms, 0), np.float32), np.empty((0, width), np.float32))

    def scores(self, vectors: sparse.csr_matrix) -> np.ndarray:
        own = vectors @ self.cells
        own = own.toarray() if sparse.issparse(own) else own
        return own + (vectors @ self.of_terms) @ self.of_categories if self.rank else own

    def at(self, terms: np.ndarray, categories: np.ndarray) -> np.ndarray:
        own = np.asarray(self.cells[terms, categories]).ravel() if len(terms) else 0
        return own + np.einsum("nr,rn->n", self.of_terms[terms], self.of_categories[:, categories])

    @property
    def rank(self) -> int:
        return len(self.of_categories)


def weighted_sum(
    parts: Sequence[Weights], multipliers: np.ndarray, least: float, centre: bool
) -> Weights:
    """If the cells are sparse, those below ``least`` go. ``centre`` makes each row sum to 0."""
    pairs = list(zip(multipliers.astype(np.float32), parts, strict=True))
    of_terms = np.hstack([part.of_terms for part in parts])
    of_categories = np.vstack([multiplier * part.of_categories for multiplier, part in pairs])
    cells = reduce(add, (multiplier * part.cells for multiplier, part in pairs))
    if not sparse.issparse(cells):
        cells = np.ascontiguousarray(cells) + of_terms @ of_categories
        if centre:
            cells -= cells.mean(axis=1, keepdims=True)
        return Weights.of(_rounded(cells) if cells.size > _MOST_UNROUNDED else cells)

    cells = sparse.csr_matrix(cells)
    # Half precision, as in the file, so that saving changes no prediction.
    cells.data = (cells.data * (np.abs(cells.data) >= least)).astype("f2").astype("f4")
    cells.eliminate_zeros()
    cells.sort_indices()
    if centre:
        of_terms = np.hstack([of_terms, np.asarray(cells.mean(axis=1), np.float32)])
        of_categories -= of_categories.mean(axis=1, keepdims=True)
        of_categories = np.vstack([of_categories, np.full(cells.shape[1], -1, np.float32)])
    return Weights(cells, of_terms, of_categories)


def _rounded(cells: np.ndarray) -> np.ndarray:
    """To multiples of a power of two, which a file packs several times smaller.

    Rounding here, and not on saving, lets a loaded model predict as the trained one does.
    """
    _, exponent = math.frexp(_COARSEST_STEP * cells.std())
    step = 2.0 ** (exponent - 1)
    return np.rint(cells / step) * step + 0  # adding 0 turns -0 into 0
