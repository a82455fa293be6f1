"""Standard output and error, wherever they lead."""

import io
import os
import sys
from typing import TextIO


def prepare() -> None:
    """Output that is piped does not depend on the machine's locale, and a stream that is closed stops nothing."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123 - it lasts the process
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def discard(stream: TextIO) -> None:
    """After a write has failed: whatever is still buffered would fail again on the way out."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)
