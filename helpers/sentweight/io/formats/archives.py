"""Unpacking gzip, zip and tar files, within the limits."""

import gzip
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from lzma import LZMAError
from pathlib import Path
from stat import S_ISLNK
from typing import IO

from sentweight._files import naming_full_disk
from sentweight.io import limits
from sentweight.io.cells import clean_name
from sentweight.io.decoding import USUAL_ENCODINGS, detect
from sentweight.io.notices import counted, warn

ARCHIVE_ENDINGS = (".gz", ".zip", ".tgz", ".tar")

_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, tarfile.TarError, zlib.error, LZMAError, EOFError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# Windows writes names in its DOS code page.
_NAME_ENCODINGS = (*USUAL_ENCODINGS, "cp850", "cp852", "cp857", "cp866", "cp737")

# Each name inside an archive, and its content.
Members = Generator[tuple[str, IO[bytes] | gzip.GzipFile], None, None]


def unpack(path: Path, folder: Path, most_bytes: int) -> None:
    """Write an archive's files into an empty folder. Links and modes are never made."""
    name = path.name.lower()
    is_tar = name.endswith((".tar", ".tgz", ".tar.gz"))
    opener = _tar if is_tar else _zip if name.endswith(".zip") else _gzip
    try:
        with naming_full_disk(folder), closing(opener(path, most_bytes)) as members:
            for inner, content in members:
                _write(folder, inner, content)
    except (*_DAMAGE, NotImplementedError, UnicodeError) as error:
        raise ValueError(
            f"It is not a readable archive; it may be damaged or cut short ({clean_name(error)})."
        ) from None


def _gzip(path: Path, most_bytes: int) -> Members:
    with _checked_gzip(path, most_bytes) as file:
        yield path.stem, file


@contextmanager
def _checked_gzip(path: Path, most_bytes: int) -> Iterator[gzip.GzipFile]:
    """Read through once: the declared size wraps round at 4 GB, and tarfile skips the checksum."""
    with gzip.open(path) as file:
        size = file.seek(most_bytes + 1)
        limits.check_limit("The part unpacked so far", size, most_bytes, "bytes")
        file.rewind()
        yield file


def _zip(path: Path, most_bytes: int) -> Members:
    with zipfile.ZipFile(path, metadata_encoding=_encoding_of_names(path)) as archive:
        files = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
        # zipfile never gives more of a member than it declares.
        _check_size(len(files), sum(each.file_size for each in files), most_bytes)
        if any(each.flag_bits & _ENCRYPTED for each in files):
            raise ValueError("It has a password. Unpack it, and give what it holds.")
        links = [each.filename for each in files if S_ISLNK(each.external_attr >> 16)]
        for member in files:
            if not S_ISLNK(member.external_attr >> 16):
                with archive.open(member) as content:
                    yield member.filename, content
    _warn_of(links)


def _encoding_of_names(path: Path) -> str:
    """Unless marked as UTF-8, names are in the encoding of the machine that packed them."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
    names = [each.orig_filename for each in members if not each.flag_bits & _UTF8_NAME]
    # Each folder counts once, however many files it holds.
    parts = dict.fromkeys(part for name in names for part in name.split("/"))
    if encoding := detect("\n".join([*parts, ""]).encode("cp437"), among=_NAME_ENCODINGS):
        return encoding
    if len(members) > 1 and not all(name.rpartition("/")[0].isascii() for name in names):
        raise ValueError(
            "The encoding of its folders' names is unclear. Unpack it, and give the folder."
        )
    return "cp437"  # the format's own; no label depends on it


def _tar(path: Path, most_bytes: int) -> Members:
    size, links = 0, []
    packed = path.suffix.lower() != ".tar"
    with (
        _checked_gzip(path, most_bytes) if packed else path.open("rb") as file,
        tarfile.open(fileobj=file, mode="r:") as archive,
    ):
        for count, member in enumerate(archive, 1):
            _check_size(count, size := size + member.size, most_bytes)
            if member.isfile() and (content := archive.extractfile(member)):
                yield member.name, content
            elif not member.isdir():
                links.append(member.name)
        # tarfile takes a damaged or missing header for the end.
        file.seek(archive.offset)
        if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise tarfile.ReadError("no end mark")
    _warn_of(links)


def _check_size(files: int, size: int, most_bytes: int) -> None:
    limits.check_limit("It", files, limits.ARCHIVE_FILES, "files", "Unpack it, and give the folder")
    limits.check_limit("Unpacked, it", size, most_bytes, "bytes")


def _warn_of(links: list[str]) -> None:
    if links:
        warn(f"Skipped {counted(links, 'stored as a link')}.")


def _write(folder: Path, name: str, content: IO[bytes] | gzip.GzipFile) -> None:
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
    target = folder.joinpath(*parts)
    if ".." in parts or not target.is_relative_to(folder):
        raise ValueError(f"It holds {name!r}, which lies outside it. Pack the files again.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            shutil.copyfileobj(content, file)
    except (FileExistsError, NotADirectoryError):
        raise ValueError(f"It holds {name!r} twice. Rename one, and pack them again.") from None
