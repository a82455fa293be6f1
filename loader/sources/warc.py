"""The pages in a WARC file (ISO 28500).

The framing is read here because warcio passes over truncated records and corrupt bodies in silence.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO

from loader.errors import SourceError
from loader.sources.content_encoding import decoded
from loader.sources.formats import charset, is_json_type, is_page, may_be_page, starts_as_json
from loader.sources.streams import CHUNK, as_file, chunks, failing, peek

_MOST_HEADERS = 1000
_SUCCESS = re.compile(rb"HTTP/\S+ +20[03]\b")
_CHUNK_SIZE = re.compile(rb"([0-9a-fA-F]{1,8})[ \t]*(;[^\n]*)?\r?\n")
_CUT_SHORT = "the crawler recorded only part of this page; fetch it again"


@dataclass(frozen=True)
class Capture:
    """A page in a WARC file. Its content must be read, or left, before the next is asked for."""

    offset: int  # of its record
    url: str
    charset: str | None
    content: Iterable[bytes]


def captures(file: IO[bytes]) -> Iterator[Capture]:
    """The successful responses and the resources that are pages or JSON. A break in the framing raises EOFError."""
    while line := file.readline(CHUNK):
        if not line.strip():
            continue
        offset = file.tell() - len(line)
        record = _headers(file) if line.startswith(b"WARC/") else {}
        if not re.fullmatch("[0-9]{1,18}", record.get("content-length", "")):
            raise EOFError
        block = _block(file, int(record["content-length"]))
        if record.get("warc-type") in ("response", "resource") and (capture := _capture(offset, record, block)):
            yield capture
        for _ in block:
            pass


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


def _capture(offset: int, record: dict[str, str], block: Iterator[bytes]) -> Capture | None:
    url = record.get("warc-target-uri", "").strip("<>")  # wget writes the brackets.
    head, content = peek(block)
    headers = {"content-type": record.get("content-type", "")}
    if record["warc-type"] == "response" and head.startswith(b"HTTP/"):
        response = as_file(content)
        if not _SUCCESS.match(response.readline(CHUNK)):
            return None
        headers = _headers(response)
        content = _body(response, headers)
    kind = headers.get("content-type", "")
    if not url or not (may_be_page(kind) or is_json_type(kind)):
        return None
    if not is_page(kind, b""):
        try:
            head, content = peek(content)
        except SourceError:  # Nothing says that it was a page.
            return None
        # A crawl's JSON of a vague type is a source map or the like, which nobody asked for.
        is_data = is_json_type(kind) and starts_as_json(head)
        if not is_data and not is_page(kind, head):
            return None
    whole = "warc-truncated" not in record and "warc-segment-number" not in record
    return Capture(offset, url, charset(kind), content if whole else failing(SourceError(_CUT_SHORT)))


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
