"""Exports. Each is written whole before it is sent, so that a failure is an error and not a short file."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import mkstemp
from typing import Any, TextIO, cast

from starlette.background import BackgroundTask
from starlette.responses import FileResponse

import loader
from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.errors import Refusal
from loader.workbench.views import stored


def export_objects(bench: Bench, format: str) -> FileResponse:
    model, pages, options = bench.changes.model(), list(bench.pages.readable().values()), bench.project.options

    def failed(error: loader.SourceError) -> None:
        raise Refusal(f"Nothing was exported, since a page cannot be read. Close it to export the others. {error}")

    read = tools.read_pages(pages, model, options=options, failed=failed)
    return _file(bench, lambda out: tools.write_objects(read, model, cast(Any, format), out))


def export_table(
    bench: Bench, table: str, format: str, search: str = "", order: str | None = None, descending: bool = False
) -> FileResponse:
    sql = bench.project.database().statement(table, search=search, order=order, descending=descending)
    return _rows(bench, sql, format, None)


def export_query(bench: Bench, sql: str, format: str) -> FileResponse:
    return _rows(bench, sql, format, 6 * stored.SQL_SECONDS)


def _rows(bench: Bench, sql: str, format: Any, seconds: float | None) -> FileResponse:
    return _file(bench, lambda out: bench.project.database().write_query(sql, format, out, seconds=seconds))


def _file(bench: Bench, write: Callable[[TextIO], None]) -> FileResponse:
    handle, name = mkstemp(dir=bench.scratch)
    try:
        with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace", newline="") as out:
            write(out)
    except BaseException:
        Path(name).unlink()
        raise
    return FileResponse(name, media_type="application/octet-stream", background=BackgroundTask(Path(name).unlink))
