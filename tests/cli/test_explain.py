"""`sentweight explain`."""

import re
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import sentweight as sw

DECIDING = "The engine stalls and the clutch slips, says the garage."
OLD_MODELS = Path(__file__).parents[1] / "categorizer" / "models"


def rows_shown(text):
    return [int(row) for row in re.findall(r"Document (\d+) \(", text)]


def page_of(command, *arguments):
    result = command("explain", *arguments, "-o", "page.html")
    assert result.status == 0, result.err
    return BeautifulSoup(Path("page.html").read_text("utf-8"), "html.parser")


def saying(page, words):
    """The numbers of the documents beside which the page says this."""
    articles = page.select("article")
    return [number for number, article in enumerate(articles, 1) if words in article.text]


def test_the_deciding_sentence_comes_first(command, model):
    body = f"Hello everyone. {DECIDING} I took a photo with my camera."
    pd.DataFrame({"text": [body, " ", "???"], "id": [1, 2, 3]}).to_csv("in.csv", index=False)
    _, first, second, third = command("explain", model, "in.csv").out.split("\n\n")
    loaded = sw.TextCategorizer.load(model)
    terms = loaded.explain([body])
    share = terms.loc[terms["text"] == DECIDING, "contribution"].sum()
    lines = first.splitlines()
    confidence = loaded.predict_proba([body]).max()
    assert lines[0].startswith(
        f"Document 1 (spreadsheet row 2): cars (confidence {confidence:.2f};"
    )
    assert f"  {share:+6.2f} {DECIDING}" == next(line for line in lines if "+" in line)
    assert re.fullmatch(r" +-\d+\.\d\d I took a photo with my camera\.", lines[-2])
    assert second == "Document 2 (spreadsheet row 3): no text"
    assert third.endswith("Terms: none\n")


def test_choosing_rows(command, korean):
    result = command("explain", *korean)
    assert rows_shown(result.out) == list(range(1, 21))
    assert "first 20 documents" in result.err
    result = command("explain", *korean, "--rows", "99-105,3")
    assert rows_shown(result.out) == [3, 99, 100]
    assert sw.load_corpus("sample-ko")["title"][98] in result.out
    assert "ends before document 101" in result.err
    assert "no such rows" in command("explain", *korean, "--rows", "101").error
    assert "at most 10,000" in command("explain", *korean, "--rows", "1-999999999999").error


def test_text_stays_text(command, model):
    title = "<script>alert(1)</script> \x1b]0;x\x07"
    table = pd.DataFrame({"title": title, "body": [f"\x1b[2J{DECIDING}"] * 2, "label": title})
    table.to_csv("in.csv", index=False)
    shown = command("explain", model, "in.csv").out
    assert r"<script>alert(1)</script> \x1b]0;x\x07" in shown
    assert "\x1b" not in shown
    assert command("explain", model, "in.csv", "-o", "page.html").out == ""
    page = Path("page.html").read_text("utf-8")
    assert "&lt;script&gt;alert(1)&lt;/script&gt;" in page
    assert "<script" not in page
    assert DECIDING in page


def test_the_page_opens_with_the_documents_that_predict_leaves_unsure(command, model):
    posts = sw.load_corpus("sample-en")["body"]
    texts = [*posts[:6], *(body[:25] for body in posts[6:12]), "zxqv"]
    pd.DataFrame({"text": texts}).to_csv("in.csv", index=False)
    routed = pd.read_csv(StringIO(command("predict", model, "in.csv", "--target", "0.5").out))
    unsure = (routed[~routed["sure"]].sort_values("confidence").index + 1).tolist()
    assert 1 < len(unsure) < len(texts)

    page = page_of(command, model, "in.csv", "--target", "0.5")
    assert f"check the other {len(unsure)}." in page.select_one("h1 + p").text
    links = [[link["href"] for link in each.select("a")] for each in page.select("details")]
    assert links[0] == [f"#document-{number}" for number in unsure]
    assert sorted(links[0] + links[1]) == sorted(f"#{each['id']}" for each in page("article"))
    assert saying(page, "Unsure") == sorted(unsure)
    shown = " ".join(command("explain", model, "in.csv", "--target", "0.5").out.split())
    assert f"the least confident first: {', '.join(map(str, unsure))}." in shown


def test_what_is_said_beside_each_answer(command, model):
    seen = sw.load_corpus("sample-en").iloc[0].tolist()
    rows = [
        seen,
        ["", DECIDING, "photography"],
        ["", "clutchless zxqv", "boats"],
        ["", "clutch", ""],
    ]
    pd.DataFrame(rows, columns=["title", "body", "label"]).to_csv("in.csv", index=False)
    page = page_of(command, model, "in.csv")
    assert saying(page, "trained on this text") == [1]
    assert saying(page, f"The file says {seen[2]}, which agrees.") == [1]
    assert saying(page, "which differs.") == [2, 3]
    assert saying(page, "no category") == saying(page, "is a guess") == [3]
    assert "own label agrees in 1 of 3" in page.ul.text


def test_several_labels_agree_only_if_all_do(command, cases):
    command("train", cases / "multi_semicolon.csv", "--label-separator", ";", "-o", "m")
    text = "My invoice and payment and my password and signin"
    Path("in.csv").write_text(f"text,label\n{text},login; billing\n{text},login\n")
    page = page_of(command, "m", "in.csv")
    assert (saying(page, "which agrees"), saying(page, "which differs")) == ([1], [2])


def test_a_folder_names_its_files_and_gives_their_labels(command, model):
    Path("in/cars").mkdir(parents=True)
    Path("in/cars/a.txt").write_text(DECIDING)
    page = page_of(command, model, "in")
    assert page.h3.text == "Document 1 (cars/a.txt)"
    assert saying(page, "The file says cars, which agrees.") == [1]


def test_labels_that_cannot_be_read_stop_nothing(command, model):
    Path("in.jsonl").write_text(f'{{"text": "{DECIDING}", "label": {{"id": 1}}}}\n')
    result = command("explain", model, "in.jsonl")
    assert "Document 1: cars" in result.out
    assert "own labels are not shown" in result.err


@pytest.mark.parametrize(
    ("name", "cause"), [("v1-ko", "an older sentweight"), ("v2-scripts", "cannot promise 95%")]
)
def test_a_model_that_cannot_be_sure_says_why(command, korean, name, cause):
    page = page_of(command, OLD_MODELS / f"{name}.model", korean[1], "--rows", "1-3")
    assert cause in page.ul.text
    assert saying(page, "ure.") == saying(page, "is a guess") == []
