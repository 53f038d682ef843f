"""What the pages of `evaluate` and `explain` call a document, so that they agree."""

from typing import NamedTuple

from sentweight.io import Reading


class Heading(NamedTuple):
    """A document's number, as ``explain --rows`` takes it, and where the user will find it.

    >>> print(Heading(76, 77), Heading(3, "billing/a.txt"), Heading(5, 5), Heading(6), sep="; ")
    Document 76 (spreadsheet row 77); Document 3 (billing/a.txt); Document 5; Document 6
    """

    number: int
    place: int | str | None = None  # its row's number, or its file's name

    def __str__(self) -> str:
        if self.place in (None, self.number):
            return f"Document {self.number}"
        place = self.place if isinstance(self.place, str) else f"spreadsheet row {self.place}"
        return f"Document {self.number} ({place})"


def document_headings(reading: Reading) -> list[Heading]:
    """One for each of the documents, in order. A row that was dropped keeps its number."""
    positions = reading.documents.index.tolist()
    places = reading.places.loc[positions].tolist()
    return [Heading(position + 1, place) for position, place in zip(positions, places, strict=True)]
