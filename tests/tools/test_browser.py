"""The site and the three reports as Chromium draws them, on a desk and on a phone."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup

import sentweight as sw
from sentweight.cli import main

playwright = pytest.importorskip("playwright.sync_api")
nbformat = pytest.importorskip("nbformat")

ROOT = Path(__file__).parents[2]
LAYOUT = Path(__file__).with_name("layout.js").read_text("utf-8")
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
DESK, PHONE = 1280, 390
NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="No Chromium on PATH, so the pages were not checked in a browser."
)

# Gives each element the number of Hangul syllables that it shows itself.
MARK_HANGUL = """() => {
  for (const element of document.body.querySelectorAll("*")) {
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const syllables = texts.map((node) => node.data).join("").match(/[가-힣]/g);
    if (syllables && element.checkVisibility()) element.dataset.hangul = syllables.length;
  }
}"""
CAPTIONS_AND_TABLES = """() => [...document.querySelectorAll(".cell_output table")].map((table) => {
  const above = table.closest(".output").previousElementSibling;
  const printed = above?.matches(".stream") ? above.textContent.trim().split("\\n").pop() : "";
  const lastCell = [...table.querySelectorAll("td")].pop();
  return [table.caption?.textContent ?? printed, lastCell.textContent];
})"""


@pytest.fixture(scope="module")
def page():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_page(offline=True)
        browser.close()


def visit(page, path, width=DESK):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(path.as_uri())


def layout_faults(page):
    for width in (DESK, PHONE):
        page.set_viewport_size({"width": width, "height": 800})
        layout = page.evaluate(LAYOUT)
        if layout["excess"] > 0:
            yield f"at {width} px the page is {layout['excess']} px too wide"
        for text in layout["cutSilently"]:
            yield f"at {width} px this is cut with no sign: {text}"
        if width == DESK:
            for text in layout["cutEquations"]:
                yield f"at {width} px this equation is cut: {text}"


def glyph_faults(page):
    """Hangul that the page's own font does not draw, which is boxes where there is no other."""
    page.evaluate(MARK_HANGUL)
    shown = page.eval_on_selector_all(
        "[data-hangul]", "all => all.map((each) => [+each.dataset.hangul, each.textContent])"
    )
    if not shown:
        return
    # As a fallback the font fails only now and then, so its place is checked as well as its use.
    stacks = page.eval_on_selector_all(
        "[data-hangul]", "all => all.map((each) => getComputedStyle(each).fontFamily)"
    )
    for stack in set(stacks):
        if not stack.startswith("PageHangul"):
            yield f"the Hangul font is not first in {stack}"

    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    nodes = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "[data-hangul]"})
    for node, (syllables, text) in zip(nodes["nodeIds"], shown, strict=True):
        fonts = tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
        if sum(font["glyphCount"] for font in fonts if font["isCustomFont"]) < syllables:
            yield f"Hangul is left to {[font['familyName'] for font in fonts]}: {text[:40]}"
    tools.detach()


def faults_of(page, paths):
    """Open each page once, and list what is wrong with its layout, glyphs, pictures and links."""
    faults, links, anchors = [], set(), {}
    for path in paths:
        visit(page, path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        found = [*layout_faults(page), *glyph_faults(page)]
        found += page.evaluate(
            "[...document.images].filter((i) => !i.naturalWidth).map((i) => `no picture ${i.alt}`)"
        )
        faults += [f"{path.name}: {fault}" for fault in found]
        anchors[path] = {
            "",
            *page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)"),
        }
        links |= {(path, link) for link in page.evaluate("[...document.links].map(a => a.href)")}

    for source, link in sorted(links):
        if link.startswith("file:"):
            address, anchor = urldefrag(link)
            target = Path(url2pathname(urlsplit(address).path))
            if not target.is_file() or unquote(anchor) not in anchors.get(target, {""}):
                faults.append(f"{source.name}: a link leads nowhere: {link}")
    return faults


def test_every_page_of_the_site(page, site):
    assert faults_of(page, sorted(site.rglob("*.html"))) == []


def captions_and_tables(notebook):
    """Each table's caption, be it its own or the line printed before it, and its last cell."""
    for cell in notebook.cells:
        printed = ""
        for output in cell.get("outputs", []):
            html = BeautifulSoup(output.get("data", {}).get("text/html", ""), "html.parser")
            for table in html.select("table"):
                yield (
                    (table.caption.text if table.caption else printed),
                    table.select("td")[-1].text,
                )
            printed = output.get("text", "").strip().rpartition("\n")[2]


@pytest.mark.parametrize("lesson", ["02_english_preprocessing", "06_classifiers", "07_tuning"])
def test_each_table_and_figure_keeps_its_own_caption(page, site, lesson):
    notebook = nbformat.read(ROOT / f"notebooks/{lesson}.ipynb", as_version=4)
    visit(page, site / f"notebooks/{lesson}.html")
    assert page.evaluate(CAPTIONS_AND_TABLES) == list(map(list, captions_and_tables(notebook)))

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    is_printed = page.eval_on_selector_all(
        ".cell_output > *", "all => all.map((each) => each.matches('.stream'))"
    )
    assert is_printed == [output.output_type == "stream" for output in outputs]


def test_all_four_classifiers_are_in_sight_on_a_desk(page, site):
    visit(page, site / "notebooks/06_classifiers.html")
    assert page.evaluate(LAYOUT)["cutTables"] == []


def test_an_exercise_shows_no_answer_until_it_is_asked_for(page, site):
    visit(page, site / "notebooks/05_sentence_importance.html")
    answer = re.compile(r"Correct\.|0\.8067")
    assert not answer.search(page.inner_text("article"))
    page.get_by_text("Show the solution").last.click()
    assert answer.findall(page.inner_text("article")) == ["0.8067", "Correct."]


@pytest.mark.parametrize("width", [DESK, PHONE])
def test_the_first_screen_has_the_question_the_picture_and_lesson_1(page, site, width):
    visit(page, site / "index.html", width)
    assert "?" in page.inner_text("article h1")
    for selector in ("article img", "article a[href*='01_corpora']"):
        playwright.expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_the_report_of_a_run(page, tmp_path):
    """The published lessons stand in for a run of the whole course, which would take minutes."""
    from sentweight.study.batch.report import write_report

    run = shutil.copytree(ROOT / "tests/categorizer/models/v1-run", tmp_path / "run")
    [entry] = json.loads((run / "run.json").read_text("utf-8"))["notebooks"].values()
    shutil.copytree(ROOT / "notebooks", run / "notebooks", dirs_exist_ok=True)
    shutil.copytree(ROOT / "data/results", run / "results", dirs_exist_ok=True)
    write_report(run / "report.html", {path.stem: entry for path in LESSONS}, {})
    assert faults_of(page, [run / "report.html"]) == []


def test_the_pages_of_evaluate_and_explain(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sw.load_corpus("sample-ko").to_csv("korean.csv", index=False)
    assert main(["evaluate", "korean.csv", "-o", "evaluate.html"]) == 0
    assert main(["train", "korean.csv", "-o", "korean.model"]) == 0
    assert main(["explain", "korean.model", "korean.csv", "-o", "explain.html"]) == 0
    for path in (tmp_path / "evaluate.html", tmp_path / "explain.html"):
        assert faults_of(page, [path]) == []
        assert page.locator("[data-hangul]").count() > 0
