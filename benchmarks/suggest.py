"""suggest_labels on each corpus's test part, whose labels serve only to score.

    python benchmarks/suggest.py [--time]

--time instead compares its CPU time on all of by-date with the recipe's, to fit and predict.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from encoder import ENGLISH
from peers import RESULTS, splits

import sentweight as sw
from sentweight._files import write_text
from sentweight.categorizer.sentences.weighting import EQUAL, TITLE_FIRST, MeasureWeights
from sentweight.categorizer.sentences.window import window_texts
from sentweight.categorizer.suggesting.matching import match_names
from sentweight.categorizer.suggesting.names import category_texts
from sentweight.categorizer.suggesting.pile import Pile
from sentweight.categorizer.suggesting.suggestions import choose, with_meaning
from sentweight.indexing.encoder import Encoder
from sentweight.reports.baselines import recipe
from sentweight.text import as_documents

# Written once, from the groups' own names, before any score was seen.
NEWSGROUPS = {
    "alt.atheism": "atheism",
    "comp.graphics": "computer graphics",
    "comp.os.ms-windows.misc": "Microsoft Windows",
    "comp.sys.ibm.pc.hardware": "IBM PC hardware",
    "comp.sys.mac.hardware": "Mac hardware",
    "comp.windows.x": "X Window System",
    "misc.forsale": "for sale",
    "rec.autos": "cars",
    "rec.motorcycles": "motorcycles",
    "rec.sport.baseball": "baseball",
    "rec.sport.hockey": "hockey",
    "sci.crypt": "encryption",
    "sci.electronics": "electronics",
    "sci.med": "medicine",
    "sci.space": "space",
    "soc.religion.christian": "Christianity",
    "talk.politics.guns": "guns",
    "talk.politics.mideast": "Middle East Israel",
    "talk.politics.misc": "politics",
    "talk.religion.misc": "religion",
}
REUTERS = {
    "earn": "earnings",
    "acq": "acquisitions",
    "crude": "crude oil",
    "trade": "trade",
    "money-fx": "money and foreign exchange",
    "interest": "interest rates",
    "money-supply": "money supply",
    "ship": "shipping",
    "sugar": "sugar",
    "coffee": "coffee",
}
# The other corpora's labels are their names.
NAMES = {"20news-bydate": NEWSGROUPS, "reuters-r52": REUTERS}
CASES = [
    ("20news-bydate", None),
    ("reuters-r52", None),
    ("petitions", None),
    ("banking77", None),
    ("banking77", ENGLISH),
]


def accuracies(corpus: str, encoder: str | None) -> dict[str, object]:
    _, _, test = next(splits(sw.load_corpus(corpus)))
    if corpus in NAMES:
        test = test.assign(label=test["label"].map(NAMES[corpus])).dropna(subset="label")
    names = sorted(set(test["label"]))
    table = sw.suggest_labels(test[["title", "body"]], names, encoder)
    is_right = table["suggested"] == test["label"]
    match, _ = steps(test, names, encoder, TITLE_FIRST)
    equal_match, equal_spread = steps(test, names, encoder, EQUAL)
    return {
        "Corpus": corpus,
        "By": "encoder" if encoder else "words",
        "Documents": len(test),
        "Names": len(names),
        "Suggested": 100 * is_right.mean(),
        "Higher-scored half": 100 * is_right[table["score"] > table["score"].median()].mean(),
        "Match alone": match,
        "Suggested, equal sentences": equal_spread,
        "Match, equal sentences": equal_match,
    }


def steps(
    test: pd.DataFrame, names: list[str], encoder: str | None, weights: MeasureWeights
) -> tuple[float, float]:
    """The accuracy after matching and after spreading. No suggestion counts as wrong."""
    documents, texts = as_documents(test), list(category_texts(names).values())
    truth = test["label"].map(names.index).to_numpy()
    pile = Pile(documents, weights)
    scores, embeddings = match_names(pile, texts).scores, None
    if encoder:
        model = Encoder(encoder)
        embeddings = model.embed(window_texts(documents, model.window))
        scores = with_meaning(scores, embeddings, model.embed(texts))
    guesses, leads = choose(scores, scores.any(axis=0), pile, embeddings)
    match_is_right = (scores.argmax(axis=1) == truth) & scores.any(axis=1)
    return 100 * match_is_right.mean(), 100 * np.mean((guesses == truth) & (leads > 0))


def times() -> dict[str, object]:
    posts = sw.load_corpus("20news-bydate")
    _, train, test = next(splits(posts))
    names = list(NEWSGROUPS.values())
    sw.suggest_labels(train[::10], names)  # loads the compiled loops
    works = {
        "suggest_labels (s)": lambda: sw.suggest_labels(posts, names),
        "Recipe (s)": lambda: recipe("en").fit(train, train["label"]).predict(test),
    }
    seconds = {}
    for name, work in works.items():
        start = time.process_time()
        work()
        seconds[name] = time.process_time() - start
    ours, theirs = seconds.values()
    return {"Documents": len(posts), **seconds, "Ratio": ours / theirs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time", action="store_true")
    if parser.parse_args().time:
        name, rows = "suggest_time.csv", [times()]
    else:
        name, rows = "suggest.csv", [accuracies(*case) for case in CASES]
    table = pd.DataFrame(rows).round(2)
    write_text(RESULTS.with_name(name), table.to_csv(index=False, lineterminator="\n"))
    print(table.to_string(index=False))
    subprocess.run([sys.executable, "-m", "tools.pages"], cwd=Path(__file__).parents[1], check=True)


if __name__ == "__main__":
    main()
