from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_output

from sentweight.study.batch.markup import markdown_html, output_html

ACTIVE = (
    '<script>alert(1)</script><img src="http://localhost/x.png" onerror="alert(1)">'
    '<iframe src="x.html"></iframe><link href="x.css"><a href="javascript:alert(1)">link</a>'
)


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def test_equations_become_mathml():
    page = parsed(markdown_html("If $k_1 < 2$:\n\n$$\\frac{a_i}{b_i} \\tag{3}$$\n\n`$code$`"))
    inline, block, number = page.find_all("math")
    assert (inline["display"], inline.text) == ("inline", "k1<2")
    assert (block["display"], block.mfrac.text, number.text) == ("block", "aibi", "(3)")
    assert page.code.text == "$code$"


def test_an_equation_that_cannot_be_converted_is_shown_as_typed():
    assert parsed(markdown_html("$x^a^b<i$")).code.text == "x^a^b<i"


@pytest.mark.parametrize("kind", ["text/html", "text/markdown"])
def test_nothing_in_an_output_runs_or_is_fetched(kind):
    shaded = '<p><span style="background:#fc0">kept</span></p>'
    page = parsed(output_html(new_output("display_data", {kind: shaded + ACTIVE})))
    assert (page.span["style"], page.span.text) == ("background:#fc0", "kept")
    assert {tag.name for tag in page.find_all()} == {"p", "span", "img", "a"}
    assert not {"src", "href", "onerror"} & {name for tag in page.find_all() for name in tag.attrs}


def test_plain_text_stays_text():
    printed = new_output("stream", text=ACTIVE)
    for output in (printed, new_output("display_data", {"text/plain": ACTIVE})):
        assert parsed(output_html(output)).pre.string == ACTIVE


def test_pictures_are_embedded_and_spent_progress_bars_vanish():
    figure = new_output("display_data", {"image/png": "AAAA\n", "text/plain": "<Figure>"})
    figure.metadata["image/png"] = {"alt": 'A "plot"'}
    picture = parsed(output_html(figure)).img
    assert picture.attrs == {"src": "data:image/png;base64,AAAA", "alt": 'A "plot"'}
    assert output_html(new_output("display_data", {"text/plain": ""})) == ""


def test_the_report_has_the_prose_but_not_the_exercises(lesson, run, executed):
    lesson(
        "01_first",
        ("markdown", "# A question\nSee [the next](02_second.ipynb).\n## Exercises\nTry this."),
        ("markdown", "### The first\nAnd this."),
        ("solution", "secret = 42"),
        ("markdown", "## Next\nFarewell."),
        parameters='word = ""',
    )
    run("-p", "word", ACTIVE, "-o", "out")
    page = parsed(Path("out/report.html").read_text())
    prose = [" ".join(part.text.split()) for part in page.select(".prose")]
    assert prose == ["A question See the next.", "Next Farewell."]
    assert page.select_one(".prose a")["href"] == "#02_second"
    assert "secret" not in page.text
    assert ACTIVE in page.text
    assert not page.find_all(["script", "iframe"])
