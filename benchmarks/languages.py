"""TextCategorizer beside the word and the character recipe, on text in other scripts.

    python benchmarks/language_corpora.py FOLDER
    python benchmarks/languages.py FOLDER [--validation]

A third of each set's threads is its test part. --validation sets that part aside, swaps the other
two, and saves nothing: it is what the design may be chosen on.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import sentweight as sw
from sentweight.io.writing.results import write_result
from sentweight.reports.baselines import recipe
from sentweight.validation.labelled import as_labelled
from sentweight.validation.protocols import plan_splits

ROOT = Path(__file__).parents[1]


def load(path: Path, validation: bool) -> tuple[pd.DataFrame, list[tuple[np.ndarray, np.ndarray]]]:
    documents = pd.read_csv(path, dtype=str, keep_default_na=False)
    plan = plan_splits(as_labelled(documents, documents["label"]), n_folds=3)
    test, (_, first), (_, second) = plan.splits
    return documents, [(first, second), (second, first)] if validation else [test]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--validation", action="store_true")
    arguments = parser.parse_args()
    systems = {
        "Word recipe": recipe("en"),
        "Character recipe": recipe("ko"),
        "TextCategorizer": sw.TextCategorizer(),
    }
    rows = []
    for path in sorted(arguments.folder.glob("*.csv")):
        documents, splits = load(path, arguments.validation)
        scores = sw.compare(systems, documents, splits).scores["accuracy"]
        lead = scores.iloc[-1] - scores.iloc[:-1].max()
        rows.append({"Set": path.stem, "Documents": len(documents), **scores, "Lead": lead})
    table = pd.DataFrame(rows).round(2)
    print(table.to_string(index=False))
    if not arguments.validation:
        write_result(table, ROOT / "data" / "results" / "benchmarks" / "languages.csv")
        subprocess.run([sys.executable, "-m", "tools.pages"], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
