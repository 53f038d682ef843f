"""A lesson in a live kernel: brief errors, and hidden checks."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sentweight._places import project_path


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
    except (ValueError, OSError, ImportError) as error:
        lines = [str(error), "Mend the parameters cell at the top, and choose Run > Run All Cells."]
        error._render_traceback_ = lambda: lines  # type: ignore[union-attr]
        raise
