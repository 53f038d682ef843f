"""The labelled documents of several files as one set, in which a later file corrects an earlier."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from sentweight.io.columns.screening import warn_of_labels
from sentweight.io.reading import Reading
from sentweight.text.documents import SOURCE


class Recurrence(NamedTuple):
    """How many of a file's documents an earlier file has too, and with another label."""

    documents: int
    relabelled: int


def combine(
    readings: Sequence[Reading], names: Sequence[str]
) -> tuple[pd.DataFrame, list[Recurrence]]:
    """The documents, indexed by file and row, and the recurrences in each file after the first.

    They bear the first file's column names, for the model to remember.
    """
    fields = readings[0].columns.names("fields")
    evidence = next((name for each in readings for name in each.columns.evidence), None)
    several_labels = any(isinstance(each.documents["label"].iloc[0], list) for each in readings)

    parts = []
    for reading, name in zip(readings, names, strict=True):
        places = reading.places.loc[reading.documents.index]
        part = reading.documents.set_axis([f"{name}:{place}" for place in places])
        if several_labels:
            part["label"] = [each if isinstance(each, list) else [each] for each in part["label"]]
        if evidence and evidence not in part:
            part[evidence] = [[] for _ in part.index]
        parts.append(part)

    documents, recurrences = parts[0], []
    for later in parts[1:]:
        documents, recurrence = _corrected(documents, later, fields, evidence)
        recurrences.append(recurrence)
    warn_of_labels(documents["label"])
    documents.attrs = readings[0].columns.attrs()
    if evidence:
        documents.attrs[SOURCE]["evidence"] = [evidence]
    return documents, recurrences


def without_copies(documents: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """The documents whose text none of the others has."""
    known = set(identities(others))
    return documents.loc[[each not in known for each in identities(documents)]]


def identities(documents: pd.DataFrame, fields: Iterable[str] = ()) -> list[tuple[str, ...]]:
    """What makes two rows one document: the text, whatever its spacing, and the fields."""
    texts = (" ".join(text.split()) for text in documents["title"] + " " + documents["body"])
    return list(zip(texts, *(documents[name].str.casefold() for name in fields), strict=True))


def _corrected(
    earlier: pd.DataFrame, later: pd.DataFrame, fields: list[str], evidence: str | None
) -> tuple[pd.DataFrame, Recurrence]:
    old, new = identities(earlier, fields), identities(later, fields)
    old_verdicts = list(zip(old, map(_comparable, earlier["label"]), strict=True))
    new_verdicts = list(zip(new, map(_comparable, later["label"]), strict=True))
    if evidence:  # passages hold for as long as the label does
        marked = zip(old_verdicts, earlier[evidence], strict=True)
        known = {verdict: passages for verdict, passages in marked if passages}
        cells = zip(new_verdicts, later[evidence], strict=True)
        later[evidence] = [passages or known.get(verdict, []) for verdict, passages in cells]

    recurring = set(old) & set(new)
    relabelled = {document for document, _ in set(old_verdicts) ^ set(new_verdicts)} & recurring
    kept = earlier[[document not in recurring for document in old]]
    return pd.concat([kept, later]), Recurrence(len(recurring), len(relabelled))


def _comparable(label: Any) -> Any:
    return frozenset(label) if isinstance(label, list) else label
