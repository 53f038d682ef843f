"""The generated tables of the README and the docs, as Markdown."""

from pathlib import Path

import numpy as np
import pandas as pd

from sentweight.study.experiments.ablation import OURS, RECIPE
from sentweight.study.experiments.hadi_claims import measure_name
from sentweight.study.experiments.names import CLASSIFIERS, METHODS
from sentweight.study.experiments.similarity import as_hadi
from sentweight.study.experiments.verdicts import NO, UNSURE, YES
from sentweight.study.figures.comparison_tables import headline_table, tuned_table
from sentweight.study.figures.gain_tables import gain_table, leaderboard_table
from sentweight.study.figures.summary import read_result
from tools.categorizer_tables import categorizer_blocks, encoder_table
from tools.markdown import markdown_table
from tools.sentence_tables import finding_table, reviews_table, sentences_headline

# The claims that the short table names; the others it counts.
_MAIN_CLAIMS = r"^Sentence weighting improves|beats either alone|highest average|beats cosine"
_DESK = ("labels", "routing", "noisy", "protect", "unfamiliar", "review", "choosing")
_KINDS = {"petitions": "Korean petitions", "reuters-r52": "English news"}


def result_blocks(results_dir: Path) -> dict[str, str]:
    """Each block's name and text."""

    def read(name: str) -> pd.DataFrame:
        return read_result(results_dir, name)

    claims = read("10_claims")
    tables = {
        "comparison": headline_table(read("06_fold_scores")),
        "tuned": tuned_table(read("07_settings"), read("07_fold_scores")),
        "table4": _single_methods(read("07_table4")),
        "gains": gain_table(read("10_gains")).reset_index(names=["Corpus", "Variant"]),
        "names": _category_names(read("01_names")),
        "leaderboard": leaderboard_table(read("13_leaderboard")).reset_index(),
        "measures": _measures(read("08_hadi_scores")),
        "claims": claims[["paper", "claim", "corpus", "verdict", "evidence"]].rename(
            columns=str.capitalize
        ),
        "main-claims": _main_claims(claims),
        "finding": finding_table(read("16_finding")),
        "reviews": reviews_table(read("benchmarks/sentences_reviews")),
        "signatures": read("benchmarks/sentences_signatures"),
        "intervals": read("benchmarks/intervals"),
        "korean-sentences": _by_half(read("benchmarks/korean_sentences")),
        "languages": read("benchmarks/languages"),
        "encoder": encoder_table(read("benchmarks/encoder")),
        "encoder-time": read("benchmarks/encoder_time"),
        "suggest": read("benchmarks/suggest"),
        "suggest-time": read("benchmarks/suggest_time"),
        "peers": _peers(read("benchmarks/peers")),
        "speed": _speed(read("benchmarks/speed")),
        "large": _against_targets(read("benchmarks/large")),
        "reproduce": _reproduce(read("benchmarks/reproduce")),
    }
    tables |= {f"desk-{name}": read(f"benchmarks/desk_{name}") for name in _DESK}
    blocks = {name: markdown_table(table) for name, table in tables.items()}
    blocks["sentences-headline"] = sentences_headline(
        read("16_finding"), read("16_accuracy"), read("benchmarks/sentences_reviews")
    )
    counts = claims["verdict"].value_counts()
    tally = ", ".join(f"{counts.get(verdict, 0)} {verdict}" for verdict in (YES, NO, UNSURE))
    blocks["main-claims"] += f"\n\nOf all {len(claims)} checks of a claim on a corpus: {tally}."
    blocks["headline"] = _headline(
        *(read(f"benchmarks/{name}") for name in ("peers", "speed", "encoder"))
    )
    total, comparison = read("benchmarks/reproduce")["seconds"][:2] / 60
    blocks["reproduce-time"] = (
        f"On two cores `make reproduce` takes {total:.0f} minutes, and prints the paper's "
        f"comparison after {comparison:.0f}."
    )
    return blocks | categorizer_blocks(read("benchmarks/categorizer"))


def _headline(peers: pd.DataFrame, speed: pd.DataFrame, encoder: pd.DataFrame) -> str:
    accuracy = 100 * peers.groupby(["system", "corpus"])["accuracy"].mean()
    ours, recipe = accuracy[OURS], accuracy[RECIPE]
    ratio = speed.set_index("case")["ratio"]
    banking = (
        encoder.query("corpus == 'banking77'").groupby(["system", "labels"])["accuracy"].mean()
    )
    return (
        f"- `TextCategorizer()` is **{ours['20news-bydate']:.1f}%** accurate on the 20 Newsgroups "
        f"by-date split and **{ours['petitions']:.1f}%** on Korean petitions, where the usual "
        f"scikit-learn recipe has {recipe['20news-bydate']:.1f}% and {recipe['petitions']:.1f}%. "
        f"In English it takes {ratio['categorizer']:.2f}× the recipe's time.\n"
        f"- With [an encoder](docs/encoder.md) it is **{banking['Blend', 0]:.1f}%** accurate on "
        f"Banking77, and {banking['Blend', 10]:.1f}% with ten labels a category.\n"
        f"- The paper's English indexing, tagging included, takes {ratio['english']:.2f}× the time "
        "of `TfidfVectorizer`."
    )


def _category_names(names: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (corpus, *np.average(each[["own", "others"]], axis=0, weights=each["documents"]))
        for corpus, each in names.groupby("corpus", sort=False)
    ]
    return pd.DataFrame(rows, columns=["Corpus", "Its own documents", "The others"])


def _by_half(sentences: pd.DataFrame) -> pd.DataFrame:
    return sentences.groupby("Half", as_index=False).sum(numeric_only=True)


def _single_methods(rows: pd.DataFrame) -> pd.DataFrame:
    named = rows.replace({"classifier": CLASSIFIERS, "method": METHODS})
    columns = ["Corpus", "Classifier", "Method", "Best weight", "Macro-F1", "Paper's macro-F1"]
    return named.set_axis(columns, axis=1)


def _measures(scores: pd.DataFrame) -> pd.DataFrame:
    rows = as_hadi(scores)
    rows = rows.assign(Measure=list(map(measure_name, rows["similarity"], rows["weighting"])))
    table = rows.pivot_table("macro_f1", "Measure", "k", sort=False)
    return table.add_prefix("k = ").reset_index()


def _main_claims(claims: pd.DataFrame) -> pd.DataFrame:
    main = claims[claims["claim"].str.contains(_MAIN_CLAIMS)]
    main = main.assign(
        Claim=main["paper"] + ": " + main["claim"],
        language=main["corpus"].map(lambda name: _KINDS.get(name, "English posts")),
    )
    table = main.pivot_table("verdict", "Claim", "language", aggfunc="first", sort=False)
    return table.fillna("").reset_index()


def _peers(peers: pd.DataFrame) -> pd.DataFrame:
    means = 100 * peers.groupby(["corpus", "system"])[["accuracy", "macro_f1"]].mean()
    ordered = means.reset_index().sort_values(["corpus", "accuracy"])
    return ordered.set_axis(["Corpus", "System", "Accuracy", "Macro-F1"], axis=1)


def _speed(speed: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Work": speed["work"],
            "Against": speed["against"],
            "Ours (s)": speed["seconds"].map("{:.3g}".format),
            "Reference (s)": speed["reference_seconds"].map("{:.3g}".format),
            "Ratio": speed["ratio"].map("{:.2f}×".format),
            "Must": speed["must"].map("{:g}×".format),
            "Aim": speed["aim"].map("{:g}×".format),
            "Peak (GB)": speed["peak_gb"],
        }
    )


def _reproduce(times: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Work": times["work"],
            "Ours (s)": times["seconds"].map("{:.0f}".format, "ignore"),
            "The release (s)": times["release_seconds"].map("{:.0f}".format, "ignore"),
            "Ratio": times["ratio"].map("{:.2f}×".format, "ignore"),
            "Must": times["must"].map("{:g}×".format, "ignore"),
            "Aim": times["aim"].map("{:g}×".format, "ignore"),
        }
    ).fillna("")


def _against_targets(results: pd.DataFrame) -> pd.DataFrame:
    shown = results.set_index("work").map(lambda value: f"{value:z,.{0 if value > 99 else 2}f}")
    shown[["must", "aim"]] = results[["must", "aim"]].map("{:g}".format).to_numpy()
    return shown.replace("nan", "").reset_index().rename(columns=str.capitalize)
