"""Tables 2 and 3: our scores beside the paper's."""

import pandas as pd

from sentweight.study.experiments.names import CLASSIFIERS, SCORES
from sentweight.study.experiments.published import published_f1


def headline_table(fold_scores: pd.DataFrame) -> pd.DataFrame:
    """Micro-F1, basis and proposed, for each corpus and classifier, and the paper's figures."""
    rows = []
    for (corpus, classifier), scores in fold_scores.groupby(["corpus", "classifier"], sort=False):
        ours = scores.groupby("system")["micro_f1"].mean()
        row = {"Corpus": corpus, "Classifier": CLASSIFIERS[classifier]}
        row |= {"Basis": ours["basis"], "Proposed": ours["proposed"]}
        row["Gain"] = ours["proposed"] - ours["basis"]
        paper = published_f1(corpus).query("category == 'micro'")
        paper = paper[paper["classifier"] == classifier].set_index("system")["f1"]
        if len(paper):
            row |= {"Paper's basis": paper["basis"], "Paper's proposed": paper["proposed"]}
            row["Paper's gain"] = paper["proposed"] - paper["basis"]
        rows.append(row)
    return pd.DataFrame(rows).round(1).replace(-0.0, 0.0)


def category_table(
    category_f1: pd.DataFrame, fold_scores: pd.DataFrame, corpus: str
) -> pd.DataFrame:
    """One corpus's F1 by category and on average."""
    averages = fold_scores[fold_scores["corpus"] == corpus].melt(
        ["classifier", "system"], list(SCORES), var_name="category", value_name="f1"
    )
    averages["category"] = averages["category"].map(SCORES)
    categories = category_f1[category_f1["corpus"] == corpus].sort_values("category")
    return _by_classifier(pd.concat([categories, averages]))


def tuned_table(settings: pd.DataFrame, fold_scores: pd.DataFrame) -> pd.DataFrame:
    """The settings that we chose, and their micro-F1 beside that of the paper's settings."""
    keys = ["corpus", "classifier"]
    means = fold_scores.pivot_table("micro_f1", keys, "system")
    rows = settings.join(means, on=keys)
    table = pd.DataFrame(
        {
            "Corpus": rows["corpus"],
            "Classifier": rows["classifier"].map(CLASSIFIERS),
            "Features": rows["n_features"],
            "k1": rows["k1"],
            "k2": rows["k2"],
            "Basis": rows["basis"],
            "Proposed": rows["proposed"],
            "Gain": rows["proposed"] - rows["basis"],
            "Proposed, paper's settings": rows["paper's settings"],
        }
    )
    return table.round(1).replace(-0.0, 0.0)


def paper_table(corpus: str) -> pd.DataFrame:
    """The paper's Table 2 or 3, whichever goes with the corpus."""
    return _by_classifier(published_f1(corpus))


def _by_classifier(scores: pd.DataFrame) -> pd.DataFrame:
    scores = scores.assign(classifier=scores["classifier"].map(CLASSIFIERS))
    table = scores.pivot_table("f1", "category", ["classifier", "system"], sort=False)
    columns = [(name, system) for name in CLASSIFIERS.values() for system in ("basis", "proposed")]
    table = table[[column for column in columns if column in table]]
    return table.round(1).rename_axis(index=None, columns=[None, None])
