"""Short lists that people type into a file, an item a line: words, or categories."""

import csv
import re
from pathlib import Path

from sentweight.io import limits
from sentweight.io.cells import clean_name
from sentweight.io.columns.finder import ColumnFinder
from sentweight.io.decoding import decode, detect
from sentweight.io.formats.opening import WORKBOOK_ENDINGS, open_table
from sentweight.text.naming import USUAL_NAMES, key

# A few words are too little to tell every encoding apart, and the taggers read two languages.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp949", "cp1252")
_HEADINGS = {*USUAL_NAMES["label"], "name", "names", "labels", "categories"}
_WORD_HEADINGS = {"words", "keywords", "description", "설명"}
_NAME_AND_WORDS = re.compile(r"(.*)[:：](.*)")
_BULLET = re.compile(r"^[-*•] ")


def typed_lines(path: Path) -> list[str] | None:
    """The lines of a small file, however it was saved; None if it is not plain text."""
    data = path.read_bytes()
    try:
        text = decode(data, detect(data, among=_ENCODINGS) or "utf-8")
    except ValueError:
        return None
    return None if "\0" in text else text.replace("\ufeff", "").splitlines()


def read_categories(path: Path) -> dict[str, str]:
    """Each category's name, and the words about it: after a colon, or in the next cells."""
    try:
        rows = [[clean_name(cell) for cell in row] for row in _rows(path)]
        rows = _below_heading([row for row in rows if any(row)])
        return _categories([list(filter(None, row)) for row in rows if any(row)])
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from None


def _rows(path: Path) -> list[list[str]]:
    ending = path.suffix.lower()
    if ending in WORKBOOK_ENDINGS:
        table = open_table(path, ColumnFinder(header=False), None, None, limits.LOADED_BYTES)
        return [cells for _, cells in table.rows]
    lines = typed_lines(path)
    if lines is None:
        raise ValueError("It is not plain text. Save it as UTF-8, with a category a line.")
    if ending not in (".csv", ".tsv"):
        return [[_unquoted(cell) for cell in line.split("\t")] for line in lines]
    lines = [line for line in lines if line.strip() and not re.fullmatch("sep=.", line)]
    separator = next((each for each in "\t;" if all(each in line for line in lines)), ",")
    separator = "\t" if ending == ".tsv" else separator
    return list(csv.reader((f"{line}\n" for line in lines), delimiter=separator))


def _unquoted(cell: str) -> str:
    """Excel puts quotes around a cell with a comma, even in a text file."""
    quoted = re.fullmatch(r'\s*"((?:[^"]|"")*)"\s*', cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _below_heading(rows: list[list[str]]) -> list[list[str]]:
    """A header that names both columns may stand anywhere, and leaves only those two."""
    for number, row in enumerate(rows):
        names = [at for at, cell in enumerate(row) if key(cell) in _HEADINGS]
        words = [at for at, cell in enumerate(row) if key(cell) in _WORD_HEADINGS]
        if names and words:
            padded = (below + [""] * len(row) for below in rows[number + 1 :])
            return [[cells[names[0]], cells[words[0]]] for cells in padded]
    has_heading = bool(rows) and key(rows[0][0].rstrip(":")) in _HEADINGS
    return rows[1:] if has_heading else rows


def _categories(rows: list[list[str]]) -> dict[str, str]:
    # In a table of names and words, a colon is only a character.
    has_columns = any(len(row) > 1 and not _NAME_AND_WORDS.match(row[0]) for row in rows)
    categories: dict[str, str] = {}
    for row in rows:
        line = ", ".join(row)
        name, words = (row[0], ", ".join(row[1:])) if has_columns else _name_and_words(line)
        if not name:
            raise ValueError(f"The line {line[:60]!r} has no name before its colon.")
        if name in categories:
            raise ValueError(
                f"The category {name[:60]!r} is there twice. If a colon is part of a name, put "
                "another after that name."
            )
        categories[name] = words
    if len(categories) < 2:
        raise ValueError("It must name at least two categories, one a line.")
    return categories


def _name_and_words(line: str) -> tuple[str, str]:
    """The last colon parts them, so that a name can hold one.

    >>> _name_and_words("- Cards: lost: stolen, missing"), _name_and_words("Cards: new:")
    (('Cards: lost', 'stolen, missing'), ('Cards: new', ''))
    """
    line = _BULLET.sub("", line)
    found = _NAME_AND_WORDS.match(line)
    return (_unquoted(found[1].strip()), found[2].strip()) if found else (line, "")
