"""Undo HTTP's Content-Encoding a little at a time, so that a cap on size can stop a bomb."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

from loader.errors import SourceError
from loader.sources.formats import is_page, sniff, starts_as_json
from loader.sources.streams import CHUNK, peek

ACCEPTED = "gzip, deflate, br"


class DamagedBody(SourceError):
    """A compressed body is corrupt or ends early."""

    def __init__(self, message: str = "the compressed body is damaged or cut short"):
        super().__init__(message)


def decoded(pieces: Iterable[bytes], content_encoding: str) -> Iterable[bytes]:
    for coding in reversed(content_encoding.lower().replace(",", " ").split()):
        head, pieces = peek(pieces)
        # Servers put charsets in this header, and crawlers keep it over a body that they have decoded.
        if coding in ("gzip", "x-gzip") and sniff(head) == "gzip":
            pieces = _inflated(pieces, 16 + zlib.MAX_WBITS)
        elif not head or is_page("", head) or starts_as_json(head):
            break
        elif coding == "deflate":
            wrapped = head[0] & 15 == 8 and int.from_bytes(head[:2]) % 31 == 0
            pieces = _inflated(pieces, zlib.MAX_WBITS if wrapped else -zlib.MAX_WBITS)
        elif coding == "br":
            pieces = _unbrotlied(pieces)
        elif coding in ("zstd", "compress"):
            raise SourceError(f"the body is compressed with {coding}, which is not read; ask for {ACCEPTED}")
        elif coding in ("gzip", "x-gzip") and b"<" not in head[:8] and not head.lstrip().startswith(b"<"):
            raise DamagedBody
    return pieces


def _inflated(pieces: Iterable[bytes], window: int) -> Iterator[bytes]:
    rest = iter(pieces)
    inflater = zlib.decompressobj(window)
    data = b""
    while True:
        try:
            output = inflater.decompress(data, CHUNK)
        except zlib.error:
            raise DamagedBody from None
        yield output
        data = inflater.unconsumed_tail
        if inflater.eof:
            head, rest = peek(chain([inflater.unused_data], rest))
            if sniff(head) != "gzip":  # Browsers too ignore what trails a whole body.
                return
            inflater, data = zlib.decompressobj(window), b""
        elif not output and not data and not (data := next(filter(None, rest), b"")):
            raise DamagedBody


def _unbrotlied(pieces: Iterable[bytes]) -> Iterator[bytes]:
    import brotli

    decoder = brotli.Decompressor()
    try:
        for piece in pieces:
            yield decoder.process(piece, output_buffer_limit=CHUNK)
            while not decoder.is_finished() and (output := decoder.process(b"", output_buffer_limit=CHUNK)):
                yield output
    except brotli.error:
        raise DamagedBody from None
    if not decoder.is_finished():
        raise DamagedBody
