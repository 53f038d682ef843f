"""The design that held-out threads prefer, found one change at a time."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from sentweight.categorizer.design import DOUBTING, Design
from sentweight.categorizer.features.terms import Family
from sentweight.categorizer.features.training_set import TrainingSet
from sentweight.categorizer.heads import Head
from sentweight.categorizer.held_out import Trial, try_words
from sentweight.categorizer.scorers.base import Examples, Fold
from sentweight.categorizer.scorers.word_learner import WordLearner
from sentweight.categorizer.sentences.own_measures import RESERVED_NAMES
from sentweight.categorizer.sentences.weighting import TITLE_FIRST
from sentweight.categorizer.weight_search import search_weights
from sentweight.validation.splits import inner_splits

_ENOUGH_HELD_OUT = 1500  # documents
_FEWEST_HELD_OUT = 100
_ENOUGH_OF_A_CATEGORY, _MOST_TO_PROTECT = 100, 10_000
_MOST_CATEGORIES = 500
_FEW_CATEGORIES = 10
_MANY_WORDS = 1_500_000  # in fewer, whole words may recur too rarely, and their pieces say more
# By how many standard errors the held-out loss must fall. The weights were searched on those
# very documents, so they must show more.
_LEAD_OF_A_CHANGE = 1
_LEAD_OF_WEIGHTS = 2
_ROUNDS = 3  # of searching the weights and training with them


class Choice(NamedTuple):
    design: Design
    trial: Trial


def choose_design(training: TrainingSet, head: Head, design: Design) -> Choice:
    """The design with each change that lowers the held-out loss, and its trial."""
    folds = _folds(training, _ENOUGH_HELD_OUT) if design.all_members or design.adapt else []
    best = _try(design, training, folds, head)

    n_held_out = len(best.trial.calibration.losses)
    can_choose = n_held_out >= _FEWEST_HELD_OUT and len(head.classes) <= _MOST_CATEGORIES
    if design.adapt and can_choose:
        for change in _changes(training, design):
            best = _better(_try(replace(best.design, **change), training, folds, head), best)

    if design.adapt and can_choose and _count_with_several_sentences(training) >= _FEWEST_HELD_OUT:
        best = _learn_weights(best, training, head)
    elif unweighted := [name for name in design.learned if name not in RESERVED_NAMES]:
        warnings.warn(
            f"The measure {unweighted[0]!r} weighs 0: to learn a weight takes {_FEWEST_HELD_OUT} "
            f"documents of several sentences, in at most {_MOST_CATEGORIES} categories. Give it "
            "one, as (measure, weight).",
            stacklevel=4,
        )

    # Calibrating and routing may need more documents than choosing did.
    enough = max(head.enough_held_out, _enough_to_protect(training))
    more_folds = _folds(training, enough) if folds else []
    if len(more_folds) > len(folds):
        best = _try(best.design, training, more_folds, head)
    return _without_fits(best)


def _enough_to_protect(training: TrainingSet) -> int:
    """Held-out documents among which a rare category has enough, if further folds are cheap."""
    targets = training.targets
    if targets.n_categories > _FEW_CATEGORIES:
        return 0
    rarest_share = max(targets.marks.getnnz(axis=0).min(), 1) / len(targets)
    return min(round(_ENOUGH_OF_A_CATEGORY / rarest_share), _MOST_TO_PROTECT)


def _changes(training: TrainingSet, start: Design) -> Iterator[dict[str, Any]]:
    """Those that can matter in this corpus."""
    if "evidence" in start.weights:  # for marks that are too few, or say little
        yield {"weights": {**start.weights, **TITLE_FIRST, "evidence": 0.0}}
    if training.targets.n_categories <= _FEW_CATEGORIES:
        yield {"concentration": DOUBTING}
    yield {"concentration": None}
    if training.has(Family.PIECE) and len(training.corpus.term_ids) < _MANY_WORDS:
        yield {"pieces": 2 * start.pieces}
    if training.has(Family.FIELD):  # for fields that say little
        yield {"fields": start.fields / 4}


def _learn_weights(best: Choice, training: TrainingSet, head: Head) -> Choice:
    """Search for the folds' SVMs, train them anew, and go on while that clearly helps."""
    start, folds = best.design.weights, best.trial.folds
    for _ in range(_ROUNDS):
        weights = search_weights(training, best.trial, best.design, start)
        if weights == best.design.weights:
            break
        best = _without_fits(best)
        searched = replace(best.design, weights=weights)
        best = _better(_try(searched, training, folds, head), best, _LEAD_OF_WEIGHTS)
        if best.design != searched:
            break

    # A title that has lost weight may not deserve terms of its own either.
    if best.design.title_words and best.design.weights["title"] < start["title"] / 2:
        rival = _try(replace(best.design, title_words=0), training, folds, head)
        best = _better(rival, best)
    return best


def _count_with_several_sentences(training: TrainingSet) -> int:
    corpus = training.corpus
    has_words = np.diff(corpus.sentence_offsets) > 0
    return int(np.count_nonzero(np.bincount(corpus.sentence_documents[has_words]) > 1))


def _try(design: Design, training: TrainingSet, folds: list[Fold], head: Head) -> Choice:
    return Choice(design, try_words(WordLearner(training, design), folds, head, training.targets))


def _better(rival: Choice, best: Choice, least_lead: float = _LEAD_OF_A_CHANGE) -> Choice:
    lead = rival.trial.calibration.lead_over(best.trial.calibration)
    return rival if lead > least_lead else best


def _without_fits(choice: Choice) -> Choice:
    """Each holds a table of weights, which only the search needs."""
    return Choice(choice.design, choice.trial._replace(fits=()))


def _folds(training: TrainingSet, enough: int) -> list[Fold]:
    """As many folds of whole threads as hold out ``enough`` documents."""
    splits = inner_splits(training.threads, training.targets.strata, enough)
    return [Fold(Examples(train, training.targets, seen=train), test) for train, test in splits]
