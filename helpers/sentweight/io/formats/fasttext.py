"""fastText's format: one document a line, whose labels are the words that start ``__label__``."""

import re
from collections.abc import Iterator
from pathlib import Path

from sentweight.io.decoding import read_lines
from sentweight.io.table import Row, Table

# Files joined end to end leave a byte-order mark at the start of a line.
_LABEL = re.compile(r"(?<![^\s\ufeff])__label__(\S*)\s*")


def is_fasttext(path: Path, encoding: str) -> bool:
    """Whether a file's first line has a label. The format has no ending of its own."""
    with path.open(encoding=encoding, errors="replace") as file:
        start = file.read(1 << 20)
    return bool(_LABEL.search(start.lstrip("\ufeff").lstrip().partition("\n")[0]))


def read_fasttext(path: Path, encoding: str) -> Table:
    """Open a file as a table of body and label. Several labels make a list."""

    def rows() -> Iterator[Row]:
        for number, line in enumerate(read_lines(path, encoding), 1):
            if line := line.strip().strip("\ufeff\x1a"):
                labels = list(dict.fromkeys(filter(None, _LABEL.findall(line))))
                label = labels if len(labels) > 1 else "".join(labels)
                yield number, [_LABEL.sub("", line).strip(), label]

    return Table(["body", "label"], rows())
