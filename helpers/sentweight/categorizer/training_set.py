"""A labelled corpus with its lexicon, ready to be indexed in several ways."""

import numpy as np
from scipy import sparse

from sentweight.categorizer.design import Design
from sentweight.categorizer.frequencies import SentenceWeighting, weighted_frequencies
from sentweight.categorizer.inner_split import find_threads
from sentweight.categorizer.scaling import Scaling, find_paddings
from sentweight.categorizer.term_statistics import (
    category_totals,
    concentrations,
    inverse_frequencies,
)
from sentweight.categorizer.terms import Family, Lexicon, Terms, find_terms
from sentweight.text import AnalysedCorpus, SentenceKind

MOST_TERMS, MOST_WEIGHTS = 2_000_000, 2**25
_FEWEST_HOLDERS = np.array([2 if family == Family.PAIR else 1 for family in Family])


class TrainingSet:
    """Keeps the terms that enough documents hold; past the limits, the commonest of them."""

    def __init__(self, corpus: AnalysedCorpus, categories: np.ndarray, design: Design) -> None:
        self.corpus, self.categories = corpus, categories
        self.threads = find_threads(corpus.documents)
        terms = find_terms(corpus, design.piece_lengths)
        found = _candidates(corpus, terms, design)
        columns, once = found.columns(terms), np.ones(corpus.n_sentences)
        held = weighted_frequencies(corpus, columns, once, len(found)).indices
        holders = np.zeros(len(found), np.int64)
        np.add.at(holders, held, 1)  # bincount would first copy them all to 64 bits
        kept = np.flatnonzero(holders >= _FEWEST_HOLDERS[found.families])
        if len(kept) > (most := min(MOST_TERMS, MOST_WEIGHTS // (categories.max() + 1))):
            kept = np.sort(kept[np.argsort(-holders[kept], kind="stable")[:most]])
        self.lexicon = Lexicon(found.keys[kept])
        self.idf = inverse_frequencies(holders[kept], len(corpus))
        self._columns = self.lexicon.columns(terms)
        self._weighting: SentenceWeighting | None = None
        self._weighted(design.weighting)

    def _weighted(self, weighting: SentenceWeighting) -> sparse.csr_matrix:
        """WTF of every document. The last matrix is kept, as the next call often wants it."""
        if weighting != self._weighting:
            weights = weighting.weights(self.corpus, self.idf[self._columns.words])
            self._weighting, self._frequencies = weighting, sparse.csr_matrix((0, 0))
            width = len(self.lexicon)
            self._frequencies = weighted_frequencies(self.corpus, self._columns, weights, width)
        return self._frequencies

    def index(
        self, design: Design, rows: np.ndarray, factors: np.ndarray
    ) -> tuple[Scaling, sparse.csr_matrix]:
        """The scaling that these rows teach, and every document's vector by it."""
        frequencies, families = self._weighted(design.weighting), self.lexicon.families
        lengths = np.array(design.family_lengths) / np.linalg.norm(design.family_lengths)
        scaling = Scaling(factors, lengths, find_paddings(frequencies, rows, factors, families))
        return scaling, scaling.vectors(frequencies, families)

    def factors(self, rows: np.ndarray, concentration: bool) -> np.ndarray:
        """Each term's idf · √concentration in these rows; 0 if they would not have kept it."""
        votes = np.ones(len(self.corpus), np.float32)
        in_all = category_totals(self._frequencies, rows, 0 * self.categories, votes)[:, 0]
        factors = inverse_frequencies(in_all, len(rows))[:-1]
        if concentration:
            # A thread has one vote: its documents repeat one another's words.
            votes /= np.bincount(self.threads)[self.threads]
            holders = category_totals(self._frequencies, rows, self.categories, votes)
            sizes = np.bincount(self.categories[rows], votes[rows], holders.shape[1])
            factors *= np.sqrt(concentrations(holders, sizes))
        return factors * (in_all >= _FEWEST_HOLDERS[self.lexicon.families])


def _candidates(corpus: AnalysedCorpus, terms: Terms, design: Design) -> Lexicon:
    """The keys of the families in use, less the pairs that occur only once."""
    pairs = np.sort(terms.pairs) if design.pairs else terms.pairs[:0]
    title_ids = corpus.without(*SentenceKind).term_ids
    families = terms.words, pairs[1:][pairs[1:] == pairs[:-1]], terms.pieces
    keys = zip((*families, terms.title_words[title_ids]), design.family_lengths, strict=True)
    used = np.sort(np.concatenate([family for family, length in keys if length]))
    return Lexicon(used[np.diff(used, prepend=np.uint64(0)) > 0])
