"""The results of several runs in one table."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

import pandas as pd

from sentweight._options import check_choice
from sentweight.io.writing.results import read_result
from sentweight.study.batch.record import RECORD, entry_files, read_record
from sentweight.study.course.provenance import TABLES_RECORD, recorded_tables

_ANY_LESSON = TABLES_RECORD.format("*")


def load_results(
    runs: str | PathLike[str] | Iterable[str | PathLike[str]] = "runs", table: str | None = None
) -> pd.DataFrame:
    """Gather the tidy results from the folders of ``sentweight run``, papermill or JupyterLab.

    Parameters
    ----------
    runs : path or list of paths
        Folders of runs, or folders that hold them at any depth.
    table : str, optional
        The name of one file of ``results/``, with or without ``.csv``. By default all are stacked.

    Returns
    -------
    DataFrame
        ``run`` (the run's folder), ``table``, the tables' own columns, and ``param_NAME`` for each
        parameter of the notebook that wrote the row.
    """
    found = [
        (run, path, parameters)
        for run, folder in _run_folders(runs).items()
        for path, parameters in _tables(folder)
    ]
    if not found:
        raise ValueError("No finished notebook of these runs wrote a table of results.")
    if table is not None:
        table = table.removesuffix(".csv")
        check_choice("table", table, sorted({path.stem for _, path, _ in found}))
    frames = [_rows(*each) for each in found if table in (None, each[1].stem)]
    stacked = pd.concat(frames, ignore_index=True)
    return stacked[sorted(stacked, key=lambda column: column.startswith("param_"))]


def _tables(folder: Path) -> Iterator[tuple[Path, dict[str, object]]]:
    """Each table with its parameters. A run's record also knows which notebooks finished."""
    if (entries := read_record(folder)) is not None:
        for entry in entries.values():
            if entry["status"] == "finished":
                for path in entry_files(folder, entry, "results", ".csv"):
                    yield path, entry["parameters"]
        return
    for record in sorted(folder.glob(_ANY_LESSON)):
        recorded = recorded_tables(record)
        for path in sorted(folder.glob("results/*.csv")):
            if path.name in recorded:
                yield path, recorded[path.name]


def _run_folders(runs: str | PathLike[str] | Iterable[str | PathLike[str]]) -> dict[str, Path]:
    names: dict[Path, str] = {}
    for given in [runs] if isinstance(runs, str | PathLike) else runs:
        root = Path(given).expanduser().resolve()
        batches = {path.parent for path in root.rglob(RECORD) if read_record(path.parent)}
        folders = sorted(batches | {path.parent for path in root.rglob(_ANY_LESSON)})
        if not folders:
            raise FileNotFoundError(f"There is no run in {root}; `sentweight run` makes one.")
        for folder in folders:
            names[folder] = root.name if folder == root else folder.relative_to(root).as_posix()
    if len(set(names.values())) < len(names):
        return {folder.as_posix(): folder for folder in names}
    return {name: folder for folder, name in names.items()}


def _rows(run: str, path: Path, parameters: dict[str, object]) -> pd.DataFrame:
    rows = read_result(path).rename(columns={"run": "run_", "table": "table_"})
    rows.insert(0, "table", path.stem)
    rows.insert(0, "run", run)
    for name, value in parameters.items():
        # Tuples, unlike lists, can be grouped by.
        rows[f"param_{name}"] = [tuple(value) if isinstance(value, list) else value] * len(rows)
    return rows
