"""From what was typed to checked values of the types that a notebook declares.

Values arrive as text, from the command line and from YAML alike, and the default in the
parameters cell decides what the text means. Nothing is guessed and nothing is evaluated.
"""

import math
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from sentweight.study.batch.notebooks import Notebook
from sentweight.study.course.parameters import (
    CORPUS_WORDS,
    check_parameters,
    corpus_path,
    new_documents_path,
)
from sentweight.study.course.word_lists import keeps_own_stop_words, read_words, words_or_file

TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)


def convert(name: str, given: Any, default: Any) -> Any:
    """Read text, or a list of texts, as a value of the type of ``default``.

    >>> convert("shuffle", "false", True), convert("month", "2019_05", "")
    (False, '2019_05')
    >>> convert("weights", "[1, 2.5]", [0.5])
    [1.0, 2.5]
    """
    if isinstance(default, list):
        item = 0.0 if any(isinstance(each, float) for each in default) else next(iter(default), "")
        return [convert(f"Each item of {name}", each, item) for each in _items(name, given)]
    if not isinstance(given, str):
        raise ValueError(f"{name} must be a single value, not {given!r}.")
    if isinstance(default, str):
        return given
    text = given.strip().lower()
    if isinstance(default, bool):
        if text in TRUTH:
            return TRUTH[text]
        expected = "true or false"
    elif isinstance(default, int):
        if re.fullmatch(r"[+-]?\d+", text):
            return int(text)
        expected = "a whole number"
    else:
        if DECIMAL.fullmatch(text) and math.isfinite(float(text)):
            return float(text)
        expected = "a number"
    raise ValueError(f"{name} must be {expected}, not {given!r}.")


def check_names(given: Mapping[str, Any], notebooks: Sequence[Notebook]) -> None:
    """Raise unless some notebook has each of the given parameters."""
    known = sorted({name for each in notebooks for name in each.defaults} - {"output_dir"})
    for name in given:
        if name == "output_dir":
            raise ValueError("output_dir is the run's folder; choose it with -o.")
        if name not in known:
            nearest = get_close_matches(name.lower(), known, n=1)
            hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
            raise ValueError(
                f"No chosen notebook has a parameter {name!r}.{hint} "
                f"They have: {', '.join(known) or 'none'}."
            )


def notebook_values(given: Mapping[str, Any], notebook: Notebook) -> dict[str, Any]:
    """The given parameters that this notebook has, converted and checked."""
    values = {
        name: text if name in notebook.word_lists else convert(name, text, notebook.defaults[name])
        for name, text in given.items()
        if name in notebook.defaults
    }
    check_parameters(**values)
    return values


def resolve_paths(
    given: Mapping[str, Any], base: Path, notebooks: Sequence[Notebook]
) -> dict[str, Any]:
    """The parameters, with absolute paths for files of documents and of words."""
    resolved = dict(given)
    corpus = given.get("corpus")
    if isinstance(corpus, str) and corpus not in CORPUS_WORDS:
        resolved["corpus"] = str(corpus_path(corpus, base).expanduser().resolve())
    if given.get("new_documents"):
        resolved["new_documents"] = str(new_documents_path(given["new_documents"], base))
    for name in _word_lists_given(given, notebooks):
        source = words_or_file(name, given[name], base)
        read_words(name, source)  # an unreadable file is refused before anything runs
        resolved[name] = str(source) if isinstance(source, Path) else source
    return resolved


def _word_lists_given(given: Mapping[str, Any], notebooks: Sequence[Notebook]) -> list[str]:
    names = {name for notebook in notebooks for name in notebook.word_lists}
    if keeps_own_stop_words(given.get("stop_words")):
        names.discard("stop_words")
    return [name for name in given if name in names]


def _items(name: str, given: Any) -> list[Any]:
    items = given
    if isinstance(given, str):
        bracketed = given if given.lstrip().startswith("[") else f"[{given}]"
        try:
            items = yaml.load(bracketed, yaml.BaseLoader)
        except yaml.YAMLError:
            items = None
    if not isinstance(items, list):
        raise ValueError(f"{name} must be a list, such as 1,2,3 or [1, 2, 3], not {given!r}.")
    return items
