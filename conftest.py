"""Keep every test and doctest off the network and out of the user's cache; read files."""

import os
import tempfile
import warnings
from pathlib import Path

import pytest
from hypothesis import settings

import sentweight
from sentweight.io import DocumentWarning, read_documents

_cache = tempfile.TemporaryDirectory(prefix="sentweight-tests-")
os.environ["SENTWEIGHT_CACHE"] = _cache.name
os.environ["SENTWEIGHT_OFFLINE"] = "1"
# The workers already fill the cores, and idle threads of BLAS would spin on them.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_unconfigure():
    _cache.cleanup()


@pytest.fixture(scope="session")
def real_corpus():
    """Loads a real corpus, or skips the test where it is not on disk."""

    def load(name):
        try:
            return sentweight.load_corpus(name)
        except OSError:
            pytest.skip(f"{name} is not on disk")

    return load


@pytest.fixture
def save(tmp_path):
    """Write text or bytes under a relative name, and return the path."""

    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def notices():
    """What `rows` was warned of, but for the small categories that tiny files always have."""
    return []


@pytest.fixture
def rows(notices):
    """Read documents as a list of tuples."""

    def rows(path, **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", DocumentWarning)
            documents = read_documents(path, **options)
        messages = [str(each.message) for each in caught if each.category is DocumentWarning]
        notices.extend(message for message in messages if not message.startswith("Too small"))
        return list(documents.itertuples(index=False, name=None))

    return rows


@pytest.fixture(scope="session")
def cases():
    """Small model-written files, each after a fault met in a real one."""
    return Path(__file__).with_name("tests") / "cases"
