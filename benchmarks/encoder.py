"""TextCategorizer with an encoder and with unlabelled documents, on each corpus's test part.

    python benchmarks/encoder.py [--corpus NAME...] [--time]

With all labels there is one run; with ten a category, five draws. The petitions use their first
70/30 split. --time instead times the blend against the bare encoder plus the words alone.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from peers import RESULTS, splits, update

import sentweight as sw
from sentweight.study.topics.few_labels import BLEND, UNLABELLED, WORDS, score_with_labels

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
ENCODERS = dict.fromkeys(("20news-bydate", "banking77", "reuters-r52"), ENGLISH) | {
    "petitions": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
}


def accuracies(corpus: str) -> Iterator[dict[str, object]]:
    _, train, test = next(splits(sw.load_corpus(corpus)))
    yield from score_with_labels(train, test, None, 0, [WORDS, BLEND], ENCODERS[corpus])
    for seed in range(5):
        systems = [WORDS, WORDS + UNLABELLED, BLEND, BLEND + UNLABELLED]
        yield from score_with_labels(train, test, 10, seed, systems, ENCODERS[corpus])


def times(corpus: str, most: int) -> dict[str, object]:
    """On so many training documents, a quarter of them held out, with an empty cache."""
    from sentence_transformers import SentenceTransformer

    documents = next(splits(sw.load_corpus(corpus)))[1].sample(most, random_state=0)
    train, test = documents[most // 4 :], documents[: most // 4]
    bare, seconds = SentenceTransformer(ENCODERS[corpus]), {}
    texts = (documents["title"] + "\n" + documents["body"]).tolist()
    blend = sw.TextCategorizer(encoder=ENCODERS[corpus])
    works = {
        "Bare encoder (s)": lambda: bare.encode(texts),
        "Words (s)": lambda: sw.TextCategorizer().fit(train, train["label"]).predict(test),
        "Blend (s)": lambda: blend.fit(train, train["label"]).predict(test),
    }
    with tempfile.TemporaryDirectory() as os.environ["SENTWEIGHT_CACHE"]:
        sample = sw.load_corpus("sample-en")
        blend.fit(sample, sample["label"])  # loads the code
        for name, work in works.items():
            start = time.perf_counter()
            work()
            seconds[name] = time.perf_counter() - start
    *parts, whole = seconds.values()
    return {"Corpus": corpus, "Documents": most, **seconds, "Ratio": whole / sum(parts)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", nargs="+", choices=ENCODERS, default=list(ENCODERS))
    parser.add_argument("--time", action="store_true")
    arguments = parser.parse_args()
    if arguments.time:
        rows = pd.DataFrame([times("banking77", 4000), times("20news-bydate", 500)]).round(2)
        update(RESULTS.with_name("encoder_time.csv"), rows, ["Corpus"])
        print(rows.to_string(index=False))
    for corpus in () if arguments.time else arguments.corpus:
        rows = pd.DataFrame(accuracies(corpus)).assign(corpus=corpus).drop(columns="seconds")
        update(
            RESULTS.with_name("encoder.csv"), rows.round(4), ["corpus", "labels", "system", "seed"]
        )
        print(rows.groupby(["corpus", "labels", "system"]).mean().round(3), flush=True)
    subprocess.run([sys.executable, "-m", "tools.pages"], cwd=Path(__file__).parents[1], check=True)


if __name__ == "__main__":
    main()
