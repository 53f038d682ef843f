"""The text of a Word file."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sentweight.io import limits
from sentweight.io.notices import Unreadable

# Word keeps a file with a password in the container of its older format.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_DAMAGED = "It is damaged, or is not a Word file. Open it in Word, and save it as .docx."
_SIGNS = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Tracked deletions, a text box's second copy for old programs, formatting, and reading aids.
_NOT_TEXT = {"del", "moveFrom", "Fallback", "pPr", "rt"}


def word_text(path: Path) -> str:
    """Its paragraphs, tables and text boxes in order, and then its footnotes and endnotes."""
    import docx
    from docx.oxml import parse_xml

    with path.open("rb") as file:
        if file.read(4) == _OLD_CONTAINER:
            raise Unreadable("It has a password, or is a .doc file. Save it as a plain .docx.")
        try:
            with zipfile.ZipFile(file) as archive:
                limits.check_unpacked(sum(member.file_size for member in archive.infolist()))
                # In small steps, so that a part which understates its size is never held whole.
                if archive.testzip():
                    raise zipfile.BadZipFile
            document = docx.Document(file)
            notes = [
                parse_xml(link.target_part.blob)
                for link in document.part.rels.values()
                if link.reltype.endswith(("/footnotes", "/endnotes"))
            ]
        except (limits.PastLimit, MemoryError):
            raise
        except Exception:  # python-docx passes on whatever the zip and XML readers raise
            raise Unreadable(_DAMAGED) from None

    text = "".join(piece for part in (document.element, *notes) for piece in _pieces(part))
    if not text.strip():
        raise Unreadable("It holds no text. If it is a scan, run text recognition (OCR) on it.")
    return "\n\n".join(filter(None, map(str.strip, text.split("\n\n"))))


def _pieces(element: Any) -> Iterator[str]:
    """python-docx's own ``text`` leaves out tracked insertions, form fields and text boxes."""
    name = str(element.tag).rpartition("}")[2]
    if name == "t":
        yield element.text or ""
    elif name in _SIGNS:
        yield _SIGNS[name]
    elif name not in _NOT_TEXT:
        gap = "\n\n" if name == "p" else ""
        yield gap
        for child in element:
            yield from _pieces(child)
        yield gap
