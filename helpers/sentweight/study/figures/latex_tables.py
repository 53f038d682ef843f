"""The main tables of lessons 6 and 8 as LaTeX, laid out as the papers' are."""

import re
from math import ceil
from unicodedata import normalize

import pandas as pd

from sentweight.reports.latex import escaped, latex_row, with_signs
from sentweight.reports.terminal import one_line, width
from sentweight.study.experiments.hadi_claims import WEIGHTINGS
from sentweight.study.experiments.names import CLASSIFIERS
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.experiments.similarity import KS, as_hadi
from sentweight.study.experiments.verdicts import signed

_PACKAGES = r"% Needs \usepackage{array,booktabs,longtable}, and kotex for Hangul."
_AVERAGES = {"macro_f1": "Macro-avg", "micro_f1": "Micro-avg"}
_SYSTEMS = {"basis": "Basis", "proposed": "Proposed"}
_SIMILARITIES = {"cosine": "Cosine", "jaccard": "Jaccard", "dice": "Dice"}
_METHOD = (
    r"Gains are in points, taken before rounding. Their 95\% intervals are paired and keep each "
    "thread whole, and $p$ has Holm's adjustment."
)
# On the narrowest A4 page: the letters in a line of the names' column, and the lines of a float.
_NAME_LETTERS, _FLOAT_LINES = 16, 44
_PIECE = re.compile(r".{1,11}?[._/-]+|.{1,12}")  # of a word: up to a mark, or 12 letters


def classifiers_by_category(
    dataset: Dataset, category_f1: pd.DataFrame, fold_scores: pd.DataFrame, gains: pd.DataFrame
) -> str:
    """Ko et al.'s Tables 2 and 3 from one dataset's rows, with each classifier's gain below."""
    columns = {"classifier": CLASSIFIERS, "system": _SYSTEMS}
    cells = _gain_cells(gains.set_index("classifier").loc[list(CLASSIFIERS)])
    footer = [
        latex_row([name, *(rf"\multicolumn{{2}}{{c}}{{{cell}}}" for cell in of_classifiers)])
        for name, of_classifiers in cells.rename(columns={"Gain": "Micro-avg gain"}).items()
    ]
    caption = (
        rf"F1 (\%) of the basis and proposed systems on {_described(dataset)}. "
        f"Macro-avg is the mean of the categories' F1. {_METHOD}"
    )
    return _by_category(caption, category_f1, fold_scores, columns, footer, numbers_em=34)


def measures_by_category(dataset: Dataset, category_f1: pd.DataFrame, scores: pd.DataFrame) -> str:
    """Hadi et al.'s six measures side by side, as the mean over k."""
    columns = {"similarity": _SIMILARITIES, "weighting": WEIGHTINGS}
    caption = (
        rf"F1 (\%) of $k$-NN with each similarity and term weighting on {_described(dataset)}, "
        f"as the mean over $k = {', '.join(map(str, KS))}$."
    )
    return _by_category(caption, as_hadi(category_f1), as_hadi(scores), columns, [], numbers_em=28)


def measure_gains(dataset: Dataset, gains: pd.DataFrame) -> str:
    """What sentence weighting adds to each of Hadi et al.'s measures."""
    cells = gains[list(_SYSTEMS)].map(_score).rename(columns=_SYSTEMS).join(_gain_cells(gains))
    cells.insert(0, "Measure", gains["comparison"].map(escaped))
    caption = (
        r"Macro-F1 (\%) of $k$-NN without (basis) and with (proposed) sentence weighting on "
        f"{_described(dataset)}, with the predictions for all $k$ pooled. {_METHOD}"
    )
    body = [latex_row(each) for each in cells.to_numpy()]
    return _floating(caption, "lrrrcr", [latex_row(cells.columns)], body)


def _by_category(
    caption: str,
    category_f1: pd.DataFrame,
    scores: pd.DataFrame,
    columns: dict[str, dict[str, str]],
    footer: list[str],
    numbers_em: int,
) -> str:
    """Categories and their averages, under two levels of ``columns``: each value's heading.

    The numbers take at most ``numbers_em`` of the page's width, and the names wrap in the rest.
    """
    groups, members = columns.values()
    order = pd.MultiIndex.from_product([list(groups), list(members)])
    f1 = category_f1.pivot_table("f1", "category", list(columns)).reindex(columns=order)
    averages = scores.groupby(list(columns))[list(_AVERAGES)].mean().reindex(order)

    body = [latex_row([_breakable(name), *map(_score, values)]) for name, values in f1.iterrows()]
    body.append(r"\midrule")
    body += [latex_row([name, *map(_score, averages[score])]) for score, name in _AVERAGES.items()]
    if footer:
        body += [r"\midrule", *footer]

    names = rf">{{\raggedright\hangindent=1em}}p{{\dimexpr\linewidth-{numbers_em}em\relax}}"
    # The space after a pair keeps it apart from the next.
    alignment = names + r"rr<{\hspace{1.2em}}" * len(groups)
    header = _grouped_header(list(groups.values()), list(members.values()))
    n_lines = sum(ceil(width(str(name)) / _NAME_LETTERS) for name in f1.index)
    lay_out = _floating if n_lines + len(footer) <= _FLOAT_LINES else _over_pages
    return lay_out(caption, alignment, header, body)


def _grouped_header(groups: list[str], members: list[str]) -> list[str]:
    span = len(members)
    centred = [rf"\multicolumn{{1}}{{c}}{{{name}}}" for name in members]
    starts = range(2, 2 + span * len(groups), span)
    return [
        latex_row(["", *(rf"\multicolumn{{{span}}}{{c}}{{{name}}}" for name in groups)]),
        " ".join(rf"\cmidrule(lr){{{start}-{start + span - 1}}}" for start in starts),
        latex_row(["Category", *centred * len(groups)]),
    ]


def _floating(caption: str, alignment: str, header: list[str], body: list[str]) -> str:
    """Starred, so that it spans the page in a paper of two columns too."""
    lines = [
        _PACKAGES,
        r"\begin{table*}",
        rf"\caption{{{caption}}}",
        r"\medskip\centering\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\begin{{tabular}}{{{alignment}}}",
        *[r"\toprule", *header, r"\midrule", *body, r"\bottomrule"],
        r"\end{tabular}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _over_pages(caption: str, alignment: str, header: list[str], body: list[str]) -> str:
    head = [r"\toprule", *header, r"\midrule"]
    lines = [
        _PACKAGES,
        r"\begingroup\footnotesize\setlength{\tabcolsep}{3pt}\setlength{\LTcapwidth}{\linewidth}",
        rf"\begin{{longtable}}{{{alignment}}}",
        latex_row([rf"\caption{{{caption}}}"]),
        *[*head, r"\endfirsthead", *head, r"\endhead", r"\bottomrule", r"\endfoot", *body],
        r"\end{longtable}",
        r"\endgroup",
    ]
    return "\n".join(lines) + "\n"


def _gain_cells(gains: pd.DataFrame) -> pd.DataFrame:
    intervals = "[" + gains["low"].map(signed) + ", " + gains["high"].map(signed) + "]"
    return pd.DataFrame(
        {
            "Gain": gains["gain"].map(signed).map(with_signs),
            r"95\% interval": intervals.map(with_signs),
            "$p$": gains["p_value"].map(lambda p: "$<0.001$" if p < 0.001 else f"{p:.3f}"),
        }
    )


def _score(per_cent: float) -> str:
    return "--" if pd.isna(per_cent) else f"{per_cent:.1f}"


def _described(dataset: Dataset) -> str:
    sample = "; a model-written sample, for illustration only" if dataset.is_sample else ""
    return f"{_breakable(dataset.name)} ({dataset.protocol}{sample})"


def _breakable(name: object) -> str:
    """A name whose long words, such as comp.sys.ibm.pc.hardware, may run on to the next line."""
    words = []
    for word in normalize("NFC", one_line(name)).split():
        pieces = _PIECE.findall(word) if len(word) > 12 else [word]
        words.append(r"\allowbreak{}".join(map(escaped, pieces)))
    return " ".join(words)
