"""The page, and its frames, in an MHTML file (RFC 2557)."""

import codecs
import email
from collections.abc import Iterable, Iterator
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message

from loader.errors import SourceError
from loader.sources.formats import is_page
from loader.sources.items import Document
from loader.sources.saved_styles import address, with_styles
from loader.sources.urls import is_web, without_user

_CUT_SHORT = "this MHTML file is cut short; save it again from the browser"


def saved_pages(data: bytes, file: Document) -> Iterator[Document]:
    """The page under the file's own name, then each frame by its number: browsers name frames at random."""
    message = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip())
    parts = [part for part in message.walk() if not part.is_multipart()]
    cut = parts[-1:] if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects) else []
    pages = [part for part in parts if is_page(part.get_content_type(), b"")]
    if not pages:
        raise SourceError("this MHTML file holds no page; save it again from the browser")
    if start := message.get_param("start"):
        pages.sort(key=lambda part: str(part["Content-ID"]).strip("<> ") != str(start).strip("<> "))
    sheets = _sheets(parts)
    if cut and cut[0].get_content_type() == "text/css":
        raise SourceError(_CUT_SHORT)
    for number, part in enumerate(pages):
        if part in cut:
            raise SourceError(_CUT_SHORT)
        content = part.get_payload(decode=True)
        if isinstance(content, bytes) and content.strip():
            frame = f"!frame-{number}" if number else ""
            url = _location(part) or _location(message)
            content = with_styles(content, _written_location(part), sheets)
            charset = part.get_content_charset()
            yield Document(file.name + frame, file.shown + frame, content, url, charset, source=file.source)
        elif not number:
            raise SourceError("the page in this MHTML file is empty; save it again from the browser")


def _sheets(parts: Iterable[Message]) -> dict[str, str]:
    sheets = {}
    for part in parts:
        if part.get_content_type() == "text/css" and isinstance(content := part.get_payload(decode=True), bytes):
            # Chromium writes UTF-8, whatever the sheet's own `@charset` says.
            css = content.decode("utf-8-sig", "replace")
            identifier = str(part["Content-ID"] or "").strip("<> ")
            names = (_written_location(part), identifier and f"cid:{identifier}")
            sheets.update({address(name): css for name in names if name})
    return sheets


def _written_location(part: Message) -> str:
    return "".join(str(part["Content-Location"] or part["Snapshot-Content-Location"] or "").split())


def _location(part: Message) -> str | None:
    url = _written_location(part)
    return without_user(url) if is_web(url) else None
