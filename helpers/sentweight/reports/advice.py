"""Whether a model can be used, and what would make it better, in words for whoever decides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sentweight.categorizer.bounds import fewest_trials, wilson_bound
from sentweight.io.notices import listed
from sentweight.reports.automation import (
    WORTHWHILE,
    Automation,
    automations,
    lost_categories,
    recommended,
)
from sentweight.reports.evaluation import Evaluation
from sentweight.reports.held_out import SHORTLIST
from sentweight.reports.label_wording import counted, wording
from sentweight.reports.next_commands import Commands, flag
from sentweight.reports.weaknesses import confused_pairs, weakest_categories
from sentweight.validation.labels import has_several

_NEARLY_ALL = 90  # per cent of the documents
_GOOD_SUGGESTIONS = 70  # per cent right: from here on, confirming is less work than choosing
_FEW_DOCUMENTS = 30  # of a category
_OVERLAP = 0.1  # of two categories' documents, mistaken for each other
_CONFIDENT = 0.8
_SHORT_TEXT = 30  # words


class Answer(NamedTuple):
    """To "Can I use this?"."""

    use: str  # "automate", "suggest", "not_yet" or "unknown"
    headline: str
    reasons: str


class Step(NamedTuple):
    """Something to do, why, and any command that does it."""

    action: str
    reason: str
    command: str = ""


def guessing_warning(evaluation: Evaluation) -> str:
    """A warning unless the model clearly beats always guessing the largest category."""
    words = wording(evaluation)
    rivals = replace(evaluation, predicted=evaluation.predicted | {"guess": words.guesses})
    gain = rivals.gain("categorizer", "guess")
    if gain.verdict == "better":
        return ""
    guessing = f"always guessing {words.guess}"
    if gain.gain <= 0:
        return f"The model does no better than {guessing}."
    return f"The model may be no better than {guessing}: its lead could be chance."


def can_i_use_it(evaluation: Evaluation) -> Answer:
    """The answer rests only on documents that the model was not trained on."""
    if not evaluation.is_new.any():
        reason = "The model was trained on all of its documents. Evaluate it on others."
        return Answer("unknown", "This file cannot tell.", reason)
    evaluation = evaluation.of_new_documents()
    if guessing_warning(evaluation):
        reason = "These documents do not show that it learned more than which label is commonest."
        return Answer("not_yet", "Not yet: it is not clearly better than a guess.", reason)
    if automation := recommended(evaluation):
        return _automate(evaluation, automation)

    reasons = _why_not_automate(evaluation)
    wrong = _one_in(1 - evaluation.right.mean())
    if evaluation.score >= _GOOD_SUGGESTIONS:
        headline = f"As suggestions that a person confirms: it gets {wrong} wrong."
        return Answer("suggest", headline, reasons)
    if not has_several(evaluation.truth) and len(evaluation.categories) > 2 * SHORTLIST:
        listed_share = 100 * evaluation.shortlisted.mean()
        reasons += f" Its {SHORTLIST} likeliest categories hold the right one for "
        reasons += f"{listed_share:.0f}% of the documents."
    return Answer("not_yet", f"Not yet: it gets {wrong} wrong.", reasons)


def steps_to_use(evaluation: Evaluation, answer: Answer, commands: Commands) -> list[Step]:
    """How to put the model to work, if that is advisable."""
    if answer.use not in ("automate", "suggest"):
        return []
    steps = []
    if evaluation.protocol.get("name") != "model":
        reason = "That model sets its own thresholds, so its figures will differ somewhat."
        steps.append(Step("Train on all the documents.", reason, commands.train()))
    if not (automation := recommended(evaluation)):
        reason = "Each row gets the runners-up too, for the person who confirms it."
        command = commands.predict("--top", str(SHORTLIST))
        return [*steps, Step("Label new documents.", reason, command)]

    target = ("--target", f"{automation.target:g}")
    reason = "Accept the rows that are marked sure, and give the others to a person."
    steps.append(Step("Label new documents.", reason, commands.predict(*target)))
    if lost := lost_categories(evaluation, automation.target):
        name, count, size = lost[0]
        reason = (
            f"The accuracy is that of all categories together: {count:,} of this one's {size:,} "
            "documents were marked sure without it. Protecting it leaves more to a person."
        )
        command = commands.predict(*target, *flag("--protect", name))
        steps.append(Step(f"Protect {listed([name])} if it must not be missed.", reason, command))
    return steps


def steps_to_improve(evaluation: Evaluation, commands: Commands) -> list[Step]:
    """Only those for which these documents give a reason."""
    return [
        *_check_columns(evaluation),
        *_train_again(evaluation, commands),
        *_label_more(evaluation),
        *_separate_pairs(evaluation),
        *_review(evaluation, commands),
        *_try_encoder(evaluation),
    ]


def _automate(evaluation: Evaluation, chosen: Automation) -> Answer:
    assert chosen.accuracy is not None
    # Rounded down, so that no figure promises more than was seen.
    share, accuracy = (int(round(each, 6)) for each in (chosen.share, chosen.accuracy))
    figures = f"{share}% of documents can be labelled automatically, at {accuracy}% accuracy."
    right = round(chosen.documents * chosen.accuracy / 100)
    reasons = (
        f"At a target of {100 * chosen.target:g}%, the model marked {chosen.documents:,} of "
        f"{len(evaluation.truth):,} tested documents as sure, and {right:,} of those "
        f"{'had exactly their labels' if has_several(evaluation.truth) else 'were right'}."
    )
    if share < 100:
        reasons += f" The other {100 - share}% go to a person."
    if chosen.target < 0.95:
        opening = f"Only if {_one_in(1 - chosen.target)} may be wrong"
        reasons += f" {_shortfall(evaluation, 0.95)}"
    else:
        opening = "Yes" if share >= _NEARLY_ALL else "Yes, in part"
    return Answer("automate", f"{opening}: {figures}", reasons)


def _why_not_automate(evaluation: Evaluation) -> str:
    lowest = automations(evaluation)[-1]
    reasons = f"No share can safely be labelled unchecked. {_shortfall(evaluation, lowest.target)}"
    needed = np.ceil(fewest_trials(0.95))
    if not lowest.documents and evaluation.protocol.get("name") != "model":
        trained_on = evaluation.protocol.get("training_documents", len(evaluation.truth))
        if trained_on < 5 * needed:
            reasons += f" {counted(trained_on, 'document')} are few to prove any accuracy."
    return reasons


def _shortfall(evaluation: Evaluation, target: float) -> str:
    """Why a target is not recommended."""
    [found] = [each for each in automations(evaluation) if each.target == target]
    opening = f"At a target of {100 * target:g}%,"
    if not found.documents:
        return f"{opening} the model marked no document as sure."
    if found.missed:
        return f"{opening} only {found.accuracy:.1f}% of the documents marked sure were right."
    if found.share < WORTHWHILE:
        return f"{opening} the model marked only {counted(found.documents, 'document')} as sure."
    return f"{opening} some of the models trained for this test marked no document as sure."


def _one_in(share: float) -> str:
    """A share of the documents, as people say it.

    >>> _one_in(0.22), _one_in(0.49), _one_in(0.62), _one_in(0)
    ('about 1 document in 5', 'about 5 documents in 10', 'about 6 documents in 10', 'hardly any')
    """
    if share == 0:
        return "hardly any"
    if share < 0.35:
        return f"about 1 document in {1 / share:,.0f}"
    return f"about {10 * share:.0f} documents in 10"


def _check_columns(evaluation: Evaluation) -> Iterator[Step]:
    if guessing_warning(evaluation):
        reason = "--title, --body and --label choose them."
        yield Step("Check that the right columns were read.", reason)


def _train_again(evaluation: Evaluation, commands: Commands) -> Iterator[Step]:
    name = evaluation.protocol.get("name")
    has_missed = any(each.missed for each in automations(evaluation))
    if name == "model" and (has_missed or evaluation.protocol["new_categories"]):
        cause = "missed a target on them" if has_missed else "lacks some of their categories"
        reason = f"The model {cause}. Give the earlier files too, before this one."
        yield Step("Train again with these documents.", reason, commands.train())
    elif name == "date" and has_missed:
        reason = "A target that held on earlier documents was missed on the latest ones."
        yield Step("Train again often, with recent documents.", reason)


def _label_more(evaluation: Evaluation) -> Iterator[Step]:
    sizes = evaluation.training_sizes
    if sizes is None or evaluation.right.all():
        return
    is_small = (sizes > 0) & (sizes < _FEW_DOCUMENTS)
    small = set(evaluation.categories[is_small].tolist())
    weak = [each for each in weakest_categories(evaluation)["category"] if each in small]
    if len(small) > np.count_nonzero(sizes) / 2:
        reason = (
            f"{len(small):,} of the {np.count_nonzero(sizes):,} categories have fewer than "
            f"{_FEW_DOCUMENTS} to learn from, and the middle one has "
            f"{np.median(sizes[sizes > 0]):.0f}."
        )
        first = f" Start with {listed(weak[:3])}." if weak else ""
        yield Step("Label more documents.", reason + first)
    elif weak:
        subject = "Each" if len(weak) > 1 else "It"
        reason = f"{subject} is among the weakest, with fewer than {_FEW_DOCUMENTS} to learn from."
        yield Step(f"Label more documents of {listed(weak)}.", reason)


def _separate_pairs(evaluation: Evaluation) -> Iterator[Step]:
    for pair in confused_pairs(evaluation, most=3):
        mistakes = pair.forth + pair.back
        least_share = wilson_bound(
            np.asarray(mistakes / pair.documents), np.asarray(pair.documents)
        )
        if pair.back and mistakes >= 5 and least_share > _OVERLAP:
            reason = (
                f"Each is taken for the other, in {mistakes:,} of their {pair.documents:,} "
                "documents. If both go to the same people, make them one. If not, write down what "
                "sets them apart, and check their labels by it."
            )
            names = f"{listed([pair.first])} and {listed([pair.second])}"
            yield Step(f"Merge or redefine {names}.", reason)


def _review(evaluation: Evaluation, commands: Commands) -> Iterator[Step]:
    count = int((~evaluation.right & (evaluation.confidence >= _CONFIDENT)).sum())
    if count >= 3:
        reason = (
            f"The model was at least {100 * _CONFIDENT:g}% confident in {count:,} of its "
            "mistakes, so some of those labels may be wrong."
        )
        yield Step("Review the labels.", reason, commands.review())


def _try_encoder(evaluation: Evaluation) -> Iterator[Step]:
    """Where docs/encoder.md finds that one helps."""
    sizes = evaluation.training_sizes
    if sizes is None or evaluation.has_encoder or evaluation.score >= _NEARLY_ALL:
        return
    texts = evaluation.documents["title"].fillna("") + " " + evaluation.documents["body"].fillna("")
    length = texts.str.count(r"\S+").median()
    if length <= _SHORT_TEXT and evaluation.language != "und":
        reason = (
            f"These texts are short, typically {counted(int(length), 'word')}, so they share few "
            "words. An encoder knows which words mean the same: evaluate again with --encoder."
        )
        yield Step("Try a pretrained encoder.", reason)
