"""Documents: the study's corpora, and the user's own files."""

from sentweight.corpora.named import (
    CORPUS_NAMES,
    corpus_digest,
    default_corpora_available,
    load_corpus,
    open_corpus,
)
from sentweight.corpora.sources import CorpusUnavailable

__all__ = [
    "CORPUS_NAMES",
    "CorpusUnavailable",
    "corpus_digest",
    "default_corpora_available",
    "load_corpus",
    "open_corpus",
]
