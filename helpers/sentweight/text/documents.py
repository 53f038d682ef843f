"""The forms that documents may come in, brought to one."""

import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sentweight.text.label_copies import repeats_labels
from sentweight.text.naming import (
    LABEL_COPIES,
    SAMPLE_ROWS,
    SECOND_NAMES,
    USUAL_NAMES,
    Choice,
    ColumnError,
    choose_columns,
    key,
    quoted,
)

# The keys of DataFrame.attrs under which the readers note the file's columns, used and unused.
SOURCE, UNUSED = "sentweight_columns", "sentweight_unused"
# And those of the texts that nobody named, so that the reader went by their usual names.
GUESSED = "sentweight_guessed"
_FORMS = "a DataFrame with title and body, a sequence of (title, body), or a sequence of strings"
_TEXT_NAMES = {*USUAL_NAMES["title"], *SECOND_NAMES["title"], *USUAL_NAMES["body"]}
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


def as_documents(X: Any, remembered: Mapping[str, Any] | None = None) -> Documents:
    """Accept any documented form of ``X``; a missing cell is an empty text.

    A DataFrame is read by the ``remembered`` columns, as far as it has them.

    >>> documents = as_documents([("Brakes", "They squeal."), (None, "No title.")])
    >>> documents.titles.tolist()
    ['Brakes', '']
    """
    if isinstance(X, pd.DataFrame):
        return _from_table(X, remembered or {})
    if isinstance(documents := getattr(X, "documents", X), Documents):
        return documents
    refused = (str, bytes, Mapping, PathLike, set)
    if isinstance(X, refused) or sparse.issparse(X) or not isinstance(X, Iterable):
        raise ValueError(
            f"X must be {_FORMS}, not a {type(X).__name__}. Put a single document in a list."
        )
    pairs = [_as_pair(row, document) for row, document in enumerate(X)]
    return Documents(_texts(pair[0] for pair in pairs), _texts(pair[1] for pair in pairs))


def remembered_columns(
    X: Any, fields: Sequence[str] = (), y: Any = None, evidence: str | None = None
) -> dict[str, Any]:
    """What a model notes of the columns that it is trained on; for a file, of the file's own.

    The column of ``evidence`` is noted so that it is never taken for anything else.

    >>> remembered_columns(pd.DataFrame({"Subject": ["Brakes"], "text": ["They squeal."]}))
    {'title': ['Subject'], 'body': ['text']}
    """
    if not isinstance(X, pd.DataFrame):
        return {}
    if evidence is not None:
        remembered = remembered_columns(without_evidence(X, [evidence], fields), fields, y)
        return remembered | {"evidence": sorted({*remembered.get("evidence", ()), evidence})}
    copies = [name for name in find_label_copies(X, y) if name not in fields]
    if _was_read(X):
        remembered = dict(X.attrs[SOURCE])
        for role in {"title", "body"}.intersection(copies):
            remembered |= {role: [], LABEL_COPIES: _names_in_file(X, role)}
        return remembered

    others = {
        "fields": list(map(str, fields)),
        "label": _label_column(X, y),
        LABEL_COPIES: copies,
    }
    others = {role: names for role, names in others.items() if names}
    choice = _choose(X, others)
    return {role: choice.names(role) for role in ("title", "body")} | others


def evidence_read(table: pd.DataFrame) -> list[str]:
    """The column that the reader kept as evidence, if any."""
    return list(table.attrs.get(SOURCE, {}).get("evidence", ()))


def without_evidence(
    table: pd.DataFrame, evidence: Sequence[str], fields: Sequence[str] = ()
) -> pd.DataFrame:
    """A table without these columns, none of which may be a field or a text that was read."""
    others = {*fields, "title", "body"} if _was_read(table) else set(fields)
    if shared := sorted(others.intersection(evidence)):
        raise ValueError(f"The evidence needs a column of its own, not {shared[0]!r}.")
    return table.drop(columns=list(evidence), errors="ignore")


def find_label_copies(table: pd.DataFrame, y: Any) -> list[str]:
    """The columns that could be taken for text but repeat ``y``, unless there is no other text."""
    labels = _label_of_each_row(y)
    copies, other_text = [], False
    for name, column in table.items():
        if not labels or key(str(name)) not in _TEXT_NAMES:
            continue
        # Not by Series.map, whose result Arrow would copy: four times the texts' size in all.
        pairs = zip(column.tolist(), column.notna().tolist(), strict=True)
        cells = [str(cell) if is_filled else "" for cell, is_filled in pairs]
        if repeats_labels(cells, labels, named=name in ("title", "body")):
            copies.append(str(name))
        elif any(map(str.strip, cells)):
            other_text = True
    return copies if other_text else []


def label_copy_notice(names: Sequence[str]) -> str:
    return f"Left out the column {quoted(names)}: it repeats the label, so it is not read as text."


def join_paragraphs(texts: Sequence[str]) -> str:
    """The text of several columns."""
    return texts[0] if len(texts) == 1 else "\n\n".join(text for text in texts if text.strip())


def detect_language(documents: Documents) -> str:
    """``"ko"`` if Hangul makes a fifth of the letters in an even sample, else ``"en"``."""
    sample = documents[:: max(1, len(documents) // 400)]
    text = " ".join(text[:400] for text in (*sample.titles, *sample.bodies))
    hangul = len(_HANGUL.findall(unicodedata.normalize("NFC", text)))
    return "ko" if hangul and 4 * hangul >= len(_LATIN.findall(text)) else "en"


def _label_of_each_row(y: Any) -> list[Any]:
    """A label or a list of labels for each document; nothing for an indicator table."""
    if isinstance(y, list | tuple):
        return list(y)
    labels = np.asarray(y, dtype=object)
    is_one_column = labels.ndim > 0 and labels.size == len(labels)
    return labels.ravel().tolist() if is_one_column else []


def _label_column(table: pd.DataFrame, y: Any) -> list[str]:
    """The column that ``y`` was taken from, if any; of several, one with a label's usual name."""
    texts = list(map(str, _label_of_each_row(y)))
    names = [
        str(name)
        for name, cells in table.items()
        # The first row rules out a column of texts, which would be much to copy.
        if all(cells.iloc[:end].astype(str).tolist() == texts[:end] for end in (1, None))
    ]
    names.sort(key=lambda name: (key(name) not in USUAL_NAMES["label"], key(name) in _TEXT_NAMES))
    return names[:1]


def _from_table(table: pd.DataFrame, remembered: Mapping[str, Any]) -> Documents:
    if _was_read(table):
        table = _without_guessed_evidence(table, remembered)
        _warn_of_unread_columns(table, remembered)
        # The reader has chosen, and its names are "title" and "body".
        copies = set(map(key, remembered.get(LABEL_COPIES, ())))
        for role in ("title", "body"):
            if copies.issuperset(map(key, _names_in_file(table, role))):
                table = table.assign(**{role: ""})
        remembered = {}
    choice = _choose(table, remembered)
    for notice in choice.notices:
        warnings.warn(notice, stacklevel=2)

    def texts(role: str) -> np.ndarray:
        columns = [_texts(_cells(table, each)) for each in choice.positions.get(role, ())]
        if len(columns) == 1:
            return columns[0]
        if not columns:
            return _texts([""] * len(table))
        return _texts(map(join_paragraphs, zip(*columns, strict=True)))

    return Documents(texts("title"), texts("body"))


def _cells(table: pd.DataFrame, position: int) -> list[Any]:
    # To make a Series of one row would be a sixth of that row's prediction.
    return [table.iat[0, position]] if len(table) == 1 else table.iloc[:, position].tolist()


def _was_read(table: pd.DataFrame) -> bool:
    return SOURCE in table.attrs and {"title", "body"} <= set(table.columns)


def _names_in_file(table: pd.DataFrame, role: str) -> list[str]:
    return table.attrs[SOURCE][role] or [role]


def _without_guessed_evidence(table: pd.DataFrame, remembered: Mapping[str, Any]) -> pd.DataFrame:
    """A reader that was not told of the model's evidence may have taken it for a text."""
    evidence = set(map(key, remembered.get("evidence", ())))
    for name in table.attrs.get(GUESSED, ()):
        if key(name) not in evidence:
            continue
        if name in _names_in_file(table, "body"):
            raise ValueError(
                f"The model's evidence, {name!r}, was read as the body. Give read_documents "
                f"evidence={name!r}, or body={name!r} if here it does hold the documents."
            )
        table = table.assign(title="")
    return table


def _warn_of_unread_columns(table: pd.DataFrame, remembered: Mapping[str, Any]) -> None:
    unused = set(map(key, table.attrs.get(UNUSED, ())))
    for role in ("title", "body"):
        if any(key(name) in unused for name in remembered.get(role, ())):
            warnings.warn(
                f"The model was trained with {quoted(remembered[role])} as the {role}, but "
                f"this file was read without. Give read_documents the same {role}=.",
                stacklevel=3,
            )


def _named_exactly(header: list[str], remembered: Mapping[str, Any]) -> dict[str, list[str]]:
    """A DataFrame has no title= or body=: calling a column exactly so is how its user names it."""
    keys = set(map(key, header))

    def has_remembered(role: str) -> bool:
        return any(key(name) in keys for name in remembered.get(role, ()))

    named: dict[str, list[str]] = {
        role: [role]
        for role in ("title", "body")
        if role in header
        and not has_remembered(role)
        and role not in remembered.get(LABEL_COPIES, ())
        and role not in remembered.get("evidence", ())
    }
    if "body" not in header and not has_remembered("body"):
        named.pop("title", None)  # which would vouch for titles alone
    return named


def _choose(table: pd.DataFrame, remembered: Mapping[str, Any]) -> Choice:
    header = list(map(str, table.columns.tolist()))
    named = _named_exactly(header, remembered)

    def choose() -> Choice:
        return choose_columns(header, lambda at: table.iloc[:SAMPLE_ROWS, at], named, remembered)

    try:
        for role in ("title", "body"):
            if header.count(role) > 1:
                raise ColumnError(role, f"{header.count(role)} columns are called {role!r}")
        return choose()
    except ColumnError as error:
        advice = f"{error}. The DataFrame has {header}; call one column {error.role!r}."
        if error.role == "body" or "body" not in header or "title" in header:
            raise ValueError(advice) from None
        named["title"] = []
        choice = choose()
        choice.notices.append(f"{advice} No title is used.")
        return choice


def _as_pair(row: int, document: Any) -> Any:
    if not isinstance(document, tuple | list | np.ndarray):
        return "", document
    if len(document) == 1:  # a row of an (n, 1) array, as model servers pass texts
        return "", document[0]
    if len(document) != 2:
        raise ValueError(f"Document {row} has {len(document)} parts; X must be {_FORMS}.")
    return document


def _texts(cells: Iterable[Any]) -> np.ndarray:
    return np.array([cell if type(cell) is str else _text(cell) for cell in cells], dtype=object)


def _text(cell: Any) -> str:
    if isinstance(cell, bytes) or not pd.api.types.is_scalar(cell):
        raise ValueError(f"A title or body must be text, not {type(cell).__name__}.")
    return "" if pd.isna(cell) else str(cell)
