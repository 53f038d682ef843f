"""From weighted frequencies to vectors of about unit length."""

from copy import copy
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sentweight._parallel import blocks_of, compiled_after, map_in_threads
from sentweight.categorizer.features.terms import Family

_PADDING = 0.05  # of a usual document's squared length
_SAMPLE = 1000
_BLOCK = 1_000_000  # entries
_WORD, _SYLLABLES = int(Family.WORD), int(Family.SYLLABLES)
_WORTH_OF_SYLLABLES = 0.25  # beside a word, which has several


@dataclass(frozen=True, eq=False)
class Scaling:
    """``log(1 + WTF) · factor``, then each family times ``length / √(its squares + padding)``.

    Without the padding, the one known term of a meaningless text would grow to full length.
    In a text of mixed scripts, syllables and the families before them share the one length.
    """

    factors: np.ndarray
    lengths: np.ndarray
    paddings: np.ndarray

    def vectors(
        self, frequencies: sparse.csr_matrix, families: np.ndarray, overwrite: bool = False
    ) -> sparse.csr_matrix:
        values = frequencies.data if overwrite else np.empty_like(frequencies.data)

        def fill(rows: slice) -> None:
            first, end = frequencies.indptr[rows.start], frequencies.indptr[rows.stop]
            block = np.log1p(frequencies.data[first:end], out=values[first:end])
            offsets = frequencies.indptr[rows.start : rows.stop + 1] - first
            places = frequencies.indices[first:end], offsets
            squares = np.zeros((len(offsets) - 1, len(self.paddings)))
            _weigh(block, *places, self.factors, families, squares)
            _scale(block, *places, families, self.family_scales(squares))

        list(map_in_threads(fill, blocks_of(frequencies.indptr, _BLOCK)))
        vectors = copy(frequencies)  # quicker than a new matrix, which SciPy would check
        vectors.data = values
        return vectors

    def family_scales(self, squares: np.ndarray) -> np.ndarray:
        """Documents by families: what brings each sum of squares to the family's length."""
        scales = self.lengths / np.sqrt(squares + self.paddings + 1e-12)
        syllables = _WORTH_OF_SYLLABLES * squares[:, _SYLLABLES]
        mixed = syllables > 0
        if not mixed.any():
            return scales
        share = syllables[mixed] / (syllables + squares[:, _WORD])[mixed]
        scales[mixed, :_SYLLABLES] *= np.sqrt(1 - share)[:, None]
        scales[mixed, _SYLLABLES] *= np.sqrt(share)
        return scales


def find_paddings(
    frequencies: sparse.csr_matrix, rows: np.ndarray, factors: np.ndarray, families: np.ndarray
) -> np.ndarray:
    """Each family's padding, from the median over a sample of the rows that have it."""
    sample = frequencies[rows[:: 1 + len(rows) // _SAMPLE]]
    squares = (np.log1p(sample.data) * factors[sample.indices]) ** 2
    places = families[sample.indices], sample.indptr
    by_family = sparse.csr_matrix((squares, *places), (sample.shape[0], len(Family))).toarray()
    return _PADDING * np.array([np.median(s[s > 0]) if s.any() else 0 for s in by_family.T], float)


@compiled_after(20_000)
def _weigh(
    values: np.ndarray,
    indices: np.ndarray,
    offsets: np.ndarray,
    factors: np.ndarray,
    families: np.ndarray,
    squares: np.ndarray,
) -> None:
    """Multiply by the terms' factors, and add up each row's squares by family."""
    for row in range(len(offsets) - 1):
        for i in range(offsets[row], offsets[row + 1]):
            values[i] *= factors[indices[i]]
            squares[row, families[indices[i]]] += values[i] * values[i]


@compiled_after(20_000)
def _scale(
    values: np.ndarray,
    indices: np.ndarray,
    offsets: np.ndarray,
    families: np.ndarray,
    scales: np.ndarray,
) -> None:
    for row in range(len(offsets) - 1):
        for i in range(offsets[row], offsets[row + 1]):
            values[i] *= scales[row, families[indices[i]]]
