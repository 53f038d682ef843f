"""Tables of results, as CSV that is safe in a spreadsheet and that reads back as it was."""

from pathlib import Path

import pandas as pd

from sentweight._files import atomic_path
from sentweight.io.writing.formulas import unguarded
from sentweight.io.writing.tables import write_table

# A category called "007" or "NA" is still a name.
_NAMES = dict.fromkeys(("corpus", "category", "label", "term"), str)


def write_result(table: pd.DataFrame, path: Path) -> None:
    """Write a table, with no BOM and with Unix line breaks."""
    with atomic_path(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        write_table([table], file)


def read_result(path: Path) -> pd.DataFrame:
    """Read a table, without the apostrophes that writing added. Empty cells are missing."""
    # The default engine cuts a cell at NUL.
    table = pd.read_csv(path, dtype=_NAMES, keep_default_na=False, na_values=[""], engine="python")
    table = table.rename(columns=unguarded)
    for position, (_, cells) in enumerate(table.items()):
        if cells.dtype.kind == "O" and cells.notna().any():
            table.isetitem(position, cells.map(unguarded))
    return table
