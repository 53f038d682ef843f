"""Finding the words of a user's list in a sentence, whatever their case and spacing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator


class WordFinder:
    """Finds listed words. ``space`` is the pattern that a space within a name stands for."""

    def __init__(self, words: Iterable[str], space: str, word_start: str = "") -> None:
        # Grouped by their first two letters, thousands of words cost little more than a few.
        self._by_start: dict[str, list[tuple[str, re.Pattern[str]]]] = defaultdict(list)
        for word in sorted(words, key=lambda word: (-len(word.replace(" ", "")), word)):
            pieces = _lower(word).split()
            pattern = re.compile(space.join(map(re.escape, pieces)))
            self._by_start[pieces[0][:2]].append((word, pattern))
        letters = re.escape("".join({start[0] for start in self._by_start}))
        self._first_letter = re.compile(f"{word_start}[{letters}]" if letters else "(?!)")

    def candidates(self, sentence: str) -> Iterator[tuple[int, int, str]]:
        """Each start, end and word, from left to right and the longest first. They may overlap.

        >>> list(WordFinder(["New York", "new"], " +").candidates("In NEW  york"))
        [(3, 12, 'New York'), (3, 6, 'new')]
        """
        lower = _lower(sentence)
        for letter in self._first_letter.finditer(lower):
            start = letter.start()
            keys = {lower[start : start + 2], lower[start]}
            found = [
                (start, match.end(), word)
                for key in keys
                for word, pattern in self._by_start.get(key, ())
                if (match := pattern.match(lower, start))
            ]
            yield from sorted(found, key=lambda each: (-each[1], each[2]))


def _lower(text: str) -> str:
    """Lower case, position for position: only the Turkish İ would become two characters."""
    return text.replace("İ", "i").lower()
