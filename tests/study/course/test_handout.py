"""Handouts, and how their checks are found."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from sentweight.study import Lesson, check, check_function
from sentweight.study.batch.notebooks import read_notebook, write_notebook
from sentweight.study.course import classroom
from tools.handout import write_handout

PLACES = {"06": "06_sums.ipynb", "A1": "assignments/A1_sums.ipynb"}


def exercise(name, answer):
    return [
        new_code_cell(f"{name} = ...", metadata={"tags": ["exercise"]}),
        new_markdown_cell(f"It is {answer}.", metadata={"tags": ["solution"]}),
        new_code_cell(f"{name} = {answer}", metadata={"tags": ["solution"]}),
        new_code_cell(f"check({name}, {answer})", metadata={"tags": ["check", f"check:{name}"]}),
    ]


@pytest.fixture
def course(tmp_path, monkeypatch):
    folder = tmp_path / "notebooks"
    cells = [*exercise("first", 61), *exercise("second", 62)]
    cells[-1].outputs = [new_output("stream", text="62 is right")]
    for place in PLACES.values():
        write_notebook(folder / place, new_notebook(cells=cells))
    monkeypatch.setattr(classroom, "project_path", lambda name: folder)
    monkeypatch.delenv("SENTWEIGHT_STRICT_CHECKS", raising=False)
    return folder


@pytest.fixture
def answer(course, tmp_path, capsys):
    def answer(cell, number="06", **variables):
        lesson = Lesson(number, corpus="samples", output_dir=tmp_path / "run")
        capsys.readouterr()
        exec(cell, {"lesson": lesson, "check": check, **variables})
        return capsys.readouterr().out

    return answer


@pytest.mark.parametrize("number", PLACES)
def test_a_handout_shows_no_answer_and_still_knows_a_right_one(course, tmp_path, answer, number):
    write_handout(tmp_path / "handout", course)
    cells = read_notebook(tmp_path / "handout" / PLACES[number]).cells
    sources = [cell.source for cell in cells]

    assert sources[:2] == ["first = ...", 'lesson.check_exercise("first")']
    assert "62" not in str(sources)
    assert not any(cell.outputs for cell in cells)
    assert answer(sources[1], number, first=61) == "Correct.\n"
    assert answer(sources[1], number, first=62).startswith("Not yet")
    assert "Run the cells above" in answer(sources[1], number)


def test_deleting_a_check_marks_no_answer_against_another(course, answer):
    write_notebook(course / PLACES["06"], new_notebook(cells=exercise("second", 62)))
    assert "make handout" in answer('lesson.check_exercise("first")', first=0, second=62)
    assert answer('lesson.check_exercise("second")', second=0).startswith("Not yet")


def test_a_handout_that_numbers_its_checks_is_to_be_made_again(answer):
    assert "make handout" in answer("lesson.check_exercise(1)", first=61, second=62)


def test_a_check_without_a_name_is_not_handed_out(course, tmp_path, capsys):
    cells = [new_code_cell("check(first, 61)", metadata={"tags": ["check"]})]
    write_notebook(course / PLACES["06"], new_notebook(cells=cells))
    assert [path.name for path in write_handout(tmp_path / "handout", course)] == ["A1_sums.ipynb"]
    assert "Left out 06_sums.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("value", "expected", "word"),
    [
        (..., 95, "Not answered yet"),
        ([..., ...], [1, 2], "Not answered yet"),
        (0.95, 95, "asked for in per cent"),
        (95, 0.95, "asked for as a share of 1"),
        ("25", 25, "is text, where a number"),
        (24, 25, "Hint: Count them."),
    ],
)
def test_only_a_real_try_gets_the_hint(course, capsys, value, expected, word):
    check(value, expected, "Count them.")
    check_function(lambda: value, [((), expected)], "Count them.")
    for line in capsys.readouterr().out.splitlines():
        assert word in line
        assert ("Hint" in line) == ("Hint" in word)
