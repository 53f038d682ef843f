"""A lesson's output folder under JupyterLab or plain papermill, where no runner guards it."""

import subprocess
import sys
from pathlib import Path

import pytest

import sentweight as sw
from sentweight.study import Lesson


def test_a_second_kernel_is_refused_the_same_lesson_in_the_same_folder(tmp_path):
    for _ in range(2):  # the same kernel may run the cell again
        Lesson("12", corpus="samples", output_dir=tmp_path)
    code = """
from sentweight.study import Lesson
for number, folder in [("11", "."), ("12", "other"), ("12", ".")]:
    Lesson(number, corpus="samples", output_dir=folder)
    print(number)
"""
    second = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert second.stdout.split() == [b"11", b"12"]
    assert b"Lesson 12 is using . in another kernel" in second.stderr


def test_the_samples_do_not_replace_real_results_unasked(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTWEIGHT_DATA", str(tmp_path / "no corpora"))
    monkeypatch.setenv("SENTWEIGHT_OFFLINE", "1")
    Lesson("04", corpus="auto", output_dir=tmp_path).adopt("20news", sw.load_corpus("sample-en"))
    for _ in range(2):
        with pytest.raises(FileExistsError, match="results on real documents"):
            Lesson("04", corpus="auto", output_dir=tmp_path).load("20news")
    for corpus in ("samples", "auto"):
        [dataset] = Lesson("04", corpus=corpus, output_dir=tmp_path).load("20news")
        assert dataset.is_sample


def test_a_lessons_outputs_are_not_read_as_its_documents(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, row in sw.load_corpus("sample-en").iterrows():
        Path(row["label"]).mkdir(exist_ok=True)
        Path(row["label"], f"{number}.txt").write_text(row["body"], encoding="utf-8")
    categories = {path.name for path in Path().iterdir()}

    lesson = Lesson("12", corpus=".", output_dir="runs/notebooks")
    (lesson.output_dir / "evaluation.html").write_text("<p>Scores</p>")
    assert set(lesson.read(".").categories) == categories
    for folder in (".", "cars"):
        with pytest.raises(ValueError, match="would be read as documents"):
            Lesson("12", corpus=".", output_dir=folder).read(".")
    assert set(sw.read_documents(".")["label"]) == categories
