import pickle
import re

import numpy as np
import pandas as pd
import pytest

import sentweight as sw
from sentweight.text import analyse_words, analysis, as_documents, cache, detect_language
from sentweight.text.corpus import concatenate
from sentweight.text.english import analyse_english


@pytest.fixture
def posts(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path))
    return sw.load_corpus("sample-en")


@pytest.mark.parametrize(
    "X",
    [
        pd.DataFrame({"body": ["Oil leaks", np.nan], "title": [None, "Rocket"]}, index=[7, 3]),
        [(pd.NA, "Oil leaks"), ["Rocket", None]],
        np.array([["", "Oil leaks"], ["Rocket", ""]]),
        iter(["Oil leaks", ("Rocket", "")]),
    ],
)
def test_forms_of_input(X):
    assert sw.analyse(X).sentence_terms() == [[], ["oil", "leaks"], ["rocket"]]


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        ("one text", {}, "single document in a list"),
        (pd.DataFrame({"note": ["a"]}), {}, r"\['note'\].*'body'"),
        ([("a", "b", "c")], {}, "Document 0 has 3 parts"),
        ([b"bytes"], {}, "must be text"),
        (["a"], {"language": "fr"}, "Unknown language 'fr'"),
        (["a"], {"tagger": "komran"}, "Did you mean 'komoran'"),
        (["a"], {"language": "en", "tagger": "mecab"}, "does not read"),
        (["a b"], {"analyzer": str.split}, "list of sentences"),
    ],
)
def test_bad_input_names_its_cause(X, options, message):
    with pytest.raises(ValueError, match=message):
        sw.analyse(X, **options)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Linux server에 MySQL을 설치했다", "ko"),
        ("I like the dish called 김치 a lot", "en"),
        ("", "en"),
    ],
)
def test_language(text, language):
    assert detect_language(as_documents([text])) == language


def test_slices_and_batches_equal_a_fresh_analysis(posts):
    corpus, rows = sw.analyse(posts), [5, 2, 2, 99]
    assert corpus[rows].sentence_table().equals(sw.analyse(posts.iloc[rows]).sentence_table())
    parts = [analyse_english(batch) for batch in corpus.documents.batches(3000)]
    assert concatenate(parts, corpus.documents).sentence_table().equals(corpus.sentence_table())
    assert (
        sw.analyse(pickle.loads(pickle.dumps(corpus))).sentence_terms() == corpus.sentence_terms()
    )


def test_all_words_equal_a_regular_expression(posts):
    table = analyse_words(posts).sentence_table()
    assert table["terms"].tolist() == [re.findall(r"[^\W_]+", t.lower()) for t in table["text"]]


def test_the_cache_is_used_and_tells_texts_apart(posts, tmp_path, monkeypatch):
    expected = sw.analyse(posts).sentence_table()
    moved = posts.copy()  # the same characters, with one moved across a boundary
    moved.loc[:1, "body"] = [posts["body"][0] + posts["body"][1][0], posts["body"][1][1:]]
    sw.analyse(moved)
    assert len(list(tmp_path.iterdir())) == 2
    monkeypatch.setattr(analysis, "analyse_english", None)
    assert sw.analyse(posts).sentence_table().equals(expected)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:20000] + bytes([data[20000] ^ 1]) + data[20001:],
        lambda data: pickle.dumps([1]),
    ],
)
def test_a_damaged_entry_is_rebuilt(posts, tmp_path, damage):
    corpus = sw.analyse(posts)
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.load_corpus(entry, corpus.documents) is None
    assert sw.analyse(posts).sentence_terms() == corpus.sentence_terms()
    assert cache.load_corpus(entry, corpus.documents).sentence_terms() == corpus.sentence_terms()


def test_the_cache_keeps_to_its_size(posts, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 1)
    sw.analyse(posts)
    latest = sw.analyse(posts[:90])
    assert list(tmp_path.iterdir()) == [cache.corpus_path(latest.documents, "brill")]


def test_an_unwritable_cache_is_no_obstacle(posts, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path / "file" / "cache"))
    assert len(sw.analyse(posts)) == len(posts)
