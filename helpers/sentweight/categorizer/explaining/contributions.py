"""A prediction's score, divided among the sentences and terms of the document."""

from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from sentweight.categorizer.features.records import Records
from sentweight.categorizer.features.terms import piece_texts, word_scripts
from sentweight.categorizer.features.vectorizer import Vectorized
from sentweight.categorizer.heads import Head
from sentweight.categorizer.model import Model
from sentweight.categorizer.scorers.words import WordScorer
from sentweight.text.scripts import Script

COLUMNS = [
    *("document", "predicted", "sentence", "kind", "start", "end", "text"),
    *("term", "contribution"),
]


class _Occurrences(NamedTuple):
    """Named terms at tokens of the corpus, and what each adds for a sentence weight of 1."""

    tokens: np.ndarray
    names: np.ndarray
    rates: np.ndarray


def contributions(model: Model, records: Records) -> pd.DataFrame:
    """A row for each distinct word and known pair of each sentence, and one for the intercept.

    Every scorer besides the words' has one row too. A document with several labels is gone
    through once for each, and one with none for its likeliest.
    """
    # Score the documents, and list the predictions to explain.
    words = model.words
    vectorized = words.vectorizer.vectorize(records)
    other_scores = {scorer.kind: scorer.score(records).scores for scorer in model.scorers[1:]}
    scores = sum(other_scores.values(), words.score_vectors(vectorized.vectors))
    documents, categories = _predictions(model.head, scores)

    # The rows that belong to no sentence.
    wholes = {"intercept": words.offsets(vectorized.vectors)} | other_scores
    whole_rows = [_whole_rows(kind, each[documents, categories]) for kind, each in wholes.items()]

    # From here on, "document" counts the predictions.
    if len(documents) > len(records):
        vectorized = words.vectorizer.vectorize(records[documents])
    table = pd.concat([_term_rows(words, vectorized, categories), *whole_rows])
    table = table.sort_values(["document", "contribution"], ascending=[True, False], kind="stable")
    table["predicted"] = model.head.classes[categories[table["document"]]]
    table["document"] = documents[table["document"]]
    return table[COLUMNS]


def _predictions(head: Head, scores: np.ndarray) -> tuple[np.ndarray, ...]:
    """The document and the category of each."""
    marks = head.decide(scores)
    likeliest = head.probabilities(scores).argmax(axis=1)
    marks[np.arange(len(marks)), likeliest] |= ~marks.any(axis=1)
    return np.nonzero(marks)


def _whole_rows(kind: str, values: np.ndarray) -> pd.DataFrame:
    rows = pd.DataFrame({"document": np.arange(len(values)), "contribution": values})
    rows = rows.assign(sentence=-1, kind=kind, start=0, end=0, text="", term="")
    return rows.astype({"text": object})


def _term_rows(words: WordScorer, vectorized: Vectorized, categories: np.ndarray) -> pd.DataFrame:
    """A term's part of the score is shared among its occurrences as their sentences weigh."""
    corpus = vectorized.corpus
    found = _occurrences(words, vectorized, categories)
    tokens, names, rates = map(np.concatenate, zip(*found, strict=True))
    sentences = corpus.token_sentences[tokens]
    rows = pd.DataFrame(
        {
            "row": sentences,
            "term": pd.Series(names, dtype=object),
            "contribution": rates * vectorized.sentence_weights[sentences],
        }
    )
    rows = rows.groupby(["row", "term"], sort=False, as_index=False).sum()
    return rows.join(corpus.sentence_table(), on="row")


def _occurrences(
    words: WordScorer, vectorized: Vectorized, categories: np.ndarray
) -> list[_Occurrences]:
    """Those of words with their pieces, and of known pairs.

    A run of a script without spaces is no word, so its known pieces are named instead.
    """
    corpus, columns, rules = vectorized.corpus, vectorized.columns, words.vectorizer.rules
    rates = _Rates(words, vectorized, categories)
    word_ids = corpus.term_ids
    spellings = corpus.vocabulary[word_ids]

    # Every piece of every token: its token, and its place among the vocabulary's pieces.
    pieces_of_word = np.diff(columns.piece_offsets)
    counts = pieces_of_word[word_ids]
    piece_tokens = np.repeat(np.arange(len(word_ids)), counts)
    shifts = columns.piece_offsets[word_ids + 1] - counts.cumsum()
    pieces = np.arange(len(piece_tokens)) + shifts[piece_tokens]
    of_pieces = rates.at(columns.pieces[pieces], piece_tokens)

    # A word stands for itself, its pieces, and its use in the title.
    in_title = corpus.is_title[corpus.token_sentences]
    of_words = rates.at(columns.words[word_ids])
    of_words += np.bincount(piece_tokens, of_pieces, len(word_ids))
    of_words += in_title * rates.at(columns.title_words[word_ids])

    # Korean is read by its pieces alone too, but it has spaces.
    scripts = word_scripts(corpus.vocabulary.tolist())
    is_run = rules.has_pieces_alone(scripts) & (scripts != Script.HANGUL) & (pieces_of_word > 0)
    piece_names = np.empty(len(columns.pieces), object)
    texts = chain(*piece_texts(corpus.vocabulary[is_run].tolist(), rules))
    piece_names[np.repeat(is_run, pieces_of_word)] = [text.strip() for text in texts]

    of_pairs = rates.at(columns.pairs)
    paired = np.flatnonzero(of_pairs)
    whole = np.flatnonzero(~is_run[word_ids])
    named = np.flatnonzero(is_run[word_ids[piece_tokens]] & (of_pieces != 0))
    return [
        _Occurrences(whole, spellings[whole], of_words[whole]),
        _Occurrences(paired, spellings[paired - 1] + " " + spellings[paired], of_pairs[paired]),
        _Occurrences(piece_tokens[named], piece_names[pieces[named]], of_pieces[named]),
    ]


class _Rates:
    """What each term of each document adds to its category's score, for each unit of its WTF."""

    def __init__(self, words: WordScorer, vectorized: Vectorized, categories: np.ndarray) -> None:
        vectors, corpus = vectorized.vectors, vectorized.corpus
        documents = np.repeat(np.arange(len(corpus)), np.diff(vectors.indptr))
        weights = words.weights.at(vectors.indices, categories[documents])
        rates = vectors.data.astype(float) * weights / vectorized.frequencies.data
        self._rates = np.append(rates, 0.0)  # last: of an unknown term
        self._stride = vectors.shape[1] + 1
        self._cells = pd.Index(documents * self._stride + vectors.indices)
        self._token_documents = corpus.sentence_documents[corpus.token_sentences]

    def at(self, columns: np.ndarray, tokens: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Of a term at each of these tokens."""
        cells = self._token_documents[tokens] * self._stride + columns
        return self._rates[self._cells.get_indexer(cells)]
