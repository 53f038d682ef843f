"""The marks of Korean writing that bear on sentences: bullets, list labels, quotes, emoticons."""

import numpy as np

from sentweight._parallel import loop_part
from sentweight.text import glyphs
from sentweight.text.characters import DIGIT, LETTER, SPACE, WORD, encode
from sentweight.text.korean_endings import is_particle, is_syllable

_LINE_BULLET, _SPACED_BULLET, _BULLET, _EMOTICON, _LIST_LETTER = (1 << bit for bit in range(5))
_LIST_LETTERS = encode("가나다라마바사아자차카타파하")
_OPENERS, _CLOSERS = encode("\"'([「『《〈"), encode("\"')]」』》〉")
_CORNERS = tuple(map(ord, "「『"))
_GA, _NA, _DA, _YEAR, _FIRST_ROMAN, _LAST_ROMAN = map(ord, "가나다년Ⅰⅻ")
_FIRST_EMOJI, _LAST_EMOJI = 0x1F300, 0x1FAFF
_HWP_BULLETS = 0xF0000  # the word processor keeps its own symbols in the private planes
_LONGEST_QUOTATION = 400  # beyond this, the closing mark was more likely forgotten


def _mark_table() -> np.ndarray:
    """The roles of each character of the first plane."""
    table = np.zeros(0x10000, np.uint8)
    # Arrows, shapes, dingbats and private symbols. Within a line, ▲ and △ list a sentence's nouns.
    for first, last in ("←⇿", "■◿", "✀➿", "\ue000\uf8ff"):
        table[ord(first) : ord(last) + 1] = _LINE_BULLET
    table[encode("-*·ㆍ∙‧–―★☆<[【〈ⓒ©")] = _LINE_BULLET
    # Without a space these are also parts of words, as in 김○수 and ①번.
    for first, last in ("①⒛", "❶➓", "㉠㉻"):
        table[ord(first) : ord(last) + 1] = _LINE_BULLET | _SPACED_BULLET
    table[encode("○◯〇●ㅇ•⦁")] = _LINE_BULLET | _SPACED_BULLET
    table[encode("□■▢▣▪◻◼∎❏❑❍◦◎◇◆◈▷▶►▸※☞➢➤✓✔")] = _LINE_BULLET | _BULLET
    table[encode("ㅋㅎㅠㅜㅡㄷ^~;♡♥❤☺")] = _EMOTICON
    table[encode("★☆♪")] |= _EMOTICON
    table[_LIST_LETTERS] = _LIST_LETTER
    return table


_MARKS = _mark_table()


@loop_part
def is_korean(codes: np.ndarray, start: int, end: int) -> bool:
    """Whether a tenth of the characters are Hangul syllables."""
    syllables = 0
    for i in range(start, end):
        syllables += is_syllable(codes[i])
    return 10 * syllables >= end - start


@loop_part
def opens_item(codes: np.ndarray, classes: np.ndarray, start: int, end: int, letter: int) -> bool:
    """Whether a line starts with a bullet or a label. ``letter`` is the latest list letter."""
    code = codes[start]
    if code == _DA and letter != _NA:
        return False  # the end of a word that was wrapped
    if label_end(codes, classes, start, end) > start or code >= _HWP_BULLETS:
        return True
    if code in (glyphs.SMALL_O, glyphs.CAPITAL_O):
        return codes[start + 1] == glyphs.BLANK
    if code == glyphs.HYPHEN and classes[codes[start + 1]] & DIGIT:
        return False
    return _has_role(code, _LINE_BULLET) and (code == glyphs.STAR or codes[start + 1] != code)


@loop_part
def opens_item_in_line(
    codes: np.ndarray, classes: np.ndarray, start: int, i: int, end: int
) -> bool:
    """Whether an item follows the space before ``i``, in the sentence that began at ``start``."""
    code = codes[i]
    if i + 2 >= end:
        return False
    if code in (codes[i - 2], codes[i + 1], codes[i + 2]) and not is_syllable(code):
        return False  # a name left out, as in ○○시
    if _has_role(code, _BULLET):
        return True
    spaced = codes[i + 1] == glyphs.BLANK
    in_outline = i - start > 2 and (
        _has_role(codes[start], _BULLET | _SPACED_BULLET) or codes[start] == glyphs.HYPHEN
    )
    if _has_role(code, _SPACED_BULLET):
        return spaced or (in_outline and code == codes[start])
    if code in (glyphs.HYPHEN, glyphs.STAR):
        is_range = classes[codes[i - 2]] & classes[codes[i + 2]] & DIGIT
        return spaced and in_outline and not is_range
    # A label counts only if it continues a list: 2. is also a month, and 다. an ending.
    label = label_end(codes, classes, i, end)
    if label == i or codes[label] != glyphs.BLANK or classes[codes[label + 1]] & DIGIT:
        return False
    if code == _GA:
        return True
    if label_end(codes, classes, start, end) == start or classes[codes[i - 3]] & DIGIT:
        return False
    return _label_number(codes, classes, i) == _label_number(codes, classes, start) + 1


@loop_part
def is_bullet(codes: np.ndarray, i: int) -> bool:
    """Whether a mark can only be a bullet, even with no space before it."""
    return _has_role(codes[i], _BULLET) and codes[i] not in (codes[i - 1], codes[i + 1])


@loop_part
def label_end(codes: np.ndarray, classes: np.ndarray, start: int, end: int) -> int:
    """The end of a label such as ``1.``, ``가)``, ``(2)`` or ``Ⅲ.``; ``start`` if there is none."""
    first = start + (codes[start] == glyphs.OPENING)
    i = first
    while i < first + 2 and classes[codes[i]] & DIGIT:
        i += 1
    if i == first and (
        _has_role(codes[i], _LIST_LETTER) or _FIRST_ROMAN <= codes[i] <= _LAST_ROMAN
    ):
        i += 1
    if i == first or i + 2 >= end or codes[i] not in (glyphs.DOT, glyphs.CLOSING):
        return start
    if codes[i] == glyphs.CLOSING and codes[i + 1] == glyphs.DOT:
        return i + 2
    if codes[i + 1] == glyphs.BLANK:
        is_date = classes[codes[first]] & DIGIT and _is_day(codes, classes, i + 2, end)
        return start if is_date and codes[i] == glyphs.DOT else i + 1
    return i + 1 if classes[codes[i + 1]] & LETTER else start


@loop_part
def list_letter(codes: np.ndarray, classes: np.ndarray, start: int, end: int) -> int:
    """The position of the letter in a label such as ``가.``, or -1."""
    label = label_end(codes, classes, start, end)
    first = start + (codes[start] == glyphs.OPENING)
    return first if label > start and is_syllable(codes[first]) else -1


@loop_part
def closing_mark(codes: np.ndarray, classes: np.ndarray, i: int, end: int) -> int:
    """Where the quotation or bracket that opens at ``i`` closes, or else ``i``."""
    opener, pair = codes[i], 0
    while pair < len(_OPENERS) and _OPENERS[pair] != opener:
        pair += 1
    if pair == len(_OPENERS):
        return i
    closer = _CLOSERS[pair]
    if opener == closer and not _opens_quotation(codes, classes, i, end):
        return i
    for j in range(i + 1, min(end, i + _LONGEST_QUOTATION)):
        if codes[j] == opener == closer:
            reopens = classes[codes[j - 1]] & SPACE and classes[codes[j + 1]] & WORD
            return i if reopens else j
        if codes[j] == opener:
            return i
        # Splitting by script has already made a closing corner bracket a plain quote.
        if codes[j] == closer or (opener in _CORNERS and codes[j] == _CLOSERS[0]):
            return j
    return i


@loop_part
def emoticons_end(codes: np.ndarray, classes: np.ndarray, start: int, end: int) -> int:
    """The end of any ㅋㅋ, ^^, :) or emoji that follow ``start``, and of the dots after them."""
    i = start
    while i < end:
        code = codes[i]
        if _has_role(code, _EMOTICON) or _FIRST_EMOJI <= code <= _LAST_EMOJI:
            start = i + 1
        elif code == glyphs.COLON and codes[i + 1] == glyphs.CLOSING:
            i += 1
            start = i + 1
        elif code == glyphs.DOT and i == start:
            start = i + 1
        elif not classes[code] & SPACE:
            break
        i += 1
    return start


@loop_part
def _has_role(code: int, roles: int) -> bool:
    return code < len(_MARKS) and (_MARKS[code] & roles) > 0


@loop_part
def _is_day(codes: np.ndarray, classes: np.ndarray, start: int, end: int) -> bool:
    i = start
    while i < min(start + 2, end) and classes[codes[i]] & DIGIT:
        i += 1
    return i > start and codes[i] == glyphs.DOT


@loop_part
def _label_number(codes: np.ndarray, classes: np.ndarray, start: int) -> int:
    """A number that is one greater for the next label of the same list."""
    start += codes[start] == glyphs.OPENING
    for place in range(len(_LIST_LETTERS)):
        if _LIST_LETTERS[place] == codes[start]:
            return -len(_LIST_LETTERS) - 1 + place
    number = int(codes[start]) - glyphs.ZERO
    if classes[codes[start + 1]] & DIGIT:
        return 10 * number + int(codes[start + 1]) - glyphs.ZERO
    return number


@loop_part
def _opens_quotation(codes: np.ndarray, classes: np.ndarray, i: int, end: int) -> bool:
    """Not the mark in isn't, in 5" or in the year '25."""
    if i + 3 >= end or (classes[codes[i - 1]] & WORD and not is_syllable(codes[i - 1])):
        return False
    if classes[codes[i + 1]] & SPACE and not classes[codes[i - 1]] & SPACE:
        return False
    if is_syllable(codes[i - 1]) and is_particle(codes, i + 1):
        return False  # it closes something
    two_digits = classes[codes[i + 1]] & classes[codes[i + 2]] & DIGIT
    return not (
        codes[i] == glyphs.APOSTROPHE and two_digits and codes[i + 3] in (glyphs.DOT, _YEAR)
    )
