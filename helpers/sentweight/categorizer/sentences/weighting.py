"""A sentence's weight: the sum of its measures, each times what that measure weighs."""

from collections.abc import Mapping

import numpy as np

from sentweight.indexing.importance import title_similarity
from sentweight.text import AnalysedCorpus, SentenceKind
from sentweight.text.offsets import lengths_of

MeasureValues = dict[str, np.ndarray]  # by name, a number for each sentence
MeasureWeights = Mapping[str, float]  # by name; one that is left out weighs nothing

# These kinds add to the weight of the body, and may take from it.
KINDS = ("quote", "attribution", "signature")
_KIND_NUMBERS = {kind: SentenceKind[kind.upper()].value for kind in KINDS}
PLAIN_MEASURES = ("title", "body", "opening", "ending", "sim", *KINDS)
EQUAL: MeasureWeights = {"title": 1.0, "body": 1.0}
TITLE_FIRST: MeasureWeights = {"title": 10.0, "body": 1.0, "opening": 2.0, "sim": 1.0}
LEAST_WEIGHT = 0.01  # so that every term of a document stays in its vector
_REACH = 50  # words, at which the opening or the ending has faded to a half


def plain_measures(corpus: AnalysedCorpus, word_idf: np.ndarray | None = None) -> MeasureValues:
    """Each from 0 to 1. The title has only the first, and Sim weighs each word by its idf.

    Those that are only 0 or 1 are Boolean, in an eighth of the memory.

    >>> from sentweight.text import analyse_words
    >>> measures = plain_measures(analyse_words([("engine noise", "Oil leak noise. Thanks.")]))
    >>> measures["sim"].tolist(), measures["ending"].round(2).tolist()
    ([0.0, 0.5, 0.0], [0.0, 0.98, 1.0])
    """
    is_title = corpus.is_title
    in_body = ~(is_title | corpus.is_field)

    lengths = lengths_of(corpus.sentence_offsets) * in_body
    words_so_far = lengths.cumsum()
    documents = corpus.sentence_documents
    words_before = words_so_far - lengths - words_so_far[corpus.document_offsets[:-1]][documents]
    words_after = words_so_far[corpus.document_offsets[1:] - 1][documents] - words_so_far

    sim = title_similarity(corpus, None if word_idf is None else word_idf.astype(float))
    return {
        "title": is_title,
        "body": in_body,
        "opening": in_body / (1 + words_before / _REACH),
        "ending": in_body / (1 + words_after / _REACH),
        "sim": in_body * sim,
        **{kind: corpus.kinds == number for kind, number in _KIND_NUMBERS.items()},
    }


def sentence_weights(
    corpus: AnalysedCorpus, measures: MeasureValues, weights: MeasureWeights
) -> np.ndarray:
    """A field's value, which is no sentence of the text, always weighs 1."""
    sums = np.zeros(corpus.n_sentences)
    for name in sorted(weights):  # one order, so that a loaded model rounds in the same way
        sums += weights[name] * measures[name]
    sums[corpus.is_field] = 1
    return np.maximum(sums, LEAST_WEIGHT)
