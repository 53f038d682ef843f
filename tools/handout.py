"""``make handout``: the students' copies of the notebooks, without answers or outputs."""

import json
from pathlib import Path

from nbformat import NotebookNode

from sentweight.study.batch.identity import digest
from sentweight.study.batch.notebooks import find_notebooks, has_tag, read_notebook, write_notebook
from tools.cleaning import without_outputs

_AS_HANDED_OUT = "handout_digest"


def write_handout(target: Path, folder: Path | None = None) -> list[Path]:
    """Copy the lessons and assignments of ``folder``, by default the course, into ``target``.

    A copy that someone has worked in is kept. Returns those that were written.
    """
    folder = folder or find_notebooks()[0].path.parent
    written = []
    for source in course_paths(folder):
        content = read_notebook(source)
        # At the same depth as its source, a copy's links lead to the same pages.
        path = target / source.relative_to(folder)
        names = check_names(content)
        if "" in names or len(set(names)) < len(names):
            print(f"Left out {source.name}: give each check cell a tag check:NAME of its own.")
            continue
        copy = without_answers(content)
        if path.exists() and not _is_untouched(path, copy):
            print(f"Kept {path}, which may hold answers. For a new copy, move it away.")
            continue
        copy.metadata[_AS_HANDED_OUT] = _cells_digest(copy)
        write_notebook(path, copy)
        written.append(path)
    return written


def course_paths(folder: Path) -> list[Path]:
    """The lessons, and then the assignments."""
    return sorted(folder.glob("[0-9]*.ipynb")) + sorted(folder.glob("assignments/A[0-9]*.ipynb"))


def check_names(content: NotebookNode) -> list[str]:
    """The name of each check cell, which is empty if it has none."""
    return [_check_name(cell) for cell in content.cells if has_tag(cell, "check")]


def _check_name(cell: NotebookNode) -> str:
    tags = (tag for tag in cell.metadata.tags if tag.startswith("check:"))
    return next(tags, "").removeprefix("check:")


def without_answers(content: NotebookNode) -> NotebookNode:
    """The student's copy: no solutions or outputs, and checks that give nothing away."""
    copy = without_outputs(content, "solution")
    for cell in copy.cells:
        if has_tag(cell, "check"):  # it holds the answer, or a way to it
            cell.source = f"lesson.check_exercise({json.dumps(_check_name(cell))})"
    return copy


def _is_untouched(path: Path, new_copy: NotebookNode) -> bool:
    try:
        content = read_notebook(path)
    except ValueError:
        return False
    return _cells_digest(content) in (content.metadata.get(_AS_HANDED_OUT), _cells_digest(new_copy))


def _cells_digest(content: NotebookNode) -> str:
    return digest([(cell.source, cell.get("outputs")) for cell in content.cells])


if __name__ == "__main__":
    print(f"Wrote {len(write_handout(Path('handout')))} notebooks to handout/")
