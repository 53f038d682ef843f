"""Gains as tables to read."""

import pandas as pd

from sentweight.study.experiments.names import CLASSIFIERS
from sentweight.study.experiments.verdicts import signed
from sentweight.validation.significance import ALPHA, interval_text


def interval_table(gains: pd.DataFrame, by: str = "classifier") -> pd.DataFrame:
    """A row for each corpus and value of ``by``, with the gain's interval and p-value."""
    table = pd.DataFrame(
        {
            "Basis": gains["basis"].round(1),
            "Proposed": gains["proposed"].round(1),
            "Gain": gains["gain"].map(signed),
            "95% interval": gains["low"].combine(gains["high"], interval_text),
            "Adjusted p": gains["p_value"].round(4),
        }
    )
    rows = [gains["corpus"], gains[by].replace(CLASSIFIERS)]
    return table.set_axis(pd.MultiIndex.from_arrays(rows, names=[None, None]))


def gain_table(gains: pd.DataFrame) -> pd.DataFrame:
    """A row for each corpus and variant: "basis → proposed (gain)", starred where significant."""
    cells = {
        (corpus, variant): {
            CLASSIFIERS[row.classifier]: f"{row.basis:.1f} → {row.proposed:.1f} "
            f"({signed(row.gain)}{'*' if row.p_value < ALPHA else ''})"
            for row in rows.itertuples()
        }
        for corpus, of_corpus in gains.groupby("corpus", sort=False)
        for variant, rows in of_corpus.groupby("variant", sort=False)
    }
    return pd.DataFrame(cells, index=list(CLASSIFIERS.values())).T.fillna("")


def leaderboard_table(board: pd.DataFrame) -> pd.DataFrame:
    """Systems by corpora, the best mean first: "micro-F1 (gain)", starred where it is real."""
    cells = board.assign(
        cell=[
            f"{row.micro_f1:.1f}"
            + f" ({signed(row.points)}{'*' * (row.verdict != 'unclear')})"
            * (row.verdict != "baseline")
            for row in board.itertuples()
        ]
    )
    order = board.groupby("system")["micro_f1"].mean().sort_values(ascending=False, kind="stable")
    table = cells.pivot_table("cell", "system", "corpus", aggfunc="first", sort=False)
    return table.loc[order.index].rename_axis(index="System", columns=None)
