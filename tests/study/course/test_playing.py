"""What lessons 4 and 5 show: glosses, a shaded post, and widgets only where a person is."""

import re
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import sentweight as sw
from sentweight.study import gloss, is_live, plot_label, shade
from sentweight.study.figures import shaded_post

RESULTS = Path(__file__).parents[3] / "data" / "results"


@pytest.fixture
def shaded(monkeypatch):
    documents = sw.load_corpus("sample-en")
    shown = []
    monkeypatch.setattr(shaded_post, "display", shown.append)

    def draw(title, body, k1=1, k2=0):
        vectorizer = sw.SentenceWeightVectorizer(k1=k1, k2=k2).fit(documents, documents["label"])
        shade((title, body), vectorizer.score_sentences([(title, body)]))
        return BeautifulSoup(shown[-1].data, "html.parser")

    return draw


def depths(page):
    return [float(depth) for depth in re.findall(r"([\d.]+)\)\"", str(page))]


def test_the_shade_deepens_with_a_weight_and_is_white_without_one(shaded):
    post = "Engine noise", "The engine stalls. Enjoy the weekend."
    none, light, deep = (depths(shaded(*post, k1=k1)) for k1 in (0, 1, 3))
    assert none == [0, 0, 0]
    assert deep[0] > light[0] > light[1] > light[2] == 0


@pytest.mark.parametrize(
    "post", [("<script>a()</script>", "<img src=x> 🚗 engine"), ("", "Engine."), ("", "")]
)
def test_what_is_typed_stays_text(shaded, post):
    page = shaded(*post)
    assert page.text == "".join(post)
    assert {tag.name for tag in page.find_all()} <= {"div", "span"}


@pytest.mark.parametrize("takes_input", [True, False])
def test_a_kernel_is_live_if_its_front_end_takes_input(monkeypatch, takes_input):
    shell = SimpleNamespace()
    shell.parent_header = {"content": {"allow_stdin": takes_input}}
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    assert is_live() == takes_input


def test_a_script_is_not_live():
    assert not is_live()


def test_the_published_korean_categories_and_terms_have_glosses():
    terms = pd.read_csv(RESULTS / "04_top_terms.csv", keep_default_na=False)
    names = {*terms["category"], *terms["term"], *sw.load_corpus("sample-ko")["label"]}
    korean = [name for name in names if re.search("[가-힣]", name)]
    assert len(korean) > 100
    assert [name for name in korean if gloss(name) == name] == []


def test_a_label_may_be_a_number_or_hold_letters_that_the_fonts_lack():
    assert [plot_label(7), plot_label("ह")] == ["7", "?"]
