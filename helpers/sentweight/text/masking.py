"""Finding and blanking phrases, such as the categories' names, whatever their case and spacing."""

import re
from collections.abc import Iterable
from typing import Any

import pandas as pd

from sentweight.text.characters import compose, needs_composing

# In Thai, Chinese, Japanese and Korean a word need not end at a space: 교육부는 holds 교육부.
_LETTER = r"[^\W_\u0e00-\u0eff\u3040-\u9fff가-힣]"
_NOT_INSIDE_A_WORD = rf"(?!(?<={_LETTER}){_LETTER})"
_GAP = r"[\s_./·,:>-]"
_INNER_GAPS = re.compile(rf"(?<=[^\W_]){_GAP}+(?=[^\W_])")


class Phrases:
    """Of two phrases that start at one place, the longer is found.

    >>> Phrases(["card_arrival", "card", "교육부"]).find("Card arrival? No cards. 교육부는 말했다.")
    [0, 2]
    """

    def __init__(self, phrases: Iterable[str]) -> None:
        words = [_INNER_GAPS.split(_composed(phrase).strip()) for phrase in phrases]
        self._places: dict[str, set[int]] = {}
        for place, each in enumerate(words):
            self._places.setdefault(_key("".join(each)), set()).add(place)
        longest_first = sorted(words, key=lambda each: -len("".join(each)))
        choices = [f"{_GAP}*".join(map(re.escape, each)) for each in longest_first if any(each)]
        # Looking at the first letter before all else makes the search three times as fast.
        initials = re.escape("".join(sorted({each[0][:1] for each in words})))
        pattern = f"(?=[{initials}]){_NOT_INSIDE_A_WORD}(?:{'|'.join(choices)}){_NOT_INSIDE_A_WORD}"
        self._pattern = re.compile(pattern if choices else "(?!)", re.IGNORECASE)

    def find(self, text: str) -> list[int]:
        """The places, among the phrases, of those that the text holds."""
        found = set(self._pattern.findall(_composed(text)))
        return sorted({place for each in found for place in self._places.get(_key(each), ())})

    def blank(self, text: str) -> str:
        blanked, n_found = self._pattern.subn(" ", _composed(text))
        return blanked if n_found else text


def mask_phrases(documents: pd.DataFrame, phrases: Iterable[str]) -> pd.DataFrame:
    """The documents with a space for each phrase, in the title, the body and any evidence."""
    masked = Phrases(phrases)

    def blank(cell: Any) -> Any:
        return masked.blank(cell) if isinstance(cell, str) else list(map(masked.blank, cell))

    columns = documents.columns.intersection(["title", "body", "evidence"])
    return documents.assign(**{name: documents[name].map(blank, "ignore") for name in columns})


def _composed(text: str) -> str:
    return compose(text)[0] if needs_composing(text) else text


def _key(phrase: str) -> str:
    return re.sub(_GAP, "", phrase).casefold()
