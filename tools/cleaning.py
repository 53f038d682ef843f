"""A notebook as it is committed or handed out, without the traces of a particular run."""

import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from sentweight._places import cache_directory, data_directory, project_path
from sentweight.study.batch.identity import digest
from sentweight.study.batch.notebooks import has_tag

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
USUAL_PLACES = r"/(?:home|Users|root|tmp|var/folders)/|[A-Z]:\\+Users\\"


def without_outputs(content: NotebookNode, *dropped_tags: str) -> NotebookNode:
    """The cells and their tags, with ids that change only when their text does."""
    cells = [deepcopy(cell) for cell in content.cells if not has_tag(cell, *dropped_tags)]
    repeats: Counter[str] = Counter()
    for cell in cells:
        repeats[cell.source] += 1
        cell.id = digest([cell.source, repeats[cell.source]])[:12]
        kept = {key: cell.metadata[key] for key in ("tags", "jupyter") if cell.metadata.get(key)}
        cell.metadata = nbformat.from_dict(kept)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def with_outputs(source: NotebookNode, executed: NotebookNode) -> NotebookNode:
    """The source notebook with the outputs of its executed copy, as if run by hand."""
    result = without_outputs(source)
    ran = [cell for cell in executed.cells if not has_tag(cell, "injected-parameters")]
    numbers = count(1)
    for cell, twin in zip(result.cells, ran, strict=True):
        if cell.cell_type == "code" and twin.execution_count:
            cell.execution_count = next(numbers)
            cell.outputs = _settled(twin.outputs, cell)
    return result


def output_faults(content: NotebookNode) -> Iterator[str]:
    """What must not be committed: errors, warnings and this machine's paths."""
    for cell in content.cells:
        for output in cell.get("outputs", []):
            where = f"cell [{cell.execution_count}]"
            if output.output_type == "error":
                yield f"{where} raised {output.ename}"
            elif output.get("name") == "stderr":
                yield f"{where} wrote to stderr: {output.text.strip()[:300]}"
            texts = [text for kind, text in output.get("data", {}).items() if "image/" not in kind]
            if path := local_path("\n".join(map(str, [output.get("text", ""), *texts]))):
                yield f"{where} shows the local path {path}"


def local_path(text: str) -> str | None:
    """The first absolute path in ``text`` that belongs to a particular machine."""
    places = (
        *(Path.home(), Path(sys.prefix), Path(tempfile.gettempdir())),
        *(project_path("notebooks").parent, data_directory(), cache_directory()),
    )
    own = [re.escape(str(place.resolve())) + r"\b" for place in places if place.resolve().name]
    found = re.search(rf"(?<![\w.~-])(?:{'|'.join([USUAL_PLACES, *own])})[^\s'\"<,]*", text)
    return found[0] if found else None


def _settled(outputs: list[NotebookNode], cell: NotebookNode) -> list[NotebookNode]:
    """Outputs without what differs from run to run: spent progress bars, breaks in streams, ids."""
    settled: list[NotebookNode] = []
    for output in deepcopy(outputs):
        if output.get("data") == {"text/plain": ""}:
            continue
        if output.output_type == "stream" and settled and settled[-1].get("name") == output.name:
            settled[-1].text += output.text
            continue
        if output.output_type == "execute_result":
            output.execution_count = cell.execution_count
        if html := output.get("data", {}).get("text/html"):
            # pandas gives each styled table a random id.
            for number, name in enumerate(re.findall(r'<table id="(T_[0-9a-f]{5})"', html)):
                html = html.replace(name, f"T_{cell.id}_{len(settled)}_{number}")
            output.data["text/html"] = html
        settled.append(output)
    return settled
