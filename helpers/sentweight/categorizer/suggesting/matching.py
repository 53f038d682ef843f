"""How well each document's words match each category's name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import norm

from sentweight.categorizer.suggesting.pile import Pile, are_syllabic, idf, stem, tf_idf
from sentweight.text import analyse_words

_SAME, _INFLECTED, _RELATED = 1.0, 0.7, 0.4  # as "medicine", "medicines" and "medical" are
_SHORTEST_ROOT = 4  # letters; of a document's word one more, or "came" would match "camera"
_PADDING = 0.3  # of a usual document's length, so that one word is no perfect match
# Stop lists are too long for names: they hold "top up", "interest", "fire" and "bill".
_FUNCTION_WORDS = (
    "a an the and or of for to in on at by with from about as is are be i my our your s t etc "
    "및 등 또는 관련 대한 관한 그리고"
)
_PARTICLES = (
    "이 가 은 는 을 를 의 에 와 과 도 만 로 으로 에서 에는 이나 나 랑 이랑 들 들이 들은 들을 "
    "부터 까지 보다 처럼 이다 입니다 이요 요"
)


class Match(NamedTuple):
    scores: np.ndarray  # documents by categories; 0 where no word matches
    word_weights: sparse.csr_matrix  # the pile's words by categories


def match_names(pile: Pile, texts: Sequence[str]) -> Match:
    """Much like a cosine of TF-IDF vectors, in which a word also counts for its relatives."""
    words_of_names = list(map(_content_words, texts))
    name_words = sorted({word for words in words_of_names for word in words})
    likeness = _likeness(pile, name_words)
    counts = pile.counts @ likeness

    # Dividing by the whole length would punish a name for each word that describes it.
    names = np.array([[word in words for words in words_of_names] for word in name_words], float)
    names = names.reshape(len(name_words), len(texts))
    names *= (idf(counts) * (counts.getnnz(axis=0) > 0))[:, None]
    names /= np.sqrt(np.linalg.norm(names, axis=0)).clip(1e-9)

    lengths = norm(tf_idf(pile.counts), axis=1)
    padded_lengths = (lengths + _PADDING * np.median(lengths)).clip(1e-9)
    scores = tf_idf(counts) @ names / padded_lengths[:, None]
    return Match(scores, likeness @ sparse.csr_matrix(names))


def _content_words(text: str) -> set[str]:
    words = set(analyse_words([text], by_script=True).vocabulary)
    return words.difference(_FUNCTION_WORDS.split()) or words


def _likeness(pile: Pile, name_words: list[str]) -> sparse.csr_matrix:
    """The pile's words by the names' words."""
    by_opening = defaultdict(list)
    for row in np.flatnonzero(~pile.is_syllabic).tolist():
        by_opening[pile.stems[row][:2]].append(row)
    syllabic_rows = np.flatnonzero(pile.is_syllabic).tolist()

    likeness = sparse.dok_matrix((len(pile.words), len(name_words)), dtype=np.float32)
    for column, is_syllabic in enumerate(are_syllabic(name_words)):
        word = name_words[column]
        if is_syllabic:
            relatives = _relatives_by_syllables(word, pile, syllabic_rows)
        else:
            relatives = _relatives_by_stem(word, pile, by_opening[stem(word)[:2]])
        for row, degree in relatives:
            likeness[row, column] = degree
    return likeness.tocsr()


def _relatives_by_stem(word: str, pile: Pile, rows: list[int]) -> Iterator[tuple[int, float]]:
    own = stem(word)
    for row in rows:
        other = pile.stems[row]
        if other == own:
            yield row, _SAME if pile.words[row] == word else _INFLECTED
        elif len(other) > _SHORTEST_ROOT and other[:_SHORTEST_ROOT] == own[:_SHORTEST_ROOT]:
            # Long words may differ in a last letter, as inflections do in other languages.
            shorter = min(len(own), len(other))
            root = shorter - 1 if shorter > 6 else shorter
            if own[:root] == other[:root]:
                yield row, _RELATED


def _relatives_by_syllables(word: str, pile: Pile, rows: list[int]) -> Iterator[tuple[int, float]]:
    """Two syllables are a word wherever they stand; one of Hangul, only before a particle."""
    if len(word) == 1 and "가" <= word <= "힣":
        forms = {word, *(word + particle for particle in _PARTICLES.split())}
        yield from ((row, _SAME) for row in rows if pile.words[row] in forms)
        return
    # A longer word may be a compound, or have a particle of its own.
    head = word[:2]
    tail = word[2:] if len(word) == 4 else head
    for row in rows:
        other = pile.words[row]
        if word in other:
            yield row, _SAME
        elif head in other or tail in other:
            yield row, _RELATED
