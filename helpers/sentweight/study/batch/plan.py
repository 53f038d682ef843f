"""Deciding what will run, where and with what, so that a mistake costs no time."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentweight._output_folders import is_output_folder
from sentweight.study.batch.identity import digest
from sentweight.study.batch.notebooks import Notebook, find_notebooks
from sentweight.study.batch.parameters import check_names, notebook_values, resolve_paths
from sentweight.study.batch.record import OUTPUT_FOLDERS, check_folder
from sentweight.study.batch.sets import read_sets


@dataclass
class Job:
    """A notebook, and the values that replace its defaults."""

    notebook: Notebook
    values: dict[str, Any]
    lacks_komoran: bool = False
    """Whether MeCab-ko stands in for it, unasked."""

    @property
    def parameters(self) -> dict[str, Any]:
        """Every parameter that the notebook will see, but for the output folder."""
        merged = self.notebook.defaults | self.values
        return {name: value for name, value in merged.items() if name != "output_dir"}


@dataclass
class Run:
    """The jobs that share one set of parameters and one folder."""

    folder: Path
    jobs: list[Job]
    force: bool = False
    """Whether to replace what would otherwise be kept."""


def plan_runs(
    choices: Sequence[str] = (),
    given: Mapping[str, Any] | None = None,
    sets_file: Path | None = None,
    output: Path | None = None,
    force: bool = False,
) -> list[Run]:
    """One run, or one per set of ``sets_file``. ``given`` is text and overrides the sets."""
    listed, sets = read_sets(sets_file) if sets_file else ([], {})
    notebooks = find_notebooks(choices or listed)
    given = resolve_paths(given or {}, Path.cwd(), notebooks)
    if sets_file is None:
        folder = output or Path("runs", _folder_name(given))
        return [plan_run(notebooks, given, folder, force)]

    check_names(given, notebooks)
    parent = output or Path("runs", sets_file.stem)
    runs = []
    for name, values in sets.items():
        try:
            merged = resolve_paths(values | given, sets_file.resolve().parent, notebooks)
            runs.append(plan_run(notebooks, merged, parent / name, force))
        except ValueError as error:
            raise ValueError(f"In the set {name!r} of {sets_file}: {error}") from None
    return runs


def plan_run(
    notebooks: Sequence[Notebook], given: Mapping[str, Any], folder: Path, force: bool = False
) -> Run:
    """A run of ``notebooks`` in which each gets those of the parameters that it has."""
    check_names(given, notebooks)
    jobs = [Job(notebook, notebook_values(given, notebook)) for notebook in notebooks]
    check_folder(folder, force)
    _check_apart(folder, given.get("corpus"))
    for notebook in notebooks:
        if notebook.path.parent == (folder / "notebooks").resolve():
            raise ValueError(f"The run would overwrite {notebook.path}; choose another with -o.")
    return Run(folder, jobs, force)


def _check_apart(folder: Path, corpus: Any) -> None:
    """Refuse a folder in which the run would replace documents, or hide them from their reader."""
    if corpus is None or not Path(corpus).is_absolute():
        return
    corpus, folder = Path(corpus), folder.resolve()
    among_outputs = any(corpus.is_relative_to(folder / name) for name in OUTPUT_FOLDERS)
    holds_documents = folder.is_relative_to(corpus) and any(folder.glob("[!.]*"))
    if among_outputs or folder == corpus or (holds_documents and not is_output_folder(folder)):
        raise ValueError(f"{folder} holds documents of {corpus}; choose another folder with -o.")


def _folder_name(given: Mapping[str, Any]) -> str:
    """A name that the same parameters always get, and no others do."""
    # Where the work is done does not change the results.
    deciding = {name: given[name] for name in sorted(given) if name not in {"n_jobs", "scheduler"}}
    if not deciding:
        return "default"
    words = [f"{name}-{Path(str(value)).name}" for name, value in deciding.items()]
    readable = re.sub(r"[^\w.-]+", "-", "_".join(words))[:60]
    return f"{readable}_{digest(deciding)[:6]}"
