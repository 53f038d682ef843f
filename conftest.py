"""Keep every test and doctest off the network and out of the user's cache."""

import os
import tempfile

import pytest
from hypothesis import settings

import sentweight

_cache = tempfile.TemporaryDirectory(prefix="sentweight-tests-")
os.environ["SENTWEIGHT_CACHE"] = _cache.name
os.environ["SENTWEIGHT_OFFLINE"] = "1"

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
