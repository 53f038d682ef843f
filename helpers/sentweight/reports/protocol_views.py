"""How an evaluation's documents were tested, in words."""

from datetime import datetime

import numpy as np

from sentweight.io.notices import listed
from sentweight.reports.evaluation import Evaluation
from sentweight.reports.label_wording import counted, wording

_LANGUAGES = {"en": "English", "ko": "Korean", "und": "neither English nor Korean"}
_TELLING_NAMES = 25  # points by which a name is commoner in its own category
_SCORES = {"accuracy": "accuracy", "micro_f1": "micro-F1", "macro_f1": "macro-F1"}


def protocol_text(evaluation: Evaluation) -> str:
    """What was trained on, and what was tested."""
    facts, name = evaluation.protocol, evaluation.protocol.get("name")
    tested = f"{counted(len(evaluation.truth), 'document')} {wording(evaluation).categories}"
    if name == "model":
        return f"The model {facts['model']!r} was scored as it is on {tested}."
    tested += f", read as {_LANGUAGES[evaluation.language]}"
    if name == "split":
        return (
            f"The file's own split: trained on {facts['training_documents']:,} documents, and "
            f"tested on {tested}."
        )
    if name == "date":
        read_as = datetime.fromisoformat(facts["first_tested_read_as"])
        return (
            f"Split by {facts['column']!r}: trained on the {facts['training_documents']:,} "
            f"documents before {facts['first_tested']} (read as {read_as.day} "
            f"{read_as:%B %Y}), and tested on the rest: {tested}."
        )
    if name == "group":
        whole = f"each of the {facts['groups']:,} groups of {facts['column']!r} whole"
        whole += f", {'and' if facts['threads_whole'] else 'but not all'} threads and near-copies"
    else:
        threads = np.bincount(evaluation.threads)
        whole = (
            f"threads and near-copies whole ({threads[threads > 1].sum():,} documents are in one)"
        )
    return f"{tested}, and cross-validated in {evaluation.folds.max() + 1} folds that keep {whole}."


def names_text(evaluation: Evaluation) -> str:
    """How often the texts name their category, if the labels are words."""
    if not (shares := evaluation.category_names):
        return ""
    return (
        f"{shares['own']:.0f}% of the documents hold the name of their own category, against "
        f"{shares['others']:.0f}% of the other documents."
    )


def protocol_notes(evaluation: Evaluation) -> list[str]:
    """What makes the score lower or higher than that of new documents like the training ones."""
    facts, notes = evaluation.protocol, []
    names = evaluation.category_names
    if names and names["own"] - names["others"] >= _TELLING_NAMES:
        notes.append(
            "Many texts give their label away. If new ones will not, the score is too high."
        )
    if new := facts.get("new_categories"):
        notes.append(
            f"{counted(len(new), 'new category', 'new categories')}, not in training: "
            f"{listed(list(new))}. That counts as {counted(sum(new.values()), 'miss', 'misses')}."
        )
    if shared := facts.get("in_training_threads"):
        notes.append(f"Test documents with a thread or near-copy in training: {shared:,}.")
    if (seen := facts.get("trained_on", 0)) is None:
        notes.append(
            "This model's file is too old to tell whether it was trained on any of these "
            "documents. If it was, the score is too high."
        )
    elif rest := facts.get("without_trained_on"):
        scores = ", ".join(f"{_SCORES[name]} {score:.1f}%" for name, score in rest.items())
        notes.append(
            f"The model was trained on {seen:,} of these documents. Without them, on the other "
            f"{len(evaluation.truth) - seen:,}: {scores}."
        )
    elif seen:
        notes.append(
            "The model was trained on all of these documents, so the score says nothing about "
            "new ones."
        )
    return notes
