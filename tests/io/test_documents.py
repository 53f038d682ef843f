"""Word files, PDFs and RIS."""

import io
import shutil
import zipfile

import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from sentweight.io import limits

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
LEASE = b"BT /F 12 Tf 20 200 Td (Lease) Tj 0 -20 Td (The \\256rst rent is due.) Tj ET"
PICTURE = b"0 0 9 9 re f"


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def word(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return saved(document.save)


def dictionary(**entries):
    return DictionaryObject(
        {
            NameObject(f"/{key}"): NameObject(value) if isinstance(value, str) else value
            for key, value in entries.items()
        }
    )


def pdf(*pages, form=b"", password=None):
    """Pages that may use the font /F and draw the form /X."""
    writer = pypdf.PdfWriter()

    def stream(data, **entries):
        plain = DecodedStreamObject()
        plain.set_data(data)
        plain.update(dictionary(**entries))
        return writer._add_object(plain.flate_encode())

    fonts = dictionary(F=dictionary(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica"))
    forms = dictionary(X=stream(form, Subtype="/Form", Resources=dictionary(Font=fonts)))
    for content in pages:
        resources = dictionary(Font=fonts, XObject=forms)
        page = writer.add_blank_page(300, 300)
        page.update(dictionary(Contents=stream(content), Resources=resources))
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    return saved(writer.write)


def with_a_broken_page():
    data = bytearray(pdf(LEASE, LEASE))
    start = data.rindex(b"stream\nx") + len(b"stream\n")
    data[start : start + 12] = b"\xff" * 12
    return bytes(data)


def test_word_files_by_folder(rows, cases, tmp_path):
    expected = [
        ("The tenant pays rent monthly.", "", "lease"),
        ("The buyer pays on delivery.", "", "sale"),
    ]
    assert rows(cases / "word") == expected
    assert rows(shutil.make_archive(tmp_path / "a", "zip", cases / "word")) == expected
    assert rows(cases / "word" / "sale" / "a.docx") == [expected[1][:2]]


def test_all_the_text_of_a_word_file_once(rows, save):
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    document = docx.Document()
    document.add_heading("임대 계약")
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Merged"
    table.cell(1, 0).add_table(1, 1).cell(0, 0).text = "Nested"
    box = f"<w:txbxContent><w:p>{run('Box')}</w:p></w:txbxContent>"
    for inner in [
        f"{run('Ren')}<w:ins>{run('t')}</w:ins><w:moveFrom>{run('moved')}</w:moveFrom>"
        "<w:del><w:r><w:delText>gone</w:delText></w:r></w:del><w:r><w:tab/></w:r>"
        f"<w:sdt><w:sdtContent>{run('field')}</w:sdtContent></w:sdt>",
        f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>",
    ]:
        document.element.body.append(parse_xml(f"<w:p {NAMESPACES}>{inner}</w:p>"))
    notes = f"<w:footnotes {NAMESPACES}><w:p>{run('Note')}</w:p></w:footnotes>".encode()
    part = docx.opc.part.Part(docx.opc.packuri.PackURI("/word/footnotes.xml"), "text/xml", notes)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    assert rows(save("A.DOCX", saved(document.save))) == [
        ("임대 계약", "Merged\n\nNested\n\nRent field\n\nBox\n\nNote")
    ]


@pytest.mark.parametrize("password", [None, ""], ids=["open", "only copying is restricted"])
def test_the_text_of_a_pdf(rows, save, notices, password):
    path = save("a.pdf", pdf(LEASE, b"/X Do", form=b"BT /F 9 Tf (End) Tj ET", password=password))
    assert rows(path) == [("Lease", "The first rent is due.\n\nEnd")]
    assert notices == []


def test_a_pdf_that_is_mostly_scanned(rows, save, notices):
    assert rows(save("a.pdf", pdf(LEASE, PICTURE, PICTURE)))[0][0] == "Lease"
    assert notices[0].startswith("'a.pdf' has text on only 1 of its 3 pages")


UNREADABLE = {
    "scan.pdf": (lambda: pdf(PICTURE), "no text layer"),
    "locked.pdf": (lambda: pdf(LEASE, password="secret"), "password"),
    "cut.pdf": (lambda: pdf(LEASE)[:300], "damaged"),
    "broken page.pdf": (with_a_broken_page, "damaged"),
    "lost page.pdf": (
        lambda: pdf(LEASE, LEASE).replace(b"/Contents ", b"/Contents!", 1),
        "damaged",
    ),
    "lost font.pdf": (lambda: pdf(LEASE.replace(b"/F", b"/G")), "fonts"),
    "glyphs.pdf": (lambda: pdf(b"BT /F 9 Tf <0102030405> Tj ET"), "fonts"),
    "empty.pdf": (lambda: b"", "damaged"),
    "scan.docx": (word, "no text"),
    "locked.docx": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
    "cut.docx": (lambda: word("Lease")[:9000], "damaged"),
    "cut.ris": (lambda: b"TY  - JOUR\nTI  - A\nER  -\nTY  - JOUR\nTI  - B", "damaged"),
    "joined.ris": (lambda: b"TY  - JOUR\nTI  - A\nTY  - JOUR\nTI  - B\nER  -", "damaged"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_skipped_and_alone_is_an_error(rows, save, tmp_path, notices, name):
    content, cause = UNREADABLE[name]
    path = save(f"x/{name}", content())
    save("x/good.txt", "Good")
    assert rows(tmp_path) == [("Good", "", "x")]
    [notice] = notices
    assert notice.startswith(f"Skipped 'x/{name}': ")
    assert cause in notice
    with pytest.raises(ValueError, match=f"{name}: .*{cause}"):
        rows(path)


BOMBS = {
    "a.docx": lambda: word("a" * 2_000_000),
    "pages.pdf": lambda: pdf(*[b" " * 400_000] * 3),
    "forms.pdf": lambda: pdf(b"/X Do " * 50, form=b"%" + b"a" * 100_000),
}


@pytest.mark.parametrize("name", BOMBS)
def test_the_limit_holds_for_what_is_unpacked(rows, save, monkeypatch, name):
    monkeypatch.setattr(limits, "MESSAGE_BYTES", 1_000_000)
    path = save(name, BOMBS[name]())
    assert path.stat().st_size < 100_000
    with pytest.raises(ValueError, match=r"Unpacked, it has .* the limit is 1,000,000"):
        rows(path)


def test_ris(rows, cases, tmp_path):
    expected = [
        ("Sleep in shift workers", "We followed forty nurses for a year."),
        ("Soil after fire", "We sampled twelve burnt hillsides in spring."),
    ]
    assert rows(cases / "records.ris") == expected
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(cases / "records.ris", "in/a.ris")
        archive.write(cases / "records.ris", "out/a.ris")
    assert rows(tmp_path / "a.zip") == [(*row, each) for each in ("in", "out") for row in expected]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_ris_as_exported(rows, save, encoding):
    text = (
        "Provider: a database\n\nTY  - JOUR\n\nT1  - Café\nN2  - One\n  two.\nLB  - in\nER  -\n"
        "\ufeffTY  - BOOK\nTI  - B\nAB\xa0\xa0– Aims.\nAB  - Results.\nZ9  - 4\nLB  - out\nER  - "
    )
    path = save("a.ris", text.replace("\n", "\r\n"), encoding)
    assert rows(path, label="LB") == [("Café", "One two.", "in"), ("B", "Aims. Results.", "out")]
