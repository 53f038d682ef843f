"""A lesson as a student meets it, in an IPython shell."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

START = "lesson = Lesson.from_parameters('{}', globals(), output_dir='out'); lesson.load('20news');"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()

    def run(cell):
        shell.run_cell(cell)
        return capsys.readouterr().out

    run("from sentweight.study import Lesson; corpus, seed = 'samples', 0")
    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("mistake", "expected"),
    [("seed = 'x'", "seed must be"), ("corpus = 'data/mine.csv'", "a file or folder in {}")],
)
def test_a_wrong_parameter_takes_two_lines(run, tmp_path, mistake, expected):
    run(mistake)
    problem, advice = run(START.format("01")).strip().splitlines()
    assert expected.format(tmp_path) in problem
    assert "parameters cell" in advice


@pytest.mark.parametrize(
    ("content", "way"),
    [
        ("title,body,team\nBrakes,They squeal.,cars\n", "label_column"),
        ("title,body,cars,bikes\nBrakes,They squeal.,1,0\nChain,It slips.,0,1\n", "label_column"),
        ("cars,The brakes squeal when I stop.\nbikes,The chain slips uphill.\n", "read_documents"),
    ],
)
def test_advice_names_what_the_notebook_has(run, tmp_path, content, way):
    (tmp_path / "mine.csv").write_text(content)
    run("corpus = 'mine.csv'")
    shown = run(START.format("06"))
    assert way in shown
    assert "--" not in shown
    assert "label=" not in shown


def test_results_are_called_stale_until_the_lesson_starts_again(run):
    run(START.format("01"))
    assert run("pass") == ""
    assert "STALE: seed changed" in run("seed = 1")
    assert "STALE: seed changed" in run("pass")
    assert "New value of seed" in run(START.format("01"))
    assert run("pass") == ""
