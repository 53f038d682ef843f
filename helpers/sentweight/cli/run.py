"""Run the notebooks with papermill, and write a report."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight run``."""
    parser.add_argument(
        "notebooks",
        nargs="*",
        metavar="NOTEBOOK",
        help="a number (6), a name (classifiers) or a path; all of the course by default",
    )
    parser.add_argument(
        "-p",
        "--parameter",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "VALUE"),
        help="set a parameter in the notebooks that have it, such as -p corpus petitions",
    )
    parser.add_argument(
        "-f", "--sets", type=Path, metavar="FILE", help="a YAML file of parameter sets, a run each"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="DIR",
        help="the run's folder, or with -f the folder of the runs; by default under runs/",
    )
    parser.add_argument(
        "--force", action="store_true", help="replace results or files that would be kept"
    )
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="a Dask scheduler for searches and cross-validation"
    )


def run(arguments: argparse.Namespace) -> int:
    """Check everything, then run; return the exit status."""
    try:
        from sentweight.study.batch.plan import plan_runs
        from sentweight.study.batch.runner import run_all
    except ModuleNotFoundError as error:
        raise OSError(
            f"Running notebooks needs sentweight's `notebooks` extra ({error.name} is missing). "
            'In the checkout: pip install ".[notebooks]"'
        ) from None

    scheduler = [("scheduler", arguments.scheduler)] if arguments.scheduler else []
    given: dict[str, str] = {}
    for name, value in [*arguments.parameter, *scheduler]:
        if given.setdefault(name, value) != value:
            raise ValueError(
                f"{name} is given twice. To run several values, use -f with a set each."
            )
    sets, output = (path and path.expanduser() for path in (arguments.sets, arguments.output))
    return run_all(plan_runs(arguments.notebooks, given, sets, output, arguments.force))
