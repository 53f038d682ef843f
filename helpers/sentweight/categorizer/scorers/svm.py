"""One-against-the-rest linear SVMs, sixteen of them in each pass over the documents.

Dual coordinate descent for the squared hinge loss: Hsieh, Chang, Lin, Keerthi and Sundararajan,
"A dual coordinate descent method for large-scale linear SVM", ICML 2008. LinearSVC solves the same
problem one category at a time, on one core, and on a copy of the data twice the size.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from scipy import sparse

from sentweight._parallel import compiled, map_in_threads
from sentweight.categorizer.heads.targets import Targets

_CACHE_LINE = 64  # bytes
_LANES = 16  # a term's weights fill one cache line, and a pass mostly waits for those
_AHEAD = np.uint64(32)  # terms; so early are their weights asked for
# For a sparse table:
_TOLERANCE = 0.05  # the violation of the margin at which a document starts to count
_FULL_EVERY = 3  # passes; only then are the documents that do not count looked at again
_LEAST_WEIGHT = 0.002


def train_svm(
    vectors: sparse.csr_matrix,
    rows: np.ndarray,
    targets: Targets,
    cost: float,
    passes: int,
    dense: bool = True,
) -> tuple[Any, np.ndarray]:
    """The weights, terms by categories, and the intercepts for some rows. ``cost`` is C.

    Unless they are to be ``dense``, the weights are sparse, and solved less exactly.
    """
    random = np.random.default_rng(0)
    orders = [random.permutation(rows) for _ in range(passes)]

    def solve(categories: np.ndarray) -> tuple[Any, np.ndarray]:
        block = _Block(vectors, targets, categories, cost)
        weights = block.solve_dense(orders) if dense else block.solve_sparse(orders)
        return weights[:, : len(categories)], block.intercepts

    n_blocks = math.ceil(targets.n_categories / _LANES)
    solved = map_in_threads(solve, np.array_split(np.arange(targets.n_categories), n_blocks))
    blocks, intercepts = zip(*solved, strict=True)
    weights = np.hstack(blocks) if dense else sparse.hstack(blocks, "csc").tocsr()
    return weights, np.concatenate(intercepts)


class _Block:
    """The SVMs of up to sixteen neighbouring categories, one in each lane."""

    def __init__(
        self, vectors: sparse.csr_matrix, targets: Targets, categories: np.ndarray, cost: float
    ) -> None:
        self.matrix = vectors.data, vectors.indices, vectors.indptr.astype(np.uint64)
        marks = targets.marks[:, categories]
        self.positives, lanes = marks.nonzero()
        # Each document's cost in each lane, negative if it lacks that category.
        self.costs = np.repeat(-cost * targets.sample_weights[:, None], len(categories), axis=1)
        self.costs[self.positives, lanes] *= -targets.class_weights[categories[lanes]]
        self.duals = np.zeros(self.costs.shape, np.float32)
        self.weights = _aligned_zeros(vectors.shape[1])
        self.intercepts = np.zeros(len(categories))

    def solve_dense(self, orders: list[np.ndarray]) -> np.ndarray:
        self._visit(np.concatenate(orders), tolerance=0.0)
        return self.weights

    def solve_sparse(self, orders: list[np.ndarray]) -> sparse.csc_matrix:
        # A start on the categories' own documents and a sample makes the first full pass count.
        sample = orders[0][: len(orders[0]) // 20]
        start = np.union1d(np.intersect1d(self.positives, orders[0]), sample)
        for seed in (0, 1):
            self._visit(np.random.default_rng(seed).permutation(start), _TOLERANCE)

        for number, order in enumerate(orders):
            is_support = np.any(self.duals, axis=1)
            self._visit(order[is_support[order]] if number % _FULL_EVERY else order, _TOLERANCE)

        terms, lanes = np.divmod(np.flatnonzero(np.abs(self.weights) >= _LEAST_WEIGHT), _LANES)
        return sparse.csc_matrix((self.weights[terms, lanes], (terms, lanes)), self.weights.shape)

    def _visit(self, rows: np.ndarray, tolerance: float) -> None:
        solution = self.duals, self.weights, self.intercepts
        _descend(*self.matrix, rows, self.costs, tolerance, *solution)


def _aligned_zeros(n_terms: int) -> np.ndarray:
    """Terms by lanes. Where NumPy would put them, each row would straddle two cache lines."""
    room = np.zeros((n_terms + 1) * _LANES, np.float32)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + n_terms * _LANES].reshape(n_terms, _LANES)


@compiled
def _descend(
    values: np.ndarray,
    indices: np.ndarray,
    offsets: np.ndarray,
    order: np.ndarray,
    costs: np.ndarray,
    tolerance: float,
    duals: np.ndarray,
    weights: np.ndarray,
    intercepts: np.ndarray,
) -> None:
    """Improve the last three, for the categories of a block."""
    scores = np.empty((1, _LANES), np.float32)
    steps = np.zeros((1, _LANES), np.float32)
    last = np.uint64(len(indices) - 1)
    for row in order:
        # Score the document.
        for lane in range(_LANES):
            scores[0, lane] = 0
        square = np.float32(1)  # 1 for the intercept's constant feature
        for i in range(offsets[row], offsets[row + 1]):
            _prefetch(weights, indices[min(i + _AHEAD, last)])
            square += values[i] * values[i]
            _add_row(scores, 0, weights, indices[i], values[i])

        # Take each lane's dual variable to its optimum.
        moved = False
        for lane in range(len(intercepts)):
            sign = 1.0 if costs[row, lane] > 0 else -1.0
            dual = duals[row, lane]
            ridge = 0.5 * sign / costs[row, lane]
            gradient = sign * (scores[0, lane] + intercepts[lane]) - 1 + ridge * dual
            if dual > 0 or gradient < -tolerance:
                duals[row, lane] = max(dual - gradient / (square + ridge), 0.0)
                moved = True
            steps[0, lane] = sign * (duals[row, lane] - dual)
            intercepts[lane] += steps[0, lane]

        # Move the weights with them.
        if moved:
            for i in range(offsets[row], offsets[row + 1]):
                _add_row(weights, indices[i], steps, 0, values[i])


def _row_sum(typer: Any, target: Any, row: Any, source: Any, source_row: Any, factor: Any) -> Any:
    """``target[row] += factor * source[source_row]`` as one vector operation.

    Numba would leave a loop this short as scalar ones, at several times the cost.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        written = _address(context, builder, *arguments[:2])
        read = _address(context, builder, *arguments[2:4])
        factors = ir.Constant(_ROW, ir.Undefined)
        for lane in range(_LANES):
            factors = builder.insert_element(factors, arguments[4], _INTEGER(lane))
        product = builder.fmul(builder.load(read, align=4, typ=_ROW), factors)
        total = builder.fadd(builder.load(written, align=4, typ=_ROW), product)
        builder.store(total, written, align=4)

    return types.void(_TABLE, types.intp, _TABLE, types.intp, types.float32), generate


def _row_request(typer: Any, table: Any, row: Any) -> Any:
    """Have the processor start to fetch ``table[row]``, and do not wait for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(
            _address(context, builder, *arguments), ir.IntType(8).as_pointer()
        )
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INTEGER, _INTEGER, _INTEGER])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        to_read, into_every_cache, as_data = _INTEGER(0), _INTEGER(3), _INTEGER(1)
        builder.call(prefetch, [address, to_read, into_every_cache, as_data])

    return types.void(_TABLE, types.intp), generate


def _address(context: Any, builder: Any, table: Any, row: Any) -> Any:
    start = context.make_array(_TABLE)(context, builder, table).data
    return builder.gep(builder.bitcast(start, _ROW.as_pointer()), [row])


_TABLE = types.Array(types.float32, 2, "C")
_ROW = ir.VectorType(ir.FloatType(), _LANES)
_INTEGER = ir.IntType(32)
_add_row: Any = intrinsic(_row_sum)
_prefetch: Any = intrinsic(_row_request)
