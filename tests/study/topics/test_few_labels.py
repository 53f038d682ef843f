"""Lesson 14's object with an encoder, which the notebook's own test goes without."""

import zlib
from types import SimpleNamespace

import numpy as np
import pytest

from sentweight.indexing.encoder_loading import LoadedEncoder
from sentweight.study import FewLabels, Lesson
from sentweight.study.topics.few_labels import BLEND, ENCODER, score_with_labels


class Noise:
    """An encoder that knows nothing, and notes what it is asked."""

    def __init__(self):
        self.seen = []

    def encode(self, texts, **options):
        self.seen.extend(texts)
        return np.array(
            [np.random.default_rng(zlib.crc32(t.encode())).normal(size=8) for t in texts]
        )


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path / "cache"))
    return Lesson("14", corpus="samples", output_dir=tmp_path / "run")


def test_the_encoder_alone_has_no_help_from_the_words(lesson):
    [dataset] = lesson.load("20news")
    labels = dataset.documents["label"]
    documents = dataset.documents.assign(body=(labels + " ") * 5 + dataset.documents["body"])
    train, test = documents[:50], documents[50:]
    alone, blend = score_with_labels(train, test, 10, 0, [ENCODER, BLEND], Noise())
    assert alone["accuracy"] < 50 < blend["accuracy"]


@pytest.mark.parametrize("by_name", [True, False])
def test_a_cost_is_never_read_from_the_cache(lesson, monkeypatch, by_name):
    noise = Noise()
    loaded = LoadedEncoder(SimpleNamespace(encode=noise.encode))
    monkeypatch.setattr("sentweight.indexing.encoder.load_encoder", lambda *_: loaded)
    [dataset] = lesson.load("20news")
    encoder = "noise" if by_name else noise
    few_labels = FewLabels(lesson, dataset, encoder=encoder)
    train, test = few_labels.parts(dataset)
    list(score_with_labels(train, test, 10, 0, [BLEND], encoder))  # fills the cache
    noise.seen.clear()

    assert list(few_labels.costs["system"]) == ["Words", "Blend"]
    assert len(set(noise.seen)) >= len(test)
