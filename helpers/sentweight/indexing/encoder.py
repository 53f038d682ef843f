"""A pretrained encoder of texts. PyTorch is imported only when one is loaded by name or folder."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from sentweight._progress import progress
from sentweight.indexing.embedding_cache import DiskCache, MemoryCache, memory_cache
from sentweight.indexing.encoder_loading import LoadedEncoder, cached_revisions, load_encoder

_PROBE = "The printer in my office stopped working after the update, and I would like a refund."
_CHUNK_CHARACTERS, _BATCH_CHARACTERS = 60_000, 6_000
_PROBE_TOLERANCE = 0.05  # other hardware rounds differently


class Encoder:
    """A sentence-transformers name or folder, or any object with ``encode(texts)``.

    A name or folder is loaded at first use. That model is kept, whatever is saved there later.
    """

    def __init__(self, source: Any, revision: str | None = None) -> None:
        if isinstance(source, str | os.PathLike) and str(source).strip():
            folder = Path(source).expanduser()
            source = str(folder.resolve() if folder.is_dir() else source)
        elif isinstance(source, str | type) or not hasattr(source, "encode"):
            raise ValueError(
                "encoder must be a sentence-transformers name, a folder, or an object with "
                f"encode(texts), not {source!r}."
            )
        self.source, self.name = source, source if isinstance(source, str) else None
        self._revision = revision

    def __getstate__(self) -> dict[str, Any]:
        """A pickle notes a loaded model as a saved file does, and does not hold it."""
        if "_loaded" in vars(self):
            return {"_record": self.record()}
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_record" in state:
            state = vars(self.from_record(state["_record"]))
        vars(self).update(state)

    @property
    def revision(self) -> str | None:
        """The commit of a model from the hub."""
        return self._loaded.commit if self.name else None

    @property
    def window(self) -> int:
        """How many tokens it reads."""
        return min(getattr(self._model, "max_seq_length", None) or 256, 8192)

    @cached_property
    def probe(self) -> np.ndarray:
        """The embedding of a fixed text, which tells one encoder from another."""
        return self._encode([_PROBE])[0].astype(np.float32)

    def record(self) -> dict[str, Any]:
        """What a saved model notes of its encoder."""
        return {
            "name": self.name,
            "revision": self.revision,
            "window": self.window,
            "probe": self.probe.tolist(),
        }

    @classmethod
    def from_record(cls, record: dict[str, Any], source: Any = None) -> "Encoder":
        """The recorded encoder, or ``source`` in its place, if it encodes as the model expects."""
        if source is None and record["name"] is None:
            raise ValueError(
                "This model was trained with an encoder object, which its file cannot name. "
                "Pass it: TextCategorizer.load(path, encoder=...)."
            )
        if source is None or source == record["name"]:
            return cls._find_revision(record)
        return cls(source)._checked(record)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Vectors of unit length; that of a blank text is 0. Kept in half precision."""
        wanted = [text for text in dict.fromkeys(texts) if text.strip()]
        cache = self._cache()
        known = {t: v for t, v in cache.find(wanted).items() if len(v) == len(self.probe)}
        missing = sorted((text for text in wanted if text not in known), key=len, reverse=True)
        if missing and self.name is None:
            self._require_unchanged()
        with progress(description="Encoding", total=len(missing)) as bar:
            while missing:
                size = max(_CHUNK_CHARACTERS // len(missing[0]), 16)
                chunk, missing = missing[:size], missing[size:]
                found = dict(zip(chunk, self._encode(chunk), strict=True))
                cache.keep(found)
                known |= found
                bar.update(len(chunk))
        blank = np.zeros_like(self.probe)
        vectors = np.array([known.get(text, blank) for text in texts], np.float32)
        return vectors.reshape(len(texts), len(blank))

    @classmethod
    def _find_revision(cls, record: dict[str, Any]) -> "Encoder":
        """Most commits change only a README, so another may do if the recorded one is missing."""
        try:
            return cls(record["name"], record["revision"])._checked(record)
        except OSError:
            others = [*cached_revisions(record["name"]), None] if record["revision"] else []
            for revision in others:
                with suppress(OSError, ValueError):
                    return cls(record["name"], revision)._checked(record)
            raise

    def _checked(self, record: dict[str, Any]) -> "Encoder":
        if not _are_close(self.probe, np.array(record["probe"])):
            raise ValueError(
                f"The encoder {self.source!r} differs from the one that this model was trained "
                f"with ({record['name'] or 'an object'}). Give that one, or train again."
            )
        if record["window"] not in (None, self.window):
            raise ValueError(
                f"The encoder {self.source!r} reads {self.window} tokens, and this model was "
                f"trained with {record['window']}. Set its max_seq_length to that, or train again."
            )
        return self

    def _require_unchanged(self) -> None:
        """A user's object can be trained further while a model relies on it."""
        if not _are_close(self.probe, self._encode([_PROBE])[0]):
            raise ValueError(
                f"The encoder {self.source!r} has changed since it was first used. Train again."
            )

    @cached_property
    def _loaded(self) -> LoadedEncoder:
        return load_encoder(self.source, self._revision)

    @property
    def _model(self) -> Any:
        return self._loaded.model if self.name else self.source

    def _cache(self) -> DiskCache | MemoryCache:
        probe = self.probe.round(3).tolist()
        if self.name is None:  # nothing on disk could tell one user's object from another
            return memory_cache(self.source, probe)
        version = self._loaded.folder_state or self.revision
        return DiskCache(json.dumps([self.name, version, self.window, probe]))

    def _encode(self, texts: list[str]) -> np.ndarray:
        from sklearn.preprocessing import normalize

        texts = [text.encode("utf-8", "replace").decode() for text in texts]
        if self.name:
            size = int(np.clip(_BATCH_CHARACTERS // len(texts[0]), 8, 128))
            with self._loaded.lock:
                answer = self._model.encode(texts, batch_size=size, show_progress_bar=False)
        else:
            answer = self.source.encode(texts)
        vectors = np.asarray(answer, dtype=np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
            raise ValueError(
                f"The encoder must give a row of finite numbers for each text; for {len(texts)} "
                f"it gave an array of the shape {vectors.shape}."
            )
        return normalize(vectors).astype(np.float16)


def _are_close(probe: np.ndarray, other: np.ndarray) -> bool:
    return probe.shape == other.shape and bool(np.linalg.norm(probe - other) <= _PROBE_TOLERANCE)
