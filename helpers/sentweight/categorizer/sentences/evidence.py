"""What a sentence that decides a label looks like: a logistic regression on its terms and place."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sentweight._parallel import map_in_threads
from sentweight.categorizer.features.terms import BY_SCRIPT, Lexicon, find_terms
from sentweight.categorizer.sentences.weighting import plain_measures
from sentweight.text import AnalysedCorpus, SentenceKind

PLACE_FEATURES = (
    "title",
    "opening",
    "ending",
    "sim",
    "quote",
    "attribution",
    "signature",
    "length",
)
N_FOLDS = 5
_FEWEST_SENTENCES = 3  # that hold a term
_COST = 0.25
_LENGTH_POWER = 0.25  # a sentence's terms are divided by their number to this power


@dataclass(frozen=True, eq=False)
class EvidenceModel:
    lexicon: Lexicon
    coefficients: np.ndarray  # of the terms, then of PLACE_FEATURES, and last the intercept

    def probabilities(self, corpus: AnalysedCorpus) -> np.ndarray:
        """That people would mark each sentence."""
        features = _features(corpus, self.lexicon)
        return _probabilities(features, self.coefficients) * _has_text(corpus)


def learn_evidence(
    corpus: AnalysedCorpus, marks: np.ndarray, threads: np.ndarray
) -> tuple[EvidenceModel, np.ndarray]:
    """The model, and each sentence's probability by a model that never saw its thread's marks.

    A document with no mark teaches nothing. The marked threads are dealt into folds, and the
    model is the mean of the folds' models.
    """
    documents = corpus.sentence_documents
    has_text = _has_text(corpus)
    marked_documents = np.unique(documents[marks])
    is_example = np.isin(documents, marked_documents) & has_text
    lexicon = _common_terms(corpus[marked_documents])
    features = _features(corpus, lexicon)

    marked_threads = np.unique(threads[marked_documents])
    thread_folds = np.full(threads.max() + 1, -1)
    thread_folds[marked_threads] = np.arange(len(marked_threads)) % N_FOLDS
    folds = thread_folds[threads][documents]

    def fit_without(fold: int) -> np.ndarray:
        rows = is_example & (folds != fold)
        return _regress(features[rows], marks[rows])

    by_fold = list(map_in_threads(fit_without, range(folds.max() + 1)))
    model = EvidenceModel(lexicon, np.mean(by_fold, axis=0).astype(np.float32))
    probabilities = _probabilities(features, model.coefficients)
    for fold, coefficients in enumerate(by_fold):
        probabilities[folds == fold] = _probabilities(features[folds == fold], coefficients)
    return model, probabilities * has_text


def _common_terms(corpus: AnalysedCorpus) -> Lexicon:
    terms = find_terms(corpus.without(SentenceKind.FIELD), BY_SCRIPT)
    keys = np.unique(np.concatenate([terms.words, terms.pairs, terms.pieces]))
    every = Lexicon(keys[keys > 0])
    counts = every.columns(terms).sentence_counts(corpus.without(SentenceKind.FIELD), len(every))
    return Lexicon(every.keys[counts.getnnz(axis=0) >= _FEWEST_SENTENCES])


def _features(corpus: AnalysedCorpus, lexicon: Lexicon) -> sparse.csr_matrix:
    terms = lexicon.columns(find_terms(corpus, BY_SCRIPT)).sentence_counts(corpus, len(lexicon))
    n_terms = np.diff(terms.indptr)
    terms.data[:] = np.repeat(n_terms.clip(1) ** -_LENGTH_POWER, n_terms)
    place = plain_measures(corpus) | {"length": np.log1p(np.diff(corpus.sentence_offsets)) / 3}
    columns = np.column_stack([place[name] for name in PLACE_FEATURES])
    return sparse.hstack([terms, sparse.csr_matrix(columns)], "csr", np.float32)


def _regress(features: sparse.csr_matrix, marks: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    if marks.all():  # or there are none: nothing tells the sentences apart
        return np.zeros(features.shape[1] + 1)
    regression = LogisticRegression(C=_COST, tol=1e-4, max_iter=300).fit(features, marks)
    return np.append(regression.coef_[0], regression.intercept_)


def _probabilities(features: sparse.csr_matrix, coefficients: np.ndarray) -> np.ndarray:
    log_odds = features @ coefficients[:-1].astype(float) + coefficients[-1]
    return (1 + np.tanh(log_odds / 2)) / 2


def _has_text(corpus: AnalysedCorpus) -> np.ndarray:
    return (np.diff(corpus.sentence_offsets) > 0) & ~corpus.is_field
