"""Every system's predictions for documents that it was not trained on."""

import time
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.parallel import Parallel, delayed

from sentweight._progress import progress
from sentweight.categorizer import TextCategorizer
from sentweight.categorizer.fitted import Fitted
from sentweight.categorizer.sentences.marks import find_marks, read_passages
from sentweight.reports.one_vs_rest import fit_marks, predict_marks
from sentweight.reports.system_inputs import SystemInputs
from sentweight.text import analyse_words
from sentweight.validation.labelled import Labelled
from sentweight.validation.labels import decode, encode_like, has_several
from sentweight.validation.splits import TrainTestRows

# Given a fitted estimator and its test documents, returns whatever else the caller wants of it.
Examiner = Callable[[Any, Any], Any]
TARGETS = (0.99, 0.95, 0.9, 0.8)
SHORTLIST = 3  # categories that a person is offered


class Details(NamedTuple):
    """What a TextCategorizer says of one split's documents, besides their labels."""

    probabilities: np.ndarray  # documents by all the categories
    sure: np.ndarray  # documents by TARGETS


class HeldOut(NamedTuple):
    """One system's answers for the test rows of each split in turn."""

    predicted: np.ndarray  # encoded like the truth
    confidence: np.ndarray  # NaN unless the system is a TextCategorizer
    seconds: float
    findings: list[Any]  # the examiner's, for each split
    details: list[Details]  # if asked for


class _Fold(NamedTuple):
    """What a worker needs to train and test one system once."""

    train: Any
    test: Any
    truth: np.ndarray  # of the training documents
    categories: np.ndarray
    unlabelled: Any
    with_details: bool


def predict_held_out(
    systems: Mapping[str, Any],
    documents: Labelled,
    splits: Sequence[TrainTestRows],
    *,
    n_jobs: int | None = None,
    optional: Collection[str] = (),
    unlabelled: Any = None,
    examine: Examiner | None = None,
    with_details: bool = False,
) -> dict[str, HeldOut]:
    """Fit a copy of each system on each split. Every evaluation's predictions come from here.

    An ``optional`` system that cannot learn from these texts is left out, with a warning. The
    ``unlabelled`` documents and ``with_details`` are for any TextCategorizer.
    """
    reader = SystemInputs(documents)
    inputs = {name: reader.for_system(system) for name, system in systems.items()}
    evidence = {name: cells for each in inputs.values() for name, cells in each.evidence.items()}
    _warn_of_unfound_passages(pd.DataFrame(evidence, documents.table.index), documents, splits)

    def fold(name: str, split: TrainTestRows) -> _Fold:
        train, test = inputs[name].to_train(split.train), inputs[name].to_test(split.test)
        truth = documents.truth[split.train]
        return _Fold(train, test, truth, documents.categories, unlabelled, with_details)

    cases = [(name, split) for name in systems for split in splits]
    tasks = (delayed(_attempt)(systems[name], fold(name, split), examine) for name, split in cases)
    outcomes = Parallel(n_jobs, return_as="generator")(tasks)

    answers: dict[str, list[HeldOut]] = {name: [] for name in systems}
    shown = progress(cases, description="Training and testing", delay=0)
    for (name, _), outcome in zip(shown, outcomes, strict=True):
        if name not in answers:
            continue
        if isinstance(outcome, HeldOut):
            answers[name].append(outcome)
        elif name in optional:
            del answers[name]
            warnings.warn(f"The {name} system is left out: {outcome}", stacklevel=2)
        else:
            outcome.add_note(f"This came from the system {name!r}.")
            raise outcome
    return {name: _joined(parts, inputs[name].seconds) for name, parts in answers.items()}


def by_category(probabilities: np.ndarray, classes: Any, categories: np.ndarray) -> np.ndarray:
    """A model's probabilities with a column for each category: 0 where it has no such class."""
    table = np.zeros((len(probabilities), len(categories)), np.float32)
    table[:, pd.Index(categories).get_indexer(classes)] = probabilities
    return table


def _warn_of_unfound_passages(
    evidence: pd.DataFrame, documents: Labelled, splits: Sequence[TrainTestRows]
) -> None:
    """Once for all that is trained on, where each fold would name another part of the rows."""
    for name in evidence.columns:
        rows = np.unique(np.concatenate([split.train for split in splits]))
        corpus = analyse_words(documents.texts[rows], by_script=True)
        find_marks(corpus, read_passages(evidence.iloc[rows], name))


def _attempt(system: Any, fold: _Fold, examine: Examiner | None) -> HeldOut | ValueError:
    """An error is returned, since raising it would stop the other systems too."""
    start = time.perf_counter()
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The number of unique classes")
            warnings.filterwarnings("ignore", "Passages of evidence that are not in")
            model = clone(system, safe=False)
            model, predicted, confidence = _fit_and_predict(model, fold, keep=examine is not None)
    except ValueError as error:
        return error
    seconds = time.perf_counter() - start
    findings = [examine(model, fold.test)] if examine else []
    details = []
    if fold.with_details and isinstance(model, TextCategorizer):
        details = [_details(model._trained(), fold)]
    return HeldOut(predicted, confidence, seconds, findings, details)


def _details(model: Fitted, fold: _Fold) -> Details:
    scores, sure = model.scores_and_sure(fold.test, TARGETS)
    probabilities = by_category(model.head.probabilities(scores), model.classes, fold.categories)
    return Details(probabilities, sure)


def _fit_and_predict(model: Any, fold: _Fold, keep: bool) -> tuple[Any, np.ndarray, np.ndarray]:
    """The fitted estimator, its encoded answers, and its confidence in each."""
    truth, categories = fold.truth, fold.categories
    if isinstance(model, TextCategorizer):
        model.fit(fold.train, decode(truth, categories), unlabelled=fold.unlabelled)
        routed = model.route(fold.test, target=None)
        predicted = encode_like(truth, routed["predicted"], categories)
        return model, predicted, routed["confidence"].to_numpy(float)

    if has_several(truth):
        model = fit_marks(model, fold.train, truth, keep)
        predicted = predict_marks(model, fold.test, len(categories))
    else:
        model.fit(fold.train, decode(truth, categories))
        predicted = encode_like(truth, model.predict(fold.test), categories)
    return model, predicted, np.full(len(predicted), np.nan)


def _joined(parts: list[HeldOut], tagging_seconds: float) -> HeldOut:
    return HeldOut(
        predicted=np.concatenate([part.predicted for part in parts]),
        confidence=np.concatenate([part.confidence for part in parts]),
        seconds=tagging_seconds + sum(part.seconds for part in parts),
        findings=[finding for part in parts for finding in part.findings],
        details=[details for part in parts for details in part.details],
    )
