"""What running again must keep, and what it must notice."""

import shutil
from pathlib import Path

import pytest

import sentweight as sw
from sentweight import datasets, text
from sentweight.study.batch import identity, keeping, runner
from sentweight.study.batch.record import read_record

pytestmark = pytest.mark.usefixtures("executed")
READ_BANKING = """
if corpus != "samples":
    used |= {"corpus": "banking77"}
    Path(output_dir, "inputs/04.json").write_text(json.dumps([used]))
"""
SAVE_MODEL = """
Path(output_dir, "documents").mkdir(exist_ok=True)
Path(output_dir, "documents/categories.model").write_text("trained")
"""


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("[!.]*") if path.is_file()}


@pytest.fixture
def corpus(lesson, monkeypatch):
    """A named corpus on disk, which lesson 4 reads."""
    monkeypatch.setenv("SENTWEIGHT_DATA", "data")
    monkeypatch.setenv("SENTWEIGHT_OFFLINE", "1")
    monkeypatch.setattr("sentweight.datasets.download._check_count", lambda *_: None)
    folder = Path("data/banking77")
    monkeypatch.setattr(datasets, "default_corpora_available", folder.exists)
    folder.mkdir(parents=True)
    for name in ("train.csv", "test.csv"):
        (folder / name).write_text("text,category\nWhere is my card?,cards\n")
    lesson("04_features", READ_BANKING, parameters='corpus = "auto"')
    return folder


@pytest.mark.parametrize("case", ["all missing", "one missing", "named", "samples asked for"])
def test_real_results_are_replaced_only_by_force(corpus, run, executed, monkeypatch, case):
    command = ["4", "-o", "r", *(["-p", "corpus", "banking77"] if case == "named" else [])]
    assert run(*command)[0] == 0
    before = contents("r")
    if case == "samples asked for":
        command += ["-p", "corpus", "samples"]
    else:
        shutil.rmtree(corpus)
    if case == "one missing":
        monkeypatch.setattr(datasets, "default_corpora_available", lambda: True)

    status, printed = run(*command)
    assert (status, len(executed)) == (1, 1)
    assert "--force" in printed
    assert contents("r") == before
    assert (run(*command, "--force")[0], len(executed)) == (0, 2)


def test_komorans_results_are_not_replaced_for_want_of_java(lesson, run, monkeypatch):
    korean = """
used |= {"language": "ko", "tagger": "komoran"}
Path(output_dir, "inputs/03.json").write_text(json.dumps([used]))
"""
    lesson("03_korean", korean, parameters='tagger = "auto"')
    monkeypatch.setattr(text, "konlpy_available", lambda: True)
    assert run("-o", "r")[0] == 0
    monkeypatch.setattr(text, "konlpy_available", lambda: False)
    assert "from Komoran" in run("-o", "r")[1]
    assert run("-o", "r", "-p", "tagger", "mecab")[0] == 0


def test_an_edited_named_corpus_is_run_again(corpus, run, executed):
    run()
    assert "finished earlier" in run()[1]
    (corpus / "test.csv").write_text("text,category\nWhere is my card?,other\n")
    assert run()[0] == 0
    assert len(executed) == 2


def test_a_corpus_that_was_missing_is_used_once_it_is_there(corpus, lesson, run, executed):
    lesson("10_audit", 'further = "reuters-r52"', parameters='corpus = "auto"')
    assert [run("10")[0], run("10")[0], len(executed)] == [0, 0, 1]
    Path("data/reuters21578").mkdir()
    Path("data/reuters21578/reut2-000.sgm").write_text("news")
    assert [run("10")[0], len(executed)] == [0, 2]


def test_an_encoder_is_used_once_installed_and_its_results_outlast_it(lesson, run, monkeypatch):
    lesson("14_meaning", parameters='encoder = "auto"')
    printed = []
    for installed in (False, True, False):
        for module in (identity, keeping):
            monkeypatch.setattr(module, "encoder_installed", lambda now=installed: now)
        printed.append(run()[1])
    assert "finished earlier" not in printed[1]
    assert "from an encoder" in printed[2]


def test_a_deleted_model_is_made_again(lesson, run, executed):
    lesson("12_own", SAVE_MODEL)
    run("-o", "r")
    Path("r/documents/categories.model").unlink()
    run("-o", "r")
    assert Path("r/documents/categories.model").exists()
    assert "finished earlier" in run("-o", "r")[1]


def test_a_model_saved_meanwhile_is_not_taken_for_another_lessons(lesson, run, monkeypatch):
    lesson("07_tuning", SAVE_MODEL)
    lesson("12_own")
    monkeypatch.setattr(runner, "stages", lambda jobs: [[[job] for job in jobs]])
    assert run("-o", "r")[0] == 0
    assert "documents/categories.model" not in read_record(Path("r"))["07_tuning"]["files"]


@pytest.mark.parametrize("name", ["results/01_scores.csv", "notebooks/01_first.ipynb"])
def test_a_file_that_someone_changed_is_set_aside(lesson, run, name):
    lesson("01_first")
    run("-o", "r")
    written = Path("r", name).read_bytes()
    Path("r", name).write_text("my notes")
    _, printed = run("-o", "r")
    assert Path("r", name).read_bytes() == written
    assert list(contents("r/changed").values()) == [b"my notes"]
    assert str(Path("r/changed")) in printed


def test_a_folder_of_other_files_needs_force(lesson, run):
    lesson("01_first")
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("mine")
    assert "--force" in run("-o", "mine")[1]
    assert run("-o", "mine", "--force")[0] == 0
    assert Path("mine/notes.txt").read_text() == "mine"


@pytest.fixture
def categories(lesson, monkeypatch):
    """Work in a folder of categories, of which one is called like the runs' own folder."""
    lesson("12_own", SAVE_MODEL)
    for name in ("cars", "swims", "swims/runs"):
        Path("texts", name).mkdir(parents=True)
        Path("texts", name, "1.txt").write_text(f"A title\nAbout {name}.")
    monkeypatch.chdir("texts")


@pytest.mark.filterwarnings("ignore:Too small to evaluate")
def test_runs_among_the_documents_are_no_category(categories, run):
    assert run("12", "-p", "corpus", ".")[0] == 0
    shutil.copytree(Path(__file__).parents[2] / "categorizer/models/v1-run", "runs/released")
    assert list(sw.read_documents(".")["label"]) == ["cars", "swims", "swims"]
    assert "finished earlier" in run("12", "-p", "corpus", ".")[1]


@pytest.mark.parametrize(("corpus", "output"), [(".", "."), (".", "cars"), ("documents", ".")])
def test_not_even_force_puts_a_run_on_its_documents(categories, run, corpus, output):
    Path("documents").mkdir()
    assert "holds documents" in run("12", "-p", "corpus", corpus, "-o", output, "--force")[1]
