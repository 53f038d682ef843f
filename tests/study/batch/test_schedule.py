"""The main comparison first, and then two lessons at a time."""

import os
import signal
from pathlib import Path

import pytest

from sentweight.study.batch import runner, schedule
from sentweight.study.batch.plan import plan_runs
from sentweight.study.batch.record import read_record

WAIT = """
import time
Path("{0}").touch()
while not Path("{1}").exists():
    time.sleep(0.05)
"""


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(schedule, "worker_count", lambda: 2)


@pytest.fixture
def course(lesson, monkeypatch, tmp_path):
    monkeypatch.setattr(schedule, "project_path", tmp_path.joinpath)
    return lesson


def order(*choices, **given):
    [run] = plan_runs(choices, given)
    stages = schedule.stages(run.jobs)
    return [[[int(job.notebook.name[:2]) for job in queue] for queue in each] for each in stages]


def test_the_order_of_the_course():
    assert order("11", "10", "2", "7", "6", "1") == [[[6]], [[7, 10], [2], [1]], [[11]]]
    assert order("1", "6", "7", n_jobs="1") == [[[6]], [[7, 1]]]
    assert order("1", "3", "7", "16") == [[[7], [16], [3], [1]]]
    assert order("2", "1") == [[[2]], [[1]]]


def test_other_notebooks_keep_their_order(lesson):
    lesson("01_first")
    lesson("06_classifiers")
    assert order() == [[[1]], [[6]]]


def test_the_comparison_is_printed_before_the_rest_runs(course, run, executed, monkeypatch):
    monkeypatch.setattr(runner, "_print_tables", lambda entries, _: executed.append([*entries]))
    names = ["01_first", "06_classifiers"]
    for name in names:
        course(name)
    run()
    assert executed == [names[1], names[1:], names[0], names]


def test_lessons_that_overlap_keep_their_own_files(course, run):
    course("01_first", WAIT.format("one", "seven"))
    course("07_tuning", WAIT.format("seven", "one"))
    assert run()[0] == 0
    entries = read_record(Path("runs/default"))
    assert len(entries) == 2
    for name, entry in entries.items():
        assert [Path(file).name[:2] for file in entry["files"]] == [name[:2]] * 4


def test_ctrl_c_stops_both_kernels_and_starts_no_more(course, run):
    # Tests started in the background inherit an ignored SIGINT, and would wait for ever.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    interrupt = f"import os, signal; os.kill({os.getpid()}, signal.SIGINT)"
    course("01_first", WAIT.format("one", "seven"), interrupt + WAIT.format("one", "never"))
    course("02_second")
    course("07_tuning", WAIT.format("seven", "never"))
    assert run()[0] != 0
    statuses = {name: entry["status"] for name, entry in read_record(Path("runs/default")).items()}
    assert statuses == {"01_first": "interrupted", "07_tuning": "interrupted"}
