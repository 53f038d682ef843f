"""A run's folder that release 0.1.0 wrote, which must never be replaced.

It is `sentweight run 6 -p corpus sample-en -p n_jobs 1`, less the report, which every run writes
anew. The two paths in the notebook's metadata were made relative, and its digest taken again.
"""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import sentweight as sw
from sentweight import text
from sentweight.study.batch import identity
from sentweight.study.batch.notebooks import has_tag, read_notebook, write_notebook
from sentweight.study.batch.record import read_record

STORED = Path(__file__).parents[2] / "categorizer" / "models" / "v1-run"
NAME = "06_classifiers"
COMMAND = ("6", "-p", "corpus", "sample-en", "-o", "stored")
# As the release printed them: basis, proposed and gain, ours and then the paper's.
HEADLINE = [
    "sample-en Naive Bayes 63.0 61.0 -2.0 83.3 84.4 1.1",
    "sample-en Rocchio 64.0 68.0 4.0 79.1 80.0 0.9",
    "sample-en k-NN 64.0 57.0 -7.0 81.4 82.7 1.3",
    "sample-en SVM 57.0 62.0 5.0 86.1 86.6 0.5",
]


@pytest.fixture
def folder(lesson):
    return shutil.copytree(STORED, Path("stored"))


@pytest.mark.parametrize(("table", "n_rows"), [("06_fold_scores", 40), ("06_category_f1", 32)])
def test_every_table_opens_whole(table, n_rows):
    written = pd.read_csv(STORED / "results" / f"{table}.csv")
    loaded = sw.load_results(STORED, table)
    pd.testing.assert_frame_equal(loaded[written.columns], written, check_dtype=False)
    assert loaded.drop(columns=written.columns).drop_duplicates().to_dict("records") == [
        {"run": "v1-run", "table": table, "param_corpus": "sample-en", "param_tagger": "auto"}
        | {"param_seed": 0, "param_n_jobs": 1, "param_scheduler": ""}
    ]
    assert (sw.load_results(STORED)["table"] == table).sum() == n_rows


def test_with_the_same_software_it_is_resumed_and_reported(folder, run, executed, monkeypatch):
    entry = read_record(folder)[NAME]
    monkeypatch.setattr(identity, "versions", lambda: entry["versions"])
    monkeypatch.setattr(identity, "source_digest", lambda: entry["source_digest"])
    monkeypatch.setattr(text, "konlpy_available", lambda: entry["konlpy_available"])
    notebook = read_notebook(folder / "notebooks" / f"{NAME}.ipynb")
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "injected-parameters")]
    write_notebook(Path("notebooks", f"{NAME}.ipynb"), notebook)

    status, printed = run(*COMMAND, "-p", "n_jobs", "1")

    assert (status, executed) == (0, [])
    assert read_record(folder) == read_record(STORED)
    report = BeautifulSoup((folder / "report.html").read_text("utf-8"), "html.parser")
    assert len(report.select("img")) == 2
    for shown in (printed, report.get_text(" ")):
        assert " ".join(HEADLINE) in " ".join(shown.split())


def test_newer_software_runs_the_notebook_again_in_the_same_folder(folder, lesson, run, executed):
    lesson(NAME)
    assert run(*COMMAND)[0] == 0
    assert executed == [NAME]
    assert [path.name for path in (folder / "results").iterdir()] == ["06_scores.csv"]
