"""Whether anybody is there to move a slider."""

from sentweight._progress import ipython_shell


def is_live() -> bool:
    """True in a notebook that a person runs; False under papermill, where widgets would be dead."""
    request = getattr(ipython_shell(), "parent_header", {})
    # Only a front end with a person at it offers to answer `input()`.
    return bool(request.get("content", {}).get("allow_stdin"))
