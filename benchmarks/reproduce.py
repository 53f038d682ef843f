"""Time `make reproduce` against the last release's: `python benchmarks/reproduce.py`.

Each tree runs once in this environment, with its loops compiled, an empty cache and no encoder.
Lessons overlap, so their seconds exceed the total.
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import pandas as pd

from sentweight._files import write_text
from sentweight._places import data_directory
from sentweight.datasets import default_corpora_available
from sentweight.study.batch.notebooks import Notebook, find_notebooks
from sentweight.study.batch.record import read_record

ROOT = Path(__file__).resolve().parents[1]
RESULTS = ROOT / "data" / "results" / "benchmarks" / "reproduce.csv"
RELEASE = "8cb714a"
CAPTION = "Micro-F1 with the paper's settings"
TOTAL, COMPARISON = "All lessons", "Until the paper's comparison is printed"
TARGETS = pd.DataFrame({"must": [1, 1.25], "aim": [0.5, 1]}, [TOTAL, COMPARISON])
# A loop is compiled only once it has had enough work, so the samples are repeated.
WARM_UP = """
import pandas as pd
import sentweight as sw
from sentweight.study.experiments import protocol, search, workers

for name in ("sample-en", "sample-ko"):
    documents = pd.concat([sw.load_corpus(name)] * 30, ignore_index=True)
    documents["title"] += documents.index.map(" {}".format)
    documents["body"] += " " + documents["body"].sample(frac=1, random_state=0).to_numpy()
    sw.TextCategorizer().fit(documents, documents["label"]).predict(documents)
    search.weight_curves(protocol.Dataset(name, documents), [0], workers.Workers())
"""


def extract_release(folder: Path) -> None:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(
            f"This benchmark compares with the commit {RELEASE}, which is not in this clone. "
            "Run it in a full clone; `git fetch --unshallow` completes a shallow one."
        )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")


def time_tree(tree: Path, notebooks: list[Notebook], corpus: str) -> pd.Series:
    """The seconds of the whole run and of each lesson, for the lessons that the tree has."""
    notebooks = [each for each in notebooks if (tree / "notebooks" / each.path.name).exists()]
    if not notebooks:
        return pd.Series(dtype=float)
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {
            "PYTHONPATH": str(tree / "helpers"),
            "NUMBA_CACHE_DIR": str(Path(scratch, "loops")),
            "SENTWEIGHT_DATA": str(data_directory().resolve()),
            "SENTWEIGHT_CACHE": str(Path(scratch, "warm-up")),
        }
        print(f"Compiling the loops of {tree}...", file=sys.stderr)
        subprocess.run([sys.executable, "-c", WARM_UP], cwd=tree, env=environment, check=True)

        environment["SENTWEIGHT_CACHE"] = str(Path(scratch, "cache"))
        folder = Path(scratch, "run")
        arguments = [*(each.name for each in notebooks), "-o", str(folder), "-p", "corpus", corpus]
        if any("encoder" in each.defaults for each in notebooks):
            arguments += ["-p", "encoder", "none"]
        seconds = time_run(arguments, tree, environment)
        record = read_record(folder) or {}
    return pd.Series(seconds | {name: record[name]["seconds"] for name in sorted(record)})


def time_run(arguments: list[str], tree: Path, environment: dict[str, str]) -> dict[str, float]:
    command = [sys.executable, "-u", "-m", "sentweight", "run", *arguments]
    seconds, start = {}, time.perf_counter()
    with subprocess.Popen(
        command, cwd=tree, env=environment, stdout=subprocess.PIPE, text=True
    ) as run:
        for line in run.stdout or ():
            print(line, end="", file=sys.stderr)
            if line.startswith(CAPTION):
                seconds.setdefault(COMPARISON, time.perf_counter() - start)
    if run.returncode:
        sys.exit(run.returncode)
    return {TOTAL: time.perf_counter() - start} | seconds


def measure(lessons: list[str], corpus: str) -> pd.DataFrame:
    notebooks = find_notebooks(lessons)
    with tempfile.TemporaryDirectory() as release:
        extract_release(Path(release))
        before = time_tree(Path(release), notebooks, corpus)
    table = time_tree(ROOT, notebooks, corpus).to_frame("seconds")
    table["release_seconds"] = before
    table["ratio"] = table["seconds"] / table["release_seconds"]
    return table.join(TARGETS).reset_index(names="work")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="default: all")
    parser.add_argument("--corpus", default="auto", help='"auto", "samples" or a corpus\'s name')
    parser.add_argument("--save", action="store_true", help="update the results")
    arguments = parser.parse_args()
    if arguments.save and (arguments.lessons or arguments.corpus != "auto"):
        parser.error("--save is for all lessons on the real corpora")
    if arguments.corpus == "auto" and not default_corpora_available():
        parser.error("the benchmark needs the real corpora; see data/README.md")
    table = measure(arguments.lessons, arguments.corpus)
    print(table.to_string(index=False, na_rep="", float_format="{:.2f}".format))
    if arguments.save:
        write_text(RESULTS, table.to_csv(index=False, float_format="%.4g"))
    return int((table["ratio"] > table["must"]).any())


if __name__ == "__main__":
    sys.exit(main())
