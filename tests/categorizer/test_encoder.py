"""TextCategorizer with an encoder: a made-up one, and a real one if the extra is installed."""

import json
import subprocess
import sys
import zlib
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

import sentweight as sw
from sentweight.indexing.embedding_cache import DiskCache
from sentweight.indexing.encoder import Encoder

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
POSTS = sw.load_corpus("sample-en")


class Thesaurus:
    """Knows that w0, w3, w6 ... mean one thing, and so on. With ``noise``, it knows nothing."""

    def __init__(self, noise=False):
        self.noise, self.seen = noise, []

    def encode(self, texts):
        self.seen += texts
        vectors = [np.random.default_rng(zlib.crc32(t.encode())).normal(0, 0.2, 8) for t in texts]
        for vector, text in zip(vectors, texts, strict=True):
            if text[1:].isdigit() and not self.noise:
                vector[int(text[1:]) % 3] += 1
        return np.array(vectors)


def words(start, stop):
    return [f"w{n * 1001}" for n in range(start, stop)], [n % 3 for n in range(start, stop)]


def test_it_knows_words_that_training_never_saw_and_explains_that():
    model, (X, y) = sw.TextCategorizer(encoder=Thesaurus()).fit(*words(0, 30)), words(300, 360)
    assert model.score(X, y) > 0.95
    reasons = model.explain([*X[:3], ""])
    totals = reasons.groupby("document")["contribution"].sum()
    assert totals.tolist() == pytest.approx(
        model.decision_function([*X[:3], ""]).max(axis=1), abs=1e-3
    )
    parts = reasons.loc[reasons["kind"] == "encoder", "contribution"].tolist()
    assert min(parts[:3]) > 1
    assert parts[3] == 0
    assert "the encoder +" in reasons.shaded()
    assert model.predict([]).size == 0


def test_a_useless_encoder_does_no_harm():
    random = np.random.default_rng(0)
    y = random.integers(3, size=900)
    X = [
        " ".join(f"w{random.integers(8) + 3 * label}" for _ in range(3)) + f" {n}"
        for n, label in enumerate(y)
    ]
    alone, blended = (
        sw.TextCategorizer(encoder=encoder).fit(X[:400], y[:400]).score(X[400:], y[400:])
        for encoder in (None, Thesaurus(noise=True))
    )
    assert blended > alone - 0.02


def test_one_document_a_category_is_enough():
    assert sw.TextCategorizer(encoder=Thesaurus()).fit(*words(0, 3)).score(*words(300, 330)) > 0.9


def test_folds_never_encode_a_document_twice():
    encoder, (X, y) = Thesaurus(), words(0, 30)
    sw.compare({"one": sw.TextCategorizer(encoder=encoder)}, pd.DataFrame({"body": X, "label": y}))
    assert sorted(text for text in encoder.seen if text in X) == sorted(X)


def test_a_saved_model_asks_for_its_object_and_refuses_another(tmp_path):
    class Other(Thesaurus):
        def encode(self, texts):
            return -super().encode(texts)

    model, path = sw.TextCategorizer(encoder=Thesaurus()).fit(*words(0, 30)), tmp_path / "model"
    model.save(path)
    X, _ = words(300, 310)
    loaded = sw.TextCategorizer.load(path, encoder=Thesaurus())
    assert np.array_equal(loaded.predict_proba(X), model.predict_proba(X))
    with pytest.raises(ValueError, match=r"load\(path, encoder="):
        sw.TextCategorizer.load(path)
    with pytest.raises(ValueError, match="differs from the one"):
        sw.TextCategorizer.load(path, encoder=Other())


def test_an_object_that_has_been_trained_further_is_refused():
    encoder = Thesaurus()
    model = sw.TextCategorizer(encoder=encoder).fit(*words(0, 30))
    encoder.encode = lambda texts: -Thesaurus().encode(texts)
    with pytest.raises(ValueError, match="has changed since"):
        model.predict(["w3"])


@pytest.mark.parametrize("answer", [[1.0], [[np.nan]], [[1.0], [2.0]]])
def test_wrong_embeddings_are_refused(answer):
    encoder = Thesaurus()
    encoder.encode = lambda texts: answer
    with pytest.raises(ValueError, match="a row of finite numbers for each text"):
        sw.TextCategorizer(encoder=encoder).fit(*words(0, 6))


def test_a_folder_with_code_of_its_own_is_refused(tmp_path):
    (tmp_path / "modules.json").write_text(json.dumps([{"type": "mine.Transformer"}]))
    with pytest.raises(ValueError, match="never run"):
        sw.TextCategorizer(encoder=tmp_path).fit(*words(0, 6))


def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path))
    cache = DiskCache("an encoder")
    cache.path.write_text("not a database, but long enough to be taken for one" * 9)
    assert cache.find(["a"]) == {}
    cache.keep({"a": np.array([0.5, 1])})
    assert DiskCache("an encoder").find(["a", "b"])["a"].tolist() == [0.5, 1]
    assert DiskCache("another").find(["a"]) == {}


def test_semantic_similarity_is_the_cosine_with_the_title():
    encoder = Thesaurus()
    vectorizer = sw.SentenceWeightVectorizer(measures=[(sw.SemanticSimilarity(encoder), 1)])
    table = vectorizer.fit(POSTS, POSTS["label"]).score_sentences(["w3", ("w0", "w3\n\nw1")])
    title, *others = (v / np.linalg.norm(v) for v in Thesaurus().encode(["w0", "w3", "w1"]))
    expected = [0, 1, *(max(title @ each, 0) for each in others)]
    assert table["SemanticSimilarity"].tolist() == pytest.approx(expected, abs=2e-3)


def test_without_an_encoder_pytorch_is_not_imported():
    code = (
        "import sys, sentweight as sw; sw.TextCategorizer().fit(['a', 'b'], [0, 1]); "
        "assert not {'torch', 'sentence_transformers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.skipif(
    not find_spec("sentence_transformers"), reason="needs the encoder extra: ENCODER=1"
)
def test_a_real_encoder(tmp_path, monkeypatch, capsys):
    from sentweight.cli import main

    monkeypatch.setenv("SENTWEIGHT_OFFLINE", "0")
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    POSTS.to_csv("posts.csv", index=False)
    assert main(["train", "posts.csv", "--encoder", MINILM, "-o", "model"]) == 0
    model = sw.TextCategorizer.load("model")
    new = ["My sedan overheats on the freeway.", "Which aperture suits weddings?"]
    assert model.predict(new).tolist() == ["cars", "photography"]
    assert len(model._fitted.model.encoder.record()["revision"]) == 40

    model._fitted.model.encoder._model.save("copy")
    capsys.readouterr()
    assert main(["predict", "model", "posts.csv", "--encoder", "copy"]) == 0
    assert capsys.readouterr().out.count("photography") > 40

    monkeypatch.setenv("SENTWEIGHT_OFFLINE", "1")
    with pytest.raises(OSError, match=r"is missing.*OFFLINE"):
        Encoder("nobody/nothing").embed(["a"])
    monkeypatch.setattr(Encoder, "_encode", None)  # all must now come from the disk
    assert model.predict(new).tolist() == ["cars", "photography"]
