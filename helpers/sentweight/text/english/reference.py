"""Brill's tagger in NLTK: the readable definition that the compiled tagger must equal."""

from collections.abc import Sequence
from functools import cache

from nltk.tag import BrillTagger, TaggerI
from nltk.tag.brill import Pos, Word
from nltk.tbl import Rule

from sentweight.text.english import rules
from sentweight.text.english.rules import BOUNDARY, REACH, UnknownWordRule


class InitialTagger(TaggerI):
    """Known words get their most frequent tag; unknown ones a guess that rules then revise."""

    def tag(self, tokens: Sequence[str]) -> list[tuple[str, str]]:
        around = [BOUNDARY, *tokens, BOUNDARY]
        return [(word, _initial_tag(*around[i : i + 3])) for i, word in enumerate(tokens)]


@cache
def nltk_tagger() -> BrillTagger:
    """NLTK's tagger over Brill's context rules; it expects sentences padded with boundaries."""
    every_tag = sorted({*rules.lexicon().values(), *(r.target for r in rules.context_rules())})
    features = {"tag": Pos, "word": Word}
    return BrillTagger(
        InitialTagger(),
        [
            Rule(
                str(number),
                source,
                rule.target,
                [(features[c.feature](list(c.places)), c.value) for c in rule.conditions],
            )
            for number, rule in enumerate(rules.context_rules())
            for source in ([rule.source] if rule.source else every_tag)
        ],
    )


def tag(words: Sequence[str]) -> list[str]:
    """The tag of each word of a sentence.

    >>> tag(["I", "want", "to", "book", "the", "book"])
    ['PRP', 'VBP', 'TO', 'VB', 'DT', 'NN']
    """
    padding = [BOUNDARY] * REACH
    return [tag for _, tag in nltk_tagger().tag([*padding, *words, *padding])[REACH:-REACH]]


def restore_case(words: Sequence[str]) -> list[str]:
    """Lower the capitals that first place, headlines and emphasis put on ordinary words.

    >>> restore_case(["New", "Driver", "Breaks", "Laptops"])
    ['new', 'driver', 'breaks', 'laptops']
    """
    lexicon = rules.lexicon()
    capitalised = sum("A" <= word[0] <= "Z" for word in words)
    headline = capitalised >= 3 and not any("a" <= w[0] <= "z" and len(w) > 3 for w in words)
    lowered = ["".join(c.lower() if c.isascii() else c for c in word) for word in words]
    return [
        lower
        if lexicon.get(lower, "FW") != "FW" and (place == 0 or headline or word not in lexicon)
        else word
        for place, (word, lower) in enumerate(zip(words, lowered, strict=True))
    ]


def _initial_tag(before: str, word: str, after: str) -> str:
    if word == BOUNDARY:
        return BOUNDARY
    if word in rules.lexicon():
        return rules.lexicon()[word]
    tag = "NNP" if "A" <= word[0] <= "Z" else "NN"
    for rule in rules.unknown_word_rules():
        if rule.source in (None, tag) and _passes(rule, before, word, after):
            tag = rule.target
    return tag


def _passes(rule: UnknownWordRule, before: str, word: str, after: str) -> bool:
    lexicon, value = rules.lexicon(), rule.value
    match rule.test:
        case "goodright":
            return before == value
        case "goodleft":
            return after == value
        case "char":
            return value in word
        case "hassuf":
            return word.endswith(value)
        case "haspref":
            return word.startswith(value)
        case "deletesuf":
            return word.endswith(value) and word.removesuffix(value) in lexicon
        case "deletepref":
            return word.startswith(value) and word.removeprefix(value) in lexicon
        case _:
            return word + value in lexicon
