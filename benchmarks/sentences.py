"""Which sentences matter: the reviews' nine folds, and what explanations of posts rest on.

    python benchmarks/sentences.py [reviews] [signatures]

`reviews` scores the published folds, of which 4 to 8 played no part in choosing the design.
`signatures` uses the by-date training part alone, with the latest 40% of each group held out.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from categorizer import validation_splits
from peers import RESULTS
from sklearn.metrics import average_precision_score

import sentweight as sw
from sentweight.categorizer.design import Design
from sentweight.categorizer.sentences.marks import find_marks, read_passages
from sentweight.io.writing.results import write_result
from sentweight.reports.baselines import recipe
from sentweight.study.experiments.ablation import Variant
from sentweight.text import analyse_words
from sentweight.validation.significance import paired_gain

Rows = Iterator[dict[str, Any]]
_FIRST_UNSEEN_FOLD = 4


def reviews() -> Rows:
    documents = sw.load_corpus("movie-reviews")
    systems = {
        "Equal weights": sw.TextCategorizer(sentence_weights="equal"),
        "The recipe": recipe("en"),
        "Learned weights, no marks": sw.TextCategorizer(),
        "Learned from the marks": sw.TextCategorizer(evidence="evidence"),
    }
    truth = documents["label"].to_numpy()
    is_unseen = (documents["fold"] >= _FIRST_UNSEEN_FOLD).to_numpy()
    baseline = None
    for name, system in systems.items():
        predicted = np.empty(len(documents), object)
        precisions = pd.Series(np.nan, documents.index)
        for _, test in documents.groupby("fold"):
            train = documents.drop(test.index)
            model = system.fit(train, train["label"])
            predicted[test.index] = model.predict(test[["title", "body"]])
            if isinstance(model, sw.TextCategorizer):
                precisions[test.index] = _average_precisions(model, test)
        baseline = predicted if baseline is None else baseline
        gain = paired_gain(truth, baseline, predicted, np.arange(len(truth)))
        right = predicted == truth
        yield {
            "system": name,
            "accuracy": 100 * right.mean(),
            "unseen_accuracy": 100 * right[is_unseen].mean(),
            "gain": gain.gain,
            "low": gain.low,
            "high": gain.high,
            "precision": precisions.mean(),
            "unseen_precision": precisions[is_unseen].mean(),
        }


def signatures() -> Rows:
    posts = sw.load_corpus("20news-bydate")
    _, train, held_out = next(validation_splits(posts[posts["split"] == "train"]))
    fixed = Design(adapt=False)
    muted = {**fixed.weights, "signature": -10.0, "attribution": -10.0}
    systems = {
        "The usual weights": Variant("en", fixed),
        "Learned weights": sw.TextCategorizer(),
        "Both kinds muted": Variant("en", replace(fixed, weights=muted)),
    }
    for name, system in systems.items():
        model = system.fit(train, train["label"])
        terms = model.explain(held_out).query("sentence > 0")
        sums = terms.groupby(["document", "sentence", "kind"], as_index=False)["contribution"].sum()
        top = sums.loc[sums.groupby("document")["contribution"].idxmax()]
        yield {
            "Weights": name,
            "Accuracy": 100 * model.score(held_out, held_out["label"]),
            "A signature or attribution leads": 100
            * top["kind"].isin(["signature", "attribution"]).mean(),
        }


def _average_precisions(model: sw.TextCategorizer, documents: pd.DataFrame) -> np.ndarray:
    """How well ``score_sentences`` ranks each document's marked sentences; NaN if it has none."""
    texts = documents[["title", "body"]]
    corpus = analyse_words(texts, by_script=True)
    marks = find_marks(corpus, read_passages(documents, "evidence"))
    table = model.score_sentences(texts)
    table["marked"] = marks[corpus.document_offsets[table["document"]] + table["sentence"]]
    precisions = np.full(len(documents), np.nan)
    for document, sentences in table.groupby("document"):
        if sentences["marked"].any():
            precisions[document] = average_precision_score(sentences["marked"], sentences["score"])
    return precisions


def main() -> None:
    cases = {"reviews": reviews, "signatures": signatures}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(cases))
    for name in parser.parse_args().names or cases:
        table = pd.DataFrame(cases[name]()).round(3)
        print(table.to_string(index=False), flush=True)
        write_result(table, RESULTS.with_name(f"sentences_{name}.csv"))


if __name__ == "__main__":
    main()
