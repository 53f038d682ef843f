"""The paired gain of each classifier, in the main comparison and in each of its variants."""

from collections.abc import Mapping
from functools import cached_property

import pandas as pd

from sentweight._progress import progress
from sentweight.study.experiments.comparison import predict_changed_folds, predict_folds
from sentweight.study.experiments.fold import Trial, paper_trials
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.search import best_rows, splits_without_validation
from sentweight.study.experiments.threads import cluster_numbers
from sentweight.study.experiments.variants import VARIANTS, Change
from sentweight.study.experiments.workers import Workers, Workload
from sentweight.validation.significance import family, paired_gain

GAIN_COLUMNS = [
    *("corpus", "variant", "classifier"),
    *("basis", "proposed", "gain", "low", "high", "p_value"),
]


class Comparison:
    """One dataset's comparisons. Each table's p-values are adjusted over its classifiers."""

    def __init__(self, dataset: Dataset, workers: Workers) -> None:
        self.dataset, self.workers = dataset, workers
        self.clusters = cluster_numbers(dataset.documents)
        self._variants: dict[str, tuple[pd.DataFrame, str]] = {}

    @cached_property
    def main(self) -> pd.DataFrame:
        """The predictions of the paper's eight systems."""
        return predict_folds(self.dataset, paper_trials(), self.workers)

    def gains(self, variant: str) -> pd.DataFrame:
        """Proposed less basis in one of ``VARIANTS``, which may raise ``NotApplicable``."""
        predictions, score = self._run(variant)
        basis, proposed = (_of(predictions, system) for system in ("basis", "proposed"))
        return self._compare(basis, proposed, score).assign(variant=variant)

    def lead_over(self, control: str) -> pd.DataFrame:
        """The paper's proposed system less a control, whose score is in the ``basis`` column."""
        rival, ours = _of(self._run(control)[0], "proposed"), _of(self.main, "proposed")
        return self._compare(rival, ours, "micro_f1").assign(variant=control)

    def first_split(self, variant: str, classifier: str) -> float:
        """The accuracy of a variant's proposed system in the first split."""
        rows = _of(self._run(variant)[0], "proposed")
        rows = rows[(rows["classifier"] == classifier) & (rows["fold"] == 0)]
        return 100 * (rows["truth"] == rows["predicted"]).mean()

    def favoured_method(self, weight_curves: pd.DataFrame) -> pd.DataFrame:
        """Table 4 as a test: macro-F1 of Cen less Sim for k-NN, and of Sim less Cen for Rocchio.

        Each method has its best weight on the validation documents, and is tested on the others.
        """
        favoured, trials = {"knn": "cen", "rocchio": "sim"}, {}
        for row in best_rows(weight_curves, ["classifier", "method"], "macro_f1").itertuples():
            if row.classifier in favoured and row.method != "both":
                system = "proposed" if row.method == favoured[row.classifier] else "basis"
                trials[row.classifier, system] = Trial(
                    row.classifier, row.n_features, row.k1, row.k2
                )
        change = Change(splits=splits_without_validation(self.dataset))
        predictions = self._predict(trials, change)
        return self._compare(_of(predictions, "basis"), _of(predictions, "proposed"), "macro_f1")

    def _run(self, variant: str) -> tuple[pd.DataFrame, str]:
        if variant not in self._variants:
            change = VARIANTS[variant](self.dataset)
            trials = {
                (name, system): trial._replace(**change.settings) if system == "proposed" else trial
                for (name, system), trial in paper_trials().items()
                if name in change.classifiers and system in change.reruns
            }
            parts = [self._predict(trials, change)] if trials else []
            parts += [_of(self.main, s) for s in ("basis", "proposed") if s not in change.reruns]
            self._variants[variant] = pd.concat(parts), change.score
        return self._variants[variant]

    def _predict(self, trials: Mapping[tuple[str, str], Trial], change: Change) -> pd.DataFrame:
        dataset = self.dataset
        corpus, splits = change.corpus or dataset.corpus, change.splits or dataset.splits
        workload = Workload(corpus, dataset.labels, splits, change.make_fold)
        return predict_changed_folds(dataset.name, workload, trials, self.workers)

    def _compare(self, basis: pd.DataFrame, proposed: pd.DataFrame, score: str) -> pd.DataFrame:
        pairs = basis.merge(proposed, on=["classifier", "fold", "document", "truth"])
        groups = pairs.groupby("classifier", sort=False)
        gains = {
            classifier: paired_gain(
                rows["truth"].to_numpy(),
                rows["predicted_x"].to_numpy(),
                rows["predicted_y"].to_numpy(),
                self.clusters[rows["document"]],
                score,
                self.dataset.seed,
            )
            for classifier, rows in progress(groups, description="Resampling")
        }
        return family(gains, "classifier").assign(corpus=self.dataset.name)


def _of(predictions: pd.DataFrame, system: str) -> pd.DataFrame:
    return predictions[predictions["system"] == system]
