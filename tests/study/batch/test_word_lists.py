"""Lists of words on the command line and in parameter sets."""

from pathlib import Path

from sentweight.study.batch.plan import plan_runs

LISTS = 'mask = []\nstop_words = "auto"\nuser_words = []'
AS_A_LESSON = "from sentweight.study import Lesson"


def test_a_changed_file_of_words_runs_the_lesson_again(lesson, run, executed):
    lesson("01_first", AS_A_LESSON, parameters=LISTS)
    for words in ("a", "a", "b"):
        Path("stop.txt").write_text(words)
        assert run("-p", "stop_words", "stop.txt", "-p", "mask", "x,y")[0] == 0
    assert executed == ["01_first"] * 2


def test_a_missing_file_stops_the_run_before_it_starts(lesson, run, executed):
    lesson("01_first", AS_A_LESSON, parameters=LISTS)
    status, shown = run("-p", "user_words", "words.txt")
    assert status != 0
    assert "user_words: there is no file" in shown
    assert executed == []


def test_paths_in_a_set_start_at_its_file_and_others_here(lesson, tmp_path):
    lesson("01_first", AS_A_LESSON, parameters=LISTS)
    Path("study").mkdir()
    Path("study/words.txt").touch()
    Path("stop.txt").touch()
    Path("study/sets.yaml").write_text("sets:\n  a: {user_words: words.txt, mask: [no, 007]}")
    [planned] = plan_runs(given={"stop_words": "stop.txt"}, sets_file=Path("study/sets.yaml"))
    assert planned.jobs[0].values == {
        "user_words": str(tmp_path / "study/words.txt"),
        "stop_words": str(tmp_path / "stop.txt"),
        "mask": ["no", "007"],
    }


def test_another_notebook_keeps_its_own_meaning_of_the_names(lesson):
    lesson("01_first", parameters='stop_words = ""')
    [planned] = plan_runs(given={"stop_words": "english"})
    assert planned.jobs[0].values == {"stop_words": "english"}
