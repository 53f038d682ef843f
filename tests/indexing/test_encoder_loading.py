"""Encoders by folder and by name: tiny ones, built here, and a hub's cache made of them."""

import copy
import json
import pickle
import shutil
import string
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sentweight as sw
from sentweight.indexing import encoder_loading
from sentweight.indexing.encoder import Encoder

X = ["red apple", "green pear", "ripe plum", "fast car", "slow bus", "old van"]
Y = ["fruit"] * 3 + ["vehicle"] * 3
NEW = ["sour lime", "new tram"]


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    """Two plain encoders, and one with a Router."""
    library = pytest.importorskip("sentence_transformers", reason="needs the encoder extra")
    import torch
    from sentence_transformers import models
    from transformers import BertConfig, BertModel, BertTokenizerFast

    root = tmp_path_factory.mktemp("encoders")
    letters = [prefix + letter for prefix in ("", "##") for letter in string.ascii_lowercase]
    (root / "vocab.txt").write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters]))
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}

    def modules(seed):
        torch.manual_seed(seed)
        bert = root / f"bert{seed}"
        BertModel(BertConfig(vocab_size=64, num_hidden_layers=1, **sizes)).save_pretrained(bert)
        BertTokenizerFast(str(root / "vocab.txt")).save_pretrained(bert)
        return [models.Transformer(str(bert), 96), models.Pooling(16), models.Dense(16, 8)]

    router = models.Router.for_query_document(modules(2), modules(3))
    for name, parts in {"first": modules(0), "second": modules(1), "routed": [router]}.items():
        library.SentenceTransformer(modules=parts).save(str(root / name), create_model_card=False)
    return root


@pytest.fixture
def install(originals, tmp_path, monkeypatch):
    """Copy an encoder over a folder's files."""
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path / "cache"))
    encoder_loading._load.cache_clear()

    def install(name, folder=tmp_path / "encoder"):
        return shutil.copytree(originals / name, folder, dirs_exist_ok=True)

    return install


@pytest.fixture
def publish(install, tmp_path, monkeypatch):
    """Put an encoder in the hub's cache, as a commit of ``owner/tiny``."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(
        "transformers.utils.hub.TRANSFORMERS_CACHE", str(tmp_path / "hub"), raising=False
    )

    def publish(name, commit, is_main=True, owner="owner"):
        repository = tmp_path / "hub" / f"models--{owner}--tiny"
        (repository / "refs").mkdir(parents=True, exist_ok=True)
        if is_main:
            (repository / "refs" / "main").write_text(commit * 40)
        encoder_loading._load.cache_clear()
        return install(name, repository / "snapshots" / (commit * 40))

    return publish


def fit(encoder):
    return sw.TextCategorizer(encoder=encoder).fit(X, Y)


def edit_json(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def edit_weights(path, change):
    from safetensors.torch import load, save

    path.write_bytes(save(change(load(path.read_bytes())), {"format": "pt"}))


def test_unpickling_checks_the_encoder_as_loading_does(install):
    model = fit(install("first"))
    pickled = pickle.dumps(model)
    assert b"BertModel" not in pickled
    for twin in (pickle.loads(pickled), copy.deepcopy(model)):
        assert np.array_equal(twin.predict_proba(NEW), model.predict_proba(NEW))
    install("second")
    with pytest.raises(ValueError, match="differs from the one that this model was trained with"):
        pickle.loads(pickled)


def test_an_encoder_with_another_window_is_refused(install, tmp_path):
    folder = install("first")
    fit(folder).save(tmp_path / "model")
    edit_json(folder / "sentence_bert_config.json", max_seq_length=128)
    with pytest.raises(ValueError, match="reads 128 tokens, and this model was trained with 96"):
        sw.TextCategorizer.load(tmp_path / "model")


def test_a_measure_follows_its_folder_as_a_model_does(install):
    def similarities():
        return vectorizer.score_sentences(titled)["SemanticSimilarity"].tolist()

    titled = list(zip(X, reversed(X), strict=True))
    measure = sw.SemanticSimilarity(install("first"))
    vectorizer = sw.SentenceWeightVectorizer(measures=[(measure, 1)]).fit(titled, Y)
    pickled, before = pickle.dumps(vectorizer), similarities()
    install("second")
    with pytest.raises(ValueError, match="differs from the one"):
        pickle.loads(pickled)
    assert similarities() == before
    vectorizer.fit(titled, Y)
    assert similarities() != before


def test_a_new_fit_takes_the_folders_new_encoder_and_the_old_fit_keeps_its_own(
    install, originals, tmp_path
):
    old = fit(install("first"))
    new = fit(install("second"))
    new.save(tmp_path / "model")
    expected = {name: fit(originals / name).predict_proba(NEW) for name in ("first", "second")}
    assert not np.allclose(expected["first"], expected["second"])
    assert old.predict_proba(NEW) == pytest.approx(expected["first"])
    assert new.predict_proba(NEW) == pytest.approx(expected["second"])
    loaded = sw.TextCategorizer.load(tmp_path / "model")
    assert loaded.predict_proba(NEW) == pytest.approx(expected["second"])


def test_a_change_that_the_probe_misses_gets_no_cached_vectors(install):
    folder = install("first")
    before = Encoder(folder)
    cached = before.embed(["zzz"])

    def change_z(weights):
        weights["embeddings.word_embeddings.weight"][55] *= -1
        return weights

    edit_weights(folder / "model.safetensors", change_z)
    after = Encoder(folder)
    assert np.array_equal(after.probe, before.probe)
    assert not np.allclose(after.embed(["zzz"]), cached, atol=0.01)


def test_eight_threads_can_load_and_predict_at_once(install, tmp_path):
    model = fit(install("first"))
    pickled, expected = pickle.dumps(model), model.predict(NEW).tolist()
    shutil.rmtree(tmp_path / "cache")
    encoder_loading._load.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: pickle.loads(pickled).predict(NEW).tolist(), range(8))
        assert list(answers) == [expected] * 8
    assert encoder_loading._load.cache_info().misses == 1


@pytest.mark.parametrize(
    ("name", "part", "misnamed"),
    [
        ("first", "", ""),
        ("first", "", "output.dense.bias"),
        ("first", "2_Dense", ""),
        ("routed", "document_0_Transformer", ""),
    ],
)
def test_misnamed_weights_are_refused(install, name, part, misnamed):
    folder = install(name)
    edit_weights(
        folder / part / "model.safetensors",
        lambda weights: {"x." * (misnamed in key) + key: each for key, each in weights.items()},
    )
    with pytest.raises(ValueError, match="cannot be used"):
        fit(folder)


def test_the_unused_pooler_may_be_absent(install, originals):
    folder = install("first")
    edit_weights(
        folder / "model.safetensors",
        lambda weights: {key: each for key, each in weights.items() if "pooler" not in key},
    )
    assert np.array_equal(Encoder(folder).probe, Encoder(originals / "first").probe)


def test_a_truncated_file_is_refused(install):
    folder = install("first")
    (folder / "model.safetensors").write_bytes(b"cut")
    with pytest.raises(ValueError, match="cannot be used"):
        fit(folder)


@pytest.mark.parametrize("source", ["folder", "owner/tiny", "tiny"])
@pytest.mark.parametrize(
    ("name", "file", "changes"),
    [
        ("first", "2_Dense/config.json", {"activation_function": "mine.Own"}),
        ("routed", "query_2_Dense/config.json", {"activation_function": "mine.Own"}),
        ("routed", "router_config.json", {"types": {"query_0_Transformer": "mine.Own"}}),
    ],
)
def test_a_users_code_is_not_imported(publish, save, monkeypatch, source, name, file, changes):
    monkeypatch.syspath_prepend(save("code/mine.py", "from torch.nn import Tanh as Own").parent)
    folder = publish(name, "a", owner="sentence-transformers" if source == "tiny" else "owner")
    edit_json(folder / file, **changes)
    with pytest.raises(ValueError, match=r"'mine\.Own', which is never run"):
        fit(folder if source == "folder" else source)
    assert sys.modules.pop("mine", None) is None


def test_a_configuration_cannot_ask_for_its_pickle_to_be_run(install, tmp_path):
    import torch

    class Marker:
        def __reduce__(self):
            return shutil.copy, (__file__, str(tmp_path / "ran"))

    folder = install("first")
    (folder / "model.safetensors").unlink()
    torch.save(Marker(), folder / "pytorch_model.bin")
    edit_json(folder / "sentence_bert_config.json", model_args={"weights_only": False})
    with pytest.raises((ValueError, OSError)):
        fit(folder)
    assert not (tmp_path / "ran").exists()


def test_the_librarys_router_loads(install, tmp_path):
    model = fit(install("routed"))
    model.save(tmp_path / "model")
    assert sw.TextCategorizer.load(tmp_path / "model").predict(X).tolist() == Y


@pytest.mark.parametrize("is_main", [True, False])
def test_offline_another_commit_serves_if_it_encodes_alike(publish, tmp_path, is_main):
    recorded = publish("first", "a")
    model = fit("owner/tiny")
    model.save(tmp_path / "model")
    expected = model.predict_proba(NEW)
    shutil.rmtree(recorded)

    publish("second", "b")
    with pytest.raises(OSError, match=r"at revision a{40} is missing"):
        sw.TextCategorizer.load(tmp_path / "model")
    publish("first", "c", is_main)
    assert sw.TextCategorizer.load(tmp_path / "model").predict_proba(NEW) == pytest.approx(expected)
