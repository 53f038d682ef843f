"""How often a text gives its label away by naming it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from sentweight.text.masking import Phrases


def word_labels(categories: Iterable[Any]) -> list[str]:
    """The categories that a text could name: those of two letters or more."""
    names = [name for name in categories if isinstance(name, str)]
    return [name for name in names if sum(map(str.isalpha, name)) > 1]


def name_shares(documents: pd.DataFrame) -> pd.DataFrame:
    """For each category whose label is a word, the per cent of documents that hold that name.

    ``own`` is among its ``documents``, and ``others`` among all the rest. Case and the
    punctuation between words do not matter.

    >>> posts = pd.DataFrame({"title": "", "body": ["Tax due", "Pay", "Fix it", "A bug in tax"]})
    >>> name_shares(posts.assign(label=["tax", "tax", "bug", "bug"]))
      category  documents   own  others
    0      bug          2  50.0     0.0
    1      tax          2  50.0    50.0
    """
    labels = documents["label"].reset_index(drop=True).explode()  # a document may have several
    names = sorted(word_labels(labels.unique()))
    phrases = Phrases(names)
    holds = np.zeros((len(documents), len(names)), bool)
    for row, (title, body) in enumerate(documents[["title", "body"]].to_numpy() if names else ()):
        holds[row, phrases.find(title) + phrases.find(body)] = True

    labels = labels[labels.isin(names)]
    belongs = np.zeros_like(holds)
    belongs[labels.index, pd.Index(names).get_indexer(labels)] = True
    sizes = belongs.sum(axis=0)
    shares = {
        "category": names,
        "documents": sizes,
        "own": 100 * (holds & belongs).sum(axis=0) / sizes,
        "others": 100 * (holds & ~belongs).sum(axis=0) / (len(documents) - sizes).clip(1),
    }
    return pd.DataFrame(shares)
