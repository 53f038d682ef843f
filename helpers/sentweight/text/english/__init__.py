"""English content words: the chosen parts of speech, by Brill's tagger, less a stop list."""

import re
import unicodedata
from functools import cache

import numpy as np

from sentweight.text.corpus import AnalysedCorpus
from sentweight.text.documents import Documents
from sentweight.text.english.tables import brill_tables
from sentweight.text.english.tagger import tag_tokens
from sentweight.text.english.tokenizer import token_bounds, wordlike
from sentweight.text.english.whole_words import hide_words
from sentweight.text.sentences import split_documents
from sentweight.text.settings import PAPER_TERMS, TermSettings
from sentweight.text.tokens import keep_tokens, number_tokens

_PENN_TAGS = {"noun": "NN", "verb": "VB", "adjective": "JJ", "adverb": "RB"}  # their prefixes
_ONE_TOKEN = re.compile(r"\w+(?:[-.&]\w+)*\.?|\W+")


@cache
def stop_words() -> frozenset[str]:
    """scikit-learn's list, with the forms of *be*, *do* and *have* that it lacks."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return ENGLISH_STOP_WORDS | {"does", "did", "doing", "having"}


def analyse_english(documents: Documents, settings: TermSettings = PAPER_TERMS) -> AnalysedCorpus:
    """Split, tag and filter a batch of documents."""
    split = split_documents(documents)
    # A stop word of several tokens can be dropped only if it is found whole.
    phrases = [word for word in settings.stop_words or () if not _ONE_TOKEN.fullmatch(word)]
    whole_words = {*settings.user_words, *phrases}
    hidden = hide_words(split, whole_words, stop_words()) if whole_words else None

    shown = hidden.split if hidden else split
    starts, ends, sentence_offsets = token_bounds(shown)
    tokens = number_tokens(shown.codes, starts, ends, sentence_offsets)
    wanted = tuple(_PENN_TAGS[part] for part in settings.parts_of_speech)
    is_content = np.array([tag.startswith(wanted) for tag in brill_tables().tag_names])
    kept = is_content[tag_tokens(tokens, restore_case=True)] & wordlike(tokens)[tokens.word_ids]

    if hidden:
        tokens, places = hidden.restore(tokens, starts)
        kept[places] = True
    return keep_tokens(split, tokens, kept, _stop_terms(settings))


def _stop_terms(settings: TermSettings) -> frozenset[str]:
    """A user's word outranks our stop list, but not the user's own."""
    if settings.stop_words is None:
        return stop_words() - set(map(_as_term, settings.user_words))
    return frozenset(map(_as_term, settings.stop_words))


def _as_term(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower().removesuffix(".")
