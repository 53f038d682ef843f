"""English for the Korean categories and terms that the lessons show."""

import csv
from functools import cache
from importlib.resources import files

from sentweight.reports.style import shorten


def gloss(text: str) -> str:
    """A Korean category or term with its English, or the text unchanged if it has no gloss.

    The glosses are model-written, and give a word's sense in the course's corpora.

    >>> gloss("육아/교육"), gloss("sci.space")
    ('육아/교육 (childcare, education)', 'sci.space')
    """
    english = _glosses().get(text)
    return f"{text} ({english})" if english else text


def plot_label(text: str, length: int = 30) -> str:
    """``gloss(text)`` cut to fit a figure, with "?" for a character that our fonts lack.

    >>> plot_label("반려동물"), plot_label("a category with a long name", 12)
    ('반려동물 (pets)', 'a category …')
    """
    return shorten(gloss(text), length)


@cache
def _glosses() -> dict[str, str]:
    lines = files(__package__).joinpath("glosses.csv").read_text(encoding="utf-8").splitlines()
    return {row["korean"]: row["model_written_gloss"] for row in csv.DictReader(lines)}
