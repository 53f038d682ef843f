"""Held-out scores on a user's documents: a model beside the paper's SVM and the recipe."""

import warnings
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from sentweight._parallel import worker_count
from sentweight.categorizer.features.records import field_names
from sentweight.classifiers.paper import paper_pipeline
from sentweight.reports.baselines import recipe
from sentweight.reports.held_out import SHORTLIST, TARGETS, predict_held_out
from sentweight.reports.system_inputs import evidence_columns
from sentweight.text import Documents, detect_language
from sentweight.text.scripts import lacks_spaces, taggers_can_read
from sentweight.validation.category_names import name_shares
from sentweight.validation.dates import latest_fifth
from sentweight.validation.labelled import Labelled, as_labelled
from sentweight.validation.labels import decode, has_several
from sentweight.validation.protocols import Plan, plan_splits
from sentweight.validation.scores import (
    accuracy,
    average_scores,
    category_scores,
    category_sizes,
    confusion,
    is_right,
)
from sentweight.validation.significance import Gain, paired_gain

_MANY_CATEGORIES, _MANY_DOCUMENTS = 100, 1000  # from which the rivals repay starting processes


@dataclass(frozen=True, eq=False)
class Evaluation:
    """What each system predicted for each tested document.

    Labels are encoded as in validation/labels.py.
    """

    documents: pd.DataFrame
    language: str
    categories: np.ndarray
    truth: np.ndarray
    threads: np.ndarray  # with any groups: the documents that are resampled together
    folds: np.ndarray
    predicted: dict[str, np.ndarray]  # by "categorizer", "proposed", "basis" and "recipe"
    confidence: np.ndarray  # the categorizer's
    average_precisions: np.ndarray  # the categorizer's, of each category
    sure: dict[float, np.ndarray]  # by target: the documents that ``route`` marked so
    shortlisted: np.ndarray  # the documents with a label among the categorizer's likeliest
    is_new: np.ndarray  # those that it was not trained on, as far as is known
    training_sizes: np.ndarray | None  # of each category; a saved model does not tell
    has_encoder: bool
    protocol: dict[str, Any] = field(default_factory=dict)  # as in JSON; empty for plain folds

    @property
    def score_names(self) -> list[str]:
        """The scores worth showing. With one label, micro-F1 is the accuracy."""
        if has_several(self.truth):
            return ["accuracy", "micro_f1", "macro_f1"]
        return ["accuracy", "macro_f1"]

    @cached_property
    def score(self) -> float:
        """The categorizer's micro-F1, which for one label is the accuracy."""
        return average_scores(self.truth, self.predicted["categorizer"])["micro_f1"]

    @cached_property
    def marks(self) -> tuple[np.ndarray, np.ndarray]:
        """The true and the categorizer's labels, as documents by categories."""
        truth, predicted = self.truth, self.predicted["categorizer"]
        if has_several(truth):
            return truth, predicted
        numbers = np.arange(len(self.categories))
        return truth[:, None] == numbers, predicted[:, None] == numbers

    @cached_property
    def right(self) -> np.ndarray:
        """The documents that the categorizer got wholly right."""
        return is_right(self.truth, self.predicted["categorizer"])

    @cached_property
    def sizes(self) -> np.ndarray:
        return category_sizes(self.truth, len(self.categories))

    @cached_property
    def category_names(self) -> dict[str, float]:
        """The per cent that hold a category's name, of its ``own`` documents and of the ``others``.

        Each category counts by its size. Labels that are not words give nothing.
        """
        labels = list(decode(self.truth, self.categories))
        shares = name_shares(self.documents.assign(label=labels))
        return {
            among: round(float(np.average(shares[among], weights=shares["documents"])), 2)
            for among in ("own", "others")
            if len(shares)
        }

    def of_new_documents(self) -> "Evaluation":
        """Without those that a saved model was trained on. The average precisions stay."""
        rows = self.is_new
        if rows.all():
            return self
        by_document = ("documents", "truth", "threads", "folds", "confidence", "shortlisted")
        return replace(
            self,
            predicted={name: each[rows] for name, each in self.predicted.items()},
            sure={target: each[rows] for target, each in self.sure.items()},
            is_new=rows[rows],
            **{name: getattr(self, name)[rows] for name in by_document},
        )

    def system_scores(self) -> pd.DataFrame:
        """Each system's scores over all documents, and the range of its accuracy over any folds."""
        rows = []
        for system, predicted in self.predicted.items():
            scores = average_scores(self.truth, predicted)
            scores["accuracy"] = accuracy(self.truth, predicted)
            row = {"system": system} | {name: scores[name] for name in self.score_names}
            if self.folds.any():
                right = pd.Series(100.0 * is_right(self.truth, predicted))
                by_fold = right.groupby(self.folds).mean()
                row |= {"worst_fold": min(by_fold), "best_fold": max(by_fold)}
            rows.append(row)
        return pd.DataFrame(rows)

    def category_scores(self) -> pd.DataFrame:
        """The categorizer's precision, recall, F1 and average precision for each category."""
        scores = pd.DataFrame(category_scores(self.truth, self.predicted["categorizer"]))
        scores.insert(1, "documents", self.sizes[scores["category"]])
        scores["average_precision"] = self.average_precisions[scores["category"]]
        return scores.assign(category=self.categories[scores["category"]])

    def confusion(self) -> np.ndarray | None:
        """The categorizer's counts: true categories in rows, predicted ones in columns.

        It has the categories of ``category_scores``. Several labels have no such matrix.
        """
        if has_several(self.truth):
            return None
        counts = confusion(self.truth, self.predicted["categorizer"], len(self.categories))
        used = counts.any(axis=0) | counts.any(axis=1)
        return counts[np.ix_(used, used)]

    def gain(self, system: str, over: str) -> Gain:
        """One system's lead over another in micro-F1, which for one label is the accuracy."""
        return paired_gain(self.truth, self.predicted[over], self.predicted[system], self.threads)

    def mistakes(self) -> pd.DataFrame:
        """The documents that the categorizer got wrong, most confident first, each text once."""
        table = self.documents[["title", "body"]].assign(
            label=self._as_text(self.truth),
            predicted=self._as_text(self.predicted["categorizer"]),
            confidence=self.confidence,
        )
        wrong = table[~self.right].drop_duplicates(["title", "body", "label"])
        return wrong.sort_values("confidence", ascending=False, kind="stable")

    def thresholds(self, levels: tuple[float, ...] = (0.5, 0.7, 0.8, 0.9, 0.95)) -> pd.DataFrame:
        """The per cent of documents that reach each confidence, and the accuracy among them."""
        right = self.right
        rows = [
            (level, 100 * kept.mean(), 100 * right[kept].mean())
            for level in levels
            if (kept := self.confidence >= level).any()
        ]
        return pd.DataFrame(rows, columns=["confidence", "share", "accuracy"])

    def _as_text(self, encoded: np.ndarray) -> Any:
        labels = decode(encoded, self.categories)
        if has_several(encoded):
            return ["; ".join(map(str, row)) or "(none)" for row in labels]
        return labels


def evaluate(
    documents: pd.DataFrame,
    categorizer: Any,
    *,
    language: str = "auto",
    seed: int = 0,
    unlabelled: Any = None,
    split: bool = False,
    dates: pd.Series | None = None,
    groups: pd.Series | None = None,
) -> Evaluation:
    """Predict each document with systems that were trained without its thread and its copies.

    ``categorizer`` is an unfitted TextCategorizer. A system to compare with that cannot learn
    from so little text is left out, with a warning. With ``split`` or ``dates``, only the
    documents' own test part or their latest fifth is predicted. ``groups`` stay in one fold.
    """
    fields, evidence = field_names(categorizer.fields), evidence_columns(categorizer)
    labelled = as_labelled(documents, documents["label"], fields, evidence)
    plan, protocol = _plan(labelled, seed, split, dates, groups)

    language = detect_language(labelled.texts) if language == "auto" else language
    ours = {"categorizer": clone(categorizer).set_params(language=language)}
    rivals = _rivals(labelled.texts, language)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the user did not choose the settings
        held_out = predict_held_out(
            ours, labelled, plan.splits, unlabelled=unlabelled, with_details=True
        )
        held_out |= predict_held_out(
            rivals, labelled, plan.splits, n_jobs=_processes_for_rivals(labelled), optional=rivals
        )

    order = np.argsort(plan.tested)
    rows = plan.tested[order]
    truth, details = labelled.truth[plan.tested], held_out["categorizer"].details
    probabilities = np.concatenate([part.probabilities for part in details])
    sure = np.concatenate([part.sure for part in details])
    ever_trained = np.unique(np.concatenate([part.train for part in plan.splits]))
    return Evaluation(
        documents=labelled.table.reset_index(drop=True).iloc[rows],
        language=language if "basis" in rivals else "und",
        categories=labelled.categories,
        truth=labelled.truth[rows],
        threads=plan.clusters[rows],
        folds=plan.folds[order],
        predicted={name: each.predicted[order] for name, each in held_out.items()},
        confidence=held_out["categorizer"].confidence[order],
        average_precisions=average_precisions(truth, probabilities),
        sure=dict(zip(TARGETS, sure[order].T, strict=True)),
        shortlisted=shortlisted(truth, probabilities)[order],
        is_new=np.ones(len(rows), bool),
        training_sizes=category_sizes(labelled.truth[ever_trained], len(labelled.categories)),
        has_encoder=categorizer.encoder is not None,
        protocol=protocol,
    )


def average_precisions(truth: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Of each category, in per cent; 0 if it has no document, like its recall.

    It is scikit-learn's ``average_precision_score``, whose checks take longer than the sum.

    >>> probabilities = np.array([[0.9, 0.1], [0.6, 0.4], [0.3, 0.7]])
    >>> average_precisions(np.array([0, 1, 0]), probabilities).round(1).tolist()
    [83.3, 50.0]
    """
    scores = np.zeros(probabilities.shape[1])
    for category in np.flatnonzero(category_sizes(truth, len(scores))):
        is_member = truth[:, category] if has_several(truth) else truth == category
        ranks = np.sort(-probabilities[:, category])
        own = np.sort(-probabilities[is_member, category])
        precisions = np.searchsorted(own, own, "right") / np.searchsorted(ranks, own, "right")
        scores[category] = 100 * precisions.mean()
    return scores


def shortlisted(truth: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Which documents have their category, or one of their labels, among the likeliest few."""
    if has_several(truth):
        own = probabilities.max(axis=1, where=truth, initial=0)
    else:
        own = probabilities[np.arange(len(truth)), truth]
    return (own > 0) & ((probabilities >= own[:, None]).sum(axis=1) <= SHORTLIST)


def _rivals(texts: Documents, language: str) -> dict[str, Any]:
    if not taggers_can_read(texts):
        message = "The paper's SVM is left out: its taggers read only English and Korean."
        warnings.warn(message, stacklevel=3)
        return {"recipe": recipe("ko" if lacks_spaces(texts) else "en")}
    return {
        "proposed": paper_pipeline("svm", "proposed", language=language),
        "basis": paper_pipeline("svm", "basis", language=language),
        "recipe": recipe(language),
    }


def _processes_for_rivals(documents: Labelled) -> int:
    """liblinear fits one category at a time. Threads would share its random numbers."""
    has_many = len(documents.categories) >= _MANY_CATEGORIES
    return worker_count() if has_many and len(documents.truth) >= _MANY_DOCUMENTS else 1


def _plan(
    documents: Labelled, seed: int, split: bool, dates: pd.Series | None, groups: pd.Series | None
) -> tuple[Plan, dict[str, Any]]:
    """The plan that the options ask for, and what the report says of it."""
    if split:
        plan = plan_splits(documents, "split")
        return plan, {"name": "split"} | _training_facts(documents, plan)
    if dates is not None:
        rows, first_tested, read_as = latest_fifth(dates)
        plan = plan_splits(documents, [rows])
        facts = {"name": "date", "column": dates.name, "first_tested": first_tested}
        facts["first_tested_read_as"] = read_as.replace(tzinfo=None).isoformat()
        return plan, facts | _training_facts(documents, plan)

    plan = plan_splits(documents, "threads", groups=groups, seed=seed)
    if groups is None or plan.groups is None:
        return plan, {}
    facts = {"name": "group", "column": groups.name, "groups": plan.groups.n_groups}
    return plan, facts | {"threads_whole": plan.threads_whole}


def _training_facts(documents: Labelled, plan: Plan) -> dict[str, Any]:
    """What the one training part holds of the test part's threads and categories."""
    [(train, test)] = plan.splits
    categories, threads = documents.categories, plan.threads
    trained = category_sizes(documents.truth[train], len(categories))
    tested = category_sizes(documents.truth[test], len(categories))
    if np.count_nonzero(trained) < 2:
        raise ValueError(
            f"The {len(train):,} documents to train on have fewer than two categories."
        )
    new = trained == 0
    return {
        "training_documents": len(train),
        "in_training_threads": int(np.isin(threads[test], threads[train]).sum()),
        "new_categories": dict(zip(categories[new].tolist(), tested[new].tolist(), strict=True)),
    }
