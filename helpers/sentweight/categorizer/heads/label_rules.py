"""With several labels that combine freely: the rules that the training labels clearly keep."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from sentweight.categorizer.storage.checks import checked_marks, require

_FEWEST_DOCUMENTS = 30  # to show that a label stands alone, or that a group has exactly one
_FEWEST_TO_IMPLY = 5
_FEWEST_ALONE = 10  # will do where other labels seldom stand alone
_LEAST_SURPRISE = 7.0  # independent labels keep a rule with a chance of exp(-7), 1 in 1,000
_MOST_PAIRED = 500  # the commonest labels, among which to look for pairs that never meet
_DOCUMENTS_A_MEMBER = 5  # labels that are rarer on average could make up a group by chance


@dataclass(frozen=True, eq=False)
class LabelRules:
    """Each table has a column for each label."""

    implies: sparse.csr_matrix  # for each label, the others that all its documents have
    excludes: sparse.csr_matrix  # for each label, those that it never meets
    alone: np.ndarray  # whether a label meets no other at all
    groups: np.ndarray  # for each group, the labels of which a document has exactly one

    def mended(self, marks: np.ndarray, gains: np.ndarray, at_least_one: bool) -> np.ndarray:
        """The marks, with those of each document that breaks a rule chosen again."""
        marks = marks.copy()
        for row in np.flatnonzero(self._are_broken(marks)):
            marks[row] = self._choose(marks[row], gains[row], at_least_one)
        return marks

    def record(self) -> dict[str, Any]:
        return {
            "implies": [labels.tolist() for labels in self._implied],
            "excludes": [labels.tolist() for labels in self._excluded],
            "alone": np.flatnonzero(self.alone).tolist(),
            "groups": [np.flatnonzero(group).tolist() for group in self.groups],
        }

    @classmethod
    def from_record(cls, record: dict[str, Any], n_labels: int) -> "LabelRules":
        has_all = len(record["implies"]) == len(record["excludes"]) == n_labels
        require(has_all and len(record["groups"]) <= n_labels, "no valid rules of labels")
        return cls(
            implies=checked_marks(record["implies"], n_labels),
            excludes=checked_marks(record["excludes"], n_labels),
            alone=checked_marks([record["alone"]], n_labels).toarray()[0],
            groups=checked_marks(record["groups"], n_labels).toarray(),
        )

    def _are_broken(self, marks: np.ndarray) -> np.ndarray:
        given = sparse.csr_matrix(marks)
        lacks_implied = ((given @ self.implies).toarray() & ~marks).any(axis=1)
        has_excluded = ((given @ self.excludes).toarray() & marks).any(axis=1)
        is_not_alone = (marks & self.alone).any(axis=1) & (marks.sum(axis=1) > 1)
        miscounts_group = (given.astype(int) @ self.groups.T != 1).any(axis=1)
        return lacks_implied | has_excluded | is_not_alone | miscounts_group

    def _choose(self, wanted: np.ndarray, gains: np.ndarray, at_least_one: bool) -> np.ndarray:
        """Take labels by their gain, each with those that it implies, where the rules allow."""
        chosen = np.zeros(len(gains), bool)
        for label in _ranked(wanted, gains):
            larger = self._with(label, chosen)
            if gains[larger & ~chosen].sum() > 0 and self._can_meet(larger):
                chosen = larger

        # Where one label is required and none was worth taking, take the least bad.
        required = [*self.groups, np.ones(len(gains), bool)] if at_least_one else self.groups
        for group in required:
            if not chosen[group].any():
                options = (self._with(label, chosen) for label in _ranked(group, gains))
                chosen = next(filter(self._can_meet, options), chosen)
        return chosen

    def _with(self, label: int, chosen: np.ndarray) -> np.ndarray:
        larger = chosen.copy()
        larger[[label, *self._implied[label]]] = True
        return larger

    def _can_meet(self, chosen: np.ndarray) -> bool:
        labels = np.flatnonzero(chosen)
        if len(labels) > 1 and self.alone[labels].any():
            return False
        if (self.groups[:, labels].sum(axis=1) > 1).any():
            return False
        return not any(chosen[self._excluded[label]].any() for label in labels)

    @cached_property
    def _implied(self) -> list[np.ndarray]:
        return np.split(self.implies.indices, self.implies.indptr[1:-1])

    @cached_property
    def _excluded(self) -> list[np.ndarray]:
        return np.split(self.excludes.indices, self.excludes.indptr[1:-1])


def find_rules(marks: np.ndarray) -> LabelRules:
    """The rules that every document keeps, and that chance would hardly explain."""
    table = sparse.csc_matrix(marks).astype(int)
    meetings = (table.T @ table).tocsr()
    return LabelRules(
        implies=_implications(meetings, len(marks)),
        excludes=_exclusions(meetings, len(marks)),
        alone=_alone(marks, meetings),
        groups=_groups(marks, meetings),
    )


def _ranked(marks: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The marked labels, from the highest value down."""
    labels = np.flatnonzero(marks)
    return labels[np.argsort(-values[labels], kind="stable")]


def _implications(meetings: sparse.csr_matrix, n_documents: int) -> sparse.csr_matrix:
    sizes, pairs = meetings.diagonal(), meetings.tocoo()
    always = (pairs.data == sizes[pairs.row]) & (pairs.row != pairs.col)
    surprise = pairs.data * np.log(n_documents / sizes[pairs.col])
    is_clear = always & (pairs.data >= _FEWEST_TO_IMPLY) & (surprise >= _LEAST_SURPRISE)
    implies = _pairs(pairs.row[is_clear], pairs.col[is_clear], len(sizes))

    # A label also implies whatever its implied labels do.
    while (wider := implies + implies @ implies).nnz > implies.nnz:
        implies = wider
    return implies


def _exclusions(meetings: sparse.csr_matrix, n_documents: int) -> sparse.csr_matrix:
    sizes = meetings.diagonal()
    common = _ranked(sizes > 0, sizes)[:_MOST_PAIRED]
    expected = np.outer(sizes[common], sizes[common]) / n_documents
    never = meetings[common][:, common].toarray() == 0
    firsts, seconds = np.nonzero(never & (expected >= _LEAST_SURPRISE))
    return _pairs(common[firsts], common[seconds], len(sizes))


def _alone(marks: np.ndarray, meetings: sparse.csr_matrix) -> np.ndarray:
    sizes, lengths = meetings.diagonal(), marks.sum(axis=1)
    never_meets = meetings.getnnz(axis=1) == 1

    # How often the labels that do meet others are alone all the same.
    times_alone = np.count_nonzero(lengths == 1) - sizes[never_meets].sum()
    usual_share = (times_alone + 1) / (sizes[~never_meets].sum() + 1)
    is_surprising = (sizes >= _FEWEST_ALONE) & (-sizes * np.log(usual_share) >= _LEAST_SURPRISE)
    return never_meets & (is_surprising | (sizes >= _FEWEST_DOCUMENTS))


def _pairs(firsts: np.ndarray, seconds: np.ndarray, n_labels: int) -> sparse.csr_matrix:
    return sparse.csr_matrix((np.ones(len(firsts), bool), (firsts, seconds)), (n_labels, n_labels))


def _groups(marks: np.ndarray, meetings: sparse.csr_matrix) -> np.ndarray:
    """Labels that never meet, and between them cover every document."""
    sizes = meetings.diagonal()
    groups = []
    ungrouped = sizes > 0

    # Every group has one label of any document, so those of the shortest set are the only starts.
    for start in _ranked(marks[marks.sum(axis=1).argmin()], sizes):
        group, free = np.zeros(len(sizes), bool), ungrouped.copy()
        for label in [start, *_ranked(ungrouped, sizes)]:
            if free[label]:
                group[label] = True
                free[meetings.indices[meetings.indptr[label] : meetings.indptr[label + 1]]] = False
        is_clear = len(marks) >= max(_FEWEST_DOCUMENTS, _DOCUMENTS_A_MEMBER * group.sum())
        if is_clear and sizes[group].sum() == len(marks):
            groups.append(group)
            ungrouped &= ~group
    return np.array(groups, bool).reshape(-1, len(sizes))
