"""The reasons for some predictions, for a terminal or as a page of HTML."""

from collections.abc import Mapping, Sequence

import pandas as pd

from sentweight.categorizer.explaining.explanation import reasons_of
from sentweight.categorizer.explaining.shading import VISIBLE, Reasons
from sentweight.categorizer.fitted import Fitted
from sentweight.reports.terminal import clip, one_line

_SENTENCES_FOR, _COLUMNS = 3, 160
# A prediction in words, and the reasons for it.
Finding = tuple[str, Reasons]


def find_reasons(fitted: Fitted, documents: pd.DataFrame) -> dict[int, list[Finding]]:
    """A model's finding for each predicted label, by the documents' index."""
    scores = fitted.scores(documents)
    probabilities = fitted.head.probabilities(scores)
    is_predicted = fitted.head.decide(scores)
    classes = fitted.classes.tolist()
    findings: dict[int, list[Finding]] = {row: [] for row in documents.index}
    for reasons in reasons_of(fitted.explain(documents)):
        at = reasons.rows["document"].iloc[0]
        category = classes.index(reasons.rows["predicted"].iloc[0])
        verdict = fitted.head.describe(category, probabilities[at])
        if not is_predicted[at].any():
            verdict = f"no label; the likeliest is {verdict}"
        findings[documents.index[at]].append((verdict, reasons))
    return findings


def reasons_text(findings: Mapping[int, Sequence[Finding]]) -> str:
    """For each row and label, the strongest sentences for it and the strongest against."""
    return "\n\n".join(
        f"Row {row}: {text}"
        for row, found in findings.items()
        for text in [_text(*each) for each in found] or ["no text"]
    )


def reasons_html(findings: Mapping[int, Sequence[Finding]], name: str, note: str = "") -> str:
    """Each row's whole document, shaded once for each of its labels."""
    from sentweight.reports.templating import render_page

    return render_page("reasons.html", findings=findings, name=name, note=note)


def _text(verdict: str, reasons: Reasons) -> str:
    sentences = reasons.sentences
    values = sentences["contribution"]
    shown = [sentences[values >= VISIBLE].head(_SENTENCES_FOR), sentences[values <= -VISIBLE][-1:]]
    lines = [one_line(verdict)]
    if reasons.title.strip():
        lines.append(f"  Title: {clip(reasons.title, _COLUMNS)}")
    for sentence in pd.concat(shown).itertuples():
        text = "(the title)" if sentence.kind == "title" else clip(sentence.text, _COLUMNS)
        lines.append(f"  {sentence.contribution:+6.2f} {text}")
    return "\n".join([*lines, f"  Terms: {one_line(reasons.top_terms)}"])
