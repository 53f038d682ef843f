"""A run's folder, and its record of what ran there: ``run.json``."""

import json
from pathlib import Path
from typing import Any

from sentweight._files import write_text
from sentweight.datasets.named import SAMPLE_CORPORA

RECORD = "run.json"
LOCK = ".lock"
FORMAT = "sentweight run 1"
# The folders that one lesson has to itself. In the others, a file begins with its lesson's number.
_OWNERS = {"documents": "12", "paper": "13"}
OUTPUT_FOLDERS = ("figures", "results", "inputs", *_OWNERS)
SAMPLE_WORDS = ("samples", *SAMPLE_CORPORA)

Entry = dict[str, Any]


def read_record(folder: Path) -> dict[str, Entry] | None:
    """The entry of each notebook, or None if the folder holds no readable record of a run."""
    try:
        content = json.loads((folder / RECORD).read_bytes())
        return content["notebooks"] if content["format"] == FORMAT else None
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def write_record(folder: Path, entries: dict[str, Entry]) -> None:
    """Replace the folder's record."""
    content = {"format": FORMAT, "notebooks": dict(sorted(entries.items()))}
    write_text(folder / RECORD, json.dumps(content, indent=2, ensure_ascii=False) + "\n")


def check_folder(folder: Path, force: bool = False) -> None:
    """Raise unless the folder is new, empty or a run's, since a run replaces files in it."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file; a run needs a folder.")
    if not force and folder.exists() and read_record(folder) is None and any(folder.glob("[!.]*")):
        raise FileExistsError(
            f"{folder} holds files but no readable {RECORD}, so it is not a run's folder. "
            "Choose a new or empty one with -o, or write among its files with --force."
        )


def output_times(folder: Path) -> dict[str, int]:
    """When each file that notebooks write was last changed, by its path within the folder."""
    return {
        path.relative_to(folder).as_posix(): path.stat().st_mtime_ns
        for name in OUTPUT_FOLDERS
        for path in (folder / name).rglob("[!.]*")  # not another notebook's half-written file
        if path.is_file()
    }


def belongs_to(file: str, numbers: tuple[str, ...]) -> bool:
    """Whether a file of `output_times` is one that the lessons of these numbers write."""
    path = Path(file)
    return _OWNERS.get(path.parts[0], path.name).startswith(numbers)


def entry_files(folder: Path, entry: Entry, kind: str, suffix: str = "") -> list[Path]:
    """The files that a notebook wrote straight into one of the output folders."""
    paths = (folder / name for name in entry["files"] if name.endswith(suffix))
    return [path for path in paths if path.parent == folder / kind]


def used_only_samples(entry: Entry) -> bool:
    """Whether all the documents that a notebook read are the model-written samples."""
    if entry["inputs"]:
        return all(corpus.get("sample") for corpus in entry["inputs"])
    return entry["parameters"].get("corpus") in SAMPLE_WORDS


def real_corpora(entry: Entry) -> list[str]:
    """The names of the corpora that a notebook read, the samples aside."""
    return [corpus["corpus"] for corpus in entry["inputs"] if not corpus.get("sample")]
