"""gzip, member by member. The standard library hides where members start, and a WARC file can be entered at each."""

import zlib
from collections import deque
from collections.abc import Iterable, Iterator

from loader.sources.streams import CHUNK

_GZIP = 16 + zlib.MAX_WBITS
_STEP = 1 << 12  # a fault loses all that its step would have given
_REMEMBERED = 1000  # members; nobody reads further ahead


class Gunzip:
    def __init__(self) -> None:
        self._starts: deque[tuple[int, int]] = deque(maxlen=_REMEMBERED)  # in the output, and in the input

    def __call__(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        """Raises EOFError or zlib.error for a file that is cut short or damaged."""
        member, taken, given = None, 0, 0
        for rest in (piece[start : start + _STEP] for piece in pieces for start in range(0, len(piece), _STEP)):
            taken += len(rest)
            while rest:
                if member is None:
                    if not (rest := rest.lstrip(b"\0")):  # padding
                        break
                    self._starts.append((given, taken - len(rest)))
                    member = zlib.decompressobj(_GZIP)
                plain = member.decompress(rest, CHUNK)
                member, rest = (None, member.unused_data) if member.eof else (member, member.unconsumed_tail)
                given += len(plain)
                yield plain
        if member:
            yield member.flush()
            raise EOFError

    def start_of(self, offset: int) -> int | None:
        """Where the member starts that begins at this offset of the output, if one does. Ask in rising order."""
        while self._starts and self._starts[0][0] < offset:
            self._starts.popleft()
        return self._starts[0][1] if self._starts and self._starts[0][0] == offset else None
