"""A folder of files, with one subfolder per category."""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from sentweight._progress import progress
from sentweight.io import limits
from sentweight.io.cells import clean_name, clean_text
from sentweight.io.mail.mailboxes import is_mailbox, split_mailbox
from sentweight.io.mail.messages import title_and_body
from sentweight.io.notices import counted, warn
from sentweight.io.table import Row, Table

FILE_COLUMNS = ("file", "title", "body")
MAILBOX_ENDINGS = (".mbox", ".mbx")

_SYSTEM_FILE = re.compile(
    r"\..*|~\$.*|.*~|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r|__macosx|__pycache__|@eadir"
    r"|\$recycle\.bin|system volume information|.*:zone\.identifier"
    r"|.*\.msf|table_of_contents|dovecot[-.](?:uid|index|keywords|mailbox).*",
    re.IGNORECASE | re.DOTALL,
)
_NOT_A_TEXT = re.compile(
    r"\.(pdf|rtf|docx?|hwpx?|pptx?|xls[xmb]?|od[stp]|msg|csv|tsv|jsonl?|parquet|zip|t?gz|tar|7z|pst"
    r"|png|jpe?g|gif|svg|lnk|url)"
)
_CONTROL_BYTES = bytes([*range(1, 8), *range(14, 26)])
_SPLIT = re.compile(r"(?:.*[-_ ])?(train|test)", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]+)")

# A file's path below the folder, part by part, and its entry.
File = tuple[tuple[str, ...], os.DirEntry[str]]


def list_files(folder: str | Path, parents: tuple[str, ...] = ()) -> Iterator[File]:
    """The files below a folder, without system files, in one order on every machine."""
    with os.scandir(folder) as entries:
        kept = [entry for entry in entries if not _SYSTEM_FILE.fullmatch(entry.name)]
    for entry in sorted(kept, key=lambda entry: _natural_order(entry.name)):
        parts = (*parents, clean_text(entry.name))
        if not entry.is_dir():
            yield parts, entry
        elif not (entry.is_symlink() and _leads_back(Path(entry.path), len(parts))):
            yield from list_files(entry.path, parts)


def read_folder(folder: Path, encoding: str | None) -> Table:
    """Open a folder as a table of file, title, body and, where it has them, label and split."""
    files = list(list_files(folder))
    size = sum(entry.stat().st_size for _, entry in files if entry.is_file())
    limits.check_limit("The folder", size, limits.LOADED_BYTES, "bytes")
    # A Maildir's own subfolders are not categories.
    is_maildir = all((folder / name).is_dir() for name in ("cur", "new", "tmp"))
    nested = [parts for parts, _ in files if len(parts) > 1]
    has_labels = bool(nested) and not is_maildir
    has_split = has_labels and all(len(each) > 2 and _SPLIT.fullmatch(each[0]) for each in nested)
    header = list(FILE_COLUMNS)
    if has_labels:
        header += ["label", "split"] if has_split else ["label"]

    rows: list[Row] = []
    skipped = []
    for parts, entry in progress(files, description="Reading", unit=" files"):
        name = "/".join(parts)
        try:
            found = list(read_file(Path(entry.path), name, encoding)) if entry.is_file() else []
        except ValueError as error:
            raise ValueError(f"{name!r}: {error}") from None
        if not found:
            skipped.append(name)
        from_folders = _label_and_split(parts[:-1], has_split) if has_labels else []
        rows.extend((place, cells + from_folders) for place, cells in found)

    if not rows:
        raise ValueError(
            "The folder holds no messages or texts. For a table, give the file's path."
        )
    if skipped:
        warn(f"Skipped {counted(skipped, 'in a format other than mail or text')}.")
    if has_split:
        rows.sort(key=lambda row: row[1][-1] != "train")
    return Table(header, rows)


def _label_and_split(folders: tuple[str, ...], has_split: bool) -> list[str]:
    """The cells that a file's folders give. They are empty for a file at the top."""
    if not has_split:
        return [clean_name(folders[0]) if folders else ""]
    label = clean_name(folders[1]) if folders else ""
    split = _SPLIT.sub(r"\1", folders[0]).lower() if label else ""
    return [label, split]


def read_file(path: Path, name: str, encoding: str | None) -> Iterator[Row]:
    """The file, title and body of a text or of each message; nothing for other kinds of file."""
    ending = path.suffix.lower()
    if _NOT_A_TEXT.fullmatch(ending):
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
    yield _row(name, data, ending, encoding)


def _row(name: str, data: bytes, ending: str, encoding: str | None) -> Row:
    try:
        return name, [name, *title_and_body(data, ending, encoding)]
    except RecursionError:
        raise ValueError("Its parts are nested too deeply.") from None


def _is_binary(start: bytes) -> bool:
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return False
    controls = len(start) - len(start.translate(None, _CONTROL_BYTES))
    # Texts do hold control characters, or a stray NUL, but hardly ever both.
    return b"\0\0" in start or (b"\0" in start and controls > 0)


def _leads_back(link: Path, depth: int) -> bool:
    """Whether following a linked folder would come round to the link again."""
    target = link.resolve()
    return any(parent.resolve().is_relative_to(target) for parent in link.parents[:depth])


def _natural_order(name: str) -> tuple[list[str | int], str]:
    pieces = _NUMBER.split(clean_text(name))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name
