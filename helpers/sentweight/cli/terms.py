"""Show the terms that each category of a model rests on."""

import argparse

from sentweight.cli import console, flags, models
from sentweight.cli.outputs import check_standard_output
from sentweight.reports.terminal import one_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of ``sentweight terms``."""
    flags.add_model(parser)
    parser.add_argument(
        "--top", type=flags.count, default=10, metavar="N", help="terms a category; 10 by default"
    )


def run(arguments: argparse.Namespace) -> int:
    """Print a line for each category, with its strongest terms first."""
    check_standard_output([arguments.model])
    model = models.load_model(arguments, "`sentweight train` makes one.")
    terms = model.top_terms(arguments.top)
    for category in model.classes:
        own = terms[terms["category"] == category]
        shown = ", ".join(f"{each.term} {each.weight:+.2f}" for each in own.itertuples())
        console.show(one_line(f"{category}: {shown or 'none'}"))
    return 0
