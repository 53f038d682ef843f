"""Lessons 12 and 15 on a reader's own files."""

import pandas as pd
import pytest

import sentweight as sw
from sentweight.study.batch.execution import execute
from sentweight.study.batch.notebooks import find_notebooks, read_notebook
from sentweight.study.batch.plan import plan_runs


@pytest.fixture
def files(tmp_path):
    """Easy tickets, one of them mislabelled; and an inbox with an empty row."""
    posts = sw.load_corpus("sample-en")
    cues = {"cars": "gearbox", "computers": "keyboard", "cycling": "saddle", "photography": "lens"}
    posts["title"] += (" " + posts["label"].map(cues)) * 3
    posts.loc[40, "label"] = next(name for name in cues if name != posts.loc[40, "label"])
    with (tmp_path / "mine.csv").open("w", encoding="utf-8", newline="") as file:
        posts.to_csv(file, index=False)
    inbox = posts.iloc[[0, 1, 99]].assign(label=["cars", "", ""])
    inbox.iloc[1] = ""
    inbox.assign(id=[1, 2, 3]).to_excel(tmp_path / "inbox.xlsx", index=False)
    return {"corpus": str(tmp_path / "mine.csv"), "new_documents": str(tmp_path / "inbox.xlsx")}


def test_lesson_12_routes_new_documents_and_keeps_another_corpus_model(files, tmp_path):
    [notebook] = find_notebooks(["12"])
    execute(notebook, {"corpus": "samples"}, tmp_path / "run")
    [first] = tmp_path.glob("run/documents/*/categories.model")
    saved = first.read_bytes()
    executed = execute(notebook, files, tmp_path / "run")

    assert first.read_bytes() == saved
    [second] = set(tmp_path.glob("run/documents/*/categories.model")) - {first}
    assert second.parent.name in executed.read_text("utf-8")
    routed = pd.read_excel(second.with_name("routed.xlsx"))
    wanted = sw.TextCategorizer.load(second).route(routed[["title", "body"]])
    assert routed["row"].tolist() == [2, 4]
    assert routed[["predicted", "sure"]].equals(wanted[["predicted", "sure"]])


def test_lesson_15_names_the_row_of_a_doubtful_label(files, tmp_path):
    executed = read_notebook(execute(find_notebooks(["15"])[0], files, tmp_path / "run"))
    [cell] = [cell for cell in executed.cells if "lesson.file_rows" in cell.source]
    most_doubtful = cell.outputs[-1].data["text/plain"].splitlines()[2]
    assert most_doubtful.split()[0] == "42"  # the header is row 1
    assert pd.read_csv(tmp_path / "run/results/15_new_documents.csv")["row"].tolist() == [2, 4]


def test_wrong_parameters_are_refused_before_the_run(tmp_path):
    with pytest.raises(FileNotFoundError, match="new_documents must be a file"):
        plan_runs(["12"], given={"new_documents": "absent.csv"}, output=tmp_path)
    with pytest.raises(ValueError, match="target must be a share"):
        plan_runs(["12"], given={"target": "95"}, output=tmp_path)
