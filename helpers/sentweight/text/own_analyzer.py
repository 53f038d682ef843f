"""Running a user's analyzer, on text that is cleaned as the taggers' is."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain

import numpy as np

from sentweight.text import characters
from sentweight.text.corpus import AnalysedCorpus, number_keys
from sentweight.text.documents import Documents
from sentweight.text.offsets import offsets_of
from sentweight.text.sentences import SentenceKind

AnalyzerFunction = Callable[[str], Iterable[Iterable[str]]]

# KoNLPy's Komoran fails on a line of spaces, and on any character past the first plane.
_BLANK_LINE = re.compile("^ +$", re.MULTILINE)
_EMOJI = re.compile("[\U0001f000-\U0001fbff\U000e0000-\U000e01ef]")
_PAST_FIRST_PLANE = re.compile("[\U00010000-\U0010ffff]")
_HANGUL = re.compile("[가-힣]")


def clean_text(text: str) -> str:
    """Composed letters, plain spaces, quotes and line ends, and no emoji.

    >>> clean_text("Cafe\\u0301\\u00a0isn’t\\r\\n \\r\\nopen😀")
    "Café isn't\\n\\nopen "
    """
    if characters.needs_composing(text):
        text = characters.compose(text)[0]
    text = characters.decode(characters.plain_codes(text.replace("\r\n", "\n"), _plain_forms()))
    unreadable = _PAST_FIRST_PLANE if _HANGUL.search(text) else _EMOJI
    return _BLANK_LINE.sub("", unreadable.sub(" ", text))


@cache
def _plain_forms() -> np.ndarray:
    """Ours, but for the stops at which an analyzer of Chinese or Japanese ends its sentences."""
    forms, stops = characters.plain_forms().copy(), characters.encode("。！？")
    forms[stops] = stops
    return forms


def apply_analyzer(function: AnalyzerFunction, documents: Documents) -> AnalysedCorpus:
    """The corpus of the sentences that the function finds. A title is always one sentence."""
    sentences, lengths = [], []
    for title, body in zip(documents.titles, documents.bodies, strict=True):
        body_sentences = _checked_sentences(function, body)
        sentences += [list(chain(*_checked_sentences(function, title))), *body_sentences]
        lengths.append(1 + len(body_sentences))
    term_ids, vocabulary = number_keys(chain.from_iterable(sentences))
    document_offsets = offsets_of(lengths)
    kinds = np.full(len(sentences), SentenceKind.BODY, np.uint8)
    kinds[document_offsets[:-1]] = SentenceKind.TITLE
    return AnalysedCorpus(
        documents,
        vocabulary,
        term_ids,
        offsets_of([len(sentence) for sentence in sentences]),
        document_offsets,
        np.full((len(sentences), 2), -1, np.int32),
        kinds,
    )


def _checked_sentences(function: AnalyzerFunction, text: str) -> list[list[str]]:
    text = clean_text(text)
    result = function(text) if text.strip() else []
    sentences = list(result) if isinstance(result, Iterable) else [""]
    if any(isinstance(sentence, str) for sentence in sentences):
        raise ValueError("analyzer must return a list of sentences, each a list of terms.")
    return [list(map(str, sentence)) for sentence in sentences]
