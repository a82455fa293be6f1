"""Bytes into text, in the order that a browser trusts: the user, a byte-order mark, HTTP, the page, a guess."""

import codecs
import re
from typing import NamedTuple

import webencodings

from loader.errors import SourceError, UsageError

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16le"),
    (codecs.BOM_UTF16_BE, "utf-16be"),
)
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
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_HIRAGANA = re.compile("[\u3041-\u3096]")
_MARKUP = re.compile(r"<(?:!doctype|html|head|body|table|div|meta|p|h1)\b", re.I)
# Comments and scripts are matched so that a label inside one is passed over.
_META = re.compile(rb"<(?:!--.*?(?:-->|\Z)|script\b.*?(?:</script|\Z)|(meta[\s/][^<>]*)>)", re.I | re.S)
_ATTRIBUTE = re.compile(rb"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_CHARSET = re.compile(rb"""charset\s*=\s*["']?\s*([\w:.-]+)""", re.I)
_XML_LABEL = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding\s*=\s*["']([\w:.-]+)""")
# Browsers decode these with the larger set that grew from each.
_SUPERSETS = {"gbk": "gb18030", "big5": "big5hkscs", "shift_jis": "cp932", "euc-kr": "cp949"}
_GUESSES = ("gb18030", "big5", "cp932", "euc_jp", "cp949", "cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874")
# Python leaves five bytes of windows-1252 undefined; browsers do not.
_WINDOWS_1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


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


def decode(content: bytes, *, forced: str | None = None, http: str | None = None) -> Decoded:
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            raise SourceError(f"this is {kind}, not a web page; save the page as HTML")
    try:
        as_utf8 = content.decode()
    except UnicodeDecodeError:
        as_utf8 = None
    encoding, basis = _choose(content, forced, http, as_utf8 is not None)
    doubt = None
    try:
        text = as_utf8 if as_utf8 is not None and encoding == "utf-8" else _decode(content, encoding, "strict")
    except UnicodeError:
        text = _decode(content, encoding, "replace")
        doubt = (
            f"some bytes are not {encoding} (chosen by {basis}) and read as \ufffd; name the right one with --encoding"
        )
    if encoding == "windows-1252" and not forced and not content.isascii() and _is_utf8(content):
        doubt = f"read as {encoding} (chosen by {basis}), but it looks like UTF-8; if so, use --encoding utf-8"
    start = text[:4096]
    if not _MARKUP.search(start) and len(_CONTROLS.findall(start)) * 50 > len(start):
        raise SourceError("this is a binary file, not a web page; save the page as HTML")
    return Decoded(text.removeprefix("\ufeff"), encoding, basis, doubt)


def _choose(content: bytes, forced: str | None, http: str | None, is_utf8: bool) -> tuple[str, str]:
    marked = next((name for mark, name in _BOMS if content.startswith(mark)), None)
    if forced:
        name = check_encoding(forced)
        # "utf-16" leaves the byte order to the mark.
        return (marked if marked == "utf-16be" and name == "utf-16le" else name), "--encoding"
    if marked:
        return marked, "its byte-order mark"
    if http and (sent := _web_name(http)):
        return sent, "the HTTP header"
    if wide := _unmarked_utf16(content[:1024]):
        return wide, "detection"
    if label := _label(content):
        return label, "the page's label"
    if is_utf8 or _is_utf8(content):
        return "utf-8", "being valid UTF-8"
    return _guess(content), "detection"


def _web_name(label: str) -> str | None:
    found = webencodings.lookup(label) if label.isascii() else None
    return str(found.name) if found and found.name != "replacement" else None


def _label(content: bytes) -> str | None:
    labels = (_meta_label(found[1]) for found in _META.finditer(content) if found[1])
    name = next(filter(None, labels), None) if b"charset" in content.lower() else None
    if not name and (declaration := _XML_LABEL.match(content)):
        name = _web_name(declaration[1].decode("ascii"))
    # A label that could be read as ASCII is not in UTF-16, whatever it says.
    return {"utf-16le": "utf-8", "utf-16be": "utf-8", "x-user-defined": "windows-1252"}.get(name or "", name)


def _meta_label(tag: bytes) -> str | None:
    attributes = {name.lower(): b"".join(value) for name, *value in _ATTRIBUTE.findall(tag)}
    if b"charset" in attributes or attributes.get(b"http-equiv", b"").lower() == b"content-type":
        found = _CHARSET.search(tag)
        return _web_name(found[1].decode("ascii")) if found else None
    return None


def _unmarked_utf16(start: bytes) -> str | None:
    if b"\0" not in start:
        return None
    name = "utf-16be" if start[::2].count(0) > start[1::2].count(0) else "utf-16le"
    return name if _MARKUP.search(start.decode(name, "ignore")) else None


def _is_utf8(content: bytes) -> bool:
    try:
        # Not final: a download cut in the middle of a character is still UTF-8.
        codecs.getincrementaldecoder("utf-8")().decode(content, final=False)
    except UnicodeDecodeError:
        return False
    return True


def _guess(content: bytes) -> str:
    """Western text has its accents one or two at a time; only long runs of high bytes are worth a detector."""
    runs = re.findall(rb"[\x80-\x9f\xa1-\xff]+", content)
    as_utf8 = content.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd")
    if sum(not character.isascii() for character in as_utf8) > 10 * broken:
        return "utf-8"
    if 3 * sum(len(run) for run in runs if len(run) > 2) < sum(map(len, runs)):
        return "windows-1252"
    from charset_normalizer import from_bytes

    prose = b" ".join(re.findall(rb"[^<>\x80-\xff]{0,40}[\x80-\xff][^<>]*", content[:200_000]))
    matches = list(from_bytes(prose, cp_isolation=list(_GUESSES)))
    if not matches:
        return "windows-1252"
    for match in matches:
        if match.encoding in ("cp932", "euc_jp") and 4 * len(_HIRAGANA.findall(str(match))) > sum(map(len, runs)) / 2:
            return "shift_jis" if match.encoding == "cp932" else "euc-jp"
    # Short Chinese text is valid in several encodings, but in the wrong ones it is not made of common characters.
    if any(match.encoding == "gb18030" for match in matches) and _common_chinese(prose):
        return "gb18030"
    return _web_name(matches[0].encoding.replace("_", "-")) or matches[0].encoding


def _common_chinese(content: bytes) -> bool:
    leads = [pair[0] for pair in re.findall(rb"[\x81-\xfe].", content, re.S)]
    common = sum(0xB0 <= lead <= 0xD7 or lead in (0xA1, 0xA3) for lead in leads)
    # Korean shares the lower half of this range and never reaches the upper.
    return common >= 0.9 * len(leads) and any(0xC9 <= lead <= 0xD7 for lead in leads)


def _decode(content: bytes, encoding: str, errors: str) -> str:
    if encoding == "windows-1252":
        return content.decode("latin-1").translate(_WINDOWS_1252)
    web = webencodings.lookup(encoding)
    codec = codecs.lookup(_SUPERSETS[encoding]) if encoding in _SUPERSETS else web and web.codec_info
    return str((codec or codecs.lookup(encoding)).decode(content, errors)[0])
