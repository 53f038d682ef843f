"""``make handout``: the students' copies of the notebooks, without answers or outputs."""

from pathlib import Path

from sentweight.study.batch.notebooks import find_notebooks, has_tag, write_notebook
from tools.cleaning import without_outputs


def write_handout(target: Path, folder: Path | None = None) -> list[Path]:
    """Write a copy of each notebook of ``folder``, by default the course, into ``target``."""
    copies = {target / each.path.name: each.content for each in find_notebooks(folder=folder)}
    for path, content in copies.items():
        copy = without_outputs(content, "solution")
        # A check holds the answer, or a way to it.
        for number, cell in enumerate((each for each in copy.cells if has_tag(each, "check")), 1):
            cell.source = f"lesson.check_exercise({number})"
        write_notebook(path, copy)
    return list(copies)


if __name__ == "__main__":
    print(f"Wrote {len(write_handout(Path('handout')))} notebooks to handout/")
