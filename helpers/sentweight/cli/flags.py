"""The arguments that several commands share, and the kinds of value that they take."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import Any

USUAL_TARGET = 0.95
_READING: dict[str, dict[str, Any]] = {
    "--title": {"metavar": "COLUMN", "help": "the column of titles"},
    "--body": {
        "metavar": "COLUMN",
        "action": "append",
        "help": "the column of texts; repeat it to join several",
    },
    "--label": {
        "metavar": "COLUMN",
        "action": "append",
        "help": "the column of categories; repeat it for several",
    },
    "--label-separator": {"metavar": "SEP", "help": 'between the labels in a cell, such as ";"'},
    "--field": {
        "metavar": "COLUMN",
        "action": "append",
        "default": [],
        "help": "a column to learn from, like a product; repeatable",
    },
    "--no-header": {
        "action": "store_const",
        "const": False,
        "dest": "header",
        "help": "the first row is a document; columns are 1, 2...",
    },
    "--encoding": {"metavar": "NAME", "help": "the encoding of text files, such as cp949"},
    "--sheet": {"metavar": "NAME", "help": "the sheet of a workbook"},
}


def path(text: str) -> Path:
    """An argument as a path. An empty one, as from an unset variable, would mean this folder."""
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    try:
        return Path(text).expanduser()
    except RuntimeError:  # a name that merely starts with a tilde
        return Path(text)


def count(text: str) -> int:
    """An argument as a whole number from 1 on."""
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 on")
    return int(text)


def accuracy(text: str) -> float:
    """An accuracy, from an argument.

    >>> accuracy("0.9"), accuracy("95%")
    (0.9, 0.95)
    """
    with suppress(ValueError):
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if 0 < share < 1:
            return share
    raise argparse.ArgumentTypeError(f"{text!r} is not between 0 and 1, like 0.95")


def add_documents(parser: argparse.ArgumentParser, *, several: bool = False) -> None:
    """Declare FILE, or ``several``, and the options for reading."""
    parser.add_argument(
        "files" if several else "file",
        nargs="+" if several else None,
        type=path,
        metavar="FILE",
        help="a table, mail, Word, PDF, or a folder of categories",
    )
    group = parser.add_argument_group("reading FILE (each is found by itself unless given)")
    for flag, settings in _READING.items():
        group.add_argument(flag, **settings)


def add_labelled_documents(
    parser: argparse.ArgumentParser, *, unlabelled: bool = True, several: bool = False
) -> None:
    """Declare FILE, or ``several``, and its options, for a command that learns."""
    add_documents(parser, several=several)
    parser.add_argument(
        "--balanced", action="store_true", help="let rare categories count as much as common ones"
    )
    parser.add_argument(
        "--language", choices=("auto", "en", "ko"), default="auto", help="detected by default"
    )
    parser.add_argument("--encoder", metavar="NAME", help="a sentence-transformers name or folder")
    if unlabelled:
        parser.add_argument(
            "--unlabelled",
            type=path,
            metavar="FILE",
            help="more documents, to learn from if that helps",
        )


def add_evidence(parser: argparse.ArgumentParser) -> None:
    """Declare --evidence."""
    parser.add_argument(
        "--evidence", metavar="COLUMN", help="passages that decided each label, one a line"
    )


def add_model(parser: argparse.ArgumentParser) -> None:
    """Declare MODEL."""
    parser.add_argument("model", type=path, metavar="MODEL", help="a file from `sentweight train`")
    parser.add_argument("--encoder", metavar="NAME", help="the model's encoder, if it has moved")


def add_model_and_documents(parser: argparse.ArgumentParser) -> None:
    """Declare MODEL, FILE and its options."""
    add_model(parser)
    add_documents(parser)
