"""Lesson 7: settings chosen on validation documents."""

from functools import cached_property
from typing import ClassVar

import pandas as pd

from sentweight.study.course.topic import Plots
from sentweight.study.experiments import (
    search,
    tuning,
)
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures import (
    comparison_tables,
    search_figures,
)
from sentweight.study.topics.classifiers import Classifiers


class Tuning(Classifiers):
    """The same comparison with settings chosen on validation documents: Figs. 2, 3 and Table 4.

    Lesson 7. Tables: ``feature_curves``, ``weight_curves``, ``single_methods``, ``grid``. Figures:
    "fig2_features", "fig3_weights", and for each dataset "grid". It also has the tables and methods
    of ``Classifiers``, with our settings.
    """

    _plots: ClassVar[Plots] = {
        "fig2_features": lambda self: search_figures.plot_feature_curves(self.feature_curves),
        "fig3_weights": lambda self: search_figures.plot_weight_curves(self.weight_curves),
    }
    _plots_by_dataset: ClassVar[Plots] = {
        "grid": lambda self, of: search_figures.plot_grid(self.grid, of.name)
    }

    @cached_property
    def feature_curves(self) -> pd.DataFrame:
        counts = search.grid_feature_counts(self.lesson.grid)
        return self._stack(search.feature_curves, counts, self.lesson.workers)

    @cached_property
    def weight_curves(self) -> pd.DataFrame:
        return self._stack(search.weight_curves, self.lesson.weights, self.lesson.workers)

    @cached_property
    def single_methods(self) -> pd.DataFrame:
        return tuning.single_method_table(self.weight_curves)

    @cached_property
    def grid(self) -> pd.DataFrame:
        def searched(dataset: Dataset) -> pd.DataFrame:
            counts = tuning.chosen_feature_counts(self.feature_curves, dataset.name)
            return search.weight_grid(dataset, self.lesson.weights, counts, self.lesson.workers)

        return self._stack(searched)

    @cached_property
    def settings(self) -> pd.DataFrame:
        return search.best_rows(self.grid, ["corpus", "classifier"])

    @cached_property
    def predictions(self) -> pd.DataFrame:
        return self._stack(tuning.predict_tuned, self.settings, self.lesson.workers)

    @cached_property
    def headline(self) -> pd.DataFrame:
        return comparison_tables.tuned_table(self.settings, self.fold_scores)
