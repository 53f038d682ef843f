"""Brill's lexicon and rules as arrays of small numbers, for the compiled tagger."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sentweight.text.english import rules
from sentweight.text.fingerprints import insert_all, lay_out, word_fingerprints

# Tag numbers. NO_TAG stands for "unknown" in the lexicon and for "any" in a rule.
NO_TAG, BOUNDARY_TAG, NOUN, PROPER_NOUN, FOREIGN_WORD = range(5)
# A cue is a word that some rule names; every other word is cue 0.
BOUNDARY_CUE = 1


class BrillTables(NamedTuple):
    tag_names: list[str]
    keys: np.ndarray  # an open-addressed table of word fingerprints
    tags: np.ndarray  # of each slot
    cues: np.ndarray  # of each slot
    unknown_rules: np.ndarray  # rows of source, target, test, cue, start and end in affixes
    affixes: np.ndarray
    last_neighbour_cue: int  # higher cues cannot change an unknown word's tag
    context_rules: np.ndarray  # rows of source, target, then twice: is_word, first, last, value


@cache
def brill_tables() -> BrillTables:
    lexicon, unknown, context = rules.lexicon(), rules.unknown_word_rules(), rules.context_rules()
    tags: dict[str | None, int] = {None: NO_TAG, rules.BOUNDARY: BOUNDARY_TAG}
    tags |= {"NN": NOUN, "NNP": PROPER_NOUN, "FW": FOREIGN_WORD}
    cues = {"": 0, rules.BOUNDARY: BOUNDARY_CUE}

    def tag(name: str | None) -> int:
        return tags.setdefault(name, len(tags))

    def cue(word: str) -> int:
        return cues.setdefault(word, len(cues))

    def condition(c: rules.Condition) -> list[int]:
        is_word = c.feature == "word"
        return [is_word, c.places[0], c.places[-1], cue(c.value) if is_word else tag(c.value)]

    affixes, starts, ends = lay_out([rule.value for rule in unknown])
    unknown_rows = [
        [
            tag(rule.source),
            tag(rule.target),
            rules.UNKNOWN_WORD_TESTS.index(rule.test),
            cue(rule.value) if rule.test.startswith("good") else 0,
            start,
            end,
        ]
        for rule, start, end in zip(unknown, starts, ends, strict=True)
    ]
    last_neighbour_cue = len(cues) - 1
    context_rows = [
        [tag(r.source), tag(r.target), *condition(r.conditions[0]), *condition(r.conditions[-1])]
        for r in context
    ]
    keys = np.zeros(1 << 18, np.uint64)
    slot_tags, slot_cues = np.zeros((2, len(keys)), np.uint8)
    slot_tags[insert_all(keys, word_fingerprints(list(lexicon)))] = list(map(tag, lexicon.values()))
    slot_cues[insert_all(keys, word_fingerprints(list(cues)))] = list(cues.values())
    return BrillTables(
        [name or "" for name in tags],
        keys,
        slot_tags,
        slot_cues,
        np.array(unknown_rows, np.int64),
        affixes,
        last_neighbour_cue,
        np.array(context_rows, np.int64),
    )
