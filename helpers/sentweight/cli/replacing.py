"""Which existing files a command may replace unasked: only its own, and none with typing in it.

Each ``why_keep_*`` gives the reason to keep a file, to follow its name, or None.
"""

import hashlib
import os
import re
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path

from sentweight._files import atomic_path
from sentweight._private_cache import make_private_folder, private_cache

_PAGE_HEAD = "font-src data:; style-src 'unsafe-inline'\">\n<title>"
_PREDICTED_COLUMNS = re.compile(
    r"\tpredicted(_\d+|)\tconfidence\1(\tfamiliarity\1\tsure\1)?(\talternatives\1)?\Z"
)


def why_keep_from_train(path: Path) -> str | None:
    from sentweight.categorizer.storage.archive import Archive

    try:
        with zipfile.ZipFile(path) as file:
            Archive(file).header()
    except Exception:  # a damaged zip is reported in a dozen ways
        return "is not a sentweight model"
    return None


def why_keep_from_evaluate(path: Path) -> str | None:
    return None if _is_page(path, "Evaluation of ") else "is not a report of `evaluate`"


def why_keep_from_explain(path: Path) -> str | None:
    return None if _is_page(path, "Predictions for ") else "is not a page of `explain`"


def why_keep_from_review(path: Path) -> str:
    return "may hold corrected labels"


def why_keep_from_predict(path: Path) -> str | None:
    try:
        written = _digest_note(path).read_text("ascii")
    except (OSError, ValueError):  # written on another machine, or not by predict
        return None if _ends_with_predictions(path) else "is not an output of `predict`"
    return None if written == _digest(path) else "has been changed since `predict` wrote it"


def note_predictions(path: Path) -> None:
    """Keep a digest in the cache, since columns cannot show that someone has corrected a cell."""
    note = _digest_note(path)
    with suppress(OSError):  # a full or read-only cache is no error
        note.unlink(missing_ok=True)
        make_private_folder(note.parent)
        with atomic_path(note) as temporary:
            temporary.touch(0o600)
            temporary.write_text(_digest(path), "ascii")


def _digest_note(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(path)).hexdigest()
    return private_cache() / "predictions" / f"{name}.sha256"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_page(path: Path, title: str) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        return _PAGE_HEAD + title in file.read(1000)


def _ends_with_predictions(path: Path) -> bool:
    """Whether the last columns are those that ``predict`` adds."""
    from sentweight.io import limits
    from sentweight.io.columns.finder import ColumnFinder
    from sentweight.io.formats.opening import open_table

    try:
        with warnings.catch_warnings(action="ignore"):
            table = open_table(
                path, ColumnFinder(header=True), "utf-8", None, limits.STREAMED_BYTES
            )
    except ValueError:
        return False
    return bool(_PREDICTED_COLUMNS.search("\t".join(table.header)))
