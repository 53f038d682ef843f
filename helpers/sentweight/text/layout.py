"""The layout of a message: paragraphs, quotes, attribution lines and the signature."""

from enum import IntEnum

import numpy as np

from sentweight._parallel import loop_part
from sentweight.text import glyphs
from sentweight.text.characters import DIGIT, HANGUL, LETTER, LOWER, UPPER, WORD, encode
from sentweight.text.korean_endings import is_unfinished
from sentweight.text.korean_marks import is_korean, list_letter, opens_item


class SentenceKind(IntEnum):
    """The part of its document that a sentence stands in."""

    TITLE = 0
    BODY = 1
    QUOTE = 2
    ATTRIBUTION = 3
    SIGNATURE = 4
    FIELD = 5  # not text: the value of a categorical column


_BODY, _QUOTE, _ATTRIBUTION, _SIGNATURE = map(int, list(SentenceKind)[1:5])
_WRITES, _WROTE, _WROTE_KOREAN, _IN_ARTICLE = map(
    encode, ("writes:", "wrote:", "작성:", "In article <")
)
_SIGNATURE_LINES = 12
# Only a line of these many columns can have been ended by a text editor's wrapping.
_WRAPPED_FROM, _WRAPPED_TO = 40, 100
_RAGGED = 30  # the most columns by which a wrapped Korean line falls short of the next


@loop_part
def find_blocks(
    codes: np.ndarray, classes: np.ndarray, start: int, end: int, blocks: np.ndarray
) -> int:
    """Fill ``blocks`` with (start, end, kind) of each run of lines that may share a sentence.

    Quote marks are blanked out of ``codes``. Returns the number of blocks.
    """
    signature = _signature_start(codes, start, end)
    count, open_depth, open_width = 0, -1, 0
    letter = 0  # of the latest Korean list item
    while start < end:
        line_end = start
        while line_end < end and codes[line_end] != glyphs.NEWLINE:
            line_end += 1
        first, depth = _skip_quote_marks(codes, classes, start, line_end)
        last = line_end
        while last > first and codes[last - 1] == glyphs.BLANK:
            last -= 1
        if (
            depth
            and codes[start] == glyphs.CAPITAL_M
            and _is_uuencoded(codes, classes, start, last)
        ):
            first = last  # MAX>'AX> only looks quoted
        for i in range(start, first):
            codes[i] = glyphs.BLANK
        seen, width = 0, last - start
        for i in range(first, last):
            seen |= classes[codes[i]]
            width += (classes[codes[i]] & HANGUL) > 0
        # A tagger would take encoded files for nouns.
        encoded = _is_uuencoded(codes, classes, first, last) or _is_base64(
            codes, classes, first, last, seen
        )
        if encoded or not seen & WORD:
            open_depth = -1
        else:
            kind = _QUOTE if depth else _BODY
            if _is_attribution(codes, first, last):
                kind = _ATTRIBUTION
            elif start >= signature and not depth:
                kind = _SIGNATURE
            joinable = kind in (_BODY, _QUOTE)
            lower = (classes[codes[first]] & LOWER) > 0
            wrapped = lower or _WRAPPED_FROM <= open_width <= _WRAPPED_TO
            item = _is_list_item(codes, classes, first, last)
            if seen & HANGUL and is_korean(codes, first, last):
                unfinished = count > 0 and is_unfinished(codes, blocks[count - 1, 1])
                wrapped = unfinished or (wrapped and width <= open_width + _RAGGED)
                item = item or opens_item(codes, classes, first, last, letter)
                place = list_letter(codes, classes, first, last)
                if item and place >= 0:
                    letter = codes[place]
            if item or not (joinable and depth == open_depth and wrapped):
                blocks[count, 0], blocks[count, 2] = first, kind
                count += 1
            blocks[count - 1, 1] = last
            open_depth, open_width = depth if joinable else -1, width
        start = line_end + 1
    return count


@loop_part
def _signature_start(codes: np.ndarray, start: int, end: int) -> int:
    """The position of a line of two hyphens near the end, or ``end`` if there is none."""
    lines, last = 0, end
    while last > start and lines <= _SIGNATURE_LINES:
        while last > start and (
            codes[last - 1] == glyphs.BLANK or codes[last - 1] == glyphs.NEWLINE
        ):
            last -= 1
        first = last
        while first > start and codes[first - 1] != glyphs.NEWLINE:
            first -= 1
        if (
            last - first == 2
            and codes[first] == glyphs.HYPHEN
            and codes[first + 1] == glyphs.HYPHEN
        ):
            return first
        lines, last = lines + 1, first
    return end


@loop_part
def _skip_quote_marks(
    codes: np.ndarray, classes: np.ndarray, start: int, end: int
) -> tuple[int, int]:
    """Where a line's text starts, and how deeply it is quoted: ``> >``, ``|``, ``: ``, ``JB>``."""
    depth = 0
    while start < end:
        mark = start
        while mark < min(start + 3, end - 1) and classes[codes[mark]] & UPPER:
            mark += 1
        code = codes[start]
        if codes[mark] == glyphs.GREATER:
            start, depth = mark, depth + 1
        elif code == glyphs.BAR or (
            code == glyphs.COLON
            and (start + 1 == end or codes[start + 1] in (glyphs.BLANK, glyphs.GREATER))
        ):
            depth += 1
        elif code != glyphs.BLANK:
            break
        start += 1
    return start, depth


@loop_part
def _is_uuencoded(codes: np.ndarray, classes: np.ndarray, start: int, end: int) -> bool:
    if not 60 <= end - start <= 62 or codes[start] != glyphs.CAPITAL_M:
        return False
    blanks = symbols = 0
    for i in range(start, end):
        if codes[i] > glyphs.BACKTICK:
            return False
        blanks += codes[i] == glyphs.BLANK
        symbols += codes[i] != glyphs.BLANK and not classes[codes[i]] & WORD
    return symbols > blanks + 3


@loop_part
def _is_base64(codes: np.ndarray, classes: np.ndarray, start: int, end: int, seen: int) -> bool:
    mixed = DIGIT | UPPER | LOWER
    if end - start not in (60, 64, 72, 76) or seen & (mixed | HANGUL) != mixed:
        return False
    while start < end and (
        classes[codes[start]] & WORD or codes[start] in (glyphs.PLUS, glyphs.SLASH)
    ):
        start += 1
    return start == end


@loop_part
def _is_attribution(codes: np.ndarray, start: int, end: int) -> bool:
    return (
        ends_with(codes, start, end, _WRITES)
        or ends_with(codes, start, end, _WROTE)
        or ends_with(codes, start, end, _WROTE_KOREAN)
        or ends_with(codes, start, min(end, start + len(_IN_ARTICLE)), _IN_ARTICLE)
    )


@loop_part
def _is_list_item(codes: np.ndarray, classes: np.ndarray, start: int, end: int) -> bool:
    """Whether a line starts like ``- item``, ``* item``, ``1. item`` or ``2) item``."""
    mark = start
    while mark < min(start + 2, end) and classes[codes[mark]] & DIGIT:
        mark += 1
    if mark + 2 >= end or codes[mark + 1] != glyphs.BLANK or classes[codes[mark]] & LETTER:
        return False
    if mark > start:
        return codes[mark] in (glyphs.DOT, glyphs.CLOSING)
    return codes[mark] in (glyphs.HYPHEN, glyphs.STAR, glyphs.BULLET)


@loop_part
def ends_with(codes: np.ndarray, start: int, end: int, ending: np.ndarray) -> bool:
    if end - start < len(ending):
        return False
    matched = 0
    while matched < len(ending) and codes[end - 1 - matched] == ending[len(ending) - 1 - matched]:
        matched += 1
    return matched == len(ending)
