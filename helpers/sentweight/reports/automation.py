"""What ``route`` left to no person among the tested documents, and how that turned out."""

from typing import NamedTuple

import numpy as np

from sentweight.categorizer.bounds import design_effect, joint_bounds, wilson_bound
from sentweight.reports.evaluation import Evaluation
from sentweight.reports.held_out import TARGETS

WORTHWHILE = 20  # per cent of the documents
_USUAL_TARGET = 0.95  # route's own


class Automation(NamedTuple):
    """The documents that were marked sure at one target. Shares and accuracy are in per cent."""

    target: float
    documents: int
    share: float
    accuracy: float | None  # of those documents, if there are any
    least_share: float  # in any fold
    missed: bool  # the accuracy is under the target by more than chance


def automations(evaluation: Evaluation) -> list[Automation]:
    """One for each target, the highest first; none if the model was trained on every document."""
    if not evaluation.is_new.any():
        return []
    return [_automation(evaluation, target) for target in TARGETS]


def recommended(evaluation: Evaluation) -> Automation | None:
    """The highest target, from the usual one down, that held and saved work with every model."""
    for each in automations(evaluation):
        saves_work = each.share >= WORTHWHILE and each.least_share > 0
        if each.target <= _USUAL_TARGET and saves_work and not each.missed:
            return each
    return None


def lost_categories(evaluation: Evaluation, target: float) -> list[tuple[str, int, int]]:
    """The categories that clearly lose more than the target allows, the hardest hit first.

    Each has its name, its documents that were sure as something else, and all its documents.
    """
    true, claimed = (marks[evaluation.is_new] for marks in evaluation.marks)
    sure = evaluation.sure[target][evaluation.is_new]
    lost, sizes = (true & ~claimed)[sure].sum(axis=0), true.sum(axis=0)
    least_lost = joint_bounds(lost / sizes.clip(1), sizes.clip(1))
    worst = np.argsort(-least_lost, kind="stable")
    return [
        (str(evaluation.categories[each]), int(lost[each]), int(sizes[each]))
        for each in worst
        if least_lost[each] > 1 - target and lost[each] >= 3
    ]


def _automation(evaluation: Evaluation, target: float) -> Automation:
    is_new = evaluation.is_new
    sure = evaluation.sure[target] & is_new
    if not sure.any():
        return Automation(target, 0, 0.0, None, 0.0, missed=False)
    right, folds = evaluation.right[sure], evaluation.folds
    independent = len(right) / design_effect(right, evaluation.threads[sure])
    at_best = 1 - wilson_bound(1 - right.mean(), np.asarray(independent))
    by_fold = [sure[is_new & (folds == fold)].mean() for fold in np.unique(folds[is_new])]
    return Automation(
        target,
        documents=len(right),
        share=100 * float(sure[is_new].mean()),
        accuracy=100 * float(right.mean()),
        least_share=100 * float(min(by_fold)),
        missed=bool(at_best < target),
    )
