"""Lesson 10: paired tests of the gains, and the verdicts on the papers' claims."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product

import pandas as pd

from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Topic, rows_of
from sentweight.study.experiments import description, ko_claims, similarity, variants
from sentweight.study.experiments.gains import GAIN_COLUMNS, Comparison
from sentweight.study.experiments.hadi_claims import hadi_claims
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.similarity import HADI_MEASURES
from sentweight.study.figures import gain_tables
from sentweight.study.topics.cohesion import Cohesion, on_the_grid
from sentweight.study.topics.tuning import Tuning


class Audit(Topic):
    """Paired tests of the gains, under other data, controls and readings; and every verdict.

    Lesson 10. Tables: ``main``, ``on_other_data``, ``controls``, ``readings``, and all four as
    ``gains``; ``over_controls``, ``when``, ``intervals``, ``n_clusters``, ``claims``. ``cohesion``
    is the first dataset's ``Cohesion``, and ``table(*gains)`` lays gains out to read.
    """

    _needs_content_words = True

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

    def first_split(self, classifier: str) -> pd.Series:
        """The accuracy in the first dataset's first split, of the method and of each control."""
        names = [variants.MAIN, *rows_of(self.controls, self.dataset)["variant"]]
        comparison = self._comparisons[self.dataset.name]
        return pd.Series({name: comparison.first_split(name, classifier) for name in names})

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
            on_the_grid(self.lesson, ko_claims.curve_claims(*curves, len(first.validation.test))),
            self.cohesion._claims("dot"),
            on_the_grid(self.lesson, ko_claims.method_claims(favoured)),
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
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=GAIN_COLUMNS)
