"""Imports follow the layers of docs/architecture.md."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "helpers" / "sentweight"
# A folder imports only from those before it. Private modules at the top come before them all.
ORDER = [
    *("text", "io", "datasets"),
    *("indexing", "classifiers", "validation"),
    *("categorizer", "reports"),
    *("study.experiments", "study.figures", "study.course", "study.topics"),
    *("study.batch", "study", "cli"),
]


def place(module):
    name = module.removeprefix("sentweight.") + "."
    if name.startswith("_"):
        return -1
    return next(number for number, folder in enumerate(ORDER) if name.startswith(f"{folder}."))


def imports(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (f"{node.module}.{each.name}" for each in node.names)


def against_the_layers(module, source):
    ours = [name for name in imports(ast.walk(ast.parse(source))) if name.startswith("sentweight")]
    return [name for name in ours if place(name) > place(module)]


def modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        if path not in (PACKAGE / "__init__.py", PACKAGE / "__main__.py"):
            yield ".".join(path.relative_to(PACKAGE).with_suffix("").parts), path.read_text("utf-8")


def test_no_import_goes_against_the_layers():
    found = {module: against_the_layers(module, source) for module, source in modules()}
    assert {module: names for module, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("categorizer.model", "def late():\n    from sentweight.reports import style"),
        ("text.words", "import sentweight.io.cells"),
        ("study.experiments.fold", "from sentweight.study import figures"),
        ("_files", "from sentweight import text"),
    ],
)
def test_an_import_against_the_layers_is_noticed(module, source):
    assert against_the_layers(module, source)


def test_only_the_run_command_reaches_into_the_study():
    reaching = {
        module
        for module, source in modules()
        for name in imports(ast.walk(ast.parse(source)))
        if name.startswith("sentweight.study") and not module.startswith("study")
    }
    assert reaching == {"cli.run"}
