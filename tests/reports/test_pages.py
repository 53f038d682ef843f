"""What every page of HTML shares: its font for Hangul, and tables that fit."""

import base64
import re
from io import BytesIO

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

from sentweight.reports import hangul_font
from sentweight.reports.decisions import Decisions
from sentweight.reports.narrow_tables import fit_tables
from sentweight.reports.reasons import reasons_html

NOTHING = Decisions(model=None, target=0.95, by_heading={})


@pytest.mark.parametrize("name", ["한글", "\u1112\u1161\u11ab\u1100\u1173\u11af"])
def test_a_page_carries_just_its_own_hangul(name, caplog):
    page = reasons_html(NOTHING, name)
    font = TTFont(BytesIO(base64.b64decode(re.search(r"woff;base64,([^)]+)", page)[1])))
    assert set(map(chr, font.getBestCmap())) == set("한글")
    assert "NHN" in font["name"].getDebugName(0)
    assert "Nanum" not in font["name"].getDebugName(1)
    assert f" {font['name'].getDebugName(1)}, system-ui" in page
    assert "font-src data:" in page
    assert not caplog.records


def test_no_font_without_hangul_or_without_the_extra(monkeypatch):
    assert "@font-face" not in reasons_html(NOTHING, "café")
    monkeypatch.setattr(hangul_font, "find_spec", lambda name: None)
    assert "@font-face" not in reasons_html(NOTHING, "한글")


def fitted(frame):
    return BeautifulSoup(fit_tables(frame.to_html()), "html.parser").table


def test_each_cell_is_labelled_and_each_row_has_its_headings():
    rows = pd.MultiIndex.from_product([["news"], [3, 5]], names=["corpus", "k"])
    columns = pd.MultiIndex.from_product([['"><i>'], ["basis", "proposed"]])
    table = fitted(pd.DataFrame([[1, 2], [7, 8]], rows, columns))
    assert [(cell["data-label"], cell.text) for cell in table.select("tbody tr + tr > *")] == [
        ("corpus", "news"),
        ("k", "5"),
        ('"><i> · basis', "7"),
        ('"><i> · proposed', "8"),
    ]
    assert not table.select("i, [rowspan]")


@pytest.mark.parametrize(("columns", "needs"), [(2, 280), (8, 600), (30, 99999)])
def test_a_table_is_listed_below_the_width_that_it_needs(columns, needs):
    assert fitted(pd.DataFrame([[100.5] * columns]))["class"] == ["dataframe", f"needs-{needs}"]
    assert f"(max-width: {needs + 31}px) {{\ntable.needs-{needs}," in reasons_html(NOTHING, "")
