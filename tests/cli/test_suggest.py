"""From a pile of texts and the categories' names to a sheet, and from that to a model."""

from pathlib import Path

import pandas as pd
import pytest

import sentweight as sw
from sentweight.io import read_chunks, write_table

ADDED = ["row", "label", "suggested", "score", "sentence"]
POSTS = sw.load_corpus("sample-en")
TRUTH = dict(zip(POSTS["body"], POSTS["label"], strict=True))


def read(name):
    return next(read_chunks(name, header=True, body="row")).table.fillna("")


def fill(name, n_rows):
    """Type the true labels into the first rows."""
    sheet = read(name)
    sheet.loc[: n_rows - 1, "label"] = sheet["body"].map(TRUTH)
    write_table([sheet], name)
    return sheet


@pytest.fixture
def suggest(command):
    write_table([POSTS[["title", "body"]]], "pile.xlsx")
    Path("names.txt").write_text("\n".join(POSTS["label"].unique()))
    return lambda *arguments: command("suggest", *arguments, "--categories", "names.txt")


def test_a_pile_becomes_suggestions_labels_a_model_and_routed_rows(command, suggest):
    posts = pd.concat([POSTS, sw.load_corpus("sample-ko")], ignore_index=True)
    write_table([posts[["title", "body"]]], "pile.xlsx")
    Path("names.txt").write_text("\n".join(posts["label"].unique()), "utf-8")
    assert suggest("pile.xlsx", "-o", "sheet.xlsx").status == 0

    sheet = read("sheet.xlsx")
    assert sheet.columns.tolist() == ["title", "body", *ADDED]
    assert set(sheet["label"]) == {""}
    truth = posts["label"][sheet["row"] - 2].to_numpy()
    assert sheet["body"].tolist() == posts["body"][sheet["row"] - 2].tolist()
    sheet.loc[:99, "label"] = truth[:100]
    write_table([sheet], "sheet.xlsx")

    trained = command("train", "sheet.xlsx", "-o", "m")
    assert "sentweight: sheet.xlsx: 100 of 200 rows have a label so far." in trained.err
    assert "Dropped" not in trained.err and "prose" not in trained.err
    assert f"Learned {posts['label'].nunique()} categories from 100 documents" in trained.err

    assert command("predict", "m", "pile.xlsx", "--target", "0.5", "-o", "routed.csv").status == 0
    routed = pd.read_csv("routed.csv").loc[sheet["row"][100:] - 2]
    is_right = routed["predicted"] == truth[100:]
    assert routed["sure"].sum() >= 20
    assert is_right[routed["sure"]].mean() >= 0.5


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx", "sheet.jsonl"])
def test_suggestions_are_never_labels(command, suggest, name):
    suggest("pile.xlsx", "-o", name)
    for arguments in (["train", name, "-o", "m"], ["evaluate", name]):
        assert "Fill in the column 'label' first" in command(*arguments).error
        assert "not labels" in command(*arguments, "--label", "suggested").error
    write_table([read(name).drop(columns="label")], name)
    advice = command("train", name, "-o", "m").error
    assert "perhaps 'suggested'" not in advice


def test_the_sentence_is_no_text_beside_titles_alone(command, suggest):
    write_table([POSTS[["title"]]], "titles.csv")
    suggest("titles.csv", "-o", "sheet.csv")
    sheet = read("sheet.csv").assign(label=["a", "b"] * 50, sentence=POSTS["body"])
    write_table([sheet], "sheet.csv")
    assert (
        "Columns: title 'title', label 'label'.\n" in command("train", "sheet.csv", "-o", "m").err
    )


def test_again_keeps_the_labels_and_the_columns(suggest):
    suggest("pile.xlsx", "-o", "first.csv")
    first = fill("first.csv", 10)
    assert "may hold typed labels" in suggest("pile.xlsx", "-o", "first.csv").error
    assert "is the input" in suggest("first.csv", "-o", "first.csv", "--force").error

    assert "the 10 that have a label last" in suggest("first.csv", "-o", "second.csv").err
    second = read("second.csv")
    assert second.columns.tolist() == first.columns.tolist()
    kept = ["body", "row", "label"]
    assert second[kept][-10:].to_numpy().tolist() == first[kept][:10].to_numpy().tolist()


def test_a_files_own_columns_stay_and_copies_come_late(suggest):
    texts = [POSTS["body"][0], "", POSTS["body"][0], *POSTS["body"][[1, 1, 2]]]
    own = pd.DataFrame({"text": texts, "score": [*"123456"], "Topic": ["", "", "mine", "", "", ""]})
    write_table([own], "own.csv")
    suggest("own.csv", "-o", "sheet.jsonl")
    sheet = pd.read_json("sheet.jsonl", lines=True)
    assert sheet.columns.tolist() == [*own, "row_2", "suggested_2", "score_2", "sentence_2"]
    assert set(sheet["score"][:2]) == {4, 6}
    assert sheet["score"][2:].tolist() == [1, 5, 3, 2]
    assert sheet["Topic"][4] == "mine"


def test_a_file_that_is_all_labelled_needs_a_new_column(suggest, english):
    assert "Every row has a label in 'label'" in suggest(english[1]).error
    suggest(english[1], "--label", "mine", "-o", "sheet.csv")
    assert set(read("sheet.csv")["mine"]) == {""}


def test_a_sheet_as_unlabelled_gives_only_its_other_rows(command, suggest, monkeypatch):
    suggest("pile.xlsx", "-o", "sheet.csv")
    sheet = fill("sheet.csv", 40)
    write_table([pd.concat([sheet, sheet[:1].assign(label="")])], "sheet.csv")
    given, fit = [], sw.TextCategorizer.fit

    def spy(self, X, y, unlabelled):
        given.append(unlabelled["body"].tolist())
        return fit(self, X, y)

    monkeypatch.setattr(sw.TextCategorizer, "fit", spy)
    assert command("train", "sheet.csv", "--unlabelled", "./sheet.csv", "-o", "m").status == 0
    assert command("evaluate", "sheet.csv", "--unlabelled", "sheet.csv").status == 0
    assert len(given) > 2
    assert all(each == sheet["body"][40:].tolist() for each in given)


def test_with_a_model_it_is_next_to_label_by_the_models_columns(command):
    own = POSTS.rename(columns={"body": "Note", "label": "Team"})
    write_table([own[::2]], "old.csv")
    write_table([own[["title", "Note"]]], "pile.csv")
    flags = ["--body", "Note", "--label", "Team"]
    command("train", "old.csv", *flags, "-o", "m")
    assert command("suggest", "pile.csv", "--model", "m", "-o", "sheet.xlsx").status == 0

    sheet, model = read("sheet.xlsx"), sw.TextCategorizer.load("m")
    assert (sheet["row"][:50] - 2).tolist() == model.next_to_label(own, 100).tolist()
    assert sheet["suggested"].tolist() == model.predict(sheet[["title", "Note"]]).tolist()
    sheet.loc[:9, "label"] = sheet["Note"].map(TRUTH)
    write_table([sheet], "sheet.xlsx")
    assert "from 60 documents" in command("train", "old.csv", "sheet.xlsx", *flags, "-o", "m").err


def test_without_a_header_or_an_output(command, suggest):
    POSTS["body"].to_csv("bare.csv", header=False, index=False)
    assert suggest("bare.csv", "--no-header").out.count("\nRow ") == 19
    assert "with the same flags" in suggest("bare.csv", "--no-header", "-o", "sheet.csv").err
    write_table([read("sheet.csv").assign(label=["a", "b"] * 50)], "sheet.csv")
    assert "from 100 documents" in command("train", "sheet.csv", "--no-header", "-o", "m").err
