import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from sentweight import datasets, text
from sentweight.study.batch.notebooks import read_notebook
from tools.cleaning import local_path, output_faults, with_outputs
from tools.handout import write_handout
from tools.publish import publish

FULL = 'corpus = "auto"\ngrid = "coarse"'


@pytest.fixture
def refreshed(monkeypatch):
    """A machine that may publish; lists the roots whose pages were refreshed."""
    roots = []
    monkeypatch.setattr(datasets, "default_corpora_available", lambda: True)
    monkeypatch.setattr(text, "konlpy_available", lambda: True)
    monkeypatch.setattr("tools.pages.refresh_pages", roots.append)
    return roots


def files(*folders):
    paths = (path for folder in folders for path in Path(folder).rglob("*") if path.is_file())
    return {path.as_posix(): path.read_bytes() for path in paths}


def test_what_is_for_a_paper_or_for_excel_is_not_committed(lesson, refreshed, tmp_path):
    code = (
        'Path(output_dir, "figures/01_seed0.pdf").touch()\n'
        'Path(output_dir, "results/01_table.tex").touch()\n'
        '_ = Path(output_dir, "results/01_names.csv").write_bytes("교육".encode("utf-8-sig"))'
    )
    lesson("01_first", f"from pathlib import Path\n{code}", parameters=FULL)

    assert publish(tmp_path) == 0

    published = files("figures", "data")
    assert {Path(name).suffix for name in published} == {".png", ".csv", ".json"}
    assert published["data/results/01_names.csv"] == "교육".encode()


def test_publishing_rewrites_the_checkout_and_then_resumes(lesson, refreshed, tmp_path, capsys):
    bar = "from sentweight._progress import progress\nprint(grid)\n"
    bar += "for _ in progress(range(3), description='Work'): pass\nprint('done')\n2 + 2"
    path = lesson("01_first", bar, parameters=FULL)
    for old in (
        "figures/01_old.png",
        "data/results/01_old.csv",
        "data/results/benchmarks/01_a.csv",
    ):
        Path(old).parent.mkdir(parents=True, exist_ok=True)
        Path(old).touch()

    assert publish(tmp_path) == 0

    assert refreshed == [tmp_path]
    assert set(files("figures", "data")) == {
        "figures/01_seed0.png",
        "data/results/01_scores.csv",
        "data/results/run.json",
        "data/results/benchmarks/01_a.csv",
    }
    content = read_notebook(path)
    nbformat.validate(content)
    assert [cell.execution_count for cell in content.cells] == [1, 2, 3]
    assert [cell.metadata for cell in content.cells] == [{"tags": ["parameters"]}, {}, {}]
    assert content.cells[2].outputs == [
        new_output("stream", text="full\ndone\n"),
        new_output("execute_result", {"text/plain": "4"}, execution_count=3),
    ]
    assert "papermill" not in path.read_text()
    record = json.loads(Path("data/results/run.json").read_text())["notebooks"]["01_first"]
    assert record["parameters"]["grid"] == "full"
    assert record["seconds"] > 0

    before = files("notebooks", "figures", "data")
    assert publish(tmp_path) == 0
    assert "finished earlier" in capsys.readouterr().out
    assert files("notebooks", "figures", "data") == before


def test_chosen_notebooks_are_published_alone(lesson, refreshed, executed, tmp_path):
    for name in ("01_first", "02_second"):
        lesson(name, parameters=FULL)
    publish(tmp_path)
    for name in ("01_first", "02_second"):
        lesson(name, parameters=f"{FULL}\nseed = 7")
    publish(tmp_path, ["2"])
    assert executed == ["01_first", "02_second", "02_second"]
    assert set(files("figures")) == {"figures/01_seed0.png", "figures/02_seed7.png"}
    record = json.loads(Path("data/results/run.json").read_text())["notebooks"]
    assert [entry["parameters"]["seed"] for entry in record.values()] == [0, 7]


@pytest.mark.parametrize(
    ("module", "check", "message"),
    [
        (datasets, "default_corpora_available", "real corpora"),
        (text, "konlpy_available", "Komoran"),
    ],
)
def test_no_substitute_is_published(lesson, refreshed, monkeypatch, module, check, message):
    lesson("01_first", parameters=FULL)
    monkeypatch.setattr(module, check, lambda: False)
    with pytest.raises(OSError, match=message):
        publish(Path.cwd())
    assert not Path("runs").exists()


@pytest.mark.parametrize(
    ("parameters", "cell", "message"),
    [
        ("", "pass", "ran on the samples"),
        ('label_column = ""', "pass", "ran on the samples"),
        (FULL, "Path(output_dir, 'results/02_a.csv').write_text('/home/me/a')", "local path"),
        (
            FULL,
            "p = Path('notebooks/02_b.ipynb'); p.write_text(p.read_text().replace('007', '8'))",
            "edited",
        ),
    ],
)
def test_a_fault_publishes_nothing(lesson, refreshed, executed, parameters, cell, message):
    first = lesson("01_a", parameters=FULL)
    lesson("02_b", cell, parameters=parameters)
    before = first.read_bytes()
    with pytest.raises(ValueError, match=f"02_b: .*{message}"):
        publish(Path.cwd())
    assert (first.read_bytes(), files("figures", "data"), refreshed) == (before, {}, [])


def test_warnings_and_local_paths_are_faults():
    outputs = [
        new_output("stream", name="stderr", text="UserWarning"),
        new_output("display_data", {"text/html": "<td>/Users/me/posts.csv</td>"}),
        new_output("display_data", {"image/png": "AA+/tmp/AA"}),
    ]
    content = new_notebook(cells=[new_code_cell(outputs=outputs, execution_count=2)])
    assert list(output_faults(content)) == [
        "cell [2] wrote to stderr: UserWarning",
        "cell [2] shows the local path /Users/me/posts.csv",
    ]
    assert local_path("https://example.org/home/page and/or results/06_scores.csv") is None


def test_ids_do_not_depend_on_the_run():
    def published(table):
        shown = new_output("display_data", {"text/html": f'#{table} <table id="{table}">'})
        cells = [new_code_cell("same", outputs=[shown], execution_count=1) for _ in range(2)]
        return with_outputs(new_notebook(cells=cells), new_notebook(cells=cells))

    assert published("T_0a1b2") == published("T_ffff3")
    assert len({cell.id for cell in published("T_0a1b2").cells}) == 2


def test_a_handout_is_renewed_unless_someone_has_worked_in_it(lesson, capsys):
    names = ("01_answered", "02_untouched", "03_damaged")
    for name in names:
        lesson(name, ("exercise", "x = ..."))
    answered, untouched, damaged = write_handout(Path("handout"))
    answered.write_text(answered.read_text().replace("x = ...", "x = 42"))
    damaged.write_text("<<<<<<< mine")
    for name in names:
        lesson(name, ("exercise", "y = ..."))

    assert write_handout(Path("handout")) == [untouched]
    assert read_notebook(untouched).cells[-1].source == "y = ..."
    assert read_notebook(answered).cells[-1].source == "x = 42"
    assert damaged.read_text() == "<<<<<<< mine"
    assert f"Kept {answered}" in capsys.readouterr().out
