"""Labels for unlabelled documents, spread from the labelled ones in a few cautious rounds."""

from collections.abc import Sequence

import numpy as np
from sklearn.preprocessing import normalize

from sentweight.categorizer.design import Design
from sentweight.categorizer.features.records import Records
from sentweight.categorizer.features.training_set import TrainingSet
from sentweight.categorizer.heads.targets import UNLABELLED, Targets
from sentweight.categorizer.held_out import Trial, held_out_rows
from sentweight.categorizer.model import Model
from sentweight.categorizer.scorers.base import Examples, Learner
from sentweight.categorizer.scorers.embedding_learner import EmbeddingLearner
from sentweight.categorizer.scorers.members import complement_bayes
from sentweight.indexing.counts import sum_by_category

# Round by round, how many documents each category is given: a share of what its labels suggest.
_SHARES = (0.1, 0.2, 0.35, 0.5, 0.65, 0.8)
_VOTES_OF_A_LABEL = 3  # beside a guess
_SAMPLE = 3000  # documents


class LabelSpreader:
    """The teacher is Complement Naive Bayes on categories of equal weight; with embeddings, also
    their means. Unlike the SVM, it does not let a large category swallow the others.
    """

    def __init__(self, training: TrainingSet, design: Design, others: Sequence[Learner]) -> None:
        self.targets = training.targets
        self.all_rows = np.arange(len(self.targets))
        _, self.vectors = training.vectorize(self.all_rows, design)
        self.embeddings = [each.embeddings for each in others if isinstance(each, EmbeddingLearner)]
        self.pool = np.flatnonzero(self.targets.categories == UNLABELLED)
        self.pool_vectors = self.vectors[self.pool]
        self.label_counts = np.bincount(self.targets.categories[self.targets.labelled_rows])

    def spread(self, labelled: np.ndarray) -> Examples:
        """These rows, and the surest of the unlabelled documents with their guessed categories."""
        rows = labelled
        categories = self.targets.categories.clip(0)
        for share in _SHARES:
            scores = self._score_pool(rows, labelled, categories)
            categories[self.pool] = scores.argmax(axis=1)
            rows = np.append(labelled, self.pool[self._surest(scores, share)])
        weights = self.targets.sample_weights, self.targets.class_weights
        return Examples(rows, Targets.from_categories(categories, *weights), seen=self.all_rows)

    def _score_pool(
        self, rows: np.ndarray, labelled: np.ndarray, categories: np.ndarray
    ) -> np.ndarray:
        """By the teacher that ``rows`` train."""
        n_categories = len(self.label_counts)
        votes = np.bincount(rows, minlength=len(categories)).astype(float)
        votes[labelled] = _VOTES_OF_A_LABEL
        sizes = np.maximum(np.bincount(categories, votes), 1)
        votes /= sizes[categories] * n_categories / votes.sum()

        bayes = complement_bayes(sum_by_category(self.vectors, categories, votes))
        scores = standardized(bayes.scores(self.pool_vectors))
        for embeddings in self.embeddings:
            membership = np.eye(n_categories, dtype=np.float32)[categories[rows]].T * votes[rows]
            means = normalize(membership @ embeddings[rows])
            scores += standardized(embeddings[self.pool] @ means.T)
        return scores

    def _surest(self, scores: np.ndarray, share: float) -> np.ndarray:
        """The places in the pool of each category's share of documents, by their margins."""
        guesses = scores.argmax(axis=1)
        guessed_sizes = np.bincount(guesses, minlength=len(self.label_counts))
        expected_sizes = len(guesses) * self.label_counts / self.label_counts.sum()
        quotas = share * np.minimum(guessed_sizes, expected_sizes)

        order = np.lexsort([-margins(scores), guesses])
        first_of_category = guessed_sizes.cumsum() - guessed_sizes
        ranks = np.arange(len(order)) - first_of_category[guesses[order]]
        return order[ranks < quotas[guesses[order]]]


def clearly_helps(
    self_trained: Trial, supervised: Trial, model: Model, unlabelled: Records, targets: Targets
) -> bool:
    """Whether self-training has the higher held-out accuracy, and clearly the lower loss.

    Ten labels a category say nothing of how common each is, and self-training can ruin a common
    category while it helps the rare ones. So each weighs as the supervised ``model`` finds it
    among the unlabelled documents.
    """
    sample = unlabelled[:: 1 + len(targets) // _SAMPLE]
    found = 1 + np.bincount(model.scores(sample).argmax(axis=1), minlength=targets.n_categories)
    truth = targets.categories[held_out_rows(supervised.folds)]
    weights = found[truth] / np.bincount(truth)[truth]

    def accuracy(trial: Trial) -> float:
        return weights @ (trial.calibration.scores.argmax(axis=1) == truth)

    has_lower_loss = self_trained.calibration.lead_over(supervised.calibration, weights) > 2
    return has_lower_loss and accuracy(self_trained) > accuracy(supervised)


def margins(scores: np.ndarray) -> np.ndarray:
    """How far each document's best category leads its second."""
    return np.ptp(np.partition(scores, -2, axis=1)[:, -2:], axis=1)


def standardized(scores: np.ndarray) -> np.ndarray:
    """Centred in each row, and on one scale with any other teacher's."""
    scores = scores - scores.mean(axis=1, keepdims=True)
    return scores / (scores.std() or 1)
