"""``compare``: any estimators, trained and tested on the same folds."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pandas as pd

from sentweight._options import check_choice
from sentweight.reports.comparison import ONLY_CORPUS, Comparison, CorpusResult
from sentweight.reports.comparison_views import METRICS
from sentweight.reports.held_out import predict_held_out
from sentweight.reports.system_inputs import evidence_columns
from sentweight.text.documents import label_copy_notice
from sentweight.validation.labelled import Labelled, as_labelled
from sentweight.validation.protocols import plan_splits


def compare(
    systems: Mapping[str, Any],
    documents: pd.DataFrame | Mapping[str, pd.DataFrame],
    protocol: Any = "auto",
    folds: int = 5,
    groups: Any = None,
    n_jobs: int | None = None,
    random_state: int = 0,
    metric: str = "micro_f1",
    keep_estimators: bool = False,
) -> Comparison:
    """Train and test estimators on the same documents, and test each against the first.

    Parameters
    ----------
    systems : dict
        Unfitted estimators by name; the first is the baseline. A plain scikit-learn text
        pipeline gets each document as one string. The corpus is tagged once. A column of
        evidence goes only to the systems that name it, and only with the training documents.
    documents : DataFrame, or a dict of them by name
        With ``body`` and ``label``, and perhaps ``title`` and ``split``. If the labels are lists,
        accuracy is the share of whole sets that are right, and a classifier of one label is
        fitted once for each. Each corpus of a dict is compared as if it were alone.
    protocol : "auto", "split", "threads", "folds" or a scikit-learn splitter
        "split" tests on the rows that the column ``split`` marks "test". "threads" makes
        stratified folds that keep threads, near-copies and ``groups`` whole, and "folds" plain
        ones. "auto" is "split" if there is that column, and otherwise "threads".
    folds : int
        How many, where the protocol makes folds.
    groups : array or the name of a column
        Documents that are not independent, such as one customer's; case and spacing do not
        count. For a dict of corpora, the name of a column, or a dict by corpus.
    n_jobs : int or None
        The number of processes.
    random_state : int
        Decides the folds and the resampling.
    metric : "micro_f1", "macro_f1" or "accuracy"
        The score whose gains are tested.
    keep_estimators : bool
        Whether the result keeps each fold's fitted estimator, in ``estimators``.

    Examples
    --------
    >>> import sentweight as sw
    >>> systems = {name: sw.paper_pipeline("rocchio", name) for name in ("basis", "proposed")}
    >>> sw.compare(systems, sw.load_corpus("sample-en")).gains.columns.tolist()
    ['points', 'low', 'high', 'p', 'verdict']
    """
    _check_systems(systems)
    check_choice("metric", metric, METRICS)
    if hasattr(folds, "split") and not isinstance(folds, str):  # a splitter, as scikit-learn's cv
        protocol, folds = folds, 5
    tables = _by_corpus(documents)
    groups = _groups_by_corpus(groups, tables)

    # Plan every corpus first, so that a mistake in the last costs no training.
    corpora, plans = {}, {}
    for name, table in tables.items():
        with _naming_corpus(name):
            corpora[name] = _labelled(table, evidence_columns(*systems.values()))
            plans[name] = plan_splits(
                corpora[name], protocol, folds, groups.get(name), random_state
            )

    examine = _the_estimator if keep_estimators else None
    results = {}
    for name, corpus in corpora.items():
        plan = plans[name]
        with _naming_corpus(name):
            found = predict_held_out(systems, corpus, plan.splits, n_jobs=n_jobs, examine=examine)
        results[name] = CorpusResult(
            corpus.table.index, corpus.categories, corpus.truth, plan, found
        )
    return Comparison(results, list(systems), metric, random_state)


def _check_systems(systems: Any) -> None:
    if not isinstance(systems, Mapping) or not systems:
        raise ValueError('systems must be a dict, such as {"baseline": first, "mine": second}.')
    for name, system in systems.items():
        if name in ("label", "fold"):
            raise ValueError(f"No system may be called {name!r}, a column of the predictions.")
        if isinstance(system, type) or not hasattr(system, "fit"):
            raise ValueError(f"The system {name!r} must be an estimator, not {system!r}.")


def _by_corpus(documents: Any) -> Mapping[Any, Any]:
    if not isinstance(documents, Mapping):
        return {ONLY_CORPUS: documents}
    if not documents or not all(isinstance(name, str | int) for name in documents):
        raise ValueError('A dict of corpora must name each, as in {"news": first, "mail": second}.')
    return documents


def _groups_by_corpus(groups: Any, tables: Mapping[Any, Any]) -> Mapping[Any, Any]:
    if ONLY_CORPUS in tables or groups is None or isinstance(groups, str):
        return dict.fromkeys(tables, groups)
    if not isinstance(groups, Mapping) or not set(groups) <= set(tables):
        raise ValueError(
            "With a dict of corpora, groups must be the name of a column, or a dict whose keys "
            f"are among {list(tables)}."
        )
    return groups


def _labelled(table: Any, evidence: list[str]) -> Labelled:
    if not isinstance(table, pd.DataFrame) or "label" not in table:
        raise ValueError(
            "documents must be a DataFrame with a column 'label', as from read_documents, or a "
            "dict of them."
        )
    labelled = as_labelled(table, table["label"], evidence=evidence)
    if labelled.label_copies:
        warnings.warn(label_copy_notice(labelled.label_copies), stacklevel=3)
    return labelled


@contextmanager
def _naming_corpus(name: Any) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if name is not ONLY_CORPUS:
            error.add_note(f"This came from the corpus {name!r}.")
        raise


def _the_estimator(estimator: Any, _test: Any) -> Any:
    return estimator
