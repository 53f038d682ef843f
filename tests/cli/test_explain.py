"""`sentweight explain`."""

import re
from pathlib import Path

import pandas as pd

import sentweight as sw

DECIDING = "The engine stalls and the clutch slips, says the garage."


def rows_shown(text):
    return [int(row) for row in re.findall(r"Row (\d+):", text)]


def test_the_deciding_sentence_comes_first(command, model):
    body = f"Hello everyone. {DECIDING} I took a photo with my camera."
    pd.DataFrame({"text": [body, " ", "???"], "id": [1, 2, 3]}).to_csv("in.csv", index=False)
    first, second, third = command("explain", model, "in.csv").out.split("\n\n")
    loaded = sw.TextCategorizer.load(model)
    terms = loaded.explain([body])
    share = terms.loc[terms["text"] == DECIDING, "contribution"].sum()
    lines = first.splitlines()
    assert lines[0].startswith(f"Row 1: cars (confidence {loaded.predict_proba([body]).max():.2f};")
    assert lines[1] == f"  {share:+6.2f} {DECIDING}"
    assert re.fullmatch(r" +-\d+\.\d\d I took a photo with my camera\.", lines[-2])
    assert second == "Row 2: no text"
    assert third.endswith("Terms: none\n")


def test_choosing_rows(command, korean):
    result = command("explain", *korean)
    assert rows_shown(result.out) == list(range(1, 21))
    assert "first 20 rows" in result.err
    result = command("explain", *korean, "--rows", "99-105,3")
    assert rows_shown(result.out) == [3, 99, 100]
    assert sw.load_corpus("sample-ko")["title"][98] in result.out
    assert "ends before row 101" in result.err
    assert "no such rows" in command("explain", *korean, "--rows", "101").error
    assert "at most 10,000" in command("explain", *korean, "--rows", "1-999999999999").error


def test_text_stays_text(command, model):
    title = "<script>alert(1)</script> \x1b]0;x\x07"
    pd.DataFrame({"title": [title], "body": [f"\x1b[2J{DECIDING}"]}).to_csv("in.csv", index=False)
    shown = command("explain", model, "in.csv").out
    assert r"<script>alert(1)</script> \x1b]0;x\x07" in shown
    assert "\x1b" not in shown
    assert command("explain", model, "in.csv", "-o", "page.html").out == ""
    page = Path("page.html").read_text("utf-8")
    assert "&lt;script&gt;alert(1)&lt;/script&gt;" in page
    assert "<script" not in page
    assert DECIDING in page
