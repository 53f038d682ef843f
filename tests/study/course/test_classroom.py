"""A lesson as a student meets it, in an IPython shell."""

import socket

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell

import sentweight as sw

START = "lesson = Lesson.from_parameters('{}', globals(), output_dir='out'); lesson.load('20news');"
COMPUTE = "sizes = lesson.load('20news')[0].documents.value_counts('label')"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()

    def run(cell):
        shell.run_cell(cell, store_history=True)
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


def write_corpus(path, sizes, tested=None):
    """A file with so many documents of each category, and with a test part if one is given."""
    parts = {"train": sizes, "test": tested or {}}
    rows = [
        (f"Post {number}", f"The {label} wheel broke {number} times in {part}.", label, part)
        for part, counts in parts.items()
        for label, count in counts.items()
        for number in range(count)
    ]
    documents = pd.DataFrame(rows, columns=["title", "body", "label", "split"])
    documents.drop(columns=[] if tested else "split").to_csv(path, index=False)


@pytest.mark.parametrize(
    ("sizes", "tested", "expected"),
    [
        ({"cars": 20}, None, "only one category"),
        ({"cars": 4, "bikes": 4}, None, "at most 4 in"),
        ({"cars": 20, "bikes": 1}, None, "1 in 'bikes'"),
        ({"cars": 20}, {"cars": 9, "bikes": 9}, "The training part of mine.csv"),
    ],
)
def test_too_few_documents_take_two_lines(run, tmp_path, sizes, tested, expected):
    write_corpus(tmp_path / "mine.csv", sizes, tested)
    run("corpus = 'mine.csv'")
    problem, _ = run(START.format("06")).strip().splitlines()
    assert expected in problem


@pytest.mark.parametrize("folder", ["taken", "taken/below"])
def test_a_file_as_output_dir_takes_two_lines(run, tmp_path, folder):
    (tmp_path / "taken").write_text("mine")
    problem, _ = run(f"Lesson('06', corpus=corpus, output_dir={folder!r})").strip().splitlines()
    assert problem == "output_dir must be a folder, but taken is a file."


def test_a_scheduler_that_is_not_there_takes_two_lines(run, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("sentweight.study.experiments.workers._PATIENCE", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        run(f"scheduler = 'tcp://127.0.0.1:{closed.getsockname()[1]}'")
        problem, _ = run(START.format("06")).strip().splitlines()
    assert "No Dask scheduler answers" in problem


@pytest.mark.parametrize(
    ("sizes", "tested", "seed", "expected"),
    [
        ({"cars": 250, "bikes": 250}, None, 1, None),
        ({"cars": 75, "bikes": 75}, None, 0, "holds 30, and each is worth 3.3 points"),
        ({"cars": 250, "bikes": 250, "vans": 1}, None, 0, "vans"),
        ({"cars": 9, "bikes": 9}, {"cars": 100}, 0, None),
        ({"cars": 9, "bikes": 9}, {"cars": 100}, 1, "will not vary with seed"),
        ({"cars": 9, "bikes": 9}, {"cars": 91, "vans": 9}, 0, "no training document of 'vans'"),
        ({"cars": 300, "bikes": 300}, {"cars": 4}, 0, "its test part holds 4"),
    ],
)
def test_a_note_says_what_weakens_the_scores(run, tmp_path, sizes, tested, seed, expected):
    write_corpus(tmp_path / "mine.csv", sizes, tested)
    run(f"corpus, seed = 'mine.csv', {seed}")
    notes = [line for line in run(START.format("06")).splitlines() if line.startswith("Note")]
    assert [expected in note for note in notes] == ([True] if expected else [])


def test_the_note_on_a_small_korean_corpus_counts_its_own_test_part(run):
    shown = run(START.format("06").replace("20news", "petitions"))
    assert "with five 70/30 splits, a test part holds 30," in shown


def test_no_content_word_takes_two_lines(run, tmp_path):
    texts = [f"Of the and {'it ' * count}." for count in range(10)]
    pd.DataFrame({"body": texts, "label": ["a", "b"] * 5}).to_csv(tmp_path / "a.csv", index=False)
    run("from sentweight.study import Classifiers; corpus = 'a.csv'")
    run(START.format("06") + "[dataset] = lesson.load()")
    problem, _ = run("Classifiers(lesson, dataset)").strip().splitlines()
    assert problem.startswith("No content word occurs twice in a.csv")


@pytest.mark.parametrize("between", ["pass", "largest = sizes.max()"])
def test_an_old_result_keeps_the_name_of_its_corpus(run, between):
    closing = "print(sizes.max()); " if between == "pass" else "print(largest); "
    closing += "lesson.provenance()"
    for cell in (START.format("06"), COMPUTE, between):
        run(cell)
    assert run(closing).endswith("Run on sample-en, with the default parameters.\n")

    run("corpus, seed, grid = 'sample-reviews', 1, 'full'")
    assert "Run on sample-en, with the default" in run(closing)
    for cell in (START.format("06"), START.format("06"), between):
        run(cell)
    assert "OLD RESULTS: sizes came from sample-en, with the default" in run(closing)

    for cell in (START.format("06"), COMPUTE, between):
        assert "OLD" not in run(cell)
    assert run(closing).endswith('Run on sample-reviews, with seed = 1, grid = "full".\n')


def test_a_figure_names_what_made_it(run):
    draw = "lesson.show('sizes', Figure().subplots().barh(sizes.index, sizes)[0].axes)"
    for cell in ("from matplotlib.figure import Figure", START.format("06"), COMPUTE):
        run(cell)
    assert "Run on sample-en" in run(draw)
    run("corpus = 'sample-reviews'")
    run(START.format("06"))
    assert "sizes came from sample-en" in run(draw)


def test_each_saved_table_is_loaded_with_the_parameters_that_made_it(run, tmp_path):
    for seed, table in [(1, "first"), (2, "second")]:
        run(f"seed, encoder = {seed}, 'none'")
        for cell in (START.format("14"), COMPUTE, f"lesson.save('{table}', sizes.reset_index());"):
            run(cell)
    (tmp_path / "out/results/14_mine.csv").write_text("a\n1\n")
    rows = sw.load_results(tmp_path)[["run", "table", "param_seed", "param_encoder"]]
    assert rows.drop_duplicates().to_numpy().tolist() == [
        ["out", "14_first", 1, "none"],
        ["out", "14_second", 2, "none"],
    ]


def test_a_grid_of_plots_is_not_taken_for_the_parameter(run):
    run("grid = object()")
    assert run(START.format("04")).startswith("sample-en:")
