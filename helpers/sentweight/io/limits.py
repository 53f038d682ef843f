"""The largest input that is read. docs/formats.md states these."""

DOCUMENT_CHARACTERS = 10_000_000
LINE_CHARACTERS = 100_000_000
DETECTED_BYTES = 20_000_000
MESSAGE_BYTES = 100_000_000
LOADED_BYTES = 2_000_000_000
STREAMED_BYTES = 50_000_000_000
WORKBOOK_BYTES = 1_000_000_000
SHEET_CELLS = 50_000_000
ARCHIVE_FILES = 1_000_000


class PastLimit(ValueError):
    """The input is larger than what is read."""


def check_limit(
    subject: str, size: int, limit: int, unit: str, way_out: str = "Split it into smaller parts"
) -> None:
    """Raise if ``size`` is past ``limit``."""
    if size > limit:
        raise PastLimit(f"{subject} has {size:,} {unit}; the limit is {limit:,}. {way_out}.")


def check_unpacked(size: int) -> None:
    """Raise if so many bytes are too much for one Word file or PDF."""
    check_limit("Unpacked, it", size, MESSAGE_BYTES, "bytes")
