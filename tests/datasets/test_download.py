"""Downloads, from a loopback server that replaces the whole table of sources."""

import hashlib
import io
import json
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sentweight.datasets import (
    CorpusUnavailable,
    default_corpora_available,
    download,
    load_corpus,
    sources,
)
from sentweight.datasets.sources import Download, Source

REUTERS = sources.SOURCES["reuters-r52"]
REVIEWS = sources.SOURCES["movie-reviews"]
POSTS = {
    "20_newsgroups/a.b/10": b"Message-ID: <1>\nSubject: Two\n lines\nXref: a.b\n\ncaf\xe9\n\nEnd",
    "20_newsgroups/a.b/9": b"Subject: First\nMessage-Id: <2>\n\nText",
}
ROWS = [["First", "Text", "a.b", "<2>"], ["Two lines", "café\n\nEnd", "a.b", "<1>"]]


def archive(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        kind, content = self.path[1:], self.server.content
        self.server.asked.append(kind)
        if kind == "stalled":
            self.server.finished.wait(10)
            return
        if kind == "forbidden":
            self.send_error(403)
            return
        content = {"wrong": content[::-1], "long": content * 2}.get(kind, content)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:20] if kind == "cut" else content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def root(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def publish(root, monkeypatch):
    """Serve some content from mirrors of the given kinds; return the list of those asked."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Mirror)
    server.asked, server.finished = [], threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(sources, "SOURCES", {})
    monkeypatch.setenv("SENTWEIGHT_DATA", str(root))
    monkeypatch.setenv("SENTWEIGHT_OFFLINE", "0")
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def publish(*kinds, content=None, name="20news"):
        content = server.content = content or archive(POSTS)
        urls = tuple(f"http://127.0.0.1:{server.server_port}/{kind}" for kind in kinds)
        file = Download("corpus.bin", len(content), hashlib.sha256(content).hexdigest(), urls)
        folders = {"20_newsgroups": 2} if name == "20news" else {"petitions": 4}
        sources.SOURCES[name] = Source((file,), folders, archived=name == "20news")
        return server.asked

    yield publish
    server.finished.set()
    server.shutdown()
    server.server_close()


def test_mirrors_are_tried_in_turn_and_once(publish):
    asked = publish("forbidden", "wrong", "cut", "long", "good", "spare")
    for _ in range(2):
        assert load_corpus("20news").to_numpy().tolist() == ROWS
    assert asked == ["forbidden", "wrong", "cut", "long", "good"]


def test_failure_says_where_to_put_a_copy(publish, root):
    publish("forbidden", "wrong", "cut")
    with pytest.raises(CorpusUnavailable, match=r"HTTP 403.*wrong checksum.*cut failed") as error:
        load_corpus("20news")
    assert f"as {root / 'corpus.bin'}" in str(error.value)
    assert list(root.iterdir()) == []
    assert not default_corpora_available()


def test_stalled_mirror_times_out(publish, monkeypatch):
    publish("stalled")
    monkeypatch.setattr(download, "TIMEOUTS", (5, 0.1))
    with pytest.raises(CorpusUnavailable, match="Timeout"):
        load_corpus("20news")


@pytest.mark.parametrize("name", ["corpus.bin", "mirror-name"])
def test_offline_uses_only_a_manual_copy(publish, root, save, monkeypatch, name):
    content = archive(POSTS)
    asked = publish("mirror-name", content=content)
    monkeypatch.setenv("SENTWEIGHT_OFFLINE", "1")
    save(f"data/{name}", content[:-1])
    with pytest.raises(CorpusUnavailable, match="wrong checksum; SENTWEIGHT_OFFLINE forbids"):
        load_corpus("20news")
    save(f"data/{name}", content)
    assert load_corpus("20news").to_numpy().tolist() == ROWS
    assert asked == []


def test_interrupted_unpacking_leaves_no_folder(publish, root, monkeypatch):
    def interrupt(self, member, path):
        raise KeyboardInterrupt

    asked = publish("good")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(tarfile.TarFile, "makefile", interrupt)
        load_corpus("20news")
    assert [path.name for path in root.iterdir()] == ["corpus.bin"]
    assert load_corpus("20news").to_numpy().tolist() == ROWS
    assert asked == ["good"]


def test_archive_cannot_write_outside(publish, root):
    publish("good", content=archive(POSTS | {"../escaped": b"x"}))
    with pytest.raises(CorpusUnavailable, match="outside"):
        load_corpus("20news")
    assert [path.name for path in root.iterdir()] == ["corpus.bin"]


def test_unpacked_copy_is_counted(publish, save):
    asked = publish("good")
    save("data/20_newsgroups/a.b/9", POSTS["20_newsgroups/a.b/9"])
    save("data/20_newsgroups/a.b/.DS_Store", "junk")
    with pytest.raises(CorpusUnavailable, match="holds 1 documents instead of 2"):
        load_corpus("20news")
    save("data/20_newsgroups/a.b/10", POSTS["20_newsgroups/a.b/10"])
    assert load_corpus("20news").to_numpy().tolist() == ROWS
    assert asked == []


def test_petitions_drop_repeats_and_then_the_catch_all(publish):
    petitions = [("가", "기타"), ("가", "교육"), ("나", "교육"), ("나", "보건")]
    lines = [json.dumps({"title": "t", "content": body, "category": c}) for body, c in petitions]
    publish("good", content="\n".join(lines).encode(), name="petitions")
    assert load_corpus("petitions").to_numpy().tolist() == [["t", "나", "교육"]]


def test_reuters_is_unpacked_into_a_folder_of_its_own(publish, root):
    story = '<REUTERS TOPICS="YES" LEWISSPLIT="{}"><TOPICS>{}</TOPICS><TEXT>{}</TEXT></REUTERS>'
    stories = [
        ("TEST", "<D>tea</D>", "&#2;Loose text"),
        ("TRAIN", "<D>tea</D>", "<TITLE>A &lt;B></TITLE><BODY>Up.&#3;</BODY>"),
        ("TRAIN", "<D>tea</D><D>tin</D>", "Two topics"),
        ("TRAIN", "<D>tin</D>", "On one side only"),
    ]
    publish("good", content=archive({"a.sgm": "".join(story.format(*s) for s in stories).encode()}))
    files, folders = sources.SOURCES["20news"].downloads, {"reuters21578": 4}
    sources.SOURCES["reuters-r52"] = replace(REUTERS, downloads=files, folders=folders)
    rows = load_corpus("reuters-r52").to_numpy().tolist()
    assert rows == [["A <B>", "Up.", "tea", "train"], ["", "Loose text", "tea", "test"]]


TAGGED = {
    "withRats_neg/negR_007.txt": b"<NEG> a dull plot </NEG> <NEG> no jokes </NEG> , sadly .\n",
    "withRats_pos/posR_161.txt": b"nothing is marked .\n",
    "withRats_pos/posR_899.txt": b"it is <POS> a joy . go ! </POS>\n",
}


@pytest.fixture
def publish_reviews(publish):
    """Serve an archive of reviews whose own checksum is not known."""

    def publish_reviews(files, spoil=lambda content: content):
        files = files | {"withRats_neg/neg_900.txt": b"fold nine .\n"}
        content = archive({f"{REVIEWS.inside}/{name}": text for name, text in files.items()})
        publish("good", content=spoil(content))
        sources.SOURCES["movie-reviews"] = replace(
            REVIEWS,
            downloads=(replace(sources.SOURCES["20news"].downloads[0], sha256=None),),
            folders={"movie_rationales": 3},
            content=replace(
                REVIEWS.content, sha256=hashlib.sha256(b"".join(TAGGED.values())).hexdigest()
            ),
        )

    return publish_reviews


def test_reviews_lose_their_tags_without_a_trace(publish_reviews):
    publish_reviews(TAGGED)
    assert load_corpus("movie-reviews").to_numpy().tolist() == [
        ["", "a dull plot no jokes , sadly .", "negative", ["a dull plot", "no jokes"], 0],
        ["", "nothing is marked .", "positive", [], 1],
        ["", "it is a joy . go !", "positive", ["a joy . go !"], 8],
    ]


def test_reviews_are_checked_by_their_content(publish_reviews, root, save):
    publish_reviews(TAGGED | {"withRats_pos/posR_161.txt": b"changed .\n"})
    with pytest.raises(CorpusUnavailable, match=r"corpus\.bin have the wrong checksum"):
        load_corpus("movie-reviews")
    assert list(root.iterdir()) == []
    publish_reviews(TAGGED)
    assert len(load_corpus("movie-reviews")) == 3
    save("data/movie_rationales/withRats_pos/posR_161.txt", "changed .\n")
    with pytest.raises(CorpusUnavailable, match="movie_rationales have the wrong checksum"):
        load_corpus("movie-reviews")


@pytest.mark.parametrize("spoil", [lambda _: b"<html>Sign in", lambda content: content[:-60]])
def test_a_broken_archive_of_reviews_is_not_kept(publish_reviews, root, spoil):
    publish_reviews(TAGGED, spoil)
    with pytest.raises(CorpusUnavailable):
        load_corpus("movie-reviews")
    assert list(root.iterdir()) == []
