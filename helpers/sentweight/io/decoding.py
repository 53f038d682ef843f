"""Turning bytes into text."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import filterfalse, islice
from pathlib import Path
from typing import BinaryIO

from sentweight.io import limits
from sentweight.io.option_names import option

# Given every encoding to choose from, chardet takes short cp1252 files for old Mac ones.
USUAL_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"),
    *("utf-32", "utf-32-be", "utf-32-le", "cp949", "gb18030", "big5hkscs"),
    *("cp932", "euc_jis_2004", "iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext"),
    *("cp874", "koi8-r", "koi8-u", *(f"cp{page}" for page in range(1250, 1259))),
)

# chardet's wild guesses at damaged text stay below these. With only a few bytes outside ASCII
# to go by, its right answers have little confidence too.
_LEAST_CONFIDENCE = 0.02
_LEAST_FROM_FEW_BYTES = 0.003
_LEAST_AGAINST_A_LABEL = 0.04
_FEW_BYTES = 100

_SAMPLE_PIECES = 5_000
_LEAST_RECURRING, _LEAST_RECURRING_SHARE = 4, 0.2
_LETTER = rb"[^\x00-\x7f\x85\x91-\x97\xa0]"  # neither ASCII nor Windows' punctuation
# Three letters close together, or a Latin letter or sign in UTF-8.
_OTHER_SCRIPT = re.compile(rb"\S?".join([_LETTER] * 3) + rb"|[\xc2-\xc5\xe2][\x80-\xbf]")
_WORD = re.compile(rb'[^\s,;"]+')

_BAD_BYTE = "\udcff"  # a lone surrogate, which no good text holds
_MARK_BAD_BYTES = "sentweight.mark"
codecs.register_error(_MARK_BAD_BYTES, lambda error: (_BAD_BYTE, error.end))  # type: ignore[attr-defined]


def detect(
    data: bytes, declared: Sequence[str] = (), among: Sequence[str] = USUAL_ENCODINGS
) -> str | None:
    """chardet's answer, or None if it has next to no confidence.

    It answers with the first ``declared`` encoding that fits, unless the bytes are UTF-8.
    """
    import chardet
    from chardet.registry import lookup_encoding

    sample = _sample(data)
    # A meta tag is the one way to tell chardet what was declared.
    tags = "".join(f'<meta charset="{name}">' for name in declared).encode()
    found = chardet.detect(
        tags + sample,
        include_encodings=[*among, *filter(lookup_encoding, declared)],
        max_bytes=limits.DETECTED_BYTES,
        no_match_encoding=None,
    )
    few_bytes = sample is data or len(sample) < _FEW_BYTES
    least = _LEAST_FROM_FEW_BYTES if few_bytes else _LEAST_CONFIDENCE
    if found["confidence"] < (_LEAST_AGAINST_A_LABEL if declared else least):
        return None
    # UTF-8 is decoded strictly, so it is safe where the bytes give no sign.
    return "utf-8" if found["encoding"] in (None, "ascii") else found["encoding"]


def _sample(data: bytes) -> bytes:
    """What tells encodings apart. In the whole, English would outvote labels in another script."""
    # ISO-2022 is known by its ASCII bytes, and UTF-16 by its mark or its NULs.
    if data.isascii() or data.startswith((b"\xff\xfe", b"\xfe\xff")) or data.count(0) > 1:
        return data
    pieces = list(islice(_pieces_outside_ascii(data), _SAMPLE_PIECES))
    # One damaged word would rule the true encoding out. Words that recur are whole.
    counts = Counter(pieces)
    recurring = [piece for piece in pieces if counts[piece] > 1]
    if len(recurring) >= max(_LEAST_RECURRING, len(pieces) * _LEAST_RECURRING_SHARE):
        pieces = recurring
    sample = b"\n".join(pieces)
    if not _OTHER_SCRIPT.search(sample):  # lone accents and signs are known by the text around
        return data
    # The last character may have been cut, which chardet allows only at the very end.
    return sample + b"\n" if data[-1:].isascii() else sample


def _pieces_outside_ascii(data: bytes) -> Iterator[bytes]:
    """Each word of another script, and each line with lone accents."""
    for line in filterfalse(bytes.isascii, BytesIO(data.replace(b"\r", b"\n"))):
        if _OTHER_SCRIPT.search(line):
            yield from filterfalse(bytes.isascii, (word[0] for word in _WORD.finditer(line)))
        else:
            yield line.rstrip()


def clear_encoding(data: bytes) -> str:
    """The encoding of some bytes, or an error that asks for it."""
    if encoding := detect(data):
        return encoding
    raise ValueError(f"Its encoding is unclear; it may hold a damaged character. {_advice()}")


def _advice() -> str:
    return f"Save it as UTF-8, or name its encoding with {option('encoding')}."


def detect_file(path: Path) -> str:
    """The encoding of a file, judged by its start."""
    with path.open("rb") as file:
        return clear_encoding(file.read(limits.DETECTED_BYTES))


def check_encoding(encoding: str) -> None:
    """Raise unless Python can decode text with ``encoding``."""
    try:
        "a".encode(encoding)
    except LookupError:
        raise ValueError(
            f"Unknown encoding {encoding!r}; usual ones are utf-8, cp949, cp1252 and utf-16."
        ) from None


def decode(data: bytes, encoding: str) -> str:
    """Text, or an error that gives the line of the first bad byte."""
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise _undecodable(BytesIO(data), encoding) from None


def _undecodable(source: BinaryIO, encoding: str) -> ValueError:
    place, number = "It", 1
    text = TextIOWrapper(source, encoding, errors=_MARK_BAD_BYTES)
    with suppress(UnicodeError), text:  # UTF-16 without its byte-order mark fails as a whole
        while line := text.readline(1 << 20):
            if _BAD_BYTE in line:
                place = f"Line {number:,}"
                break
            number += line.endswith("\n")
    return ValueError(
        f"{place} cannot be read as {encoding} text: it is damaged, or the encoding is unclear. "
        f"{_advice()}"
    )


def read_lines(path: Path, encoding: str, longest: int | None = None) -> Iterator[str]:
    """The lines of a file with their endings, one in memory at a time."""
    longest = longest or limits.LINE_CHARACTERS
    with path.open(encoding=encoding, newline="") as file:
        try:
            for number, line in enumerate(iter(partial(file.readline, longest + 1), ""), 1):
                if len(line) > longest:
                    size = len(line)
                    while not line.endswith(("\n", "\r")) and (line := file.readline(longest)):
                        size += len(line)
                    raise ValueError(
                        f"Line {number} is past the limit of {longest:,} characters: it has "
                        f"{size:,}. Save the file with one document a line."
                    )
                yield line.lstrip("\ufeff") if number == 1 else line
        except UnicodeError:
            raise _undecodable(path.open("rb"), encoding) from None
