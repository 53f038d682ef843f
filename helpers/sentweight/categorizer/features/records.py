"""What the categorizer reads: the texts, and the values of any categorical columns."""

import hashlib
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, cast
from unicodedata import normalize

import numpy as np
import pandas as pd

from sentweight.text import AnalysedCorpus, Documents, SentenceKind, analyse_words, as_documents
from sentweight.text.analysis import refuse_own_analysis
from sentweight.text.corpus import number_keys
from sentweight.text.offsets import offsets_of

MOST_UNLABELLED = 50_000


@dataclass(frozen=True, eq=False, repr=False)
class Records(Documents):
    """Documents, with a term such as "Product=router" for each of their fields, or ""."""

    fields: np.ndarray  # documents by fields

    def __getitem__(self, rows: Any) -> "Records":
        return Records(self.titles[rows], self.bodies[rows], self.fields[rows])

    def batches(self, characters: int) -> Iterator["Records"]:
        return cast(Iterator[Records], super().batches(characters))

    def __add__(self, other: "Records") -> "Records":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Records(*map(np.concatenate, pairs))

    def fingerprints(self) -> np.ndarray:
        """A number for each text, whatever its spacing. They are part of the model format."""
        texts = (
            " ".join(f"{t} {b}".split()) for t, b in zip(self.titles, self.bodies, strict=True)
        )
        digests = (hashlib.sha256(text.encode("utf-8", "replace")).digest()[:8] for text in texts)
        return np.frombuffer(b"".join(digests), "<u8")

    def forget_texts(self) -> None:
        self.titles[:] = self.bodies[:] = ""

    def order(self, *last_keys: np.ndarray) -> np.ndarray:
        """The rows, sorted by what they hold."""
        rows = list(zip(self.titles, self.bodies, self.fields.tolist(), *last_keys, strict=True))
        return np.array(sorted(range(len(rows)), key=rows.__getitem__), int)


def field_names(fields: Any) -> list[str]:
    """The ``fields`` argument as a list."""
    names = [fields] if isinstance(fields, str) else [] if fields is None else fields
    if not pd.api.types.is_list_like(names) or not all(isinstance(n, str) for n in names):
        raise ValueError(f"fields must be a list of column names, not {fields!r}.")
    return list(dict.fromkeys(names))


def as_records(
    X: Any, fields: Sequence[str], remembered: dict[str, Any], training: bool = False
) -> Records:
    """A missing field is an error in training, and afterwards a warning."""
    refuse_own_analysis(X)
    documents = as_documents(X, remembered)
    terms = np.full((len(documents), len(fields)), "", dtype=object)
    for place, name in enumerate(fields):
        columns = list(X.columns) if isinstance(X, pd.DataFrame) else []
        if columns.count(name) == 1:
            terms[:, place] = [_term(name, value) for value in X[name].tolist()]
        elif training or name in columns:
            raise ValueError(f"X must be a DataFrame with one column {name!r}; it has {columns}.")
        else:
            message = f"The model was trained with the field {name!r}, which is missing here."
            warnings.warn(f"{message} Its predictions may be worse.", stacklevel=4)
    return Records(documents.titles, documents.bodies, terms)


def analyse_records(records: Records, by_script: bool = True) -> AnalysedCorpus:
    """The words, and after each body a sentence of one term for each field that has a value."""
    corpus = analyse_words(records, by_script)
    owners, places = (records.fields != "").nonzero()
    if not len(owners):
        return corpus
    numbers, values = number_keys(records.fields[owners, places])
    extended = replace(
        corpus,
        vocabulary=np.concatenate([corpus.vocabulary, values]),
        term_ids=np.concatenate([corpus.term_ids, numbers + len(corpus.vocabulary)]),
        sentence_offsets=offsets_of(
            np.append(np.diff(corpus.sentence_offsets), np.ones_like(owners))
        ),
        spans=np.concatenate([corpus.spans, np.full((len(owners), 2), -1, np.int32)]),
        kinds=np.append(corpus.kinds, np.full(len(owners), SentenceKind.FIELD, np.uint8)),
    )
    documents = np.append(corpus.sentence_documents, owners)
    order = np.argsort(documents, kind="stable")
    return extended.with_sentences(order, offsets_of(np.bincount(documents)))


def _term(name: str, value: Any) -> str:
    """The same for 3, 3.0 and "3", and whatever the case or spacing."""
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, Real) and not isinstance(value, bool | int) and float(value).is_integer():
        value = int(float(value))
    text = " ".join(normalize("NFKC", str(value)).casefold().split())
    return text and f"{name}={text}"


def unseen(unlabelled: Records, labelled: Records) -> Records:
    """An even sample of those that have text and are no copy of another, in a fixed order."""
    seen = {("", ""), *zip(labelled.titles, labelled.bodies, strict=True)}
    rows = []
    for row in unlabelled.order():
        if (text := (unlabelled.titles[row], unlabelled.bodies[row])) not in seen:
            seen.add(text)
            rows.append(row)
    if len(rows) > MOST_UNLABELLED:
        message = f"Of {len(rows):,} unlabelled documents, only {MOST_UNLABELLED:,} are used."
        warnings.warn(message, stacklevel=3)
        rows = [rows[place] for place in np.linspace(0, len(rows) - 1, MOST_UNLABELLED, dtype=int)]
    return unlabelled[rows]
