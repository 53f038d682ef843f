"""Which words become terms: the parts of speech, the stop words and the user's own words."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sentweight._options import check_choice
from sentweight.text.characters import compose, decode, needs_composing, plain_codes

PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")
PAPER_PARTS = ("noun", "verb")


@dataclass(frozen=True)
class TermSettings:
    """The settings in one order and spelling, so that ``==`` and ``repr`` can tell them apart."""

    parts_of_speech: tuple[str, ...] = PAPER_PARTS
    stop_words: tuple[str, ...] | None = None
    user_words: tuple[str, ...] = ()


PAPER_TERMS = TermSettings()


def term_settings(parts_of_speech: Any, stop_words: Any, user_words: Any) -> TermSettings:
    """Check the settings as a user gave them.

    >>> term_settings(["verb", "noun"], ["The", "the "], {"New  York"})
    TermSettings(parts_of_speech=('noun', 'verb'), stop_words=('the',), user_words=('New York',))
    """
    parts = _strings("parts_of_speech", parts_of_speech)
    for part in parts:
        check_choice("part of speech", part, PARTS_OF_SPEECH)
    if not parts:
        raise ValueError(f"parts_of_speech needs at least one of {', '.join(PARTS_OF_SPEECH)}.")
    own_words = _cleaned(_strings("user_words", () if user_words is None else user_words))
    if own_words and "noun" not in parts:
        raise ValueError('user_words are nouns, so parts_of_speech must include "noun".')
    if stop_words is not None:
        stop_words = _cleaned([word.lower() for word in _strings("stop_words", stop_words)])
    ordered_parts = tuple(part for part in PARTS_OF_SPEECH if part in parts)
    return TermSettings(ordered_parts, stop_words, own_words)


def _strings(name: str, value: Any) -> list[str]:
    # An iterator would be empty in the second fit, and a table would give its column names.
    is_list = isinstance(value, Collection) and getattr(value, "ndim", 1) == 1
    if isinstance(value, str | bytes) or not is_list:
        example = '["noun"]' if name == "parts_of_speech" else '["one", "two"]'
        raise ValueError(f"{name} must be a list of words, such as {example}, not {value!r:.60}.")
    for word in value:
        if not isinstance(word, str):
            raise ValueError(f"{name} must hold only strings, not {word!r:.60}.")
        if "\t" in word.strip() or "\n" in word.strip():
            raise ValueError(f"{name} takes one word or name an item, with no tag: {word!r:.60}.")
    return list(map(str, value))


def _cleaned(words: list[str]) -> tuple[str, ...]:
    """The distinct words, cleaned as the documents are."""
    composed = [compose(word)[0] if needs_composing(word) else word for word in words]
    plain = {" ".join(decode(plain_codes(word)).split()) for word in composed}
    return tuple(sorted(plain - {""}))
