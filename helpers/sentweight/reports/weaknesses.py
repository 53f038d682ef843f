"""Where an evaluation's mistakes fall: in which categories, and between which."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from sentweight.reports.evaluation import Evaluation

_FEWEST_DOCUMENTS, _FEWEST_MISTAKES = 5, 3  # fewer say little about a category or a pair
_WEAK_BY = 5  # points of F1 under the score of all


class Pair(NamedTuple):
    """Two categories, and the documents of each that were taken for the other."""

    first: str
    second: str
    forth: int  # of the first, which loses at least as many
    back: int
    documents: int  # of both


def weakest_categories(evaluation: Evaluation, most: int = 5) -> pd.DataFrame:
    """The rows of ``category_scores`` that lag behind the whole, the worst first."""
    scores = evaluation.category_scores()
    is_weak = scores["f1"] < evaluation.score - _WEAK_BY
    weak = scores[is_weak & (scores["documents"] >= _FEWEST_DOCUMENTS)]
    return weak.sort_values(["f1", "documents"], ascending=[True, False]).head(most)


def confused_pairs(evaluation: Evaluation, most: int = 5) -> list[Pair]:
    """The pairs with the most mistakes between them."""
    counts, names, sizes = _taken_for(evaluation), evaluation.categories, evaluation.sizes
    both_ways = np.triu(counts + counts.T)
    places = np.argwhere(both_ways >= _FEWEST_MISTAKES).tolist()
    places.sort(key=lambda place: (-both_ways[*place], sizes[place].sum()))
    pairs = []
    for one, other in places[:most]:
        first, second = (one, other) if counts[one, other] >= counts[other, one] else (other, one)
        forth, back = int(counts[first, second]), int(counts[second, first])
        documents = int(sizes[first] + sizes[second])
        pairs.append(Pair(str(names[first]), str(names[second]), forth, back, documents))
    return pairs


def mistakes_by_category(evaluation: Evaluation) -> pd.DataFrame:
    """Every mistake: each category's documents that were ``missed``, and others ``wrongly_given``.

    ``taken_for`` lists what the missed ones got instead, with counts, the commonest first.
    """
    true, claimed = evaluation.marks
    names = evaluation.categories.astype(str)
    taken_for = []
    for counts in _taken_for(evaluation):
        others = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        taken_for.append(list(zip(names[others].tolist(), counts[others].tolist(), strict=True)))
    table = pd.DataFrame(
        {
            "category": names,
            "documents": evaluation.sizes,
            "missed": (true & ~claimed).sum(axis=0),
            "wrongly_given": (claimed & ~true).sum(axis=0),
            "taken_for": taken_for,
        }
    )
    table = table[table["missed"] + table["wrongly_given"] > 0]
    return table.sort_values(["missed", "wrongly_given"], ascending=False)


def _taken_for(evaluation: Evaluation) -> np.ndarray:
    """The documents that lack the row's category, and wrongly have the column's."""
    true, claimed = evaluation.marks
    missed, added = (sparse.csr_array(m, dtype=int) for m in (true & ~claimed, claimed & ~true))
    return (missed.T @ added).toarray()
