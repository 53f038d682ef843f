"""`sentweight evaluate` with --split, --date, --group or --model."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import accuracy_score, f1_score
from sklearn.preprocessing import MultiLabelBinarizer

import sentweight as sw

POSTS = sw.load_corpus("sample-en").sample(frac=1, random_state=0).reset_index(drop=True)
DAYS = pd.date_range("2024-01-01", periods=100)


def words(command, *arguments):
    """What the terminal and the page say."""
    result = command("evaluate", *arguments, "-o", "report.html")
    assert result.status == 0, result.err
    page = BeautifulSoup(Path("report.html").read_text("utf-8"), "html.parser")
    return [" ".join(text.split()) for text in (result.out, page.main.text)]


def accuracy(train, test):
    return round(
        100 * sw.TextCategorizer().fit(train, train["label"]).score(test, test["label"]), 2
    )


def test_the_files_own_split(command):
    posts = POSTS.assign(split=["Test"] * 30 + ["train"] * 70)
    posts.loc[0, "label"] = "<new>"
    posts.to_csv("in.csv", index=False)
    result = command("evaluate", "in.csv", "--split", "--json")
    record = json.loads(result.out)
    assert "ignored" not in result.err
    assert record["systems"]["categorizer"]["accuracy"] == accuracy(posts[30:], posts[:30])
    assert (record["documents"], record["protocol"]["new_categories"]) == (30, {"<new>": 1})
    for text in words(command, "in.csv", "--split"):
        assert "trained on 70 documents, and tested on 30 documents in 5 categories" in text
        assert "not in training: '<new>'" in text
        assert "fold" not in text


def test_the_latest_fifth_of_a_workbook(command):
    posts = POSTS.assign(Created=DAYS[::-1])
    pd.concat([POSTS[:1].assign(body="Undated."), posts]).to_excel("in.xlsx", index=False)
    result = command("evaluate", "in.xlsx", "--date", "created", "--json")
    record = json.loads(result.out)
    assert record["systems"]["categorizer"]["accuracy"] == accuracy(POSTS[20:], POSTS[:20])
    assert "Dropped 1 row with no date" in result.err
    assert "fields" not in result.err
    for text in words(command, "in.xlsx", "--date", "Created"):
        assert "the 80 documents before 2024-03-21" in text
        assert "(read as 21 March 2024)" in text


def test_a_customer_cannot_be_learned_by_heart(command):
    customers = np.arange(100) // 4
    labels = np.random.default_rng(0).permutation(np.arange(25) % 3).repeat(4)
    bodies = [f"Order {n} from firm{c}x, yours, signer{c}y" for n, c in enumerate(customers)]
    pd.DataFrame({"text": bodies, "label": labels, "Who": customers}).to_csv("in.csv", index=False)
    leaky, grouped = (
        json.loads(command("evaluate", "in.csv", "--json", *flags).out)
        for flags in ([], ["--group", "Who"])
    )
    assert leaky["systems"]["categorizer"]["accuracy"] > 90
    assert grouped["systems"]["categorizer"]["accuracy"] < 55
    for text in words(command, "in.csv", "--group", "Who"):
        assert "5 folds that keep each of the 25 groups of 'Who' whole, and threads" in text


def test_few_groups_and_threads_that_chain_them(command):
    titles = [f"Matter {n // 2}" for n in range(100)]
    POSTS.assign(title=titles, Who=np.arange(100) % 3).to_csv("in.csv", index=False)
    result = command("evaluate", "in.csv", "--group", "Who", "--json")
    record = json.loads(result.out)
    assert (record["folds"], record["protocol"]["threads_whole"]) == (3, False)
    assert "too few groups" in result.err
    assert "only the groups are kept whole" in result.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--split"], "has no split"),
        (["--split", "--group", "Who"], "not allowed with"),
        (["--group", "Who"], "too few groups: the column 'Who' holds only 'Acme'"),
        (["--group", "Team"], "too few groups in 'Team'"),
        (["--group", "Whom"], "Name it with --group"),
        (["--group", "label"], "other than the text"),
        (["--date", ""], "name is empty"),
        (["--date", "Who"], "'Acme', in row 2"),
        (["--date", "Blank"], "holds no date"),
        (["--model", "in.csv"], "FILE --model MODEL"),
        (["--model", "m", "--unlabelled", "in.csv"], "--unlabelled is for training"),
        (["--model", "m", "--balanced"], "--balanced is for training"),
        (["--model", "m", "--language", "ko"], "--language is for training"),
    ],
)
def test_refusals(command, flags, cause):
    POSTS.assign(Who="Acme", Team=POSTS["label"], Blank="").to_csv("in.csv", index=False)
    assert cause in command("evaluate", "in.csv", *flags).error


def test_the_model_is_not_overwritten(command, english):
    Path("model.html").write_bytes(saved := english[0].read_bytes())
    result = command("evaluate", english[1], "--model", "model.html", "-o", "model.html")
    assert "never overwritten" in result.error
    assert Path("model.html").read_bytes() == saved


def test_a_saved_model_by_its_own_columns(command):
    names = {"title": "Topic", "body": "Said", "label": "Desk"}
    posts = POSTS.assign(Product=np.arange(100) % 2).rename(columns=names)
    posts[:60].to_csv("old.csv", index=False)
    columns = ["--title", "Topic", "--body", "Said", "--label", "Desk", "--field", "Product"]
    assert command("train", "old.csv", "-o", "my.model", *columns).status == 0
    posts.loc[98:, "Desk"] = "\x1b[2Jnew"
    posts[50:].to_csv("in.csv", index=False)
    right = sw.TextCategorizer.load("my.model").predict(posts[50:]) == posts["Desk"][50:]

    result = command("evaluate", "in.csv", "--model", "my.model", "--json")
    record = json.loads(result.out)
    assert "fields 'Product'" in result.err
    assert list(record["systems"]) == ["categorizer"]
    assert record["systems"]["categorizer"]["accuracy"] == pytest.approx(100 * right.mean())
    assert record["protocol"]["new_categories"] == {"\x1b[2Jnew": 2}
    for text in words(command, "in.csv", "--model", "my.model"):
        assert "trained on 10 of these documents" in text
        assert f"other 40: accuracy {100 * right[10:].mean():.1f}%" in text
        assert not any(each in text for each in ("fold", "without having seen"))
    assert "\x1b" not in command("evaluate", "in.csv", "--model", "my.model").out
    assert "says nothing about new ones" in words(command, "old.csv", "--model", "my.model")[0]

    posts[50:].rename(columns={"Product": "Item"}).to_csv("in.csv", index=False)
    renamed = command("evaluate", "in.csv", "--model", "my.model", "--json", "--field", "Item")
    assert json.loads(renamed.out) == record


def test_a_model_of_numbers_on_a_file_of_one_category(command):
    numbers = pd.factorize(POSTS["label"])[0]
    model = sw.TextCategorizer().fit(POSTS[:30], numbers[:30])
    model.save("my.model")
    posts = POSTS.assign(label=numbers)[30:].query("label == 2")
    posts.to_csv("in.csv", index=False)
    record = json.loads(command("evaluate", "in.csv", "--model", "my.model", "--json").out)
    expected = round(100 * model.score(posts, posts["label"]), 2)
    assert record["systems"]["categorizer"]["accuracy"] == expected
    assert len(record["confusion"]) == len(record["categories"]) > 1
    assert "in 1 category." in words(command, "in.csv", "--model", "my.model")[1]


def test_several_labels(command):
    lists = [[label, *["why"] * ("?" in body)] for body, label in POSTS[["body", "label"]].values]
    posts = POSTS.assign(label=list(map(";".join, lists)), Created=DAYS)
    for name, rows in {"in.csv": posts, "old.csv": posts[:80], "new.csv": posts[80:]}.items():
        rows.to_csv(name, index=False)
    reading = ["--label-separator", ";"]
    assert command("train", "old.csv", "-o", "my.model", *reading).status == 0
    binarizer = MultiLabelBinarizer().fit(lists)
    predicted = sw.TextCategorizer.load("my.model").predict(POSTS[80:])
    marks = binarizer.transform(lists[80:]), binarizer.transform(predicted)
    expected = {
        "accuracy": round(100 * accuracy_score(*marks), 2),
        "micro_f1": round(100 * f1_score(*marks, average="micro"), 2),
        "macro_f1": round(100 * f1_score(*marks, average="macro"), 2),
    }
    for flags in (["new.csv", "--model", "my.model"], ["in.csv", "--date", "Created", *reading]):
        record = json.loads(command("evaluate", *flags, "--json").out)
        assert record["systems"]["categorizer"] == expected
        assert "confusion" not in record
    for text in words(command, "in.csv", *reading):
        assert "100 documents with 5 labels" in text
        assert "Its micro-F1 differs by" in text
        assert "Confusion" not in text


def test_documents_given_as_the_model(command, english):
    model, file = english
    assert "evaluate FILE --model MODEL" in command("evaluate", model, "--model", file).error


def test_no_fold_learns_from_its_test_texts_in_the_unlabelled_pile(command, monkeypatch):
    POSTS[:60].to_csv("in.csv", index=False)
    POSTS[["title", "body"]].to_csv("pile.csv", index=False)
    piles, fit = [], sw.TextCategorizer.fit

    def recording_fit(model, X, y, unlabelled):
        piles.append(unlabelled["body"].tolist())
        return fit(model, X, y)

    monkeypatch.setattr(sw.TextCategorizer, "fit", recording_fit)
    assert command("evaluate", "in.csv", "--unlabelled", "pile.csv").status == 0
    assert [len(pile) for pile in piles] == [40] * 5
