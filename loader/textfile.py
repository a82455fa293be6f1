"""Read a user's text file, however an editor saved it."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from loader.errors import OntoloadError

# UTF-32's marks come first, since one of them starts as UTF-16's does.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_XML_LABEL = re.compile(rb"\s*<\?xml[^>]*?encoding\s*=\s*[\"']([\w.-]+)")
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_HIGH_RUNS = re.compile(rb"[\x80-\xff]+")


def read_text(path: str | Path, error: type[OntoloadError]) -> str:
    """The file's text, with no byte-order mark and with plain line ends. A file that has none raises `error`."""
    name = str(path)
    if Path(path).is_dir():
        raise error("this is a folder; name a file in it", name)
    try:
        text = decode(Path(path).read_bytes())
    except FileNotFoundError:
        raise error("there is no such file; check the path", name) from None
    except UnicodeDecodeError as fault:
        raise error(f"the file starts as {fault.encoding} and then is not; save it again as UTF-8", name) from None
    except OSError as fault:
        raise error(f"the file cannot be read: {fault.strerror}", name) from None
    if _BINARY.search(text):
        raise error("this is a binary file, not text; unpack it, or save it as plain text in UTF-8", name)
    # Old DOS editors end a file with Ctrl-Z.
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    for encoding in (*_unmarked_utf16(data), "utf-8", *_labelled(data)):
        with suppress(UnicodeDecodeError, LookupError):
            return data.decode(encoding)
    return _decode_legacy(data)


def _unmarked_utf16(data: bytes) -> list[str]:
    """ASCII in UTF-16 has a zero in every other byte."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) * 8 <= len(data) or min(even, odd) * 4 > max(even, odd):
        return []
    return ["utf-16-be" if even > odd else "utf-16-le"]


def _labelled(data: bytes) -> list[str]:
    """The encoding that an XML declaration names. One that could be read as ASCII is not UTF-16, whatever it says."""
    label = _XML_LABEL.match(data)
    return [label[1].decode()] if label and not label[1].lower().startswith(b"utf") else []


def _decode_legacy(data: bytes) -> str:
    """Windows-1252 in doubt: accents come singly or in pairs, and only other scripts make longer runs."""
    runs = [len(run) for run in _HIGH_RUNS.findall(data)]
    if 2 * sum(run for run in runs if run > 2) > sum(runs) and b"\0" not in data:
        from charset_normalizer import from_bytes

        if guess := from_bytes(data).best():
            return str(guess)
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        return data.decode("latin-1")
