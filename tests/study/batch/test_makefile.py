"""When `make` builds the environment, with a stand-in for conda that only counts its calls."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")

CONDA = """#!/bin/sh
echo built >> builds
mkdir -p "$4/bin" && printf '#!/bin/sh\\necho "$@"\\n' > "$4/bin/python" && chmod +x "$4/bin/python"
test ! -e interrupt
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my checkout"
    folder.mkdir()
    for name in ("Makefile", "pyproject.toml", "environment.yml"):
        shutil.copy(Path(__file__).parents[3] / name, folder)
    (folder / "conda").write_text(CONDA)
    (folder / "conda").chmod(0o755)
    return folder


def make(folder, *arguments):
    # Only PATH is passed on, since these tests may themselves run under make.
    command = ["make", f"CONDA={folder / 'conda'}", *arguments]
    environment = {"PATH": os.environ["PATH"]}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def builds(folder):
    assert make(folder, "reproduce", "NOTEBOOKS=1 6").stdout.endswith("-m sentweight run 1 6\n")
    return (folder / "builds").read_text().count("built")


def test_the_environment_is_rebuilt_only_when_its_inputs_change(checkout):
    assert [builds(checkout), builds(checkout)] == [1, 1]
    for count, name in enumerate(("pyproject.toml", "environment.yml"), start=2):
        with (checkout / name).open("a") as file:
            file.write("# changed\n")
        assert [builds(checkout), builds(checkout)] == [count, count]
    assert builds(checkout.rename(checkout.with_name("moved"))) == 4


def test_an_interrupted_build_is_started_again(checkout):
    (checkout / "interrupt").touch()
    assert make(checkout, "reproduce").returncode != 0
    (checkout / "interrupt").unlink()
    assert builds(checkout) == 2


def test_a_build_that_was_killed_is_started_again(checkout):
    (checkout / "conda").write_text(CONDA + "kill -9 $PPID\n")
    assert make(checkout, "reproduce").returncode != 0
    assert not (checkout / ".venv/built-from").exists()
    (checkout / "conda").write_text(CONDA)
    assert builds(checkout) == 2
    assert not (checkout / ".venv-being-built").exists()


def test_an_interrupted_venv_is_started_again(checkout):
    python = checkout / "python"
    python.write_text('#!/bin/sh\ntest "$1" = -c || { touch .venv/pyvenv.cfg; exit 1; }\n')
    python.chmod(0o755)
    assert make(checkout, "reproduce", "ROUTE=venv", "PYTHON=./python").returncode != 0
    assert (checkout / ".venv/pyvenv.cfg").exists()
    assert builds(checkout) == 1
    assert not (checkout / ".venv/pyvenv.cfg").exists()


def test_an_environment_of_the_released_makefile_is_rebuilt(checkout):
    (checkout / ".venv").mkdir()
    (checkout / ".venv/built-from").write_text("conda\n/elsewhere\n1 2 pyproject.toml\n")
    assert builds(checkout) == 1


@pytest.mark.parametrize("arguments", [["lab"], ["test", "ROUTE=venv"], ["encoder-conda"]])
@pytest.mark.parametrize("after_a_failed_build", [False, True])
def test_another_environment_is_left_alone(checkout, arguments, after_a_failed_build):
    if after_a_failed_build:
        (checkout / "interrupt").touch()
        make(checkout, "lab")
        shutil.rmtree(checkout / ".venv")
    (checkout / ".venv").mkdir()
    (checkout / ".venv/mine").touch()
    result = make(checkout, *arguments)
    assert result.returncode != 0
    assert "make did not build .venv" in result.stderr
    assert [path.name for path in (checkout / ".venv").iterdir()] == ["mine"]


def test_a_rebuild_does_not_follow_a_link(checkout):
    other = checkout.with_name("other")
    other.mkdir()
    (other / "built-from").write_text("conda\n")
    (checkout / ".venv").symlink_to(other)
    assert builds(checkout) == 1
    assert (other / "built-from").read_text() == "conda\n"


def test_the_route_can_be_forced(checkout):
    builds(checkout)
    assert "-m venv" in make(checkout, "--dry-run", "lab", "ROUTE=venv").stdout
    assert "env create" not in make(checkout, "--dry-run", "lab", "ROUTE=conda").stdout
    assert "must be conda or venv" in make(checkout, "lab", "ROUTE=pip").stderr


def test_without_conda_the_route_is_venv(checkout):
    assert "-m venv" in make(checkout, "--dry-run", "lab", "CONDA=").stdout
    assert "needs micromamba" in make(checkout, "lab", "CONDA=", "ROUTE=conda").stderr


def test_the_python_check_matches_the_package(checkout):
    floor = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]["requires-python"]
    version = tuple(map(int, floor.removeprefix(">=").split(".")))
    assert f"version_info < {version}" in make(checkout, "--dry-run", "lab", "ROUTE=venv").stdout


def test_the_encoder_is_added_once_and_only_when_asked_for(checkout):
    (checkout / "conda").write_text(CONDA.replace('"$4/', '".venv/'))
    assert builds(checkout) == 1
    assert "pytorch-cpu" in make(checkout, "lab", "ENCODER=1").stdout
    assert "pytorch-cpu" not in make(checkout, "lab", "ENCODER=1").stdout
    assert builds(checkout) == 2
