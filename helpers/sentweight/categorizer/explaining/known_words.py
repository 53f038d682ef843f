"""Whether a prediction rests on any word that the model knows."""

import numpy as np

from sentweight.categorizer.features.records import Records
from sentweight.categorizer.features.terms import Family
from sentweight.categorizer.features.vectorizer import Vectorizer

# A field's value is no word, and nor are four letters that a strange word shares with a known one.
_AS_GOOD_AS_WORDS = (Family.WORD, Family.SYLLABLES)


def has_known_word(vectorizer: Vectorizer, records: Records) -> np.ndarray:
    """For each document. In scripts that are read by their pieces alone, a piece will do."""
    is_word = np.isin(vectorizer.lexicon.families, _AS_GOOD_AS_WORDS)
    if not is_word.any():  # a model that has nothing but pieces
        is_word = vectorizer.lexicon.families == Family.PIECE
    counts = [
        vectorizer.vectorize(batch).frequencies @ is_word for batch in vectorizer.batches(records)
    ]
    return np.concatenate(counts) > 0
