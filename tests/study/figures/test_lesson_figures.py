"""The figures of lessons 1 to 5 draw the values that they are given, without a warning."""

import io
import warnings

import pandas as pd
import pytest

import sentweight as sw
from sentweight.reports.style import shorten
from sentweight.study import ENGLISH_POST, plot_shaded_post
from sentweight.study.experiments.protocol import Dataset
from sentweight.study.figures import corpus_figures
from sentweight.study.figures.overview import plot_system


@pytest.fixture
def drawn(caplog):
    def draw(figure):
        with warnings.catch_warnings(action="error"):
            figure.savefig(io.BytesIO(), dpi=30)
        assert [record.message for record in caplog.records if "findfont" in record.message] == []
        return figure.axes

    return draw


def widths(bars):
    return [bar.get_width() for bar in bars]


def test_only_characters_without_a_glyph_are_replaced():
    assert shorten("café 엔진 $5 हिं") == "café 엔진 $5 ???"


def test_both_phases_score_sentences_and_only_training_selects_features(drawn):
    [panel] = drawn(plot_system())
    texts = [text.get_text() for text in panel.texts]
    assert (texts.count("Score sentences"), texts.count("Select features")) == (2, 1)


def test_many_categories_are_cut_to_the_largest(drawn):
    sizes = pd.DataFrame({"corpus": "ह", "category": range(25), "train": range(25), "test": 2})
    [panel] = drawn(corpus_figures.plot_categories(sizes.assign(total=sizes["train"] + 2)))
    assert list(map(widths, panel.containers)) == [list(range(24, 4, -1)), [2] * 20]
    assert panel.get_title() == "?, the largest 20"


def test_lengths_without_titles(drawn):
    documents = pd.DataFrame({"title": "", "body": ["four", "a"], "label": ["x", "y"]})
    titles, bodies = drawn(corpus_figures.plot_lengths([Dataset("small", documents)]))
    assert titles.lines[0].get_xdata().tolist() == [0, 0, 0]
    assert bodies.lines[0].get_xydata().tolist() == [[0, 0], [1, 50], [4, 100]]


def test_term_counts(drawn):
    [panel] = drawn(corpus_figures.plot_term_counts(pd.Series([7, 1, 1]), "small"))
    assert panel.lines[0].get_xydata().tolist() == [[1, 7], [2, 1], [3, 1]]
    assert panel.get_legend_handles_labels()[1] == ["2 terms seen once"]


def test_the_shaded_post_shows_every_score(drawn):
    documents = sw.load_corpus("sample-en")
    vectorizer = sw.SentenceWeightVectorizer(k1=2, k2=0.5).fit(documents, documents["label"])
    scored = vectorizer.score_sentences([ENGLISH_POST])
    text, _, bars = drawn(plot_shaded_post(scored, 2, 0.5, "sample-en"))

    ends = [bar.get_x() + bar.get_width() for bar in bars.containers[-1]]
    assert ends == pytest.approx(scored["score"].tolist())
    shades = pd.Series([bar.get_facecolor()[3] for bar in text.patches])
    assert shades.corr(scored["score"]) == pytest.approx(1)
    bold = {
        word.get_text().lower().strip(" ,") for word in text.texts if word.get_weight() == "bold"
    }
    assert bold == {"sentence", "engine", "noise", "oil", "change"}
