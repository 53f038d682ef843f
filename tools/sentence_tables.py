"""Which sentences matter: lesson 16's results, and those of benchmarks/sentences.py."""

import pandas as pd

_EQUAL, _UNMARKED, _MARKED = "Equal weights", "Learned weights, no marks", "Learned from the marks"


def finding_table(finding: pd.DataFrame) -> pd.DataFrame:
    means = finding.groupby(["measure", "marks"], as_index=False)["MAP"].mean().sort_values("MAP")
    means["MAP"] = means["MAP"].map("{:.2f}".format)
    return means.set_axis(["Measure", "Marks", "MAP"], axis=1)


def reviews_table(reviews: pd.DataFrame) -> pd.DataFrame:
    reviews = reviews.sort_values("accuracy")
    gains = [
        "" if row.system == _EQUAL else f"{row.gain:+z.1f} ({row.low:+z.1f} to {row.high:+z.1f})"
        for row in reviews.itertuples()
    ]
    # Equal weights rank nothing.
    precisions = reviews[["precision", "unseen_precision"]].mask(reviews["system"] == _EQUAL)
    precisions = precisions.map("{:.2f}".format).replace("nan", "")
    return pd.DataFrame(
        {
            "System": reviews["system"],
            "Accuracy": reviews["accuracy"],
            "In folds 4 to 8": reviews["unseen_accuracy"],
            "Gain over equal weights": gains,
            "MAP": precisions["precision"],
            "MAP in folds 4 to 8": precisions["unseen_precision"],
        }
    )


def sentences_headline(finding: pd.DataFrame, plain: pd.DataFrame, reviews: pd.DataFrame) -> str:
    precision = finding.groupby("measure")["MAP"].mean()
    of_svm = plain.groupby("weights")["accuracy"].mean()
    accuracy = reviews.set_index("system")["accuracy"]
    return (
        "Is the idea weak, or only its measures? In film reviews, knowing "
        "[the sentences that people marked](docs/results.md#which-sentences-matter) would be worth "
        f"up to {of_svm['The marks (ceiling)'] - of_svm[_EQUAL]:.0f} points. The paper's Cen finds "
        f"them with a mean average precision of {precision['Cen']:.2f}, where chance has "
        f"{precision['Chance']:.2f}. Our classifier is {accuracy[_EQUAL]:.1f}% accurate with equal "
        f"weights, {accuracy[_UNMARKED]:.1f}% with learned ones, and **{accuracy[_MARKED]:.1f}%** "
        "when it learns from such marks."
    )
