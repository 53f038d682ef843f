"""Sentence splitting for prose and mail."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from sentweight._parallel import compiled_after, loop_part
from sentweight.text import characters, glyphs, korean_endings, korean_marks
from sentweight.text.characters import DIGIT, HANGUL, LETTER, LOWER, PHRASED, SPACE, UPPER, WORD
from sentweight.text.documents import Documents, as_documents
from sentweight.text.fingerprints import lower_fingerprint_of, word_fingerprints
from sentweight.text.korean_endings import is_syllable
from sentweight.text.layout import SentenceKind, find_blocks
from sentweight.text.offsets import lengths_of, offsets_of
from sentweight.text.scripts import splitting_tables

__all__ = ["SentenceKind", "SplitText", "split_documents", "split_sentences"]

_NEVER_FINAL = "mr mrs ms dr prof st mt rev gen sen rep gov lt sgt capt vs cf approx esp incl"
_FINAL_BEFORE_CAPITAL = (
    "etc inc corp co ltd jr sr dept univ al a.m p.m ph.d ver vol fig pp ft lb lbs oz hr hrs min "
    "jan feb mar apr jun jul aug sep sept oct nov dec ca ave ext eq"
)
_STOPS = tuple(map(ord, ".!?"))
_CLOSERS = tuple(map(ord, ".!?\"')]"))
_JOINING_MARKS = tuple(map(ord, ",.!?)]/:"))
_FIRST_JAMO = 0x1100
_SHORTEST_PHRASE = 30  # Thai also has spaces within a sentence, as between the items of a list


@dataclass(frozen=True, eq=False)
class SplitText:
    """A batch of documents, cleaned and split. Each document's first sentence is its title."""

    documents: Documents
    codes: np.ndarray  # the cleaned texts end to end
    starts: np.ndarray  # of each sentence, in codes
    ends: np.ndarray
    kinds: np.ndarray
    spans: np.ndarray  # of each sentence, in its original title or body
    document_offsets: np.ndarray

    def texts(self) -> list[str]:
        """The cleaned text of each sentence."""
        text = characters.decode(self.codes)
        bounds = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [text[start:end] for start, end in bounds]


def split_sentences(text: str) -> list[str]:
    """The sentences of a body, as they stand in it.

    >>> split_sentences("Dr. Lee runs version 3.5 on a\\nlaptop. It works!")
    ['Dr. Lee runs version 3.5 on a\\nlaptop.', 'It works!']
    """
    return [text[start:end] for start, end in split_documents(as_documents([text])).spans[1:]]


def split_documents(documents: Documents, by_script: bool = False) -> SplitText:
    """Clean and split a batch of documents, at English and Korean stops or at every script's."""
    classes, forms = splitting_tables() if by_script else (characters.character_classes(), None)
    texts = [""] * (2 * len(documents))
    texts[0::2], texts[1::2] = documents.titles, documents.bodies
    origins = {}
    for number, text in enumerate(texts):
        if characters.needs_composing(text):
            texts[number], origins[number] = characters.compose(text)
    text_starts = offsets_of([len(text) + 1 for text in texts])
    codes = characters.plain_codes(" ".join([*texts, ""]), forms)
    # Room for the most there can be; pages that are never written cost nothing.
    found, blocks = np.empty((2, len(codes) // 2 + len(text_starts), 3), np.int64)
    text_offsets = np.zeros(len(text_starts), np.int64)
    _split(codes, classes, text_starts, *_abbreviations(), blocks, found, text_offsets)
    found = found[: text_offsets[-1]]
    spans = found[:, :2] - text_starts[:-1].repeat(lengths_of(text_offsets))[:, None]
    for number, origin in origins.items():
        rows = slice(text_offsets[number], text_offsets[number + 1])
        spans[rows] = origin[spans[rows]]
    starts, ends, kinds = found.T.copy()
    return SplitText(
        documents,
        codes,
        starts,
        ends,
        kinds.astype(np.uint8),
        spans.astype(np.int32),
        text_offsets[::2].copy(),
    )


@cache
def _abbreviations() -> tuple[np.ndarray, np.ndarray]:
    return word_fingerprints(_NEVER_FINAL.split()), word_fingerprints(_FINAL_BEFORE_CAPITAL.split())


@compiled_after(100_000)
def _split(
    codes: np.ndarray,
    classes: np.ndarray,
    text_starts: np.ndarray,
    never_final: np.ndarray,
    final_before_capital: np.ndarray,
    blocks: np.ndarray,
    found: np.ndarray,
    text_offsets: np.ndarray,
) -> None:
    """Fill in (start, end, kind) of every sentence, and the first of each title and body."""
    count = 0
    for text in range(len(text_starts) - 1):
        start, end = text_starts[text], text_starts[text + 1] - 1
        if text % 2 == 0:
            found[count, 0], found[count, 1], found[count, 2] = start, end, 0
            count += 1
        else:
            for block in range(find_blocks(codes, classes, start, end, blocks)):
                start, end = blocks[block, 0], blocks[block, 1]
                korean = korean_marks.is_korean(codes, start, end)
                while start < end:
                    if korean:
                        stop, following = _korean_sentence_end(
                            codes, classes, start, end, never_final, final_before_capital
                        )
                        letter = korean_marks.list_letter(codes, classes, start, stop)
                        if letter >= 0:
                            codes[letter] = glyphs.BLANK  # a tagger would take it for a word
                    else:
                        stop, following = _sentence_end(
                            codes, classes, start, end, never_final, final_before_capital
                        )
                    if _has_word(codes, classes, start, stop):
                        found[count, 0], found[count, 1] = start, stop
                        found[count, 2] = blocks[block, 2]
                        count += 1
                    start = following
        text_offsets[text + 1] = count


@loop_part
def _sentence_end(
    codes: np.ndarray,
    classes: np.ndarray,
    start: int,
    end: int,
    never_final: np.ndarray,
    final_before_capital: np.ndarray,
) -> tuple[int, int]:
    """The end of the sentence at ``start``, and the start of the next."""
    i = start + 1
    while i < end:
        code = codes[i]
        if code > 0xE00 and classes[code] & PHRASED and i - start >= _SHORTEST_PHRASE:
            spaced = i + 2 < end and codes[i + 1] == glyphs.BLANK
            if spaced and classes[codes[i + 2]] & PHRASED:
                return i + 1, i + 2
        if code not in _STOPS:
            i += 1
            continue
        stop = i + 1
        while stop < end and codes[stop] in _CLOSERS:
            stop += 1
        following = _after_spaces(codes, classes, stop, end)
        if following == end:
            break
        before, after = classes[codes[i - 1]], classes[codes[following]]
        if following == stop:
            # No space: a Chinese sentence ends here, but 3.5 and Node.js go on.
            final = (before & HANGUL and not after & LOWER) or (
                after & HANGUL and not before & WORD
            )
            final = final and codes[stop - 1] in _STOPS
        elif code != glyphs.DOT or stop > i + 1:
            final = not after & LOWER or (code != glyphs.DOT and codes[stop - 1] in _STOPS)
        else:
            final = _is_full_stop(
                codes, classes, start, i, after, never_final, final_before_capital
            )
        if final:
            return stop, following
        i = following
    return end, end


@loop_part
def _korean_sentence_end(
    codes: np.ndarray,
    classes: np.ndarray,
    start: int,
    end: int,
    never_final: np.ndarray,
    final_before_capital: np.ndarray,
) -> tuple[int, int]:
    """The end of the Korean sentence at ``start``, and the start of the next."""
    i = korean_marks.label_end(codes, classes, start, end)
    while i < end:
        code = codes[i]
        if classes[code] & SPACE:
            following = _after_spaces(codes, classes, i, end)
            if korean_marks.opens_item_in_line(codes, classes, start, following, end):
                return i, following
            i = following
            continue
        ends_word = is_syllable(code) and not is_syllable(codes[i + 1])
        if code == glyphs.DA and korean_endings.runs_on(codes, i + 1):
            return i + 1, i + 1
        if classes[code] & WORD and not ends_word:
            i += 1
            continue

        if i > start and is_syllable(codes[i - 1]) and korean_marks.is_bullet(codes, i):
            return i, i

        # What may end the sentence: a word, a stop, or a whole quotation that ends in a stop.
        closer = i if ends_word else korean_marks.closing_mark(codes, classes, i, end)
        if ends_word:
            may_end = codes[i + 1] not in _STOPS
        elif closer > i:
            may_end = codes[closer - 1] in _STOPS and (i == start or code != glyphs.OPENING)
        else:
            may_end = code in _STOPS and i > start
        if not may_end:
            i = closer + 1
            continue

        # The marks that still belong to it.
        marks_end = closer + 1
        while not ends_word and marks_end < end and codes[marks_end] in _CLOSERS:
            if korean_marks.closing_mark(codes, classes, marks_end, end) > marks_end:
                break
            marks_end += 1
        stop = korean_marks.emoticons_end(codes, classes, marks_end, end)
        following = _after_spaces(codes, classes, stop, end)
        if following == end:
            break

        after = classes[codes[following]]
        if ends_word:
            final = _ends_without_stop(codes, classes, marks_end, stop, following)
        elif code == glyphs.DOT and codes[i - 1] < _FIRST_JAMO and classes[codes[i + 1]] & SPACE:
            in_date = classes[codes[i - 1]] & DIGIT
            final = not in_date and _is_full_stop(
                codes, classes, start, i, after, never_final, final_before_capital
            )
        else:
            final = _is_korean_stop(codes, classes, closer, stop, following)
        if final:
            return _with_aside(codes, classes, stop, following, end)
        i = stop
    return end, end


@loop_part
def _ends_without_stop(
    codes: np.ndarray, classes: np.ndarray, word_end: int, stop: int, following: int
) -> bool:
    """Whether a Korean word ends the sentence. Emoticons stand from ``word_end`` to ``stop``."""
    if following == word_end or codes[following] in _JOINING_MARKS:
        return False
    if korean_endings.ends_sentence(codes, word_end, following):
        return True
    # One mark may be a range, as in 월요일 ~ 금요일.
    if stop - word_end < 2 or classes[codes[stop - 2]] & SPACE:
        return False
    laughs = classes[codes[stop - 1]] & LETTER and not korean_endings.is_unfinished(codes, word_end)
    return laughs or korean_endings.may_end_sentence(codes, word_end)


@loop_part
def _is_korean_stop(
    codes: np.ndarray, classes: np.ndarray, mark: int, stop: int, following: int
) -> bool:
    """Whether the stops and closing marks from ``mark`` to ``stop`` end a Korean sentence."""
    before, after = classes[codes[mark - 1]], classes[codes[following]]
    spaced = following > stop
    if korean_endings.is_quotative(codes, following) or codes[following] == glyphs.COMMA:
        return False
    if not spaced and codes[stop - 1] not in _STOPS:
        return not korean_endings.is_particle(codes, following)
    if codes[mark] != glyphs.DOT:
        return spaced or bool((before | after) & HANGUL)  # not within an address
    if not is_syllable(codes[mark - 1]):
        return spaced or bool(after & HANGUL and not before & WORD)
    if spaced and codes[mark + 1] != glyphs.DOT:
        return True
    # An ellipsis may be a pause, and a dot with no space may join words: 시.도, 보고서.hwp.
    return korean_endings.may_end_sentence(codes, mark) and (spaced or not after & LOWER)


@loop_part
def _with_aside(
    codes: np.ndarray, classes: np.ndarray, stop: int, following: int, end: int
) -> tuple[int, int]:
    """A sentence's end and the next one's start, past any bracket that touches its stop."""
    if codes[stop] == glyphs.OPENING and korean_marks.label_end(codes, classes, stop, end) == stop:
        closer = korean_marks.closing_mark(codes, classes, stop, end)
        if closer > stop:
            return closer + 1, _after_spaces(codes, classes, closer + 1, end)
    return stop, following


@loop_part
def _after_spaces(codes: np.ndarray, classes: np.ndarray, start: int, end: int) -> int:
    while start < end and classes[codes[start]] & SPACE:
        start += 1
    return start


@loop_part
def _is_full_stop(
    codes: np.ndarray,
    classes: np.ndarray,
    sentence_start: int,
    dot: int,
    after: int,
    never_final: np.ndarray,
    final_before_capital: np.ndarray,
) -> bool:
    """Whether a dot before a space ends the sentence rather than an abbreviation or a number."""
    start = dot
    while start > max(sentence_start, dot - 8) and (
        classes[codes[start - 1]] & WORD or codes[start - 1] in (glyphs.DOT, glyphs.APOSTROPHE)
    ):
        start -= 1
    last = classes[codes[dot - 1]]
    if last & DIGIT:
        item_number = start == sentence_start and dot - start <= 2
        return not (item_number or after & (DIGIT | HANGUL))  # as in the date 2019. 5. 1.
    if last & HANGUL or not last & LETTER:
        return True
    word = lower_fingerprint_of(codes, start, dot)
    for abbreviation in never_final:
        if word == abbreviation:
            return False
    for abbreviation in final_before_capital:
        if word == abbreviation:
            return (after & UPPER) > 0
    initial = dot - start == 1 and last & UPPER and codes[start] != glyphs.CAPITAL_I
    dotted = dot - start >= 3 and codes[dot - 2] == glyphs.DOT and codes[start + 1] == glyphs.DOT
    number = dot - start == 2 and codes[dot - 1] == glyphs.SMALL_O and after & DIGIT  # No. 5
    return not (initial or dotted or number)


@loop_part
def _has_word(codes: np.ndarray, classes: np.ndarray, start: int, end: int) -> bool:
    while start < end and not classes[codes[start]] & WORD:
        start += 1
    return start < end
