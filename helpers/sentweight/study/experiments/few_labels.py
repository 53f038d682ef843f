"""Accuracy with few labels: words, an encoder, their blend, and unlabelled documents."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sentweight.categorizer import TextCategorizer
from sentweight.validation.reliability import calibration_error, reliability

WORDS, ENCODER, BLEND = "Words", "Encoder", "Blend"
UNLABELLED = " + unlabelled"


class _EncoderAlone(TextCategorizer):
    """The blend's two classifiers of embeddings, with the words taken out after training."""

    def fit(self, X: Any, y: Any, *options: Any, **named: Any) -> "_EncoderAlone":
        model = super().fit(X, y)._fitted.model
        without_words = replace(model, scorers=model.scorers[1:])
        return self._adopt(replace(self._fitted, model=without_words))


def score_with_labels(
    train: pd.DataFrame,
    test: pd.DataFrame,
    labels: int | None,
    seed: int,
    systems: list[str],
    encoder: Any = None,
) -> Iterator[dict[str, Any]]:
    """A row for each system, trained on so many labels a category; the rest are unlabelled."""
    chosen = train.sample(frac=1, random_state=seed).groupby("label").head(labels or len(train))
    for system in systems:
        kind = _EncoderAlone if system == ENCODER else TextCategorizer
        model = kind(encoder=None if system.startswith(WORDS) else encoder)
        pool = train.drop(columns="label") if system.endswith(UNLABELLED) else None
        start = time.perf_counter()
        chances = model.fit(chosen, chosen["label"], unlabelled=pool).predict_proba(test)
        right = model.classes_[chances.argmax(axis=1)] == test["label"].to_numpy()
        yield {
            "system": system,
            "labels": labels or 0,
            "seed": seed,
            "accuracy": 100 * np.mean(right),
            "calibration_error": calibration_error(reliability(chances.max(axis=1), right)),
            "used_unlabelled": model.used_unlabelled_,
            "seconds": time.perf_counter() - start,
        }
