"""Where things are kept, and the environment variables that move them."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def data_directory() -> Path:
    """The folder of the downloaded corpora."""
    return _chosen("SENTWEIGHT_DATA", "corpora")


def cache_directory() -> Path:
    """The folder of the analysed corpora."""
    return _chosen("SENTWEIGHT_CACHE", "analysis")


def offline() -> bool:
    """Whether downloads are forbidden."""
    return os.environ.get("SENTWEIGHT_OFFLINE", "").strip().lower() not in {"", "0", "false", "no"}


def project_path(relative: str) -> Path:
    """A project file that wheels carry too: ``notebooks`` or ``data/published``."""
    package = Path(__file__).parent
    bundled = package / "_bundled" / relative
    return bundled if bundled.exists() else package.parents[1] / relative


def _chosen(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or user_cache_path("sentweight") / default).expanduser()
