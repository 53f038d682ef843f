"""Users' files: reading documents from them, and writing tables back."""

from sentweight.io.notices import DocumentWarning
from sentweight.io.reading import Reading, read_chunks, read_documents, read_labelled
from sentweight.io.writing.tables import OUTPUT_ENDINGS, write_table

__all__ = [
    "OUTPUT_ENDINGS",
    "DocumentWarning",
    "Reading",
    "read_chunks",
    "read_documents",
    "read_labelled",
    "write_table",
]
