"""The values that the lessons' common parameters may take."""

from pathlib import Path
from typing import Any

from sentweight._options import check_choice
from sentweight.datasets import CORPUS_NAMES
from sentweight.study.course.word_lists import typed_words
from sentweight.text.settings import term_settings

CORPUS_WORDS = ("auto", "samples", *CORPUS_NAMES)
_CHOICES = {
    "tagger": ("auto", "komoran", "okt", "mecab", "kiwi"),
    "grid": ("coarse", "full"),
}


def check_parameters(**values: Any) -> None:
    """Raise on a wrong value of a common parameter; others pass."""
    for name, value in values.items():
        if name in _CHOICES:
            check_choice(name, value, _CHOICES[name])
        if name in ("corpus", "output_dir") and not isinstance(value, str | Path):
            raise ValueError(f"{name} must be text, not {value!r}: quote it, or use papermill -r.")
        if name == "corpus" and value == "reuters-r90":
            raise ValueError(
                "corpus must have one label for each document, and reuters-r90 has several. "
                "Use reuters-r52, which has one."
            )
        if name == "parts_of_speech":
            term_settings(typed_words(name, value), None, ())
        if name == "seed" and (type(value) is not int or not 0 <= value < 2**31):
            raise ValueError(f"seed must be from 0 to {2**31 - 1}, and whole, not {value!r}.")
        if name == "target" and not (isinstance(value, float) and 0 < value < 1):
            raise ValueError(
                f"target must be a share between 0 and 1, such as 0.95, not {value!r}."
            )
        if name == "n_jobs" and (type(value) is not int or value == 0):
            raise ValueError(f"n_jobs must be at least 1, or -1 for every core, not {value!r}.")


def column_name(name: str, value: Any) -> str:
    """As text, although papermill takes 2024 for a number."""
    if not isinstance(value, str | int | None):
        raise ValueError(f"{name} must be text, not {value!r}: quote it, or use papermill -r.")
    return "" if value is None else str(value)


def corpus_path(corpus: str, base: Path) -> Path:
    """The file or folder that ``corpus`` names, or an error that says where it was looked for."""
    path = base / Path(corpus).expanduser()
    if not corpus.strip() or not path.exists():
        try:
            check_choice("corpus", corpus, CORPUS_WORDS)
        except ValueError as error:
            where = "" if Path(corpus).expanduser().is_absolute() else f" in {base}"
            raise _NoSuchCorpus(f"{error} Nor is it a file or folder{where}.") from None
    return Path(corpus) if base == Path.cwd() else path


def new_documents_path(source: Any, base: Path) -> Path:
    path = (base / Path(str(source)).expanduser()).resolve()
    if not path.exists():
        raise FileNotFoundError(f"new_documents must be a file or folder, and {path} is not there.")
    return path


class _NoSuchCorpus(ValueError, FileNotFoundError):
    """A wrong name, or a missing file: there is no telling which."""
