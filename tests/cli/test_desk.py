"""Several labels, rare categories, routing, reviewing and terms, as commands."""

import re
import shutil
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest

import sentweight as sw

pytestmark = pytest.mark.filterwarnings("ignore::sentweight.io.DocumentWarning")
SEPARATED = ["--label-separator", ";"]


def table(result):
    assert result.status == 0, result.err
    return pd.read_csv(StringIO(result.out), keep_default_na=False)


@pytest.fixture
def several(command, cases):
    assert command("train", cases / "multi_semicolon.csv", *SEPARATED, "-o", "m").status == 0
    Path("new.csv").write_text(
        "id,text\n1,My invoice and payment and my password and signin\n2,\n"
        "3,The parcel and the courier\n"
    )
    return "m"


@pytest.mark.parametrize(
    ("name", "flags", "classes"),
    [
        ("one_hot.csv", "--label billing --label delivery --label login", "billing delivery login"),
        ("jira_repeated_labels.csv", "--label Labels", "billing delivery login urgent"),
    ],
)
def test_training_on_columns_of_labels(command, cases, name, flags, classes):
    assert command("train", cases / name, *flags.split(), "-o", "m").status == 0
    assert sw.TextCategorizer.load("m").classes_.tolist() == classes.split()
    result = command("predict", "m", cases / name)
    assert table(result)["predicted"][1] == "delivery"
    assert "warning" not in result.err


def test_several_predicted_labels_read_back(command, several):
    assert command("predict", several, "new.csv", "-o", "out.csv").status == 0
    assert pd.read_csv("out.csv")["predicted"][0] == "billing; login"
    found = sw.read_documents("out.csv", label="predicted", label_separator=";")
    assert found["label"].tolist() == [["billing", "login"], ["delivery"]]


def test_each_label_is_explained(command, several):
    shown = command("explain", several, "new.csv").out
    heads = sorted(re.findall(r"^Document (\d) .*?: (no text|\w+)", shown, re.MULTILINE))
    assert heads == [("1", "billing"), ("1", "login"), ("2", "no text"), ("3", "delivery")]
    assert command("explain", several, "new.csv", "-o", "page.html").status == 0
    page = Path("page.html").read_text()
    assert re.findall(r"<b>(\w+) \(probability", page) == ["billing", "login", "delivery"]


def test_balanced(command, cases):
    documents = sw.read_documents(cases / "skewed.csv")
    assert command("train", cases / "skewed.csv", "--balanced", "-o", "m").status == 0
    found = sw.TextCategorizer.load("m").decision_function(documents)
    for weight in ("balanced", None):
        model = sw.TextCategorizer(class_weight=weight).fit(documents, documents["label"])
        assert (found == pytest.approx(model.decision_function(documents))) == bool(weight)


@pytest.mark.parametrize(
    ("flags", "added"),
    [
        ("", ""),
        ("--top 3", "alternatives"),
        ("--target 0.7", "familiarity sure"),
        ("--top 2 --target 70%", "familiarity sure alternatives"),
    ],
)
def test_each_flag_adds_its_columns(command, english, flags, added):
    found = table(command("predict", *english, *flags.split()))
    assert list(found)[3:] == ["predicted", "confidence", *added.split()]


def test_routing_is_the_models_own(command, english):
    documents = sw.read_documents(english[1])
    expected = sw.TextCategorizer.load(english[0]).route(documents, target=0.5, top=3)
    found = table(command("predict", *english, "--target", "0.5", "--top", "3"))
    assert found["sure"].any()
    assert found["sure"].tolist() == expected["sure"].tolist()
    assert found["familiarity"].tolist() == pytest.approx(
        expected["familiarity"].tolist(), abs=1e-4
    )
    assert found["alternatives"].tolist() == ["; ".join(each) for each in expected["alternatives"]]


def test_what_is_unknown_or_empty_is_never_sure(command, cases):
    command("train", cases / "skewed.csv", "-o", "m")
    assert not table(command("predict", "m", cases / "unknown_words.csv", "--target", "0.8"))[
        "sure"
    ].any()
    Path("empty.csv").write_text("id,text\n1,\n")
    assert command("predict", "m", "empty.csv", "--target", "0.8").out.endswith("1,,,,,FALSE\n")


@pytest.mark.parametrize("flag", ["--target=95", "--target=nan", "--target=x", "--top=0"])
def test_bad_routing_flags(command, flag):
    assert f"'{flag.split('=')[1]}' is not" in command("predict", "m", "a.csv", flag).error


def test_a_wrong_label_comes_early_and_can_be_mended(command, cases):
    documents = pd.read_csv(cases / "ok.csv")
    documents.loc[3, "label"] = "login"
    documents.to_csv("in.csv", index=False)
    lines = command("review", "in.csv").out.splitlines()
    [at] = [at for at, line in enumerate(lines[:6]) if line.startswith("Row 5: login, doubt ")]
    assert lines[at].endswith("suggested billing")
    assert (lines[at + 1].strip(), len(lines)) == (documents["text"][3], 40)
    assert command("review", "in.csv", "-o", "sheet.csv").status == 0
    sheet = pd.read_csv("sheet.csv")
    assert sheet.loc[at // 2, ["row", "suggested"]].tolist() == [5, "billing"]
    assert sheet["doubt"].is_monotonic_decreasing
    sheet.loc[at // 2, "label"] = "billing"
    sheet.to_csv("sheet.csv", index=False)
    assert "Ignored" not in command("train", "sheet.csv", "-o", "mended").err
    command("train", cases / "ok.csv", "-o", "clean")
    assert command("terms", "mended").out == command("terms", "clean").out != ""


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("multi_semicolon.csv", [*SEPARATED, "--balanced"]),
        ("headerless.csv", ["--no-header", "--label", "1", "--body", "2"]),
    ],
)
def test_an_unchanged_sheet_gives_the_same_model(command, cases, name, flags):
    assert command("review", cases / name, *flags, "-o", "sheet.xlsx").status == 0
    command("train", cases / name, *flags, "-o", "first")
    command("train", "sheet.xlsx", *flags, "-o", "second")
    assert Path("first").read_bytes() == Path("second").read_bytes()


def test_a_target_that_the_data_cannot_support(command, english):
    result = command("predict", *english, "--target", "0.99")
    assert not table(result)["sure"].any()
    assert "warning: No document is marked sure" in result.err


def test_review_never_overwrites_its_input(command, cases):
    shutil.copy(cases / "ok.csv", "in.csv")
    assert "never overwritten" in command("review", "in.csv", "-o", "in.csv").error


def test_terms_expose_a_leak(command, cases):
    documents = pd.read_csv(cases / "ok.csv")
    documents.loc[documents["label"] == "login", "text"] += " zelda"
    documents.replace("login", "log\x1bin").to_csv("in.csv", index=False)
    command("train", "in.csv", "-o", "m")
    lines = command("terms", "m", "--top", "2").out.splitlines()
    assert [line.count(" +") for line in lines] == [2, 2, 2]
    assert lines[2].startswith(r"log\x1bin: zelda +")
    assert "is not a model. `sentweight train`" in command("terms", "in.csv").error


@pytest.mark.parametrize("name", ["suggest", "train", "predict", "explain", "review", "terms"])
def test_help_fits_a_screen(command, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "80")
    assert 5 < len(command(name, "--help").out.splitlines()) <= 27
