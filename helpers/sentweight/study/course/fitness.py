"""Whether a lesson can run on some labelled documents, and what to bear in mind if it can."""

from collections.abc import Iterator

import pandas as pd

from sentweight.study.experiments.protocol import has_own_split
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


def cautions(name: str, documents: pd.DataFrame, seed: int) -> Iterator[str]:
    """What makes scores on these documents mean less than they seem to."""
    training = _training(documents)
    if has_own_split(documents):
        tested, part = len(documents) - len(training), "its test part"
        if seed != 0:
            yield (
                f"{name} has its own train/test split, which will not vary with seed. Only "
                "validation documents and other random draws will."
            )
        if unseen := sorted(set(documents["label"].explode()) - set(training["label"].explode())):
            yield f"{name} has no training document of {_some(unseen)}, which will score 0."
    else:
        tested, part = len(documents) // N_FOLDS, "a test part of a fifth"
    if tested < _ENOUGH_TO_TEST:
        yield (
            f"{name} is small: {part} holds {tested}, and each is worth {100 / tested:.1f} points "
            "of accuracy. A difference of a few points means nothing."
        )


def _training(documents: pd.DataFrame) -> pd.DataFrame:
    return documents[documents["split"] == "train"] if has_own_split(documents) else documents


def _some(categories: list[str]) -> str:
    more = f" and {len(categories) - 3} more" if len(categories) > 3 else ""
    return ", ".join(map(repr, categories[:3])) + more
