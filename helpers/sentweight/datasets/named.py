"""The corpora that have names: real ones, and three samples."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from sentweight._options import check_choice
from sentweight.datasets import sources
from sentweight.datasets.download import CorpusUnavailable, fetch
from sentweight.datasets.reuters import single_topic_stories, stories_with_all_topics
from sentweight.datasets.reviews import marked_reviews
from sentweight.io.formats.listing import list_files
from sentweight.io.mail.messages import header_field

_DEFAULT_CORPORA = ("20news", "20news-bydate", "petitions")
REAL_CORPORA = (*_DEFAULT_CORPORA, "reuters-r52", "reuters-r90", "banking77", "movie-reviews")
SAMPLE_CORPORA = ("sample-en", "sample-ko", "sample-reviews")
CORPUS_NAMES = (*REAL_CORPORA, *SAMPLE_CORPORA)
COLUMNS = ["title", "body", "label"]


def load_corpus(name: str) -> pd.DataFrame:
    """Load a corpus as a frame of ``title``, ``body`` and ``label``, downloading it if need be.

    Parameters
    ----------
    name
        - ``"20news"``: 19,997 Usenet posts, with a ``message_id`` that cross-posts share.
        - ``"20news-bydate"``: 18,846 of them, with a ``split`` of "train" or "test".
        - ``"petitions"``: 3,223 Korean petitions.
        - ``"reuters-r52"``: 9,100 news stories of one topic each, with a ``split``.
        - ``"reuters-r90"``: 10,789 of the same news, with a ``split``; each label is a list.
        - ``"banking77"``: 13,083 customers' requests with no title, with a ``split``.
        - ``"movie-reviews"``: 1,800 reviews with no title, with a ``fold`` from 0 to 8 and
          ``evidence``, a list of the passages that people marked as deciding the label.
        - ``"sample-en"``, ``"sample-ko"``: small model-written samples that come with the package.
        - ``"sample-reviews"``: another, of 64 short reviews with model-labelled ``evidence``.

    Raises
    ------
    OSError
        If the corpus is not on disk and cannot be downloaded.
    """
    check_choice("corpus", name, CORPUS_NAMES)
    if name not in REAL_CORPORA:
        return _json_lines([Path(__file__).with_name("samples") / f"{name}.jsonl"])
    folders = fetch(name)
    if name == "petitions":
        petitions = _json_lines(folders[0] / file.name for file in sources.SOURCES[name].downloads)
        petitions = petitions.rename(columns={"content": "body", "category": "label"})
        petitions = petitions.drop_duplicates("body")
        return petitions.loc[petitions["label"] != "기타", COLUMNS].reset_index(drop=True)
    if name == "reuters-r52":
        return single_topic_stories(folders[0])
    if name == "reuters-r90":
        return stories_with_all_topics(folders[0])
    if name == "movie-reviews":
        return marked_reviews(folders[0])
    if name == "banking77":
        parts = [pd.read_csv(folders[0] / f"{p}.csv").assign(split=p) for p in ("train", "test")]
        requests = pd.concat(parts, ignore_index=True).set_axis(["body", "label", "split"], axis=1)
        return requests.assign(title="")[[*COLUMNS, "split"]]
    if name == "20news":
        return _posts(folders[0])
    parts = [_posts(folder)[COLUMNS].assign(split=folder.name.split("-")[-1]) for folder in folders]
    return pd.concat(parts, ignore_index=True)


def default_corpora_available() -> bool:
    """Whether the papers' three corpora are on disk, after downloading them if that is allowed."""
    try:
        for name in _DEFAULT_CORPORA:
            fetch(name)
    except CorpusUnavailable:
        return False
    return True


def corpus_digest(documents: pd.DataFrame) -> str:
    """A SHA-256 of the titles, bodies and labels, in order."""
    digest = hashlib.sha256()
    for row in documents.reindex(columns=COLUMNS).itertuples(index=False):
        for cell in row:
            if pd.api.types.is_list_like(cell):  # several labels, whose order means nothing
                text = json.dumps(sorted(map(str, cell)))
            else:
                text = "" if pd.isna(cell) else str(cell)
            encoded = text.encode("utf-8", "surrogatepass")
            digest.update(len(encoded).to_bytes(8, "big") + encoded)
    return digest.hexdigest()


def _json_lines(paths: Iterable[Path]) -> pd.DataFrame:
    lines = (line for path in paths for line in path.read_bytes().splitlines())
    return pd.DataFrame([json.loads(line) for line in lines if line.strip()])


def _posts(folder: Path) -> pd.DataFrame:
    """Subjects and bodies. Other header fields, such as Newsgroups, give the label away."""
    rows = []
    for parts, entry in list_files(folder):
        if len(parts) == 2:
            with open(entry, "rb", buffering=0) as file:  # noqa: PTH123
                head, _, body = file.read().decode("latin-1").partition("\n\n")
            subject, message_id = header_field("Subject", head), header_field("Message-ID", head)
            rows.append((subject, body, parts[0], message_id))
    return pd.DataFrame(rows, columns=[*COLUMNS, "message_id"])
