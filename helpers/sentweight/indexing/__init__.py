"""From the analysed corpus to the weighted matrix: Ko et al.'s equations 1 to 7, and cohesion."""

from sentweight.indexing.geometry import cohesion
from sentweight.indexing.vectorizer import SentenceWeightVectorizer

__all__ = ["SentenceWeightVectorizer", "cohesion"]
