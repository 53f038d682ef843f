"""Mailboxes, mail of several parts, flowed text and declared character sets."""

from base64 import b64encode

import pytest

from sentweight.io import limits, read_chunks

ENVELOPE = "From a@example.org Mon Mar  3 10:00:00 2025\n"
PROSE = "One\n\nFrom here on it fails\nNote: twice\n"
MAILBOX = (
    f"{ENVELOPE}Subject: A\n\n{PROSE}>From me\n>>From you\n\n"
    "From - Tue Mar 04 09:00:00 2025\nSubject: B\nContent-Transfer-Encoding: base64\n\nVHdv\n\n"
    "From nobody\nFrom: c@example.org\nSubject: C\n\nThree\n"
)
MESSAGES = [("A", f"{PROSE}From me\n>From you\n"), ("B", "Two"), ("C", "Three\n")]


def test_mailboxes_in_category_folders(rows, cases):
    found = [(body.strip(), label) for _, body, label in rows(cases / "mbox")]
    assert sorted(found) == sorted(row[1:] for row in rows(cases / "ok.csv"))


@pytest.mark.parametrize("name", ["a.mbox", "Inbox", "2025-March.txt"])
@pytest.mark.parametrize(("line_ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_a_mailbox(rows, save, tmp_path, name, line_ending, encoding):
    assert rows(save(f"x/{name}", MAILBOX.replace("\n", line_ending), encoding)) == MESSAGES
    save("x/Inbox.msf", "// an index")
    (chunk,) = read_chunks(tmp_path)
    assert chunk.table["file"].tolist() == [f"x/{name}#{number}" for number in (1, 2, 3)]


def test_mailbox_errors(rows, save, monkeypatch):
    with pytest.raises(ValueError, match="does not start as a mailbox"):
        rows(save("a.mbox", "Subject: A\n\nOne\n"))
    monkeypatch.setattr(limits, "MESSAGE_BYTES", 20)
    with pytest.raises(ValueError, match=r"Message 2 has 43 bytes; the limit is 20\. Remove"):
        rows(save("b.mbox", f"{ENVELOPE}Subject: A\n\n{ENVELOPE}Subject: B\n\n{'a' * 30}\n"))


def test_a_maildir_has_no_labels(rows, save, tmp_path):
    save("cur/1", "Subject: A\n\nOne")
    save("new/2", "Subject: B\n\nTwo")
    (tmp_path / "tmp").mkdir()
    assert rows(tmp_path) == [("A", "One"), ("B", "Two")]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("text_image_text.eml", "Hello,\n\nMy printer is broken."),
        ("html_with_footer.eml", "My printer is broken.\n\nTo leave this list, see its page."),
    ],
)
def test_every_inline_text(rows, cases, name, body):
    assert rows(cases / name) == [("Printer", body)]


def part(kind, text):
    return f"Content-Type: {kind}\n\n{text}"


def multi(kind, *parts):
    inside = "".join(f"--{kind}\n{each}\n" for each in parts)
    return part(f"multipart/{kind}; boundary={kind}", f"{inside}--{kind}--")


PLAIN, RICH = part("text/plain", "Plain"), part("text/html", "<b>Rich</b>")
BODIES = {
    "related first": (multi("alternative", multi("related", RICH), PLAIN), "Plain"),
    "empty plain": (multi("alternative", part("text/plain", " "), RICH), "Rich"),
    "invitation": (multi("alternative", part("text/calendar", "BEGIN:VCALENDAR"), RICH), "Rich"),
    "card": (multi("mixed", PLAIN, part("text/x-vcard", "BEGIN:VCARD")), "Plain"),
    "forwarded": (
        multi("mixed", PLAIN, part("message/rfc822", f"Subject: Old\n{RICH}")),
        "Plain\n\nRich",
    ),
    "flowed": (
        part("text/plain; format=flowed", "a \nb\n> c \n> d \n>> e\n From f \n-- \ng"),
        "a b\n> c d \n>> e\nFrom f \n-- \ng",
    ),
    "flowed within words": (part('text/plain;\n Format="Flowed"; DelSp=Yes', "pri \nnt"), "print"),
}


@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", BODIES)
def test_parts(rows, save, name, line_ending):
    content, body = BODIES[name]
    path = save("a.eml", f"Subject: Hi\n{content}".replace("\n", line_ending))
    assert rows(path) == [("Hi", body)]


CHARSETS = [
    ("iso-8859-1", "cp1252", "It’s €5"),
    ("ks_c_5601-1987", "cp949", "똠방"),
    ("gb2312", "gbk", "朱镕基"),
    ("Shift_JIS", "cp932", "①髙"),
    ("windows-31j", "cp932", "①髙"),
    ("iso-2022-jp", "iso2022_jp", "返金"),
    ("windows-874", "cp874", "ไทย"),
    ("koi8-r", "koi8-r", "Да"),
]


@pytest.mark.parametrize(("label", "codec", "text"), CHARSETS)
def test_declared_charsets(rows, save, tmp_path, label, codec, text):
    word = f"=?{label}?B?{b64encode(text.encode(codec)).decode()}?="
    page = f'<meta charset="{label}"><p>{text}'
    save("1.eml", f"Subject: {word}\n" + part(f"text/plain; charset={label}", text), codec)
    save("2.eml", f"Subject: {text}\n" + part(f"text/plain; charset={label}", text), codec)
    save("3.eml", f"Subject: {word}\n" + part("text/html", page), codec)
    save("4.html", f"{page}<br>{text}", codec)
    save("5.html", f"{page}<br>{text}", "utf-8")
    assert rows(tmp_path) == [(text, text)] * 5


def test_utf8_under_a_latin_label(rows, save):
    path = save("a.eml", "Subject: Café\n" + part("text/plain; charset=iso-8859-1", "It’s"))
    assert rows(path) == [("Café", "It’s")]


@pytest.mark.parametrize(
    ("fields", "body"),
    [
        ("setext/plain; charset=ascii_827", "VHdv"),
        ("application/pgp; charset=utf-8", "VHdv"),
        ('application/json; charset=utf-8; name="a.json"', ""),
        ("image/png; charset=binary\nContent-Transfer-Encoding: base64", ""),
    ],
)
def test_text_under_an_unusual_type(rows, save, fields, body):
    assert rows(save("a.eml", f"Subject: A\nContent-Type: {fields}\n\nVHdv")) == [("A", body)]


WESTERN = "Grüße aus München, die Rückgabe für das Zubehör ist leider noch nicht möglich."
KOREAN = "배송이 너무 늦어서 환불을 요청합니다. 확인 부탁드립니다."


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("utf-8", "cp1252", WESTERN),
        ("utf-8", "cp949", KOREAN),
        ("us-ascii", "cp1252", "The café is shut"),
        ("us-ascii", "utf-8", KOREAN),
        ("euc-kr", "utf-8", KOREAN),
        ("iso-2022-jp", "cp932", "注文をキャンセルして、返金をお願いします。"),
        ("unknown-8bit", "cp949", KOREAN),
        ("base64", "utf-8", KOREAN),
    ],
)
def test_a_label_that_lies(rows, save, notices, label, codec, text):
    path = save("a.eml", "Subject: A\n" + part(f"text/plain; charset={label}", text), codec)
    assert rows(path) == [("A", text)]
    assert notices == []


@pytest.mark.parametrize(
    ("codec", "text"), [("utf-8", WESTERN), ("utf-8", KOREAN), ("cp949", KOREAN)]
)
def test_a_bad_byte_is_replaced(rows, save, notices, codec, text):
    message = "Subject: A\n" + part(f"text/plain; charset={codec}", text)
    path = save("a.eml", message.encode(codec) + b"\n-- \n\xa9 Example Ltd")
    assert rows(path) == [("A", f"{text}\n-- \n\ufffd Example Ltd")]
    assert len(notices) == 1


def test_a_stray_byte_in_a_mailbox(rows, cases, notices):
    _, (_, body), _ = rows(cases / "stray_byte.mbox")
    assert body.startswith("배송이 너무 늦어서 환불을 요청합니다.")
    assert body.endswith("\ufffd Example Ltd\n")
    assert notices[0].startswith("'stray_byte.mbox#2' has bytes that do not fit its charset")


def test_a_message_that_is_only_a_pdf(rows, cases):
    assert rows(cases / "binary_only_message.mbox")[1] == ("file", "")


@pytest.mark.parametrize(
    "odd",
    [
        b"\n" + bytes(range(128, 256)),
        b"Content-Type: text/plain; charset*=a\x00b''%ff\n\n\xff",
        b"Content-Type: message/rfc822\n\n" * 2000,
    ],
    ids=["no text", "broken charset", "nested"],
)
def test_an_odd_message_does_not_refuse_the_mailbox(rows, save, odd):
    before, after = f"{ENVELOPE}Subject: A\n", f"\n\n{ENVELOPE}Subject: B\n\nTwo"
    found = rows(save("a.mbox", before.encode() + odd + after.encode()))
    assert [found[0][0], found[1]] == ["A", ("B", "Two")]


def test_a_message_that_thunderbird_deleted(rows, cases):
    assert [title for title, _ in rows(cases / "thunderbird_deleted.mbox")] == ["Fine"]


@pytest.mark.parametrize(
    ("field", "titles"),
    [
        ("X-Mozilla-Status: 100b", "B"),
        ("X-Mozilla-Status2: 00200000", "B"),
        ("X-Status: AD", "B"),
        ("X-Mozilla-Status: 8081", "AB"),
        ("X-Mozilla-Status2: 10800000", "AB"),
        ("X-Status: Done", "AB"),
        ("\nX-Mozilla-Status: 0008", "AB"),
    ],
)
def test_marks_of_deletion(rows, save, field, titles):
    path = save("a.mbox", f"{ENVELOPE}Subject: A\n{field}\n\nOne\n\n{ENVELOPE}Subject: B\n\nTwo")
    assert "".join(title for title, _ in rows(path)) == titles


def test_web_forms(rows, cases):
    title, body, _ = rows(cases / "folders" / "forms")[0]
    assert title == "Web form b0"
    assert body.startswith("Message: Charge update house letter")


@pytest.mark.parametrize(
    ("fields", "body"),
    [
        ("Comments: It broke\n  today\nDate: Monday", "Comments: It broke\n  today\n\nThanks"),
        ("Summary: broke\nMessage-ID: <1>", "Thanks"),
    ],
)
def test_other_fields_are_content_unless_a_mail_program_wrote_them(rows, save, fields, body):
    assert rows(save("a.eml", f"From: a\nSubject: Hi\n{fields}\n\nThanks")) == [("Hi", body)]
