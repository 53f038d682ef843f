"""Writing a file so that it is either whole or absent."""

import errno
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from os.path import realpath
from pathlib import Path

_PARTIAL = ".partial-"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def naming_full_disk(name: str | PathLike[str]) -> Iterator[None]:
    """Say what was being written when room ran out, which a failed write does not."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM and (not error.filename or _PARTIAL in str(error.filename)):
            error.filename = str(name)
        raise


@contextmanager
def atomic_path(path: str | PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path, with the same ending, that replaces ``path`` on success.

    An existing file keeps its mode, and a symbolic link is written through.
    """
    target = Path(realpath(path))
    if target.is_dir():
        raise IsADirectoryError(f"{path} is a folder; give the name of a file")
    if target.exists() and not target.is_file():
        raise OSError(f"{path} is a pipe or a device; give the name of a file")
    temporary = target.with_name(f"{_PARTIAL}{secrets.token_hex(6)}{Path(path).suffix}")
    try:
        with naming_full_disk(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists():
                temporary.touch(0o600)  # a private file's new content is never open to others
            yield temporary
        with suppress(FileNotFoundError, PermissionError):  # some file systems have no modes
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        with suppress(FileNotFoundError, NotADirectoryError):
            temporary.unlink()


def write_text(path: str | PathLike[str], text: str) -> None:
    """Write UTF-8 text atomically."""
    with atomic_path(path) as temporary:
        temporary.write_text(text, encoding="utf-8", errors="replace", newline="\n")
