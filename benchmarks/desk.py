"""Several labels, rare categories, routing and mending labels, on the corpora's test parts.

    python benchmarks/desk.py [NAME...] [--validation]

--validation tests on a quarter of the training part instead, and saves nothing.
`review` also runs cleanlab, if it is installed.
"""

import argparse
import re
import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from peers import RESULTS
from sklearn.model_selection import StratifiedKFold, cross_val_predict

import sentweight as sw
from sentweight._files import write_text
from sentweight.reports.baselines import recipe
from sentweight.validation.threads import subject

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
REQUESTS = Path(__file__).with_name("everyday_requests.txt")  # model-written
REDRAWN = 0.12
Rows = Iterator[dict[str, Any]]


def parts(name: str, validation: bool) -> tuple[pd.DataFrame, pd.DataFrame]:
    documents = sw.load_corpus(name)
    train, test = (documents[documents["split"] == side] for side in ("train", "test"))
    if not validation:
        return train, test
    threads = [subject(t) or b for t, b in zip(train["title"], train["body"], strict=True)]
    held = pd.util.hash_array(np.array(threads, dtype=object)) % 4 == 0
    return train[~held].assign(split="train"), train[held].assign(split="test")


def fitted(train: pd.DataFrame, **settings: Any) -> sw.TextCategorizer:
    return sw.TextCategorizer(**settings).fit(train, train["label"])


def labels(validation: bool) -> Rows:
    systems = {
        "recipe": recipe("en"),
        "TextCategorizer": sw.TextCategorizer(),
        "TextCategorizer, balanced": sw.TextCategorizer(class_weight="balanced"),
    }
    for name in ("reuters-r90", "reuters-r52"):
        scores = sw.compare(systems, pd.concat(parts(name, validation))).scores
        for system, row in scores.iterrows():
            found = {"Micro-F1": row["micro_f1"], "Macro-F1": row["macro_f1"]}
            yield {"Corpus": name, "System": system, **found}


def routing(validation: bool) -> Rows:
    for name in ("20news-bydate", "banking77"):
        train, test = parts(name, validation)
        model = fitted(train)
        for target in (0.9, 0.95):
            routed = model.route(test, target).sort_values("confidence", ascending=False)
            right = routed["predicted"] == test["label"][routed.index]
            best = np.flatnonzero(right.expanding().mean() >= target).max() + 1
            yield {
                "Corpus": name,
                "Target": round(100 * target),
                "Right of the sure": 100 * right[routed["sure"]].mean(),
                "Sure": 100 * routed["sure"].mean(),
                "Best in hindsight": 100 * best / len(test),
            }


def noisy(validation: bool) -> Rows:
    """200 rows of some of Banking77's categories, with 12% of all labels redrawn, at 0.9."""
    train, test = parts("banking77", validation)
    for n_categories in (3, 5, 10):
        missed, shares = 0, []
        for seed in range(60):
            random = np.random.default_rng(seed + (0 if validation else 100))
            names = random.choice(np.unique(train["label"]), n_categories, replace=False)
            pool, new = (part[part["label"].isin(names)] for part in (train, test))
            rows = pool.sample(min(200, len(pool)), random_state=seed).copy()
            is_redrawn = random.random(len(rows)) < REDRAWN
            rows.loc[is_redrawn, "label"] = random.choice(names, is_redrawn.sum())
            with warnings.catch_warnings(action="ignore"):  # often none is sure
                routed = fitted(rows).route(new, 0.9)

            # The accuracy that is expected if the new labels are redrawn likewise.
            right = (routed["predicted"] == new["label"])[routed["sure"]].mean()
            missed += (1 - REDRAWN) * right + REDRAWN / n_categories < 0.9
            shares.append(routed["sure"].mean())
        yield {
            "Categories": n_categories,
            "Seeds of 60 with any sure": np.count_nonzero(shares),
            "Seeds that miss": missed,
            "Sure": 100 * np.mean(shares),
        }


def protect(validation: bool) -> Rows:
    """Every second newsgroup in turn is cut to 3% of the training part, and protected at 0.95."""
    train, test = parts("20news-bydate", validation)
    for seed, name in enumerate(np.unique(train["label"])[1::2]):
        others, own = train[train["label"] != name], train[train["label"] == name]
        few = own.sample(round(len(others) * 3 / 97), random_state=seed)
        model, row = fitted(pd.concat([others, few])), {"Newsgroup": name}
        for suffix, protected in (("", None), (", protected", name)):
            routed = model.route(test, 0.95, protect=protected)
            is_lost = routed["sure"] & (routed["predicted"] != name)
            row[f"Kept{suffix}"] = 100 * (1 - is_lost[test["label"] == name].mean())
            row[f"Sure{suffix}"] = 100 * routed["sure"].mean()
        yield row


def unfamiliar(validation: bool) -> Rows:
    train, test = parts("banking77", validation)
    categories = sorted(set(train["label"]))
    scattered = categories[1::4]
    subjects = [name for name in categories if re.search("top_?up|topping|exchange|currenc", name)]
    headlines = {"News headlines": parts("reuters-r52", True)[0]["title"][:1000]}
    everyday = {"Everyday requests": REQUESTS.read_text("utf-8").splitlines()}
    cases = [
        ("Words", None, scattered, headlines | everyday),
        ("Words, two subjects withheld", None, subjects, {}),
        ("With the encoder", ENCODER, scattered, headlines),
    ]
    for name, encoder, withheld, others in cases:
        texts = {
            "Known categories": test[~test["label"].isin(withheld)],
            "Withheld categories": test[test["label"].isin(withheld)],
            **{kind: pd.DataFrame({"title": "", "body": each}) for kind, each in others.items()},
        }
        model = fitted(train[~train["label"].isin(withheld)], encoder=encoder)
        threshold = model._fitted.model.routing.threshold(0.95)
        for kind, documents in texts.items():
            routed = model.route(documents, 0.95)
            yield {
                "Model": name,
                "Texts": kind,
                "Sure by confidence alone": 100 * (routed["confidence"] >= threshold).mean(),
                "With familiarity": 100 * routed["sure"].mean(),
            }


def review(validation: bool) -> Rows:
    """Uses only the training part."""
    train, found = parts("banking77", False)[0], []
    names, truth = np.unique(train["label"], return_inverse=True)
    for seed in [9] if validation else range(3):
        random, count = np.random.default_rng(seed), len(train) // 20
        flipped, given = random.choice(len(train), count, replace=False), truth.copy()
        given[flipped] = (given[flipped] + random.integers(1, len(names), count)) % len(names)
        rankings = {"review_labels": sw.review_labels(train, given).index}
        if find_spec("cleanlab"):
            from cleanlab.rank import get_label_quality_scores

            folds = StratifiedKFold(shuffle=True, random_state=seed)
            chances = cross_val_predict(
                sw.TextCategorizer(), train, given, cv=folds, method="predict_proba"
            )
            for method in ("self_confidence", "normalized_margin"):
                quality = get_label_quality_scores(given, chances, method=method)
                rankings[f"cleanlab, {method}"] = np.argsort(quality)
        found.append({k: 100 * np.isin(v[:count], flipped).mean() for k, v in rankings.items()})
    for name, shares in pd.DataFrame(found).items():
        yield {"Ranking": name, "Flipped in the top 5%": shares.mean(), "Least": shares.min()}


def choosing(validation: bool) -> Rows:
    """From 100 random labels to 500, by fifties."""
    train, test = parts("banking77", validation)
    for seed in range(5):
        pool = train.sample(frac=1, random_state=seed)
        chosen = np.arange(100)
        while len(chosen) < 500:
            chosen = np.append(chosen, fitted(pool.iloc[chosen]).next_to_label(pool, 50))
        samples = {"Random": pool[:500], "next_to_label": pool.iloc[chosen]}
        yield {"Seed": seed} | {
            name: 100 * fitted(sample).score(test, test["label"])
            for name, sample in samples.items()
        }


def main() -> None:
    every = (labels, routing, noisy, protect, unfamiliar, review, choosing)
    cases = {case.__name__: case for case in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(cases))
    parser.add_argument("--validation", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.names or cases:
        table = pd.DataFrame(cases[name](arguments.validation)).round(2)
        print(table.to_string(index=False), flush=True)
        if not arguments.validation:
            write_text(RESULTS.with_name(f"desk_{name}.csv"), table.to_csv(index=False))


if __name__ == "__main__":
    main()
