"""Text categorization that weights each word by the importance of its sentence.

The names in ``__all__`` and in ``sentweight.study`` are the public API. The rest serves them,
and may change between releases.
"""

from importlib.metadata import version
from typing import TYPE_CHECKING

from sentweight._lazy import on_first_use

if TYPE_CHECKING:
    from sentweight.categorizer import TextCategorizer
    from sentweight.categorizer.suggesting import suggest_labels
    from sentweight.classifiers import KNN, NaiveBayes, Rocchio, paper_pipeline
    from sentweight.datasets import load_corpus
    from sentweight.indexing import SentenceWeightVectorizer, cohesion
    from sentweight.indexing.semantic_similarity import SemanticSimilarity
    from sentweight.io import DocumentWarning, read_documents
    from sentweight.reports.comparing import compare
    from sentweight.reports.label_review import review_labels
    from sentweight.study.batch import load_results
    from sentweight.text import analyse
    from sentweight.validation.thread_k_fold import ThreadKFold

__version__ = version("sentweight")

__all__ = [
    "KNN",
    "DocumentWarning",
    "NaiveBayes",
    "Rocchio",
    "SemanticSimilarity",
    "SentenceWeightVectorizer",
    "TextCategorizer",
    "ThreadKFold",
    "analyse",
    "cohesion",
    "compare",
    "load_corpus",
    "load_results",
    "paper_pipeline",
    "read_documents",
    "review_labels",
    "suggest_labels",
]

# Imported on first use, so that `sentweight --help` and worker processes start at once.
_HOMES = {
    "DocumentWarning": "io",
    "KNN": "classifiers",
    "NaiveBayes": "classifiers",
    "Rocchio": "classifiers",
    "SemanticSimilarity": "indexing.semantic_similarity",
    "SentenceWeightVectorizer": "indexing",
    "TextCategorizer": "categorizer",
    "ThreadKFold": "validation.thread_k_fold",
    "analyse": "text",
    "cohesion": "indexing",
    "compare": "reports.comparing",
    "load_corpus": "datasets",
    "load_results": "study.batch",
    "paper_pipeline": "classifiers",
    "read_documents": "io",
    "review_labels": "reports.label_review",
    "suggest_labels": "categorizer.suggesting",
}
__getattr__ = on_first_use(__name__, _HOMES)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
