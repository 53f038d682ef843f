"""Which columns of a DataFrame are read."""

import numpy as np
import pandas as pd
import pytest

from sentweight.text.documents import as_documents, remembered_columns

PROSE = "The printer will not print"


def read(columns, remembered=None):
    documents = as_documents(pd.DataFrame([columns]), remembered)
    return documents.titles[0], documents.bodies[0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "columns",
    [
        {"subject": "a", "body": "b"},
        {"Title": "a", " Text": "b", 3: "c"},
        {"short_description": "a", "description": "b"},
        {"Summary": "c", "Headline": "a", "본문": "b"},
        {"title": "a", "subject": "c", "body": "b", "text": "c"},
    ],
)
def test_usual_names(columns):
    assert read(columns) == ("a", "b")


def test_titles_alone_unless_there_is_prose():
    assert read({"title": "a", "date": "3 May 2024"}) == ("a", "")
    with pytest.raises(ValueError, match=r"prose in 'note'.*call one column 'body'"):
        read({"title": "a", "note": PROSE})


def test_rival_names():
    with pytest.raises(ValueError, match="any of 'text', 'content'"):
        read({"text": "a", "content": "b"})
    with pytest.warns(UserWarning, match="No title is used"):
        assert read({"subject": "a", "headline": "c", "body": "b"}) == ("", "b")


def test_remembered_columns():
    remembered = {"title": ["Kurz"], "body": ["Lang", "Mehr"]}
    assert read({"kurz": "a", "Lang": "b", "Mehr": "c", "body": "d"}, remembered) == ("a", "b\n\nc")
    with pytest.warns(UserWarning, match="'Lang' . 'Mehr' as the body.*using 'text'"):
        assert read({"Kurz": "a", "text": "b"}, remembered) == ("a", "b")
    assert remembered_columns(["a"]) == {}


def test_a_field_is_not_the_title():
    columns = {"subject": "maths", "body": "b"}
    assert read(columns, remembered_columns(pd.DataFrame([columns]), ["subject"])) == ("", "b")


def test_a_column_of_texts_as_model_servers_pass_it():
    texts = np.array([["One"], ["Two"]])
    for X in (texts, texts.astype(object), texts.tolist()):
        documents = as_documents(X)
        assert (documents.titles.tolist(), documents.bodies.tolist()) == (["", ""], ["One", "Two"])
