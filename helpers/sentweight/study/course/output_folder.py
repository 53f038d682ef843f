"""Keeping a lesson's outputs apart from another kernel's, and from the documents that it reads."""

import json
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from sentweight._output_folders import claim_if_empty, is_output_folder

# By lesson. Each lasts as long as the kernel, since any later cell may read its files back.
_LOCKS: dict[str, BaseFileLock] = {}


def reserve(folder: Path, number: str) -> None:
    """Have a lesson's files in this folder to this process alone."""
    for place in (folder, *folder.parents):
        if place.is_file():
            raise NotADirectoryError(f"output_dir must be a folder, but {place} is a file.")
    claim_if_empty(folder)
    if earlier := _LOCKS.pop(number, None):
        earlier.release()
    lock = FileLock(folder.resolve() / f".lock-{number}", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise OSError(
            f"Lesson {number} is using {folder} in another kernel. Let that one finish or shut it "
            "down, or choose another output_dir."
        ) from None
    _LOCKS[number] = lock


def check_apart(folder: Path, corpus: Path) -> None:
    """Refuse an output folder whose files would be read as documents of the corpus."""
    folder, corpus = folder.resolve(), corpus.resolve()
    if folder == corpus or (folder.is_relative_to(corpus) and not is_output_folder(folder)):
        raise ValueError(
            f"The results in {folder} would be read as documents of {corpus}. "
            "Choose a new folder as output_dir."
        )


def real_corpora_used(record: Path) -> list[str]:
    """The corpora, samples aside, behind the results that a lesson's record of inputs describes."""
    try:
        return [each["corpus"] for each in json.loads(record.read_bytes()) if not each["sample"]]
    except (OSError, ValueError):
        return []
