"""The course itself: its form, its committed outputs, and that it runs."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest

import sentweight as sw
from sentweight import study
from sentweight.study.batch.execution import execute
from sentweight.study.batch.markup import markdown_html
from sentweight.study.batch.notebooks import find_notebooks, has_tag, read_notebook
from sentweight.study.batch.plan import plan_runs
from tools.cleaning import output_faults
from tools.handout import check_names, course_paths, write_handout

ROOT = Path(__file__).parents[1]
NAMES = sorted(path.stem for path in (ROOT / "notebooks").glob("*.ipynb"))
COURSE = course_paths(ROOT / "notebooks")
TRIPLE = ["exercise", "solution", "check"]


@pytest.fixture(params=NAMES)
def notebook(request):
    return find_notebooks([request.param])[0]


def on_samples(notebook):
    values = {"corpus": "samples", "n_jobs": 1, "encoder": "none"}
    return {name: value for name, value in values.items() if name in notebook.defaults}


def source_of(path):
    return "\n".join(cell.source for cell in read_notebook(path).cells)


def test_the_course_is_numbered_without_gaps():
    assert [name[:3] for name in NAMES] == [f"{number:02}_" for number in range(1, 17)]


def test_form(notebook):
    nbformat.validate(notebook.content)
    cells = [cell for cell in notebook.content.cells if cell.cell_type == "code"]
    assert notebook.content.metadata.kernelspec.name == "python3"
    assert sum(has_tag(cell, "parameters") for cell in cells) == 1
    assert not any(has_tag(cell, "injected-parameters") for cell in cells)
    assert notebook.defaults["corpus"] == "auto"
    assert notebook.defaults["output_dir"] == "runs/notebooks"
    tags = [tag for cell in cells for tag in TRIPLE if has_tag(cell, tag)]
    assert tags in (TRIPLE * 2, TRIPLE * 3)


def test_imports_only_the_public_names(notebook):
    public = {"sentweight", *(f"sentweight.study.{name}" for name in study.__all__)}
    public |= {f"sentweight.{name}" for name in sw.__all__}
    code = "\n".join(source for kind, source in notebook.sources if kind == "code")
    used = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            used |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            used |= {f"{node.module}.{each.name}" for each in node.names}
        elif isinstance(node, ast.Attribute):
            assert not re.match("_[a-z]", node.attr)
            if ast.unparse(node.value) in ("sw", "sentweight"):
                used.add(f"sentweight.{node.attr}")
    assert "sentweight.study.Lesson" in used
    ours = {name for name in used if name.startswith("sentweight")}
    assert ours <= public


def test_the_report_can_show_every_equation(notebook):
    prose = [markdown_html(source) for kind, source in notebook.sources if kind == "markdown"]
    assert re.findall(r"\\[a-zA-Z]+", re.sub(r"(?s)<pre>.*?</pre>", "", "".join(prose))) == []


def test_committed_outputs(notebook):
    cells = [cell for cell in notebook.content.cells if cell.cell_type == "code" and cell.source]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert any(cell.outputs for cell in cells)
    assert list(output_faults(notebook.content)) == []


def test_runs_on_the_samples(notebook, tmp_path):
    executed = execute(notebook, on_samples(notebook), tmp_path)

    assert list(output_faults(read_notebook(executed))) == []
    # Java and worker processes write past the notebook.
    assert [log.read_text() for log in tmp_path.glob("notebooks/*.log")] == []
    assert "OLD RESULTS" not in executed.read_text(encoding="utf-8")
    assert "jupyter.widget" not in executed.read_text(encoding="utf-8")
    number = notebook.name[:2]
    inputs = json.loads((tmp_path / "inputs" / f"{number}.json").read_bytes())
    assert {corpus["sample"] for corpus in inputs} == {True}
    for path in [*tmp_path.glob("figures/*"), *tmp_path.glob("results/*")]:
        assert path.name.startswith(f"{number}_")
        assert path.suffix != ".csv" or "corpus" in pd.read_csv(path)
    if number in ("09", "10"):
        shown = str([cell.get("outputs") for cell in read_notebook(executed).cells])
        assert "sentweight run -p grid full" in shown
        assert number == "10" or "reproduced (coarse grid)" in shown


def test_marks_are_read_from_a_file_in_which_few_documents_have_them(tmp_path):
    reviews = sw.load_corpus("sample-reviews")
    reviews["why"] = reviews.pop("evidence").str.join("\n").str.upper()[:12]
    reviews.loc[0, "why"] += "\n(!)"
    reviews.to_csv(tmp_path / "mine.csv", index=False)
    values = {"corpus": str(tmp_path / "mine.csv"), "evidence_column": "why", "n_jobs": 1}
    executed = execute(find_notebooks(["16"])[0], values, tmp_path / "run")

    assert list(output_faults(read_notebook(executed))) == []
    assert "12 of 64 documents have marks" in executed.read_text(encoding="utf-8")
    assert set(pd.read_csv(tmp_path / "run/results/16_finding.csv")["corpus"]) == {"mine.csv"}


def test_the_lesson_on_marks_leaves_the_last_five_folds_of_the_reviews_alone():
    shown = str([cell.get("outputs") for cell in find_notebooks(["16"])[0].content.cells])
    assert "movie-reviews, 800 documents" in shown


def test_a_handout_runs_through_before_any_exercise_is_solved(tmp_path):
    write_handout(tmp_path / "handout")
    [notebook] = find_notebooks(["feature_selection"], tmp_path / "handout")
    executed = read_notebook(execute(notebook, on_samples(notebook), tmp_path, strict=False))
    assert not any(has_tag(cell, "solution") for cell in executed.cells)
    assert list(output_faults(executed)) == []
    checks = [cell for cell in executed.cells if has_tag(cell, "check")]
    assert len(checks) >= 2
    assert {cell.outputs[0].text.strip() for cell in checks} == {"Not answered yet."}


def test_plain_papermill_works_from_another_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    command = [sys.executable, "-m", "papermill", ROOT / "notebooks" / "06_classifiers.ipynb"]
    command += ["out.ipynb", "-p", "corpus", "sample-en", "-p", "n_jobs", "1"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    assert "unknown parameter" not in finished.stderr
    inputs = json.loads((tmp_path / "runs/notebooks/inputs/06.json").read_bytes())
    assert {corpus["corpus"] for corpus in inputs} == {"sample-en"}
    assert set(sw.load_results(tmp_path / "runs")["param_corpus"]) == {"sample-en"}


def test_plain_papermill_takes_a_korean_workbook_with_its_words(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    documents = sw.load_corpus("sample-ko")
    # Left alone, each of these would be a best term of its category.
    planted = ["해양쓰레기수거단", "고래", "국방부", "가끔"]
    word_of = dict(zip(documents["label"].unique(), planted, strict=True))
    documents["body"] += "\n" + documents["label"].map(word_of) + " 소식입니다."
    sheet = documents[["title", "body", "label"]].set_axis(["건명", "2024", "부처"], axis=1)
    sheet.to_excel(tmp_path / "자료.xlsx", index=False)
    (tmp_path / "words.txt").write_text("해양쓰레기수거단\r\n", encoding="utf-8-sig")
    (tmp_path / "stop.txt").write_text("고래\n그리고\n", encoding="utf-16")
    parameters = {
        **{"corpus": "자료.xlsx", "title_column": "건명", "body_column": "2024"},
        **{"label_column": "부처", "tagger": "mecab", "parts_of_speech": "noun,adverb"},
        **{"user_words": "words.txt", "stop_words": "stop.txt", "mask": "국방부,외교부"},
    }
    command = [sys.executable, "-m", "papermill", ROOT / "notebooks/04_feature_selection.ipynb"]
    command += ["out.ipynb", *(word for pair in parameters.items() for word in ("-p", *pair))]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert finished.returncode == 0, finished.stderr
    assert "unknown parameter" not in finished.stderr
    terms = set(pd.read_csv(tmp_path / "runs/notebooks/results/04_top_terms.csv")["term"])
    assert terms & {*planted, "국방"} == {"해양쓰레기수거단", "가끔"}


def test_every_lesson_takes_the_readers_file(notebook):
    assert {"title_column", "body_column", "label_column", "mask"} <= notebook.defaults.keys()
    assert any("Lesson.from_parameters(" in source for _, source in notebook.sources)


@pytest.mark.parametrize("path", sorted(ROOT.glob("parameters/*.yaml")), ids=lambda path: path.name)
def test_the_shipped_sets_fit_the_notebooks(path, tmp_path):
    runs = plan_runs(sets_file=path, output=tmp_path)
    assert len({repr(run.jobs[0].parameters) for run in runs}) == len(runs) > 1


def test_every_check_has_a_name_of_its_own():
    names = [name for path in COURSE for name in check_names(read_notebook(path))]
    assert [name for name in names if not re.fullmatch("[a-z][a-z0-9-]*", name)] == []
    assert [name for name in names if names.count(name) > 1] == []


@pytest.mark.parametrize("path", COURSE, ids=lambda path: path.stem)
def test_no_command_has_a_blank_for_the_address(path):
    assert "git+ADDRESS" not in source_of(path)


@pytest.mark.parametrize("path", COURSE, ids=lambda path: path.stem)
def test_every_glossary_link_has_its_entry(path):
    glossary = ROOT / "docs/glossary.md"
    headings = re.findall(r"(?m)^#+ (.+)", glossary.read_text(encoding="utf-8"))
    anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    links = re.findall(r"\(([./\w]*glossary\.md)#([^)]*)\)", source_of(path))
    assert {(path.parent / page).resolve() for page, _ in links} <= {glossary.resolve()}
    assert {anchor for _, anchor in links} - anchors == set()


def test_at_least_ten_lessons_draw_with_seaborn():
    lessons = [source_of(ROOT / "notebooks" / f"{name}.ipynb") for name in NAMES]
    assert sum(bool(re.search(r"\bsns\.\w+(plot|map)\(", source)) for source in lessons) >= 10
