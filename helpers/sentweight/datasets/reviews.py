"""Movie reviews in which people marked the passages that decide the label."""

import re
from pathlib import Path

import pandas as pd

_LABELS = {"neg": "negative", "pos": "positive"}
_TAG = re.compile(r"</?(?:NEG|POS)>")
_PASSAGE = re.compile(r"<(NEG|POS)>(.*?)</\1>", re.DOTALL)


def review_files(folder: Path) -> list[Path]:
    """The reviews of folds 0 to 8, in name order. Fold 9 has no marks, and no R in its names."""
    return [
        file for side in _LABELS for file in sorted(folder.glob(f"withRats_{side}/{side}R_*.txt"))
    ]


def marked_reviews(folder: Path) -> pd.DataFrame:
    """Each review without its tags, with the passages that lay between them and its fold."""
    rows = []
    for file in review_files(folder):
        side, number = file.stem.split("R_")
        tagged = file.read_text(encoding="latin-1")
        # Tags name the label, and a space left behind would show where they stood.
        body = " ".join(_TAG.sub("", tagged).split())
        passages = [" ".join(passage.split()) for _, passage in _PASSAGE.findall(tagged)]
        rows.append(("", body, _LABELS[side], passages, int(number) // 100))
    return pd.DataFrame(rows, columns=["title", "body", "label", "evidence", "fold"])
