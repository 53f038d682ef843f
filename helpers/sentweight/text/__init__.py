"""From documents to the analysed corpus: sentences, tags and terms."""

from sentweight.text.analysis import Preprocessor, analyse, choose_preprocessor
from sentweight.text.corpus import AnalysedCorpus
from sentweight.text.documents import Documents, as_documents, detect_language
from sentweight.text.java import konlpy_available
from sentweight.text.korean.taggers import kiwi_available
from sentweight.text.sentences import SentenceKind, split_sentences
from sentweight.text.words import analyse_words

__all__ = [
    "AnalysedCorpus",
    "Documents",
    "Preprocessor",
    "SentenceKind",
    "analyse",
    "analyse_words",
    "as_documents",
    "choose_preprocessor",
    "detect_language",
    "kiwi_available",
    "konlpy_available",
    "split_sentences",
]
