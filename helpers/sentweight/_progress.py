"""One progress bar for terminals and notebooks, silent in logs and in quick work."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


class _NotebookLine:
    """A stream that rewrites one output of the running cell, and so leaves no trace."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        if not text.strip("\r\n\x1b[A"):
            return
        line = {"text/plain": text.strip()}
        if self._handle is None:
            self._handle = display(line, raw=True, display_id=True)
        else:
            self._handle.update(line, raw=True)

    def flush(self) -> None:
        pass


def in_notebook() -> bool:
    """Whether a Jupyter kernel is running this code."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def progress(iterable: Iterable[Any] | None = None, *, description: str, **options: Any) -> tqdm:
    """A tqdm bar that vanishes when it is done; ``options`` are tqdm's."""
    if in_notebook():
        defaults = {"file": _NotebookLine(), "ncols": 90, "position": 0, "mininterval": 0.5}
    else:
        defaults = {"disable": None, "delay": 0.5}
    return tqdm(iterable, desc=description, leave=False, **(defaults | options))
