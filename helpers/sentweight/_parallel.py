"""Compiled loops, and the threads that run them. Numba is imported only for work that repays it."""

import ast
import hashlib
import logging
import math
import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial, update_wrapper
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from sentweight._private_cache import make_private_folder, private_cache

Item = TypeVar("Item")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
# For code that makes no array: counting references to its arguments would be most of it.
_PLAIN = _OPTIONS | {"_nrt": False, "no_rewrites": True}
_lock = threading.Lock()
_new_parts: list[Callable[..., Any]] = []


class Loop:
    """A function that is compiled when it is needed, to run without the GIL, and kept on disk."""

    def __init__(self, function: Callable[..., Any], allowance: int = 0) -> None:
        update_wrapper(self, function)
        self.function, self.allowance = function, allowance
        self.allocates = not allowance
        self.machine_code: Any = None

    def __call__(self, *arguments: Any) -> Any:
        if self.machine_code is None:
            if self.allowance and (size := len(arguments[0]) + 1) <= self.allowance:
                self.allowance -= size
                with np.errstate(all="ignore"):  # fingerprints overflow on purpose
                    return self.function(*arguments)
            with _lock:
                self.machine_code = self.machine_code or _dispatcher(self.function, self.allocates)
        return self.machine_code(*arguments)

    def __reduce__(self) -> str:
        return self.function.__qualname__


def compiled(function: Callable[..., Any]) -> Any:
    """A loop that Python calls, and that always runs as machine code."""
    return Loop(function)


def compiled_after(items: int) -> Callable[[Callable[..., Any]], Any]:
    """A loop that runs as Python until its first arguments have held so many items in all.

    Choose a tenth of a second's work at most. Both ways must give the same bits, though NumPy's
    scalars stay narrow where Numba's widen: tests/test_parallel.py compares them. The loop fills
    the arrays that it is given, since making one takes longer to compile than most loops do.
    """
    return partial(Loop, allowance=items)


def loop_part(function: Function) -> Function:
    """A function that only loops call. It allocates nothing, and is compiled with them."""
    _new_parts.append(function)
    return function


def _dispatcher(function: Callable[..., Any], allocates: bool) -> Any:
    import numba
    from numba.extending import register_jitable

    _log_compiling()
    while _new_parts:
        register_jitable(**_PLAIN)(_new_parts.pop())
    jit: Any = partial(numba.njit, nogil=True, **(_OPTIONS if allocates else _PLAIN))
    chosen = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    try:
        folder = Path(chosen or _machine_code_folder()) / text_source_digest()
        numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
        dispatcher = jit(cache=True)(function)
    except (RuntimeError, OSError):  # no folder is writable, so each process compiles for itself
        return jit()(function)
    finally:
        numba.config.CACHE_DIR = chosen  # type: ignore[attr-defined]
    with suppress(AttributeError):  # NUMBA_DISABLE_JIT leaves a plain function
        dispatcher._cache._cache_file = _CheckedFiles(dispatcher._cache._cache_file)
    return dispatcher


def _machine_code_folder() -> Path:
    package = Path(__file__).parent
    if os.access(package, os.W_OK):
        return package / "__pycache__"
    make_private_folder(private_cache() / text_source_digest())
    return private_cache()


class _CheckedFiles:
    """Numba's files of one loop. Alone, it runs damaged code, and fails on a full disk."""

    def __init__(self, files: Any) -> None:
        self.files = files

    def load(self, signature: Any) -> Any:
        """None if the loop must be compiled."""
        try:
            if (stored := self.files.load(signature)) is None:
                return None
            checksum, content = stored
            if checksum == hashlib.sha256(content).digest():
                stored_signature, code = pickle.loads(content)
                # Two processes that compile at once can give two signatures the same file.
                return code if stored_signature == signature else None
        except Exception:  # a damaged pickle can raise anything
            self.flush()
        return None

    def save(self, signature: Any, code: Any) -> None:
        from numba.core.serialize import dumps

        content = dumps((signature, code))
        with suppress(Exception):  # a full disk, or a damaged index that cannot be replaced
            self.files.save(signature, (hashlib.sha256(content).digest(), content))

    def flush(self) -> None:
        with suppress(OSError):
            self.files.flush()


@cache
def _log_compiling() -> None:
    """Numba's event is not raised for a loop that it finds on disk."""
    from numba.core import event

    class Listener(event.Listener):
        def on_start(self, event: Any) -> None:
            if str(event.data["dispatcher"].py_func.__module__).startswith("sentweight."):
                logging.getLogger(__name__).info(
                    "Compiling for this machine, which takes some seconds; later runs reuse it."
                )

        def on_end(self, event: Any) -> None:
            pass

    event.register("numba:compile", Listener())


@cache
def text_source_digest() -> str:
    """Changes with the text subpackage's code. Numba sees a change only in a loop's own file."""
    sources = sorted(Path(__file__).with_name("text").rglob("*.py"))
    return hashlib.sha256("".join(map(_code, sources)).encode()).hexdigest()[:16]


def _code(source: Path) -> str:
    """A module without its comments, docstrings and layout."""
    tree = ast.parse(source.read_bytes())
    scopes: list[Any] = [tree]
    for scope in scopes:
        scope.body = [
            statement
            for statement in scope.body
            if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
        ]
        scopes += [each for each in scope.body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    return ast.dump(tree)


@cache
def worker_count() -> int:
    """The cores to use; past eight, the work between batches is the limit."""
    import joblib

    return min(joblib.cpu_count(), 8)


def map_in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """``map`` in order, with only a few results waiting at any time."""
    items = list(items)
    if len(items) < 2 or worker_count() < 2:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(worker_count()) as pool:
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > 2 * worker_count():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def blocks_of(offsets: np.ndarray, size: int) -> list[slice]:
    """Consecutive runs, such as a matrix's rows, in even blocks of at most about ``size`` items.

    >>> blocks_of(np.array([0, 3, 4, 6, 8]), 5)
    [slice(0, 2, None), slice(2, 4, None)]
    """
    n_runs, n_items = len(offsets) - 1, int(offsets[-1])
    if n_items <= size:
        return [slice(0, n_runs)]
    even = np.linspace(0, n_items, math.ceil(n_items / size), endpoint=False)
    edges = np.union1d(np.searchsorted(offsets, even), [n_runs]).tolist()
    return [slice(start, stop) for start, stop in pairwise(edges)]


def side_by_side(first: Callable[[], Item], second: Callable[[], Result]) -> tuple[Item, Result]:
    """Two calls at once, of which the first is made in this thread."""
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(second)
        return first(), other.result()
