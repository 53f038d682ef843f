"""The figures of lessons 1 to 5 draw the values that they are given, without a warning."""

import io
import warnings

import pandas as pd
import pytest

import sentweight as sw
from sentweight.reports.style import shorten
from sentweight.study import ENGLISH_POST, plot_shaded_post
from sentweight.study.figures.overview import plot_system


@pytest.fixture
def drawn(caplog):
    def draw(figure):
        with warnings.catch_warnings(action="error"):
            figure.savefig(io.BytesIO(), dpi=30)
        assert [record.message for record in caplog.records if "findfont" in record.message] == []
        return figure.axes

    return draw


def test_only_characters_without_a_glyph_are_replaced():
    assert shorten("café 엔진 $5 हिं") == "café 엔진 $5 ???"


def test_both_phases_score_sentences_and_only_training_selects_features(drawn):
    [panel] = drawn(plot_system())
    texts = [text.get_text() for text in panel.texts]
    assert (texts.count("Score sentences"), texts.count("Select features")) == (2, 1)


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
