import pandas as pd
import pytest

from sentweight._places import data_directory
from sentweight.datasets import (
    CorpusUnavailable,
    corpus_digest,
    default_corpora_available,
    load_corpus,
)


def real(name):
    try:
        return load_corpus(name)
    except CorpusUnavailable:
        pytest.skip(f"{name} is not on disk")


def test_20news():
    posts = real("20news")
    assert posts.columns.tolist() == ["title", "body", "label", "message_id"]
    assert (len(posts), posts["label"].nunique()) == (19_997, 20)
    assert posts["message_id"].duplicated(keep=False).sum() == 1056
    assert corpus_digest(posts).startswith("9bdb6f4118")


def test_bydate_equals_its_folder(rows):
    posts = real("20news-bydate")
    assert posts["split"].tolist() == ["train"] * 11_314 + ["test"] * 7_532
    root = data_directory()
    read = [row for part in ("train", "test") for row in rows(root / f"20news-bydate-{part}")]
    titles, bodies, labels = map(list, zip(*read, strict=True))
    assert (titles, labels) == (posts["title"].tolist(), posts["label"].tolist())
    expected = posts["body"].str.replace(r"\r\n?", "\n", regex=True)
    # A folder's encodings are detected, and a few posts hold JIS or Big5, not Latin-1.
    # A head that no mail program wrote may give the body a first line, such as its "Summary:".
    different = expected[[not a.endswith(b) for a, b in zip(bodies, expected, strict=True)]]
    assert (expected != bodies).sum() <= len(different) + 1
    assert len(different) <= 7
    assert not any(body.isascii() and "\x1b$" not in body for body in different)


def test_petitions():
    petitions = real("petitions")
    assert (len(petitions), petitions["label"].nunique()) == (3223, 16)
    assert corpus_digest(petitions).startswith("40bdf5adfc")


@pytest.mark.parametrize("name", ["sample-en", "sample-ko"])
def test_samples(name):
    sample = load_corpus(name)
    assert sample.columns.tolist() == ["title", "body", "label"]
    assert sample["label"].nunique() == 4
    assert sample["body"].nunique() == len(sample) >= 90


def test_the_sample_of_reviews_quotes_its_evidence_word_for_word():
    reviews = load_corpus("sample-reviews")
    assert reviews["label"].value_counts().to_dict() == {"positive": 32, "negative": 32}
    for body, passages in zip(reviews["body"], reviews["evidence"], strict=True):
        assert {body.count(passage) for passage in passages} == {1}


def test_a_named_corpus_is_never_substituted(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTWEIGHT_DATA", str(tmp_path))
    assert not default_corpora_available()
    with pytest.raises(CorpusUnavailable, match="petitions_2017-08"):
        load_corpus("petitions")
    with pytest.raises(ValueError, match="Did you mean '20news'"):
        load_corpus("20new")


def test_digest_sees_cell_boundaries_and_order_only():
    frame = pd.DataFrame({"title": ["ab", "d"], "body": ["c", "e"], "label": ["x", "y"]})
    shifted = frame.assign(title=["a", "d"], body=["bc", "e"])
    others = [frame, shifted, frame[::-1], frame.assign(label="x")]
    assert len(set(map(corpus_digest, others))) == 4
    assert corpus_digest(frame.assign(split="train").set_axis([5, 6])) == corpus_digest(frame)


@pytest.mark.parametrize(
    ("name", "sizes", "categories"),
    [("reuters-r52", [6532, 2568], 52), ("banking77", [10_003, 3080], 77)],
)
def test_the_published_splits(real_corpus, name, sizes, categories):
    documents = real_corpus(name)
    assert documents["split"].value_counts()[["train", "test"]].tolist() == sizes
    assert documents.groupby("split")["label"].nunique().tolist() == [categories] * 2
    assert not (documents["title"] + documents["body"]).str.contains("&lt;|&#|^$").any()


def test_r90_has_lists_of_topics(real_corpus):
    stories = real_corpus("reuters-r90")
    assert stories["split"].tolist() == ["train"] * 7770 + ["test"] * 3019
    assert stories.explode("label").groupby("split")["label"].nunique().tolist() == [90, 90]
    assert all(topics and topics == sorted(set(topics)) for topics in stories["label"])
    assert stories.loc[1, "label"] == ["barley", "corn", "grain", "oat", "sorghum", "wheat"]


def test_digest_of_several_labels():
    def digest(*labels):
        return corpus_digest(pd.DataFrame({"title": "a", "body": "b", "label": labels}))

    assert digest(["x", "y"], []) == digest(("y", "x"), [])
    assert len({digest(["x", "y"], []), digest(["x"], ["y"]), digest("x", "y")}) == 3


def test_movie_reviews(real_corpus):
    reviews = real_corpus("movie-reviews")
    assert reviews.columns.tolist() == ["title", "body", "label", "evidence", "fold"]
    assert reviews.groupby(["fold", "label"]).size().tolist() == [100] * 18
    assert not reviews["body"].str.contains(r"[A-Z]|\s\s|^\s|\s$").any()
    assert reviews["evidence"].map(len).eq(0).sum() == 1
    marks = reviews.explode("evidence").dropna()
    assert len(marks) == 15_397
    assert all(f" {mark.evidence} " in f" {mark.body} " for mark in marks.itertuples())
