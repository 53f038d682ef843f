"""The reasons for a prediction, and a document as HTML with each sentence shaded by a value."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

import pandas as pd

_TERMS_SHOWN, VISIBLE = 6, 0.005  # anything less would be shown as 0.00
_FOR, _AGAINST = "230, 159, 0", "86, 180, 233"  # orange and sky blue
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
        # By number: to group by the text would hash a long sentence once for each of its terms.
        rows = self._in_text()
        sums = rows.groupby("sentence")["contribution"].sum()
        sentences = rows.drop_duplicates("sentence").set_index("sentence").sort_index()
        sentences = sentences[["kind", "start", "end", "text"]].assign(contribution=sums)
        return sentences.sort_values("contribution", ascending=False, kind="stable")

    @property
    def top_terms(self) -> str:
        terms = self._in_text().groupby("term")["contribution"].sum().nlargest(_TERMS_SHOWN)
        shown = (f"{term} {value:+.2f}" for term, value in terms.items() if value >= VISIBLE)
        scorers = self.rows[(self.rows["sentence"] < 0) & (self.rows["kind"] != "intercept")]
        of_scorers = (f"; the {row.kind} {row.contribution:+.2f}" for row in scorers.itertuples())
        return (", ".join(shown) or "none") + "".join(of_scorers)

    def html(self, heading: str = "") -> str:
        """The heading, by default the category and its score, then the terms and the text."""
        rows, sentences = self.rows, self.sentences
        heading = heading or f"{rows['predicted'].iloc[0]} (score {rows['contribution'].sum():.2f})"
        values = sentences["contribution"] / (sentences["contribution"].abs().max() or 1)
        return (
            f'<p class="tex2jax_ignore mathjax_ignore"><b>{_as_text(heading)}</b><br>'
            f"Terms: {_as_text(self.top_terms)}</p>"
            + shaded_html(self.title, self.body, sentences, values)
        )

    def _in_text(self) -> pd.DataFrame:
        return self.rows[self.rows["sentence"] >= 0]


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
