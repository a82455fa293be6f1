"""The terminal: results, messages, warnings and the progress bar."""

import json
import logging
import re
import sys
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from loader import SourceError
from loader.cli.streams import discard
from loader.export import printable
from loader.objects import Notice
from loader.sources import without_secrets

if TYPE_CHECKING:
    from rich.progress import Progress

_SHOWN_OF_A_KIND = 5
_PASSWORD = re.compile(r"(://[^\s:/@]*:)\S+(?=@)|(\b(?:password|passwd|pwd)=)[^\s&]+", re.I)
# A word that may be a URL, given where a file or an option was expected.
_WITH_PARAMETERS = re.compile(r"(?<!\S)(?=[^\s?@]*[?@])\S*[^\s:;,.'\")]")


def harmless(text: str) -> str:
    """With no password, and nothing that a terminal would obey."""
    hidden = _PASSWORD.sub(lambda found: f"{found[1] or found[2]}***", text)
    hidden = _WITH_PARAMETERS.sub(lambda found: without_secrets(found[0]), hidden)
    return "\n".join(map(printable, hidden.split("\n")))


def say(text: str) -> None:
    """A load goes on when nobody reads its messages any more, as after `2>&1 | head`."""
    try:
        print(harmless(text), file=sys.stderr)
    except OSError:
        discard(sys.stderr)


def json_line(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(data)


def print_lines(lines: Iterable[str]) -> None:
    for text in lines:
        print("\n".join(map(printable, text.split("\n"))))


class _Relay(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"{record.levelname.lower()}: {record.getMessage()}")


class Console:
    """Shows the first warnings of each kind and counts the rest. With a total, it shows a bar."""

    def __init__(self, *, verbose: bool = False, total: int | None = None) -> None:
        self._verbose, self._total = verbose, total
        self._counts: Counter[str] = Counter()
        self._bar: Progress | None = None
        self._done = 0
        self._relay = _Relay()
        self.failed = 0

    def __enter__(self) -> Self:
        logging.getLogger("loader").addHandler(self._relay)
        if self._total is not None:
            from rich import console, progress

            columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "sources", progress.TimeElapsedColumn())
            self._bar = progress.Progress(
                *columns, console=console.Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task("", total=self._total)
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("loader").removeHandler(self._relay)
        if self._bar:
            self._bar.stop()
        for code, count in self._counts.items():
            if count > _SHOWN_OF_A_KIND and not self._verbose:
                say(f"warning: {count - _SHOWN_OF_A_KIND} more of the kind {code!r}; --verbose shows them all")

    def advance(self) -> None:
        self._done += 1
        if self._bar:
            # An archive or a followed link makes more pages than were named.
            self._bar.update(self._bar.task_ids[0], completed=self._done, total=max(self._total or 0, self._done))

    def fail(self, source: str, message: str) -> None:
        self.failed += 1
        say(f"error: {source}: {message}")

    def failure(self, error: SourceError) -> None:
        self.fail(error.file or "", error.message)

    def warn(self, source: str, notices: Iterable[Notice]) -> None:
        for notice in notices:
            self._counts[notice.code] += 1
            if self._verbose or self._counts[notice.code] <= _SHOWN_OF_A_KIND:
                say(f"warning: {source}{f', table {notice.table}' if notice.table else ''}: {notice.message}")
