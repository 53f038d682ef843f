"""Tables of results, as CSV that is safe in a spreadsheet and that reads back as it was."""

from io import StringIO
from pathlib import Path

import pandas as pd

from sentweight._files import atomic_path
from sentweight.io.writing.formulas import unguarded
from sentweight.io.writing.tables import write_table

# A category called "007" or "NA" is still a name.
_NAMES = dict.fromkeys(("corpus", "category", "label", "term"), str)


def write_result(table: pd.DataFrame, path: Path) -> None:
    """Write a table with Unix line breaks, and the BOM that Excel needs unless it is all ASCII."""
    stream = StringIO(newline="")
    write_table([table], stream)
    text = stream.getvalue()
    with atomic_path(path) as temporary:
        temporary.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig"))


def read_result(path: Path) -> pd.DataFrame:
    """Read a table, without the apostrophes that writing added. Empty cells are missing."""
    table = pd.read_csv(
        path,
        encoding="utf-8-sig",
        dtype=_NAMES,
        keep_default_na=False,
        na_values=[""],
        engine="python",  # the default engine cuts a cell at NUL
    )
    table = table.rename(columns=unguarded)
    for position, (_, cells) in enumerate(table.items()):
        if cells.dtype.kind == "O" and cells.notna().any():
            table.isetitem(position, cells.map(unguarded))
    return table
