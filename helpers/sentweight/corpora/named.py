"""The corpora that have names: three real ones and two samples."""

import hashlib
import json
import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import pandas as pd

from sentweight._options import check_choice
from sentweight.corpora.sources import CorpusUnavailable, fetch

REAL_CORPORA = ("20news", "20news-bydate", "petitions")
CORPUS_NAMES = (*REAL_CORPORA, "sample-en", "sample-ko")
COLUMNS = ["title", "body", "label"]


def load_corpus(name: str) -> pd.DataFrame:
    """Load a corpus as a table of ``title``, ``body`` and ``label``."""
    check_choice("corpus", name, CORPUS_NAMES)
    if name not in REAL_CORPORA:
        return _json_lines([Path(__file__).with_name("samples") / f"{name}.jsonl"])[COLUMNS]
    folders = fetch(name)
    if name == "petitions":
        petitions = _json_lines(sorted(folders[0].glob("petitions_????-??")))
        petitions = petitions.rename(columns={"content": "body", "category": "label"})
        petitions = petitions.drop_duplicates("body")
        return petitions.loc[petitions["label"] != "기타", COLUMNS].reset_index(drop=True)
    if name == "20news":
        return _posts(folders[0])
    parts = [_posts(folder)[COLUMNS].assign(split=folder.name.split("-")[-1]) for folder in folders]
    return pd.concat(parts, ignore_index=True)


def open_corpus(name_or_path: str | PathLike[str]) -> pd.DataFrame:
    """Load a corpus by its name."""
    return load_corpus(str(name_or_path))


def default_corpora_available() -> bool:
    """Whether the three real corpora are on disk, after downloading them if that is allowed."""
    try:
        for name in REAL_CORPORA:
            fetch(name)
    except CorpusUnavailable:
        return False
    return True


def corpus_digest(documents: pd.DataFrame) -> str:
    """A SHA-256 of the titles, bodies and labels, in order."""
    digest = hashlib.sha256()
    for row in documents.reindex(columns=COLUMNS).itertuples(index=False):
        for cell in row:
            encoded = b"" if pd.isna(cell) else str(cell).encode("utf-8", "surrogatepass")
            digest.update(len(encoded).to_bytes(8, "big") + encoded)
    return digest.hexdigest()


def _json_lines(paths: Iterable[Path]) -> pd.DataFrame:
    lines = (line for path in paths for line in path.read_bytes().splitlines())
    return pd.DataFrame([json.loads(line) for line in lines if line.strip()])


def _posts(folder: Path) -> pd.DataFrame:
    rows = []
    for group in sorted(path for path in folder.iterdir() if path.is_dir()):
        for path in sorted(group.glob("[0-9]*"), key=lambda path: int(path.name)):
            head, _, body = path.read_bytes().decode("latin-1").partition("\n\n")
            rows.append((_header("Subject", head), body, group.name, _header("Message-ID", head)))
    return pd.DataFrame(rows, columns=[*COLUMNS, "message_id"])


def _header(name: str, head: str) -> str:
    found = re.search(rf"^{name}:(.*(?:\n[ \t].*)*)", head, re.I | re.M)
    return re.sub(r"\s*\n\s*", " ", found[1]).strip() if found else ""
