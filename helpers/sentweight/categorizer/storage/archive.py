"""A zip of one JSON header and raw arrays, of which no more is unpacked than is expected."""

import json
import zipfile
from math import prod
from os import PathLike
from typing import Any

import numpy as np

from sentweight._files import atomic_path
from sentweight.categorizer.storage.checks import require

FORMAT = "sentweight-model"
VERSION = 3
LARGEST_HEADER = 16 * 2**20
LARGEST_ARRAYS = 2 * 2**30
_HEADER = "model.json"
# An array's type goes by the ending of its name.
_TYPES = {"u64": "<u8", "u32": "<u4", "i32": "<i4", "f32": "<f4", "f16": "<f2"}


class UnreadableModel(ValueError):
    """A file that is whole, but not a model for this release."""


def write_archive(
    path: str | PathLike[str], header: dict[str, Any], arrays: dict[str, np.ndarray]
) -> None:
    """Write the file whole or not at all. The same content always gives the same bytes."""
    with atomic_path(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:

        def write(name: str, content: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=4)

        write(_HEADER, json.dumps(header).encode())
        for name, array in arrays.items():
            write(name, array.astype(_type_of(name), copy=False).tobytes())


class Archive:
    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file = file

    def header(self) -> dict[str, Any]:
        header = None
        if _HEADER in self._file.namelist():
            size = self._file.getinfo(_HEADER).file_size
            require(size <= LARGEST_HEADER, f"{_HEADER} is over {LARGEST_HEADER:,} bytes")
            header = json.loads(self._read(_HEADER, size))
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise UnreadableModel("is not a sentweight model.")
        return header

    def array(self, name: str, *shape: int) -> np.ndarray:
        stored = _type_of(name)
        content = self._read(name, prod(shape) * stored.itemsize)
        return np.frombuffer(content, stored).astype(stored.type).reshape(shape)

    def _read(self, name: str, size: int) -> bytes:
        """Exactly ``size`` bytes; no more is ever unpacked, whatever the archive holds."""
        member = self._file.getinfo(name)
        require(member.file_size == size, f"{name} has the wrong size")
        is_known = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        require(is_known, f"{name} has an unknown compression")
        with self._file.open(member) as stream:
            content = stream.read(size)
        require(len(content) == size, f"{name} ends early")
        return content


def check_size(n_bytes: int) -> None:
    if n_bytes > LARGEST_ARRAYS:
        raise UnreadableModel(f"would unpack to more than the limit of {LARGEST_ARRAYS:,} bytes.")


def _type_of(name: str) -> np.dtype:
    return np.dtype(_TYPES[name.rpartition(".")[2]])
