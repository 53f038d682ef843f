"""English content words: the nouns and verbs that Brill's tagger finds, less a stop list."""

from functools import cache

import numpy as np

from sentweight.text.corpus import AnalysedCorpus
from sentweight.text.documents import Documents
from sentweight.text.english.tables import brill_tables
from sentweight.text.english.tagger import tag_tokens
from sentweight.text.english.tokenizer import tokenize_split, wordlike
from sentweight.text.sentences import split_documents
from sentweight.text.tokens import keep_tokens

CONTENT_TAGS = ("NN", "VB")  # prefixes of Penn Treebank tags


@cache
def stop_words() -> frozenset[str]:
    """scikit-learn's list, with the forms of *be*, *do* and *have* that it lacks."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return ENGLISH_STOP_WORDS | {"does", "did", "doing", "having"}


def analyse_english(documents: Documents) -> AnalysedCorpus:
    """Split, tag and filter a batch of documents."""
    split = split_documents(documents)
    tokens = tokenize_split(split)
    is_content = np.array([tag.startswith(CONTENT_TAGS) for tag in brill_tables().tag_names])
    kept = is_content[tag_tokens(tokens, restore_case=True)] & wordlike(tokens)[tokens.word_ids]
    return keep_tokens(split, tokens, kept, stop_words())
