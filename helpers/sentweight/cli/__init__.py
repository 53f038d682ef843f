"""The ``sentweight`` command.

Each command's module imports the libraries only when it runs, so that ``--help`` is instant.
"""

import argparse
import gc
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any, NoReturn

from sentweight import __version__
from sentweight.cli import console, evaluate, explain, predict, review, run, suggest, terms, train

_COMMANDS = {
    "suggest": suggest,
    "evaluate": evaluate,
    "train": train,
    "predict": predict,
    "explain": explain,
    "review": review,
    "terms": terms,
    "run": run,
}
_INTERRUPTED, _PIPE_CLOSED, _TERMINATED = 130, 141, 143  # a shell's SIGINT, SIGPIPE and SIGTERM


class _Terminated(KeyboardInterrupt):
    """SIGTERM, raised like Ctrl-C so that temporary files are removed on the way out."""


def _terminate(*unused: object) -> NoReturn:
    raise _Terminated


class _Help(argparse.HelpFormatter):
    """Fits a command on one screen: the usage leaves the options to the list below it."""

    def __init__(self, prog: str) -> None:
        super().__init__(f"{prog} [options]", max_help_position=27)

    def add_usage(self, usage: str | None, actions: Any, groups: Any, prefix: Any = None) -> None:
        needed = [each for each in actions if each.required or not each.option_strings]
        super().add_usage(usage, needed, [], prefix)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        console.say(f"error: {message}. See `{self.prog} --help`.")
        self.exit(2)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    console.use_utf8()
    arguments = _parser().parse_args(argv)
    try:
        with console.one_line_warnings(), console.one_line_notes(), ExitStack() as restore:
            # Importing and compiling make millions of objects that are no garbage.
            restore.callback(gc.set_threshold, *gc.get_threshold())
            gc.set_threshold(100_000)
            with suppress(ValueError):  # only the main thread may handle signals
                previous = signal.signal(signal.SIGTERM, _terminate)
                restore.callback(signal.signal, signal.SIGTERM, previous or signal.SIG_DFL)
            status = _COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        console.abandon_output()
        return _PIPE_CLOSED
    except KeyboardInterrupt as stop:
        console.say("interrupted.")
        return _TERMINATED if isinstance(stop, _Terminated) else _INTERRUPTED
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        console.say(f"error: {_describe(error)}")
        try:
            sys.stdout.flush()
        except OSError:
            console.abandon_output()
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="sentweight",
        description="Categorize documents, weighting each word by the importance of its sentence.",
        epilog="Start with: sentweight evaluate tickets.csv. With no labels yet, see suggest.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"sentweight {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in _COMMANDS.items():
        about = module.__doc__
        command = commands.add_parser(
            name, help=about, description=about, allow_abbrev=False, formatter_class=_Help
        )
        module.add_arguments(command)
    return parser


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    if isinstance(error, ValueError | OSError | ImportError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory."
    return (
        f"Unexpected {type(error).__name__}: {error}. "
        "Set PYTHONDEVMODE=1 to see where it was raised."
    )
