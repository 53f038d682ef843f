"""The papers' classifiers, as scikit-learn estimators over a weighted matrix."""

from sentweight.classifiers.knn import KNN
from sentweight.classifiers.naive_bayes import NaiveBayes
from sentweight.classifiers.paper import paper_pipeline
from sentweight.classifiers.rocchio import Rocchio

__all__ = ["KNN", "NaiveBayes", "Rocchio", "paper_pipeline"]
