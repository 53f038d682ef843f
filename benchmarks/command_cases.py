"""What a person waits for at the command line: whole processes, from start to exit."""

import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd
from speed_cases import Case, Pair, by_date

import sentweight as sw

TICKETS = Path(__file__).parents[1] / "tests" / "cases" / "ok.csv"  # 24 rows


def python(*arguments: str | Path, **environment: str) -> None:
    command = [sys.executable, *arguments]
    subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)


def scratch() -> Path:
    """speed.py removes this folder when the case is done."""
    return Path(os.environ["SENTWEIGHT_CACHE"])


def train(posts: Path, **environment: str) -> None:
    python("-m", "sentweight", "train", posts, "-o", scratch() / "model", **environment)


def saved_posts(count: int | None) -> Path:
    """So many of the by-date training posts, or the English sample."""
    posts = by_date()[0].sample(count, random_state=0) if count else sw.load_corpus("sample-en")
    path = scratch() / "posts.jsonl"
    posts[["title", "body", "label"]].to_json(path, orient="records", lines=True)
    return path


def predict() -> Pair:
    train(saved_posts(2000))
    return Pair(
        partial(python, "-m", "sentweight", "predict", scratch() / "model", TICKETS),
        partial(python, "-c", "import pandas, sklearn.svm"),
    )


def first_train(count: int | None) -> Pair:
    """The sides take turns, so each second run finds what the first before it compiled."""
    posts, folders = saved_posts(count), []

    def first() -> None:
        folders.append(tempfile.mkdtemp(dir=scratch()))
        train(posts, NUMBA_CACHE_DIR=folders[-1])

    return Pair(first, lambda: train(posts, NUMBA_CACHE_DIR=folders[-1]))


def evaluate_many(several: bool) -> Pair:
    """The same requests under 500 labels and under 50, each of which joins ten of the 500.

    A label is a part of an intent, by the text's length. A second one goes by its last word.
    """
    requests = sw.load_corpus("banking77").query("split == 'train'").sample(1500, random_state=0)
    texts = requests["body"]
    split = ["train"] * 1200 + ["test"] * 300  # five folds would take five times as long
    intents = pd.factorize(requests["label"], sort=True)[0]
    labels = [(intents * 500 // 77 + texts.str.len() % 7) % 500]
    if several:
        labels.append(texts.map(lambda text: zlib.crc32(text.split()[-1].encode()) % 500))

    def command(n_labels: int) -> Callable[[], None]:
        names = ["c" + (each * n_labels // 500).astype(str) for each in labels]
        path = scratch() / f"requests{n_labels}.csv"
        cells = [";".join(row) for row in zip(*names, strict=True)]
        pd.DataFrame({"body": texts, "label": cells, "split": split}).to_csv(path, index=False)
        flags = ["--label-separator", ";"] if several else []
        page = path.with_suffix(".html")
        return partial(python, "-m", "sentweight", "evaluate", path, "--split", *flags, "-o", page)

    return Pair(command(500), command(50))


COMMANDS = {
    "predict": Case(
        "The predict command, 24 rows", "importing pandas and sklearn.svm", 1, 0.5, predict, 5
    ),
    "first-train": Case(
        "The first train command, 100 posts", "the second", 2.5, 1.2, partial(first_train, None)
    ),
    "first-train-2000": Case(
        "The same, 2,000 posts", "the second", 2.5, 1.2, partial(first_train, 2000)
    ),
    "evaluate-tags": Case(
        "The evaluate command, 500 tags", "50 tags", 5, 3, partial(evaluate_many, True), 1
    ),
    "evaluate-categories": Case(
        "The same, 500 categories", "50 categories", 5, 3, partial(evaluate_many, False), 1
    ),
}
