"""From labelled records to a model: choose and calibrate on held-out threads, then fit on all."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sentweight.categorizer.choosing import Choice, choose_design
from sentweight.categorizer.design import Design
from sentweight.categorizer.familiarity import LEAST_FAMILIAR
from sentweight.categorizer.features.records import Records, analyse_records
from sentweight.categorizer.features.training_set import TrainingSet
from sentweight.categorizer.heads import Head
from sentweight.categorizer.heads.targets import Targets
from sentweight.categorizer.held_out import Trial, add_learners, held_out_rows, try_words
from sentweight.categorizer.model import Model
from sentweight.categorizer.protection import record_misses
from sentweight.categorizer.routing import Routing, learn_routing
from sentweight.categorizer.scorers.base import Examples, Fold, Learner
from sentweight.categorizer.scorers.embedding_learner import EmbeddingLearner
from sentweight.categorizer.scorers.word_learner import WordLearner
from sentweight.categorizer.self_training import LabelSpreader, clearly_helps
from sentweight.categorizer.sentences.measuring import Guidance
from sentweight.indexing.encoder import Encoder


class Task(NamedTuple):
    """All that the user gave ``fit``, checked and sorted. The records are ``train``'s own copy."""

    records: Records
    targets: Targets
    head: Head  # not calibrated yet
    guidance: Guidance
    encoder: Encoder | None
    unlabelled: Records | None


def train(task: Task, design: Design) -> Model:
    """``design`` is only where the choice starts."""
    # Split the records into sentences and words, find their terms and threads, and measure them.
    corpus = analyse_records(task.records)
    if not len(corpus.term_ids):
        raise ValueError(f"None of the {len(corpus)} training documents holds a word.")
    training = TrainingSet(corpus, task.targets, design, task.guidance)
    if training.measured.measurer.evidence:
        design = design.with_evidence()
    if not (task.encoder or task.unlabelled):
        task.records.forget_texts()  # nothing reads them again, and they are a tenth of the memory

    # On held-out threads, choose how vectors are made and what each measure weighs, and calibrate
    # the head.
    design, word_trial = choose_design(training, task.head, design)

    # On the same threads, blend any other scorer with the words', and calibrate again.
    trial = add_learners(word_trial, _other_learners(task, training), task.head, task.targets)

    # Fit the scorers on every document, and note how far the held-out ones bear routing.
    rows = np.arange(len(corpus))
    model = _fit_model(trial, Examples(rows, task.targets, seen=rows), training)
    if not task.unlabelled or not trial.folds:
        return model

    # Do it again with labels spread to the unlabelled documents, and keep that if it is better.
    return _self_train(task, training, Choice(design, trial), model)


def _other_learners(task: Task, training: TrainingSet) -> list[Learner]:
    """Those of every scorer besides the words'."""
    return [EmbeddingLearner(task.encoder, training)] if task.encoder else []


def _fit_model(trial: Trial, examples: Examples, training: TrainingSet) -> Model:
    head = trial.calibration.head
    scorers = [
        learner.fit(examples, head, multipliers)
        for learner, multipliers in zip(trial.learners, trial.multipliers, strict=True)
    ]
    return Model(scorers, head, _learn_routing(trial, training))


def _learn_routing(trial: Trial, training: TrainingSet) -> Routing | None:
    if not trial.folds:
        return None
    head, targets = trial.calibration.head, training.targets
    rows = held_out_rows(trial.folds)
    scores = trial.calibration.scores + head.biases(targets[targets.labelled_rows])
    truth, predicted = targets.marks[rows].toarray() > 0, head.decide(scores)
    confidence, threads = head.confidence(scores), training.threads[rows]
    right = (predicted == truth).all(axis=1)
    # An encoder has its own sign. With several labels, a low best score may rightly mean none.
    by_support = head.categories_compete and len(trial.learners) == 1
    routing = learn_routing(confidence, right, trial.signs, threads, scores if by_support else None)

    familiar, confidence = routing.standing(confidence, scores, trial.signs)
    is_familiar = familiar >= LEAST_FAMILIAR
    probabilities = head.probabilities(scores)
    misses = record_misses(truth, predicted, probabilities, confidence, is_familiar, threads)
    return routing._replace(misses=misses)


def _self_train(task: Task, labelled: TrainingSet, supervised: Choice, model: Model) -> Model:
    """A self-trained model if it clearly beats the supervised ``model``; or else that."""
    assert task.unlabelled
    # Without concentration the vectors need no labels, and serve every fold and round.
    design = replace(supervised.design, concentration=None)
    corpus = analyse_records(task.records + task.unlabelled)
    targets = task.targets.with_unlabelled(len(task.unlabelled))
    training = TrainingSet(corpus, targets, design, labelled.measured, fewest_documents=2)
    others = _other_learners(task, training)
    spreader = LabelSpreader(training, design, others)

    # Each fold spreads its own labels, so held-out labels judge the whole procedure.
    folds = [
        Fold(spreader.spread(fold.examples.rows), fold.held_out) for fold in supervised.trial.folds
    ]
    word_trial = try_words(WordLearner(training, design), folds, task.head, targets)
    trial = add_learners(word_trial, others, task.head, targets)
    if not clearly_helps(trial, supervised.trial, model, task.unlabelled, targets):
        return model
    self_trained = _fit_model(trial, spreader.spread(targets.labelled_rows), training)
    return replace(self_trained, used_unlabelled=True)
