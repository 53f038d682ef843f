"""The model file. Those in models/ were written by a release, and must never be replaced."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sentweight as sw

MODELS = Path(__file__).with_name("models")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_version_1_model_predicts_as_when_it_was_written(language):
    recorded = json.loads((MODELS / f"v1-{language}.json").read_bytes())
    model = sw.TextCategorizer.load(MODELS / f"v1-{language}.model")
    assert (model.language_, model.classes_.tolist()) == (language, recorded["classes"])
    expected = np.array(recorded["probabilities"])
    assert model.predict_proba(recorded["documents"]) == pytest.approx(expected, abs=1e-5)


class Vowels:
    """The encoder of the stored examples."""

    def encode(self, texts):
        return np.array([[1.0 + text.count(vowel) for vowel in "aeiou"] for text in texts])


@pytest.mark.parametrize(
    "name",
    [f"v2-{kind}" for kind in ("scripts", "labels", "sparse", "encoder")]
    + [f"v3-{kind}" for kind in ("scripts", "sets", "rules", "sparse", "encoder")],
)
def test_a_stored_model_answers_as_when_it_was_written(name):
    recorded = json.loads((MODELS / f"{name}.json").read_bytes())
    encoder = Vowels() if name.endswith("encoder") else None
    model = sw.TextCategorizer.load(MODELS / f"{name}.model", encoder=encoder)
    documents = pd.DataFrame(recorded["documents"])
    assert model.classes_.tolist() == recorded["classes"]
    expected = np.array(recorded["probabilities"])
    assert model.predict_proba(documents) == pytest.approx(expected, abs=1e-5)
    routed = model.route(documents, recorded["target"], protect=recorded.get("protect"))
    if "familiarity" in recorded:
        assert routed["familiarity"].tolist() == pytest.approx(recorded["familiarity"], abs=0.01)
    assert routed[list(recorded["routed"])].to_dict("list") == recorded["routed"]
    assert model.top_terms(2)["term"].tolist() == recorded["terms"]
    assert model._fitted.was_trained_on(documents).tolist() == recorded["trained_on"]


def test_a_stored_model_with_evidence_answers_as_when_it_was_written():
    recorded = json.loads((MODELS / "v3-evidence.json").read_bytes())
    measures = {"is_question": lambda sentences: sentences["text"].str.endswith("?")}
    model = sw.TextCategorizer.load(MODELS / "v3-evidence.model", measures=measures)
    documents = recorded["documents"]
    expected = np.array(recorded["probabilities"])
    assert model.predict_proba(documents) == pytest.approx(expected, abs=1e-5)
    assert model.score_sentences(documents)["score"].tolist() == pytest.approx(recorded["scores"])
    assert (model.class_weight, model.evidence) == (recorded["class_weight"], "evidence")


def test_a_new_process_predicts_identically(fitted, sample, tmp_path):
    fitted.save(tmp_path / "model")
    code = (
        "import sentweight as sw; model = sw.TextCategorizer.load('model');"
        "print(model.predict_proba(sw.load_corpus('sample-' + model.language_)).tolist())"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    assert json.loads(printed) == fitted.predict_proba(sample).tolist()


@pytest.mark.parametrize("labels", [["007", "분류"], [3, -1], [True, False], [2.0, 1.0]])
def test_labels_keep_their_type(labels, tmp_path):
    sw.TextCategorizer().fit(["engine", "orbit"], labels).save(tmp_path / "model")
    predicted = sw.TextCategorizer.load(tmp_path / "model").predict(["engine", "orbit"]).tolist()
    assert repr(predicted) == repr(labels)


@pytest.mark.parametrize("replies", [0, 4])
def test_a_model_names_no_term_of_a_single_thread(replies, cases, tmp_path):
    tickets = sw.read_documents(cases / "private.csv")
    secret = tickets[tickets["body"].str.contains("hunter2zebra")]
    tickets = pd.concat([tickets, *[secret.assign(title="Re: " + secret["title"])] * replies])
    sw.TextCategorizer().fit(tickets, tickets["label"]).save(tmp_path / "model")
    with zipfile.ZipFile(tmp_path / "model") as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert b'"username"' in content
    for word in (b"hunter2zebra", b"quillfeather", b"leukemia"):
        assert word not in content


@pytest.mark.parametrize(
    "columns", [{"fields": 3}, {"label": "x"}, {"header": "no"}, {"label_separator": 1}, []]
)
def test_wrong_columns_are_refused_on_loading(columns, tmp_path):
    with_header(MODELS / "v2-labels.model", {"columns": columns}, tmp_path / "model")
    with pytest.raises(ValueError, match="no valid columns"):
        sw.TextCategorizer.load(tmp_path / "model")


def with_header(model, changes, path):
    with zipfile.ZipFile(model) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            is_header = name == "model.json"
            new.writestr(name, json.dumps(json.loads(content) | changes) if is_header else content)


def test_a_failed_save_keeps_the_old_file(fitted, tmp_path, monkeypatch):
    def fail(*arguments, **options):
        raise OSError("No space left")

    (tmp_path / "model").write_bytes(b"old")
    monkeypatch.setattr(zipfile.ZipFile, "writestr", fail)
    with pytest.raises(OSError, match="No space left"):
        fitted.save(tmp_path / "model")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 4}, "newer than"),
        ({"format": "other"}, "not a sentweight model"),
        ({"terms": 10**12}, "more than the limit"),
        ({"terms": 5}, "wrong size"),
        ({"classes": ["a", "a", "b", "c"]}, "repeated"),
        ({"intercepts": [float("nan")] * 4}, "out of range"),
        ({"piece_lengths": [10**6]}, "piece lengths"),
        ({"sentence_weighting": None}, "damaged"),
    ],
)
def test_a_wrong_header_is_refused(changes, message, tmp_path):
    path = tmp_path / "model"
    with_header(MODELS / "v1-en.model", changes, path)
    with pytest.raises(ValueError, match=message):
        sw.TextCategorizer.load(path)


def test_a_damaged_file_is_refused_or_unharmed(tmp_path):
    whole, path = (MODELS / "v1-en.model").read_bytes(), tmp_path / "model"
    expected = sw.TextCategorizer.load(MODELS / "v1-en.model").predict_proba(["engine"])
    for place in np.random.default_rng(0).integers(len(whole), size=40).tolist():
        path.write_bytes(whole[:place])
        with pytest.raises(ValueError, match=r"truncated|not a sentweight model"):
            sw.TextCategorizer.load(path)
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        try:
            model = sw.TextCategorizer.load(path)
        except ValueError:
            continue
        assert np.array_equal(model.predict_proba(["engine"]), expected)
