"""The analysed corpus: every document's sentences and terms, as a few flat arrays."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from sentweight.text.documents import Documents
from sentweight.text.offsets import lengths_of, offsets_of
from sentweight.text.sentences import SentenceKind, SplitText


@dataclass(frozen=True, eq=False, repr=False)
class AnalysedCorpus:
    """Documents as sentences of numbered terms. Index it like an array to choose documents.

    The terms of sentence ``s`` are ``term_ids[sentence_offsets[s]:sentence_offsets[s + 1]]``,
    and ``document_offsets`` divides the sentences among the documents in the same way.
    A document's first sentence is its title, even an empty one.
    """

    documents: Documents
    vocabulary: np.ndarray
    term_ids: np.ndarray
    sentence_offsets: np.ndarray
    document_offsets: np.ndarray
    spans: np.ndarray  # (start, end) in the title or the body; -1 from a user's analyzer
    kinds: np.ndarray  # SentenceKind
    preprocessor: Any = None

    def __len__(self) -> int:
        return len(self.document_offsets) - 1

    def __repr__(self) -> str:
        return (
            f"<AnalysedCorpus: {len(self):,} documents, {self.n_sentences:,} sentences, "
            f"{len(self.term_ids):,} terms>"
        )

    @property
    def shape(self) -> tuple[int]:
        """Lets scikit-learn's splitters treat the corpus as an array of documents."""
        return (len(self),)

    @property
    def n_sentences(self) -> int:
        return len(self.kinds)

    @property
    def is_title(self) -> np.ndarray:
        return self.kinds == SentenceKind.TITLE.value  # NumPy is slow to convert the member itself

    @property
    def is_field(self) -> np.ndarray:
        return self.kinds == SentenceKind.FIELD.value

    @property
    def sentence_documents(self) -> np.ndarray:
        """The document of each sentence."""
        return np.arange(len(self)).repeat(lengths_of(self.document_offsets))

    @property
    def token_sentences(self) -> np.ndarray:
        """The sentence of each of ``term_ids``."""
        return np.arange(self.n_sentences).repeat(lengths_of(self.sentence_offsets))

    def __getitem__(self, rows: Any) -> "AnalysedCorpus":
        rows = np.atleast_1d(np.arange(len(self))[rows])
        sentences, document_offsets = _gather(self.document_offsets, rows)
        chosen = self.with_sentences(sentences, document_offsets)
        return replace(chosen, documents=self.documents[rows])

    def with_sentences(
        self, sentences: np.ndarray, document_offsets: np.ndarray
    ) -> "AnalysedCorpus":
        """The given sentences, divided among documents by ``document_offsets``."""
        terms, sentence_offsets = _gather(self.sentence_offsets, sentences)
        return replace(
            self,
            term_ids=self.term_ids[terms],
            sentence_offsets=sentence_offsets,
            document_offsets=document_offsets,
            spans=self.spans[sentences],
            kinds=self.kinds[sentences],
        )

    def without(self, *kinds: SentenceKind) -> "AnalysedCorpus":
        """The same documents less their body sentences of these kinds."""
        kept = ~np.isin(self.kinds, kinds) | self.is_title
        return self.with_sentences(np.flatnonzero(kept), offsets_of(kept)[self.document_offsets])

    def sentence_terms(self) -> list[list[str]]:
        """The terms of each sentence."""
        terms, offsets = self.vocabulary[self.term_ids].tolist(), self.sentence_offsets.tolist()
        return [terms[offsets[s] : offsets[s + 1]] for s in range(self.n_sentences)]

    def sentence_table(self) -> pd.DataFrame:
        """One row a sentence: its document, place, kind, text and terms."""
        documents, terms = self.sentence_documents, self.sentence_terms()
        sources = np.where(
            self.is_title,
            self.documents.titles[documents],
            self.documents.bodies[documents],
        )
        texts = [
            source[start:end] if start >= 0 else " ".join(words)
            for source, (start, end), words in zip(sources, self.spans.tolist(), terms, strict=True)
        ]
        return pd.DataFrame(
            {
                "document": documents,
                "sentence": np.arange(self.n_sentences) - self.document_offsets[documents],
                "kind": np.array([kind.name.lower() for kind in SentenceKind])[self.kinds],
                "start": self.spans[:, 0],
                "end": self.spans[:, 1],
                "text": pd.Series(texts, dtype=object),  # Arrow strings refuse lone surrogates
                "terms": pd.Series(terms, dtype=object),
            }
        )


def number_keys(keys: Iterable[Hashable]) -> tuple[np.ndarray, np.ndarray]:
    """Each key's number, and the distinct keys in order of appearance."""
    numbers: dict[Hashable, int] = {}
    numbered = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)
    return numbered, np.fromiter(numbers, object, len(numbers))


def from_split(
    split: SplitText, vocabulary: np.ndarray, term_ids: np.ndarray, sentence_offsets: np.ndarray
) -> AnalysedCorpus:
    """The corpus of a split batch and its numbered terms."""
    return AnalysedCorpus(
        split.documents,
        vocabulary,
        term_ids,
        sentence_offsets,
        split.document_offsets,
        split.spans,
        split.kinds,
    )


def concatenate(batches: Iterable[AnalysedCorpus], documents: Documents) -> AnalysedCorpus:
    """One corpus with one vocabulary from the batches of ``documents``."""
    numbers: dict[str, int] = {}
    parts = []
    # Each batch's vocabulary is let go at once: together they would outweigh the corpus.
    for batch in batches:
        own = [numbers.setdefault(term, len(numbers)) for term in batch.vocabulary.tolist()]
        term_ids = np.array(own, np.int32)[batch.term_ids]
        parts.append(replace(batch, vocabulary=np.empty(0, object), term_ids=term_ids))
    return AnalysedCorpus(
        documents,
        np.fromiter(numbers, object, len(numbers)),
        np.concatenate([part.term_ids for part in parts]),
        offsets_of(np.concatenate([lengths_of(part.sentence_offsets) for part in parts])),
        offsets_of(np.concatenate([lengths_of(part.document_offsets) for part in parts])),
        np.concatenate([part.spans for part in parts]),
        np.concatenate([part.kinds for part in parts]),
    )


def _gather(offsets: np.ndarray, runs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions that make up the chosen runs, and the runs' offsets among those."""
    lengths = offsets[runs + 1] - offsets[runs]
    gathered = offsets_of(lengths)
    return np.repeat(offsets[runs] - gathered[:-1], lengths) + np.arange(gathered[-1]), gathered
