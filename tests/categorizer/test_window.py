"""How much of a long document an encoder is given."""

from pathlib import Path

import numpy as np
import pytest

import sentweight as sw
from sentweight.categorizer.sentences.window import window_texts
from sentweight.text import as_documents

SENTENCES = {
    "Hindi": "मेरा प्रिंटर कल से काम नहीं कर रहा है। ",
    "Thai": "เครื่องพิมพ์ของฉันไม่ทำงานตั้งแต่เมื่อวาน\n\n",
    "Russian": "Мой принтер не работает со вчерашнего дня. ",
    "English": "My printer has not worked since yesterday. ",
}


class Listener:
    def __init__(self):
        self.lengths = []

    def encode(self, texts):
        self.lengths += map(len, texts)
        return np.array([[1.0 + text.count(vowel) for vowel in "aeiou"] for text in texts])


@pytest.mark.parametrize("language", SENTENCES)
def test_every_alphabet_gets_as_many_letters(language):
    (text,) = window_texts(as_documents([SENTENCES[language] * 60]), 128)
    assert 448 <= len(text) < 510


@pytest.mark.parametrize("corpus", ["sample-en", "sample-ko"])
def test_english_and_korean_are_measured_in_bytes(corpus):
    documents = as_documents(sw.load_corpus(corpus))
    assert window_texts(documents, 32) == window_texts(documents, 32, "bytes")


def test_a_model_keeps_the_window_that_it_was_trained_with(tmp_path):
    def letters_read(path):
        encoder = Listener()
        sw.TextCategorizer.load(path, encoder=encoder).predict([SENTENCES["Hindi"] * 60])
        return max(encoder.lengths)

    released = Path(__file__).with_name("models") / "v2-encoder.model"
    sw.TextCategorizer.load(released, encoder=Listener()).save(tmp_path / "saved again")
    sw.TextCategorizer(encoder=Listener()).fit(["a", "e"], [0, 1]).save(tmp_path / "new")
    assert letters_read(released) == letters_read(tmp_path / "saved again") < 400
    assert letters_read(tmp_path / "new") > 890
