"""Keep every test and doctest off the network and out of the user's cache."""

import os
import tempfile

from hypothesis import settings

_cache = tempfile.TemporaryDirectory(prefix="sentweight-tests-")
os.environ["SENTWEIGHT_CACHE"] = _cache.name
os.environ["SENTWEIGHT_OFFLINE"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_unconfigure():
    _cache.cleanup()
