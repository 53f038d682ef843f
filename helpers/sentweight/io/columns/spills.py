"""Text in columns without a name. It has often spilled from a cell that holds the separator."""

from collections.abc import Iterable, Iterator

from sentweight.io.cells import clean_name
from sentweight.io.columns.chosen import ChosenColumns
from sentweight.io.notices import counted, warn
from sentweight.io.table import Row


def without_spills(
    rows: Iterable[Row], columns: ChosenColumns, separator: str | None
) -> Iterator[Row]:
    """Pass rows on, with a spill put back if the text is the last column; any other is an error."""
    header = columns.header
    texts = columns.positions.get("body") or columns.positions["title"]
    last = max(at for at, name in enumerate(header) if name)
    # Before the first name, a column without one is an index.
    unnamed = [at for at, name in enumerate(header) if not name and any(header[:at])]
    # A spill pushes a row's cells past the last name. A note in the margin stands further off.
    next_to_text = {at + 1 for at in (last, *texts)}
    # If a label stands between two texts, a spill from the first would have displaced it.
    labels = columns.positions.get("label", [])
    first_text = min(texts + columns.positions.get("title", []))
    can_mend = last in texts and all(at < first_text for at in labels)

    mended, spilled, notes = [], [], []
    for place, cells in rows:
        filled = [at for at in unnamed if clean_name(cells[at])]
        if filled and separator and can_mend and filled[0] > last:
            whole = separator.join(cells[last : filled[-1] + 1])
            cells = [*cells[:last], whole, *[""] * len(cells[last + 1 :])]
            mended.append(place)
        elif next_to_text.intersection(filled):
            spilled.append(place)
        elif filled:
            notes.append(place)
        if not spilled:
            yield place, cells
    if spilled:
        raise ValueError(
            f"It has {counted(spilled, 'with text in unnamed columns')}. If that spilled from "
            "another cell, put it back, in quotes in a CSV file. If not, give its column a name."
        )
    if mended:
        warn(f"Joined the text of {counted(mended, 'that spilled into unnamed columns')}.")
    if notes:
        warn(f"Found {counted(notes, 'with a note in an unnamed column')}, which is not read.")
