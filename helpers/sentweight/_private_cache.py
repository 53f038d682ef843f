"""The cache holds the documents' words and embeddings, so only its owner may read it."""

import re
import stat
from contextlib import suppress
from functools import cache
from pathlib import Path

from sentweight._places import cache_directory

_OUR_FILE = re.compile(
    r"((analysis-)?[0-9a-f]{40}|\.partial-[0-9a-f]+)\.npz|embeddings-[0-9a-f]{32}\.sqlite(-journal)?"
    r"|[0-9a-f]{64}\.sha256"
)
_MACHINE_CODE_FOLDER = re.compile(r"[0-9a-f]{16}")


def private_cache() -> Path:
    """The cache's folder. What others could read in it is closed to them, once in a process."""
    folder = cache_directory()
    _close_once(folder)
    return folder


def make_private_folder(folder: Path) -> None:
    """The cache's folder, or one in it. One that exists keeps its mode."""
    for each in (cache_directory(), folder):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def _close_once(folder: Path) -> None:
    _close_folder(folder)


def _close_folder(folder: Path) -> bool:
    """Close our entries; and the folder, if it holds nothing else. Returns whether that is so."""
    try:
        are_ours = [_close_entry(entry) for entry in folder.iterdir()]
        is_shared = folder.stat().st_mode & stat.S_ISVTX  # as /tmp is
    except OSError:
        return False
    if is_shared or not all(are_ours):
        return False
    _close(folder)
    return True


def _close_entry(entry: Path) -> bool:
    """Returns whether the entry is ours."""
    if entry.is_symlink():
        return False
    if entry.name in ("trials", "predictions"):
        return _close_folder(entry)
    if _OUR_FILE.fullmatch(entry.name):
        _close(entry)
        return True
    return bool(_MACHINE_CODE_FOLDER.fullmatch(entry.name))


def _close(path: Path) -> None:
    with suppress(OSError):  # another user's, or on a file system with no modes
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(stat.S_IMODE(mode) & ~0o077)
