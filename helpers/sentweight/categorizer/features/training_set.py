"""A training corpus with its lexicon, ready to be vectorized for any fold and design."""

import ctypes
import platform
import warnings
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse

from sentweight._parallel import side_by_side
from sentweight.categorizer.design import Concentration, Design
from sentweight.categorizer.familiarity import signs_of_words
from sentweight.categorizer.features.scaling import Scaling, find_paddings
from sentweight.categorizer.features.term_statistics import (
    concentrations,
    inverse_frequencies,
    row_sums,
)
from sentweight.categorizer.features.terms import Family, Lexicon, Terms, find_terms
from sentweight.categorizer.features.vectorizer import Vectorizer
from sentweight.categorizer.heads.targets import Targets
from sentweight.categorizer.sentences.measuring import (
    Guidance,
    Measured,
    extend_measures,
    learn_measures,
)
from sentweight.categorizer.sentences.weighting import MeasureWeights, sentence_weights
from sentweight.text import AnalysedCorpus, SentenceKind
from sentweight.text.offsets import offsets_of
from sentweight.validation.threads import find_threads

MOST_TERMS = 2_000_000
_MOST_TO_KEEP = 30_000_000  # entries; a larger matrix is counted again, so that it exists once
_FEWEST_DOCUMENTS = np.array([1 + (family in (Family.PAIR, Family.FIELD)) for family in Family])


class TrainingSet:
    """Keeps the terms that enough documents hold; past the limit, the commonest of them.

    Its sentences are measured by the user's guidance. A corpus that adds unlabelled documents to
    a training set's is given what was measured there instead.
    """

    def __init__(
        self,
        corpus: AnalysedCorpus,
        targets: Targets,
        design: Design,
        guidance: Guidance | Measured,
        fewest_documents: int = 1,
    ) -> None:
        self.corpus = corpus
        self.targets = targets
        self.rules = design.rules
        self._fewest_documents = _FEWEST_DOCUMENTS.clip(fewest_documents)  # by family

        # Find the threads, and the candidate terms. Keep those that enough documents hold.
        self.threads, found = side_by_side(
            partial(find_threads, corpus, targets.strata + 1), partial(_candidates, corpus, design)
        )
        candidates, columns, counts = found
        kept = _commonest(counts, counts >= self._fewest_documents[candidates.families])
        self.lexicon = Lexicon(candidates.keys[kept])
        self._document_counts = counts[kept]
        self.idf = inverse_frequencies(self._document_counts, len(corpus))

        # Number the columns again, without the others.
        new_columns = np.full(len(candidates) + 1, -1, np.int32)
        new_columns[kept] = np.arange(len(kept))
        self.columns = columns.converted(new_columns.__getitem__)

        # Measure the sentences.
        word_idf = self.idf[self.columns.words]
        if isinstance(guidance, Measured):
            self.measured = extend_measures(guidance, corpus, word_idf)
        else:
            self.measured = learn_measures(corpus, word_idf, guidance, targets.strata, self.threads)

        # Every trial of a design asks for these again.
        self._signs_by_rows: dict[bytes, np.ndarray] = {}
        self._frequencies_by_weights: dict[frozenset[tuple[str, float]], sparse.csr_matrix] = {}
        self._factors_by_rows: dict[tuple[bytes, Concentration | None], np.ndarray] = {}

    def vectorize(self, seen: np.ndarray, design: Design) -> tuple[Vectorizer, sparse.csr_matrix]:
        """The vectorizer that the ``seen`` rows teach, and every document's vector by it."""
        frequencies = self._frequencies(design.weights)
        key = seen.tobytes(), design.concentration
        if key not in self._factors_by_rows:
            self._factors_by_rows[key] = self._factors(frequencies, seen, design)
        factors = self._factors_by_rows[key]

        families = self.lexicon.families
        paddings = find_paddings(frequencies, seen, factors, families)
        scaling = Scaling(factors, np.array(design.family_lengths), paddings)
        vectorizer = Vectorizer(
            self.rules, self.measured.measurer, design.weights, self.lexicon, self.idf, scaling
        )
        is_large = frequencies.nnz > _MOST_TO_KEEP
        if is_large:
            _release_freed_memory()  # before the SVM adds its tables
        return vectorizer, scaling.vectors(frequencies, families, overwrite=is_large)

    def marked_copies(
        self, rows: np.ndarray, scaling: Scaling
    ) -> tuple[np.ndarray, sparse.csr_matrix]:
        """Those of the rows that have marks, and the vectors of their marked sentences alone."""
        marks = self.measured.marks
        marked = np.intersect1d(rows, self.corpus.sentence_documents[marks])
        frequencies = self.columns.frequencies(self.corpus, len(self.lexicon), marks.astype(float))
        return marked, scaling.vectors(frequencies[marked], self.lexicon.families)

    def has(self, family: Family) -> bool:
        """Whether this family has a term for every other document, or more."""
        held = self._document_counts[self.lexicon.families == family].sum()
        return 2 * held > len(self.corpus)

    def part(self, rows: np.ndarray) -> tuple[AnalysedCorpus, Terms]:
        """Some of the documents, and their terms as columns."""
        # The pairs stand one to a word, so they are picked as the words are.
        pairs = replace(self.corpus, term_ids=self.columns.pairs)[rows].term_ids
        return self.corpus[rows], replace(self.columns, pairs=pairs)

    def held_out_signs(self, rows: np.ndarray) -> np.ndarray:
        """The signs of familiarity that these rows would have, had they not been in training."""
        key = rows.tobytes()
        if key not in self._signs_by_rows:
            part, columns = self.part(rows)
            own_counts = _document_counts(part, columns, len(self.lexicon))
            fewest = self._fewest_documents[self.lexicon.families]
            is_known = self._document_counts - own_counts >= fewest
            self._signs_by_rows[key] = signs_of_words(part, columns, is_known, self.idf)
        return self._signs_by_rows[key]

    def _factors(
        self, frequencies: sparse.csr_matrix, seen: np.ndarray, design: Design
    ) -> np.ndarray:
        """Each term's idf · √concentration in these rows; 0 if they would not have kept it."""
        is_seen = np.bincount(seen, minlength=len(self.corpus))

        # The unseen rows are the fewer, so their counts are taken off the whole corpus's.
        unseen = row_sums(sparse.csr_matrix(is_seen == 0), frequencies, presence=True)
        counts = self._document_counts - unseen.toarray()[0].astype(int)
        factors = inverse_frequencies(counts, len(seen))[:-1]

        if design.concentration:
            # A thread has one vote: its documents repeat one another's words.
            votes = is_seen / np.bincount(self.threads)[self.threads]
            by_category = self.targets.totals(frequencies, votes, presence=True).T
            smoothing, least = design.concentration
            found = concentrations(by_category, self.targets.sizes(votes), smoothing)
            factors *= np.sqrt(found + least)
        return factors * (counts >= _FEWEST_DOCUMENTS[self.lexicon.families])

    def _frequencies(self, weights: MeasureWeights) -> sparse.csr_matrix:
        """Each document's weighted term frequencies."""
        key = frozenset(weights.items())
        kept = self._frequencies_by_weights
        if key in kept:
            return kept[key]
        frequencies = self._count(sentence_weights(self.corpus, self.measured.values, weights))
        if frequencies.nnz * (len(kept) + 1) > _MOST_TO_KEEP:
            kept.clear()
        if frequencies.nnz <= _MOST_TO_KEEP:
            kept[key] = frequencies
        return frequencies

    def _count(self, of_sentences: np.ndarray) -> sparse.csr_matrix:
        """Each block goes straight to its place: to stack them would take twice the memory."""
        size, width = self._document_counts.sum(), len(self.lexicon)
        if size > _MOST_TO_KEEP:
            _release_freed_memory()
        values, indices = np.empty(size, np.float32), np.empty(size, np.int32)
        lengths, end = [], 0
        for block in self.columns.frequencies_in_blocks(self.corpus, width, of_sentences):
            values[end : end + block.nnz] = block.data
            indices[end : end + block.nnz] = block.indices
            lengths.append(np.diff(block.indptr))
            end += block.nnz
        offsets = offsets_of(np.concatenate(lengths))
        return sparse.csr_matrix((values, indices, offsets), (len(self.corpus), width))


def _candidates(corpus: AnalysedCorpus, design: Design) -> tuple[Lexicon, Terms, np.ndarray]:
    """The keys of the families in use, less the pairs that occur only once.

    With them, the corpus's terms as their columns, and how many documents hold each.
    """
    terms = find_terms(corpus, design.rules)
    pairs = _repeated(terms.pairs) if design.pairs else terms.pairs[:0]
    titles = corpus.without(*SentenceKind)
    title_words = terms.title_words[titles.term_ids]
    keys = np.sort(np.concatenate([terms.words, pairs, terms.pieces, title_words]))
    keys = keys[np.array(design.family_lengths)[Lexicon(keys).families] > 0]
    is_new = np.diff(keys, prepend=np.uint64(0)) > 0
    candidates = Lexicon(keys[is_new])
    columns = candidates.columns(terms)
    del terms  # eight bytes for each word of the corpus
    return candidates, columns, _document_counts(corpus, columns, len(candidates))


def _repeated(keys: np.ndarray) -> np.ndarray:
    """Each key that occurs more than once."""
    keys = np.sort(keys)
    is_second = keys[1:] == keys[:-1]
    is_second[1:] &= ~is_second[:-1]
    return keys[1:][is_second]


def _commonest(counts: np.ndarray, is_eligible: np.ndarray) -> np.ndarray:
    """The eligible columns, up to the limit."""
    eligible = np.flatnonzero(is_eligible)
    if len(eligible) <= MOST_TERMS:
        return eligible
    message = f"Of {len(eligible):,} terms, the model keeps the commonest {MOST_TERMS:,}."
    warnings.warn(message, stacklevel=5)
    return np.sort(eligible[np.argsort(-counts[eligible], kind="stable")[:MOST_TERMS]])


def _release_freed_memory() -> None:
    """glibc keeps what the threads have freed, though a large matrix can use none of it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _document_counts(corpus: AnalysedCorpus, columns: Terms, width: int) -> np.ndarray:
    counts = np.zeros(width, np.int64)
    for block in columns.frequencies_in_blocks(corpus, width, np.ones(corpus.n_sentences)):
        np.add.at(counts, block.indices, 1)
    return counts
