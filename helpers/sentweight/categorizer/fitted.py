"""A trained categorizer at work: from a user's documents to answers. It needs no scikit-learn."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sentweight._options import check_count
from sentweight.categorizer.explaining.contributions import contributions
from sentweight.categorizer.explaining.explanation import as_explanation
from sentweight.categorizer.explaining.top_terms import top_terms_table
from sentweight.categorizer.familiarity import LEAST_FAMILIAR
from sentweight.categorizer.features.records import Records, as_records
from sentweight.categorizer.heads import Head
from sentweight.categorizer.labelling import CANDIDATES_EACH, varied_batch
from sentweight.categorizer.model import Model
from sentweight.categorizer.protection import category_limits, category_numbers, held_back
from sentweight.categorizer.routing import check_target
from sentweight.categorizer.sentences.weighting import PLAIN_MEASURES


@dataclass(frozen=True, eq=False)
class Fitted:
    """All that a model's file holds: the model, and the facts of its training."""

    model: Model
    language: str
    fields: list[str]
    columns: dict[str, Any]  # of text, by their roles
    settings: dict[str, Any]  # the estimator's other arguments
    trained_on: np.ndarray | None  # the documents' fingerprints; a model of format 1 has none

    @property
    def head(self) -> Head:
        return self.model.head

    @property
    def classes(self) -> np.ndarray:
        return self.head.classes

    @property
    def own_measures(self) -> dict[str, Any]:
        own = self.model.words.vectorizer.measurer.own
        return own.measures.given if own else {}

    def scores(self, X: Any) -> np.ndarray:
        return self.model.scores(self._records(X))

    def predict(self, X: Any) -> Any:
        return self.head.predict(self.scores(X), _index_of(X))

    def route(
        self,
        X: Any,
        target: float | None,
        top: int,
        protect: Any = None,
        columns: Sequence[str] = (),
    ) -> pd.DataFrame:
        """``columns`` names further ones, for the probability of each category."""
        check_count("top", top)
        protected = category_numbers(protect, self.classes)
        if target is None:
            if protected:
                raise ValueError("protect needs a target, such as 0.95.")
            scores = self.scores(X)
        else:
            check_target(target)
            scores, signs = self.model.scores_and_signs(self._records(X))

        table = pd.DataFrame({"predicted": self.head.labels(self.head.decide(scores))})
        table["confidence"] = self.head.confidence(scores)
        if target is not None:
            table = self._marked_sure(table, scores, signs, target, protected)
        if top > 1:
            table["alternatives"] = self._alternatives(scores, top - 1)
        if columns:
            table = table.join(pd.DataFrame(self.head.probabilities(scores), columns=columns))
        index = _index_of(X)
        return table if index is None else table.set_axis(index)

    def scores_and_sure(self, X: Any, targets: Sequence[float]) -> tuple[np.ndarray, np.ndarray]:
        """The scores, and for each target a column of what ``route`` marks sure, unwarned."""
        scores, signs = self.model.scores_and_signs(self._records(X))
        table = pd.DataFrame({"confidence": self.head.confidence(scores)})
        with warnings.catch_warnings(action="ignore"):
            sure = [self._marked_sure(table, scores, signs, each, [])["sure"] for each in targets]
        return scores, np.column_stack(sure)

    def explain(self, X: Any) -> pd.DataFrame:
        records = self._records(X)
        tables = []
        first_document = 0
        for batch in self.model.words.vectorizer.batches(records):
            table = contributions(self.model, batch)
            tables.append(table.assign(document=table["document"] + first_document))
            first_document += len(batch)
        return as_explanation(tables, records)

    def score_sentences(self, X: Any) -> pd.DataFrame:
        vectorizer = self.model.words.vectorizer
        vectorized = vectorizer.vectorize(self._records(X))
        table = vectorized.corpus.sentence_table()
        measures = {name: values.astype(float) for name, values in vectorized.measures.items()}
        table = table.assign(**measures, score=vectorized.sentence_weights)
        return table[(table["text"] != "") & (table["kind"] != "field")].reset_index(drop=True)

    def sentence_weights(self) -> pd.Series:
        weights = dict.fromkeys(PLAIN_MEASURES, 0.0) | dict(self.model.words.vectorizer.weights)
        return pd.Series(weights, name="weight").rename_axis("measure")

    def next_to_label(self, X: Any, n: int) -> np.ndarray:
        check_count("n", n)
        records = self._records(X)
        rows = self._new_rows(records)
        doubts = self.head.doubts(self.model.scores(records[rows]))
        shortlist = np.argsort(-doubts, kind="stable")[: CANDIDATES_EACH * n]
        vectors = self.model.words.vectorizer.vectorize(records[rows[shortlist]]).vectors
        return rows[shortlist[varied_batch(doubts[shortlist], vectors, n)]]

    def top_terms(self, n: int) -> pd.DataFrame:
        check_count("n", n)
        if self.model.words.top_terms is None:
            raise ValueError("A model of format 1 keeps no terms as text. Train it again.")
        return top_terms_table(self.model.words.top_terms, self.classes, n)

    def was_trained_on(self, X: Any) -> np.ndarray | None:
        if self.trained_on is None:
            return None
        return np.isin(self._records(X).fingerprints(), self.trained_on)

    def _records(self, X: Any) -> Records:
        return as_records(X, self.fields, self.columns)

    def _marked_sure(
        self,
        table: pd.DataFrame,
        scores: np.ndarray,
        signs: np.ndarray,
        target: float,
        protect: list[int],
    ) -> pd.DataFrame:
        routing = self.model.routing
        if routing is None:
            is_old = self.trained_on is None
            cause = "was saved by an older sentweight" if is_old else "had too few documents"
            message = f"No document is marked sure: this model {cause}, so it has no record of "
            warnings.warn(f"{message}its held-out accuracy. Train it again.", stacklevel=4)
            return table.assign(familiarity=np.nan, sure=False)
        familiar, confidence = routing.standing(table["confidence"].to_numpy(), scores, signs)
        threshold = routing.threshold(target)
        sure = (confidence >= threshold) & (familiar >= LEAST_FAMILIAR)
        if threshold < np.inf:
            limits = category_limits(routing.misses, self.classes, threshold, target, protect)
            probabilities, predicted = self.head.probabilities(scores), self.head.decide(scores)
            sure &= ~held_back(limits, probabilities, predicted, target)
        return table.assign(familiarity=familiar, sure=sure)

    def _alternatives(self, scores: np.ndarray, count: int) -> pd.Series:
        """The likeliest categories that are not predicted."""
        is_predicted = self.head.decide(scores)
        ranking = np.where(is_predicted, 1, -self.head.probabilities(scores))
        ranked = np.argsort(ranking, axis=1, kind="stable")[:, :count]
        others = (best[~marks[best]] for best, marks in zip(ranked, is_predicted, strict=True))
        return pd.Series([self.classes[each].tolist() for each in others], dtype=object)

    def _new_rows(self, records: Records) -> np.ndarray:
        """Those that are not blank, a copy of an earlier one, or a training document."""
        fingerprints, rows = np.unique(records.fingerprints(), return_index=True)
        if self.trained_on is not None:
            rows = rows[~np.isin(fingerprints, self.trained_on)]
        has_text = [bool((records.titles[row] + records.bodies[row]).strip()) for row in rows]
        return np.sort(rows[has_text])


def _index_of(X: Any) -> pd.Index | None:
    return X.index if isinstance(X, pd.DataFrame | pd.Series) else None
