"""What every format is opened as."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from sentweight.text.naming import SAMPLE_ROWS

_BATCH_CHARACTERS = 20_000_000

# Where a row is (its number, or a file's name), and its cells.
Row = tuple[int | str, list[Any]]


@dataclass(frozen=True)
class Table:
    """A header, and rows of the same width that are read as they are asked for."""

    header: list[str]
    rows: Iterable[Row]
    separator: str | None = None
    """What stood between the cells, in a CSV or TSV file."""


def column(rows: Iterable[Row], position: int) -> list[Any]:
    return [cells[position] for _, cells in rows]


def peek(rows: Iterator[Row]) -> tuple[list[Row], Iterator[Row]]:
    """The first rows, and all. A bad row's error waits, since a wrong header may be its cause."""
    sample: list[Row] = []
    characters = 0

    def failing(error: ValueError) -> Iterator[Row]:
        yield from sample
        raise error

    try:
        for row in rows:
            sample.append(row)
            characters += _characters(row)
            if len(sample) == SAMPLE_ROWS or characters > _BATCH_CHARACTERS:
                break
    except ValueError as error:
        return sample, failing(error)
    return sample, chain(sample, rows)


def batches(rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    """At least one batch, each bounded in rows and in characters."""
    batch: list[Row] = []
    characters = 0
    for row in rows:
        if len(batch) == size or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
        batch.append(row)
        characters += _characters(row)
    yield batch


def _characters(row: Row) -> int:
    _, cells = row
    return sum(len(cell) for cell in cells if isinstance(cell, str))
