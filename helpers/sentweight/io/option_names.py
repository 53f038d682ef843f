"""How a reader's advice names an option, which depends on who called the reader."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_own_names: ContextVar[Mapping[str, str] | None] = ContextVar("own_names", default=None)


@contextmanager
def options_named(names: Mapping[str, str]) -> Iterator[None]:
    """Word advice for a caller that has only these options, under names of its own."""
    token = _own_names.set(names)
    try:
        yield
    finally:
        _own_names.reset(token)


def caller_has_every_option() -> bool:
    return _own_names.get() is None


def option(name: str, value: str = "", flag: str = "") -> str:
    """The way for the caller to give an option.

    >>> option("sheet")
    'sheet= (--sheet on the command line)'
    >>> with options_named({"label": "label_column"}):
    ...     option("label")
    'label_column'
    """
    names = _own_names.get()
    if names is None:
        return f"{name}={value} ({flag or f'--{name}'} on the command line)"
    return names.get(name, f"{name}={value} (in sw.read_documents; save its table, and use that)")


def no_header() -> str:
    return option("header", "False", "--no-header")
