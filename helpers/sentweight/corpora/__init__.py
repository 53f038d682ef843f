"""Documents: the study's corpora, the user's own files, and tables written back."""

from sentweight.corpora.download import CorpusUnavailable
from sentweight.corpora.named import (
    CORPUS_NAMES,
    corpus_digest,
    default_corpora_available,
    load_corpus,
    open_corpus,
)
from sentweight.corpora.notices import DocumentWarning
from sentweight.corpora.reading import Chunk, read_chunks, read_documents, read_labelled
from sentweight.corpora.writing import OUTPUT_ENDINGS, write_table

__all__ = [
    "CORPUS_NAMES",
    "OUTPUT_ENDINGS",
    "Chunk",
    "CorpusUnavailable",
    "DocumentWarning",
    "corpus_digest",
    "default_corpora_available",
    "load_corpus",
    "open_corpus",
    "read_chunks",
    "read_documents",
    "read_labelled",
    "write_table",
]
