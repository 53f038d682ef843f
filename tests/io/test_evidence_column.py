"""The column of evidence: kept when asked for, and never taken for anything else."""

import pandas as pd
import pytest

import sentweight as sw
from sentweight.io import read_chunks
from sentweight.text.documents import as_documents, remembered_columns

BODIES = ["The pump leaks. It is old.", "Send the bill, please.", "Nothing works."]
PASSAGES = [["The pump leaks.", 'It\'s "old", 정말'], ["the bill"], []]
QUOTES = [f"these words were quoted from document {word}" for word in ("one", "two", "six")]
NAMES = ["text", "message", "Summary", "subject", "abstract", "category"]


def in_lines(table):
    return table.assign(why=table["why"].map("\r\n\r\n".join))


WRITERS = {
    "lists.jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "lists.json": lambda table, path: table.to_json(path),
    "lists.parquet": lambda table, path: table.to_parquet(path),
    "printed.csv": lambda table, path: table.to_csv(path, index=False),
    "lines.csv": lambda table, path: in_lines(table).to_csv(path, index=False),
    "lines.xlsx": lambda table, path: in_lines(table).to_excel(path, index=False),
}

pytestmark = pytest.mark.filterwarnings("ignore:Too small to evaluate")


@pytest.fixture
def written(tmp_path):
    def written(**columns):
        pd.DataFrame(columns).to_csv(tmp_path / "marked.csv", index=False)
        return tmp_path / "marked.csv"

    return written


@pytest.mark.parametrize("name", WRITERS)
def test_every_form_of_cell_gives_the_same_passages(tmp_path, name):
    WRITERS[name](pd.DataFrame({"body": BODIES, "why": PASSAGES}), tmp_path / name)
    documents = sw.read_documents(tmp_path / name, evidence="why")
    assert documents.to_dict("list") == {"title": [""] * 3, "body": BODIES, "why": PASSAGES}


def test_a_passage_in_brackets_is_no_list(written):
    path = written(body=BODIES, why=["[sic] it leaks", "[1]", "  "])
    found = sw.read_documents(path, evidence="why")["why"].tolist()
    assert found == [["[sic] it leaks"], ["[1]"], []]


def test_a_repeated_header_is_dropped(written):
    path = written(body=[*BODIES, "body"], label=[*"abc", "label"], why=[*QUOTES, "why"])
    with pytest.warns(UserWarning, match=r"repeating the header \(row 5\)"):
        assert sw.read_documents(path, evidence="why")["body"].tolist() == BODIES


@pytest.mark.parametrize("name", NAMES)
def test_a_file_has_no_other_use_for_it(written, name):
    path = written(**{name: QUOTES}, content=BODIES)
    documents = sw.read_documents(path, evidence=name)
    assert documents.columns.tolist() == ["title", "body", name]
    assert (documents["title"].tolist(), documents["body"].tolist()) == ([""] * 3, BODIES)

    [chunk] = read_chunks(path, remembered=remembered_columns(documents))
    assert chunk.documents.to_dict("list") == {"title": [""] * 3, "body": BODIES}
    assert chunk.columns.ignored_prose == []


@pytest.mark.parametrize("name", [*NAMES, "title", "body"])
def test_a_dataframe_has_no_other_use_for_it(name):
    table = pd.DataFrame({name: QUOTES, "content": BODIES})
    remembered = remembered_columns(table, evidence=name)
    assert remembered == {"title": [], "body": ["content"], "evidence": [name]}
    documents = as_documents(table, remembered)
    assert (documents.titles.tolist(), documents.bodies.tolist()) == ([""] * 3, BODIES)


def test_it_does_not_leave_the_titles_alone(written):
    with pytest.raises(ValueError, match="no other is the body"):
        sw.read_documents(written(title=BODIES, message=QUOTES), evidence="message")


def test_the_longest_column_is_not_suggested_as_the_body(written):
    with pytest.raises(ValueError, match="perhaps 'note'"):
        sw.read_documents(written(text=QUOTES, note=BODIES), evidence="text")


def test_a_reader_that_was_not_told_does_not_pass_it_to_the_model(written):
    documents = sw.read_documents(written(summary=QUOTES, body=BODIES))
    assert as_documents(documents, {"evidence": ["summary"]}).titles.tolist() == [""] * 3

    path, remembered = written(text=QUOTES), {"evidence": ["text"]}
    with pytest.raises(ValueError, match="evidence, 'text', was read as the body"):
        as_documents(sw.read_documents(path), remembered)
    assert as_documents(sw.read_documents(path, body="text"), remembered).bodies.tolist() == QUOTES


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"evidence": "whi"}, "No column is called 'whi'.*--evidence"),
        ({"evidence": ["why", "title"]}, "the name of one column"),
        ({"evidence": ""}, "the name of one column"),
        ({"evidence": "why", "body": "Why"}, "a column of its own"),
        ({"evidence": "why", "fields": ["why"]}, "a column of its own"),
        ({"evidence": "title"}, "cannot be called 'title'"),
    ],
)
def test_a_wrong_name_is_refused(written, options, message):
    with pytest.raises(ValueError, match=message):
        sw.read_documents(written(title=QUOTES, body=BODIES, why=QUOTES), **options)


def test_a_model_cannot_take_a_field_or_a_read_text_for_evidence(written):
    documents = sw.read_documents(written(body=BODIES, why=QUOTES), fields=["why"])
    for name in ("why", "body"):
        with pytest.raises(ValueError, match=f"a column of its own, not '{name}'"):
            remembered_columns(documents, ["why"], evidence=name)
