"""--evidence, and a saved model on files that still have the column."""

import json

import pandas as pd
import pytest

import sentweight as sw


@pytest.fixture
def posts():
    """Untitled posts, with no usual name for their text, and the opening of each as evidence."""
    posts = sw.load_corpus("sample-en").groupby("label").head(10).reset_index(drop=True)
    bodies = posts["body"].str.split().str.join(" ")
    return posts[["label"]].assign(content=bodies, why=bodies.str.split().str[:6].str.join(" "))


@pytest.mark.parametrize("name", ["text", "message", "summary"])
def test_a_saved_model_never_reads_the_column(command, posts, name):
    posts = posts.rename(columns={"why": name})
    posts.to_csv("marked.csv", index=False)
    trained = command("train", "marked.csv", "--evidence", name, "-o", "model")
    assert f"Columns: body 'content', evidence '{name}', label 'label'.\n" in trained.err
    model = sw.TextCategorizer.load("model")
    assert (model.evidence, model.columns_["evidence"]) == (name, [name])

    def results(table):
        table.to_csv("new.csv", index=False)
        predicted = command("predict", "model", "new.csv", "-o", "out.jsonl", "--force")
        assert "prose" not in predicted.err
        routed = pd.read_json("out.jsonl", lines=True)[["predicted", "confidence"]].to_dict()
        explained = command("explain", "model", "new.csv")
        scored = command("evaluate", "new.csv", "--model", "model", "--json")
        assert predicted.status == explained.status == scored.status == 0
        return routed, explained.out, scored.out, model.predict_proba(table).tolist()

    misleading = posts.assign(**{name: posts["content"].to_numpy()[::-1] * 3})
    assert results(misleading) == results(posts.drop(columns=name))


@pytest.mark.parametrize("arguments", [["train", "-o", "model"], ["evaluate"]])
def test_one_warning_names_the_rows_of_the_file(command, posts, arguments):
    posts.loc[0, "label"] = ""  # dropped, which must not shift the rows below
    posts.loc[[3, 17, 31], "why"] = "no post says zebra crossing"
    posts.to_csv("marked.csv", index=False)
    result = command(*arguments, "marked.csv", "--evidence", "why")
    assert result.status == 0
    [warning] = [line for line in result.err.splitlines() if "not in their document" in line]
    assert "rows 5, 19, 33" in warning


def test_the_evidence_of_tested_rows_changes_nothing(command, posts):
    posts["split"] = ["train", "train", "train", "test"] * 10
    results = []
    for cells in ("", posts["content"], "no post says zebra crossing"):
        marked = posts.assign(why=posts["why"].where(posts["split"] == "train", cells))
        marked.to_csv("marked.csv", index=False)
        result = command("evaluate", "marked.csv", "--split", "--evidence", "why", "--json")
        assert "not in their document" not in result.err
        results.append(json.loads(result.out))
    assert results[0] == results[1] == results[2]


def test_a_saved_model_takes_no_evidence(command, english):
    model, file = english
    error = command("evaluate", file, "--model", model, "--evidence", "title").error
    assert "--evidence is for training" in error


def test_a_model_that_needs_a_measure_names_it(command, english, posts):
    def asks(sentences):
        return sentences["text"].str.endswith("?").astype(float)

    sw.TextCategorizer(measures=[asks]).fit(posts[["content"]], posts["label"]).save("own.model")
    _, file = english
    for arguments in (
        ["predict", "own.model", file],
        ["explain", "own.model", file],
        ["terms", "own.model"],
        ["evaluate", file, "--model", "own.model"],
    ):
        error = command(*arguments).error
        assert "the measure 'asks'" in error
        assert "in Python" in error


def test_train_says_how_much_evidence_there_is(command, posts):
    posts.loc[10:, "why"] = ""
    posts.to_csv("marked.csv", index=False)
    trained = command("train", "marked.csv", "--evidence", "why", "-o", "model")
    assert "Documents with evidence: 10 of 40. It weighs 1.50." in trained.err


def test_a_review_sheet_trains_with_the_same_flags(command, posts):
    posts.to_csv("marked.csv", index=False)
    assert command("review", "marked.csv", "--evidence", "why", "-o", "sheet.csv").status == 0
    assert "40 of 40" in command("train", "sheet.csv", "--evidence", "why", "-o", "model").err
