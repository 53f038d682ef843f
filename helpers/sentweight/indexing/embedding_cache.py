"""Embeddings by their text, on disk or in memory, so that no text is encoded twice."""

import hashlib
import sqlite3
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

import numpy as np

from sentweight._private_cache import make_private_folder, private_cache

_LARGEST_BYTES, _MOST_IN_MEMORY = 2 * 2**30, 200_000
_CHECKSUM_BYTES = 8
# Any other error means that the file is damaged.
_PASSING_ERRORS = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


class DiskCache:
    """One encoder's file. If it is damaged or cannot be written, texts are just encoded again."""

    def __init__(self, identity: str) -> None:
        self.path = private_cache() / f"embeddings-{_key(identity).hex()}.sqlite"

    def find(self, texts: Sequence[str]) -> dict[str, np.ndarray]:
        found = {}
        with suppress(sqlite3.Error, OSError, ValueError), self._open() as database:
            for text in texts:
                if vector := _read(database, _key(text)):
                    found[text] = np.frombuffer(vector, "<f2")
        return found

    def keep(self, vectors: Mapping[str, np.ndarray]) -> None:
        plain = {_key(text): vector.astype("<f2").tobytes() for text, vector in vectors.items()}
        rows = [(key, _with_checksum(key, vector)) for key, vector in plain.items()]
        with suppress(sqlite3.Error, OSError, ValueError), self._open() as database:
            database.executemany("INSERT OR REPLACE INTO texts VALUES (?, ?)", rows)
            if not all(_read(database, key) for key in plain):
                raise sqlite3.DatabaseError("the index is damaged")

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        make_private_folder(self.path.parent)
        if self.path.exists() and self.path.stat().st_size > _LARGEST_BYTES:
            self.path.unlink()
        if not self.path.exists():
            self.path.touch(0o600)  # SQLite gives its journal the same mode
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS texts (key BLOB PRIMARY KEY, vector)")
                yield database
        except (sqlite3.Error, UnicodeDecodeError) as error:  # a message can quote damaged bytes
            if not getattr(error, "sqlite_errorname", "").startswith(_PASSING_ERRORS):
                self.path.unlink()
            raise


class MemoryCache:
    """For an object that the user passed."""

    def __init__(self, encoder: Any, probe: list[float]) -> None:
        self.encoder, self.probe = encoder, probe
        self.vectors: dict[str, np.ndarray] = {}

    def find(self, texts: Sequence[str]) -> dict[str, np.ndarray]:
        return {text: self.vectors[text] for text in texts if text in self.vectors}

    def keep(self, vectors: Mapping[str, np.ndarray]) -> None:
        if len(self.vectors) < _MOST_IN_MEMORY:
            self.vectors |= vectors


_latest: deque[MemoryCache] = deque(maxlen=2)


def memory_cache(encoder: Any, probe: list[float]) -> MemoryCache:
    """The cache of this very object, unless it has been trained further."""
    for cache in tuple(_latest):  # another thread may add one
        if cache.encoder is encoder and cache.probe == probe:
            return cache
    cache = MemoryCache(encoder, probe)
    _latest.append(cache)
    return cache


def _read(database: sqlite3.Connection, key: bytes) -> bytes | None:
    """A vector, unless it is absent or damaged."""
    row = database.execute("SELECT CAST(vector AS BLOB) FROM texts WHERE key = ?", [key]).fetchone()
    stored = (row and row[0]) or b""
    vector = stored[:-_CHECKSUM_BYTES]
    return vector if stored == _with_checksum(key, vector) else None


def _with_checksum(key: bytes, vector: bytes) -> bytes:
    """SQLite notices neither a damaged value nor an index that leads to another text's row."""
    return vector + hashlib.sha256(key + vector).digest()[:_CHECKSUM_BYTES]


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:16]
