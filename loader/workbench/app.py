"""From HTTP to the views: each is a plain function of the bench and of what the browser said."""

import inspect
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

import loader
from loader.workbench.bench import Bench
from loader.workbench.errors import Refusal
from loader.workbench.guards import Guard
from loader.workbench.views import (
    cautions,
    command,
    data,
    downloads,
    model,
    page,
    reading,
    review,
    session,
    stored,
    teaching,
    tracing,
)
from loader.workbench.views.wording import worded

_STATIC = Path(__file__).with_name("static")
# Not left to the system, whose registry may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_LARGEST_JSON = 1_000_000

View = Callable[..., Any]
Handler = Callable[[Request], Awaitable[Response]]

# The browser posts JSON to api/NAME.
_POSTED: list[View] = [
    session.state, session.change, session.forget, session.undo, session.save, session.job, session.stop,
    page.open_page, page.close_page, page.folder, page.page, page.source,
    teaching.pointing, teaching.example, teaching.hidden, teaching.teach, teaching.wrapper, teaching.edit_wrapper,
    teaching.effects,
    page.findings, page.objects, page.records, page.rejects,
    model.model, model.concepts, model.draft, model.trial, review.review, review.dismiss,
    data.load, data.last_load, data.withdraw, data.migrate, command.command,
    stored.tables, stored.rows, stored.sql, stored.runs, stored.history, tracing.origins, tracing.standing,
    cautions.keys, cautions.rivals, reading.reading,
    downloads.export_objects, downloads.export_table, downloads.export_query,
]  # fmt: skip


def application(bench: Bench, port: int, token: str) -> ASGIApp:
    files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*") if path.suffix in _TYPES}

    async def static(request: Request) -> Response:
        path = files.get(request.path_params["name"] or "index.html")
        if path is None:
            return _json({"error": "no such file"}, 404)
        # They are many and small, and FileResponse would hand each to a thread several times.
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    routes = [
        *(Route(f"/api/{view.__name__}", _handler(bench, view, _posted), methods=["POST"]) for view in _POSTED),
        Route("/api/upload", _handler(bench, page.upload, _uploaded), methods=["POST"]),
        Route("/frame", _handler(bench, page.frame, _queried)),
        Route("/diagram.svg", _handler(bench, model.diagram, _queried)),
        Route("/{name:path}", static),
    ]
    return Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)]), port, token)


def _handler(bench: Bench, view: View, read: Callable[[Request, Bench], Awaitable[Any]]) -> Handler:
    async def handle(request: Request) -> Response:
        try:
            said = await read(request, bench)
            _check(view, said)
            answer = await run_in_threadpool(lambda: view(bench, **said))
        except loader.OntoloadError as error:
            return _json({"error": bench.project.shown(str(error))}, getattr(error, "status", 400))
        except OSError as error:
            return _json({"error": f"{bench.project.shown(error.filename or 'a file')}: {error.strerror}"}, 400)
        except Exception as error:
            return _json({"error": f"a fault in ontoload; please report it ({error!r})"}, 500)
        return answer if isinstance(answer, Response) else _json(answer)

    return handle


def _check(view: View, said: Any) -> None:
    signature = inspect.signature(view)
    try:
        signature.bind(None, **said)
    except TypeError as error:
        raise Refusal(f"this is not what {view.__name__} takes: {error}") from None
    for name, value in said.items():
        kind = signature.parameters[name].annotation
        if not isinstance(value, getattr(kind, "__origin__", kind)):
            raise Refusal(f"{name} is of the wrong type")


async def _posted(request: Request, _: Bench) -> Any:
    try:
        return json.loads(await _body(request, _LARGEST_JSON) or b"{}")
    except (ValueError, RecursionError):
        raise Refusal("the request is not JSON") from None


async def _uploaded(request: Request, bench: Bench) -> Any:
    return {**request.query_params, "content": await _body(request, bench.project.options.fetch.max_bytes)}


async def _queried(request: Request, _: Bench) -> Any:
    return dict(request.query_params)


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise Refusal(f"it is larger than {most / 1e6:g} MB; for a page, --max-size raises the limit")
    return bytes(body)


def _json(content: Any, status: int = 200) -> Response:
    return Response(json.dumps(worded(content)), status, media_type="application/json")
