"""Which existing files a command may replace unasked: only its own, and none with typing in it.

Each ``why_keep_*`` gives the reason to keep a file, to follow its name, or None.
"""

import hashlib
import zipfile
from contextlib import suppress
from pathlib import Path

from sentweight._private_cache import make_private_folder, private_cache

_PAGE_HEAD = "font-src data:; style-src 'unsafe-inline'\">\n<title>"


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


def why_keep_from_suggest(path: Path) -> str:
    return "may hold typed labels"


def why_keep_from_predict(path: Path) -> str | None:
    with suppress(OSError):
        if _note_of(path).is_file():
            return None
    return "is not an output of `predict`, or has been changed since"


def note_predictions(path: Path) -> None:
    """Keep a digest in the cache, since columns cannot show that someone has corrected a cell."""
    with suppress(OSError):  # a full or read-only cache is no error
        note = _note_of(path)
        make_private_folder(note.parent)
        note.touch(0o600)


def _note_of(path: Path) -> Path:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return private_cache() / "predictions" / digest


def _is_page(path: Path, title: str) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        return _PAGE_HEAD + title in file.read(1000)
