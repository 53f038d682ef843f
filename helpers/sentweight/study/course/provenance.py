"""Which parameters made a result. A table belongs to the lesson under which it was computed."""

import ast
import json
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sentweight._files import write_text
from sentweight._progress import ipython_shell

TABLES_RECORD = ".tables-{}.json"  # by lesson: the parameters that made each of its saved tables


class Provenance:
    """A lesson's ``parameters`` and ``corpora``, and the results that it found already made."""

    def __init__(self, parameters: dict[str, Any], defaults: dict[str, Any]) -> None:
        self.parameters = parameters
        self.corpora: list[str] = []
        self._defaults = defaults
        self._first_cell = len(_cells_run())
        self._inherited: dict[int, tuple[weakref.ref[Any], Provenance]] = {}

    def __str__(self) -> str:
        changed = [
            f"{name} = {_as_json(value)}"
            for name, value in self.parameters.items()
            if name != "corpus" and _as_json(value) != _as_json(self._defaults.get(name))
        ]
        corpora = ", ".join(self.corpora) or self.parameters["corpus"]
        return f"{corpora}, with {', '.join(changed) or 'the default parameters'}"

    def inherit(self, earlier: "Provenance", variables: Mapping[str, Any]) -> None:
        """Remember what made the results that a notebook holds as its lesson begins again."""
        for value in variables.values():
            for result in _results_in(value):
                self._inherited[id(result)] = weakref.ref(result), earlier._maker(result)

    def line(self) -> str:
        """What made the results that cells have read since the lesson began."""
        old: dict[Provenance, set[str]] = {}
        for name, value in _read_by(_cells_run()[self._first_cell :]).items():
            for maker in set(map(self._maker, _results_in(value))) - {self}:
                old.setdefault(maker, set()).add(name)
        if not old:
            return f"Run on {self}."
        sources = [f"{', '.join(sorted(names))} came from {maker}" for maker, names in old.items()]
        return (
            f"OLD RESULTS: {'; '.join(sources)}. The lesson has since begun again, on {self}. "
            "Choose Run > Run All Cells."
        )

    def record(self, record: Path, file: str, table: pd.DataFrame) -> None:
        """Put on record the parameters of a table that was saved as ``file``."""
        tables = recorded_tables(record) | {file: self._maker(table).parameters}
        write_text(record, _as_json(tables))

    def _maker(self, result: Any) -> "Provenance":
        if id(result) not in self._inherited:
            return self
        reference, maker = self._inherited[id(result)]
        return maker if reference() is result else self  # a dead object's id is used again


def recorded_tables(record: Path) -> dict[str, dict[str, Any]]:
    """The parameters behind each file of ``results/`` that a lesson's record names."""
    try:
        return dict(json.loads(record.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _results_in(value: Any) -> list[Any]:
    """The tables, arrays, datasets and lessons' objects that a variable is or directly holds."""
    held = value.values() if isinstance(value, dict) else value if type(value) is list else [value]
    return [
        each
        for each in held
        if isinstance(each, pd.DataFrame | pd.Series | np.ndarray)
        or {"lesson", "documents"} & set(getattr(each, "__dict__", ()))
    ]


def _cells_run() -> list[str]:
    shell = ipython_shell()
    return shell.history_manager.input_hist_parsed if shell else []


def _read_by(cells: list[str]) -> dict[str, Any]:
    """The notebook's variables that any of the cells reads without setting."""
    names = {name for cell in cells for name in _free_names(cell)}
    variables = ipython_shell().user_ns if names else {}
    return {name: variables[name] for name in sorted(names & variables.keys())}


def _free_names(cell: str) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(cell)))
    except SyntaxError:
        return set()
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {node.id for node in names} - bound
