"""Compiled loops, and the threads that run them."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import joblib
import numba

Item = TypeVar("Item")
Result = TypeVar("Result")


def compiled(function: Callable[..., Any]) -> Any:
    """Compile a loop on first use, without the GIL, and keep the machine code on disk."""
    chosen = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    folder = Path(chosen or Path(__file__).with_name("__pycache__")) / text_source_digest()
    numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
    try:
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    finally:
        numba.config.CACHE_DIR = chosen  # type: ignore[attr-defined]


@cache
def text_source_digest() -> str:
    """Changes with the text subpackage. Numba sees a change only in a loop's own file."""
    sources = sorted(Path(__file__).with_name("text").rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


@cache
def worker_count() -> int:
    """The cores to use; past eight, the work between batches is the limit."""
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
