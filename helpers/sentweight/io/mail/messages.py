"""The title and body of one file: a mail or newsgroup message, a web page or a plain text."""

import email
import email.policy
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass
from email.headerregistry import HeaderRegistry
from email.message import MIMEPart

from sentweight.io.cells import clean_text
from sentweight.io.decoding import clear_encoding, decode
from sentweight.io.mail.charsets import codec_for, decode_message, is_plain
from sentweight.io.notices import warn

_FIELD = re.compile(r"^([!-9;-~]+):", re.MULTILINE)
_NOT_A_FIELD = re.compile(r"^(?![!-9;-~]+:|[ \t]|From )", re.MULTILINE)
_TRANSPORT_FIELDS = {"message-id", "newsgroups", "received", "mime-version", "content-type"}
_SENT = {*_TRANSPORT_FIELDS, "return-path", "path", "lines", "nntp-posting-host"}
_ADDRESSING = re.compile(
    r"^(?:From |\A[ \t]|(?:from|to|b?cc|date|sent|subject|sender|(?:in-)?reply-to|references"
    r"|importance|status|keywords|organization|distribution|x-[\w-]+|content-[\w-]+):)"
    r".*(?:\n[ \t].*)*\n?",
    re.IGNORECASE | re.MULTILINE,
)
_MIME = re.compile(
    rb"^content-type:\s*(?:multipart/|message/rfc822|text/html)"
    rb"|^content-type:\s*(?:image/|audio/|video/|application/(?!pgp|json|xml|text))"
    rb"|^content-type:.*(?:\n[ \t].*)*?(?:charset|flowed)"
    rb"|^content-transfer-encoding:\s*(?:base64|quoted-printable)",
    re.IGNORECASE | re.MULTILINE,
)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_ENCODED_WORD = re.compile(r"=\?([\w.:-]+)(?:\*[\w-]+)?(?=\?[bq]\?)", re.IGNORECASE)
_NOT_PROSE = re.compile(r"(?:x-)?(?:v?calendar|vcard|directory|csv|css|rtf|rfc822-headers)")
# Fields stay plain text, because the parsers of structured ones raise on some malformed mail.
_POLICY = email.policy.default.clone(header_factory=HeaderRegistry(use_default_map=False))
_BLOCK = re.compile(r"^(p|div|br|li|tr|h[1-6]|title|blockquote|pre|hr|table|ul|ol|t[dh])$")


def header_field(name: str, head: str) -> str:
    """The unfolded value of a message's header field, or an empty string."""
    found = re.search(rf"^{name}:(.*(?:\n[ \t].*)*)", head, re.IGNORECASE | re.MULTILINE)
    return " ".join(line.strip() for line in found[1].split("\n")).strip() if found else ""


def title_and_body(data: bytes, ending: str, encoding: str | None, name: str) -> tuple[str, str]:
    """A message's Subject and text, or any other text's first line and the rest."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data, encoding = _file_text(data, None).encode(), "utf-8"
    if data.startswith(BOM_UTF8):
        data, encoding = data.removeprefix(BOM_UTF8), "utf-8"
    mail = (data if b"\n" in data else data.replace(b"\r", b"\n")).lstrip(b"\r\n")
    raw_head, *rest = _BLANK_LINE.split(mail, maxsplit=1)
    # Field names are ASCII in every charset, and the other bytes can be had back.
    head = raw_head.decode("ascii", "surrogateescape").replace("\r", "").rstrip("\n")

    decoder = _Decoder(encoding)
    is_mail = ending == ".eml" or _is_head(head)
    if is_mail and _MIME.search(raw_head):
        found = _mime_message(mail, head, decoder, name)
    elif _is_head(head) or (is_mail and _is_bare_head(head, any(rest))):
        found = _plain_message(decoder.text(mail))
    elif is_mail:
        found = _first_line_and_rest(decoder.text(data))
    elif ending in (".html", ".htm"):
        label = None if encoding else _page_charset(data)
        page = decoder.text(data, label) if label else _file_text(data, encoding)
        found = _first_line_and_rest(_visible_text(page))
    else:
        found = _first_line_and_rest(_file_text(data, encoding))
    if decoder.replaced:
        warn(f"{name!r} has bytes that do not fit its charset. They were read as \ufffd.")
    return found


@dataclass
class _Decoder:
    """Decodes the pieces of one message, and remembers whether any had a bad byte."""

    encoding: str | None
    replaced: bool = False

    def text(self, data: bytes, *labels: str | None) -> str:
        text, replaced = decode_message(data, [*labels, self.encoding])
        self.replaced |= replaced
        return clean_text(text).lstrip("\ufeff")


def _file_text(data: bytes, encoding: str | None) -> str:
    encoding = encoding or ("ascii" if is_plain(data) else clear_encoding(data))
    return clean_text(decode(data, encoding)).lstrip("\ufeff")


def _first_line_and_rest(text: str) -> tuple[str, str]:
    title, _, body = text.lstrip().partition("\n")
    return title.strip(), body.lstrip("\n")


def _plain_message(text: str) -> tuple[str, str]:
    head, _, body = text.partition("\n\n")
    # No mail program wrote this head, so a line such as a web form's "Message:" is content.
    if _SENT.isdisjoint(name.lower() for name in _FIELD.findall(head)):
        content = _ADDRESSING.sub("", head).strip()
        body = "\n\n".join(filter(None, (content, body)))
    return _decoded_words(header_field("Subject", head)), body


def _mime_message(mail: bytes, head: str, decoder: _Decoder, name: str) -> tuple[str, str]:
    try:
        message = email.message_from_bytes(mail, policy=_POLICY)
        body, charsets = _body(message, decoder), message.get_charsets()
    except (RecursionError, ValueError):
        warn(f"{name!r} is malformed, or nested too deeply. Only its Subject was read.")
        body, charsets = "", []
    # A header should be UTF-8 (RFC 6532); older programs wrote it in the text's charset.
    labels = [label for label in charsets if label and "utf" not in label]
    subject = header_field("Subject", head).encode("ascii", "surrogateescape")
    return _decoded_words(decoder.text(subject, *([] if decoder.encoding else labels))), body


def _is_bare_head(head: str, has_body: bool) -> bool:
    """`_is_head` for a file that is known to be mail, and may have few fields or broken ones."""
    return bool(_FIELD.match(head) and (has_body or re.match(r"(?i)(from|to|date):", head)))


def _is_head(head: str) -> bool:
    """Whether a first paragraph is a message's header, rather than prose with a colon in it."""
    if _NOT_A_FIELD.search(head):
        return False
    fields = {name.lower() for name in _FIELD.findall(head)}
    if "subject" in fields:
        return len(fields) == 1 or bool(fields & {"from", "to", *_TRANSPORT_FIELDS})
    return len(fields) > 1 and bool(fields & _TRANSPORT_FIELDS)


def _page_charset(data: bytes) -> str | None:
    """What a page's meta tag declares. A tag that can be read as ASCII is not in UTF-16."""
    from bs4.dammit import EncodingDetector

    label = EncodingDetector.find_declared_encoding(data, is_html=True)
    return "utf-8" if label and label.startswith("utf") else label


def _decoded_words(subject: str) -> str:
    """A Subject with its encoded words (RFC 2047) as text."""
    if "=?" not in subject:
        return subject
    subject = _ENCODED_WORD.sub(lambda word: f"=?{codec_for(word[1])}", subject)
    return str(_POLICY.header_factory("subject", subject))


def _body(part: MIMEPart, decoder: _Decoder) -> str:
    """Every text that is not an attachment; of alternatives, the plain one (RFC 2046)."""
    subtype = part.get_content_subtype()
    if part.get_content_disposition() == "attachment":
        return ""
    if part.is_multipart():
        parts: list[MIMEPart] = part.get_payload()  # type: ignore[assignment]
        if subtype == "alternative":
            parts = sorted(parts, key=lambda each: each.get_content_type() != "text/plain")
        texts = filter(str.strip, (_body(each, decoder) for each in parts))
        return next(texts, "") if subtype == "alternative" else "\n\n".join(texts)
    if not _is_text(part) or _NOT_PROSE.fullmatch(subtype):
        return ""
    payload = part.get_payload(decode=True)
    assert isinstance(payload, bytes)
    if subtype == "html":
        page = decoder.text(payload, part.get_content_charset(), _page_charset(payload))
        return _visible_text(page)
    text = decoder.text(payload, part.get_content_charset())
    if str(part.get_param("format")).lower() == "flowed":
        return _unwrapped(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _is_text(part: MIMEPart) -> bool:
    """By its type, or because it is sent readably, with a charset and without a file name."""
    if part.get_content_maintype() in ("text", "multipart", "message"):
        return True
    packed = "base64" in part.get("content-transfer-encoding", "").lower()
    return bool(part.get_content_charset()) and not (packed or part.get_filename())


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
