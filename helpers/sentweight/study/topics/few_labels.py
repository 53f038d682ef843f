"""Lesson 14: what an encoder and unlabelled documents add to few labels, and at what cost."""

import os
import time
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import product
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from sentweight._progress import progress
from sentweight.categorizer import TextCategorizer
from sentweight.study.course.lesson import Lesson
from sentweight.study.course.topic import Topic
from sentweight.study.experiments.protocol import Dataset
from sentweight.validation.reliability import calibration_error, reliability

WORDS, ENCODER, BLEND = "Words", "Encoder", "Blend"
UNLABELLED = " + unlabelled"
_TIMED_DOCUMENTS = 100


class FewLabels(Topic):
    """Learning curves on samples of each first split; with no encoder, of words alone.

    Lesson 14. Tables: ``curves``, ``costs``. Method: ``parts(dataset)``.
    """

    def __init__(self, lesson: Lesson, *datasets: Dataset, encoder: Any = None) -> None:
        super().__init__(lesson, *datasets)
        self._encoder = encoder
        self._systems = [WORDS, WORDS + UNLABELLED]
        # The blend is offered no unlabelled documents, since it would have to encode them all.
        self._systems += [ENCODER, BLEND] if encoder else []

    def sample(self, dataset: Dataset, train: int, test: int) -> pd.DataFrame:
        """At most so many documents of each part, marked in ``split``."""
        return pd.concat(sample_parts(dataset, train, test))

    def parts(self, dataset: Dataset) -> list[pd.DataFrame]:
        """The curves' training and test documents."""
        return sample_parts(dataset, 2000, 500)

    @cached_property
    def curves(self) -> pd.DataFrame:
        def curve(dataset: Dataset) -> pd.DataFrame:
            train, test = self.parts(dataset)
            rows: list[dict[str, Any]] = []
            draws = range(self.lesson.seed, self.lesson.seed + 1 + (self.lesson.grid == "full"))
            cases = list(product((2, 5, 10, 20), draws))
            for labels, seed in progress(cases, description=f"Fitting on {dataset.name}"):
                rows += score_with_labels(train, test, labels, seed, self._systems, self._encoder)
            columns = ["system", "labels", "seed", "accuracy", "used_unlabelled"]
            return pd.DataFrame(rows)[columns].assign(corpus=dataset.name)

        return self._stack(curve)

    @cached_property
    def costs(self) -> pd.DataFrame:
        """The milliseconds that a prediction takes, for a document that was never encoded."""
        # An object's embeddings are remembered by its identity, so a copy has none.
        encoders = {WORDS: None} | ({BLEND: copy(self._encoder)} if self._encoder else {})
        rows = []
        for dataset, (system, encoder) in product(self.datasets, encoders.items()):
            train, test = self.parts(dataset)
            labelled = _draw(train, 10, self.lesson.seed)
            model = TextCategorizer(encoder=encoder).fit(labelled, labelled["label"])
            rows.append((dataset.name, system, _milliseconds(model, test.head(_TIMED_DOCUMENTS))))
        return pd.DataFrame(rows, columns=["corpus", "system", "milliseconds"])


def _milliseconds(model: TextCategorizer, documents: pd.DataFrame) -> float:
    with TemporaryDirectory() as empty, patch.dict(os.environ, SENTWEIGHT_CACHE=empty):
        start = time.perf_counter()
        model.predict(documents)
        return 1000 * (time.perf_counter() - start) / len(documents)


def _draw(train: pd.DataFrame, labels: int, seed: int) -> pd.DataFrame:
    return train.sample(frac=1, random_state=seed).groupby("label").head(labels)


class _EncoderAlone(TextCategorizer):
    """The blend's two classifiers of embeddings, with the words taken out after training."""

    def fit(self, X: Any, y: Any, *options: Any, **named: Any) -> "_EncoderAlone":
        model = super().fit(X, y)._fitted.model
        without_words = replace(model, scorers=model.scorers[1:])
        self._fitted = replace(self._fitted, model=without_words)
        return self


def score_with_labels(
    train: pd.DataFrame,
    test: pd.DataFrame,
    labels: int | None,
    seed: int,
    systems: list[str],
    encoder: Any = None,
) -> Iterator[dict[str, Any]]:
    """A row for each system, trained on so many labels a category; the rest are unlabelled."""
    chosen = _draw(train, labels or len(train), seed)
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


def sample_parts(dataset: Dataset, train: int, test: int) -> list[pd.DataFrame]:
    """At most so many documents of each part of the first split, shuffled."""
    parts = zip(dataset.splits[0], (train, test), ("train", "test"), strict=True)
    shuffle = np.random.default_rng(dataset.seed).permutation
    return [
        dataset.documents.iloc[shuffle(rows)[:size]].assign(split=name)
        for rows, size, name in parts
    ]
