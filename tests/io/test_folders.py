import shutil
import unicodedata
from email.message import EmailMessage

import pytest

from sentweight.io import limits, read_labelled

KOREAN = "결제를 취소하고 싶습니다."


def mail(subject, text, subtype="plain", html=None, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.org", subject
    message.set_content(text, subtype=subtype, **options)
    if html:
        message.add_alternative(html, subtype="html")
        message.add_attachment("Attached text.", filename="notes.txt")
    return bytes(message)


HTML = "<style>p {}</style><![if x]><p>Fish &amp;\n<b>chips</b></p>To go<script>x()</script>"
FILES = {
    "post": (b"Newsgroups: a.b\nSubject: Re: one\n\ttwo\n\nText\n", "Re: one two", "Text\n"),
    "wrapped path": (
        b" a!b\nFrom: c\nsubject: Hi\n\nThe caf\xe9 is shut",
        "Hi",
        "The café is shut",
    ),
    "no subject": (b"From: a\nMessage-ID: <1>\n\nText", "", "Text"),
    "subject only.txt": (b"Subject: Hi\n\nText", "Hi", "Text"),
    "crlf.eml": (b"From a Mon\r\nTo: b\r\nSubject: Hi\r\n\r\nA\r\nB", "Hi", "A\nB"),
    "base64.eml": (
        mail("환불요청" * 20, KOREAN, cte="base64"),
        "환불요청" * 20,
        KOREAN + "\n",
    ),
    "quoted.eml": (mail("Café", "é" * 90, cte="quoted-printable"), "Café", "é" * 90 + "\n"),
    "multipart.eml": (mail("Hi", "Plain", html="<p>Rich</p>"), "Hi", "Plain\n"),
    "html only.eml": (mail("Hi", HTML, "html"), "Hi", "Fish & chips\nTo go"),
    "outlook.eml": (
        b"Subject: =?ks_c_5601-1987?B?jGM=?=\nContent-Type: text/plain;\n charset=euc-kr\n\n\x8cc",
        "똠",
        "똠",
    ),
    "false charset.eml": (
        f"Subject: 환불 요청\nContent-Type: text/plain; charset=what\n\n{KOREAN}".encode("cp949"),
        "환불 요청",
        KOREAN,
    ),
    "malformed field.eml": (
        b"Subject: Hi\nContent-Type: text/html; a*\n\nhttp://a.b",
        "Hi",
        "http://a.b",
    ),
    "table.html": (
        b"<h1>Hi</h1>a<br>b<table><tr><td>c<td>d</table><!-- e -->",
        "Hi",
        "a\nb\n\nc d",
    ),
    "controls": (b"Title\n\x02\x03\x19", "Title", "\x02\x03\x19"),
    "plain.txt": (b"\nTitle\n\nOne\nTwo", "Title", "One\nTwo"),
    "colon.txt": (
        b"Warning: wet paint\nNote: blue\n\nText",
        "Warning: wet paint",
        "Note: blue\n\nText",
    ),
    "from.txt": (b"From: the editor\n\nText", "From: the editor", "Text"),
    "subject then prose.txt": (b"Subject: maths\nis fun", "Subject: maths", "is fun"),
    "page.html": (b"<title>Hi</title><p>Text</p>", "Hi", "Text"),
    **{
        f"{encoding}.txt": (f"환불\r\n{KOREAN}".encode(encoding), "환불", KOREAN)
        for encoding in ("cp949", "utf-8", "utf-8-sig", "utf-16")
    },
}


@pytest.mark.parametrize("name", FILES)
def test_one_file(rows, save, tmp_path, name):
    content, title, body = FILES[name]
    save(f"x/{name}", content)
    assert rows(tmp_path) == [(title, body, "x")]


def test_single_message(rows, save):
    assert rows(save("a.eml", mail("Hi", "Text"))) == [("Hi", "Text\n")]


def test_order_names_and_stray_files(rows, save, tmp_path, notices):
    for name in ["b/10.txt", "b/9.txt", "b/old/1.txt", unicodedata.normalize("NFD", "결제/글.txt")]:
        save(name, f"{name}\nText")
    for name in [".DS_Store", "b/Thumbs.db", "b/desktop.ini", "b/._9.txt", "__MACOSX/b/9.txt"]:
        save(name, "Junk")
    save("b/scan.png", "PNG")
    save("b/blob", b"\0\0\1\2")
    save("README", "About this folder")
    (tmp_path / "b/loop").symlink_to(tmp_path)
    assert [(title, label) for title, _, label in rows(tmp_path)] == [
        ("b/9.txt", "b"),
        ("b/10.txt", "b"),
        ("b/old/1.txt", "b"),
        ("결제/글.txt", "결제"),
    ]
    assert notices == [
        "Skipped 2 files in a format that is not read in a folder (files 'b/blob', 'b/scan.png').",
        "Dropped 1 file without a label (file 'README').",
    ]


def test_flat_folder_has_no_labels(rows, save, tmp_path):
    save("a.txt", "Title\nText")
    assert rows(tmp_path) == [("Title", "Text")]
    with pytest.raises(ValueError, match="subfolder"):
        read_labelled(tmp_path)


def test_train_and_test_folders(rows, save, tmp_path):
    save("news-test/x/1", "B\nb")
    save("news-train/x/1", "A\na")
    assert rows(tmp_path) == [("A", "a", "x", "train"), ("B", "b", "x", "test")]


def test_a_category_may_start_with_a_dot(rows, cases, save, tmp_path, notices):
    folder = shutil.copytree(cases / "folders" / "dotnet", tmp_path / "a")
    for name in [".git/a.txt", "Java/.ipynb_checkpoints/0.txt", ".Trash-1000/0.txt", ".tool/a.ini"]:
        save(f"a/{name}", "Junk")
    save("a/Java/.NET or Java.txt", "Which?")
    expected = [".NET"] * 3 + ["Java"] * 4 + ["Python"] * 3
    assert [row[2] for row in rows(folder)] == expected
    assert notices == ["Skipped the hidden '.tool'. To read one, take the dot off its name."]
    assert rows(shutil.make_archive(tmp_path / "b", "zip", tmp_path, "a")) == rows(folder)


def test_categories_that_end_in_test_are_no_split(rows, cases):
    found = rows(cases / "folders" / "qa")
    assert [row[2:] for row in found] == [("load-test",)] * 6 + [("unit-test",)] * 6


@pytest.mark.parametrize("third", ["val/x/1", "test/unlabelled.txt"])
def test_the_parts_of_a_split_are_never_categories(rows, save, tmp_path, third):
    for name in ["train/x/1", "test/y/1", third]:
        save(name, name)
    assert {row[2] for row in rows(tmp_path)} == {"x", "y"}


@pytest.mark.parametrize("packed", [False, True])
def test_a_file_of_lines_for_each_category(rows, cases, tmp_path, packed):
    path = cases / "lines"
    if packed:
        path = shutil.make_archive(tmp_path / "a", "zip", path)
    with pytest.raises(ValueError, match="a text a line, give header=False"):
        read_labelled(path)
    found = rows(path, header=False)
    assert [row[2] for row in found] == ["bad"] * 3 + ["good"] * 3
    assert found[0] == ("", "Two hours of dull talk.", "bad")


def test_files_of_lines_that_differ_in_their_ending(rows, save, tmp_path):
    save("films.neg", "a\r\n\r\nb")
    save("films.pos", "c")
    save("README.md", "About")
    assert [row[2] for row in rows(tmp_path, header=False)] == ["films.neg"] * 2 + ["films.pos"]


def test_folder_of_tables(rows, save, tmp_path):
    save("a.csv", "text\na\n")
    with pytest.raises(ValueError, match="give the file's path"):
        rows(tmp_path)


@pytest.mark.parametrize("limit", ["LOADED_BYTES", "MESSAGE_BYTES", "DOCUMENT_CHARACTERS"])
def test_limits(rows, save, tmp_path, monkeypatch, limit):
    save("x/a.txt", "a" * 30)
    monkeypatch.setattr(limits, limit, 20)
    with pytest.raises(ValueError, match=r"limit (is|of) 20"):
        rows(tmp_path)
