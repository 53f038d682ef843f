"""The objects of lessons 6 to 10: the papers' experiments, and the verdicts on their claims."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import ClassVar

import numpy as np
import pandas as pd

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Plots, Topic, rows_of
from sentweight.study.experiments import (
    cohesion_curves,
    comparison,
    description,
    ko_claims,
    search,
    similarity,
    tuning,
    variants,
)
from sentweight.study.experiments.fold import paper_trials
from sentweight.study.experiments.gains import GAIN_COLUMNS, Comparison
from sentweight.study.experiments.hadi_claims import hadi_claims, measure_name
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.similarity import HADI_MEASURES, Measure, labels_of
from sentweight.study.experiments.verdicts import Claim, noted_verdicts
from sentweight.study.figures import (
    cohesion_figures,
    comparison_figures,
    comparison_tables,
    gain_figures,
    gain_tables,
    latex_tables,
    search_figures,
    similarity_figures,
)


class Classifiers(Topic):
    """Each classifier, basis and proposed, with the paper's settings: Tables 2 and 3.

    Lesson 6. Tables: ``settings``, ``predictions``, ``fold_scores``, ``category_f1``, ``headline``,
    ``gains``. Figures: "comparison", and for each dataset "confusions". ``table(dataset)`` and
    ``paper_table(dataset)`` give F1 by category.
    """

    _plots: ClassVar[Plots] = {
        "comparison": lambda self: comparison_figures.plot_comparison(self.fold_scores)
    }
    _plots_by_dataset: ClassVar[Plots] = {
        "confusions": lambda self, of: comparison_figures.plot_confusions(self.predictions, of)
    }

    @cached_property
    def settings(self) -> pd.DataFrame:
        trials = paper_trials()
        return pd.DataFrame(trials.values(), pd.MultiIndex.from_tuples(trials))

    @cached_property
    def predictions(self) -> pd.DataFrame:
        return self._stack(comparison.predict_folds, paper_trials(), self.lesson.workers)

    @cached_property
    def fold_scores(self) -> pd.DataFrame:
        return comparison.fold_scores(self.predictions)

    @cached_property
    def category_f1(self) -> pd.DataFrame:
        return self._stack(lambda each: comparison.category_f1(self.predictions, each))

    @cached_property
    def headline(self) -> pd.DataFrame:
        return comparison_tables.headline_table(self.fold_scores)

    @cached_property
    def gains(self) -> pd.DataFrame:
        def tested(dataset: Dataset) -> pd.DataFrame:
            systems = Comparison(dataset, self.lesson.workers)
            systems.main = rows_of(self.predictions, dataset)
            return systems.gains(variants.MAIN)

        return self._stack(tested)[GAIN_COLUMNS].drop(columns="variant")

    def save_latex(self) -> None:
        """Write each dataset's F1 by category, with the gains and their intervals, as LaTeX."""
        for dataset in self.datasets:
            tables = (self.category_f1, self.fold_scores, self.gains)
            own_rows = [rows_of(table, dataset) for table in tables]
            latex = latex_tables.classifiers_by_category(dataset, *own_rows)
            self.lesson.outputs.save_latex(f"comparison_{self._suffix(dataset)}", latex)

    def table(self, dataset: Dataset) -> pd.DataFrame:
        table = comparison_tables.category_table(self.category_f1, self.fold_scores, dataset.name)
        theirs = table.columns.get_level_values(1).str.startswith("paper's")
        ours = table.loc[:, ~theirs]
        return ours.astype(object).where(ours.notna(), "")

    def paper_table(self, dataset: Dataset) -> pd.DataFrame:
        return comparison_tables.paper_table(dataset.name)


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


class Similarities(Topic):
    """Hadi et al.'s six measures: as they are, at unit length, and with sentence weighting.

    Lesson 8. Tables: ``scores``, ``category_f1``, ``wins``, ``gains``, ``intervals``. Figures:
    "categories", "measures". ``named(table)`` adds each measure's name, and ``agreement(first,
    second, unit_length)`` compares two similarities.
    """

    _plots: ClassVar[Plots] = {
        "categories": lambda self: similarity_figures.plot_categories(self.category_f1),
        "measures": lambda self: similarity_figures.plot_measures(self.scores),
    }

    def __init__(self, lesson: Lesson, dataset: Dataset) -> None:
        super().__init__(lesson, dataset)
        changes: list[dict] = [{}, {"unit_length": True}, {"system": "proposed"}]
        measures = [each._replace(**change) for change in changes for each in HADI_MEASURES]
        self._predicted = similarity.predict_measures(dataset, measures, lesson.workers)
        self.scores, self.category_f1 = similarity.measure_scores(self._predicted, dataset)
        self.wins = similarity.win_counts(self.category_f1)

    def named(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(measure=[*map(measure_name, table["similarity"], table["weighting"])])

    def agreement(self, first: str, second: str, unit_length: bool) -> float:
        measures = (Measure(name, "tfidf", unit_length=unit_length) for name in (first, second))
        return 100 * np.equal(*(labels_of(self._predicted, each) for each in measures)).mean()

    @cached_property
    def gains(self) -> pd.DataFrame:
        pairs = {
            measure_name(*each[:2]): (
                labels_of(self._predicted, each),
                labels_of(self._predicted, each._replace(system="proposed")),
            )
            for each in HADI_MEASURES
        }
        gains = similarity.measure_gains(self._predicted, self.dataset, pairs)
        return gains.drop(columns="changed")

    @cached_property
    def intervals(self) -> pd.DataFrame:
        return gain_tables.interval_table(self.gains, by="comparison")

    def save_latex(self) -> None:
        """Write F1 by category and measure, and the gains with their intervals, as LaTeX."""
        measures = latex_tables.measures_by_category(self.dataset, self.category_f1, self.scores)
        self.lesson.outputs.save_latex("measures", measures)
        gains = latex_tables.measure_gains(self.dataset, self.gains)
        self.lesson.outputs.save_latex("sentence_gains", gains)


class Cohesion(Topic):
    """Cohesion against each method's weight (Figs. 4 and 5), and its link to F1.

    Lesson 9. Tables: ``curves``, ``points``, ``correlations``, ``verdicts``. Figures:
    "fig4_within", "fig5_between", "cohesion_and_f1".
    """

    _plots: ClassVar[Plots] = {
        "fig4_within": lambda self: cohesion_figures.plot_cohesion(self.curves, "within"),
        "fig5_between": lambda self: cohesion_figures.plot_cohesion(self.curves, "between"),
        "cohesion_and_f1": lambda self: cohesion_figures.plot_cohesion_and_f1(self.points),
    }

    @cached_property
    def curves(self) -> pd.DataFrame:
        weights, workers = self.lesson.weights, self.lesson.workers
        return self._stack(cohesion_curves.cohesion_curves, weights, workers)

    @cached_property
    def _scores(self) -> pd.DataFrame:
        weights, workers = self.lesson.weights, self.lesson.workers
        return self._stack(search.weight_curves, weights, workers, cohesion_curves.PREDICTORS)

    @cached_property
    def points(self) -> pd.DataFrame:
        measure, workers = cohesion_curves.cohesion_and_f1, self.lesson.workers
        return self._stack(lambda each: measure(each, rows_of(self._scores, each), workers))

    @cached_property
    def correlations(self) -> pd.DataFrame:
        return cohesion_curves.rank_correlations(self.points)

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        readings = {
            name: noted_verdicts(self._claims(measure).set_index(["claim", "corpus"]))
            for measure, name in cohesion_figures.MEASURES.items()
        }
        return pd.concat(readings, axis=1)

    def _claims(self, measure: str) -> pd.DataFrame:
        orderings = ko_claims.cohesion_claims(self.curves, measure)
        predictions = ko_claims.prediction_claims(self.correlations, measure)
        return _on_the_grid(self.lesson, [*orderings, *predictions])


class Audit(Topic):
    """Paired tests of the gains, under other data, controls and readings; and every verdict.

    Lesson 10. Tables: ``main``, ``on_other_data``, ``controls``, ``readings``, and all four as
    ``gains``; ``over_controls``, ``when``, ``intervals``, ``n_clusters``, ``claims``. Figure, for
    each dataset: "gains". ``cohesion`` is the first dataset's ``Cohesion``, and ``table(*gains)``
    lays gains out to read.
    """

    _plots_by_dataset: ClassVar[Plots] = {
        "gains": lambda self, of: gain_figures.plot_gains(rows_of(self.gains, of))
    }

    def __init__(self, lesson: Lesson, *datasets: Dataset, by_date: Dataset | None = None) -> None:
        super().__init__(lesson, *datasets)
        self._by_date, self._searches = by_date, Tuning(lesson, self.dataset)
        self._comparisons = {each.name: Comparison(each, lesson.workers) for each in datasets}
        self.n_clusters = {name: len(set(c.clusters)) for name, c in self._comparisons.items()}

    @cached_property
    def main(self) -> pd.DataFrame:
        return self._gains([variants.MAIN])

    @cached_property
    def intervals(self) -> pd.DataFrame:
        return gain_tables.interval_table(self.main)

    @cached_property
    def on_other_data(self) -> pd.DataFrame:
        gains = self._gains(variants.DATA)
        if self._by_date is None:
            print(f"{variants.BY_DATE}: skipped, as it needs the real corpora and corpus='auto'.")
            return gains
        dated = Comparison(self._by_date, self.lesson.workers).gains(variants.MAIN)
        return _joined([gains, dated.assign(corpus=self.dataset.name, variant=variants.BY_DATE)])

    @cached_property
    def controls(self) -> pd.DataFrame:
        return self._gains(variants.CONTROLS)

    @cached_property
    def over_controls(self) -> pd.DataFrame:
        rivals = self.controls[self.controls["variant"] != variants.NAMES_BLANKED]
        cases = rivals[["corpus", "variant"]].drop_duplicates().to_numpy()
        leads = [self._comparisons[corpus].lead_over(control) for corpus, control in cases]
        return pd.concat(leads)[GAIN_COLUMNS]

    @cached_property
    def when(self) -> pd.DataFrame:
        leads = self.over_controls[self.over_controls["variant"] == variants.TITLE_CONTROL]
        return pd.DataFrame(
            {
                "corpus": each.name,
                "title_terms_in_body": description.echoed_title_share(each.corpus),
                "mean_gain": rows_of(self.main, each)["gain"].mean(),
                "mean_lead_over_title": rows_of(leads, each)["gain"].mean(),
            }
            for each in self.datasets
        )

    @cached_property
    def readings(self) -> pd.DataFrame:
        return self._gains(variants.READINGS)

    @cached_property
    def gains(self) -> pd.DataFrame:
        return _joined([self.main, self.on_other_data, self.controls, self.readings])[GAIN_COLUMNS]

    def table(self, *gains: pd.DataFrame) -> pd.DataFrame:
        return gain_tables.gain_table(_joined(gains))

    @cached_property
    def cohesion(self) -> Cohesion:
        cohesion = Cohesion(self.lesson, self.dataset)
        cohesion._scores = self._searches.weight_curves  # which holds them, and the SVM's too
        return cohesion

    @cached_property
    def claims(self) -> pd.DataFrame:
        first, hadi = self.dataset, self._by_date or self.dataset
        curves = self._searches.feature_curves, self._searches.weight_curves
        favoured = self._comparisons[first.name].favoured_method(self._searches.weight_curves)
        neighbours = similarity.predict_measures(hadi, HADI_MEASURES, self.lesson.workers)
        parts = [
            pd.DataFrame(ko_claims.gain_claims(self.main)),
            _on_the_grid(self.lesson, ko_claims.curve_claims(*curves, len(first.validation.test))),
            self.cohesion._claims("dot"),
            _on_the_grid(self.lesson, ko_claims.method_claims(favoured)),
            pd.DataFrame(hadi_claims(neighbours, hadi)),
        ]
        return pd.concat(parts, ignore_index=True).fillna("")

    def _gains(self, names: Iterable[str]) -> pd.DataFrame:
        tables = []
        for (corpus, each), name in product(self._comparisons.items(), names):
            try:
                tables.append(each.gains(name))
            except variants.NotApplicable as reason:
                print(f"{name}: skipped for {corpus}, as {reason}.")
        return _joined(tables)


def _joined(gains: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Any table may be empty, since a variant can be skipped."""
    tables = [table for table in gains if len(table)]
    return pd.concat(tables) if tables else pd.DataFrame(columns=GAIN_COLUMNS)


def _on_the_grid(lesson: Lesson, claims: Iterable[Claim]) -> pd.DataFrame:
    table = pd.DataFrame(claims)
    return table.assign(note=lesson.grid_note) if lesson.grid_note else table
