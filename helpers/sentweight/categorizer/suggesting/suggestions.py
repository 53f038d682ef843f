"""From documents and names to a table of suggestions."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sentweight.categorizer.self_training import margins, standardized
from sentweight.categorizer.sentences.window import window_texts
from sentweight.categorizer.suggesting.matching import Match, match_names
from sentweight.categorizer.suggesting.names import category_texts
from sentweight.categorizer.suggesting.pile import Pile
from sentweight.categorizer.suggesting.spreading import spread
from sentweight.indexing.counts import sum_by_category
from sentweight.indexing.encoder import Encoder
from sentweight.text import as_documents

_WORTH_OF_WORDS = 0.15  # in the match, beside the encoder
_DISCOUNT = 0.25  # of a name's mean cosine: a vague name is near to everything
_LEAST_SCORE = 1e-6  # a tie is still more than nothing


def suggest_labels(
    X: Any, categories: Iterable[str] | Mapping[str, str], encoder: Any = None
) -> pd.DataFrame:
    """Suggest a category for each document, from the categories' names alone.

    The documents that match a name seed its category, which then spreads to those that resemble
    them. So pass the whole pile at once. A name that matches nothing draws a warning.

    Parameters
    ----------
    X : documents
        In any of the usual forms. Labels in it are not read.
    categories : list or dict
        The names, or a dict from each name to a few words about it.
    encoder : str or object, optional
        As in :class:`TextCategorizer`. It also matches names by their meaning.

    Returns
    -------
    DataFrame
        Indexed like ``X``. ``suggested`` is a name; ``score`` is its lead over the next, which
        ranks the rows and is no probability; ``sentence`` is the one whose words speak most for
        it. A document of which nothing is known has ``None``, 0 and ``""``.

    Examples
    --------
    >>> texts = ["Hello. I was billed twice.", "My cards never arrived.", "Good morning"]
    >>> table = suggest_labels(texts, ["Billing", "card_arrival"])
    >>> table["suggested"].tolist()
    ['Billing', 'card_arrival', None]
    >>> table["sentence"].tolist()
    ['I was billed twice.', 'My cards never arrived.', '']
    """
    texts = category_texts(categories)
    names = np.array(list(texts), object)
    model = None if encoder is None else Encoder(encoder)
    if isinstance(X, pd.DataFrame):
        X = X.drop(columns="label", errors="ignore")
    documents = as_documents(X)
    if not len(documents):
        raise ValueError("There are no documents to suggest labels for.")

    # Match.
    pile = Pile(documents)
    match = match_names(pile, list(texts.values()))
    scores, embeddings = match.scores, None
    is_matched = np.asarray(scores.any(axis=0))
    if model is not None:
        embeddings = model.embed(window_texts(documents, model.window))
        scores = with_meaning(scores, embeddings, model.embed(list(texts.values())))
        is_matched[scores[scores.any(axis=1)].argmax(axis=1)] = True
    if not is_matched.all():
        unmatched = ", ".join(map(repr, names[~is_matched]))
        message = f"No document matches {unmatched}. Describe it in words that the documents use."
        warnings.warn(message, stacklevel=2)

    # Spread, and choose.
    guesses, leads = choose(scores, is_matched, pile, embeddings)
    is_known = leads > 0
    sentences = _best_sentences(pile, match, guesses, is_known)
    table = pd.DataFrame(
        {
            "suggested": pd.Series(np.where(is_known, names[guesses], None), dtype=object),
            "score": leads,
            "sentence": pd.Series(np.where(is_known, sentences, ""), dtype=object),
        }
    )
    return table.set_axis(X.index) if isinstance(X, pd.DataFrame | pd.Series) else table


def with_meaning(matches: np.ndarray, embeddings: np.ndarray, names: np.ndarray) -> np.ndarray:
    """The match by words, joined with that by embeddings. A blank document stays at 0."""
    cosines = embeddings @ names.T
    cosines -= _DISCOUNT * cosines.mean(axis=0) * embeddings.any(axis=1, keepdims=True)
    return standardized(cosines) + _WORTH_OF_WORDS * standardized(matches)


def choose(
    matches: np.ndarray, is_matched: np.ndarray, pile: Pile, embeddings: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """Each document's category, and its lead; 0 if nothing is known of the document."""
    is_known = matches.any(axis=1)
    rivals = np.flatnonzero(is_matched)
    if len(rivals) < 2:  # with no rival, a category would spread to every document
        return matches.argmax(axis=1), margins(matches)

    # Only shared terms carry a category. Two steps from a match, they reach nearly all of a pile.
    for _ in range(2):
        is_known |= pile.vectors @ (pile.vectors.T @ is_known) > 0
    rows = np.flatnonzero(is_known)
    known_embeddings = None if embeddings is None else embeddings[rows]
    scores = spread(matches[rows][:, rivals], pile.vectors[rows], known_embeddings)

    guesses, leads = np.zeros(len(matches), int), np.zeros(len(matches))
    guesses[rows] = rivals[scores.argmax(axis=1)]
    leads[rows] = margins(scores).clip(_LEAST_SCORE)
    return guesses, leads


def _best_sentences(
    pile: Pile, match: Match, guesses: np.ndarray, is_known: np.ndarray
) -> np.ndarray:
    """By the words of the suggested name, and then by the terms that mark its documents."""
    corpus = pile.corpus
    totals = sum_by_category(pile.vectors, guesses, is_known)
    purity = totals.multiply(1 / np.asarray(totals.sum(axis=0)).clip(1e-9))
    marks = pile.terms_of_words @ totals.sqrt().multiply(purity).T

    owners, token_sentences = corpus.sentence_documents, corpus.token_sentences
    token_guesses = guesses[owners][token_sentences]
    lengths = np.diff(corpus.sentence_offsets)

    def support(word_weights: sparse.csr_matrix) -> np.ndarray:
        if not len(corpus.term_ids):
            return np.zeros(corpus.n_sentences)
        by_word = word_weights.tocsr().sorted_indices()
        of_tokens = np.asarray(by_word[corpus.term_ids, token_guesses]).ravel()
        sums = np.bincount(token_sentences, of_tokens, corpus.n_sentences)
        return sums * np.sqrt(pile.sentence_weights / (lengths + 1))

    order = np.lexsort([lengths == 0, -support(marks), -support(match.word_weights), owners])
    best = corpus.with_sentences(order[corpus.document_offsets[:-1]], np.arange(len(corpus) + 1))
    return best.sentence_table()["text"].to_numpy()
