"""What an encoder reads of a long document: its most important sentences, in their order."""

import re

import numpy as np

from sentweight.categorizer.sentences.weighting import TITLE_FIRST, plain_measures, sentence_weights
from sentweight.text import AnalysedCorpus, Documents, analyse_words

# A token is about 3.5 letters. A character of Chinese, Japanese or Korean is about three letters,
# as in UTF-8, but there the letters of other alphabets take two or three bytes too.
WINDOW_UNITS = ("letters", "bytes")
_UNITS_A_TOKEN = 3.5
_WIDE_LETTER = re.compile(r"[\u0100-\u10ff\u1780-\u17ff\u1e00-\u1fff]")
_BATCH_CHARACTERS = 2_000_000
_QUOTE_MARKS = re.compile(r"\n[ >|]+")


def window_texts(documents: Documents, tokens: int, unit: str = "letters") -> list[str]:
    r"""Each document in about so many tokens. No label or corpus decides, so it can be cached.

    >>> from sentweight.text import as_documents
    >>> window_texts(as_documents([("Oil", "Hello there. Nice weather. The oil leaks.")]), 5)
    ['Oil The oil leaks.']
    """
    room = int(tokens * _UNITS_A_TOKEN)
    windows = []
    for batch in documents.batches(_BATCH_CHARACTERS):
        texts = _whole_texts(batch)
        too_long = [row for row, text in enumerate(texts) if _size(text, unit) > room]
        corpus = analyse_words(batch[too_long], by_script=True)
        weights = sentence_weights(corpus, plain_measures(corpus), TITLE_FIRST)
        for document, row in enumerate(too_long):
            texts[row] = _heaviest_sentences(corpus, document, weights, room, unit)
        windows += texts
    return windows


def evidence_windows(corpus: AnalysedCorpus, probabilities: np.ndarray, tokens: int) -> list[str]:
    """The same, but of the title and the sentences that are likeliest to be evidence."""
    room = int(tokens * _UNITS_A_TOKEN)
    weights = np.where(corpus.is_title, np.inf, probabilities)
    texts = _whole_texts(corpus.documents)
    for document, text in enumerate(texts):
        if _size(text, "letters") > room:
            texts[document] = _heaviest_sentences(corpus, document, weights, room, "letters")
    return texts


def _whole_texts(documents: Documents) -> list[str]:
    pairs = zip(documents.titles, documents.bodies, strict=True)
    return [f"{title}\n{body}".strip() for title, body in pairs]


def _heaviest_sentences(
    corpus: AnalysedCorpus, document: int, weights: np.ndarray, room: int, unit: str
) -> str:
    first, end = corpus.document_offsets[document : document + 2]
    chosen: dict[int, str] = {}
    filled = 0
    for place in np.argsort(-weights[first:end], kind="stable").tolist():
        sources = corpus.documents.bodies if place else corpus.documents.titles
        start, stop = corpus.spans[first + place]
        sentence = sources[document][start:stop][: 2 * room]
        chosen[place] = " ".join(_QUOTE_MARKS.sub(" ", sentence).split())
        filled += _size(chosen[place], unit)
        if filled >= room:
            break
    return " ".join(chosen[place] for place in sorted(chosen)).strip()


def _size(text: str, unit: str) -> int:
    if unit == "letters" and not text.isascii():
        text = _WIDE_LETTER.sub("a", text)
    return len(text.encode("utf-8", "replace"))
