"""Text categorization that weights each word by the importance of its sentence.

The names in ``__all__`` are the public API. The subpackages serve them and the notebooks,
and may change between releases.
"""

from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sentweight.batch import load_results
    from sentweight.categorizer import TextCategorizer
    from sentweight.classifiers import KNN, NaiveBayes, Rocchio, paper_pipeline
    from sentweight.corpora import load_corpus, read_documents
    from sentweight.indexing import SentenceWeightVectorizer, cohesion
    from sentweight.text import analyse

__version__ = version("sentweight")

__all__ = [
    "KNN",
    "NaiveBayes",
    "Rocchio",
    "SentenceWeightVectorizer",
    "TextCategorizer",
    "analyse",
    "cohesion",
    "load_corpus",
    "load_results",
    "paper_pipeline",
    "read_documents",
]

# Imported on first use, so that `sentweight --help` and worker processes start at once.
_HOMES = {
    "KNN": "classifiers",
    "NaiveBayes": "classifiers",
    "Rocchio": "classifiers",
    "SentenceWeightVectorizer": "indexing",
    "TextCategorizer": "categorizer",
    "analyse": "text",
    "cohesion": "indexing",
    "load_corpus": "corpora",
    "load_results": "batch",
    "paper_pipeline": "classifiers",
    "read_documents": "corpora",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sentweight' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"sentweight.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
