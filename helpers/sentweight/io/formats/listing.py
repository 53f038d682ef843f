"""Which of the files below a folder are the user's, and which are a program's."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePath

from sentweight._output_folders import is_output_folder
from sentweight.io.cells import clean_text

ABOUT_FILE = re.compile(r"(readme|licen[cs]e|copying)(\.\w+)?", re.IGNORECASE)

_SYSTEM_NAME = re.compile(
    r"\.[_~#].*|~\$.*|.*~|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r|__macosx|__pycache__|@eadir"
    r"|\$recycle\.bin|system volume information|.*:zone\.identifier"
    r"|.*\.msf|table_of_contents|dovecot[-.](?:uid|index|keywords|mailbox).*"
    # Programs' folders. Many hold copies of the documents, or their deleted versions.
    r"|\.(?:git|github|hg|svn|bzr|dvc|idea|vs|vscode|v?env|tox|conda|ssh|config|local|obsidian"
    r"|history|backups?|te?mp|sync|stfolder|stversions|snapshots?|zfs|recycle|fseventsd"
    r"|appledouble|temporaryitems|notmuch|.*checkpoints|.*cache"
    r"|(?:trash|dropbox|spotlight-|documentrevisions-|sentweight).*)",
    re.IGNORECASE | re.DOTALL,
)
_NUMBER = re.compile(r"([0-9]+)")

# A file's path below the folder, part by part, and its entry.
File = tuple[tuple[str, ...], os.DirEntry[str]]


def list_files(folder: Path) -> list[File]:
    """The user's files below a folder, in one order on every machine."""
    return files_and_hidden(folder)[0]


def files_and_hidden(folder: Path) -> tuple[list[File], list[str]]:
    """`list_files`, and the hidden names that it left out without knowing whose they are.

    A name that starts with a dot, as ".NET" does, is the user's if most of its files have the
    endings of the visible ones.
    """
    files = list(_walk(folder, ()))
    endings = defaultdict(list)
    for parts, _ in files:
        endings[_hidden_name(parts)].append(PurePath(parts[-1]).suffix.lower())
    visible = set(endings.pop("", ()))
    # A Maildir's hidden folders are its sent mail, drafts and so on.
    usual = set() if is_maildir(folder) else visible
    hidden = {
        name
        for name, own in endings.items()
        if visible and 2 * sum(ending in usual for ending in own) <= len(own)
    }
    return [file for file in files if _hidden_name(file[0]) not in hidden], sorted(hidden)


def is_maildir(folder: Path) -> bool:
    return all((folder / name).is_dir() for name in ("cur", "new", "tmp"))


def _walk(folder: str | Path, parents: tuple[str, ...]) -> Iterator[File]:
    with os.scandir(folder) as entries:
        kept = [entry for entry in entries if not _is_system(entry)]
    for entry in sorted(kept, key=lambda entry: _natural_order(entry.name)):
        parts = (*parents, clean_text(entry.name))
        if not entry.is_dir():
            yield parts, entry
        elif not (entry.is_symlink() and _leads_back(Path(entry.path), len(parts))):
            yield from _walk(entry.path, parts)


def _is_system(entry: os.DirEntry[str]) -> bool:
    is_settings = entry.name.rfind(".") == 0 and not entry.is_dir()  # such as .DS_Store
    is_results = entry.is_dir() and is_output_folder(Path(entry.path))
    return is_settings or is_results or bool(_SYSTEM_NAME.fullmatch(entry.name))


def _hidden_name(parts: tuple[str, ...]) -> str:
    """A path as far as its last part that starts with a dot; empty if none does."""
    depths = [depth for depth, part in enumerate(parts, 1) if part.startswith(".")]
    return "/".join(parts[: max(depths, default=0)])


def _leads_back(link: Path, depth: int) -> bool:
    """Whether following a linked folder would come round to the link again."""
    target = link.resolve()
    return any(parent.resolve().is_relative_to(target) for parent in link.parents[:depth])


def _natural_order(name: str) -> tuple[list[str | int], str]:
    pieces = _NUMBER.split(clean_text(name))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name
