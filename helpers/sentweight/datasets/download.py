"""Having a real corpus on disk: checking a copy, or downloading and unpacking one."""

import hashlib
import tarfile
import tempfile
from pathlib import Path

from sentweight._places import data_directory, offline
from sentweight._progress import progress
from sentweight.datasets import sources
from sentweight.datasets.sources import Download, Source
from sentweight.io.formats.listing import list_files

# Seconds to wait for a connection, and then for each piece of the answer.
TIMEOUTS = (5.0, 15.0)


class CorpusUnavailable(OSError):
    """A real corpus is not on disk and cannot be downloaded."""


def fetch(name: str) -> list[Path]:
    """The folders of a real corpus, made first if they are missing."""
    source, root = sources.SOURCES[name], data_directory()
    try:
        if not all(_is_there(source, root / folder) for folder in source.folders):
            _install(source, root)
        for folder in source.folders:
            _check_count(source, root / folder)
            if not _has_its_content(source, root / folder):
                raise OSError(
                    f"The documents in {root / folder} have the wrong checksum. "
                    "Delete that folder to have it made again."
                )
    except (OSError, ValueError, EOFError, tarfile.TarError) as error:
        raise CorpusUnavailable(f"The corpus {name!r} is not available. {error}") from None
    return [root / folder for folder in source.folders]


def _is_there(source: Source, folder: Path) -> bool:
    if source.archived:
        return folder.is_dir() and any(folder.iterdir())
    return all((folder / download.name).is_file() for download in source.downloads)


def _check_count(source: Source, folder: Path) -> None:
    if source.count:
        found = source.count(folder)
    elif source.archived:
        found = sum(len(parts) == 2 for parts, _ in list_files(folder))
    else:
        files = (folder / download.name for download in source.downloads)
        found = sum(bool(line) for file in files for line in file.read_bytes().splitlines())
    if found != (expected := source.folders[folder.name]):
        raise OSError(
            f"{folder} holds {found:,} documents instead of {expected:,}. "
            "Delete that folder to have it made again."
        )


def _has_its_content(source: Source, folder: Path) -> bool:
    if source.content is None:
        return True
    joined = b"".join(file.read_bytes() for file in source.content.files(folder))
    return hashlib.sha256(joined).hexdigest() == source.content.sha256


def _install(source: Source, root: Path) -> None:
    if not source.archived:
        for download in source.downloads:
            folder = root.joinpath(*source.folders)
            _obtain(download, source, folder, folder)
        return
    download = source.downloads[0]
    root.mkdir(parents=True, exist_ok=True)
    # Unpacked beside its place and moved in whole, so an interruption leaves no half folder.
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=root) as scratch:
        # An archive that no checksum vouches for is not kept, or a bad one would be used again.
        file = _obtain(download, source, root, root if download.sha256 else Path(scratch))
        unpacked = Path(scratch, "unpacked")
        with tarfile.open(file) as archive:
            members = progress(archive, description=f"Unpacking {file.name}", unit=" files")
            archive.extractall(unpacked, members, filter="data")
        for name in source.folders:
            folder = unpacked / (source.inside or name)
            if not _has_its_content(source, folder):
                raise OSError(f"The documents in {file.name} have the wrong checksum.")
            try:
                if (root / name).is_dir() and not _is_there(source, root / name):
                    (root / name).rmdir()
                folder.rename(root / name)
            except OSError:
                # Another process may have finished first.
                if not _is_there(source, root / name):
                    raise


def _obtain(download: Download, source: Source, folder: Path, download_to: Path) -> Path:
    """A file with the right checksum: one already in the folder, or else the first mirror's."""
    import pooch  # slow to import, and needed once
    import requests

    failures = []
    # A browser saves the file under the name that the mirror gives it.
    for name in dict.fromkeys([download.name, *(url.split("/")[-1] for url in download.urls)]):
        if (copy := folder / name).is_file():
            if download.sha256 in (None, pooch.file_hash(str(copy))):
                return copy
            failures.append(f"{copy} has the wrong checksum")
    if offline():
        failures.append("SENTWEIGHT_OFFLINE forbids downloads")
    else:
        for url in download.urls:
            try:
                return _download(url, download_to, download)
            except requests.HTTPError as error:
                failures.append(f"{url} answered HTTP {str(error).split()[0]}")
            except requests.RequestException as error:
                failures.append(f"{url} failed ({type(error).__name__})")
            except ValueError:
                failures.append(f"{url} sent a file with the wrong checksum")
    others = [other.name for other in source.downloads if other != download]
    raise OSError(
        f"{'; '.join(failures)}. To use a manual copy, save {download.urls[0]} as "
        f"{folder / download.name}{', and likewise ' + ', '.join(others) if others else ''}."
    )


def _download(url: str, folder: Path, download: Download) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")  # it would write local paths to standard error
    description = f"Downloading {download.name}"
    with progress(description=description, total=download.size, unit="B", unit_scale=True) as bar:
        downloader = pooch.HTTPDownloader(bar, 1 << 16, timeout=TIMEOUTS)
        path = Path(pooch.retrieve(url, download.sha256, download.name, folder, None, downloader))
    path.chmod(folder.stat().st_mode & 0o666)  # pooch leaves it private, even in a shared folder
    return path
