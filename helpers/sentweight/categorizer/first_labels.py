"""Which documents are most worth a label while there is no model yet."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from sentweight.text import analyse_words, as_documents

_SAMPLE = 3000  # documents, of which every pair is compared
_CHOSEN = 500  # the others follow in random order


def first_to_label(X: Any, suggestions: pd.DataFrame) -> np.ndarray:
    """Every position in ``X``. The suggested categories take turns, each with a typical document.

    Documents with no suggestion take a turn too, since a category may have been forgotten.
    """
    if suggestions.empty:
        return np.arange(0)
    categories, _ = pd.factorize(suggestions["suggested"], use_na_sentinel=False)
    shuffled = np.random.default_rng(0).permutation(len(categories))

    # However rare a category is, the sample has its best match.
    best_matches = pd.Series(suggestions["score"].to_numpy()).groupby(categories).idxmax()
    sample = np.union1d(shuffled[:_SAMPLE], best_matches)

    chosen = sample[_typical_in_turns(_likeness(as_documents(X)[sample]), categories[sample])]
    return np.append(chosen, shuffled[~np.isin(shuffled, chosen)])


def _typical_in_turns(likeness: np.ndarray, categories: np.ndarray) -> list[int]:
    """Each time, the row that most raises how like all rows are to their nearest chosen one."""
    nearest = np.zeros(len(likeness), likeness.dtype)
    gains = likeness.sum(axis=1)
    turns_had = np.zeros(len(likeness))  # by each row's category
    chosen = []
    for _ in range(min(_CHOSEN, len(likeness))):
        best = int(np.argmax(np.where(turns_had == turns_had.min(), gains, -np.inf)))
        chosen.append(best)
        turns_had[categories == categories[best]] += 1
        turns_had[best] = np.inf

        # What this row now stands for, no other gains by.
        closer = np.flatnonzero(likeness[best] > nearest)
        shared = np.minimum(likeness[closer], likeness[best, closer, None])
        gains -= (shared - nearest[closer, None]).clip(0).sum(axis=0)
        nearest[closer] = likeness[best, closer]
    return chosen


def _likeness(documents: Any) -> np.ndarray:
    """The cosine of each pair, by TF-IDF."""
    corpus = analyse_words(documents, by_script=True)
    owners = np.repeat(corpus.sentence_documents, np.diff(corpus.sentence_offsets))
    counts = sparse.csr_matrix(
        (np.ones(len(owners), np.float32), (owners, corpus.term_ids)),
        shape=(len(corpus), max(len(corpus.vocabulary), 1)),
    )
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    return (vectors @ vectors.T).toarray()
