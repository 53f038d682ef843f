"""The table that ``explain`` returns."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from sentweight.categorizer.explaining.contributions import COLUMNS
from sentweight.categorizer.explaining.shading import Reasons
from sentweight.text import Documents

_DOCUMENTS_SHOWN = 10


class Explanation(pd.DataFrame):
    """A DataFrame that Jupyter shows as shaded text. A table made from it is a plain one."""

    _metadata = ["_documents"]  # noqa: RUF012
    _documents: Documents

    def shaded(self, limit: int | None = None) -> str:
        """The first ``limit`` documents as HTML: orange is for the prediction, blue against."""
        numbers = np.unique(self["document"])
        shown = self["document"].isin(numbers[: limit or None])
        count = len(self.loc[shown, ["document", "predicted"]].drop_duplicates())
        parts = [each.html() for each in islice(reasons_of(self), count)]
        if not shown.all():
            parts.append(f"<p>The first {limit} of {len(numbers):,} documents.</p>")
        return "".join(parts)

    def _repr_html_(self) -> str | None:
        if not set(COLUMNS) <= set(self.columns):
            return super()._repr_html_()
        return self.shaded(_DOCUMENTS_SHOWN)


def reasons_of(explanation: Explanation) -> Iterator[Reasons]:
    """One prediction's rows after another."""
    texts = explanation._documents
    for (number, _), rows in explanation.groupby(["document", "predicted"]):
        yield Reasons(texts.titles[number], texts.bodies[number], rows)


def as_explanation(tables: list[pd.DataFrame], documents: Documents) -> Explanation:
    explanation = Explanation(pd.concat(tables, ignore_index=True))
    explanation._documents = documents
    return explanation
