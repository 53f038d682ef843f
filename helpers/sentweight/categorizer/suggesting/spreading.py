"""From the documents that match a name to those that resemble them, round by round."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from sentweight.categorizer.scorers.members import complement_bayes
from sentweight.categorizer.self_training import margins, standardized

# Round by round, the share of each category's documents that teach.
_SHARES = (0.5, 0.3, 0.45, 0.6, 0.7, 0.8, 0.8, 0.8, 0.9, 0.9, 0.9, 0.9)
_FEWEST_EXAMPLES = 3
_TOPICS = 100
_WORTH_OF_TOPICS, _WORTH_OF_EMBEDDINGS = 0.5, 3.0  # beside Bayes
_FADING, _LEAST_ANCHOR = 0.5, 0.25
_SMALL_CATEGORY = 3  # documents; with so few, the match weighs as much again as the teachers
_MOST_DRIFT = 0.035  # of the seeds, in one round

# From each document's vote in each category, to its score in each.
Teacher = Callable[[np.ndarray], np.ndarray]


class Round(NamedTuple):
    scores: np.ndarray  # documents by categories
    agreement: float  # the share of the seeds that the teachers alone put where their match did


def spread(
    matches: np.ndarray, vectors: sparse.csr_matrix, embeddings: np.ndarray | None
) -> np.ndarray:
    """The scores of the last round before the categories drift away from their names.

    The first round is taught by the seeds themselves, so the second is bound to agree less.
    Words alone have little to add where the names reach nearly every document, as with short
    requests: they may then lose no greater share of the seeds than is left to reach.
    """
    unreached = float(np.mean(~matches.any(axis=1)))
    most_drift = min(_MOST_DRIFT, unreached) if embeddings is None else _MOST_DRIFT
    scores, agreement = standardized(matches), 1.0
    for number, latest in enumerate(rounds(matches, vectors, embeddings)):
        if number > 1 and agreement - latest.agreement > most_drift:
            break
        scores, agreement = latest
    return scores


def rounds(
    matches: np.ndarray, vectors: sparse.csr_matrix, embeddings: np.ndarray | None
) -> Iterator[Round]:
    """The surest documents teach, and the match anchors the result, less in each round."""
    teachers = _teachers(vectors, embeddings)
    if not teachers:
        return
    anchor = standardized(matches)
    small_pile_weight = _SMALL_CATEGORY * matches.shape[1] / len(matches)
    seeds, seed_categories = np.nonzero(_votes(matches, _SHARES[0]))

    scores = matches
    for number, share in enumerate(_SHARES):
        votes = _votes(scores, share)
        opinions = [worth * standardized(teach(votes)) for worth, teach in teachers]
        taught = standardized(np.sum(opinions, axis=0))
        anchor_weight = max(_FADING**number, _LEAST_ANCHOR) + small_pile_weight
        scores = taught + anchor_weight * anchor
        yield Round(scores, np.mean(taught[seeds].argmax(axis=1) == seed_categories))


def _votes(scores: np.ndarray, share: float) -> np.ndarray:
    """Documents by categories: the surest share of each, whose votes sum to 1."""
    guesses, leads = scores.argmax(axis=1), margins(scores)
    votes = np.zeros(scores.shape, np.float32)
    for category in range(scores.shape[1]):
        rows = np.flatnonzero((guesses == category) & (leads > 0))
        if not len(rows):
            rows = np.array([scores[:, category].argmax()])
        quota = max(_FEWEST_EXAMPLES, int(np.ceil(share * len(rows))))
        surest = rows[np.argsort(-leads[rows], kind="stable")[:quota]]
        votes[surest, category] = 1 / len(surest)
    return votes


def _teachers(
    vectors: sparse.csr_matrix, embeddings: np.ndarray | None
) -> Sequence[tuple[float, Teacher]]:
    """Each with its worth. Topics link short texts, which share too few words for Bayes."""
    teachers: list[tuple[float, Teacher]] = []
    if vectors.nnz:
        n_topics = min(_TOPICS, *vectors.shape)
        directions, strengths, _ = randomized_svd(vectors, n_topics, n_iter=3, random_state=0)
        topics = directions * strengths * (vectors.getnnz(axis=1) > 0)[:, None]
        teachers.append((1.0, partial(_bayes_scores, vectors)))
        teachers.append((_WORTH_OF_TOPICS, partial(_centroid_scores, _centred(topics))))
    if embeddings is not None:
        teachers.append((_WORTH_OF_EMBEDDINGS, partial(_centroid_scores, _centred(embeddings))))
    return teachers


def _bayes_scores(vectors: sparse.csr_matrix, votes: np.ndarray) -> np.ndarray:
    usual_size = np.count_nonzero(votes) / votes.shape[1]
    totals = sparse.csr_matrix(usual_size * votes.T) @ vectors
    return complement_bayes(totals).scores(vectors)


def _centroid_scores(points: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """Each document's own vote is taken out, or in a small pile it would only confirm itself."""
    centroids = votes.T @ points
    own_parts = votes * points.any(axis=1, keepdims=True)
    return (points @ centroids.T - own_parts) / np.linalg.norm(centroids, axis=1).clip(1e-9)


def _centred(points: np.ndarray) -> np.ndarray:
    """At unit length, less what all documents share. One with no text stays at 0."""
    points = normalize(points)
    return normalize(points - points.mean(axis=0)) * points.any(axis=1, keepdims=True)
