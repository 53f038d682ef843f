"""Starting, failing and being stopped."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import sentweight as sw
from sentweight.categorizer.fitted import Fitted


def test_help_and_version_load_no_library(command):
    assert command("--version") == (0, f"sentweight {sw.__version__}\n", "")
    assert "--encoding" in command("predict", "--help").out
    code = "import sys, sentweight.cli as c; c._parser().format_help(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "sklearn", "jinja2", "tqdm"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "COMMAND"),
        (["fit"], "'fit'"),
        (["train", "a.csv"], "-o"),
        (["train", "", "-o", "model"], "the path is empty"),
        (["evaluate", "a.csv", "--language", "fr"], "'fr'"),
        (["explain", "model", "a.csv", "--rows", "0"], "'0'"),
        (["explain", "model", "a.csv", "--rows", "5-2"], "'5-2'"),
    ],
)
def test_wrong_usage_is_one_line(command, arguments, cause):
    result = command(*arguments)
    assert result.status == 2
    assert cause in result.error


@pytest.mark.parametrize("name", ["predict", "explain"])
def test_what_is_not_a_model(command, english, tmp_path, name):
    model, file = english
    assert "The model comes first" in command(name, file, model).error
    assert "is a folder, not a model" in command(name, tmp_path, model).error
    assert "no model 'absent'" in command(name, "absent", file).error
    Path("cut").write_bytes(model.read_bytes()[:500])
    assert "cut" in command(name, "cut", file).error


def test_unreadable_documents(command):
    assert "no file or folder 'absent.csv'" in command("evaluate", "absent.csv").error
    Path("a.csv").write_text("text,team\nhello,red\n")
    assert "--label" in command("train", "a.csv", "-o", "model").error
    assert "two categories" in command("evaluate", "a.csv", "--label", "team").err
    assert os.listdir() == ["a.csv"]  # noqa: PTH208


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize(
    ("arguments", "victim", "output"),
    [
        (["train", "in.csv"], "in.csv", "out"),
        (["train", "mail"], "mail/cars/1.txt", "out"),
        (["evaluate", "in.csv"], "in.csv", "out.html"),
        (["predict", "model.csv", "in.csv"], "in.csv", "out.csv"),
        (["predict", "model.csv", "in.csv"], "model.csv", "out.csv"),
        (["explain", "model.csv", "in.csv"], "model.csv", "out.html"),
    ],
)
def test_no_input_is_overwritten(command, english, arguments, victim, output, link):
    shutil.copy(english[0], "model.csv")
    shutil.copy(english[1], "in.csv")
    Path("mail/cars").mkdir(parents=True)
    Path("mail/cars/1.txt").write_text("Brakes\nThey squeal.")
    before = Path(victim).read_bytes()
    if link:
        link(victim, output)
    result = command(*arguments, "--force", "-o", output if link else f"mail/../{victim}")
    assert "never overwritten" in result.error
    assert Path(victim).read_bytes() == before


def test_the_input_is_not_appended_to(process, english, tmp_path):
    file = Path(shutil.copy(english[1], tmp_path))
    with file.open("ab") as stdout:
        _, errors = process("predict", english[0], file, stdout=stdout).communicate()
    assert b"never overwritten" in errors
    assert file.read_bytes() == english[1].read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "absent.csv", "-o", "."], "is a folder"),
        (["train", "absent.csv", "-o", "file/model"], "cannot be written"),
        (["train", "absent.csv", "-o", "pipe"], "a pipe or a device"),
        (["evaluate", "absent.csv", "-o", "report.pdf"], "must end in .html"),
        (["predict", "absent", "absent.csv", "-o", "out.xls"], ".csv or .xlsx or .jsonl"),
    ],
)
def test_the_output_is_checked_first(command, arguments, cause):
    Path("file").touch()
    os.mkfifo("pipe")
    assert cause in command(*arguments).error


@pytest.mark.parametrize(
    ("failure", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "interrupted."),
        (ImportError("Install the konlpy extra."), 1, "error: Install the konlpy extra."),
        (MemoryError(), 1, "error: There is not enough memory."),
        (OSError(5, "Input/output error"), 1, "error: Input/output error."),
        (ValueError("two\nlines \x1b[2J"), 1, r"error: two lines \x1b[2J"),
    ],
)
def test_a_failure_leaves_the_old_output(command, english, monkeypatch, failure, status, message):
    def fail(*_, **__):
        raise failure

    monkeypatch.setattr(Fitted, "route", fail)
    Path("out.csv").write_text("old")
    result = command("predict", *english, "-o", "out.csv", "--force")
    assert result == (status, "", f"sentweight: {message}\n")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"out.csv": "old"}


def test_a_closed_pipe_is_quiet(process, said, model, tmp_path):
    (tmp_path / "many.csv").write_text("title,body\n" + "Car,The brakes squeal.\n" * 6000)
    with process("predict", model, "many.csv") as running:
        assert running.stdout.readline() == b"title,body,predicted,confidence\n"
        running.stdout.close()
        assert (said(running.stderr.read()), running.wait()) == (b"", 141)


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_sigterm_leaves_no_temporary_file(command, english, monkeypatch, tmp_path, name):
    def terminate(*_, **__):
        assert list(Path().glob(".partial-*"))
        signal.raise_signal(signal.SIGTERM)

    def unhandled(*_):
        pytest.fail("SIGTERM would have ended the process at once")

    monkeypatch.setattr(Fitted, "route", terminate)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    Path(name).write_text("old")
    previous = signal.signal(signal.SIGTERM, unhandled)
    try:
        result = command("predict", *english, "-o", name, "--force")
        assert result == (143, "", "sentweight: interrupted.\n")
    finally:
        assert signal.signal(signal.SIGTERM, previous) is unhandled
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "old"}
