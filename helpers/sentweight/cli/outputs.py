"""Refusing, before any work, an output that cannot be written or would destroy someone's work."""

import argparse
import os
import tempfile
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sentweight.cli import flags
from sentweight.cli.console import redirected_file

if TYPE_CHECKING:
    from sentweight.io import Reading


def add_output(
    parser: argparse.ArgumentParser, metavar: str, about: str, *, required: bool = False
) -> None:
    """Declare -o and --force."""
    parser.add_argument(
        "-o", "--output", type=flags.path, required=required, metavar=metavar, help=about
    )
    parser.add_argument("--force", action="store_true", help="replace a file that would be kept")


def check_standard_output(sources: Sequence[Path]) -> None:
    """Refuse a redirection into a file that is being read."""
    if (redirected := redirected_file()) is not None:
        _protect("Standard output", redirected, [each for each in sources if each.is_file()])


def checked_output(
    arguments: argparse.Namespace,
    sources: Sequence[Path],
    why_keep: Callable[[Path], str | None],
    endings: Sequence[str] = (),
) -> Path | None:
    """The file to write, with links followed; None stands for standard output.

    ``why_keep`` gives the reason, if any, not to replace a file that is there.
    """
    output = arguments.output
    if output is None:
        check_standard_output(sources)
        return None
    target = Path(os.path.realpath(output))
    if target.exists():
        if not target.is_file():
            kind = "a folder" if target.is_dir() else "a pipe or a device"
            raise OSError(f"{output} is {kind}; give -o the name of a file.")
        _protect(str(output), target.stat(), sources)
    if endings and target.suffix.lower() not in endings:
        raise ValueError(f"{output}: the name after -o must end in {' or '.join(endings)}.")
    try:
        folder = next(parent for parent in target.parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise OSError(f"{output} cannot be written: {error.strerror}.") from None
    at_risk = not arguments.force and target.exists() and target.stat().st_size > 0
    if at_risk and (reason := why_keep(target)):
        raise FileExistsError(
            f"{output} {reason}, so it is kept. Choose another name, or replace it with --force."
        )
    return target


def check_fits(output: Path | None, chunks: Iterable["Reading"]) -> None:
    """Refuse more rows or columns than an Excel output holds. For any other, nothing is read."""
    from sentweight.io import DocumentWarning
    from sentweight.io.writing.tables import check_fits_excel

    if output is not None and output.suffix.lower() == ".xlsx":
        with warnings.catch_warnings():
            # The input is about to be read again, and warns then.
            warnings.simplefilter("ignore", DocumentWarning)
            check_fits_excel((chunk.table for chunk in chunks), cut_long_cells=True)


def _protect(name: str, target: os.stat_result, sources: Sequence[Path]) -> None:
    for source in sources:
        files = _files_below(source) if source.is_dir() else [source]
        if any(file.exists() and os.path.samestat(file.stat(), target) for file in files):
            what = f"a file of the input {source}" if source.is_dir() else f"the input {source}"
            raise ValueError(f"{name} is {what}, which is never overwritten. Choose another name.")


def _files_below(folder: Path) -> list[Path]:
    from sentweight.io.formats.listing import list_files

    return [Path(entry.path) for _, entry in list_files(folder)]
