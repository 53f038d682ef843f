"""TextCategorizer: the paper's idea carried further, as one linear model that explains itself."""

from sentweight.categorizer.estimator import TextCategorizer

__all__ = ["TextCategorizer"]
