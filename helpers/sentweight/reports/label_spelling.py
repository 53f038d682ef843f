"""Matching a file's labels, which are always text, with a model's, which may be numbers."""

from decimal import Decimal, InvalidOperation
from typing import Any

from sentweight.io.cells import clean_name


def labels_as_text(labels: Any) -> Any:
    """A label, or lists of them, as a file's cells would be read."""
    return list(map(labels_as_text, labels)) if isinstance(labels, list) else clean_name(labels)


def spelled_as(classes: list[Any], labels: list[Any]) -> list[Any]:
    """A file's labels, with each that means one of the model's classes spelled like it.

    >>> spelled_as([False, True], ["True", "0", "maybe"]), spelled_as([0.5, 1.0], ["1.0", "0,50"])
    (['TRUE', 'FALSE', 'maybe'], ['1', '0.5'])
    >>> spelled_as(["True", "1.0", "1.1"], ["TRUE", "1", "1.10"])
    ['True', '1.0', '1.10']
    """
    names = labels_as_text(classes)
    meaning = _spreadsheet_spelling if isinstance(classes[0], str) else _number
    known = set(names)
    by_meaning = {meaning(name): name for name in names}

    def spelled(label: Any) -> Any:
        if isinstance(label, list):
            return list(map(spelled, label))
        return label if label in known else by_meaning.get(meaning(label), label)

    return list(map(spelled, labels))


def _spreadsheet_spelling(label: str) -> str:
    """One text for what pandas and Excel write differently. Codes such as 007 stay as they are."""
    if label.upper() in ("TRUE", "FALSE"):
        return label.upper()
    whole = label.removesuffix(".0")
    return whole if whole.removeprefix("-").isdecimal() else label


def _number(label: str) -> Decimal | str:
    """The number that a label spells, counting true as 1 and false as 0; or else the label."""
    digits = {"TRUE": "1", "FALSE": "0"}.get(label.upper(), label.replace(",", "."))
    try:
        number = Decimal(digits)
    except InvalidOperation:
        return label
    return number if number.is_finite() else label
