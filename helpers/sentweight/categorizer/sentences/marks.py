"""The passages that people quoted as evidence, and the sentences in which they stand."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from sentweight.text import AnalysedCorpus, SentenceKind, analyse_words

_ROWS_SHOWN = 10


def read_passages(X: Any, column: str) -> pd.Series:
    """A tuple of passages for each document, indexed like ``X``."""
    columns = list(X.columns) if isinstance(X, pd.DataFrame) else []
    if columns.count(column) != 1:
        raise ValueError(
            f"For evidence={column!r}, X must be a DataFrame with that column; it has {columns}."
        )
    return pd.Series([_passages(cell) for cell in X[column].tolist()], X.index, object)


def find_marks(corpus: AnalysedCorpus, passages: pd.Series) -> np.ndarray:
    """Which sentences a passage of their document touches. Only words count, in any case.

    >>> corpus = analyse_words([("Oil", "Hello there. It leaks, badly! Why?")], by_script=True)
    >>> find_marks(corpus, pd.Series([("LEAKS badly",)])).tolist()
    [False, False, True, False]
    """
    quoted = analyse_words([passage for each in passages for passage in each], by_script=True)
    owners = np.repeat(np.arange(len(passages)), passages.map(len).to_numpy(int))
    marks = np.zeros(corpus.n_sentences, bool)
    unfound = []
    for number, document in enumerate(owners.tolist()):
        first, end = corpus.document_offsets[document : document + 2]
        if number == 0 or document != owners[number - 1]:
            texts = [_Text(corpus, document, space) for space in (" ", "")]
        # A quotation may start inside a word, as it must in a script that has no spaces.
        words = _words(quoted, number)
        found = texts[0].sentences_of(words) or texts[1].sentences_of(words)
        marks[first:end][found] = True
        if words and not found:  # a passage such as "(!)" has nothing to look for
            unfound.append(document)
    if unfound:
        warn_of_unfound(passages.index[unfound])
    return marks


def warn_of_unfound(rows: pd.Index) -> None:
    """``rows`` has the row of each passage that is not in its document."""
    distinct = sorted(set(rows), key=lambda row: (len(str(row)), str(row)))
    shown = ", ".join(map(str, distinct[:_ROWS_SHOWN]))
    more = f" and {len(distinct) - _ROWS_SHOWN:,} more" if len(distinct) > _ROWS_SHOWN else ""
    warnings.warn(
        f"Passages of evidence that are not in their document are left out: {len(rows):,}, in "
        f"row{'s' * (len(distinct) > 1)} {shown}{more}. Quote them word for word.",
        stacklevel=6,
    )


class _Text:
    """One document's words, with ``space`` around each."""

    def __init__(self, corpus: AnalysedCorpus, document: int, space: str) -> None:
        first, end = corpus.document_offsets[document : document + 2]
        end = first + np.count_nonzero(corpus.kinds[first:end] != SentenceKind.FIELD)
        offsets = corpus.sentence_offsets[first : end + 1]
        words = corpus.vocabulary[corpus.term_ids[offsets[0] : offsets[-1]]].tolist()
        self._space = space
        self._text = space + "".join(word + space for word in words)
        word_ends = np.cumsum([0, *(len(word) + len(space) for word in words)])
        self._sentence_ends = word_ends[offsets[1:] - offsets[0]]

    def sentences_of(self, words: list[str]) -> list[int]:
        """The sentences that any occurrence of these words touches."""
        passage = "".join(word + self._space for word in words)
        sentences: list[int] = []
        for start in self._starts(self._space + passage) if words else ():
            places = [start, start + len(passage) - 1]
            first, last = np.searchsorted(self._sentence_ends, places, "right")
            sentences += range(first, last + 1)
        return sentences

    def _starts(self, passage: str) -> Iterator[int]:
        start = self._text.find(passage)
        while start >= 0:
            yield start
            start = self._text.find(passage, start + len(passage) - len(self._space))


def _words(corpus: AnalysedCorpus, document: int) -> list[str]:
    start, stop = corpus.sentence_offsets[corpus.document_offsets[document : document + 2]]
    return corpus.vocabulary[corpus.term_ids[start:stop]].tolist()


def _passages(cell: Any) -> tuple[str, ...]:
    if isinstance(cell, dict | bytes):
        raise ValueError(f"Evidence must be text or a list of texts, not {type(cell).__name__}.")
    if pd.api.types.is_list_like(cell):
        return tuple(sorted(passage for each in cell for passage in _passages(each)))
    lines = [] if pd.isna(cell) else str(cell).splitlines()
    return tuple(sorted(line for line in lines if line.strip()))
