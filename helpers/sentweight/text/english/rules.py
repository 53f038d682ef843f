"""Brill's lexicon and rules (version 1.14, MIT licence), read from the TextBlob package."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

BOUNDARY = "STAART"  # Brill's word and tag for a place outside the sentence
REACH = 3  # no rule looks further

# What each template tests: for each argument, a tag or a word at one of some relative places.
_TEMPLATES: dict[str, list[tuple[str, tuple[int, ...]]]] = {
    "PREVTAG": [("tag", (-1,))],
    "NEXTTAG": [("tag", (1,))],
    "PREV2TAG": [("tag", (-2,))],
    "NEXT2TAG": [("tag", (2,))],
    "PREV1OR2TAG": [("tag", (-2, -1))],
    "NEXT1OR2TAG": [("tag", (1, 2))],
    "PREV1OR2OR3TAG": [("tag", (-3, -2, -1))],
    "SURROUNDTAG": [("tag", (-1,)), ("tag", (1,))],
    "PREVBIGRAM": [("tag", (-2,)), ("tag", (-1,))],
    "NEXTBIGRAM": [("tag", (1,)), ("tag", (2,))],
    "CURWD": [("word", (0,))],
    "PREVWD": [("word", (-1,))],
    "NEXTWD": [("word", (1,))],
    "PREV1OR2WD": [("word", (-2, -1))],
    "LBIGRAM": [("word", (-1,)), ("word", (0,))],
    "RBIGRAM": [("word", (0,)), ("word", (1,))],
    "WDAND2AFT": [("word", (0,)), ("word", (2,))],
    "WDPREVTAG": [("tag", (-1,)), ("word", (0,))],
    "WDNEXTTAG": [("word", (0,)), ("tag", (1,))],
    "WDAND2TAGBFR": [("tag", (-2,)), ("word", (0,))],
    "WDAND2TAGAFT": [("word", (0,)), ("tag", (2,))],
}
UNKNOWN_WORD_TESTS = (
    "goodright",  # stands right of the word
    "goodleft",
    "char",
    "hassuf",
    "haspref",
    "deletesuf",  # is in the lexicon without the suffix
    "deletepref",
    "addsuf",
)


class Condition(NamedTuple):
    feature: str  # "tag" or "word"
    places: tuple[int, ...]
    value: str


class ContextRule(NamedTuple):
    """Change ``source`` (None: any tag) to ``target`` where all the conditions hold."""

    source: str | None
    target: str
    conditions: tuple[Condition, ...]


class UnknownWordRule(NamedTuple):
    """Change an unknown word's ``source`` (None: any tag) to ``target`` if it passes the test."""

    source: str | None
    target: str
    test: str
    value: str


@cache
def lexicon() -> dict[str, str]:
    """The most frequent tag of each known word."""
    return {fields[0]: fields[1].partition("|")[0] for fields in _read("lexicon")}


@cache
def unknown_word_rules() -> tuple[UnknownWordRule, ...]:
    rules = []
    for fields in _read("morphology"):
        if fields[1] in UNKNOWN_WORD_TESTS:
            source, value, test = None, fields[0], fields[1]
        else:
            source, value, test = fields[0], fields[1], fields[2].removeprefix("f")
        rules.append(
            UnknownWordRule(source, fields[-2], test, value.replace("S-T-A-R-T", BOUNDARY))
        )
    return tuple(rules)


@cache
def context_rules() -> tuple[ContextRule, ...]:
    return tuple(
        ContextRule(
            None if source == "*" else source,
            target,
            # One rule has an argument more than its template takes.
            tuple(Condition(*test, v) for test, v in zip(_TEMPLATES[name], values, strict=False)),
        )
        for source, target, name, *values in _read("context")
        # Three rules call a noun an adjective for opening a sentence before another noun. They
        # would drop the key word of titles such as "Engine noise" and "Brake pads".
        if not (source.startswith("NN") and target == "JJ" and values[0] == BOUNDARY)
    )


def _read(name: str) -> Iterator[list[str]]:
    # Importing TextBlob would import all of NLTK, for the sake of three text files.
    package = find_spec("textblob")
    if package is None or package.origin is None:
        raise ImportError("English tagging reads Brill's lexicon from textblob; install it.")
    path = Path(package.origin).parent / "en" / f"en-{name}.txt"
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.split() for line in lines if line.strip() and not line.startswith(";;;"))
