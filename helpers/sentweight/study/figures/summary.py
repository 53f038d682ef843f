"""The headline tables and findings of a folder of results."""

from pathlib import Path

import pandas as pd

from sentweight.io.writing import results
from sentweight.study.experiments.names import CLASSIFIERS
from sentweight.study.experiments.variants import MAIN
from sentweight.study.experiments.verdicts import (
    COARSE_GRID,
    NO,
    UNSURE,
    YES,
    noted_verdicts,
    signed,
)
from sentweight.study.figures.comparison_tables import headline_table, tuned_table
from sentweight.validation.significance import ALPHA


def read_result(results_dir: Path, name: str) -> pd.DataFrame:
    """A saved table, by its name."""
    return results.read_result(results_dir / f"{name}.csv")


def run_summary(results_dir: Path) -> dict[str, pd.DataFrame]:
    """Caption and table, for those of the main results that the folder holds."""
    present = {path.stem for path in results_dir.glob("*.csv")}
    tables = {}
    if "06_fold_scores" in present:
        caption = "Micro-F1 with the paper's settings (of our corpora, only 20news is the paper's)"
        tables[caption] = headline_table(read_result(results_dir, "06_fold_scores"))
    if {"07_settings", "07_fold_scores"} <= present:
        tables["Micro-F1 with settings chosen on validation documents"] = tuned_table(
            read_result(results_dir, "07_settings"), read_result(results_dir, "07_fold_scores")
        )
    if "10_claims" in present:
        claims = read_result(results_dir, "10_claims")
        caption = "The papers' claims" + (f". {COARSE_GRID}" if "note" in claims else "")
        table = claims[["paper", "claim", "corpus"]].assign(verdict=noted_verdicts(claims))
        tables[caption] = table.rename(columns=str.capitalize)
    return tables


def run_findings(results_dir: Path) -> list[str]:
    """The main results that the folder holds, in plain words, the chief one first."""
    present = {path.stem for path in results_dir.glob("*.csv")}
    findings = []
    if "10_gains" in present:
        gains = read_result(results_dir, "10_gains")
        findings += _tested_gains(gains[gains["variant"] == MAIN])
    else:
        for name, settings in (("06", "the paper's"), ("07", "tuned")):
            if f"{name}_fold_scores" in present:
                findings += _untested_gains(
                    read_result(results_dir, f"{name}_fold_scores"), settings
                )
        if findings:
            findings.append("Such differences may be chance. Run lesson 10 too, which tests that.")
    if "10_claims" in present:
        verdicts = read_result(results_dir, "10_claims")["verdict"].tolist()
        counts = ", ".join(f"{verdicts.count(each)} {each}" for each in (YES, NO, UNSURE))
        findings.append(f"Of {len(verdicts)} checks of the papers' claims: {counts}.")
    if "12_systems" in present:
        systems = read_result(results_dir, "12_systems").query("system == 'categorizer'")
        findings += [
            f"On {row.corpus}, TextCategorizer got {row.accuracy:.1f}% of unseen documents right."
            for row in systems.itertuples()
        ]
    if "16_accuracy" in present:
        folds = read_result(results_dir, "16_accuracy")
        accuracy = folds.groupby("weights")["accuracy"].mean()
        findings.append(
            f"On {folds['corpus'].iloc[0]}, a plain SVM got {accuracy['Equal weights']:.1f}% right "
            f"with equal sentence weights, and {accuracy['Learned from marks']:.1f}% with weights "
            "learned from marked passages. That difference is untested."
        )
    return findings


def _tested_gains(gains: pd.DataFrame) -> list[str]:
    real = gains["p_value"] < ALPHA
    gains = gains.assign(helped=real & (gains["gain"] > 0), harmed=real & (gains["gain"] < 0))
    findings = [
        f"Giving important sentences more weight clearly helped in {gains['helped'].sum()} of "
        f"{len(gains)} comparisons, and clearly did harm in {gains['harmed'].sum() or 'none'}."
    ]
    for corpus, rows in gains.groupby("corpus", sort=False):
        effects = [
            f"{effect} {', '.join(rows.loc[rows[effect], 'classifier'].map(CLASSIFIERS))}"
            for effect in ("helped", "harmed")
            if rows[effect].any()
        ]
        verdict = (
            f"By more than chance explains, it {' and '.join(effects)}."
            if effects
            else "Chance could explain that."
        )
        findings.append(f"{_change(corpus, rows['gain'])} {verdict}")
    return findings


def _untested_gains(fold_scores: pd.DataFrame, settings: str) -> list[str]:
    means = fold_scores.pivot_table("micro_f1", ["corpus", "classifier"], "system", sort=False)
    gains = (means["proposed"] - means["basis"]).round(6)
    return [
        f"With {settings} settings, giving important sentences more weight scored higher in "
        f"{(gains > 0).sum()} of {len(gains)} comparisons.",
        " ".join(_change(*each) for each in gains.groupby("corpus", sort=False)),
    ]


def _change(corpus: object, gains: pd.Series) -> str:
    low, high = signed(gains.min()), signed(gains.max())
    amount = low if low == high else f"{low} to {high}"
    return f"On {corpus} it changed the classifiers' accuracy by {amount} percentage points."
