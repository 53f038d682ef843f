"""Publishing is tried on the stand-in course, and the site is built once."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.study.batch.conftest import executed, lesson

__all__ = ["executed", "lesson"]

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def build_site():
    """Runs Sphinx as `make site` does."""
    pytest.importorskip("myst_nb")
    [options] = re.findall(r"sphinx -M html \. site (.*)", (ROOT / "Makefile").read_text("utf-8"))

    def build(source, output):
        command = [sys.executable, "-m", "sphinx", "-M", "html", source, output, *options.split()]
        return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")

    return build


@pytest.fixture(scope="session")
def site(build_site, tmp_path_factory):
    """The folder of the site's pages. Of pytest-xdist's workers, the first to ask builds it."""
    from filelock import FileLock

    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with FileLock(shared / "site.lock"):
        if not (shared / "site.built").exists():
            done = build_site(ROOT, shared / "site")
            assert done.returncode == 0, done.stderr
            (shared / "site.built").touch()
    return shared / "site/html"
