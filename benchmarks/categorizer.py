"""TextCategorizer beside the recipe in harder conditions, and with its parts left out.

    python benchmarks/categorizer.py [--corpus NAME...] [--condition NAME...] [--system NAME...]

The splits are those of peers.py. A condition applies to both parts of a split, except that
"20 per category" draws only the training documents, once for each of five seeds. "validation"
uses the first training part alone: the by-date posts with the first or the last 40% of each group's
files held out, and others in four folds. Parts are left out in "as they are" and "validation". Only
the rows that were measured are replaced in the CSV.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from peers import LANGUAGES, RESULTS, splits, update
from sklearn.metrics import accuracy_score
from sklearn.model_selection import StratifiedKFold

import sentweight
from sentweight.reports.baselines import recipe
from sentweight.study.experiments.ablation import Variant, omissions
from sentweight.validation.reliability import calibration_error, reliability

CONDITIONS = ("as they are", "validation", "no titles", "30 words", "20 per category")


def conditioned(
    documents: pd.DataFrame, condition: str
) -> Iterator[tuple[int, pd.DataFrame, pd.DataFrame]]:
    """Each seed, with its training part and its test part."""
    if condition == "no titles":
        documents = documents.assign(title="")
    if condition == "30 words":
        documents = documents.assign(body=documents["body"].str.split().str[:30].str.join(" "))
    parts = list(splits(documents))
    if condition == "validation":
        yield from validation_splits(parts[0][1])
    elif condition == "20 per category":
        for seed in range(5):
            _, train, test = parts[seed % len(parts)]
            yield seed, train.sample(frac=1, random_state=seed).groupby("label").head(20), test
    else:
        yield from parts


def validation_splits(train: pd.DataFrame) -> Iterator[tuple[int, pd.DataFrame, pd.DataFrame]]:
    """Numbered splits within a training part."""
    if "split" in train:
        groups = train.groupby("label")["label"]
        place = groups.cumcount() / groups.transform("size")
        held_out = [place >= 0.6, place < 0.4]
    else:
        folds = StratifiedKFold(4, shuffle=True, random_state=0).split(train, train["label"])
        held_out = [train.index.isin(train.index[rows]) for _, rows in folds]
    for number, held in enumerate(held_out):
        yield number, train[~held], train[held]


def measure(system: Any, train: pd.DataFrame, test: pd.DataFrame) -> dict[str, float]:
    """Accuracy, and the calibration error of TextCategorizer itself."""
    model, unlabelled = system.fit(train, train["label"]), test.drop(columns="label")
    if type(model) is not sentweight.TextCategorizer:
        return {"accuracy": accuracy_score(test["label"], model.predict(unlabelled))}
    probabilities = model.predict_proba(unlabelled)
    right = model.classes_[probabilities.argmax(axis=1)] == test["label"].to_numpy()
    bins = reliability(probabilities.max(axis=1), right)
    return {"accuracy": right.mean(), "calibration_error": calibration_error(bins)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--corpus", nargs="+", choices=LANGUAGES, default=["20news-bydate", "petitions"]
    )
    parser.add_argument("--condition", nargs="+", choices=CONDITIONS, default=CONDITIONS)
    parser.add_argument("--system", nargs="+", help="only these")
    parser.add_argument("--output", type=Path, default=RESULTS.with_name("categorizer.csv"))
    arguments = parser.parse_args()
    for corpus in arguments.corpus:
        documents, language = sentweight.load_corpus(corpus), LANGUAGES[corpus]
        for condition in arguments.condition:
            systems = {"TextCategorizer": sentweight.TextCategorizer(), "recipe": recipe(language)}
            if condition in CONDITIONS[:2]:
                systems |= {name: Variant(language, d) for name, d in omissions(language).items()}
            parts = list(conditioned(documents, condition))
            for name, system in systems.items():
                if arguments.system and name not in arguments.system:
                    continue
                key = {"corpus": corpus, "condition": condition, "system": name}
                rows = pd.DataFrame(
                    key | {"seed": seed} | measure(system, train, test)
                    for seed, train, test in parts
                )
                update(arguments.output, rows.round(5), [*key, "seed"])
                print(*key.values(), f"{100 * rows['accuracy'].mean():.2f}", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
