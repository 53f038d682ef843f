"""The labelled documents that are split, trained on and tested."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from sentweight.text import Documents, as_documents
from sentweight.text.documents import (
    evidence_read,
    find_label_copies,
    remembered_columns,
    without_evidence,
)
from sentweight.validation.labels import encode_truth


@dataclass(frozen=True, eq=False)
class Labelled:
    """A user's documents and labels, read once."""

    table: pd.DataFrame  # with every column that was given, but for the evidence
    texts: Documents
    categories: np.ndarray
    truth: np.ndarray  # encoded as in labels.py
    label_copies: list[str] = field(default_factory=list)  # the columns that repeat the labels
    evidence: dict[str, np.ndarray] = field(default_factory=dict)  # each such column's cells


def as_labelled(
    X: Any, y: Any, fields: Sequence[str] = (), evidence: Sequence[str] = ()
) -> Labelled:
    """Accept any documented form. No field, evidence or column that repeats ``y`` is text."""
    if not isinstance(X, pd.DataFrame):
        texts = as_documents(X)
        table = pd.DataFrame({"title": texts.titles, "body": texts.bodies}, dtype=object)
        return Labelled(table, texts, *encode_truth(y, len(table)))
    categories, truth = encode_truth(y, len(X))
    set_aside = {name: X[name].to_numpy() for name in (*evidence, *evidence_read(X)) if name in X}
    table = without_evidence(X, list(set_aside), fields)
    columns = remembered_columns(table, fields, y)
    copies = [name for name in find_label_copies(table, y) if name not in fields]
    return Labelled(table, as_documents(table, columns), categories, truth, copies, set_aside)
