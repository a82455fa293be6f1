"""Bytes into text, in the order that a browser trusts: the user, a byte-order mark, HTTP, the page, a guess.

w3lib has the labels, the decoders and the detector. This adds what chose the encoding, and why it may be wrong.
"""

import codecs
import re
from typing import NamedTuple

from frostwork.encoding import resolve_label
from w3lib.encoding import html_body_declared_encoding, html_encoding, read_bom, to_unicode

from loader.errors import SourceError, UsageError

_SIGNATURES = {
    b"%PDF-": "a PDF file",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\x1f\x8b": "a gzip file",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"SQLite format 3": "a SQLite database",
    b"bplist00": "a Safari web archive",
}
_UTF32_MARKS = {codecs.BOM_UTF32_LE: "utf-32-le", codecs.BOM_UTF32_BE: "utf-32-be"}  # which browsers do not read
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_MARKUP = re.compile(r"<(?:!doctype|html|head|body|table|div|meta|p|h1)\b", re.I)
# Comments and scripts are matched so that a label inside one is passed over.
_META_WITH_CHARSET = re.compile(rb"<meta[\s/][^<>]*charset").search
_META = re.compile(rb"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)|(<meta[\s/][^<>]*>)", re.I | re.S)
_HIGH_BYTE_IN_WORD = re.compile(rb"(?<=[A-Za-z\x80-\xff])[\x80-\xff]|[\x80-\xff](?=[A-Za-z\x80-\xff])")
_WESTERN_SIGNS = "\xa0£©®°·«»–—‘’“”•…€™"
_LEAST_EVIDENCE = 3  # different letters
_KANA = re.compile("[\u3041-\u30fa]")
# A letter that is as likely to be Czech, Hungarian or Turkish in another code page.
_UNSURE_LETTER = re.compile(rf"(?!õe)[^\x00-\x7fáàâãäçéêíñóôöúüßºª²½¿¡§×{_WESTERN_SIGNS}]", re.I)
_OTHER_SCRIPT = re.compile("[À-ÿ]{6}")  # as windows-1252 shows it
_NAME_IT = "name the right one with --encoding"


class Decoded(NamedTuple):
    text: str
    encoding: str
    basis: str  # what chose the encoding
    doubt: str | None = None  # why the text may be garbled


def check_encoding(label: str) -> str:
    """The name of the encoding that a user's label stands for."""
    if name := _web_name(label):
        return name
    try:
        "a".encode(label)
    except (LookupError, UnicodeError):
        raise UsageError(f"unknown encoding {label!r}; give one such as utf-8, windows-1252 or gbk") from None
    return codecs.lookup(label).name


def decode(content: bytes, *, forced: str | None = None, http: str | None = None, url: str | None = None) -> Decoded:
    """The country in `url` helps to guess the encoding of a page that names none."""
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            raise SourceError(f"this is {kind}, not a web page; save the page as HTML")
    encoding, basis = _choose(content, forced, http, url)
    text = to_unicode(content, encoding) if _web_name(encoding) else content.decode(encoding, "replace")
    start = text[:4096]
    if not _MARKUP.search(start) and len(_CONTROLS.findall(start)) * 50 > len(start):
        raise SourceError("this is a binary file, not a web page; save the page as HTML")
    return Decoded(text.removeprefix("\ufeff"), encoding, basis, _doubt(content, text, encoding, basis))


def for_parser(content: str | bytes, decoded: Decoded) -> str | bytes:
    """The parser takes UTF-8, so a page that came as just that is not encoded again."""
    is_as_given = decoded.encoding == "utf-8" and isinstance(content, bytes) and not content.startswith(codecs.BOM_UTF8)
    return content if is_as_given and "\ufffd" not in decoded.text else decoded.text


def _choose(content: bytes, forced: str | None, http: str | None, url: str | None) -> tuple[str, str]:
    marked = _UTF32_MARKS.get(content[:4]) or _web_name(read_bom(content)[0])
    if forced:
        name = check_encoding(forced)
        # "utf-16" leaves the byte order to the mark.
        return (marked if marked == "utf-16be" and name == "utf-16le" else name), "--encoding"
    if marked:
        return marked, "its byte-order mark"
    if sent := _web_name(http):
        return sent, "the HTTP header"
    if wide := _unmarked_utf16(content[:1024]):
        return wide, "detection"
    label = html_body_declared_encoding(content)
    if not label and not content.isascii() and _guess(content, url) == "utf-8":
        return "utf-8", "being valid UTF-8"  # which is surer than a label that stands too late for a browser
    label = label or _late_label(content)
    if label == "replacement":
        raise SourceError(f"its label names an encoding that browsers refuse, such as iso-2022-kr; {_NAME_IT}")
    if labelled := _web_name(label):
        return labelled, "the page's label"
    if content.isascii() and b"\x1b$B" in content:
        return "iso-2022-jp", "detection"
    guess = _guess(content, url)
    return (guess, "being valid UTF-8") if guess == "utf-8" else (_likelier(content, guess), "detection")


def _guess(content: bytes, url: str | None) -> str:
    return _web_name(html_encoding(None, content, url=url)) or "windows-1252"


def _web_name(label: str | None) -> str | None:
    name = resolve_label(label) if label and label.isascii() else None
    return name.lower() if name and name != "replacement" else None


def _label(content: bytes) -> str | None:
    return html_body_declared_encoding(content) or _late_label(content)


def _late_label(content: bytes) -> str | None:
    """A browser stops looking some way into the body, but old templates put their label anywhere."""
    tags = _META.findall(content) if _META_WITH_CHARSET(content.lower()) else ()
    return next(filter(None, map(html_body_declared_encoding, tags)), None)


def _unmarked_utf16(start: bytes) -> str | None:
    if b"\0" not in start:
        return None
    name = "utf-16be" if start[::2].count(0) > start[1::2].count(0) else "utf-16le"
    return name if _MARKUP.search(start.decode(name, "ignore")) else None


def _likelier(content: bytes, guess: str) -> str:
    """The detector answers however little it has to go by: it takes a lone "£" for a Polish "Ł"."""
    as_utf8 = content.decode(errors="replace")
    if len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) > 10 * as_utf8.count("\ufffd"):
        return "utf-8"  # with a stray byte
    letters = b"".join(_HIGH_BYTE_IN_WORD.findall(content))
    if len(set(letters)) < _LEAST_EVIDENCE or not letters.translate(None, _WESTERN_SIGNS.encode("cp1252")):
        return "windows-1252"
    return "gbk" if guess == "euc-jp" and not _KANA.search(to_unicode(content, guess)) else guess


def _doubt(content: bytes, text: str, encoding: str, basis: str) -> str | None:
    read_as = f"read as {encoding} (chosen by {basis})"
    is_legacy = not encoding.startswith("utf") and basis != "--encoding" and not text.isascii()
    if is_legacy and _is_utf8(content):
        return f"{read_as}, but it looks like UTF-8; if so, use --encoding utf-8"
    if "\ufffd" in text and text.count("\ufffd") > _replacements_in(content, encoding):
        return f"some bytes are not {encoding} (chosen by {basis}) and read as \ufffd; {_NAME_IT}"
    if not is_legacy:
        return None
    if basis == "the HTTP header" and (label := _web_name(_label(content))) not in (None, encoding, "utf-8"):
        return f"{read_as}, but the page's label says {label}; if that is right, use --encoding {label}"
    if encoding == "windows-1252" and _OTHER_SCRIPT.search(text):
        return f"{read_as}, but it looks like another script; {_NAME_IT}"
    if basis == "detection" and (encoding != "windows-1252" or _UNSURE_LETTER.search(text)):
        return f"it names no encoding, and {encoding} is a guess; if its letters are wrong, {_NAME_IT}"
    return None


def _replacements_in(content: bytes, encoding: str) -> int:
    """Those that the page itself has, which are no fault of the decoding."""
    return content.count("\ufffd".encode(encoding)) if encoding.startswith("utf") else 0


def _is_utf8(content: bytes) -> bool:
    try:
        # Not final: a download cut in the middle of a character is still UTF-8.
        return not codecs.getincrementaldecoder("utf-8")().decode(content, final=False).isascii()
    except UnicodeDecodeError:
        return False
