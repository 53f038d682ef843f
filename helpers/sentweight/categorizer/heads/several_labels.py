"""The head for several labels a document: a probability for each, and a set that can be."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from sentweight._label_sets import FORMS, as_lists, encode_label_sets, in_form, label_form, strata
from sentweight.categorizer.heads import label_odds
from sentweight.categorizer.heads.base import Calibration, Head, Labelling
from sentweight.categorizer.heads.label_odds import LabelOdds
from sentweight.categorizer.heads.label_rules import LabelRules, find_rules
from sentweight.categorizer.heads.seen_sets import SeenSets, closed_sets
from sentweight.categorizer.heads.targets import Targets, as_class_weights, weighted_rows
from sentweight.categorizer.storage.checks import checked_number, checked_numbers, require


@dataclass(frozen=True, eq=False)
class SeveralLabels(Head):
    form: str  # in which the labels were given
    odds: LabelOdds
    thresholds: np.ndarray  # the probability from which each label is given
    at_least_one: bool  # every training document had a label
    # A model has one of these, or if its file is of an earlier format, neither.
    seen_sets: SeenSets | None
    rules: LabelRules | None

    name = "several labels"
    categories_compete = False
    can_self_train = False
    enough_held_out = 8000  # rare labels need many

    @classmethod
    def read_labels(
        cls, y: Any, n_documents: int, sample_weight: Any, class_weight: Any
    ) -> Labelling:
        classes, marks = encode_label_sets(y, n_documents)
        rows, sample_weights = weighted_rows(sample_weight, n_documents)
        marks = marks[rows]
        if not marks.any():
            raise ValueError("No document has a label.")
        class_weights = as_class_weights(class_weight, classes, sample_weights @ marks)
        if isinstance(class_weight, str):  # the thresholds already allow for a label's size
            class_weights = np.sqrt(class_weights.clip(1))
        rules = find_rules(marks)
        seen_sets = closed_sets(marks, has_group=len(rules.groups) > 0)
        head = cls(
            classes,
            form=str(label_form(y)),
            odds=LabelOdds.unfitted(len(classes)),
            thresholds=np.full(len(classes), 0.5),
            at_least_one=bool(marks.any(axis=1).all()),
            seen_sets=seen_sets,
            rules=None if seen_sets else rules,
        )
        table = sparse.csr_matrix(marks, dtype=np.float32)
        return Labelling(head, rows, Targets(table, strata(marks), sample_weights, class_weights))

    def calibrate_members(self, scores: np.ndarray, truth: Targets) -> Calibration:
        marks = truth.marks.astype(bool).toarray()
        multipliers = label_odds.fit_multipliers(scores, marks, truth.sample_weights)
        blended = scores @ multipliers
        odds = label_odds.fit_odds(blended, marks, truth.sample_weights)
        probabilities = odds.probabilities(blended)
        thresholds = label_odds.best_thresholds(probabilities, truth.class_weights)
        likelihoods = np.where(marks, probabilities, 1 - probabilities).clip(1e-12)
        losses = -np.log(likelihoods).sum(axis=1) * truth.sample_weights
        seen_sets = self.seen_sets and self.seen_sets.calibrated(marks, odds.log_odds(blended))
        head = replace(self, odds=odds, thresholds=thresholds, seen_sets=seen_sets)
        return Calibration(head, multipliers, blended, losses)

    def calibrate_scorers(
        self, scores: np.ndarray, truth: Targets, prior: np.ndarray
    ) -> Calibration:
        return self.calibrate_members(scores, truth)

    def uncalibrated(self, prior: np.ndarray | None = None) -> Calibration:
        # The unfitted odds expect an SVM's scores as they are.
        return Calibration(self, np.ones(1) if prior is None else np.append(1.0, prior[1:]))

    def biases(self, targets: Targets) -> np.ndarray:
        return np.zeros(len(self.classes))  # the weights have moved the thresholds instead

    def blank_scores(self, targets: Targets, intercepts: np.ndarray) -> np.ndarray:
        return intercepts

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return self.odds.probabilities(scores)

    def decide(self, scores: np.ndarray) -> np.ndarray:
        if self.seen_sets:
            return self.seen_sets.best(self._gains(scores))
        probabilities = self.probabilities(scores)
        marks = probabilities >= self.thresholds
        if self.at_least_one:
            marks[np.arange(len(marks)), probabilities.argmax(axis=1)] |= ~marks.any(axis=1)
        if self.rules:
            return self.rules.mended(marks, self._gains(scores), self.at_least_one)
        return marks

    def confidence(self, scores: np.ndarray) -> np.ndarray:
        """Of the set that is decided: among the seen sets, or as if labels were independent."""
        marks = self.decide(scores)
        if self.seen_sets:
            return np.exp(self.seen_sets.log_probabilities(marks, self.odds.log_odds(scores)))
        probabilities = self.probabilities(scores)
        return np.where(marks, probabilities, 1 - probabilities).prod(axis=1)

    def doubts(self, scores: np.ndarray) -> np.ndarray:
        return 1 - self.confidence(scores)

    def labels(self, marks: np.ndarray) -> pd.Series:
        return pd.Series(as_lists(marks, self.classes), dtype=object)

    def predict(self, scores: np.ndarray, index: pd.Index | None) -> Any:
        return in_form(self.decide(scores), self.classes, self.form, index)

    def accuracy(self, scores: np.ndarray, y: Any, sample_weight: Any) -> float:
        truth = self._true_labels(y, len(scores))
        pairs = zip(self.labels(self.decide(scores)), truth, strict=True)
        right = [set(predicted) == set(true) for predicted, true in pairs]
        return float(np.average(right, weights=sample_weight))

    def describe(self, category: int, probabilities: np.ndarray) -> str:
        return f"{self.classes[category]} (probability {probabilities[category]:.2f})"

    def record(self) -> dict[str, Any]:
        return {
            "form": self.form,
            "slopes": self.odds.slopes.tolist(),
            "biases": self.odds.biases.tolist(),
            "rivalry": self.odds.rivalry,
            "thresholds": self.thresholds.tolist(),
            "at_least_one": self.at_least_one,
            "seen_sets": self.seen_sets and self.seen_sets.record(),
            "rules": self.rules and self.rules.record(),
        }

    @classmethod
    def from_record(cls, classes: np.ndarray, record: dict[str, Any]) -> Self:
        require(record["form"] in FORMS, "no valid form of labels")
        odds = LabelOdds(
            slopes=checked_numbers(record["slopes"], len(classes)),
            biases=checked_numbers(record["biases"], len(classes)),
            rivalry=checked_number(record["rivalry"]),
        )
        thresholds = checked_numbers(record["thresholds"], len(classes), least=0)
        seen_sets, rules = record["seen_sets"], record["rules"]
        return cls(
            classes,
            record["form"],
            odds,
            thresholds,
            at_least_one=bool(record["at_least_one"]),
            seen_sets=None if seen_sets is None else SeenSets.from_record(seen_sets, len(classes)),
            rules=None if rules is None else LabelRules.from_record(rules, len(classes)),
        )

    def _gains(self, scores: np.ndarray) -> np.ndarray:
        """By how much each label's log odds pass its threshold's, which holds its class weight."""
        from scipy.special import logit

        return self.odds.log_odds(scores) - logit(self.thresholds.clip(1e-12, 1 - 1e-12))

    def _true_labels(self, y: Any, n_documents: int) -> list[Any]:
        """A table's columns go by their names, if both it and the training labels had names."""
        form = label_form(y)
        if form is None:
            raise ValueError("This model gives several labels: y must be lists of them or a table.")
        if form == "lists":
            return list(y)
        columns, marks = encode_label_sets(y, n_documents)
        if form == "frame" and self.form in ("frame", "lists"):
            if set(columns.tolist()).isdisjoint(self.classes.tolist()):
                raise ValueError(f"No column of y is named as a label, like {self.classes[0]!r}.")
            return as_lists(marks, columns)
        if len(columns) != len(self.classes):
            raise ValueError(f"y has {len(columns)} columns, for {len(self.classes)} labels.")
        return as_lists(marks, self.classes)
