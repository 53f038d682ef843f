"""Where the real corpora come from, and how they lie on disk."""

from pathlib import Path

from sentweight._places import data_directory

FOLDERS = {
    "20news": ["20_newsgroups"],
    "20news-bydate": ["20news-bydate-train", "20news-bydate-test"],
    "petitions": ["petitions"],
}


class CorpusUnavailable(OSError):
    """A real corpus is not on disk and cannot be downloaded."""


def fetch(name: str) -> list[Path]:
    """The folders of a real corpus."""
    folders = [data_directory() / folder for folder in FOLDERS[name]]
    if not all(folder.is_dir() for folder in folders):
        raise CorpusUnavailable(f"The corpus {name!r} is not in {data_directory()}.")
    return folders
