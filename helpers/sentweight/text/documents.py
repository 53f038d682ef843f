"""The forms that documents may come in, brought to one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

_FORMS = "a DataFrame with title and body, a sequence of (title, body), or a sequence of strings"
_HANGUL = re.compile("[가-힣]")
_LATIN = re.compile("[A-Za-z]")


@dataclass(frozen=True, eq=False, repr=False)
class Documents:
    """Titles and bodies, as two object arrays of strings."""

    titles: np.ndarray
    bodies: np.ndarray

    def __len__(self) -> int:
        return len(self.bodies)

    def __getitem__(self, rows: Any) -> "Documents":
        return Documents(self.titles[rows], self.bodies[rows])

    def batches(self, characters: int) -> Iterator["Documents"]:
        """Consecutive runs of about so many characters; one empty run if there is no document."""
        start = size = 0
        for row, (title, body) in enumerate(zip(self.titles, self.bodies, strict=True)):
            if size >= characters:
                yield self[start:row]
                start, size = row, 0
            size += len(title) + len(body)
        yield self[start:]

    @property
    def n_characters(self) -> int:
        return sum(map(len, self.titles)) + sum(map(len, self.bodies))


def as_documents(X: Any) -> Documents:
    """Accept any documented form of ``X``; a missing cell is an empty text.

    >>> documents = as_documents([("Brakes", "They squeal."), (None, "No title.")])
    >>> documents.titles.tolist()
    ['Brakes', '']
    """
    if isinstance(X, pd.DataFrame):
        return _from_table(X)
    if isinstance(documents := getattr(X, "documents", X), Documents):
        return documents
    refused = (str, bytes, Mapping, PathLike, set)
    if isinstance(X, refused) or sparse.issparse(X) or not isinstance(X, Iterable):
        raise ValueError(
            f"X must be {_FORMS}, not a {type(X).__name__}. Put a single document in a list."
        )
    pairs = [_as_pair(row, document) for row, document in enumerate(X)]
    return Documents(_texts(pair[0] for pair in pairs), _texts(pair[1] for pair in pairs))


def detect_language(documents: Documents) -> str:
    """``"ko"`` if Hangul makes a fifth of the letters in an even sample, else ``"en"``."""
    sample = documents[:: max(1, len(documents) // 400)]
    text = " ".join(text[:400] for text in (*sample.titles, *sample.bodies))
    hangul = len(_HANGUL.findall(unicodedata.normalize("NFC", text)))
    return "ko" if hangul and 4 * hangul >= len(_LATIN.findall(text)) else "en"


def _from_table(table: pd.DataFrame) -> Documents:
    columns = list(table.columns)
    if columns.count("body") != 1 or columns.count("title") > 1:
        raise ValueError(
            f"The DataFrame needs one column 'body' and may have one 'title'; it has {columns}."
        )
    titles = table["title"].tolist() if "title" in columns else [""] * len(table)
    return Documents(_texts(titles), _texts(table["body"].tolist()))


def _as_pair(row: int, document: Any) -> Any:
    if not isinstance(document, tuple | list | np.ndarray):
        return "", document
    if len(document) != 2:
        raise ValueError(f"Document {row} has {len(document)} parts; X must be {_FORMS}.")
    return document


def _texts(cells: Iterable[Any]) -> np.ndarray:
    return np.array([cell if type(cell) is str else _text(cell) for cell in cells], dtype=object)


def _text(cell: Any) -> str:
    if isinstance(cell, bytes) or not pd.api.types.is_scalar(cell):
        raise ValueError(f"A title or body must be text, not {type(cell).__name__}.")
    return "" if pd.isna(cell) else str(cell)
