"""JSON, JSON Lines and Parquet: formats whose rows carry their column names."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from sentweight.io import limits
from sentweight.io.cells import clean_name
from sentweight.io.columns.finder import ColumnFinder
from sentweight.io.decoding import read_lines
from sentweight.io.notices import listed
from sentweight.io.table import Row, Table


def _decimal(written: str) -> float | str:
    """A number, or its text where a final zero may tell it from another, as in a code.

    >>> [_decimal(each) for each in ("1.1", "1.10", "1.0")]
    [1.1, '1.10', 1.0]
    """
    return written if re.fullmatch(r"-?\d+\.0*[1-9]\d*0", written) else float(written)


# Not strict, so that a raw tab or line break inside a string is kept.
_DECODER = json.JSONDecoder(strict=False, parse_float=_decimal)
_SPACE = re.compile(r"[\s\ufeff]*")


def read_json_lines(path: Path, encoding: str, finder: ColumnFinder) -> Table:
    """Open a file of one JSON object a line, or ordinary JSON saved under that ending."""
    top = list(islice(filter(None, map(str.strip, read_lines(path, encoding))), 2))
    if len(top) < 2 or top[0].startswith("[") or top[0] == "{":
        return read_json(path, encoding, finder)

    def records() -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(read_lines(path, encoding), 1):
            for value in _values(line.rstrip(), number):
                yield number, value

    return _from_records(records)


def read_json(path: Path, encoding: str, finder: ColumnFinder) -> Table:
    """Open a JSON file: a list of objects, bare or wrapped, or a table as pandas writes it."""
    limits.check_limit("It", path.stat().st_size, limits.LOADED_BYTES, "bytes")
    values = list(_values("".join(read_lines(path, encoding, limits.LOADED_BYTES)), 1))
    return _from_value(values[0] if len(values) == 1 else values, finder)


def read_parquet(path: Path, most_bytes: int) -> Table:
    """Open a Parquet file."""
    import pyarrow.parquet as pq

    damaged = "It is not a readable Parquet file"
    try:
        metadata = pq.read_metadata(path)
        header = metadata.schema.to_arrow_schema().names
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"{damaged} ({clean_name(error)})") from None
    size = sum(
        metadata.row_group(group).total_byte_size for group in range(metadata.num_row_groups)
    )
    limits.check_limit("The unpacked table", size, most_bytes, "bytes")

    def rows() -> Iterator[list[Any]]:
        try:
            with pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
                for batch in file.iter_batches(batch_size=1000, use_threads=False):
                    columns = [_cells(column) for column in batch.columns]
                    yield from map(list, zip(*columns, strict=True))
        except (pa.ArrowException, OSError) as error:
            raise ValueError(f"{damaged} ({clean_name(error)})") from None

    return Table([clean_name(name) for name in header], enumerate(rows(), 1))


def _cells(column: pa.Array) -> list[Any]:
    """A column's values. A date that Python cannot hold, such as "infinity", stays as text."""
    try:
        return column.to_pylist()
    except (OverflowError, ValueError):
        if len(column) > 1:
            return [_cells(column[row : row + 1])[0] for row in range(len(column))]
        if pa.types.is_nested(column.type):
            return [" ".join(column.to_string().split())]
        return column.cast(pa.string()).to_pylist()


def _values(text: str, first_line: int) -> Iterator[Any]:
    """The JSON values that follow one another in a text."""
    position = 0
    while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, position = _DECODER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise ValueError(
                f"Line {first_line + error.lineno - 1} is not valid JSON "
                f"({error.msg}: column {error.colno})."
            ) from None
        except RecursionError:
            raise ValueError("Its JSON is nested too deeply.") from None
        yield value


def _from_value(value: Any, finder: ColumnFinder) -> Table:
    if isinstance(value, list):
        if value and all(isinstance(row, list) for row in value):
            table = finder.below_header(enumerate(value, 1))
            return _from_lists(table.header, table.rows)
        return _from_records(lambda: enumerate(value, 1))
    if not isinstance(value, dict):
        raise ValueError("It holds a single value, not a list of documents.")
    if isinstance(value.get("columns"), list) and _is_list_of(value.get("data"), list):
        return _from_lists(value["columns"], enumerate(value["data"], 1))
    return _from_object(value, finder)


def _from_object(value: dict[str, Any], finder: ColumnFinder) -> Table:
    """The table in an object that wraps its rows, holds its columns, or is one document."""
    members = list(value.values())

    # {"tickets": [row, row]}
    wrapped = {key: rows for key, rows in value.items() if _is_list_of(rows, dict)}
    likely = [key for key, rows in wrapped.items() if finder.names_text(rows[0])]
    if len(likely) > 1:
        raise ValueError(f"It holds several lists of documents, {listed(likely)}; keep one a file.")
    if likely:
        return _from_value(wrapped[likely[0]], finder)

    # {column: {index: cell}}, which is pandas' default
    if _is_list_of(members, dict) and finder.names_text(value):
        index = dict.fromkeys(key for column in members for key in column)
        rows = ([column.get(key) for column in members] for key in index)
        return _from_lists(list(value), enumerate(rows, 1))

    # {column: [cell, cell]}
    if _is_list_of(members, list) and len(set(map(len, members))) == 1 and not wrapped:
        return _from_lists(list(value), enumerate(map(list, zip(*members, strict=True)), 1))

    # {index: row}, or a wrapper around any of these
    if not finder.names_text(value):
        if _is_list_of(members, dict) and finder.names_text(members[0]):
            return _from_value(members, finder)
        nested = list(wrapped.values()) or [inner for inner in members if isinstance(inner, dict)]
        if len(nested) == 1:
            return _from_value(nested[0], finder)
    return _from_value([value], finder)


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)


def _from_lists(header: list[Any], rows: Iterable[Row]) -> Table:
    rows = list(rows)
    for number, cells in rows:
        if len(cells) != len(header):
            raise ValueError(f"Row {number} has {len(cells)} cells, not {len(header)}.")
    return Table([clean_name(name) for name in header], rows)


def _from_records(records: Callable[[], Iterator[tuple[int, Any]]]) -> Table:
    """A table of every key that occurs. Two passes, since the last row may bring a new one."""
    keys = list(dict.fromkeys(key for row in records() for key in _record(*row)))
    if not keys:
        raise ValueError("It is empty.")
    rows = ((number, list(map(_record(number, row).get, keys))) for number, row in records())
    return Table([clean_name(key) for key in keys], rows)


def _record(number: int, value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    if isinstance(value, str):
        return {"text": value}
    if value is None:
        return {}
    raise ValueError(f"Row {number} is not a JSON object.")
