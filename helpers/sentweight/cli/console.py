"""Standard output, which holds results, and standard error, which holds single lines."""

import io
import logging
import os
import stat
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sentweight._files import naming_full_disk
from sentweight.reports.terminal import one_line


def use_utf8() -> None:
    """Write UTF-8 whatever the locale, and leave the line breaks inside cells as they are."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")


def show(result: str) -> None:
    """Write a result to standard output, at once."""
    with naming_full_disk("Standard output"):
        print(result, flush=True)


def say(message: str) -> None:
    """Write one line to standard error, in place of any progress bar there."""
    erase = "\r\x1b[K" if sys.stderr.isatty() and os.name != "nt" else ""
    print(f"{erase}sentweight: {one_line(message)}", file=sys.stderr)


@contextmanager
def one_line_warnings() -> Iterator[None]:
    """Show each distinct warning once, without its place in the source."""
    shown: set[str] = set()

    def show_once(message: Warning | str, *_: Any, **__: Any) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            say(f"warning: {message}")

    with warnings.catch_warnings():
        warnings.showwarning = show_once
        yield


@contextmanager
def one_line_notes() -> Iterator[None]:
    """Show each distinct thing that the package logs once, such as why it makes the user wait."""
    shown: set[str] = set()

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if (message := record.getMessage()) not in shown:
                shown.add(message)
                say(message)

    logger = logging.getLogger("sentweight")
    handler, level = Handler(), logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def redirected_file() -> os.stat_result | None:
    """The file that standard output is redirected to, if it is one."""
    try:
        status = os.fstat(sys.stdout.fileno())
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def abandon_output() -> None:
    """Drop what standard output could not take, which Python would try again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
