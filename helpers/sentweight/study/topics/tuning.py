"""Lesson 7: settings chosen on validation documents."""

from functools import cached_property

import pandas as pd

from sentweight._options import check_choice
from sentweight.classifiers.paper import PAPER_SETTINGS
from sentweight.study.experiments import search
from sentweight.study.experiments.comparison import predict_changed_folds, predict_folds
from sentweight.study.experiments.fold import Trial, paper_trials, with_basis
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.published import published
from sentweight.study.experiments.workers import Workers, Workload
from sentweight.study.figures import comparison_tables, search_figures
from sentweight.study.topics.classifiers import Classifiers


class Tuning(Classifiers):
    """The same comparison with settings chosen on validation documents: Figs. 2, 3 and Table 4.

    Lesson 7. Tables: ``feature_curves``, ``weight_curves``, ``single_methods``, ``grid``. Figures:
    "fig3_weights", and for each dataset "grid". It also has the tables and methods of
    ``Classifiers``, with our settings.
    """

    def show(self, name: str, description: str = "") -> None:
        """Draw, save and display a figure; ``description`` is its alt text."""
        check_choice("figure", name, ["fig3_weights", "grid"])
        if name == "fig3_weights":
            figure = search_figures.plot_weight_curves(self.weight_curves)
            return self.lesson.show(name, figure, description)
        for dataset in self.datasets:
            figure = search_figures.plot_grid(self.grid, dataset.name)
            self.lesson.show(f"grid_{self._suffix(dataset)}", figure, description)

    @cached_property
    def feature_curves(self) -> pd.DataFrame:
        counts = search.grid_feature_counts(self.lesson.grid)
        return self._stack(search.feature_curves, counts, self.lesson.workers)

    @cached_property
    def weight_curves(self) -> pd.DataFrame:
        return self._stack(search.weight_curves, self.lesson.weights, self.lesson.workers)

    @cached_property
    def single_methods(self) -> pd.DataFrame:
        return single_method_table(self.weight_curves)

    @cached_property
    def grid(self) -> pd.DataFrame:
        def searched(dataset: Dataset) -> pd.DataFrame:
            counts = chosen_feature_counts(self.feature_curves, dataset.name)
            return search.weight_grid(dataset, self.lesson.weights, counts, self.lesson.workers)

        return self._stack(searched)

    @cached_property
    def settings(self) -> pd.DataFrame:
        return search.best_rows(self.grid, ["corpus", "classifier"])

    @cached_property
    def predictions(self) -> pd.DataFrame:
        return self._stack(predict_tuned, self.settings, self.lesson.workers)

    @cached_property
    def headline(self) -> pd.DataFrame:
        return comparison_tables.tuned_table(self.settings, self.fold_scores)


def chosen_feature_counts(curves: pd.DataFrame, corpus: str) -> dict[str, int]:
    """Each classifier's best number of features, by the mean of its two curves in Fig. 2."""
    rows = curves[curves["corpus"] == corpus]
    means = rows.groupby(["classifier", "n_features"], sort=False, as_index=False)[
        "micro_f1"
    ].mean()
    best = search.best_rows(means, ["classifier"]).set_index("classifier")["n_features"]
    return {classifier: int(best[classifier]) for classifier in PAPER_SETTINGS}


def single_method_table(curves: pd.DataFrame) -> pd.DataFrame:
    """Table 4: the best validation macro-F1 of k-NN and Rocchio with Sim alone and Cen alone."""
    rows = curves.query("classifier != 'svm' and method != 'both'")
    keys = ["corpus", "classifier", "method"]
    best = search.best_rows(rows, keys, "macro_f1")[[*keys, "weight", "macro_f1"]]
    paper = published("single_methods").rename(columns={"macro_f1": "paper_macro_f1"})
    return best.merge(paper.assign(corpus="20news"), how="left", on=keys)


def predict_tuned(dataset: Dataset, settings: pd.DataFrame, workers: Workers) -> pd.DataFrame:
    """Predictions of the basis and proposed systems with our settings, and with the paper's.

    The last are the system "paper's settings", scored on the same documents as ours.
    """
    ours = {
        row.classifier: Trial(row.classifier, int(row.n_features), row.k1, row.k2)
        for row in settings[settings["corpus"] == dataset.name].itertuples()
    }
    workload = Workload(dataset.corpus, dataset.labels, dataset.splits)
    tuned = predict_changed_folds(dataset.name, workload, with_basis(ours), workers)
    main = predict_folds(dataset, paper_trials(), workers)  # lesson 6 leaves them in the cache
    papers = main[main["system"] == "proposed"].assign(system="paper's settings")
    both = pd.concat([tuned, papers]).sort_values("fold", kind="stable")
    # The validation documents come from the first training part, so the other folds test on them.
    return both[~both["document"].isin(dataset.validation.test)].reset_index(drop=True)
