"""The reasons for a prediction, and a document as HTML with each sentence shaded by a value."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

import numpy as np
import pandas as pd

_TERMS_SHOWN, VISIBLE = 6, 0.005  # anything less would be shown as 0.00
_FOR, _AGAINST = "230, 159, 0", "86, 180, 233"  # orange and sky blue
_OF_A_SENTENCE = ("kind", "start", "end", "text")
_BOX = (
    "white-space: pre-wrap; overflow-wrap: anywhere; max-width: 48em; line-height: 1.7; "
    "padding: 0.7em 1em; margin: 0.5em 0; border: 1px solid #ccc; border-radius: 4px; "
    "background: #fff; color: #111"
)


@dataclass(frozen=True, eq=False)
class Reasons:
    """One document, and its rows of an explanation."""

    title: str
    body: str
    rows: pd.DataFrame

    @property
    def sentences(self) -> pd.DataFrame:
        """Their kind, start, end, text and contribution, the largest first."""
        # In NumPy: pandas' grouping costs milliseconds, for each of thousands of documents.
        numbers, firsts, places = np.unique(
            self.rows["sentence"].to_numpy(), return_index=True, return_inverse=True
        )
        sums = np.bincount(places, self.rows["contribution"].to_numpy())
        order = np.argsort(-sums, kind="stable")
        order = order[numbers[order] >= 0]
        columns = {name: self.rows[name].array[firsts[order]] for name in _OF_A_SENTENCE}
        return pd.DataFrame(columns | {"contribution": sums[order]}, numbers[order])

    @property
    def top_terms(self) -> str:
        """The strongest terms, and what each scorer besides the words' adds."""
        of_terms: dict[str, float] = defaultdict(float)
        of_scorers = []
        columns = (
            self.rows[name].tolist() for name in ("sentence", "kind", "term", "contribution")
        )
        for sentence, kind, term, contribution in zip(*columns, strict=True):
            if sentence >= 0:
                of_terms[term] += contribution
            elif kind != "intercept":
                of_scorers.append(f"the {kind} {contribution:+.2f}")
        strongest = sorted(of_terms.items(), key=lambda pair: (-pair[1], pair[0]))[:_TERMS_SHOWN]
        shown = [f"{term} {value:+.2f}" for term, value in strongest if value >= VISIBLE]
        return "; ".join([", ".join(shown) or "none", *of_scorers])

    def html(self, heading: str = "") -> str:
        """The heading, by default the category and its score, then the terms and the text."""
        rows, sentences = self.rows, self.sentences
        heading = heading or f"{rows['predicted'].iloc[0]} (score {rows['contribution'].sum():.2f})"
        contributions = sentences["contribution"].to_numpy()
        values = contributions / (np.abs(contributions).max(initial=0) or 1)
        return (
            f'<p class="tex2jax_ignore mathjax_ignore"><b>{_as_text(heading)}</b><br>'
            f"Terms: {_as_text(self.top_terms)}</p>"
            + shaded_html(self.title, self.body, sentences, values)
        )


def shaded_html(title: str, body: str, sentences: pd.DataFrame, values: Iterable[float]) -> str:
    """Shade from blue (-1) through white (0) to orange (1).

    ``sentences`` holds one document's rows, with the columns kind, start and end.
    """
    title_spans: list[tuple[int, int, float]] = []
    body_spans: list[tuple[int, int, float]] = []
    rows = zip(sentences["kind"], sentences["start"], sentences["end"], values, strict=True)
    for kind, start, end, value in rows:
        (title_spans if kind == "title" else body_spans).append((int(start), int(end), value))
    heading = f'<div style="font-weight: bold">{_shade(title, title_spans)}</div>' if title else ""
    # The two classes keep MathJax from reading a user's dollar signs.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="{_BOX}">'
        f"{heading}{_shade(body, body_spans)}</div>"
    )


def _shade(text: str, spans: list[tuple[int, int, float]]) -> str:
    pieces, done = [], 0
    for start, end, value in sorted(spans):
        if not done <= start < end:
            continue
        colour = f"rgba({_FOR if value >= 0 else _AGAINST}, {0.75 * min(abs(value), 1):.2f})"
        pieces += [
            _as_text(text[done:start]),
            f'<span style="background: {colour}">{_as_text(text[start:end])}</span>',
        ]
        done = end
    return "".join([*pieces, _as_text(text[done:])])


def _as_text(text: str) -> str:
    escaped = escape(text.encode("utf-8", "replace").decode())
    # JupyterLab looks for pairs of dollars within one text node, whatever the classes say.
    return escaped.replace("$", "<span>$</span>")
