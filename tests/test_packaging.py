"""A built wheel holds all that the package reads, and works away from the checkout."""

import os
import subprocess
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """The wheel, laid out as an installer would."""
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def names(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path.as_posix()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def python(code, unpacked, folder):
    check = f"import sentweight; assert sentweight.__file__.startswith({str(unpacked)!r})\n"
    environment = os.environ | {"PYTHONPATH": str(unpacked)}
    command = [sys.executable, "-c", check + code]
    finished = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


@pytest.mark.parametrize(
    ("source", "packed", "example"),
    [
        ("helpers/sentweight", "sentweight", "study/batch/templates/report.html"),
        ("helpers/sentweight/datasets/samples", "sentweight/datasets/samples", None),
        ("notebooks", "sentweight/_bundled/notebooks", "06_classifiers.ipynb"),
        ("data/published", "sentweight/_bundled/data/published", None),
    ],
)
def test_the_wheel_holds_every_file(unpacked, source, packed, example):
    expected = names(ROOT / source)
    assert example in expected if example else expected
    assert expected - names(unpacked / packed) == set()


def test_the_wheel_classifies_without_the_extras(unpacked, tmp_path):
    code = """
import sys

# None makes an import fail, as if the library were absent.
extras = "IPython dask distributed jpype kiwipiepy konlpy"
extras += " matplotlib nbformat papermill seaborn yaml"
sys.modules.update(dict.fromkeys(extras.split()))
import sentweight as sw
from sentweight.cli import main

for name in sw.__all__:
    getattr(sw, name)
documents = sw.load_corpus("sample-en")
train, test = documents[:60], documents[60:]
print(sw.paper_pipeline("rocchio").fit(train, train["label"]).score(test, test["label"]))
sys.stderr = sys.stdout
assert main(["run"]) != 0
"""
    accuracy, message = python(code, unpacked, tmp_path).split("\n", 1)
    assert float(accuracy) > 0.45  # Chance is 0.25.
    assert "`notebooks` extra" in message


def test_the_wheel_runs_its_own_notebooks(unpacked, tmp_path):
    code = "from sentweight.cli import main\n"
    code += "assert main(['run', '1', '-p', 'corpus', 'sample-en', '-o', 'out']) == 0\n"
    code += "print(set(sentweight.load_results('out')['param_corpus']))"
    assert python(code, unpacked, tmp_path).endswith("{'sample-en'}\n")
    assert '<section id="01_corpora">' in (tmp_path / "out/report.html").read_text("utf-8")


def test_the_wheel_states_its_licence_and_a_floor_for_every_dependency(unpacked):
    [wheel] = distributions(path=[str(unpacked)])
    assert wheel.metadata["License-Expression"] == "BSD-3-Clause"
    assert "the sentweight authors" in wheel.read_text("licenses/LICENSE")
    assert [each for each in wheel.requires if ">=" not in each.partition(";")[0]] == []
