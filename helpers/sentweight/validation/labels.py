"""Labels as they are scored, and all that differs between one for each document and several.

One label is encoded as the number of its category. Several are encoded as marks: truth values,
documents by categories.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sentweight._label_sets import as_lists, encode_label_sets, label_form, strata
from sentweight._labels import encode_labels


def has_several(encoded: np.ndarray) -> bool:
    return np.ndim(encoded) == 2


def encode_truth(y: Any, n_documents: int) -> tuple[np.ndarray, np.ndarray]:
    """The categories, and the encoded labels."""
    encode = encode_label_sets if label_form(y) else encode_labels
    return encode(y, n_documents)


def decode(encoded: np.ndarray, categories: np.ndarray) -> Any:
    """Each document's label, or its list of labels."""
    return as_lists(encoded, categories) if has_several(encoded) else categories[encoded]


def encode_like(truth: np.ndarray, answers: Any, categories: np.ndarray) -> np.ndarray:
    """The reverse of ``decode``, for a system's answers."""
    if has_several(truth):
        marks = [[each in labels for each in categories] for labels in map(set, answers)]
        return np.array(marks)
    answers = np.asarray(answers)
    numbers = pd.Index(categories).get_indexer(answers)
    if strays := answers[numbers < 0].tolist():
        raise ValueError(f"A system predicted {strays[0]!r}, which is no label.")
    return numbers


def fold_labels(truth: np.ndarray) -> np.ndarray:
    """One number for each document, to deal folds by."""
    return strata(truth) if has_several(truth) else truth


def as_marks(*labelings: np.ndarray) -> tuple[np.ndarray, list[sparse.csr_array]]:
    """Labelings of the same documents as sparse marks, and the category of each column.

    >>> categories, [marks] = as_marks(np.array([5, 2, 5]))
    >>> categories.tolist(), marks.toarray().tolist()
    ([2, 5], [[0, 1], [1, 0], [0, 1]])
    """
    if has_several(labelings[0]):
        marks = [sparse.csr_array(each, dtype=np.int64) for each in labelings]
        return np.arange(marks[0].shape[1]), marks
    columns, categories = pd.factorize(np.concatenate(labelings), sort=True)
    size = len(labelings[0])
    ones, rows, shape = np.ones(size, np.int64), np.arange(size + 1), (size, len(categories))
    parts = np.split(columns, len(labelings))
    return categories, [sparse.csr_array((ones, part, rows), shape) for part in parts]
