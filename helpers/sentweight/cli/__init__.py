"""The ``sentweight`` command."""

import argparse
import sys
from collections.abc import Sequence

from sentweight.cli import run


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    parser = argparse.ArgumentParser(prog="sentweight")
    commands = parser.add_subparsers(dest="command", required=True)
    run.add_arguments(commands.add_parser("run", help=run.__doc__, description=run.__doc__))
    arguments = parser.parse_args(argv)
    try:
        return run.run(arguments)
    except (ValueError, OSError) as error:
        print(f"sentweight: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
