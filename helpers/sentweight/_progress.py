"""One progress bar for terminals and notebooks, silent in logs and in quick work."""

import sys
import threading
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


class _TickingBar(tqdm):
    """Redraws itself through a long step, so that a cell never looks stuck."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._closed = threading.Event()
        super().__init__(*arguments, **options)
        threading.Thread(target=self._tick, daemon=True).start()

    def _tick(self) -> None:
        while not self._closed.wait(2):
            self.refresh()

    def close(self) -> None:
        self._closed.set()
        super().close()


def in_notebook() -> bool:
    """Whether a Jupyter kernel is running this code."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def progress(iterable: Iterable[Any] | None = None, *, description: str, **options: Any) -> tqdm:
    """A tqdm bar that vanishes when it is done; ``options`` are tqdm's."""
    options |= {"desc": description, "leave": False}
    if in_notebook():
        line = {"file": _NotebookLine(), "ncols": 90, "position": 0, "mininterval": 0.5}
        return _TickingBar(iterable, **(line | options))
    return tqdm(iterable, **({"disable": None, "delay": 0.5} | options))
