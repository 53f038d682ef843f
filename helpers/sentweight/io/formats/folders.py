"""A folder of files, with one subfolder per category."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from sentweight._progress import progress
from sentweight.io import limits
from sentweight.io.cells import clean_name, clean_text
from sentweight.io.decoding import detect_file, read_lines
from sentweight.io.formats.listing import ABOUT_FILE, File, files_and_hidden, is_maildir
from sentweight.io.formats.pdf import pdf_text
from sentweight.io.formats.ris import read_ris
from sentweight.io.formats.word import word_text
from sentweight.io.mail.mailboxes import is_mailbox, split_mailbox
from sentweight.io.mail.messages import title_and_body
from sentweight.io.notices import Unreadable, counted, listed, warn
from sentweight.io.table import Row, Table

FILE_COLUMNS = ("file", "title", "body")
MAILBOX_ENDINGS = (".mbox", ".mbx")
DOCUMENT_ENDINGS = (".docx", ".pdf")

_NOT_A_TEXT = re.compile(
    r"\.(rtf|docm?|hwpx?|pptx?|xls[xmb]?|od[stp]|msg|csv|tsv|jsonl?|parquet|zip|t?gz|tar|7z|pst"
    r"|png|jpe?g|gif|svg|lnk|url)"
)
_CONTROL_BYTES = bytes([*range(1, 8), *range(14, 26)])
_SPLIT = re.compile(r"(.*[-_ ])?(train|test|dev|val|valid|validation)")


def read_folder(folder: Path, encoding: str | None, *, by_line: bool = False) -> Table:
    """Open a folder as a table of file, title, body and, where it has them, label and split.

    With ``by_line`` and no subfolders, each file is a category and each line of a text a document.
    """
    files, hidden = files_and_hidden(folder)
    size = sum(entry.stat().st_size for _, entry in files if entry.is_file())
    limits.check_limit("The folder", size, limits.LOADED_BYTES, "bytes")
    by_line = by_line and all(len(parts) == 1 for parts, _ in files)
    added, cells_of_files = _file_labels(files) if by_line else _folder_labels(folder, files)

    rows: list[Row] = []
    skipped = []
    shown = progress(files, description="Reading", unit=" files")
    for (parts, entry), added_cells in zip(shown, cells_of_files, strict=True):
        name, path = "/".join(parts), Path(entry.path)
        try:
            found = list(read_file(path, name, encoding, by_line)) if entry.is_file() else []
        except Unreadable as error:
            warn(f"Skipped {name!r}: {error}")
            continue
        except ValueError as error:
            raise ValueError(f"{name!r}: {error}") from None
        if not found:
            skipped.append(name)
        rows.extend((place, cells + added_cells) for place, cells in found)

    if not rows:
        raise ValueError(
            "The folder holds no document that can be read. For a table, give the file's path."
        )
    if skipped:
        warn(f"Skipped {counted(skipped, 'in a format that is not read in a folder')}.")
    if hidden:
        warn(f"Skipped the hidden {listed(hidden)}. To read one, take the dot off its name.")
    if "split" in added:
        rows.sort(key=lambda row: row[1][-1] != "train")
    return Table([*FILE_COLUMNS, *added], rows)


def _folder_labels(folder: Path, files: list[File]) -> tuple[list[str], list[list[str]]]:
    """The columns that subfolders add, and each file's cells, empty where it is in no category."""
    paths = [parts[:-1] for parts, _ in files]
    if not any(paths) or is_maildir(folder):
        return [], [[] for _ in paths]
    splits = _splits({path[0] for path in paths if path})
    if splits and any(path[1:] for path in paths):
        cells = [[clean_name(path[1]), splits[path[0]]] if path[1:] else ["", ""] for path in paths]
        return ["label", "split"], cells
    return ["label"], [[clean_name(path[0]) if path else ""] for path in paths]


def _splits(names: set[str]) -> dict[str, str]:
    """The part of a split that each folder names; nothing if they are categories.

    >>> _splits({"news-test"}), _splits({"load-test", "unit-test"}), _splits({"dev", "test"})
    ({'news-test': 'test'}, {}, {})
    """
    matches = {name: found for name in names if (found := _SPLIT.fullmatch(name.lower()))}
    parts = {name: found[2] for name, found in matches.items()}
    prefixes = {found[1] for found in matches.values()}
    is_split = "train" in parts.values() or list(parts.values()) == ["test"]
    return parts if is_split and len(matches) == len(names) and len(prefixes) == 1 else {}


def _file_labels(files: list[File]) -> tuple[list[str], list[list[str]]]:
    """Each file's name as its label, without the ending unless that alone tells two apart."""
    names = [name for (name,), _ in files]
    stems = [Path(name).stem for name in names]
    labels = stems if len(set(stems)) == len(stems) else names
    return ["label"], [["" if ABOUT_FILE.fullmatch(each) else clean_name(each)] for each in labels]


def read_file(path: Path, name: str, encoding: str | None, by_line: bool = False) -> Iterator[Row]:
    """The file, title and body of each document in a file; nothing for other kinds of file."""
    ending = path.suffix.lower()
    if _NOT_A_TEXT.fullmatch(ending):
        return
    if ending in DOCUMENT_ENDINGS:
        limits.check_limit("It", path.stat().st_size, limits.MESSAGE_BYTES, "bytes")
        text = word_text(path) if ending == ".docx" else pdf_text(path, name)
        title, _, body = clean_text(text).partition("\n")
        yield name, [name, title.strip(), body.lstrip("\n")]
        return
    if ending == ".ris":
        for place, (title, body, *_) in read_ris(path, encoding or detect_file(path)).rows:
            yield f"{name}#{place}", [f"{name}#{place}", title, body]
        return
    if ending != ".eml" and is_mailbox(path):
        messages = split_mailbox(path)
        first = list(islice(messages, 2))
        for number, data in enumerate(chain(first, messages), 1):
            try:
                yield _row(f"{name}#{number}" if first[1:] else name, data, ".eml", encoding)
            except ValueError as error:
                raise ValueError(f"Message {number}: {error}") from None
        return
    size = path.stat().st_size
    if ending in MAILBOX_ENDINGS:
        if size:
            raise ValueError(
                'It does not start as a mailbox does, with a "From " line and a header. '
                "Export it again in the mbox format."
            )
        return
    with path.open("rb") as file:
        start = file.read(1024)
        if ending not in (".txt", ".eml") and _is_binary(start):
            return
        limits.check_limit(
            "It", size, limits.MESSAGE_BYTES, "bytes", "Shorten it, or remove its attachments"
        )
        data = start + file.read()
    if by_line and ending not in (".eml", ".html", ".htm"):
        for number, line in enumerate(read_lines(path, encoding or detect_file(path)), 1):
            if line.strip():
                yield f"{name}#{number}", [f"{name}#{number}", "", line.strip()]
    else:
        yield _row(name, data, ending, encoding)


def _row(name: str, data: bytes, ending: str, encoding: str | None) -> Row:
    return name, [name, *title_and_body(data, ending, encoding, name)]


def _is_binary(start: bytes) -> bool:
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return False
    controls = len(start) - len(start.translate(None, _CONTROL_BYTES))
    # Texts do hold control characters, or a stray NUL, but hardly ever both.
    return b"\0\0" in start or (b"\0" in start and controls > 0)
