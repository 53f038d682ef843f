"""Text and numbers as the cells of a LaTeX table. A user's names stay text."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from sentweight.reports.terminal import one_line

_ESCAPES = {c: f"\\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    # At the start of a row these would be options of the \\ or the rule before them.
    "[": "{[}",
    "*": "{*}",
}


def escaped(text: object) -> str:
    r"""One line of LaTeX that prints the text as it is.

    >>> print(escaped("[R&D]--5%"))
    {[}R\&D]-{}-5\%
    """
    line = normalize("NFC", one_line(text)).translate(str.maketrans(_ESCAPES))
    return re.sub(r"([-',])(?=\1)", r"\1{}", line)  # two of these would be joined into one sign


def with_signs(cell: str) -> str:
    """A cell whose signed numbers have a true plus or minus.

    >>> with_signs("-0.4 to +1.2")
    '$-0.4$ to $+1.2$'
    """
    return re.sub(r"[+-][\d.]+\d\b", r"$\g<0>$", cell)


def latex_row(cells: Iterable[str]) -> str:
    """A line of a table, from cells that are LaTeX already."""
    return " & ".join(cells) + r" \\"
