"""`make site` builds a site that stands alone, and fails on a broken link."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import sentweight as sw
from sentweight import study

nbformat = pytest.importorskip("nbformat")

ROOT = Path(__file__).parents[2]


def test_the_site_is_whole_and_loads_nothing_from_outside(site):
    pages = {
        path: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in site.rglob("*.html")
    }
    for path, page in pages.items():
        for tag in page.select("[src], link[rel=stylesheet]"):
            address = (tag.get("src") or tag["href"]).partition("?")[0]
            assert (path.parent / address).is_file(), f"{path.name} loads {address}"

    contents = {link["href"] for link in pages[site / "index.html"].select(".sidebar-tree a")}
    assert {f"notebooks/{each.stem}.html" for each in ROOT.glob("notebooks/*.ipynb")} <= contents
    assert pages[site / "notebooks/05_sentence_importance.html"].select(".equation math mfrac")
    assert "@font-face" in (site / "_static/hangul.css").read_text("utf-8")
    for module, name in [(sw, "api"), (study, "study")]:
        described = {tag["id"] for tag in pages[site / f"docs/{name}.html"].select("dt[id]")}
        public = [each for each in module.__all__ if callable(getattr(module, each))]
        assert {f"{module.__name__}.{each}" for each in public} <= described
    assert "used_unlabelled_" in pages[site / "docs/api.html"].text


def test_the_assignments_are_shown_without_their_answers(site):
    for path in ROOT.glob("notebooks/assignments/*.ipynb"):
        html = (site / f"notebooks/assignments/{path.stem}.html").read_text("utf-8")
        shown = BeautifulSoup(html, "html.parser").text
        for cell in nbformat.read(path, as_version=4).cells:
            tags = set(cell.metadata.get("tags", []))
            if tags & {"exercise", "solution", "check"}:
                assert (cell.source in shown) == ("exercise" in tags), cell.source
    assert not list(site.rglob("*.ipynb"))


def test_broken_links_and_pages_left_out_fail_the_build(build_site, tmp_path):
    source = tmp_path / "source"
    (source / "notebooks").mkdir(parents=True)
    (source / "index.md").write_text(
        "# Home\n\n[a](#home) [b](no-page.md) [c](#no-place) [d](no-table.csv)\n\n"
        '<img src="no-picture.png">\n\n```{toctree}\nnotebooks/lesson\n```\n'
    )
    cell = nbformat.v4.new_markdown_cell("# L\n[e](../index.md#home) [f](../index.md#no-heading)")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), source / "notebooks/lesson.ipynb")
    (source / "docs").mkdir()
    (source / "docs/no-entry.md").write_text("# Left out")
    done = build_site(source, tmp_path / "site")
    assert done.returncode != 0
    missing = ["no-entry", "no-heading", "no-page", "no-picture", "no-place", "no-table"]
    assert sorted(set(re.findall(r"no-[a-z]+", done.stderr))) == missing
    assert "home" not in done.stderr.replace(str(tmp_path), "")
