"""Learners tried on held-out threads, and the head that is calibrated on their scores there."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from sentweight.categorizer.heads import Head
from sentweight.categorizer.heads.base import Calibration
from sentweight.categorizer.heads.targets import Targets
from sentweight.categorizer.scorers.base import Fold, HeldOutScores, Learner


class Trial(NamedTuple):
    """A way to train, and how it did. With no folds, its numbers are the usual ones."""

    folds: list[Fold]
    learners: list[Learner]
    multipliers: list[np.ndarray]  # of each learner's members
    calibration: Calibration
    signs: np.ndarray  # of the held-out documents' familiarity
    fits: Sequence[Any] = ()  # what the words' learner kept of each fold


def try_words(learner: Learner, folds: list[Fold], head: Head, targets: Targets) -> Trial:
    """The words' scorer alone."""
    if not folds:
        calibration = head.uncalibrated()
        return Trial(folds, [learner], [calibration.multipliers], calibration, np.empty(0))
    scores, signs, fits = _score_folds(learner, folds, head)
    calibration = head.calibrate_members(scores, targets[held_out_rows(folds)])
    return Trial(folds, [learner], [calibration.multipliers], calibration, signs, fits)


def add_learners(
    word_trial: Trial, others: Sequence[Learner], head: Head, targets: Targets
) -> Trial:
    """Blend further scorers with the words', whose members keep their proportions.

    With an encoder the head weighs three columns: the words' sum, the encoder's SVM and its vote.
    """
    if not others:
        return word_trial
    learners = [*word_trial.learners, *others]
    priors = [learner.prior_multipliers for learner in learners]
    if word_trial.folds:
        scored = [_score_folds(learner, word_trial.folds, head) for learner in others]
        scores = np.dstack([word_trial.calibration.scores, *(each.scores for each in scored)])
        truth = targets[held_out_rows(word_trial.folds)]
        calibration = head.calibrate_scorers(scores, truth, np.concatenate(priors))
        signs = scored[-1].signs
    else:
        calibration = head.uncalibrated(np.concatenate(priors))
        signs = word_trial.signs

    ends = np.cumsum([len(prior) for prior in priors])
    of_words, *of_others = np.split(calibration.multipliers, ends[:-1])
    multipliers = [of_words * word_trial.calibration.multipliers, *of_others]
    return Trial(word_trial.folds, learners, multipliers, calibration, signs)


def held_out_rows(folds: list[Fold]) -> np.ndarray:
    return np.concatenate([fold.held_out for fold in folds])


def _score_folds(learner: Learner, folds: list[Fold], head: Head) -> HeldOutScores:
    scored = [learner.score_held_out(fold, head) for fold in folds]
    scores, signs, fits = zip(*scored, strict=True)
    return HeldOutScores(np.concatenate(scores), np.concatenate(signs), fits)
