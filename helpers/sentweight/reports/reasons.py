"""A model's decisions and their reasons, for a terminal or as a page of HTML."""

import textwrap

from sentweight.categorizer.explaining.shading import VISIBLE, Reasons
from sentweight.io.notices import listed
from sentweight.reports.decision_wording import headline, remarks, summary
from sentweight.reports.decisions import Decision, Decisions
from sentweight.reports.headings import Heading
from sentweight.reports.terminal import TEXT_COLUMNS, clip, named, one_line

_SENTENCES_FOR, _NUMBERS_LISTED = 3, 20
_SUMMARY_COLUMNS, _OPENING_COLUMNS = 80, 70


def reasons_text(decisions: Decisions) -> str:
    """A summary, and then a paragraph for each document and predicted label."""
    lines = [headline(decisions), *summary(decisions)]
    if len(decisions.answered) > 1 and (doubtful := _doubtful(decisions)):
        numbers = listed([heading.number for heading in doubtful], _NUMBERS_LISTED)
        lines.insert(1, f"Documents to check, the least confident first: {numbers}.")
    paragraphs = ["\n".join(textwrap.fill(one_line(line), _SUMMARY_COLUMNS) for line in lines)]

    for heading, decision in decisions.by_heading.items():
        if decision is None:
            paragraphs.append(one_line(f"{heading}: no text"))
            continue
        for number, (verdict, reasons) in enumerate(decision.reasons):
            lines = [one_line(f"{heading}: {verdict}")]
            if number == 0 and (said := remarks(decision, decisions)):
                lines.append(f"  {one_line(' '.join(said))}")
            paragraphs.append("\n".join(lines + _reasons_lines(reasons)))
    return "\n\n".join(paragraphs)


def reasons_html(decisions: Decisions, name: str, note: str = "") -> str:
    """A summary that links to each whole document, which is shaded once for each of its labels."""
    from sentweight.reports.templating import render_page

    answered = decisions.answered
    return render_page(
        "reasons.html",
        name=name,
        note=note,
        decisions=decisions,
        headline=headline(decisions),
        summary=summary(decisions),
        has_labels=any(each.given is not None for each in answered.values()),
        doubtful=_doubtful(decisions),
        sure={heading: each for heading, each in answered.items() if each.is_sure},
        named=named,
        opening=_opening,
        remarks=remarks,
    )


def _doubtful(decisions: Decisions) -> dict[Heading, Decision]:
    """Those that are not sure, the least confident first."""
    unsure = [(heading, each) for heading, each in decisions.answered.items() if not each.is_sure]
    return dict(sorted(unsure, key=lambda pair: pair[1].confidence))


def _opening(decision: Decision) -> str:
    """The words by which a reader will recognise a document."""
    _, reasons = decision.reasons[0]
    text = reasons.title.strip() or reasons.body.strip()
    return clip(text[: 10 * _OPENING_COLUMNS], _OPENING_COLUMNS)


def _reasons_lines(reasons: Reasons) -> list[str]:
    """The strongest sentences for a label, the strongest against it, and the terms."""
    sentences = list(reasons.sentences.itertuples())
    in_favour = [each for each in sentences if each.contribution >= VISIBLE]
    against = [each for each in sentences if each.contribution <= -VISIBLE]
    lines = []
    if reasons.title.strip():
        lines.append(f"  Title: {clip(reasons.title, TEXT_COLUMNS)}")
    for sentence in in_favour[:_SENTENCES_FOR] + against[-1:]:
        text = "(the title)" if sentence.kind == "title" else clip(sentence.text, TEXT_COLUMNS)
        lines.append(f"  {sentence.contribution:+6.2f} {text}")
    return [*lines, f"  Terms: {one_line(reasons.top_terms)}"]
