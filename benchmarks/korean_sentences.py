"""How many model-labelled Korean sentences our splitter, release 0.1.0's and Kiwi's find.

    python benchmarks/korean_sentences.py FOLDER_OF_RELEASE_0.1.0

The file's odd lines are the half on which the rules were mended, and its even lines the unseen
half. A sentence is right if it starts and ends at the same words as a labelled one, so it does not
matter which neighbour gets a bullet or an emoticon.
"""

import json
import os
import re
import subprocess
import sys
from itertools import accumulate, pairwise
from pathlib import Path

import pandas as pd
from kiwipiepy import Kiwi

from sentweight.io.writing.results import write_result
from sentweight.text import split_sentences

ROOT = Path(__file__).parents[1]
WORD_CHARACTER = re.compile("[가-힣A-Za-z0-9]")
SPLIT_INPUT = """
import json, sys
from sentweight.text import split_sentences
json.dump([split_sentences(text) for text in json.load(sys.stdin)], sys.stdout)
"""


def split_by_release(texts: list[str], release: Path) -> list[list[str]]:
    output = subprocess.check_output(
        [sys.executable, "-c", SPLIT_INPUT],
        input=json.dumps(texts).encode(),
        env={**os.environ, "PYTHONPATH": str(release / "helpers")},
    )
    return list(json.loads(output))


def spans(sentences: list[str]) -> set[tuple[int, int]]:
    """Where each sentence starts and ends, counted in letters and digits."""
    lengths = [len(WORD_CHARACTER.findall(sentence)) for sentence in sentences]
    return set(pairwise(accumulate(filter(None, lengths), initial=0)))


def sentences_right(release: Path) -> pd.DataFrame:
    lines = (ROOT / "tests" / "text" / "korean-sentences.jsonl").read_text("utf-8").splitlines()
    passages = [json.loads(line) for line in lines]
    texts = ["".join(passage["sentences"]) for passage in passages]
    kiwi = Kiwi()
    splits = {
        "sentweight": [split_sentences(text) for text in texts],
        "Kiwi": [[sentence.text for sentence in kiwi.split_into_sents(text)] for text in texts],
        "sentweight 0.1.0": split_by_release(texts, release),
    }
    rows = []
    for number, passage in enumerate(passages):
        labelled = spans(passage["sentences"])
        right = {name: len(labelled & spans(found[number])) for name, found in splits.items()}
        half = "unseen" if number % 2 else "development"
        rows.append({"Half": half, "Style": passage["style"], "Sentences": len(labelled), **right})
    return pd.DataFrame(rows).groupby(["Half", "Style"], as_index=False).sum()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    table = sentences_right(Path(sys.argv[1]))
    print(table.to_string(index=False))
    write_result(table, ROOT / "data" / "results" / "benchmarks" / "korean_sentences.csv")
