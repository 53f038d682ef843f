"""Finding the header and the columns."""

import pandas as pd
import pytest

from sentweight.io import read_chunks, read_documents
from sentweight.text.documents import as_documents, remembered_columns

PROSE = "The printer will not print"


@pytest.fixture
def ok(rows, cases):
    found = rows(cases / "ok.csv")
    assert len(found) == 24
    return found


def test_no_header(rows, cases, ok):
    path = cases / "headerless.csv"
    assert rows(path, header=False, label="1", body="2") == ok
    for options in ({}, {"body": "2"}):
        with pytest.raises(ValueError, match=r"to be no header.*--no-header --label 1 --body 2"):
            rows(path, **options)


@pytest.mark.parametrize(
    "content",
    [
        "x;Hello, you\ny;Well, no\n",
        "\nx\tHello, you\ny\tWell, no\n",
        'x,"Hello, you"\ny,"Well, no"\n',
        "sep=^\nx^Hello, you\ny^Well, no\n",
    ],
)
def test_separator_without_a_header(rows, save, content):
    found = rows(save("a.csv", content), header=False, label=1, body=2)
    assert found == [("", "Hello, you", "x"), ("", "Well, no", "y")]


def test_plain_lines(rows, save):
    path = save("a.txt", f"{PROSE}\nWell, no\ntext me\n")
    assert rows(path, header=False) == [("", PROSE), ("", "Well, no"), ("", "text me")]


def test_a_category_is_not_taken_for_the_header(rows, save):
    with pytest.raises(ValueError, match="columns are 'kind', 'note'"):
        rows(save("a.csv", f"kind,note\nx,{PROSE}\ncontent,{PROSE} now\nx,b\n"))


def test_header_true_is_the_first_row(rows, save):
    path = save("a.csv", "text,n\nbody,label\n")
    assert rows(path, header=True) == [("", "body")]
    with pytest.raises(ValueError, match="True, False or None"):
        rows(path, header=0)


def test_unusual_header(rows, cases, save):
    path = cases / "unusual_header_semicolons.csv"
    assert len(rows(path, label="kind", body="note")) == 24
    with pytest.raises(ValueError, match=r"columns are 'kind', 'note'.*perhaps 'note'"):
        rows(path)
    with pytest.raises(ValueError, match="prose in 'Details'"):
        rows(save("a.csv", f'Summary,Details,Team\nPrinter,"{PROSE}; a; b; c; d",x\n'))


def test_tsv_quotes(rows, cases, ok):
    found = rows(cases / "tsv_quotes.tsv")
    assert [row[2] for row in found] == [row[2] for row in ok]
    assert "".join(row[1] for row in found).count('"') == 2


def test_tsv_quotes_among_short_rows(rows, save, notices):
    path = save("a.tsv", 'label\ttext\tn\nx\t"a\t1\nx\tb\ny\tc\t2\ny\td"\t3\nz\ta 5" nail\t4\n')
    assert [row[1] for row in rows(path)] == ['"a', "b", "c", 'd"', 'a 5" nail']
    assert notices[0].startswith("Read lines 2 to 5 as separate rows")


def test_a_quoted_cell_that_resembles_rows_is_not_split(rows, save):
    start = 'label\ttext\nx\t"Order:\npens\t3"\n'
    with pytest.raises(ValueError, match="quotes on lines 2 to 3 may enclose one cell"):
        rows(save("a.tsv", f"{start}y\tb\n"))
    for sign_of_quoting in ['y\t"a ""b"""\n', '"y"\t"b"\n']:
        assert rows(save("a.tsv", start + sign_of_quoting))[0] == ("", "Order:\npens\t3", "x")


def test_tsv_that_quotes(rows, save):
    path = save("a.tsv", 'label\ttext\nx\t"a\nb\tc"\ny\t"d\ne"\n')
    assert [row[1] for row in rows(path)] == ["a\nb\tc", "d\ne"]


def test_a_spill_from_the_last_column_is_put_back(rows, cases, notices):
    found = rows(cases / "spill.csv", label="v1", body="v2")
    assert found[4][1].endswith("the address for me, and the rest of it, with more")
    assert notices[0] == "Joined the text of 1 row that spilled into unnamed columns (row 6)."

    path = cases / "spill_in_every_row.csv"
    whole = [line.partition(",")[2].rstrip(",") for line in path.read_text().splitlines()[1:]]
    assert [row[1] for row in rows(path)] == whole
    with pytest.warns(UserWarning, match="Joined"):
        assert next(iter(list(read_chunks(path)))).documents["body"].tolist() == whole


@pytest.mark.parametrize(
    "content",
    [
        "text,label,\na,x,\nWell, no,y\n",
        "text,,label\na,,x\nWell, no,y\n",
        "title,label,body,\na,x,b,\nWell, no,y,c\n",
    ],
)
def test_any_other_spill_is_an_error(rows, save, content):
    with pytest.raises(ValueError, match=r"text in unnamed columns \(row 3\)"):
        rows(save("a.csv", content))


def test_a_note_in_the_margin(rows, save, notices):
    assert rows(save("a.csv", "text,label,,\na,x,,ask Kim\n")) == [("", "a", "x")]
    assert "a note in an unnamed column (row 2)" in notices[0]


def test_long_names_are_a_header(rows, cases, save):
    with pytest.raises(ValueError, match=r"perhaps 'Customer complaint narrative'.*'Product'"):
        rows(cases / "long_header.csv")
    answers = "".join(f"{PROSE} {'!' * n},{'xy'[n % 2]}\n" for n in range(8))
    with pytest.raises(ValueError, match="perhaps 'What went wrong for you'"):
        rows(save("a.csv", f"What went wrong for you,Team\n{answers}"))


def test_an_abstract_is_the_body(rows, cases):
    first = ("Sleep in shift workers", "We followed forty nurses for a year.", "1")
    assert rows(cases / "abstract.csv", label="label_included")[0] == first
    assert as_documents(pd.read_csv(cases / "abstract.csv")).bodies[0] == first[1]


@pytest.mark.parametrize("name", ["Abstract", "feedback", "document"])
def test_further_names_for_the_body_displace_nothing(rows, save, name):
    assert rows(save("a.csv", f"id,{name}\n1,{PROSE}\n")) == [("", PROSE)]
    assert rows(save("a.csv", f"text,{name}\na,{PROSE}\n")) == [("", "a")]
    assert rows(save("a.csv", f"title,{name}\na,scan.pdf\n")) == [("a", "")]


@pytest.mark.parametrize(
    ("name", "label"),
    [("servicenow", None), ("jira_empty_description", "Issue Type"), ("title_date", None)],
)
def test_titles_of_exports(rows, cases, ok, name, label):
    found = rows(cases / f"{name}.csv", label=label)
    assert [(row[0], row[2]) for row in found] == [row[1:] for row in ok]


def test_empty_body_beside_prose(rows, save):
    path = save("a.csv", f"Summary,Description,Steps\na,,{PROSE}\n")
    with pytest.raises(ValueError, match="prose in 'Steps'"):
        rows(path)
    assert rows(path, title="Summary") == [("a", "")]


def test_several_bodies_and_fields(save):
    path = save("a.csv", "A,B,B,Category,place\na,b,c, p ,r\n,d,,q,s\n")
    documents = read_documents(path, body=["B", "a"], fields=["Category", "place"])
    assert documents.to_dict("list") == {
        "title": ["", ""],
        "body": ["b\n\nc\n\na", "d"],
        "Category": ["p", "q"],
        "place": ["r", "s"],
    }
    assert remembered_columns(documents.head(1))["body"] == ["B", "A"]
    with pytest.raises(ValueError, match=r"No column is called 'C'.*--field "):
        read_documents(path, body="A", fields=["C"])
    with pytest.raises(ValueError, match="field cannot be called 'title'"):
        read_documents(save("b.csv", "text,title\na,b\n"), fields=["title"])


def test_remembered_columns_of_a_file(save):
    path = save("a.csv", "text,note\na,b\n")
    remembered = remembered_columns(read_documents(path, body="note"))
    assert as_documents(pd.read_csv(path), remembered).bodies.tolist() == ["b"]
    with pytest.warns(UserWarning, match="trained with 'note' as the body"):
        as_documents(read_documents(path), remembered)


def test_a_mailbox_is_listed_without_its_bodies(cases):
    (chunk,) = read_chunks(cases / "mbox" / "login" / "mail.mbox")
    assert chunk.table.columns.tolist() == ["file", "title"]
