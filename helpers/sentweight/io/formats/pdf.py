"""The text layer of a PDF."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unicodedata import normalize

from sentweight.io import limits
from sentweight.io.notices import Unreadable, warn

_DAMAGED = "It is damaged, too intricate, or not a PDF. Save or print it as a PDF again."
_USE_OCR = "run text recognition (OCR) on it"
_LIGATURES = {code: normalize("NFKC", chr(code)) for code in range(ord("ﬀ"), ord("ﬆ") + 1)}


def pdf_text(path: Path, name: str) -> str:
    """The text of its pages, with a blank line between them. ``name`` is for a warning."""
    import pypdf

    with path.open("rb") as file, _complaints() as complaints:
        try:
            pages = _page_texts(pypdf.PdfReader(file).pages)
        except pypdf.errors.FileNotDecryptedError:
            raise Unreadable("It has a password. Save a copy without one.") from None
        except (limits.PastLimit, MemoryError):
            raise
        except Exception:  # a damaged file can fail anywhere in pypdf, with any error
            raise Unreadable(_DAMAGED) from None
    # pypdf gives what it can of a broken stream or page, and only logs the loss. What its reader
    # of the file's index logs is harmless, and common.
    lost_a_page = not all(pages) and complaints & {"pypdf._page", "pypdf.generic._data_structures"}
    if lost_a_page or "pypdf.filters" in complaints:
        raise Unreadable(_DAMAGED)

    filled = list(filter(None, pages))
    text = "\n\n".join(filled).translate(_LIGATURES)
    if not text:
        raise Unreadable(f"It has no text layer. If it is a scan, {_USE_OCR}.")
    if _is_glyph_numbers(text):
        raise Unreadable(f"Its fonts do not say which letters they show; {_USE_OCR}.")
    if 2 * len(filled) <= len(pages):
        warn(
            f"{name!r} has text on only {len(filled):,} of its {len(pages):,} pages. "
            f"If the others are scans, {_USE_OCR}."
        )
    return text


def _page_texts(pages: Any) -> list[str]:
    """A small file can draw one packed stream many times, so each drawing counts to the limit."""
    unpacked = characters = 0
    form_sizes: dict[str, int] = {}

    def count(size: int) -> None:
        nonlocal unpacked
        unpacked += size
        limits.check_unpacked(unpacked)

    def count_form(operator: bytes, operands: list[Any], *matrices: Any) -> None:
        if operator == b"Do" and operands:
            count(form_sizes.get(str(operands[0]), 0))

    seen: set[int] = set()
    for page in pages:
        contents = page.get_contents()
        count(0 if contents is None else len(contents.get_data()))
        for name, form in _forms(page, seen):
            size = len(form.get_data())
            count(size)
            form_sizes[name] = max(size, form_sizes.get(name, 0))

    texts = []
    for page in pages:
        texts.append(page.extract_text(visitor_operand_before=count_form).strip())
        count(0)  # pypdf swallows an error inside a form
        characters += len(texts[-1])
        limits.check_limit("Its text so far", characters, limits.DOCUMENT_CHARACTERS, "characters")
    return texts


def _forms(holder: Any, seen: set[int]) -> Iterator[tuple[str, Any]]:
    """The reusable drawings of a page, and theirs, that are not yet ``seen``, with their names."""
    drawings = _dictionary(_dictionary(holder, "/Resources"), "/XObject")
    if not drawings or id(drawings) in seen:
        return
    seen.add(id(drawings))
    for name in drawings:
        drawing = _dictionary(drawings, name)
        if drawing.get("/Subtype") == "/Form":
            yield name, drawing
            yield from _forms(drawing, seen)


def _dictionary(holder: Any, key: str) -> Any:
    # Unlike ``get``, indexing follows a reference.
    return holder[key] if key in holder and isinstance(holder[key], dict) else {}


def _is_glyph_numbers(text: str) -> bool:
    """A font with no table of its letters gives control, private or replacement characters."""
    start = "".join(text[:10_000].split())
    unknown = sum(not each.isprintable() or each == "\ufffd" for each in start)
    return 5 * unknown > len(start)


@contextmanager
def _complaints() -> Iterator[set[str]]:
    """The parts of pypdf that log a warning in this thread. A handler keeps them off the screen."""
    names: set[str] = set()
    thread = threading.get_ident()

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if threading.get_ident() == thread:
                names.add(record.name)

    logger, handler = logging.getLogger("pypdf"), Handler(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield names
    finally:
        logger.removeHandler(handler)
