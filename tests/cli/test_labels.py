"""Labels that are no text, and columns that repeat them."""

import json

import pandas as pd
import pytest

import sentweight as sw

POSTS = sw.load_corpus("sample-en")
IS_FIRST = POSTS["label"] == POSTS["label"].iloc[0]


def accuracy(result):
    assert result.status == 0, result.err
    return json.loads(result.out)["systems"]["categorizer"]["accuracy"]


def test_a_subject_that_repeats_the_label_is_left_out(command, cases):
    result = command("evaluate", cases / "subject_is_label.csv", "--json")
    assert all(20 < each["accuracy"] < 45 for each in json.loads(result.out)["systems"].values())
    assert "Left out the column 'Subject': it repeats the label" in result.err
    assert "Columns: body 'Description', label 'Category'." in result.err


def test_a_title_that_names_numbered_labels_is_read_only_on_request(command, cases):
    table = pd.read_csv(cases / "subject_is_label.csv").head(30)
    table.assign(Category=pd.factorize(table["Category"])[0]).to_csv("in.csv", index=False)
    assert "Left out the column 'Subject'" in command("train", "in.csv", "-o", "m").err
    assert "Columns: body 'Description'." in command("predict", "m", "in.csv").err
    assert "title 'Subject'" in command("train", "in.csv", "--title", "Subject", "-o", "m").err


@pytest.mark.parametrize("kind", [bool, float, int, str])
def test_a_saved_model_of_labels_that_are_not_text(command, kind):
    posts = POSTS.assign(label=IS_FIRST.astype(kind))
    model = sw.TextCategorizer().fit(posts[::2], posts["label"][::2])
    model.save("m")
    expected = round(100 * model.score(posts, posts["label"]), 2)
    posts.to_csv("in.csv", index=False)
    posts.to_json("in.json", orient="records")
    posts.assign(label=IS_FIRST).to_parquet("in.parquet")
    for file in ("in.csv", "in.json", "in.parquet"):
        assert accuracy(command("evaluate", file, "--model", "m", "--json")) == expected > 50

    result = command("explain", "m", "in.csv", "--rows", "1")
    assert f"row 2): {kind(True)} (confidence" in result.out, result.err
    assert "which agrees." in result.out
    assert command("explain", "m", "in.csv", "--rows", "1", "-o", "page.html").status == 0


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx", "out.jsonl"])
def test_a_prediction_of_no_label_reads_back(command, output):
    y = [["first"] if first else ["second"] * (n % 7 == 0) for n, first in enumerate(IS_FIRST)]
    model = sw.TextCategorizer().fit(POSTS, y)
    model.save("m")
    POSTS[["title", "body"]].to_csv("in.csv", index=False)
    assert command("predict", "m", "in.csv", "-o", output).status == 0
    read = sw.read_documents(output, label="predicted", label_separator=";")["label"].tolist()
    assert [] in read
    assert read == model.predict(POSTS)
