"""A lesson's lists of words, typed as parameters or kept in files with a word a line."""

import unicodedata
from pathlib import Path
from typing import Any

from sentweight.io.lists import typed_lines

WORD_LISTS = ("stop_words", "user_words", "mask")
_FILE_ENDINGS = (".txt", ".csv", ".tsv", ".dic", ".xlsx")


def keeps_own_stop_words(value: Any) -> bool:
    return value is None or value == "auto"


def typed_words(name: str, value: Any) -> list[str]:
    """The items of a list, or of text with commas.

    >>> typed_words("mask", "[New York, 'Seoul']"), typed_words("mask", [2024, " a "])
    (['New York', 'Seoul'], ['2024', 'a'])
    """
    if isinstance(value, str):
        items = value.strip().removeprefix("[").removesuffix("]").split(",")
        value = [item.strip().strip("'\"") for item in items]
    if not isinstance(value, list | tuple | set | frozenset):
        raise ValueError(f"{name} must be a list of words, not {value!r}.")
    for item in value:
        if isinstance(item, bool) or not isinstance(item, str | int):
            raise ValueError(f"{name} must hold words, and {item!r} is none: put it in quotes.")
    return _cleaned([str(item) for item in value])


def words_or_file(name: str, value: Any, base: Path) -> list[str] | Path:
    """The words that were typed, or else the file that was named, from the folder ``base``."""
    if value is None or value == "":
        return []
    is_text = isinstance(value, str | Path | int)
    if is_text and not str(value).lstrip().startswith("["):
        path = base / Path(str(value)).expanduser()
        if "," not in str(value) or _is_file(path):
            return _existing(name, path)
    words = typed_words(name, value)
    for word in words:
        if word.lower().endswith(_FILE_ENDINGS):
            raise _NoSuchFile(
                f"{name} takes words or the path of one file, and {word!r} among its words looks "
                "like a file. Give the path by itself, with no brackets."
            )
    return words


def read_words(name: str, value: Any) -> tuple[str, ...]:
    """The words of a parameter, each once."""
    source = words_or_file(name, value, Path.cwd())
    return tuple(_read_file(name, source) if isinstance(source, Path) else source)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # many words make too long a name
        return False


def _existing(name: str, path: Path) -> Path:
    if not _is_file(path):
        raise _NoSuchFile(
            f"{name}: there is no file {path}. To give the words themselves, write a list, "
            'such as ["one", "two"].'
        )
    return path.resolve()


def _read_file(name: str, path: Path) -> list[str]:
    lines = typed_lines(path)
    if lines is None:
        raise ValueError(f"{name}: {path} is not plain text. Save it as UTF-8, with a word a line.")
    lines = _cleaned(lines)
    for line in lines:
        if "\t" in line or (name != "mask" and ", " in line):
            raise ValueError(f"{name}: {path} must have one word a line, but has {line[:60]!r}.")
    return lines


def _cleaned(words: list[str]) -> list[str]:
    composed = (unicodedata.normalize("NFC", word).strip() for word in words)
    return list(dict.fromkeys(filter(None, composed)))


class _NoSuchFile(ValueError, FileNotFoundError):
    """A missing file, or a word without its brackets: there is no telling which."""
