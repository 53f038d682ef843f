"""How often sw.compare's interval leaves out 0 for two equally good systems: about 5% is right.

Each trial draws a new corpus of two sentences a document. One system reads the first sentence and
the other the second; both are drawn alike, so neither is better. A thread repeats most words.
There are 3 categories of one size, or 52 of which most are rare, as in Reuters R52.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline

import sentweight as sw
from sentweight.io.writing.results import write_result

ROOT = Path(__file__).parents[1]
TRIALS, DOCUMENTS, WORDS_A_CATEGORY, LENGTH = 400, 600, 10, 6
RARE = 52


def systems(n_categories: int) -> dict[str, Pipeline]:
    # With the usual smoothing a rare category would never be predicted, and could not differ.
    bayes = MultinomialNB(alpha=0.01 if n_categories == RARE else 1)
    return {c: make_pipeline(CountVectorizer(token_pattern=rf"{c}\d+"), bayes) for c in "ab"}


def corpus(random: np.random.Generator, n_categories: int, thread_size: int) -> pd.DataFrame:
    threads = np.arange(DOCUMENTS) // thread_size
    if n_categories == RARE:
        shares = np.arange(1, RARE + 1) ** -1.5  # the largest has 43%, and the median 0.3%
        labels = random.choice(RARE, DOCUMENTS, p=shares / shares.sum())[threads]
    else:
        labels = threads % n_categories

    def words() -> np.ndarray:
        shape = DOCUMENTS, 2, LENGTH
        own = n_categories * random.integers(WORDS_A_CATEGORY, size=shape) + labels[:, None, None]
        is_topical = random.random(shape) < (0.8 if n_categories == RARE else 0.4)
        any_word = random.integers(n_categories * WORDS_A_CATEGORY, size=shape)
        return np.where(is_topical, own, any_word)

    opening = words()[threads * thread_size]
    drawn = np.where(random.random(opening.shape) < 0.8, opening, words())
    bodies = [
        ". ".join(" ".join(f"{c}{n}" for n in row) for c, row in zip("ab", each, strict=True))
        for each in drawn
    ]
    split = np.where(threads < threads.max() / 2, "train", "test")
    titles = [f"thread {n}" for n in threads]
    return pd.DataFrame({"title": titles, "body": bodies, "label": labels, "split": split})


def false_alarms(n_categories: int, thread_size: int, protocol: str) -> dict[str, object]:
    random = np.random.default_rng(0)
    corpora = [corpus(random, n_categories, thread_size) for _ in range(TRIALS)]
    row: dict[str, object] = {
        "Categories": n_categories,
        "Documents a thread": thread_size,
        "Protocol": protocol,
    }
    for metric, name in (("micro_f1", "Micro-F1"), ("macro_f1", "Macro-F1")):
        gains = pd.concat(
            sw.compare(systems(n_categories), each, protocol, random_state=n, metric=metric).gains
            for n, each in enumerate(corpora)
        )
        row[f"{name}: verdict (%)"] = 100 * (gains["verdict"] != "unclear").mean()
    return row


if __name__ == "__main__":
    cases = product((3, RARE), (1, 4), ("split", "threads"))
    table = pd.DataFrame(false_alarms(*case) for case in cases)
    print(table.to_string(index=False))
    write_result(table.round(2), ROOT / "data" / "results" / "benchmarks" / "intervals.csv")
    subprocess.run([sys.executable, "-m", "tools.pages"], cwd=ROOT, check=True)
