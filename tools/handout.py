"""``make handout``: the students' copies of the notebooks, without answers or outputs."""

from pathlib import Path

from nbformat import NotebookNode

from sentweight.study.batch.identity import digest
from sentweight.study.batch.notebooks import find_notebooks, has_tag, read_notebook, write_notebook
from tools.cleaning import without_outputs

_AS_HANDED_OUT = "handout_digest"


def write_handout(target: Path, folder: Path | None = None) -> list[Path]:
    """Write a copy of each notebook of ``folder``, by default the course, into ``target``.

    A copy that someone has worked in is kept. Returns those that were written.
    """
    written = []
    for notebook in find_notebooks(folder=folder):
        path, copy = target / notebook.path.name, _without_answers(notebook.content)
        if path.exists() and not _is_untouched(path, copy):
            print(f"Kept {path}, which may hold answers. For a new copy, move it away.")
            continue
        copy.metadata[_AS_HANDED_OUT] = _cells_digest(copy)
        write_notebook(path, copy)
        written.append(path)
    return written


def _without_answers(content: NotebookNode) -> NotebookNode:
    copy = without_outputs(content, "solution")
    # A check holds the answer, or a way to it.
    for number, cell in enumerate((each for each in copy.cells if has_tag(each, "check")), 1):
        cell.source = f"lesson.check_exercise({number})"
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
