"""Every cache survives damage, and only its owner can read it."""

import os
import stat

import numba
import numpy as np
import pytest

import sentweight as sw
from sentweight import _parallel, _private_cache
from sentweight.indexing.embedding_cache import DiskCache
from sentweight.text import cache

POSTS = sw.load_corpus("sample-en")
with_modes = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTWEIGHT_CACHE", str(tmp_path / "cache"))
    usual = os.umask(0o022)
    yield tmp_path / "cache"
    os.umask(usual)


def fill_caches():
    sw.analyse(POSTS)
    cache.store({cache.trial_path("a trial"): {"scores": np.ones(2)}})
    DiskCache("an encoder").keep({"a text": np.ones(2)})


def open_to_others(folder):
    return {path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077}


def leave_readable(folder):
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    _private_cache._close_once.cache_clear()  # as in a new process


@with_modes
def test_new_caches_are_private(folder):
    fill_caches()
    assert len(list(folder.rglob("*"))) == 4
    assert not open_to_others(folder)


@with_modes
@pytest.mark.parametrize("use", [lambda: sw.analyse(POSTS), lambda: DiskCache("other").find([])])
def test_any_use_closes_what_was_left_readable(folder, use):
    fill_caches()
    (folder / ".partial-0123456789ab.npz").touch()
    leave_readable(folder)
    use()
    assert not open_to_others(folder)


@with_modes
@pytest.mark.parametrize("own", ["notes.txt", "analysis-2024.npz", "trials/first.npz"])
def test_a_users_folder_and_files_are_left_alone(folder, own, monkeypatch):
    fill_caches()
    (folder / own).write_text("mine")
    leave_readable(folder)
    fill_caches()
    assert open_to_others(folder) == {folder, (folder / own).parent, folder / own}
    monkeypatch.setattr(cache, "MOST_BYTES", 1)
    fill_caches()
    assert (folder / own).read_text() == "mine"


@with_modes
def test_a_folder_for_everyone_keeps_its_mode(folder):
    folder.mkdir()
    folder.chmod(0o1777)
    fill_caches()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o1777
    assert open_to_others(folder) == {folder}


@pytest.mark.parametrize("filler", ["zeros", "noise", "another sector"])
def test_no_damaged_sector_changes_an_embedding(folder, filler):
    random = np.random.default_rng(0)
    vectors = {f"text {n}": random.normal(size=384).astype(np.float16) for n in range(20)}
    embeddings = DiskCache("an encoder")
    embeddings.keep(vectors)
    whole = embeddings.path.read_bytes()
    for start in range(0, len(whole), 512):
        sector = {"zeros": bytes(512), "noise": random.bytes(512), "another sector": whole[-512:]}
        embeddings.path.write_bytes(whole[:start] + sector[filler] + whole[start + 512 :])
        for _ in range(3):  # damage that only writing finds costs one more round
            found = embeddings.find(list(vectors))
            assert all(np.array_equal(vectors[text], found[text]) for text in found)
            embeddings.keep({text: vectors[text] for text in vectors if text not in found})
        assert found.keys() == vectors.keys()


def triple(number):
    return 3 * number


def run_afresh():
    """Whether the loop was compiled, as opposed to found on disk."""
    loop = _parallel.compiled(triple)
    assert loop(14) == 42
    return bool(loop.machine_code.stats.cache_misses)


def overwrite_machine_code(data):
    start = data.index(b"triple", len(data) // 4)
    return data[:start] + b"TRIPLE" + data[start + 6 :]


@pytest.mark.parametrize(
    ("ending", "damage"),
    [
        ("nbi", lambda data: b""),
        ("nbi", lambda data: data[:-40]),
        ("nbc", lambda data: b""),
        ("nbc", overwrite_machine_code),
    ],
)
def test_a_loop_with_damaged_files_is_compiled_again(tmp_path, monkeypatch, ending, damage):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    run_afresh()
    (file,) = tmp_path.rglob(f"*.{ending}")
    file.write_bytes(damage(file.read_bytes()))
    assert run_afresh()
    assert not run_afresh()


def test_a_loop_runs_on_a_full_disk(tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile._open_for_write", full)
    assert run_afresh()
