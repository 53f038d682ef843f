"""Lesson 13 has one place for the reader's idea, and gives it one result."""

import re

import pandas as pd
import pytest

from sentweight.study import Leaderboard, Lesson
from sentweight.study.batch.execution import execute
from sentweight.study.batch.notebooks import find_notebooks, read_notebook

IDEA = """
def brevity(sentences):
    return 1 / (1 + sentences["terms"].map(len)) ** 2 * 40


name, idea = "짧은 $문장$", brevity
"""


def test_an_idea_is_replaced_in_one_cell_and_has_one_result(tmp_path):
    [notebook] = find_notebooks(["13"])
    [cell] = [c for c in notebook.content.cells if re.search("(?i)own.opening", c.source)]
    cell.source = IDEA
    values = {"corpus": "samples", "n_jobs": 1, "classifier": "rocchio"}
    cells = read_notebook(execute(notebook, values, tmp_path)).cells

    board = pd.read_csv(tmp_path / "results/13_leaderboard.csv").set_index("system")
    assert "Own opening" not in board.index
    row = board.loc["짧은 $문장$"]
    assert row["points"] != 0
    [tested] = [c.outputs[-1].data["text/plain"] for c in cells if "finalists =" in c.source]
    points, low, high = map(float, tested.split()[-3:])
    assert points == pytest.approx(row["points"], abs=0.006)
    assert row["low"] - 0.006 <= low < high <= row["high"] + 0.006
    finding = f"gains {row.points:+.2f} points ({row.low:+.2f} to {row.high:+.2f}): {row.verdict}."
    assert finding in str([c.get("outputs") for c in cells])


def test_an_idea_cannot_take_the_place_of_the_baseline(tmp_path):
    lesson = Lesson("13", corpus="samples", output_dir=tmp_path)
    with pytest.raises(ValueError, match="own 'Basis': choose another name"):
        Leaderboard(lesson, *lesson.load("20news"), measures={"Basis": "position"})
