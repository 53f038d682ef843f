"""The commands that a report suggests, ready to paste into a shell."""

import os
import shlex
from collections.abc import Iterable
from subprocess import list2cmdline
from typing import NamedTuple

_NEW_MODEL = "my.model"


class Commands(NamedTuple):
    """The words of the command line that made an evaluation, by what they are needed for."""

    file: str = "FILE"
    reading: tuple[str, ...] = ()  # the flags that say how to read the file
    training: tuple[str, ...] = ()  # those that say how to learn
    unlabelled: tuple[str, ...] = ()  # which review does not take
    encoder: tuple[str, ...] = ()
    model: str | None = None  # a saved one that was scored

    def train(self) -> str:
        return _command("train", *self._to_learn, *self.unlabelled, "-o", _NEW_MODEL)

    def review(self) -> str:
        return _command("review", *self._to_learn, "-o", "review.xlsx")

    def predict(self, *flags: str) -> str:
        return _command("predict", *self._model, "new.csv", *flags, "-o", "labelled.xlsx")

    def explain(self, numbers: Iterable[int]) -> str:
        rows = ",".join(map(str, numbers))
        return _command("explain", *self._model, self.file, *self.reading, "--rows", rows)

    @property
    def _to_learn(self) -> tuple[str, ...]:
        return self.file, *self.reading, *self.training, *self.encoder

    @property
    def _model(self) -> tuple[str, ...]:
        return (self.model, *self.encoder) if self.model else (_NEW_MODEL,)


def flag(name: str, value: object) -> tuple[str, ...]:
    """A flag and its value, which must not pass for another flag.

    >>> flag("--body", "Text"), flag("--body", "-1")
    (('--body', 'Text'), ('--body=-1',))
    """
    return (f"{name}={value}",) if str(value).startswith("-") else (name, str(value))


def _command(*words: str) -> str:
    quote = _quote_for_windows if os.name == "nt" else shlex.quote
    return " ".join(["sentweight", *map(quote, words)])


def _quote_for_windows(word: str) -> str:
    """list2cmdline quotes only for spaces, but a shell also acts on such marks as ; and &."""
    if shlex.quote(word) == word:
        return word
    return list2cmdline([f" {word}"]).replace(" ", "", 1)
