"""Brill's tagger over a whole batch at once. ``reference.py`` says the same thing readably."""

from collections.abc import Sequence
from itertools import chain, islice

import numpy as np

from sentweight._parallel import compiled
from sentweight.text import glyphs
from sentweight.text.english.rules import REACH, UNKNOWN_WORD_TESTS
from sentweight.text.english.tables import (
    BOUNDARY_CUE,
    BOUNDARY_TAG,
    FOREIGN_WORD,
    NO_TAG,
    NOUN,
    PROPER_NOUN,
    brill_tables,
)
from sentweight.text.fingerprints import (
    extend,
    fingerprint_of,
    lay_out,
    lower_fingerprint_of,
    slot_of,
)
from sentweight.text.offsets import offsets_of
from sentweight.text.tokens import Tokens, number_tokens

_RIGHT_OF, _LEFT_OF, _CHARACTER, _SUFFIX, _PREFIX, _LESS_SUFFIX, _LESS_PREFIX, _PLUS_SUFFIX = range(
    len(UNKNOWN_WORD_TESTS)
)
_OTHER, _CAPITALISED, _LONG_LOWER_CASE = range(3)


def tag_sentences(
    sentences: Sequence[Sequence[str]], restore_case: bool = False
) -> list[list[str]]:
    """The tags of already tokenised sentences.

    >>> tag_sentences([["The", "drive", "failed"], ["Drive", "it"]])[0]
    ['DT', 'NN', 'VBD']
    """
    lengths = [len(sentence) for sentence in sentences]
    tokens = number_tokens(*lay_out(list(chain.from_iterable(sentences))), offsets_of(lengths))
    names = brill_tables().tag_names
    tags = (names[tag] for tag in tag_tokens(tokens, restore_case).tolist())
    return [list(islice(tags, length)) for length in lengths]


def tag_tokens(tokens: Tokens, restore_case: bool) -> np.ndarray:
    """The tag number of each token."""
    tables = brill_tables()
    words = (tokens.codes, tokens.word_starts, tokens.word_ends)
    entries = _look_up(*words, tables.keys, tables.tags, tables.cues, restore_case)
    tags, cues, places = _lay_out_sentences(tokens.word_ids, tokens.sentence_offsets, entries)
    _guess_unknown(
        *words,
        tokens.word_ids,
        places,
        tags,
        cues,
        tables.keys,
        tables.tags,
        tables.unknown_rules,
        tables.affixes,
        tables.last_neighbour_cue,
    )
    _apply_context_rules(tags, cues, tables.context_rules)
    return tags[places]


@compiled
def _look_up(
    codes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    keys: np.ndarray,
    slot_tags: np.ndarray,
    slot_cues: np.ndarray,
    restore_case: bool,
) -> np.ndarray:
    """For each distinct word: tag and cue in prose, tag and cue in a headline, and its shape."""
    entries = np.zeros((len(starts), 5), np.uint8)
    for word in range(len(starts)):
        start, end = starts[word], ends[word]
        prose = headline = slot_of(keys, fingerprint_of(codes, start, end))
        if restore_case:
            lower = slot_of(keys, lower_fingerprint_of(codes, start, end))
            # DOS is not the Spanish "dos".
            if slot_tags[lower] != NO_TAG and slot_tags[lower] != FOREIGN_WORD:
                headline = lower
                prose = lower if slot_tags[prose] == NO_TAG else prose
        entries[word, 0], entries[word, 1] = slot_tags[prose], slot_cues[prose]
        entries[word, 2], entries[word, 3] = slot_tags[headline], slot_cues[headline]
        if end > start and glyphs.CAPITAL_A <= codes[start] <= glyphs.CAPITAL_Z:
            entries[word, 4] = _CAPITALISED
        elif end - start > 3 and glyphs.SMALL_A <= codes[start] <= glyphs.SMALL_Z:
            entries[word, 4] = _LONG_LOWER_CASE
    return entries


@compiled
def _lay_out_sentences(
    word_ids: np.ndarray, offsets: np.ndarray, entries: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Tags and cues in one row, with boundaries around each sentence, and each token's place."""
    size = len(word_ids) + REACH * len(offsets) + REACH
    tags, cues = np.full(size, BOUNDARY_TAG, np.uint8), np.full(size, BOUNDARY_CUE, np.uint8)
    places = np.empty(len(word_ids), np.int64)
    for sentence in range(len(offsets) - 1):
        capitalised = 0
        for token in range(offsets[sentence], offsets[sentence + 1]):
            if entries[word_ids[token], 4] == _LONG_LOWER_CASE:
                capitalised = 0
                break
            capitalised += entries[word_ids[token], 4] == _CAPITALISED
        for token in range(offsets[sentence], offsets[sentence + 1]):
            column = 2 if capitalised >= 3 or token == offsets[sentence] else 0
            place = places[token] = token + REACH * (sentence + 1)
            tags[place] = entries[word_ids[token], column]
            cues[place] = entries[word_ids[token], column + 1]
    return tags, cues, places


@compiled
def _guess_unknown(
    codes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    word_ids: np.ndarray,
    places: np.ndarray,
    tags: np.ndarray,
    cues: np.ndarray,
    keys: np.ndarray,
    slot_tags: np.ndarray,
    rules: np.ndarray,
    affixes: np.ndarray,
    last_neighbour_cue: int,
) -> None:
    guessed = np.zeros(len(starts), np.uint8)  # each word's tag where its neighbours play no part
    for token in range(len(word_ids)):
        place, word = places[token], word_ids[token]
        if tags[place] != NO_TAG:
            continue
        before, after = cues[place - 1], cues[place + 1]
        alone = not (0 < before <= last_neighbour_cue or BOUNDARY_CUE < after <= last_neighbour_cue)
        if alone and guessed[word] != NO_TAG:
            tags[place] = guessed[word]
            continue
        start, end = starts[word], ends[word]
        tag = (
            PROPER_NOUN
            if end > start and glyphs.CAPITAL_A <= codes[start] <= glyphs.CAPITAL_Z
            else NOUN
        )
        for rule in range(len(rules)):
            if rules[rule, 0] != NO_TAG and rules[rule, 0] != tag:
                continue
            test, affix, length = rules[rule, 2], rules[rule, 4], rules[rule, 5] - rules[rule, 4]
            if test <= _LEFT_OF:
                passes = (before if test == _RIGHT_OF else after) == rules[rule, 3]
            elif test == _CHARACTER:
                passes = False
                for i in range(start, end):
                    passes |= codes[i] == affixes[affix]
            elif test == _PLUS_SUFFIX:
                longer = fingerprint_of(codes, start, end)
                for i in range(length):
                    longer = extend(longer, affixes[affix + i])
                passes = slot_tags[slot_of(keys, longer)] != NO_TAG
            else:
                at_start = test in (_PREFIX, _LESS_PREFIX)
                first, matched = start if at_start else end - length, 0
                while matched < length <= end - start and (
                    codes[first + matched] == affixes[affix + matched]
                ):
                    matched += 1
                passes = matched == length
                if passes and test >= _LESS_SUFFIX:
                    first = start + length if at_start else start
                    shorter = fingerprint_of(codes, first, first + end - start - length)
                    passes = slot_tags[slot_of(keys, shorter)] != NO_TAG
            if passes:
                tag = rules[rule, 1]
        tags[place] = tag
        if alone:
            guessed[word] = tag


@compiled
def _apply_context_rules(tags: np.ndarray, cues: np.ndarray, rules: np.ndarray) -> None:
    """Each rule in turn finds all its places, then changes them: two loops that vectorise."""
    size = len(tags) - 2 * REACH
    current, hits = tags[REACH:], np.empty(max(size, 0), np.bool_)
    for rule in range(len(rules)):
        source, target = np.uint8(rules[rule, 0]), np.uint8(rules[rule, 1])
        first, second = cues if rules[rule, 2] else tags, cues if rules[rule, 6] else tags
        near, far = REACH + rules[rule, 3], REACH + rules[rule, 4]
        a, b, c = first[near:], first[(near + far) // 2 :], first[far:]
        value, other_value = np.uint8(rules[rule, 5]), np.uint8(rules[rule, 9])
        # A rule with one condition repeats it, perhaps with several places.
        other = second[REACH + rules[rule, 7] :]
        only_one, any_source = rules[rule, 7] != rules[rule, 8], source == NO_TAG
        for i in range(size):
            hits[i] = (
                ((current[i] == source) | any_source)
                & ((a[i] == value) | (b[i] == value) | (c[i] == value))
                & ((other[i] == other_value) | only_one)
            )
        for i in range(size):
            current[i] = target if hits[i] else current[i]
