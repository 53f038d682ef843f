"""Many categories and many documents: `python benchmarks/large.py [CASE...] [--save]`.

These take minutes, so each side is timed once, after the loops are compiled.
"""

import argparse
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any
from unittest.mock import patch

import large_tables
import numpy as np
import pandas as pd
from speed import MOST_GIGABYTES, save

import sentweight as sw
from sentweight.categorizer.scorers import weights
from sentweight.reports.baselines import recipe

# What is measured, its value, and the most that it must and should be.
Rows = Iterator[tuple[str, float, float | None, float | None]]


def trained(model: Any, train: pd.DataFrame, test: pd.DataFrame) -> tuple[float, float]:
    """The seconds to fit and predict, and the accuracy."""
    start = time.perf_counter()
    accuracy = 100 * model.fit(train, train["label"]).score(test, test["label"])
    return time.perf_counter() - start, accuracy


def megabytes(model: sw.TextCategorizer) -> float:
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model"))
        return path.stat().st_size / 1e6


def intents() -> Rows:
    for parts in (1, 2):
        folds, model = large_tables.intents(parts), sw.TextCategorizer()
        rounded = [trained(model, *fold)[1] for fold in folds]
        size, name = megabytes(model), f"{77 * parts} categories"
        with patch.object(weights, "_MOST_UNROUNDED", np.inf):
            lost = np.subtract([trained(model, *fold)[1] for fold in folds], rounded)
        yield f"{name}: MB on disk", size, None, None
        yield f"{name}: size over that with exact weights", size / megabytes(model), 1 / 3, 0.1
        yield f"{name}: points lost against exact weights", lost.mean(), 0.1, None


def hundreds() -> Rows:
    folds, model = large_tables.two_hundred_categories(), sw.TextCategorizer()
    pruned = [trained(model, *parts)[1] for parts in folds]
    yield "200 categories: MB on disk", megabytes(model), 23.4, 11.7
    with patch.object(weights, "_FEW_CELLS", np.inf):
        lost = np.subtract([trained(model, *parts)[1] for parts in folds], pruned)
    yield "200 categories: points lost against a table of every weight", lost.mean(), 0.1, None
    yield "200 categories: the same, in the worst of the four folds", lost.max(), None, None


def thousands() -> Rows:
    parts = large_tables.two_thousand_categories()
    ours, theirs = trained(sw.TextCategorizer(), *parts), trained(recipe("en"), *parts)
    yield "2,000 categories: seconds", ours[0], None, None
    yield "2,000 categories: time over the recipe's", ours[0] / theirs[0], 1, 0.3
    yield "2,000 categories: points lost against the recipe", theirs[1] - ours[1], 0, None


def documents() -> Rows:
    few, many = (
        trained(sw.TextCategorizer(), table, table[:100])[0]
        for table in map(large_tables.many_documents, (20_000, 200_000))
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak /= 1e9 if sys.platform == "darwin" else 1e9 / 1024
    yield "200,000 documents: seconds", many, None, None
    yield "200,000 documents: time over that of 20,000", many / few, 12, 10
    yield "200,000 documents: peak GB, the texts included", peak, MOST_GIGABYTES, 2.5


CASES = {case.__name__: case for case in (intents, hundreds, thousands, documents)}


def measure(name: str) -> pd.DataFrame:
    posts = large_tables.many_documents(2000)
    trained(sw.TextCategorizer(), posts, posts)
    return pd.DataFrame(CASES[name](), columns=["work", "measured", "must", "aim"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"default: all of {', '.join(CASES)}")
    parser.add_argument("--save", action="store_true", help="update the results")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        table = pd.concat(fresh.map(measure, arguments.cases or CASES))
    print(table.to_string(index=False, na_rep="", float_format="{:.3g}".format))
    if arguments.save:
        save("large", table)
    return int((table["measured"] > table["must"].astype(float)).any())


if __name__ == "__main__":
    sys.exit(main())
