"""The character sets that mail and web pages declare, and what they mean by them."""

import codecs
import re
from collections.abc import Iterable
from contextlib import suppress

from sentweight.io.decoding import detect

# Programs name a standard and send Windows' superset of it, or use a name that Python lacks.
_MEANT = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "cp31j": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
    "iso-8859-8-i": "iso8859-8",
    "unicode-1-1-utf-7": "utf-7",
}


def codec_for(label: str) -> str:
    """The codec that reads what is sent under a label.

    >>> [codec_for(label) for label in ("Latin1", "ks_c_5601-1987", "x-windows-949", "what")]
    ['cp1252', 'cp949', 'cp949', 'what']
    """
    name = re.sub(r"^windows-", "cp", label.strip().lower().removeprefix("x-"))
    with suppress(LookupError, ValueError):
        name = codecs.lookup(name).name
    return _MEANT.get(name, name)


def decode_message(data: bytes, labels: Iterable[str | None]) -> tuple[str, bool]:
    """The text of mail under its labels, and whether a bad byte had to be replaced."""
    declared = [codec for label in labels if label and _is_text_codec(codec := codec_for(label))]
    # Asking chardet about each ASCII message would take most of the time that a mailbox takes.
    detected = None if is_plain(data) else detect(data, declared)
    codec = codec_for(detected) if detected else next(iter(declared), "utf-8")
    text = data.decode(codec, "replace")
    return text, "\ufffd" in text and text != data.decode(codec, "ignore")


def is_plain(data: bytes) -> bool:
    """Whether bytes are ASCII, and not UTF-16 or Japanese written in ASCII's bytes."""
    return data.isascii() and b"\0" not in data and b"\x1b$" not in data


def _is_text_codec(codec: str) -> bool:
    """Whether a label says anything. ASCII is what programs declare when they do not know."""
    try:
        b"\xff".decode(codec, "replace")
    except (LookupError, ValueError):
        return False
    return codec != "ascii"
