"""Cutting a mailbox (mbox) into its messages.

The standard library's reader cuts at every line that starts with "From ". Many programs leave such
lines of prose unescaped, so here a header must follow.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise
from pathlib import Path

from sentweight.io import limits

_FIELD = re.compile(rb"[!-9;-~]+:")
_USUAL_FIELD = re.compile(
    rb"(?:from|date|subject|received|return-path|delivered-to|message-id|mime-version"
    rb"|content-[\w-]+|x-[\w-]+):",
    re.IGNORECASE,
)
_DATED = re.compile(rb"\d:\d\d\b.*\b\d{4}\b")
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_DELETED = re.compile(
    rb"^X-Mozilla-Status: *[0-9a-f]{3}[89a-f]\b"  # Thunderbird's bit 0x0008
    rb"|^X-Mozilla-Status2: *[0-9a-f]{2}[2367abef][0-9a-f]{5}\b"  # and 0x00200000, for IMAP
    rb"|^X-Status: *(?-i:[AFT]*D[AFT]*)\s*$",  # Mutt, Alpine and Dovecot
    re.IGNORECASE | re.MULTILINE,
)
_ESCAPED = re.compile(rb">+From ")


def is_mailbox(path: Path) -> bool:
    """Whether a file starts as a mailbox. Mail programs often give it no ending."""
    with path.open("rb") as file:
        first, _, rest = file.read(2048).removeprefix(BOM_UTF8).lstrip().partition(b"\n")
    return _starts_message(b"", first, rest)


def split_mailbox(path: Path) -> Iterator[bytes]:
    """Each message that is not marked as deleted, one in memory at a time."""
    message, size, number, before = bytearray(), 0, 0, b""
    with path.open("rb") as file:
        pieces = iter(partial(file.readline, 1 << 20), b"")
        lines = (line.removeprefix(BOM_UTF8) for line in pieces)
        for line, after in pairwise(chain(lines, [b""])):
            if _starts_message(before, line, after):
                if number and not _is_deleted(message):
                    yield _whole(message, size, number)
                message, size, number = bytearray(), 0, number + 1
            elif (size := size + len(line)) <= limits.MESSAGE_BYTES:
                message += line[1:] if _ESCAPED.match(line) else line
            before = line
    if not _is_deleted(message):
        yield _whole(message, size, number)


def _is_deleted(message: bytearray) -> bool:
    """Mail programs only mark a message, until the mailbox is compacted."""
    end = _END_OF_HEAD.search(message)
    return bool(_DELETED.search(message, 0, end.start() if end else len(message)))


def _starts_message(before: bytes, line: bytes, after: bytes) -> bool:
    if not line.startswith(b"From ") or not _FIELD.match(after):
        return False
    return bool(_DATED.search(line[:300]) or (not before.strip() and _USUAL_FIELD.match(after)))


def _whole(message: bytearray, size: int, number: int) -> bytes:
    limits.check_limit(
        f"Message {number}", size, limits.MESSAGE_BYTES, "bytes", "Remove it, or its attachments"
    )
    # The blank line before the next message belongs to the mailbox.
    blank = 2 if message.endswith(b"\n\r\n") else message.endswith(b"\n\n")
    return bytes(message[: len(message) - blank])
