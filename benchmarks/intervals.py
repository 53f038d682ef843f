"""How often sw.compare's interval leaves out 0 for two equally good systems: about 5% is right.

Each trial draws a new corpus of two sentences a document. One system reads the first sentence and
the other the second; both are drawn alike, so neither is better. A thread repeats most words.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import sentweight as sw
from sentweight.io.writing.results import write_result

ROOT = Path(__file__).parents[1]
TRIALS, DOCUMENTS, WORDS, LENGTH = 400, 600, 30, 6
SYSTEMS = {
    letter: make_pipeline(CountVectorizer(token_pattern=rf"{letter}\d+"), MultinomialNB())
    for letter in "ab"
}


def corpus(random: np.random.Generator, thread_size: int) -> pd.DataFrame:
    threads = np.arange(DOCUMENTS) // thread_size
    labels = threads % 3

    def words() -> np.ndarray:
        shape = DOCUMENTS, 2, LENGTH
        topical = 3 * random.integers(WORDS // 3, size=shape) + labels[:, None, None]
        return np.where(random.random(shape) < 0.4, topical, random.integers(WORDS, size=shape))

    opening = words()[threads * thread_size]
    drawn = np.where(random.random(opening.shape) < 0.8, opening, words())
    bodies = [
        ". ".join(" ".join(f"{c}{n}" for n in row) for c, row in zip("ab", each, strict=True))
        for each in drawn
    ]
    split = np.where(threads < threads.max() / 2, "train", "test")
    titles = [f"thread {n}" for n in threads]
    return pd.DataFrame({"title": titles, "body": bodies, "label": labels, "split": split})


def false_alarms(thread_size: int, protocol: str) -> dict[str, object]:
    random = np.random.default_rng(0)
    gains = pd.concat(
        sw.compare(SYSTEMS, corpus(random, thread_size), protocol, random_state=trial).gains
        for trial in range(TRIALS)
    )
    return {
        "Documents a thread": thread_size,
        "Protocol": protocol,
        "Interval leaves out 0 (%)": 100 * ((gains["low"] > 0) | (gains["high"] < 0)).mean(),
        "Verdict is not unclear (%)": 100 * (gains["verdict"] != "unclear").mean(),
    }


if __name__ == "__main__":
    table = pd.DataFrame(false_alarms(size, way) for size in (1, 4) for way in ("split", "threads"))
    print(table.to_string(index=False))
    write_result(table.round(2), ROOT / "data" / "results" / "benchmarks" / "intervals.csv")
    subprocess.run([sys.executable, "-m", "tools.pages"], cwd=ROOT, check=True)
