"""Telling the folders that runs and lessons write from a user's own, among which they may lie."""

from pathlib import Path

_MARK = ".sentweight-output"


def claim_if_empty(folder: Path) -> None:
    """Make a folder for outputs, and mark it as that unless it holds something else already."""
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.glob("[!.]*")):
        (folder / _MARK).touch()


def is_output_folder(folder: Path) -> bool:
    """Whether it is marked, or has a run's record. Readers of documents pass over such a folder."""
    try:
        if (folder / _MARK).exists():
            return True
        with (folder / "run.json").open("rb") as record:
            return b'"format": "sentweight run ' in record.read(100)
    except OSError:
        return False
