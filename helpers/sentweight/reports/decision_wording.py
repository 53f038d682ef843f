"""A model's decisions in words, the same for a terminal and a page."""

import math
from collections import Counter

from sentweight.reports.decisions import Decision, Decisions
from sentweight.reports.label_spelling import labels_as_text
from sentweight.reports.terminal import named

_ANSWERS_NAMED = 5


def headline(decisions: Decisions) -> str:
    """How many documents need a person."""
    answered = decisions.answered.values()
    if not answered:
        return "There is no text to categorize."
    n_sure = sum(each.is_sure for each in answered)
    if len(answered) == 1:
        (only,) = answered
        standing = "The model is sure" if n_sure else "A person should check it"
        return f"The answer is {named(only.predicted)}. {standing}."
    if n_sure == len(answered):
        return f"The model is sure of all {n_sure:,} answers."
    if not n_sure:
        return f"None of the {len(answered):,} answers is marked sure. A person should check them."
    return (
        f"The model is sure of {n_sure:,} of {len(answered):,} answers. "
        f"A person should check the other {len(answered) - n_sure:,}."
    )


def summary(decisions: Decisions) -> list[str]:
    """What was decided, what to beware of, and what sure means: a sentence or two each."""
    answered = list(decisions.answered.values())
    if not answered:
        return []
    lines = []
    if len(answered) > 1:  # a lone document's own remarks follow at once
        lines += [_answers(answered), _agreement(answered), _training(answered)]
        if n_guesses := sum(not each.has_known_word for each in answered):
            lines.append(f"In {_documents(n_guesses)} it knows no word: {_basis(decisions)}.")
    if n_empty := len(decisions.by_heading) - len(answered):
        lines.append(f"No text, and so no answer: {_documents(n_empty)}.")
    lines.append(_meaning_of_sure(decisions))
    if decisions.model.trained_on is None:
        lines.append("This model keeps no record of which documents it was trained on.")
    return list(filter(None, lines))


def remarks(decision: Decision, decisions: Decisions) -> list[str]:
    """What a reader must know beside one answer."""
    lines = []
    if decision.is_sure:
        lines.append("Sure.")
    elif decision.is_unfamiliar:
        lines.append("Unsure: it is unlike the training documents, or says too little.")
    elif decisions.can_be_sure:
        lines.append("Unsure.")
    if not decision.has_known_word:
        lines.append(f"The model knows none of its words: {_basis(decisions)}.")
    if decision.given is not None:
        outcome = "agrees" if decision.agrees else "differs"
        lines.append(f"The file says {named(decision.given)}, which {outcome}.")
        known = [] if decision.agrees else labels_as_text(decisions.model.classes.tolist())
        if known and (new := [label for label in decision.given if label not in known]):
            lines.append(f"The model has no category {' or '.join(new)}.")
    if decision.was_trained_on:
        lines.append("The model was trained on this text, so it is no fair test.")
    return lines


def _answers(answered: list[Decision]) -> str:
    counts = Counter(label for each in answered for label in each.predicted or ["no label"])
    commonest = counts.most_common(_ANSWERS_NAMED)
    listing = ", ".join(f"{label} ({count:,})" for label, count in commonest)
    n_others = len(counts) - len(commonest)
    return f"Answers: {listing}, and {n_others:,} more." if n_others else f"Answers: {listing}."


def _agreement(answered: list[Decision]) -> str:
    labelled = [each for each in answered if each.given is not None]
    if not labelled:
        return ""
    line = f"The file's own label agrees in {_agreeing(labelled)}"
    sure = [each for each in labelled if each.is_sure]
    if 0 < len(sure) < len(labelled):
        return f"{line}; among the sure answers, in {_agreeing(sure)}."
    return f"{line}."


def _agreeing(labelled: list[Decision]) -> str:
    return f"{sum(each.agrees for each in labelled):,} of {len(labelled):,}"


def _training(answered: list[Decision]) -> str:
    n_trained = sum(each.was_trained_on for each in answered)
    if not n_trained:
        return ""
    share = "all" if n_trained == len(answered) else f"{n_trained:,}"
    return f"The model was trained on {share} of these texts. Expect it to do worse on new ones."


def _basis(decisions: Decisions) -> str:
    """What an answer rests on without a known word."""
    if decisions.model.model.encoder is not None:
        return "the answer rests on its encoder"
    if decisions.model.fields:
        return "the answer is a guess from the fields"
    return "the answer is a guess, at best from parts of words"


def _meaning_of_sure(decisions: Decisions) -> str:
    model, target = decisions.model, f"{100 * decisions.target:g}%"
    routing = model.model.routing
    if decisions.can_be_sure:
        return (
            f"Sure answers are chosen so that at least {target} of them are right, on documents "
            f"like those of training; predict --target {decisions.target:g} marks the same ones."
        )
    if routing is None:
        is_old = model.trained_on is None
        cause = "was saved by an older sentweight" if is_old else "had too few documents"
        return (
            f"This model cannot mark any answer sure: it {cause}, so it has no record of its "
            "accuracy, and its confidence is only a rough guide."
        )
    best = math.floor(100 * routing.accuracies.max(initial=0))
    return (
        f"This model cannot promise {target} accuracy for any answer: the {routing.held_out:,} "
        f"documents held out in training support {best}% at most. Lower --target, or train on "
        "more or cleaner labels."
    )


def _documents(count: int) -> str:
    return "1 document" if count == 1 else f"{count:,} documents"
