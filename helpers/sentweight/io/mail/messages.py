"""The title and body of one file: a mail or newsgroup message, a web page or a plain text."""

import email
import email.policy
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from email.headerregistry import HeaderRegistry
from email.message import MIMEPart

from sentweight.io.cells import clean_text
from sentweight.io.decoding import detect, undecodable
from sentweight.io.mail.charsets import codec_for, is_single_byte

_FIELD = re.compile(r"^([!-9;-~]+):", re.MULTILINE)
_NOT_A_FIELD = re.compile(r"^(?![!-9;-~]+:|[ \t]|From )", re.MULTILINE)
_TRANSPORT_FIELDS = {"message-id", "newsgroups", "received", "mime-version", "content-type"}
_MIME = re.compile(
    rb"^content-type:\s*(?:multipart/|message/rfc822|text/html)"
    rb"|^content-type:.*(?:\n[ \t].*)*?(?:charset|flowed)"
    rb"|^content-transfer-encoding:\s*(?:base64|quoted-printable)",
    re.IGNORECASE | re.MULTILINE,
)
_BLANK_LINE = re.compile(rb"\n\r?\n")
# Japanese mail is written in ASCII bytes, after this sign.
_JIS_ESCAPE = b"\x1b$"
_ENCODED_WORD = re.compile(r"=\?([\w.:-]+)(?:\*[\w-]+)?(?=\?[bq]\?)", re.IGNORECASE)
_NOT_PROSE = re.compile(r"(?:x-)?(?:v?calendar|vcard|directory|csv|css|rtf|rfc822-headers)")
# Fields stay plain text, because the parsers of structured ones raise on some malformed mail.
_POLICY = email.policy.default.clone(header_factory=HeaderRegistry(use_default_map=False))
_BLOCK = re.compile(r"^(p|div|br|li|tr|h[1-6]|title|blockquote|pre|hr|table|ul|ol|t[dh])$")


def header_field(name: str, head: str) -> str:
    """The unfolded value of a message's header field, or an empty string."""
    found = re.search(rf"^{name}:(.*(?:\n[ \t].*)*)", head, re.IGNORECASE | re.MULTILINE)
    return " ".join(line.strip() for line in found[1].split("\n")).strip() if found else ""


def title_and_body(data: bytes, ending: str, encoding: str | None) -> tuple[str, str]:
    """A message's Subject and text, or any other text's first line and the rest."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data, encoding = _decode(data, encoding).encode(), "utf-8"
    data = data.removeprefix(BOM_UTF8)
    mail = (data if b"\n" in data else data.replace(b"\r", b"\n")).lstrip(b"\r\n")
    raw_head = _BLANK_LINE.split(mail, maxsplit=1)[0]
    if _MIME.search(raw_head):
        message = email.message_from_bytes(mail, policy=_POLICY)
        # A header should be UTF-8 (RFC 6532); older programs wrote it in the text's charset.
        charsets = [name for name in message.get_charsets() if name and "utf" not in name]
        first = [] if _JIS_ESCAPE in raw_head else ["utf-8"]
        head = _decode(raw_head, encoding, *first, *([] if encoding else charsets)).strip()
        if ending == ".eml" or _is_head(head):
            return _subject(head), _body(message, encoding)
    is_page = ending in (".html", ".htm")
    text = _decode(data, encoding, *(_page_charsets(data) if is_page and not encoding else []))
    head, _, body = text.lstrip("\n").partition("\n\n")
    if _is_head(head.rstrip("\n")) or (ending == ".eml" and _is_bare_head(head, body)):
        return _subject(head), body
    if is_page:
        text = _visible_text(text)
    title, _, body = text.lstrip().partition("\n")
    return title.strip(), body.lstrip("\n")


def _is_bare_head(head: str, body: str) -> bool:
    """`_is_head` for a file that is known to be mail, and may have few fields or broken ones."""
    return bool(_FIELD.match(head) and (body or re.match(r"(?i)(from|to|date):", head)))


def _is_head(head: str) -> bool:
    """Whether a first paragraph is a message's header, rather than prose with a colon in it."""
    if _NOT_A_FIELD.search(head):
        return False
    fields = {name.lower() for name in _FIELD.findall(head)}
    if "subject" in fields:
        return len(fields) == 1 or bool(fields & {"from", "to", *_TRANSPORT_FIELDS})
    return len(fields) > 1 and bool(fields & _TRANSPORT_FIELDS)


def _decode(data: bytes, encoding: str | None, *declared: str) -> str:
    # Mail often declares a character set that it does not use, or that does not exist.
    for label in declared:
        with suppress(LookupError, ValueError):
            return clean_text(data.decode(codec_for(label))).lstrip("\ufeff")
    # Asking chardet about each ASCII file would take most of the time that a folder takes.
    plain = data.isascii() and b"\0" not in data and _JIS_ESCAPE not in data
    encoding = encoding or ("ascii" if plain else detect(data))
    try:
        return clean_text(data.decode(encoding)).lstrip("\ufeff")
    except UnicodeError:
        raise undecodable(encoding) from None


def _page_charsets(data: bytes) -> list[str]:
    """What a page's meta tag declares. A page saved again as UTF-8 keeps its old tag."""
    from bs4.dammit import EncodingDetector

    label = EncodingDetector.find_declared_encoding(data, is_html=True)
    if not label or label.startswith("utf"):
        return []
    return [label] if data.isascii() else ["utf-8", label]


def _subject(head: str) -> str:
    subject = header_field("Subject", head)
    if "=?" not in subject:
        return subject
    subject = _ENCODED_WORD.sub(lambda word: f"=?{codec_for(word[1])}", subject)
    return str(_POLICY.header_factory("subject", subject))


def _body(part: MIMEPart, encoding: str | None) -> str:
    """Every text that is not an attachment; of alternatives, the plain one (RFC 2046)."""
    subtype = part.get_content_subtype()
    if part.get_content_disposition() == "attachment":
        return ""
    if part.is_multipart():
        parts: list[MIMEPart] = part.get_payload()  # type: ignore[assignment]
        if subtype == "alternative":
            parts = sorted(parts, key=lambda each: each.get_content_type() != "text/plain")
        texts = filter(str.strip, (_body(each, encoding) for each in parts))
        return next(texts, "") if subtype == "alternative" else "\n\n".join(texts)
    if not _is_text(part) or _NOT_PROSE.fullmatch(subtype):
        return ""
    text = _part_text(part, encoding)
    if subtype == "html":
        return _visible_text(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _unwrapped(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _is_text(part: MIMEPart) -> bool:
    """By its type, or because it is sent readably, with a charset and without a file name."""
    if part.get_content_maintype() in ("text", "multipart", "message"):
        return True
    packed = "base64" in part.get("content-transfer-encoding", "").lower()
    return bool(part.get_content_charset()) and not (packed or part.get_filename())


def _part_text(part: MIMEPart, encoding: str | None) -> str:
    payload = part.get_payload(decode=True)
    assert isinstance(payload, bytes)
    declared = []
    if label := part.get_content_charset():
        declared = ["utf-8", label] if is_single_byte(codec_for(label)) else [label]
    if part.get_content_subtype() == "html":
        declared += _page_charsets(payload)
    return _decode(payload, encoding, *declared)


def _unwrapped(text: str, delete_space: bool) -> str:
    """Join each line that ends in a space to the next that is quoted as deeply (RFC 3676)."""
    pieces, open_depth = [], None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        line = line[depth:].removeprefix(" ")
        if depth != open_depth or line == "-- ":
            pieces.append("\n" + ">" * depth + " " * bool(depth))
        open_depth = depth if line.endswith(" ") and line != "-- " else None
        pieces.append(line[:-1] if delete_space and open_depth is not None else line)
    return "".join(pieces)[1:]


def _visible_text(html: str) -> str:
    from bs4 import BeautifulSoup

    # Older Pythons raise on Outlook's conditional sections; BeautifulSoup warns of a bare address.
    page = BeautifulSoup("<html>" + html.replace("<![", "<!").replace("\n", " "), "html.parser")
    for tag in page.find_all(_BLOCK):
        gap = " " if tag.name in ("td", "th") else "\n"
        tag.append("" if tag.is_empty_element else gap)
        tag.insert(0, gap)
    lines = (" ".join(line.split()) for line in page.get_text().split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
