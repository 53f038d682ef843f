"""Finding notebooks, and reading what their cells declare."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from sentweight._files import write_text
from sentweight._places import project_path
from sentweight.study.course.word_lists import WORD_LISTS


@dataclass(frozen=True)
class Notebook:
    """A notebook as it was when the run was planned."""

    path: Path
    content: NotebookNode
    defaults: dict[str, Any]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def sources(self) -> list[tuple[str, str]]:
        """What decides the results: the cells, without outputs, ids or metadata."""
        return [(cell.cell_type, cell.source) for cell in self.content.cells]

    @property
    def word_lists(self) -> list[str]:
        """The parameters that take words or their file. Only a lesson gives them that meaning."""
        is_lesson = any("Lesson" in source for kind, source in self.sources if kind == "code")
        return [name for name in WORD_LISTS if is_lesson and name in self.defaults]


def find_notebooks(choices: Iterable[str] = (), folder: Path | None = None) -> list[Notebook]:
    """The notebooks chosen by number, name or path; all those of ``folder`` if none is."""
    folder = folder or project_path("notebooks")
    course = sorted(folder.glob("[0-9]*.ipynb"))
    paths = list(dict.fromkeys(_chosen_path(choice, course) for choice in choices)) or course
    if not paths:
        raise FileNotFoundError(f"There are no notebooks in {folder}.")
    names = [path.stem for path in paths]
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"Two notebooks are called {name}; run them into separate folders.")
    contents = {path: read_notebook(path) for path in paths}
    return [Notebook(path, content, _defaults(path, content)) for path, content in contents.items()]


def read_notebook(path: Path) -> NotebookNode:
    """The content of a notebook file."""
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a Jupyter notebook: {error}") from None


def write_notebook(path: Path, content: NotebookNode) -> None:
    """Write a notebook atomically."""
    write_text(path, nbformat.writes(content) + "\n")


def has_tag(cell: NotebookNode, *tags: str) -> bool:
    """Whether a cell has any of the tags."""
    return not set(tags).isdisjoint(cell.metadata.get("tags", ()))


def _chosen_path(choice: str, course: list[Path]) -> Path:
    given = Path(choice).expanduser()
    if given.suffix == ".ipynb" and given.is_file():
        return given.resolve()
    for path in course:
        number, _, slug = path.stem.partition("_")
        if choice.lower() in {number, number.lstrip("0"), slug, path.stem, path.name}:
            return path.resolve()
    names = [path.stem for path in course]
    nearest = get_close_matches(re.sub(r"\.ipynb$", "", given.name), names, n=1)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"The course has {', '.join(names)}."
    raise FileNotFoundError(f"There is no notebook {choice!r}. {hint}")


def _defaults(path: Path, content: NotebookNode) -> dict[str, Any]:
    cells = [cell for cell in content.cells if has_tag(cell, "parameters")]
    if len(cells) > 1:
        raise ValueError(f"{path.name} has {len(cells)} cells tagged 'parameters'; keep one.")
    try:
        statements = ast.parse(cells[0].source).body if cells else []
        return dict(map(_assignment, statements))
    except (SyntaxError, ValueError) as error:
        raise ValueError(
            f"The parameters cell of {path.name} may hold only lines `name = literal`, where the "
            f"literal is text, a number, True, False or a list of these: {error}"
        ) from None


def _assignment(statement: ast.stmt) -> tuple[str, Any]:
    match statement:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if value:
            try:
                literal = ast.literal_eval(value)
            except (ValueError, TypeError):
                literal = None
            if _is_plain(literal):
                return name, literal
    raise ValueError(f"found `{ast.unparse(statement)}`")


def _is_plain(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_is_plain, value))
    return isinstance(value, str | int | float)
