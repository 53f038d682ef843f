"""Where the real corpora come from, and how they lie on disk."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sentweight.datasets.reviews import review_files


@dataclass(frozen=True)
class Download:
    """One published file, and its mirrors in the order in which they are tried."""

    name: str
    size: int | None
    sha256: str | None
    """None if it is not known: the source then has a ``content`` to check."""
    urls: tuple[str, ...]


@dataclass(frozen=True)
class Content:
    """The files that make a corpus, and the checksum of their bytes joined in order."""

    files: Callable[[Path], list[Path]]
    sha256: str


@dataclass(frozen=True)
class Source:
    """One archive that unpacks into folders of posts, or the files of one folder."""

    downloads: tuple[Download, ...]
    folders: dict[str, int]
    """The number of documents in each folder."""
    archived: bool = True
    count: Callable[[Path], int] | None = None
    """Counts a folder's documents, if they are neither files in subfolders nor lines."""
    inside: str | None = None
    """Where the archive keeps the one folder's files, if not under its name: "." is the top."""
    content: Content | None = None


_PETITIONS = (
    "https://raw.githubusercontent.com/lovit/petitions_archive/"
    "03dc3f3d69e03a0a4885350c6991e328fc0a6b81"
)
_MONTHS = {
    "2017-08": (1_838_533, "13f09d466b6a8f5732bf5609f0799701dc397c5740d75275b5977bd9930c4729"),
    "2019-04": (2_036_030, "6db47ca63b0f46731ec22a2043aa55bd2928efd620bf9cc8c52726f7962b2fc0"),
    "2019-05": (2_581_665, "624dadd3d1f8b5ed9065e7b539095990dcb1babe40fb6b9d45f3feb025f8b5a6"),
    "2019-06": (2_139_900, "28886a963d2fabdad0e90ec2d64adf42dc0668389250fb6a4969fad968240282"),
    "2019-07": (2_356_267, "bc15c72d2e0e15ff0b05488127841a110784168149ef17f578622c9103771e12"),
    "2019-08": (2_471_734, "6364e84171bb4ddbc03cf1445d91e19d05bfe568baeceb0a573079092e8a5500"),
}
_BANKING = (
    "https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/"
    "57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data"
)
_BANKING_FILES = {
    "train.csv": (839_073, "b06e26ac675513959a63135f11b94ea7786ed02da65db93a5650d8838cbc664b"),
    "test.csv": (239_961, "d12d6e3bc4c3103966ae786dc435913c0c563dfa328f5a3646d0e62cfeeb474d"),
}
_REVIEWS_COMMIT = "724f528851df593e239436a6d582f5b790397318"

SOURCES = {
    "20news": Source(
        (
            Download(
                "20_newsgroups.tar.gz",
                17_332_201,
                "ab7bbf82b7831f7dbb1a09d9312f66fa78565c8de25526999b0d66f69d37e414",
                (
                    "https://kdd.ics.uci.edu/databases/20newsgroups/20_newsgroups.tar.gz",
                    "http://qwone.com/~jason/20Newsgroups/20news-19997.tar.gz",
                    "https://people.csail.mit.edu/jrennie/20Newsgroups/20news-19997.tar.gz",
                ),
            ),
        ),
        {"20_newsgroups": 19_997},
    ),
    "20news-bydate": Source(
        (
            Download(
                "20news-bydate.tar.gz",
                14_464_277,
                "8f1b2514ca22a5ade8fbb9cfa5727df95fa587f4c87b786e15c759fa66d95610",
                (
                    "https://ndownloader.figshare.com/files/5975967",
                    "http://qwone.com/~jason/20Newsgroups/20news-bydate.tar.gz",
                    "https://people.csail.mit.edu/jrennie/20Newsgroups/20news-bydate.tar.gz",
                ),
            ),
        ),
        {"20news-bydate-train": 11_314, "20news-bydate-test": 7_532},
    ),
    "petitions": Source(
        tuple(
            Download(f"petitions_{month}", size, sha256, (f"{_PETITIONS}/petitions_{month}",))
            for month, (size, sha256) in _MONTHS.items()
        ),
        {"petitions": 3_691},
        archived=False,
    ),
    "reuters-r52": Source(
        (
            Download(
                "reuters21578.tar.gz",
                None,
                "3bae43c9b14e387f76a61b6d82bf98a4fb5d3ef99ef7e7075ff2ccbcf59f9d30",
                (
                    "https://archive.ics.uci.edu/ml/machine-learning-databases/reuters21578-mld/reuters21578.tar.gz",
                    "https://kdd.ics.uci.edu/databases/reuters21578/reuters21578.tar.gz",
                    "http://www.daviddlewis.com/resources/testcollections/reuters21578/reuters21578.tar.gz",
                ),
            ),
        ),
        {"reuters21578": 21_578},
        count=lambda at: sum(file.read_bytes().count(b"</REUTERS>") for file in at.glob("*.sgm")),
        inside=".",
    ),
    "banking77": Source(
        tuple(
            Download(name, size, sha256, (f"{_BANKING}/{name}",))
            for name, (size, sha256) in _BANKING_FILES.items()
        ),
        {"banking77": 13_083},
        archived=False,
        count=lambda at: sum(len(pd.read_csv(at / name)) for name in _BANKING_FILES),
    ),
    "movie-reviews": Source(
        (
            Download(
                f"Rationale-CNN-{_REVIEWS_COMMIT}.tar.gz",
                None,
                None,
                (
                    f"https://github.com/yezhang-xiaofan/Rationale-CNN/archive/{_REVIEWS_COMMIT}.tar.gz",
                ),
            ),
        ),
        {"movie_rationales": 1_800},
        count=lambda at: len(review_files(at)),
        inside=f"Rationale-CNN-{_REVIEWS_COMMIT}/movies",
        content=Content(
            review_files, "3ea170cb2997562d4cc0bfa2ad835459382d9a1464eacc46e40e53e60990ae8d"
        ),
    ),
}
SOURCES["reuters-r90"] = SOURCES["reuters-r52"]
