"""The character sets that mail and web pages declare, and what they mean by them."""

import codecs
import re
from contextlib import suppress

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


def is_single_byte(codec: str) -> bool:
    """Whether a codec would take UTF-8 without complaint, and garble it."""
    return codec.startswith(("cp125", "iso8859", "koi8"))
