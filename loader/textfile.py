"""Read a user's text file: UTF-8, or what its byte-order mark says. A guess at any other would garble names unseen."""

import re
from pathlib import Path

from loader.errors import OntoloadError

_BINARY = re.compile(b"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_TOML_SLIPS = {
    r"^\s*```": "Remove the ``` lines of Markdown",
    r"(?![ \t])[\s\u200b\ufeff]": "That line has a no-break or invisible space, so type it again",
    r"[=\[,]\s*[“”„‘’]": "Use straight quotes, not curly ones",
    r'"[^"]*\\': "Put a Windows path or a pattern in single quotes",
}
_SAVE_AGAIN = 'save it as UTF-8 (in Excel, as "CSV UTF-8")'


def read_text(path: str | Path, error: type[OntoloadError]) -> str:
    """The file's text, with no byte-order mark and with plain line ends. A file that has none raises `error`."""
    name = str(path)
    if Path(path).is_dir():
        raise error("this is a folder; name a file in it", name)
    try:
        data = Path(path).read_bytes()
    except FileNotFoundError:
        raise error("there is no such file; check the path", name) from None
    except OSError as fault:
        raise error(f"the file cannot be read: {fault.strerror}", name) from None
    return decode(data, name, error)


def decode(data: bytes, name: str, error: type[OntoloadError]) -> str:
    encoding = _marked(data)
    if encoding == "utf-8" and _BINARY.search(data):
        raise error(f"this is a binary file, or UTF-16 with no byte-order mark; unpack it, or {_SAVE_AGAIN}", name)
    try:
        text = _with_plain_lines(data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeDecodeError as fault:
        line = _with_plain_lines(data[: fault.start].decode(encoding)).count("\n") + 1
        raise error(f"this line is not {encoding.upper()}; {_SAVE_AGAIN}", name, line) from None
    return text.removesuffix("\x1a")  # Old DOS editors end a file with Ctrl-Z.


def toml_fault(text: str, fault: Exception) -> str:
    """tomllib names a place, where what was pasted or typed often looks right."""
    place = re.search(r"at line (\d+)", str(fault))
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    cause = next((f". {cause}" for sign, cause in _TOML_SLIPS.items() if re.search(sign, line)), "")
    return f"this is not valid TOML: {fault}{cause}"


def _marked(data: bytes) -> str:
    # UTF-32 comes first, since one of its marks starts as UTF-16's does.
    wide = ("utf-32le", "utf-32be", "utf-16le", "utf-16be")
    return next((encoding for encoding in wide if data.startswith("\ufeff".encode(encoding))), "utf-8")


def _with_plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
