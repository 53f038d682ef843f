"""Loading a sentence-transformers name or folder: whole, and without running its code."""

import json
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from sentweight._places import offline

# The library imports whatever a configuration names, so it may name only these.
_MODULE = re.compile(
    r"sentence_transformers\.(\w+\.)*(?P<kind>Transformer|Pooling|Dense|Normalize|LayerNorm|Dropout"
    r"|StaticEmbedding|Router|Asym|BoW|CLIPModel|CNN|LSTM|WeightedLayerPooling|WordEmbeddings"
    r"|WordWeights)"
)
_IMPORTED_SETTINGS = {
    "Dense": ("config.json", "activation_function", r"torch\.nn\.(modules\.\w+\.)?[A-Z]\w*"),
    "WordEmbeddings": (
        "wordembedding_config.json",
        "tokenizer_class",
        r"sentence_transformers\.[\w.]+Tokenizer\w*",
    ),
}
_MODEL_FILES = (".json", ".safetensors", ".bin", ".txt", ".model")
_loading = threading.Lock()  # transformers builds a model by changing PyTorch for all threads


@dataclass(frozen=True, eq=False)
class LoadedEncoder:
    model: Any
    commit: str | None = None  # of a model from the hub
    folder_state: str | None = None  # changes whenever a folder's files do
    lock: threading.Lock = field(default_factory=threading.Lock)  # a tokenizer serves one thread


def load_encoder(name: str, revision: str | None) -> LoadedEncoder:
    """What the name holds now, on a GPU if there is one."""
    with _loading:
        return _load(name, revision, _folder_state(Path(name)))


def cached_revisions(name: str) -> list[str]:
    """The commits of a model from the hub that this machine has."""
    from huggingface_hub import constants

    folders = (f"models--{each.replace('/', '--')}" for each in _repositories(name))
    snapshots = (Path(constants.HF_HUB_CACHE, folder, "snapshots") for folder in folders)
    return sorted(commit.name for each in snapshots for commit in each.glob("*"))


def _folder_state(folder: Path) -> str | None:
    if not folder.is_dir():
        return None
    files = sorted(path for path in folder.rglob("*") if path.suffix in _MODEL_FILES)
    stats = ((str(path), path.stat()) for path in files if path.is_file())
    return repr([(path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path, stat in stats])


@lru_cache(2)
def _load(name: str, revision: str | None, folder_state: str | None) -> LoadedEncoder:
    try:
        subfolders = [
            subfolder
            for repository in _repositories(name)
            for subfolder in _Configuration(repository, revision).checked_transformers()
        ]
        model = _sentence_transformer(name, revision)
        _require_weights(model, subfolders or [""], revision)
    except ImportError as error:
        if error.name not in ("sentence_transformers", "transformers", "torch"):
            raise
        raise ImportError(
            "An encoder needs sentweight's `encoder` extra. In the checkout: "
            'pip install ".[encoder]", or add ENCODER=1 to a make command.'
        ) from None
    except Exception as error:  # the libraries report a bad file in a dozen ways
        raise _refusal(name, revision, error) from error

    if folder_state is None:
        config = getattr(model.transformers_model, "config", None)
        return LoadedEncoder(model, commit=revision or getattr(config, "_commit_hash", None))
    for weights in model.parameters():
        weights.data = weights.data.clone()  # they are mapped from a file that may be overwritten
    return LoadedEncoder(model, folder_state=folder_state)


def _refusal(name: str, revision: str | None, error: Exception) -> Exception:
    reason = str(error).split("\n")[0].rstrip(".")
    if not isinstance(error, OSError):
        return ValueError(f"The encoder {name!r} cannot be used: {reason}.")
    if offline() and not Path(name).is_dir():
        reason = "SENTWEIGHT_OFFLINE forbids downloads"
    return OSError(
        f"The encoder {name!r}{f' at revision {revision}' if revision else ''} is missing, and "
        f"cannot be fetched: {reason}. If you have a copy, give its folder with "
        "encoder= (--encoder on the command line)."
    )


def _repositories(name: str) -> list[str]:
    """The library looks for most names without an owner among its own models."""
    is_bare = "/" not in name and not Path(name).is_dir()
    return [name, f"sentence-transformers/{name}"] if is_bare else [name]


@dataclass(frozen=True)
class _Configuration:
    """The JSON files of a folder or of a repository on the hub."""

    repository: str
    revision: str | None

    def checked_transformers(self) -> Iterator[str]:
        """The subfolders of its transformers. Raises if any module would import foreign code."""
        for module in self._read("", "modules.json") or []:
            yield from self._check_module(module["type"], module.get("path", ""))

    def _check_module(self, class_name: str, subfolder: str) -> Iterator[str]:
        kind = _require_known(class_name, _MODULE)["kind"]
        if kind == "Transformer":
            yield subfolder
        elif kind in ("Router", "Asym"):
            routes = self._read(subfolder, "router_config.json")
            routes = routes or self._read(subfolder, "config.json")
            for part, part_class in routes["types"].items():
                yield from self._check_module(part_class, str(PurePosixPath(subfolder, part)))
        elif kind in _IMPORTED_SETTINGS:
            file, setting, allowed = _IMPORTED_SETTINGS[kind]
            _require_known(self._read(subfolder, file)[setting], allowed)

    def _read(self, subfolder: str, file: str) -> Any:
        """Empty if there is no such file."""
        path: Any = Path(self.repository, subfolder, file)
        if not Path(self.repository).is_dir():
            from sentence_transformers.util import load_file_path

            options: Any = {"revision": self.revision, "local_files_only": offline()}
            path = load_file_path(self.repository, file, subfolder=subfolder, **options)
        return json.loads(Path(path).read_bytes()) if path and Path(path).is_file() else {}


def _require_known(imported: str, allowed: str | re.Pattern[str]) -> re.Match[str]:
    if match := re.fullmatch(allowed, imported):
        return match
    raise ValueError(f"it names code of its own, {imported!r}, which is never run")


def _sentence_transformer(name: str, revision: str | None) -> Any:
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    return SentenceTransformer(
        name,
        revision=revision,
        trust_remote_code=False,
        local_files_only=offline(),
        model_kwargs={"weights_only": True},  # its configuration could ask for any pickle
    )


def _require_weights(model: Any, subfolders: list[str], revision: str | None) -> None:
    """transformers makes up the weights that it cannot find, and names them only if asked."""
    from transformers import AutoModel

    transformers = [each.auto_model for each in model.modules() if hasattr(each, "auto_model")]
    if not transformers:
        return
    # No embedding passes through the pooler, and many checkpoints leave it out.
    used = {key for each in transformers for key in each.state_dict() if "pooler." not in key}
    for subfolder in subfolders:
        _, report = AutoModel.from_pretrained(
            transformers[0].name_or_path,
            subfolder=subfolder,
            revision=revision,
            trust_remote_code=False,
            local_files_only=offline(),
            output_loading_info=True,
        )
        if missing := sorted(used.intersection(report["missing_keys"])):
            raise ValueError(
                f"{len(missing)} of its weights are missing or misnamed, such as {missing[0]!r}"
            )
