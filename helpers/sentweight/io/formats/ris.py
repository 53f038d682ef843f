"""RIS, in which reference managers and literature databases export their records."""

import re
from pathlib import Path

from sentweight.io import limits
from sentweight.io.decoding import read_lines
from sentweight.io.notices import Unreadable
from sentweight.io.table import Table

# The usual tag, and then the one of older programs.
_TITLE_TAGS, _BODY_TAGS = ("TI", "T1"), ("AB", "N2")
# As pasted from a page or a word processor, and after the byte-order mark of a file joined on.
_TAG = re.compile(r"^\ufeff?([A-Z][A-Z0-9])[ \xa0]{2}[-–]\s?")

# The lines under each tag.
Record = dict[str, list[str]]


def read_ris(path: Path, encoding: str) -> Table:
    """Open a file as a table of title, body and a column for each other tag."""
    records = _records(path, encoding)
    texts = [[_take(each, _TITLE_TAGS), _take(each, _BODY_TAGS)] for each in records]
    tags = list(dict.fromkeys(tag for record in records for tag in record))
    rows = (
        text + ["; ".join(record.get(tag, ())) for tag in tags]
        for text, record in zip(texts, records, strict=True)
    )
    return Table(["title", "body", *tags], enumerate(rows, 1))


def _records(path: Path, encoding: str) -> list[Record]:
    import rispy

    limits.check_limit("It", path.stat().st_size, limits.LOADED_BYTES, "bytes")
    lines = [_TAG.sub(r"\1  - ", line) for line in read_lines(path, encoding) if line.strip()]
    # Tags keep their names and all are lists: otherwise rispy drops the repeats of one.
    tags = {line[:2] for line in lines if line[2:5] == "  -"} | {"TY", "UK"}
    parser = rispy.RisParser(
        mapping={tag: tag for tag in tags},
        list_tags=tags,
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    records = parser.parse_lines(iter(lines))

    # rispy passes over a record that lacks its first or last line.
    starts, ends = (sum(line.startswith(f"{tag}  -") for line in lines) for tag in ("TY", "ER"))
    if not len(records) == starts == ends > 0:
        raise Unreadable(
            f'It is damaged, or not RIS: {starts:,} records start with "TY  -", and {ends:,} end '
            'with "ER  -". Export it again.'
        )
    return [record | {"TY": [record["TY"]]} for record in records]


def _take(record: Record, tags: tuple[str, ...]) -> str:
    """Remove the first of these tags that has text, and return that."""
    for tag in tags:
        if any(record.get(tag, ())):
            return " ".join(filter(None, record.pop(tag)))
    return ""
