"""Training the words' scorer."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np
from scipy import sparse

from sentweight._parallel import map_in_threads, side_by_side
from sentweight.categorizer.design import Design
from sentweight.categorizer.explaining.top_terms import find_top_terms
from sentweight.categorizer.features.scaling import Scaling
from sentweight.categorizer.features.term_statistics import thread_counts
from sentweight.categorizer.features.training_set import TrainingSet
from sentweight.categorizer.heads import Head
from sentweight.categorizer.scorers.base import Examples, Fold, HeldOutScores
from sentweight.categorizer.scorers.members import Member, counting_members, svm_member
from sentweight.categorizer.scorers.weights import weighted_sum
from sentweight.categorizer.scorers.words import WordScorer

# Of the SVM over the documents.
_HELD_OUT_PASSES = 4
_FINAL_PASSES = 8
_LEAST_WEIGHT = 0.01  # of a sparse table, in the SVM's units


class FoldFit(NamedTuple):
    """What the search for sentence weights needs of a fold."""

    scaling: Scaling
    svm: Member
    svm_scores: np.ndarray  # of the held-out documents


@dataclass(frozen=True, eq=False)
class WordLearner:
    training: TrainingSet
    design: Design

    prior_multipliers: ClassVar[tuple[float, ...]] = (0.15,)  # of its members' calibrated sum

    def score_held_out(self, fold: Fold, head: Head) -> HeldOutScores:
        vectorizer, vectors = self.training.vectorize(fold.examples.seen, self.design)
        svm, counted = side_by_side(
            partial(self._svm, vectors, vectorizer.scaling, fold.examples, _HELD_OUT_PASSES),
            partial(_count, vectors, fold.examples),
        )

        held_out = vectors[fold.held_out]
        del vectors  # the largest thing in memory
        members = [svm, *counting_members(*counted, head)] if self.design.all_members else [svm]
        scores = np.dstack(list(map_in_threads(lambda each: each.scores(held_out), members)))
        if head.categories_compete:
            scores -= scores.mean(axis=1, keepdims=True)
        fit = FoldFit(vectorizer.scaling, svm, svm_scores=scores[:, :, 0])
        return HeldOutScores(scores, self.training.held_out_signs(fold.held_out), fit)

    def fit(self, examples: Examples, head: Head, multipliers: np.ndarray) -> WordScorer:
        # Train the members. The SVM seldom keeps every core busy, so the counting goes beside it.
        vectorizer, vectors = self.training.vectorize(examples.seen, self.design)
        svm, counted = side_by_side(
            partial(self._svm, vectors, vectorizer.scaling, examples, _FINAL_PASSES),
            partial(_count, vectors, examples),
        )
        n_threads = thread_counts(vectors, self.training.threads)
        del vectors  # the largest thing in memory
        members = [svm, *counting_members(*counted, head)] if len(multipliers) > 1 else [svm]

        # Sum them into one table of weights. Only the SVM has intercepts.
        multipliers = multipliers.astype(np.float32)
        tables = [member.weights for member in members]
        least = _LEAST_WEIGHT * multipliers[0]
        weights = weighted_sum(tables, multipliers, least, centre=head.categories_compete)
        centre = svm.intercepts.mean() if head.categories_compete else 0
        intercepts = multipliers[0] * (svm.intercepts - centre)

        # The head's corrections go by the labels that were given, not by any that were guessed.
        given = self.training.targets[self.training.targets.labelled_rows]
        intercepts += head.biases(given)
        return WordScorer(
            vectorizer=vectorizer,
            weights=weights,
            intercepts=intercepts,
            blank_scores=head.blank_scores(given, intercepts),
            top_terms=find_top_terms(*counted, weights, n_threads, self.training),
        )

    def _svm(
        self, vectors: sparse.csr_matrix, scaling: Scaling, examples: Examples, passes: int
    ) -> Member:
        rows, targets = examples.rows, examples.targets
        if self.design.marked_copies:
            marked, copies = self.training.marked_copies(rows, scaling)
            rows = np.append(rows, len(targets) + np.arange(len(marked)))
            targets = targets[np.append(np.arange(len(targets)), marked)]
            vectors = sparse.vstack([vectors, copies], "csr")
        return svm_member(vectors, rows, targets, passes)


def _count(vectors: sparse.csr_matrix, examples: Examples) -> tuple[sparse.csr_matrix, np.ndarray]:
    """Each category's sum of vectors, and its size."""
    votes = examples.targets.votes(examples.rows)
    return examples.targets.totals(vectors, votes), examples.targets.sizes(votes)
