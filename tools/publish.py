"""``make publish``: run the full protocol and rewrite the committed outputs from it."""

import argparse
import json
import os
import platform
import sys
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode

from sentweight import datasets, text
from sentweight._files import atomic_path, write_text
from sentweight._places import data_directory
from sentweight.study.batch.notebooks import Notebook, find_notebooks, read_notebook, write_notebook
from sentweight.study.batch.plan import plan_run
from sentweight.study.batch.record import RECORD, Entry, entry_files, read_record, used_only_samples
from sentweight.study.batch.resources import KONLPY_REMEDY
from sentweight.study.batch.runner import run_all
from tools.cleaning import local_path, output_faults, with_outputs

# A run's output folder, the ending of the files taken from it, and where they are committed.
DESTINATIONS = (("figures", ".png", "figures"), ("results", ".csv", "data/results"))
PUBLISHED_FIELDS = ("seconds", "parameters", "inputs", "versions", "notebook_digest")
# This lesson has only a sample to stand for the reader's documents.
OWN_DOCUMENTS = "12_your_own_documents"


def publish(root: Path, choices: Sequence[str] = ()) -> int:
    """Run the chosen notebooks of a checkout, all by default, and install what they wrote."""
    notebooks = find_notebooks(choices, root / "notebooks")
    for notebook in notebooks:
        if notebook.path.parent != (root / "notebooks").resolve():
            raise ValueError(f"{notebook.path} is not one of the course's notebooks.")
    if not datasets.default_corpora_available():
        raise OSError(
            "Results are published from the real corpora only, and those cannot be had. "
            f"Allow downloads, or put copies in {data_directory()}."
        )
    if any("load_further" in source for each in notebooks for _, source in each.sources):
        datasets.load_corpus("reuters-r52")  # a lesson would go on without it
    if not text.konlpy_available():
        raise OSError(f"Korean results are published from Komoran only. {KONLPY_REMEDY}.")

    given = {"grid": "full"} if any("grid" in each.defaults for each in notebooks) else {}
    run = plan_run(notebooks, given, root / "runs" / "publish")
    if status := run_all([run]):
        return status
    _install(notebooks, run.folder, root)

    from tools.pages import refresh_pages

    refresh_pages(root)
    print(f"Published {', '.join(notebook.name for notebook in notebooks)}.")
    return 0


def _install(notebooks: Sequence[Notebook], folder: Path, root: Path) -> None:
    """Check everything first, so that a fault leaves the checkout as it was."""
    entries = read_record(folder) or {}
    cleaned, faults = {}, []
    for notebook in notebooks:
        executed = read_notebook(folder / "notebooks" / notebook.path.name)
        content = cleaned[notebook.path] = with_outputs(notebook.content, executed)
        found = _faults(notebook, content, entries[notebook.name], folder)
        faults += [f"  {notebook.name}: {fault}" for fault in found]
    if faults:
        raise ValueError("\n".join(["Nothing was published.", *faults]))

    for notebook in notebooks:
        write_notebook(notebook.path, cleaned[notebook.path])
        _install_files(notebook, entries[notebook.name], folder, root)
    _install_record({notebook.name: entries[notebook.name] for notebook in notebooks}, root)


def _faults(notebook: Notebook, content: NotebookNode, entry: Entry, folder: Path) -> list[str]:
    faults = list(output_faults(content))
    if find_notebooks([str(notebook.path)])[0].sources != notebook.sources:
        faults.append("it was edited during the run; publish again")
    if used_only_samples(entry) and notebook.name != OWN_DOCUMENTS:
        faults.append("it ran on the samples")
    texts = {
        path.name: path.read_text(encoding="utf-8")
        for path in entry_files(folder, entry, "results", ".csv")
    }
    texts["its record"] = json.dumps([entry[field] for field in PUBLISHED_FIELDS])
    for name, held in texts.items():
        if path := local_path(held):
            faults.append(f"{name} holds the local path {path}")
    return faults


def _install_files(notebook: Notebook, entry: Entry, folder: Path, root: Path) -> None:
    number = notebook.name.partition("_")[0]
    for kind, suffix, destination in DESTINATIONS:
        pattern = f"{number}_*{suffix}"
        fresh = {
            path.name: path for path in entry_files(folder, entry, kind) if path.match(pattern)
        }
        for name, path in fresh.items():
            with atomic_path(root / destination / name) as temporary:
                # A run's tables are for Excel too; the committed ones are plain UTF-8.
                temporary.write_bytes(path.read_bytes().removeprefix(BOM_UTF8))
        for old in (root / destination).glob(pattern):
            if old.name not in fresh:
                old.unlink()


def _install_record(entries: dict[str, Entry], root: Path) -> None:
    path = root / "data" / "results" / RECORD
    published = json.loads(path.read_bytes())["notebooks"] if path.exists() else {}
    machine = {"system": platform.system(), "cpu": platform.machine(), "cores": os.cpu_count()}
    for name, entry in entries.items():
        published[name] = {field: entry[field] for field in PUBLISHED_FIELDS} | {"machine": machine}
    kept = {
        name: entry
        for name, entry in sorted(published.items())
        if (root / "notebooks" / f"{name}.ipynb").exists()
    }
    write_text(path, json.dumps({"notebooks": kept}, indent=2, ensure_ascii=False) + "\n")


def main() -> int | str:
    """Publish in this checkout."""
    parser = argparse.ArgumentParser(prog="python -m tools.publish", description=__doc__)
    parser.add_argument("notebooks", nargs="*", metavar="NOTEBOOK", help="only these; default all")
    choices = parser.parse_args().notebooks
    try:
        return publish(Path(__file__).resolve().parents[1], choices)
    except (ValueError, OSError) as error:
        return str(error)
    except KeyboardInterrupt:
        return "Interrupted. The same command resumes."


if __name__ == "__main__":
    sys.exit(main())
