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
    """The source of the cells with this tag in the course's own copy of a lesson or assignment."""
    course, pattern = project_path("notebooks"), f"{number}_*.ipynb"
    paths = [*course.glob(pattern), *course.glob(f"assignments/{pattern}")]
    paths.sort(key=lambda path: path.stem)  # the original before its "-Copy1"
    cells = json.loads(paths[0].read_bytes())["cells"] if paths else []
    return ["".join(cell["source"]) for cell in cells if tag in cell["metadata"].get("tags", ())]


def run_check(number: str, name: str, variables: dict[str, Any]) -> None:
    """Run the course's cell that is tagged ``check:name`` on a copy of a student's variables."""
    sources = tagged_cells(number, f"check:{name}")
    if len(sources) != 1:
        print(
            f"Not checked: the course has no check called {name!r}, so this handout is out of "
            "date. Move it away, make it again with `make handout`, and copy your answers over."
        )
        return
    try:
        exec(sources[0], dict(variables))
    except NameError as error:
        print(f"Not checked: {error}. Run the cells above first.")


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
