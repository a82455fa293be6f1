"""The pages in a WARC file (ISO 28500).

The framing is read here because warcio passes over truncated records and corrupt bodies in silence.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple

from loader.errors import SourceError
from loader.sources.content_encoding import decoded
from loader.sources.formats import charset, is_json_type, is_page, may_be_page, starts_as_json
from loader.sources.streams import CHUNK, as_file, chunks, failing, peek

_MOST_HEADERS = 1000
_CHUNK_SIZE = re.compile(rb"([0-9a-fA-F]{1,8})[ \t]*(;[^\n]*)?\r?\n")
_CUT_SHORT = "the crawler recorded only part of this page; fetch it again"
_UNCHANGED = "the crawler recorded only that it is unchanged; name the crawl that holds it"


@dataclass(frozen=True)
class Capture:
    """A page in a WARC file. Its content must be read, or left, before the next is asked for."""

    offset: int  # of its record
    url: str
    charset: str | None
    content: Iterable[bytes]


class Gap(NamedTuple):
    """An address that the crawler asked for, and recorded no page of."""

    url: str
    reason: str
    unchanged: bool = False


def captures(file: IO[bytes]) -> Iterator[Capture | Gap]:
    """The records that are pages or JSON, or might have been. A break in the framing raises EOFError."""
    unanswered: dict[str, None] = {}
    answered = ""  # some crawlers write the request after its response
    while line := file.readline(CHUNK):
        if not line.strip():
            continue
        offset = file.tell() - len(line)
        record = _headers(file) if line.startswith(b"WARC/") else {}
        if not re.fullmatch("[0-9]{1,18}", record.get("content-length", "")):
            raise EOFError
        block = _block(file, int(record["content-length"]))
        kind, url = record.get("warc-type"), record.get("warc-target-uri", "").strip("<>")  # wget writes the brackets.
        if kind == "request" and url != answered:
            unanswered[url] = None
        elif kind in ("response", "resource", "revisit") and url:
            answered = url
            unanswered.pop(url, None)
            if capture := _capture(offset, url, record, block):
                yield capture
        for _ in block:
            pass
    yield from (Gap(url, "the crawler got no answer") for url in unanswered)


def _headers(file: IO[bytes]) -> dict[str, str]:
    headers: dict[str, str] = {}
    name = ""
    for _ in range(_MOST_HEADERS):
        line = file.readline(CHUNK).decode(errors="replace")
        if not line.strip():
            break
        if line[0] in " \t" and name:
            headers[name] += f" {line.strip()}"
        else:
            name = line.partition(":")[0].strip().lower()
            headers[name] = line.partition(":")[2].strip()
    return headers


def _block(file: IO[bytes], size: int) -> Iterator[bytes]:
    yield from _exactly(file, size, EOFError())
    if file.readline(CHUNK).strip():  # The stated length was wrong.
        raise EOFError


def _exactly(file: IO[bytes], size: int, fault: Exception) -> Iterator[bytes]:
    while size:
        if not (piece := file.read(min(size, CHUNK))):
            raise fault
        size -= len(piece)
        yield piece


def _capture(offset: int, url: str, record: dict[str, str], block: Iterator[bytes]) -> Capture | Gap | None:
    head, content = peek(block)
    is_revisit = record["warc-type"] == "revisit"
    headers = {"content-type": "" if is_revisit else record.get("content-type", "")}
    if record["warc-type"] != "resource" and head.startswith(b"HTTP/"):
        response = as_file(content)
        status = b"".join(response.readline(CHUNK).split()[1:2]).decode(errors="replace")[:3]
        headers = _headers(response)
        if status == "304":
            return Gap(url, _UNCHANGED, unchanged=True)
        if status not in ("200", "203"):
            has_moved = status in ("301", "308") and _last_part(url) == _last_part(headers.get("location", "?"))
            return None if has_moved else Gap(url, f"the crawler got HTTP {status}")
        content = _body(response, headers)
    kind = headers.get("content-type", "")
    if not (may_be_page(kind) or is_json_type(kind)):
        return None
    if is_revisit:
        return Gap(url, _UNCHANGED, unchanged=True)
    if not is_page(kind, b""):
        try:
            head, content = peek(content)
        except SourceError:  # Nothing says that it was a page.
            return Gap(url, _CUT_SHORT)
        # A crawl's JSON of a vague type is a source map or the like, which nobody asked for.
        is_data = is_json_type(kind) and starts_as_json(head)
        if not is_data and not is_page(kind, head):
            return Gap(url, "the crawler got something that is not a page")
    whole = "warc-truncated" not in record and "warc-segment-number" not in record
    return Capture(offset, url, charset(kind), content if whole else failing(SourceError(_CUT_SHORT)))


def _last_part(url: str) -> str:
    """What a move to https, to another host or to another folder leaves as it was."""
    return url.rstrip("/").rpartition("/")[2]


def _body(response: IO[bytes], headers: dict[str, str]) -> Iterator[bytes]:
    head, body = peek(chunks(response))
    coding = headers.get("content-encoding", "")
    # Some crawlers store the body unchunked and keep the header.
    if "chunked" in headers.get("transfer-encoding", "").lower():
        body = _unchunked(as_file(body)) if _CHUNK_SIZE.match(head) else body
    elif re.fullmatch("[0-9]{1,18}", length := headers.get("content-length", "")) and not coding:
        body = _at_least(body, int(length))
    yield from decoded(body, coding)


def _at_least(body: Iterable[bytes], size: int) -> Iterator[bytes]:
    for piece in body:
        size -= len(piece)
        yield piece
    if size > 0:
        raise SourceError(_CUT_SHORT)


def _unchunked(body: IO[bytes]) -> Iterator[bytes]:
    while line := _CHUNK_SIZE.fullmatch(body.readline(CHUNK)):
        if not (size := int(line[1], 16)):
            return
        yield from _exactly(body, size, SourceError(_CUT_SHORT))
        body.readline(CHUNK)
    raise SourceError(_CUT_SHORT)
