"""Whether a Korean word ends its sentence, judged from its last syllables and the next word."""

import numpy as np

from sentweight._parallel import loop_part

_FIRST_SYLLABLE, _LAST_SYLLABLE = map(ord, "가힣")
_DA, _YO, _NI, _SI, _KKA, _EUM, _HAM, _NE = map(ord, "다요니시까음함네")
# Unicode orders syllables so that the remainder by 28 numbers the final consonant.
_FINALS, _NIEUN, _RIEUL, _BIEUP, _SSANG_SIOT = 28, 4, 8, 17, 20
_LONGEST, _BASE = 3, 1 << 21


def _table(words: str) -> np.ndarray:
    """Words of up to three characters as sorted numbers, which a compiled loop can search."""
    keys = [
        sum(ord(character) * _BASE**place for place, character in enumerate(reversed(word)))
        for word in words.split()
    ]
    return np.array(sorted(keys), np.int64)


# Endings that need no stop, besides those that ends_sentence finds by their final consonants.
_ENDINGS = _table(
    "죠 시오 십쇼 더라 구나 겠지 잖아 거야 거냐 뭐냐 이다 아니다 없다 하다 같다 싶다 많다 좋다 "
    "싫다 않다 찮다 렇다 렵다 럽다 깝다 섭다 겁다 쉽다 크다 작다 적다 높다 낮다 쁘다 르다 거다 "
    "됨 없음 않음 같음 좋음 많음 높음 낮음 것임 거임 중임 예정임 계획임 방침임 상황임 실정임 "
    "때문임 수준임 상태임 전망임"
)
# Nouns and connectives that only look like endings.
_LOOKALIKES = _table(
    "필요 주요 중요 수요 강요 개요 소요 동요 민요 담요 긴요 불요 중가요 이요 "
    "사이다 젠다 베란다 우간다 르완다 혼다 캐나다 바다 보다 마다 게다 데다 에다 일하다 "
    "누구나 더구나 포함 결함 보관함 사물함 우편함 투표함 수거함 사서함 잠수함 구축함 천안함"
)
# Last syllables that end a sentence where a mark, such as an ellipsis, suggests it.
_LAST_SYLLABLES = _table(
    "다 요 죠 까 오 음 함 임 됨 네 냐 라 자 지 니 나 가 어 야 군 걸 듯 것 끝 용 욤"
)
# Particles and connectives, which leave a sentence unfinished.
_UNFINISHED = _table("을 를 는 며 면서 는데 지만 에서 으로 에게 하고 하여 해서 위해 위한 대한 및 ,")
# Words that take the clause before them as quoted, whatever stop it has.
_QUOTATIVES = _table("고 며 는 란 를 을 하고 하는 하며 하면서 하니 하길래 하던 싶어 싶은 싶어서")
_QUOTATIVE_STEMS = _table("라고 라는 라며 라면서 이라고 이라는 이라며 했더니 하시 하셨 하더")
# Words that go on from a plain ending, as in 했다 하더라도 and 갔다 왔다.
_SEQUELS = _table("해 한 할 함 등 등의 등을 등등 봐 보다 보고 말까 와서 온 올 오면 오는 때문에")
_SEQUEL_STEMS = _table(
    "하고 하는 하니 하며 하면 하여 하였 하겠 하기 하길 하네 하지 하자 하나요 하던 한다 한들 할지 "
    "할까 합니 해도 해서 해요 해야 했 보니 보면 봅니 생각하 생각합 생각했 생각해 생각한 생각되 "
    "생각됩 생각이 생각을 싶 못해 치고 치더 치자 여겨 여기고 말하 말했 말할 그러더 시피 "
    "하다 왔 갔 뿐 없이 없는 고민 걱정 두렵 두려 겁나 느끼 느껴 좋겠 "
    "얘기"
)
_OPENERS = _table("하지만")  # starts like a sequel
_PARTICLE_STEMS = _table(
    "고 라 며 면서 는 은 를 을 이 가 와 과 의 에 로 으로 도 만 나 란 등 처럼 "
    "하 한 할 해 했 입 인 였"
)


@loop_part
def is_syllable(code: int) -> bool:
    return _FIRST_SYLLABLE <= code <= _LAST_SYLLABLE


@loop_part
def ends_sentence(codes: np.ndarray, end: int, following: int) -> bool:
    """Whether the word before ``end`` needs no stop, given the word at ``following``."""
    last, before = codes[end - 1], codes[end - 2]
    final = _final_consonant(before)
    if last == _YO:
        ends = final >= 0
    elif _is_formal(codes, end):
        return not is_quotative(codes, following)
    elif last == _DA and before == _SI:
        ends = _final_consonant(codes[end - 3]) == _BIEUP  # 합시다
    elif last == _HAM:
        ends = final >= 0 and is_syllable(codes[end - 3])  # 폐기함, but not 명함
    else:
        ends = (
            (final == _SSANG_SIOT and last in (_DA, _EUM, _NE))  # 했다, 했음 and 했네
            or (final == _NIEUN and last == _DA)  # 한다
            or (final == _RIEUL and last == _KKA)  # 할까
            or _ends_with(codes, end, _ENDINGS)
        )
    if not ends or _ends_with(codes, end, _LOOKALIKES) or is_quotative(codes, following):
        return False
    return last == _YO or not _is_sequel(codes, following)


@loop_part
def runs_on(codes: np.ndarray, end: int) -> bool:
    """Whether the next sentence follows a formal ending with neither stop nor space."""
    return is_syllable(codes[end]) and _is_formal(codes, end) and not is_particle(codes, end)


@loop_part
def _is_formal(codes: np.ndarray, end: int) -> bool:
    """Whether the syllables before ``end`` are like those of 합니다 or 합니까."""
    if codes[end - 2] != _NI or codes[end - 1] not in (_DA, _KKA):
        return False
    return _final_consonant(codes[end - 3]) == _BIEUP


@loop_part
def may_end_sentence(codes: np.ndarray, end: int) -> bool:
    """Whether the word before ``end`` can be a sentence's last."""
    return _ends_with(codes, end, _LAST_SYLLABLES)


@loop_part
def is_unfinished(codes: np.ndarray, end: int) -> bool:
    """Whether the word before ``end`` asks for more."""
    return _ends_with(codes, end, _UNFINISHED)


@loop_part
def is_quotative(codes: np.ndarray, start: int) -> bool:
    return _is_word(codes, start, _QUOTATIVES) or _starts_with(codes, start, _QUOTATIVE_STEMS)


@loop_part
def is_particle(codes: np.ndarray, start: int) -> bool:
    return _starts_with(codes, start, _PARTICLE_STEMS)


@loop_part
def _is_sequel(codes: np.ndarray, start: int) -> bool:
    if _is_word(codes, start, _OPENERS):
        return False
    return _is_word(codes, start, _SEQUELS) or _starts_with(codes, start, _SEQUEL_STEMS)


@loop_part
def _final_consonant(code: int) -> int:
    """0 for a syllable that has none, and -1 for what is no syllable."""
    return (int(code) - _FIRST_SYLLABLE) % _FINALS if is_syllable(code) else -1


@loop_part
def _ends_with(codes: np.ndarray, end: int, table: np.ndarray) -> bool:
    start = end - 1
    while start >= max(0, end - _LONGEST):
        if _is_listed(codes, start, end, table):
            return True
        start -= 1
    return False


@loop_part
def _starts_with(codes: np.ndarray, start: int, table: np.ndarray) -> bool:
    end = start + 1
    while end <= start + _LONGEST and is_syllable(codes[end - 1]):
        if _is_listed(codes, start, end, table):
            return True
        end += 1
    return False


@loop_part
def _is_word(codes: np.ndarray, start: int, table: np.ndarray) -> bool:
    end = start
    while end <= start + _LONGEST and is_syllable(codes[end]):
        end += 1
    return end - start <= _LONGEST and _is_listed(codes, start, end, table)


@loop_part
def _is_listed(codes: np.ndarray, start: int, end: int, table: np.ndarray) -> bool:
    key = 0
    for i in range(start, end):
        key = key * _BASE + int(codes[i])
    # A binary search, as np.searchsorted is slow to compile.
    low, high = 0, len(table) - 1
    while low < high:
        middle = (low + high) // 2
        if table[middle] < key:
            low = middle + 1
        else:
            high = middle
    return table[low] == key
