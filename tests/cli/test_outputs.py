"""What -o replaces, and outputs that do not fit."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import sentweight as sw
from sentweight.cli.replacing import why_keep_from_train
from sentweight.io import write_table
from sentweight.io.writing import tables

ENDINGS = [".csv", ".xlsx", ".jsonl"]
BY_HAND = pd.DataFrame({"body": ["The brakes squeal."], "label": ["cars"]})


def refused(command, *arguments):
    """Why the output, which comes last, was kept. It is left as it was."""
    before = Path(arguments[-1]).read_bytes()
    error = command(*arguments).error
    assert "--force" in error
    assert Path(arguments[-1]).read_bytes() == before
    return error


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["train"], "other.csv"),
        (["train"], "other.xlsx"),
        (["evaluate"], "other.html"),
        (["explain", "absent.model"], "other.html"),
        *((["review"], f"other{ending}") for ending in ENDINGS),
        *((["predict", "absent.model"], f"labelled_by_hand{ending}") for ending in ENDINGS),
    ],
)
def test_a_file_of_another_kind_is_kept_before_any_work(command, arguments, name):
    if name.endswith(".html"):
        Path(name).write_text("<title>Evaluation of my year</title>")
    else:
        write_table([BY_HAND], name)
    refused(command, *arguments, "absent.csv", "-o", name)
    assert "absent" in command(*arguments, "absent.csv", "-o", name, "--force").error


def test_a_review_sheet_is_replaced_only_by_force(command, english):
    arguments = ("review", english[1], "-o", "sheet.csv")
    assert command(*arguments).status == 0
    sheet = Path("sheet.csv")
    written = sheet.read_bytes()
    sheet.write_bytes(written.replace(b",cars,", b",corrected,", 1))
    assert sheet.read_bytes() != written
    refused(command, *arguments)
    refused(command, "predict", *english, "-o", "sheet.csv")
    assert command(*arguments, "--force").status == 0
    assert sheet.read_bytes() == written


def test_a_model_of_any_format_and_an_empty_file_are_replaced(command, english):
    stored = list(Path(__file__).parents[1].glob("categorizer/models/*.model"))
    assert {why_keep_from_train(path) for path in stored} == {None}
    shutil.copy(stored[0], "old")
    Path("empty").touch()
    for name in ("old", "empty"):
        assert command("train", english[1], "-o", name).status == 0
        assert Path(name).read_bytes() == english[0].read_bytes()


def test_a_page_is_replaced_only_by_the_command_that_wrote_it(command, english):
    commands = [("explain", *english), ("evaluate", english[1], "--model", english[0])]
    for own, other in (commands, commands[::-1]):
        page = f"{own[0]}.html"
        assert [command(*own, "-o", page).status for _ in range(2)] == [0, 0]
        refused(command, *other, "-o", page)


@pytest.mark.parametrize("ending", ENDINGS)
def test_predictions_are_replaced_until_someone_corrects_them(command, english, ending):
    arguments = ("predict", *english, "-o", f"out{ending}")
    assert [command(*arguments).status for _ in range(2)] == [0, 0]
    write_table([BY_HAND.assign(predicted="corrected", confidence=0.5)], arguments[-1])
    assert "has been changed" in refused(command, *arguments)
    assert [command(*arguments, "--force").status, command(*arguments).status] == [0, 0]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_copy_of_predictions_is_replaced_only_if_it_is_unchanged(command, english, ending):
    assert command("predict", *english, "--top", 2, "-o", f"first{ending}").status == 0
    Path(f"first{ending}").rename(f"moved{ending}")
    assert command("predict", *english, "-o", f"moved{ending}").status == 0
    write_table([BY_HAND.assign(predicted="corrected", confidence=0.5)], f"saved-as{ending}")
    refused(command, "predict", *english, "-o", f"saved-as{ending}")


@pytest.mark.parametrize("letter", ["a", "😀"])
def test_a_long_cell_is_cut_for_reading_but_never_for_training(command, model, letter):
    fits = letter * (32_767 // (len(letter.encode("utf-16-le")) // 2))
    documents = sw.load_corpus("sample-en").assign(note="short")
    documents.loc[:1, "note"] = [fits, fits + letter]
    documents.to_csv("long.csv", index=False)

    result = command("predict", model, "long.csv", "-o", "out.xlsx")
    assert result.status == 0
    assert "1 row with a cell cut short (row 3)" in result.err
    whole, cut = pd.read_excel("out.xlsx", engine="calamine")["note"][:2]
    assert whole == fits
    assert cut == fits[: len(cut) - 19] + " [cut to fit Excel]"
    assert len(cut.encode("utf-16-le")) // 2 == 32_767

    error = command("review", "long.csv", "-o", "sheet.xlsx").error
    assert "row 3 of the output has 32,768 in the column 'note'" in error
    assert not Path("sheet.xlsx").exists()


def test_too_many_rows_for_excel_are_refused_before_predicting(command, english, monkeypatch):
    monkeypatch.setattr(tables, "EXCEL_ROWS", 10)
    monkeypatch.delattr("sentweight.categorizer.fitted.Fitted.route")
    assert "at most 10 rows" in command("predict", *english, "-o", "out.xlsx").error


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.jsonl", "out.html", "out.model"])
def test_running_out_of_room_names_the_file(command, english, name):
    resource = pytest.importorskip("resource")
    others = {"out.html": ("explain", *english), "out.model": ("train", english[1])}
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    arguments = others.get(name, ("predict", *english))
    assert command(*arguments, "-o", f"warm/{name}").status == 0
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        result = command(*arguments, "-o", name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert result.status == 1
    assert result.err.endswith(f"{name}: File too large.\n")
    assert list(Path().iterdir()) == [Path("warm")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
def test_a_full_disk_behind_standard_output_is_named(process, said, english):
    with Path("/dev/full").open("wb") as full:
        _, errors = process("predict", *english, stdout=full).communicate()
    assert said(errors) == b"sentweight: error: Standard output: No space left on device.\n"
