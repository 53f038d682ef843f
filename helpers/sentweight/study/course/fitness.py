"""Whether a lesson can run on some labelled documents, and what to bear in mind if it can."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sentweight.io.notices import listed
from sentweight.study.experiments.protocol import Dataset, has_own_split
from sentweight.validation.splits import N_FOLDS

_ENOUGH_TO_TEST = 100  # with fewer, one document is worth over a point


def check_size(name: str, documents: pd.DataFrame) -> None:
    """Raise unless two categories can be in every fold."""
    distinct = _training(documents).explode("label").drop_duplicates(["title", "body", "label"])
    sizes = distinct["label"].value_counts()
    if (sizes >= N_FOLDS).sum() >= 2:
        return
    part = f"The training part of {name}" if has_own_split(documents) else name
    largest = " and ".join(f"{size} in {label!r}" for label, size in sizes.head(2).items())
    found = f"only one category, with {largest}" if len(sizes) == 1 else f"at most {largest}"
    raise ValueError(
        f"A lesson needs two categories with {N_FOLDS} different documents each. {part} has "
        f"{found}: add documents, or check label_column."
    )


def check_content_words(dataset: Dataset) -> None:
    """Raise unless some term recurs, as one must to be a feature of the papers' system."""
    if np.bincount(dataset.corpus.term_ids).max(initial=0) < 2:
        raise ValueError(
            f"No content word occurs twice in {dataset.name}, so this lesson has no features. It "
            "reads English and Korean: check the texts, body_column and parts_of_speech."
        )


def cautions(dataset: Dataset) -> Iterator[str]:
    """What makes scores on these documents mean less than they seem to."""
    name, documents = dataset.name, dataset.documents
    if has_own_split(documents):
        training = _training(documents)
        tested, part = len(documents) - len(training), "its test part"
        if dataset.seed != 0:
            yield (
                f"{name} has its own train/test split, which will not vary with seed. Only "
                "validation documents and other random draws will."
            )
        if unseen := sorted(set(documents["label"].explode()) - set(training["label"].explode())):
            yield f"{name} has no training document of {listed(unseen, 3)}, which will score 0."
    else:
        tested, part = len(dataset.splits[0].test), f"with {dataset.protocol}, a test part"
    if tested < _ENOUGH_TO_TEST:
        yield (
            f"{name} is small: {part} holds {tested}, and each is worth {100 / tested:.1f} points "
            "of accuracy. A difference of a few points means nothing."
        )


def _training(documents: pd.DataFrame) -> pd.DataFrame:
    return documents[documents["split"] == "train"] if has_own_split(documents) else documents
