"""The terms of a Korean sentence, by any tagger and under a user's settings.

A word that must stay whole is swapped for a noun that every tagger knows, and swapped back
afterwards. So its particle is read as one, and no tagger's dictionary is touched.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from sentweight.text.korean.taggers import load_tagger
from sentweight.text.settings import PARTS_OF_SPEECH, TermSettings
from sentweight.text.word_finder import WordFinder

Span = tuple[int, int, str]  # a word's start, end and term

# Emoji, lone jamo and the like make Komoran fail, or lose the word that they touch.
_UNSAFE = re.compile("[^!-~가-힣À-ɏ\u4e00-\u9fff]+")
_ADDRESS = re.compile(r"https?://[!-~]+|(?<![\w.+-])[\w.+-]++@[\w.-]+", re.ASCII)
# The taggers' time grows faster than the length of a sentence.
_PIECE = re.compile(r".{1,500}(?: |$)|.{500}")

_LATIN = re.compile("[A-Za-z]")
_ABBREVIATION = re.compile(
    r"""(?<![A-Za-z0-9]) (?:
        [A-Za-z]++ (?: &[A-Za-z]++(?!;) | [0-9]++[A-Za-z]*+ )++  # R&D and MP3, but not R&amp;
      | (?<![0-9][.,]) [0-9] (?: [A-Z]++[0-9]*+ | [a-z] )        # 5G, but not 10kg or 1.5L
    ) (?![A-Za-z0-9])""",
    re.VERBOSE,
)

# A particle's form follows the sound before it: a vowel, ㄹ or another consonant.
_AFTER_VOWEL, _AFTER_RIEUL, _AFTER_CONSONANT = "아스파라거스", "콜레스테롤", "페니실린"
_STAND_IN = re.compile(f"({_AFTER_VOWEL}|{_AFTER_RIEUL}|{_AFTER_CONSONANT})")
_PARTICLES = re.compile(
    "들?(?:이|가|을|를|의|이?(?:다|며|고|자|란|라는|라고|라면|나|랑|야)|입니다|이었다|였다"
    "|(?:에|에서|에게|한테|께|께서|으?로[서써]?|와|과|보다|처럼|부터|까지|마다|조차|마저)?"
    "(?:은|는|도|만|의)?)"
)
_NOT_HANGUL = re.compile("[^가-힣]")
_SAME_WORD = re.compile("[A-Za-zÀ-ɏ]{2}|[0-9]{2}")
_LONGEST_WORD = 20
_ENDINGS = ("겠다", "면서", "지 않는다")


class TermFinder:
    """One tagger under one user's settings."""

    def __init__(self, tagger: str, settings: TermSettings) -> None:
        self._tagger = load_tagger(tagger)
        self._parts = settings.parts_of_speech
        stop_words = settings.stop_words or ()
        own_words = {word.lower() for word in settings.user_words}
        others = [word for word in stop_words if word not in own_words]
        self._stop_terms = {*stop_words, *(stem for word in others for stem in self._stem(word))}
        whole = own_words | {word for word in others if self._is_compound(word)}
        self._finder = WordFinder(whole, r"\s*") if whole else None

    def __call__(self, sentence: str) -> list[str]:
        if "@" in sentence or "://" in sentence:
            sentence = _ADDRESS.sub(" ", sentence)
        spans = self._whole_words(sentence)
        terms = self._tag_around(sentence, spans) if spans else self._tag(sentence, self._parts)
        if self._stop_terms:
            return [term for term in terms if term not in self._stop_terms]
        return terms

    def _tag(self, text: str, parts: tuple[str, ...]) -> list[str]:
        text = _UNSAFE.sub(" ", text).strip()
        pieces = map(str.strip, _PIECE.findall(text)) if len(text) > 500 else [text]
        return [word.lower() for piece in pieces if piece for word in self._tagger(piece, parts)]

    def _stem(self, stop_word: str) -> list[str]:
        """The term of a verb or adjective that is typed as in a dictionary: 먹 for 먹다."""
        if not stop_word.endswith("다"):
            return []
        stem = stop_word[:-1]
        if stop_word.endswith(("하다", "되다")):
            root = stop_word[:-2]  # the term of 공부하다 is 공부
            is_rooted = self._tag(stop_word, PARTS_OF_SPEECH)[:1] == [root]
            return [stem, root] if is_rooted else [stem]
        if not self._tag(stop_word, ("noun",)):
            return [stem]
        # 바다 is a noun. 사다 is read as one too, but not with other endings.
        return [stem] if any(self._is_inflected(stem + ending) for ending in _ENDINGS) else []

    def _is_inflected(self, word: str) -> bool:
        stems = self._tag(word, ("verb", "adjective"))
        return len(stems) == 1 and not self._tag(word, ("noun",))

    def _is_compound(self, stop_word: str) -> bool:
        """Whether the tagger would leave this stop word behind in pieces."""
        if re.search(r"\w[^가-힣]|[^가-힣]\w", stop_word):
            return True
        nouns = self._tag(stop_word, ("noun",))
        return len(nouns) > 1 and "".join(nouns) == stop_word

    def _whole_words(self, sentence: str) -> list[Span]:
        """The user's words and abbreviations such as 5G, in order and with no overlap."""
        spans = list(self._listed_words(sentence, self._finder)) if self._finder else []
        if "noun" in self._parts and _LATIN.search(sentence):
            found = _ABBREVIATION.finditer(sentence)
            spans += [(*match.span(), match[0].lower()) for match in found]
        return _without_overlaps(spans) if spans else spans

    def _listed_words(self, sentence: str, finder: WordFinder) -> Iterator[Span]:
        for start, end, word in finder.candidates(sentence):
            edges = [edge for edge in (start, end) if edge > 0]
            if any(_SAME_WORD.match(sentence, edge - 1) for edge in edges):
                continue
            if not self._is_in_another_word(sentence, start, end):
                yield start, end, word

    def _is_in_another_word(self, sentence: str, start: int, end: int) -> bool:
        """True of 인도 in 인도네시아 and of 국민 in 한국민속촌, as the tagger reads those."""
        word = sentence[start:end].lower()
        before = _hangul_at_start(sentence[max(start - _LONGEST_WORD, 0) : start][::-1])[::-1]
        after = _hangul_at_start(sentence[end : end + _LONGEST_WORD])
        before_particle = _PARTICLES.fullmatch(after) is not None
        if not before and before_particle:
            return False
        if before and len(word) == 1:
            return True
        text, position = before + word + after, 0
        for term in self._tag(text, PARTS_OF_SPEECH):
            if word in term and term != word and not before_particle:
                return True
            if (term_start := text.find(term, position)) >= 0:
                position = term_start + len(term)
                if term_start < len(before) < position:
                    return True
        return False

    def _tag_around(self, sentence: str, spans: list[Span]) -> list[str]:
        # A stand-in that the writer used must be swapped too, for itself, to keep the order.
        written = [(*match.span(), match[0]) for match in _STAND_IN.finditer(sentence)]
        spans = _without_overlaps(spans + written)
        pieces, position = [], 0
        for start, end, _ in spans:
            pieces += [sentence[position:start], " ", _stand_in(sentence[end - 1 : end + 1])]
            position = end
        tagged = self._tag("".join(pieces) + sentence[position:], self._parts)
        if "noun" not in self._parts:
            return tagged

        words = iter([term for _, _, term in spans])
        terms = []
        for term in tagged:
            for piece in _STAND_IN.split(term):  # a tagger may join a stand-in to its neighbour
                terms.append(next(words, piece) if _STAND_IN.fullmatch(piece) else piece.strip())
        return [*filter(None, terms), *words]  # with any whose stand-in the tagger lost


@lru_cache(maxsize=8)
def term_finder(tagger: str, settings: TermSettings) -> TermFinder:
    """The finder for these settings, which is built once for all the batches."""
    return TermFinder(tagger, settings)


def _without_overlaps(spans: list[Span]) -> list[Span]:
    """From left to right, the longest of those that overlap."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return kept


def _stand_in(ending: str) -> str:
    """The noun that takes the same particles, given a word's last character and what follows."""
    if not "가" <= ending[0] <= "힣":  # only the particle tells how the word is spoken
        return _AFTER_CONSONANT if ending[1:2] in tuple("은이을과으") else _AFTER_VOWEL
    final_consonant = (ord(ending[0]) - ord("가")) % 28
    return {0: _AFTER_VOWEL, 8: _AFTER_RIEUL}.get(final_consonant, _AFTER_CONSONANT)


def _hangul_at_start(text: str) -> str:
    return _NOT_HANGUL.split(text, maxsplit=1)[0]
