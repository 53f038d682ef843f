"""Every measure and control against the basis system, each weight chosen on validation threads."""

import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from sentweight.classifiers import paper_pipeline
from sentweight.reports.comparing import compare
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.variants import TITLE_CONTROL
from sentweight.validation.labelled import as_labelled
from sentweight.validation.protocols import plan_splits

WEIGHTS = (1.0, 3.0)


def leaderboard(
    dataset: Dataset, classifier: str, own: Mapping[str, Any], n_jobs: int
) -> pd.DataFrame:
    """A row for each system: its weight, its score and its gain. ``own`` are further measures."""

    def system(**options: Any) -> Any:
        return paper_pipeline(classifier, "basis", **dataset.analysis_settings, **options)

    measures = {"Position": "position", "TextRank": "textrank", "Learned": "learned", **own}
    candidates = {
        (name, weight): system(**{option: weight})
        for name, option in (("Sim alone", "k1"), ("Cen alone", "k2"))
        for weight in WEIGHTS
    } | {
        (name, weight): system(measures=[(measure, weight)])
        for name, measure in measures.items()
        for weight in WEIGHTS
    }
    rows, seed = dataset.splits[0].train, dataset.seed
    training = dataset.documents.iloc[rows]
    plan = plan_splits(as_labelled(training, training["label"]), n_folds=4, seed=seed)
    validation = plan.splits[0]
    numbered = {str(number): each for number, each in enumerate(candidates.values())}
    # As rows of the whole corpus, which is tagged already.
    inner = [(rows[validation.train], rows[validation.test])]
    found = compare(numbered, dataset.documents, inner, n_jobs=n_jobs).scores["micro_f1"]
    best = found.set_axis(pd.MultiIndex.from_tuples(candidates)).groupby(level=0, sort=False)
    weights = dict(best.idxmax().tolist())
    systems = {
        "Basis": system(),
        "Sim + Cen, as in the paper": paper_pipeline(classifier, **dataset.analysis_settings),
        **{name: candidates[name, weight] for name, weight in weights.items()},
        TITLE_CONTROL: system(measures=[(_title, 2.0)]),
        "Control: random weights": system(measures=[(_chance, 2.0)]),
    }
    # Later splits may test on the documents that chose the weights.
    splits = [(train, np.setdiff1d(test, rows[validation.test])) for train, test in dataset.splits]
    splits = [split for split in splits if len(split[1])]
    result = compare(systems, dataset.documents, splits, n_jobs=n_jobs, random_state=seed)
    table = result.scores[["micro_f1", "macro_f1"]].join(result.gains).reset_index()
    table.insert(1, "weight", table["system"].map(weights))
    table.insert(0, "corpus", dataset.name)
    return table.fillna({"verdict": "baseline"})


def _title(sentences: pd.DataFrame) -> pd.Series:
    return sentences["sentence"] == 0


def _chance(sentences: pd.DataFrame) -> list[float]:
    return [zlib.crc32(text.encode("utf-8", "replace")) / 2**32 for text in sentences["text"]]
