"""The labelled documents that are split, trained on and tested."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sentweight.text import Documents, as_documents
from sentweight.text.documents import remembered_columns
from sentweight.validation.labels import encode_truth, has_several


@dataclass(frozen=True, eq=False)
class Labelled:
    """A user's documents and labels, read once."""

    table: pd.DataFrame  # with every column that was given
    texts: Documents
    categories: np.ndarray
    truth: np.ndarray  # encoded as in labels.py


def as_labelled(X: Any, y: Any, fields: Sequence[str] = ()) -> Labelled:
    """Accept any documented form. Neither ``fields`` nor a column that repeats ``y`` is text."""
    if not isinstance(X, pd.DataFrame):
        texts = as_documents(X)
        table = pd.DataFrame({"title": texts.titles, "body": texts.bodies}, dtype=object)
        return Labelled(table, texts, *encode_truth(y, len(table)))
    categories, truth = encode_truth(y, len(X))
    columns = remembered_columns(X, fields, None if has_several(truth) else y)
    return Labelled(X, as_documents(X, columns), categories, truth)
