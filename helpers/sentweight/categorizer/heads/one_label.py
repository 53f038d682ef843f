"""The head for one label a document: a softmax."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from sentweight._labels import encode_labels
from sentweight.categorizer.heads import softmax
from sentweight.categorizer.heads.base import Calibration, Head, Labelling, equalizers
from sentweight.categorizer.heads.targets import Targets, as_class_weights, weighted_rows
from sentweight.categorizer.storage.checks import checked_number

# What holds when data is scarce.
_SVM_MULTIPLIER = 4.0
_SHARPNESS_OF_WORDS = 1.5
_SHARPNESS_OF_BLEND = 4.0
# Over the logs of the sharpness and of the SVM's multiplier, and the other members' shares.
_MEMBERS_PRIOR = softmax.Prior(
    means=np.array([np.log(_SHARPNESS_OF_WORDS), np.log(_SVM_MULTIPLIER), 0.4, 0.2]),
    spreads=np.array([0.5, 1.0, 0.2, 0.2]),
    bounds=[(-5, 5), (-5, 5), (0, 2), (0, 2)],
)


@dataclass(frozen=True, eq=False)
class OneLabel(Head):
    sharpness: float = _SHARPNESS_OF_WORDS

    name = "one label"
    categories_compete = True
    can_self_train = True
    enough_held_out = 1500

    @classmethod
    def read_labels(
        cls, y: Any, n_documents: int, sample_weight: Any, class_weight: Any
    ) -> Labelling:
        classes, categories = encode_labels(y, n_documents)
        rows, sample_weights = weighted_rows(sample_weight, n_documents)
        classes, categories = encode_labels(classes[categories[rows]], len(rows))
        sizes = np.bincount(categories, sample_weights)
        class_weights = as_class_weights(class_weight, classes, sizes)
        class_weights /= np.average(class_weights, weights=sizes)
        targets = Targets.from_categories(categories, sample_weights, class_weights)
        return Labelling(cls(classes), rows, targets)

    def calibrate_members(self, scores: np.ndarray, truth: Targets) -> Calibration:
        to_svm_spread = equalizers(scores)[1:]

        def settings(parameters: np.ndarray) -> softmax.Settings:
            sharpness, of_svm = np.exp(parameters[:2])
            of_others = of_svm * parameters[2:] * to_svm_spread
            return softmax.Settings(sharpness, np.append(of_svm, of_others))

        prior = _MEMBERS_PRIOR.first(1 + scores.shape[2])
        return self._calibration(softmax.fit(scores, truth, settings, prior), scores, truth)

    def calibrate_scorers(
        self, scores: np.ndarray, truth: Targets, prior: np.ndarray
    ) -> Calibration:
        def settings(parameters: np.ndarray) -> softmax.Settings:
            factors = np.exp(parameters)
            return softmax.Settings(_SHARPNESS_OF_BLEND * factors[0], prior * factors[1:])

        # Each number is uncertain by a factor of e.
        count = 1 + len(prior)
        of_logs = softmax.Prior(np.zeros(count), np.ones(count), [(-8, 4)] * count)
        return self._calibration(softmax.fit(scores, truth, settings, of_logs), scores, truth)

    def uncalibrated(self, prior: np.ndarray | None = None) -> Calibration:
        if prior is None:
            return Calibration(self, np.array([_SVM_MULTIPLIER]))
        return Calibration(replace(self, sharpness=_SHARPNESS_OF_BLEND), prior)

    def biases(self, targets: Targets) -> np.ndarray:
        # Costs alone hardly move an SVM whose training documents can all be told apart.
        weighted_sizes = targets.class_weights * targets.sizes(targets.sample_weights)
        log_weights = np.log(weighted_sizes / np.bincount(targets.categories))
        return (log_weights - log_weights.mean()) / max(self.sharpness, 1)

    def blank_scores(self, targets: Targets, intercepts: np.ndarray) -> np.ndarray:
        weighted_sizes = targets.class_weights * targets.sizes(targets.sample_weights)
        return softmax.scores_of_shares(weighted_sizes, self.sharpness)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return np.exp(softmax.log_probabilities(scores, self.sharpness))

    def decide(self, scores: np.ndarray) -> np.ndarray:
        return np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]

    def confidence(self, scores: np.ndarray) -> np.ndarray:
        return self.probabilities(scores).max(axis=1)

    def doubts(self, scores: np.ndarray) -> np.ndarray:
        """How near the runner-up comes."""
        best_two = np.partition(self.probabilities(scores), -2, axis=1)[:, -2:]
        return 1 - np.ptp(best_two, axis=1)

    def labels(self, marks: np.ndarray) -> pd.Series:
        return pd.Series(self.classes[marks.argmax(axis=1)])

    def predict(self, scores: np.ndarray, index: pd.Index | None) -> np.ndarray:
        return self.classes[scores.argmax(axis=1)]

    def accuracy(self, scores: np.ndarray, y: Any, sample_weight: Any) -> float:
        from sklearn.metrics import accuracy_score

        return float(accuracy_score(y, self.predict(scores, None), sample_weight=sample_weight))

    def describe(self, category: int, probabilities: np.ndarray) -> str:
        ranked = np.argsort(-probabilities, kind="stable")
        second = ranked[ranked != category][0]
        return (
            f"{self.classes[category]} (confidence {probabilities[category]:.2f}; "
            f"next is {self.classes[second]}, {probabilities[second]:.2f})"
        )

    def decision_function(self, scores: np.ndarray) -> np.ndarray:
        return scores[:, 1] if len(self.classes) == 2 else scores

    def record(self) -> dict[str, Any]:
        return {"sharpness": self.sharpness}

    @classmethod
    def from_record(cls, classes: np.ndarray, record: dict[str, Any]) -> Self:
        return cls(classes, checked_number(record["sharpness"], least=0))

    def _calibration(
        self, settings: softmax.Settings, scores: np.ndarray, truth: Targets
    ) -> Calibration:
        blended = settings.blend(scores)
        losses = softmax.log_losses(blended, settings.sharpness, truth.categories)
        head = replace(self, sharpness=float(settings.sharpness))
        return Calibration(head, settings.multipliers, blended, losses * truth.sample_weights)
