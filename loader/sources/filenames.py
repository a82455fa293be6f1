"""Which files of a folder or an archive are worth reading."""

import re

_PAGE = r"html?|xhtml?|xht|shtml?|mhtml?|mht"
_PACKED = r"gz|bz2|xz"
_WANTED = re.compile(rf"\.(({_PAGE}|warc|tar)(\.({_PACKED}))?|zip|wacz|tgz|tbz2?|txz)$", re.IGNORECASE)
_ARCHIVE = re.compile(rf"\.(zip|wacz|warc|tar|tgz|tbz2?|txz)(\.({_PACKED}))?$", re.IGNORECASE)
_COMPRESSED = re.compile(rf"\.({_PACKED}|zip|wacz|tgz|tbz2?|txz)$", re.IGNORECASE)
# What browsers, by language, add to a saved page's name for the folder of its frames and images.
_ASSETS = re.compile(r"[_.-](files|archivos|arquivos|ficheiros|fichiers|dateien|bestanden|pliki)$", re.IGNORECASE)

EXTENSIONS = ".html, .htm, .xhtml, .mhtml, .warc, .zip or .tar"


def is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name == "__MACOSX"


def is_wanted(name: str) -> bool:
    """Whether a file's name is that of a page or an archive."""
    return bool(_WANTED.search(name))


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def is_compressed(name: str) -> bool:
    return bool(_COMPRESSED.search(name))


def saved_page(folder: str) -> str | None:
    """The name, less its extension, of the page whose assets a folder of this name would hold."""
    suffix = _ASSETS.search(folder)
    return folder[: suffix.start()] if suffix else None


def printable(name: str) -> str:
    """A name with the bytes that are not UTF-8 spelt out, since no database or terminal takes them."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")
