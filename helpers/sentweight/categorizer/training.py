"""From labelled records to a model: choose and calibrate on held-out threads, then fit on all."""

from dataclasses import replace

import numpy as np

from sentweight.categorizer.design import CHANGES, Design
from sentweight.categorizer.features.records import Records, analyse_records
from sentweight.categorizer.features.training_set import TrainingSet
from sentweight.categorizer.heads import Head
from sentweight.categorizer.heads.targets import Targets
from sentweight.categorizer.held_out import Trial, add_learners, held_out_rows, try_words
from sentweight.categorizer.model import Model
from sentweight.categorizer.routing import Routing, learn_routing
from sentweight.categorizer.scorers.base import Examples, Fold, Learner
from sentweight.categorizer.scorers.embedding_learner import EmbeddingLearner
from sentweight.categorizer.scorers.word_learner import WordLearner
from sentweight.categorizer.self_training import LabelSpreader, clearly_helps
from sentweight.indexing.encoder import Encoder
from sentweight.validation.splits import inner_splits

_ENOUGH_TO_CHOOSE = 1500  # held-out documents
_FEWEST_TO_CHOOSE = 100
_MOST_CATEGORIES_TO_CHOOSE = 500


def train(
    records: Records,
    targets: Targets,
    head: Head,
    design: Design,
    encoder: Encoder | None,
    unlabelled: Records | None,
) -> Model:
    """``head`` is not calibrated yet, and ``design`` is only where the choice starts."""
    # Split the records into sentences and words, and find their terms and threads.
    corpus = analyse_records(records)
    if not len(corpus.term_ids):
        raise ValueError(f"None of the {len(records)} training documents holds a word.")
    training = TrainingSet(corpus, targets, design)

    # On held-out threads, choose how sentences are weighted and vectors are made, and
    # calibrate the head.
    design, word_trial = _choose_design(training, head, design)

    # On the same threads, blend any other scorer with the words', and calibrate again.
    trial = add_learners(word_trial, _other_learners(records, encoder), head, targets)

    # Fit the scorers on every document, and note how far the held-out ones bear routing.
    rows = np.arange(len(records))
    model = _fit_model(trial, Examples(rows, targets, seen=rows), training)
    if not unlabelled or not trial.folds:
        return model

    # Do it again with labels spread to the unlabelled documents, and keep that if it is better.
    return _self_train(model, trial, records, unlabelled, targets, head, design, encoder)


def _choose_design(training: TrainingSet, head: Head, design: Design) -> tuple[Design, Trial]:
    """The design with each change that clearly lowers the held-out loss, and its trial."""
    targets = training.targets
    if not (design.all_members or design.adapt):
        return design, try_words(WordLearner(training, design), [], head, targets)

    folds = _folds(training, _ENOUGH_TO_CHOOSE)
    best = try_words(WordLearner(training, design), folds, head, targets)
    n_held_out = len(best.calibration.losses)
    can_choose = (
        n_held_out >= _FEWEST_TO_CHOOSE and targets.n_categories <= _MOST_CATEGORIES_TO_CHOOSE
    )
    for change, family in CHANGES if design.adapt and can_choose else ():
        changed = change(design)
        if changed == design or not training.has(family):
            continue
        trial = try_words(WordLearner(training, changed), folds, head, targets)
        if trial.calibration.clearly_beats(best.calibration):
            design, best = changed, trial

    # Calibrating may need more documents than choosing did.
    more_folds = _folds(training, head.enough_held_out)
    if len(more_folds) > len(folds):
        best = try_words(WordLearner(training, design), more_folds, head, targets)
    return design, best


def _folds(training: TrainingSet, enough: int) -> list[Fold]:
    """As many folds of whole threads as hold out ``enough`` documents."""
    splits = inner_splits(training.threads, training.targets.strata, enough)
    return [Fold(Examples(train, training.targets, seen=train), test) for train, test in splits]


def _other_learners(records: Records, encoder: Encoder | None) -> list[Learner]:
    """Those of every scorer besides the words'."""
    return [EmbeddingLearner(encoder, records)] if encoder else []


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
    right = (head.decide(scores) == targets.marks[rows].toarray()).all(axis=1)
    return learn_routing(head.confidence(scores), right, trial.signs, training.threads[rows])


def _self_train(
    model: Model,
    trial: Trial,
    records: Records,
    unlabelled: Records,
    targets: Targets,
    head: Head,
    design: Design,
    encoder: Encoder | None,
) -> Model:
    """A self-trained model if it clearly beats ``model``, whose trial this is; or else that."""
    # Without concentration the vectors need no labels, and serve every fold and round.
    design = replace(design, concentration=False)
    everything = records + unlabelled
    targets = targets.with_unlabelled(len(unlabelled))
    training = TrainingSet(analyse_records(everything), targets, design, fewest_documents=2)
    others = _other_learners(everything, encoder)
    spreader = LabelSpreader(training, design, others)

    # Each fold spreads its own labels, so held-out labels judge the whole procedure.
    folds = [Fold(spreader.spread(fold.examples.rows), fold.held_out) for fold in trial.folds]
    word_trial = try_words(WordLearner(training, design), folds, head, targets)
    rival = add_learners(word_trial, others, head, targets)
    if not clearly_helps(rival, trial, model, unlabelled, targets):
        return model
    self_trained = _fit_model(rival, spreader.spread(targets.labelled_rows), training)
    return replace(self_trained, used_unlabelled=True)
