"""A lesson in a live kernel: brief errors, a hint when results are stale, and hidden checks."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from sentweight._places import project_path
from sentweight._progress import ipython_shell

_RUN_ALL = "choose Run > Run All Cells"


def tagged_cells(number: str, tag: str) -> list[str]:
    """The source of the cells with this tag in the course's own copy of a lesson."""
    paths = sorted(project_path("notebooks").glob(f"{number}_*.ipynb"))
    cells = json.loads(paths[0].read_bytes())["cells"] if paths else []
    return ["".join(cell["source"]) for cell in cells if tag in cell["metadata"].get("tags", ())]


def parameter_names(number: str) -> list[str]:
    return re.findall(r"(?m)^(\w+) =", "".join(tagged_cells(number, "parameters")))


@contextmanager
def brief_errors() -> Iterator[None]:
    """Have Jupyter show a mistake in the parameters without a traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        lines = [str(error), f"Mend the parameters cell at the top, and {_RUN_ALL}."]
        error._render_traceback_ = lambda: lines  # type: ignore[union-attr]
        raise


class _Watch:
    """Called after each cell: says so if the parameters have changed since the lesson began."""

    def __init__(self, variables: dict[str, Any], names: list[str]) -> None:
        self.variables = variables
        self.values = {name: deepcopy(variables[name]) for name in names if name in variables}

    def changed(self) -> str:
        now = self.variables
        return ", ".join(key for key, was in self.values.items() if repr(now.get(key)) != repr(was))

    def __call__(self, *unused: Any) -> None:
        if changed := self.changed():
            print(f"STALE: {changed} changed, but results are for the old value; {_RUN_ALL}.")


def watch_parameters(number: str) -> None:
    """Watch from now on, in place of an earlier watch."""
    if (shell := ipython_shell()) is None:
        return
    callbacks = shell.events.callbacks["post_run_cell"]
    for earlier in [each for each in callbacks if isinstance(each, _Watch)]:
        shell.events.unregister("post_run_cell", earlier)
        if changed := earlier.changed():
            print(f"New value of {changed}: run every cell below again, in order.")
    shell.events.register("post_run_cell", _Watch(shell.user_ns, parameter_names(number)))
