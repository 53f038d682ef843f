"""Ko et al.'s indexing as a scikit-learn transformer."""

import warnings
from collections.abc import Collection, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from sentweight._labels import encode_labels
from sentweight._options import check_choice, check_count, check_weight
from sentweight.indexing.counts import sentence_counts
from sentweight.indexing.importance import (
    TERM_FREQUENCIES,
    centrality,
    sentence_score,
    title_similarity,
)
from sentweight.indexing.measures import Measures, sentence_rows
from sentweight.indexing.selection import term_statistics
from sentweight.indexing.weighting import (
    NORMS,
    WEIGHTINGS,
    Columns,
    in_column_order,
    term_factors,
    weigh,
    weighted_term_frequency,
)
from sentweight.text import AnalysedCorpus, Documents, as_documents, choose_preprocessor
from sentweight.text.documents import remembered_columns
from sentweight.text.own_analyzer import AnalyzerFunction
from sentweight.text.scripts import taggers_can_read
from sentweight.text.settings import PAPER_PARTS, term_settings


class SentenceWeightVectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Term weights in which each occurrence counts as much as its sentence matters.

    A sentence scores ``1 + k1·Sim + k2·Cen``: Sim is its likeness to the title and Cen the
    importance of its terms, each scaled so that a document's best sentence has 1.
    ``k1=0, k2=0`` is plain TF-IDF. From Ko, Park and Seo (2004), equations 1 to 7.

    Parameters
    ----------
    language : "auto", "en" or "ko"
        "auto" is decided once, in ``fit``: Korean if a fifth of the letters are Hangul.
    tagger : None, "brill", "mecab", "komoran", "okt" or "kiwi"
        None is "brill" for English and "mecab" for Korean. "komoran" and "okt" need KoNLPy and
        Java, and "kiwi" the extra of that name.
    analyzer : callable or None
        Turns a cleaned text into a list of sentences, each a list of terms. Replaces the two
        above, and cannot be combined with the last three below.
    k1, k2 : float
        The weights of Sim and Cen.
    n_features : int or None
        How many terms of highest χ² to keep; None keeps all.
    min_count : int
        How often a term must occur in the training set.
    term_frequency : "sentence" or "document"
        Where Cen counts a term.
    weighting : "tfidf", "tf" or "widf"
        The weighted frequency times ln(N/nₜ), alone, or over the term's training total.
    norm : "l2" or None
        Whether each document is scaled to unit length.
    measures : list of (measure, weight)
        Each adds ``weight · measure`` to the score. A measure is "position", "textrank",
        "learned", or a function from the table of ``score_sentences`` to a number for each row.
        One with ``fit(sentences, y)`` is cloned and fitted; ``y`` has a label for each document.
    parts_of_speech : list of "noun", "verb", "adjective" and "adverb"
        Which words are terms.
    stop_words : list of str or None
        Words that are no terms, in place of the language's own list. Korean has none.
    user_words : list of str
        Words and names that are one noun each, in any case, also before a particle.

    Attributes
    ----------
    language_, tagger_ : str or None
        What ``fit`` settled on; None with an ``analyzer``.
    chi2_, idf_ : ndarray
        Of each feature, in the (alphabetical) order of ``get_feature_names_out``.

    Examples
    --------
    >>> X = [("Engine noise", "The engine stalls. Thanks."), ("Orbit", "An orbit decays. Thanks.")]
    >>> vectorizer = SentenceWeightVectorizer(k1=2, k2=0, weighting="tf", norm=None)
    >>> vectorizer.fit_transform(X, ["cars", "space"]).toarray()
    array([[5., 0., 1.],
           [0., 6., 1.]])
    >>> vectorizer.get_feature_names_out().tolist()
    ['engine', 'orbit', 'thanks']
    """

    def __init__(
        self,
        language: str = "auto",
        tagger: str | None = None,
        analyzer: AnalyzerFunction | None = None,
        k1: float = 1.0,
        k2: float = 1.0,
        n_features: int | None = 7000,
        min_count: int = 2,
        term_frequency: str = "sentence",
        weighting: str = "tfidf",
        norm: str | None = "l2",
        measures: Sequence[tuple[Any, float]] = (),
        parts_of_speech: Collection[str] = PAPER_PARTS,
        stop_words: Collection[str] | None = None,
        user_words: Collection[str] = (),
    ) -> None:
        self.language = language
        self.tagger = tagger
        self.analyzer = analyzer
        self.k1 = k1
        self.k2 = k2
        self.n_features = n_features
        self.min_count = min_count
        self.term_frequency = term_frequency
        self.weighting = weighting
        self.norm = norm
        self.measures = measures
        self.parts_of_speech = parts_of_speech
        self.stop_words = stop_words
        self.user_words = user_words

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the features and their statistics from labelled documents."""
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> sparse.csr_matrix:
        """``fit`` and ``transform`` with one analysis of the text."""
        self._check_options()
        index, measures = _index_of(X), Measures(self.measures)
        self._columns = remembered_columns(X, y=y)
        X = self._documents(X)
        classes, categories = encode_labels(y, len(X))
        settings = term_settings(self.parts_of_speech, self.stop_words, self.user_words)
        preprocessor = choose_preprocessor(X, self.language, self.tagger, self.analyzer, settings)
        if preprocessor.function is None and not taggers_can_read(as_documents(X)):
            warnings.warn(
                "Much of this text is in a script that the English and Korean taggers cannot "
                "read. Give analyzer= a function for its language, or use TextCategorizer.",
                stacklevel=2,
            )
        corpus = preprocessor(X)
        self._features = term_statistics(corpus, categories, self.min_count).top(self.n_features)
        self._preprocessor, self.language_, self.tagger_ = (
            preprocessor,
            preprocessor.language,
            preprocessor.tagger,
        )
        self.chi2_, self.idf_ = self._features.chi_square, self._features.idf
        self._measures = measures
        wtf = self._weighted_frequencies(corpus, classes[categories], categories)
        self._factors = term_factors(self.weighting, wtf, self.idf_)
        return self._output(wtf, index)

    def transform(self, X: Any) -> sparse.csr_matrix:
        """The weighted sparse matrix, documents by features."""
        check_is_fitted(self)
        return self._output(
            self._weighted_frequencies(self._preprocessor(self._documents(X))), _index_of(X)
        )

    def score_sentences(self, X: Any) -> pd.DataFrame:
        """One row a sentence, with its ``sim``, ``cen`` and ``score``; sentence 0 is the title.

        The other columns are ``document`` (its position in ``X``), ``sentence``, ``kind``,
        ``start`` and ``end`` (in the original title or body), ``text``, ``terms``, and one for
        each of the ``measures``. An empty title has no row. With an ``analyzer`` the spans are -1.
        """
        check_is_fitted(self)
        corpus = self._preprocessor(self._documents(X))
        return sentence_rows(corpus, **self._score(corpus)[1]).reset_index(drop=True)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The term of each column."""
        check_is_fitted(self)
        return self._features.terms.copy()

    def set_output(self, *, transform: str | None = None) -> Self:
        """With ``"pandas"``, give a DataFrame of sparse columns that are named by their terms."""
        if transform is not None:
            check_choice("output", transform, ("default", "pandas"))
            self._sklearn_output_config = {"transform": transform}  # the name that clone copies
        return self

    def _documents(self, X: Any) -> AnalysedCorpus | Documents:
        return X if isinstance(X, AnalysedCorpus) else as_documents(X, self._columns)

    def _output(self, wtf: sparse.csr_matrix, index: pd.Index | None) -> Any:
        matrix = weigh(wtf, self._factors, self.norm)
        if getattr(self, "_sklearn_output_config", {}).get("transform") != "pandas":
            return matrix
        table = pd.DataFrame.sparse.from_spmatrix(matrix, index, self._features.terms)
        return table.astype(pd.SparseDtype(float, 0)).fillna(0)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required = True
        return tags

    def _score(
        self, corpus: AnalysedCorpus, *training: np.ndarray
    ) -> tuple[Columns, dict[str, np.ndarray]]:
        """Every sentence's measures and score; given the labels, the measures learn first."""
        columns = self._features.columns_of(corpus)
        counts, importance = sentence_counts(corpus, columns), self.idf_ * self.chi2_
        cen = centrality(counts, corpus.document_offsets, importance, self.term_frequency)
        sim = title_similarity(corpus)
        table = self._measures.table(corpus, sim, cen)
        if training:
            self._measures.fit(corpus, table, *training)
        values = self._measures.values(corpus, table)
        score = sentence_score(sim, cen, self.k1, self.k2)
        for name, weight in self._measures.weights.items():
            score += weight * values[name]
        return columns, {"sim": sim, "cen": cen, **values, "score": score}

    def _weighted_frequencies(
        self, corpus: AnalysedCorpus, *training: np.ndarray
    ) -> sparse.csr_matrix:
        columns, values = self._score(corpus, *training)
        return in_column_order(weighted_term_frequency(corpus, columns, values["score"]))

    def _check_options(self) -> None:
        check_weight("k1", self.k1)
        check_weight("k2", self.k2)
        if self.n_features is not None:
            check_count("n_features", self.n_features)
        check_count("min_count", self.min_count)
        check_choice("term_frequency", self.term_frequency, TERM_FREQUENCIES)
        check_choice("weighting", self.weighting, WEIGHTINGS)
        check_choice("norm", self.norm, NORMS)


def _index_of(X: Any) -> pd.Index | None:
    return X.index if isinstance(X, pd.DataFrame | pd.Series) else None
