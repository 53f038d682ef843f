"""Dropping the rows that cannot be learned from, and warning of what would distort a score."""

from collections import defaultdict
from unicodedata import normalize

import pandas as pd

from sentweight.io.columns.labels import warn_of_separators
from sentweight.io.notices import counted, listed, warn

# Five-fold cross-validation needs a document of each category in each fold.
SMALLEST_CATEGORY = 5


def usable_documents(
    documents: pd.DataFrame, places: pd.Series, *, one_of_several: bool = False
) -> pd.DataFrame:
    """Those that have text and, if any has, a label. ``places`` says where each row is.

    The labels of several files are judged only once they are together.
    """
    empty = ~has_text(documents)
    if empty.all():
        raise ValueError("It holds no document with any text.")
    documents = drop_rows(documents, empty, "with no text", places)
    if "label" in documents:
        unlabelled = documents["label"] == ""
        if unlabelled.all():
            warn(f"Kept {_counted(unlabelled, 'without a label', places)}: none has one.")
            documents = documents.drop(columns="label")
        else:
            documents = drop_rows(documents, unlabelled, "without a label", places)
            if not one_of_several:
                warn_of_labels(documents["label"])
    _warn_of_duplicates(documents, places)
    return _with_valid_split(documents, places)


def has_text(documents: pd.DataFrame) -> pd.Series:
    """Which rows hold anything to classify."""
    return (documents["title"].str.strip() != "") | (documents["body"].str.strip() != "")


def drop_rows(
    documents: pd.DataFrame, unwanted: pd.Series, description: str, places: pd.Series
) -> pd.DataFrame:
    """Drop some rows, and say so."""
    if unwanted.any():
        warn(f"Dropped {_counted(unwanted, description, places)}.")
    return documents[~unwanted]


def _counted(marked: pd.Series, description: str, places: pd.Series) -> str:
    return counted(places.loc[marked.index[marked]].tolist(), description)


def warn_of_labels(labels: pd.Series) -> None:
    """Warn of labels that seem to be several or misspelt, and of categories too small."""
    sizes = labels.explode().value_counts(sort=False)
    warn_of_separators(sizes)
    spellings = defaultdict(list)
    for label in sizes.index:
        spellings[normalize("NFKC", label).casefold().rstrip(".,;")].append(label)
    if alike := [label for group in spellings.values() if len(group) > 1 for label in group]:
        warn(
            f"{len(alike):,} labels differ only in case, letter width or a final stop, "
            f"and were kept apart: {listed(alike, most=6)}."
        )
    if small := sizes.index[sizes < SMALLEST_CATEGORY].tolist():
        warn(
            f"Too small to evaluate, with fewer than {SMALLEST_CATEGORY} documents: "
            f"{len(small):,} of {len(sizes):,} categories ({listed(small)})."
        )


def _warn_of_duplicates(documents: pd.DataFrame, places: pd.Series) -> None:
    repeats = documents.duplicated(["title", "body"])
    if not repeats.any():
        return
    message = f"Kept {_counted(repeats, 'duplicating an earlier text', places)}"
    if "label" in documents:
        sets = [frozenset(each) if isinstance(each, list) else each for each in documents["label"]]
        same = documents.assign(label=sets).duplicated(["title", "body", "label"])
        conflicts = (repeats & ~same).sum()
        message += f", {conflicts:,} of them under another label" if conflicts else ""
    warn(f"{message}.")


def _with_valid_split(documents: pd.DataFrame, places: pd.Series) -> pd.DataFrame:
    if "split" not in documents:
        return documents
    split = documents["split"].str.lower()
    known = split.isin(["train", "test"])
    if known.all():
        return documents.assign(split=split)
    if known.any():
        others = _counted(~known, "in neither train nor test", places)
        warn(f"Ignored the split column because of {others}.")
    return documents.drop(columns="split")
