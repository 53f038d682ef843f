"""The labelled documents that are split, trained on and tested."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from sentweight.text import Documents, as_documents
from sentweight.text.documents import find_label_copies, remembered_columns
from sentweight.validation.labels import encode_truth


@dataclass(frozen=True, eq=False)
class Labelled:
    """A user's documents and labels, read once."""

    table: pd.DataFrame  # with every column that was given
    texts: Documents
    categories: np.ndarray
    truth: np.ndarray  # encoded as in labels.py
    label_copies: list[str] = field(default_factory=list)  # the columns that repeat the labels


def as_labelled(X: Any, y: Any, fields: Sequence[str] = ()) -> Labelled:
    """Accept any documented form. Neither ``fields`` nor a column that repeats ``y`` is text."""
    if not isinstance(X, pd.DataFrame):
        texts = as_documents(X)
        table = pd.DataFrame({"title": texts.titles, "body": texts.bodies}, dtype=object)
        return Labelled(table, texts, *encode_truth(y, len(table)))
    categories, truth = encode_truth(y, len(X))
    columns = remembered_columns(X, fields, y)
    copies = [name for name in find_label_copies(X, y) if name not in fields]
    return Labelled(X, as_documents(X, columns), categories, truth, copies)
