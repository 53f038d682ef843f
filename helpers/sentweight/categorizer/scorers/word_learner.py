"""Training the words' scorer."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from scipy import sparse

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
        rows, targets, seen = fold.examples
        vectorizer, vectors = self.training.vectorize(seen, self.design)
        members = [self._svm(vectors, vectorizer.scaling, fold.examples, _HELD_OUT_PASSES)]
        if self.design.all_members:
            votes = targets.votes(rows)
            members += counting_members(targets.totals(vectors, votes), targets.sizes(votes), head)

        held_out = vectors[fold.held_out]
        scores = np.dstack([member.scores(held_out) for member in members])
        if head.categories_compete:
            scores -= scores.mean(axis=1, keepdims=True)
        fit = FoldFit(vectorizer.scaling, members[0], svm_scores=scores[:, :, 0])
        return HeldOutScores(scores, self.training.held_out_signs(fold.held_out), fit)

    def fit(self, examples: Examples, head: Head, multipliers: np.ndarray) -> WordScorer:
        # Train the members.
        rows, targets, seen = examples
        vectorizer, vectors = self.training.vectorize(seen, self.design)
        svm = self._svm(vectors, vectorizer.scaling, examples, _FINAL_PASSES)
        votes = targets.votes(rows)
        totals = targets.totals(vectors, votes)
        sizes = targets.sizes(votes)
        n_threads = thread_counts(vectors, self.training.threads)
        del vectors  # the largest thing in memory
        others = counting_members(totals, sizes, head) if len(multipliers) > 1 else []

        # Sum them into one table of weights. Only the SVM has intercepts.
        multipliers = multipliers.astype(np.float32)
        tables = [member.weights for member in (svm, *others)]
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
            top_terms=find_top_terms(totals, sizes, weights, n_threads, self.training),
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
