"""Lesson 6: the four classifiers, with and without sentence weights."""

from functools import cached_property
from html import escape

import pandas as pd

from sentweight.study.course.glosses import gloss
from sentweight.study.course.topic import Topic, rows_of
from sentweight.study.experiments import comparison, variants
from sentweight.study.experiments.fold import paper_trials
from sentweight.study.experiments.gains import GAIN_COLUMNS, Comparison
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures import comparison_tables, latex_tables

# Narrow headings, and long names that wrap, keep the last classifier on the page.
_CSS = {
    "caption": "caption-side: top; font-weight: bold",
    "th": "font-weight: normal; padding: 0.2em 0.4em",
    "th.row_heading": "overflow-wrap: anywhere; min-width: 6em",
}


class Classifiers(Topic):
    """Each classifier, basis and proposed, with the paper's settings: Tables 2 and 3.

    Lesson 6. Tables: ``settings``, ``predictions``, ``fold_scores``, ``category_f1``, ``headline``,
    ``gains``. ``table(dataset)`` and ``paper_table(dataset)`` give F1 by category.
    """

    _needs_content_words = True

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
        return table.astype(object).where(table.notna(), "")

    def paper_table(self, dataset: Dataset) -> pd.DataFrame:
        return comparison_tables.paper_table(dataset.name)

    def _suffix(self, dataset: Dataset) -> str:
        """What tells a dataset's files from the others': its language, or else its name."""
        first = next(each for each in self.datasets if each.language == dataset.language)
        return dataset.language if dataset is first else dataset.name

    def show_table(self, table: pd.DataFrame, caption: str) -> None:
        """Display a table to one decimal, under its caption, with Korean names glossed."""
        from IPython.display import display

        table = table.rename(index=lambda name: gloss(str(name)))
        styled = table.style.set_caption(escape(caption))
        styled.format(precision=1, na_rep="", escape="html")
        styled.format_index(escape="html", axis="index").format_index(escape="html", axis="columns")
        styled.set_table_attributes('class="tex2jax_ignore mathjax_ignore"')  # "$" is text
        styled.set_table_styles([{"selector": part, "props": css} for part, css in _CSS.items()])
        plain = table.to_string(na_rep="", float_format="{:.1f}".format)
        display({"text/html": styled.to_html(), "text/plain": f"{caption}\n{plain}"}, raw=True)
