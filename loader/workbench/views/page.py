"""The Page view: a page, its tables, and the objects that come of it."""

import json
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from starlette.responses import HTMLResponse

import loader
from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.errors import Refusal
from loader.workbench.guards import PAGE_POLICY
from loader.workbench.views.texts import PAGE_SIZE, is_number, paged, sought, text_of
from loader.workbench.views.wording import in_screen_words

_MARKS = Path(__file__).parents[1] / "static" / "css" / "marks.css"
_MOST_SOURCE = 1_000_000  # characters
_MOST_TITLES, _MOST_LABELS = 12, 60


def open_page(bench: Bench, location: str) -> dict[str, Any]:
    return {"page": bench.pages.open(location)}


def upload(bench: Bench, name: str, content: bytes) -> dict[str, Any]:
    return {"page": bench.pages.upload(name, content)}


def close_page(bench: Bench, page: str) -> dict[str, Any]:
    bench.pages.close(page)
    return {}


def folder(bench: Bench, path: str) -> dict[str, Any]:
    if "\0" in path:
        raise Refusal("this is no folder's name")
    return bench.pages.folder(path)


def page(bench: Bench, page: str, again: bool = False) -> dict[str, Any]:
    fetched, view = bench.view(page, again=again)
    model = bench.changes.now.model
    tables = [
        one | {"titles": [title for title in one.get("titles", ()) if title["text"]][:_MOST_TITLES]}
        for one in view.tables
    ]
    labels = list(view.labels().items())[:_MOST_LABELS] if model else []
    if labels and not any(one["class"] or one["number"] == "page" for one in tables):
        reason = "too few of its labels are terms for it to be a record"
        tables.append({"number": "page", "kind": "record", "class": None, "columns": [], "reason": reason})
    return {
        "name": fetched.name,
        "shown": bench.project.shown(fetched.html.name),
        "is_open": bench.pages.is_open(fetched.name),
        "digest": fetched.html.digest,
        "title": view.title,
        "encoding": view.encoding,
        "tables": tables,
        "labels": [{"label": label, "sample": text_of(text)} for label, text in labels],
        "attributes": {name: view.attributes(name) for name in (model.entities if model else ())},
    }


def findings(bench: Bench, page: str) -> dict[str, Any]:
    extraction = bench.view(page)[1].extraction
    return {
        "objects": Counter(one.entity for one in extraction.objects),
        "rejects": len(extraction.rejects),
        "warnings": [one._asdict() for one in extraction.notices],
    }


def frame(bench: Bench, page: str, spot: str = "") -> HTMLResponse:
    try:
        drawn = bench.view(page)[1].draw(spot=_spot(spot), addresses=True).html
    except loader.OntoloadError as error:
        drawn = f"<!DOCTYPE html><p data-ol-gap>{escape(in_screen_words(str(error)))}</p>"
    html = f"{drawn}<style>{_MARKS.read_text(encoding='utf-8')}</style>"
    return HTMLResponse(html.encode(errors="replace"), headers={"Content-Security-Policy": PAGE_POLICY})


def _spot(text: str) -> tools.Spot | None:
    try:
        return tools.Spot(**json.loads(text)) if text else None
    except (ValueError, TypeError):
        raise Refusal("this is no place in a page") from None


def source(bench: Bench, page: str) -> dict[str, Any]:
    text = bench.view(page)[1].text
    return {"text": text[:_MOST_SOURCE], "left_out": max(0, len(text) - _MOST_SOURCE)}


def objects(bench: Bench, page: str, name: str, offset: int = 0) -> dict[str, Any]:
    model = bench.changes.model()
    every = [one for one in bench.view(page)[1].extraction.objects if one.entity == name]
    filled = {member for one in every for member in (*one.values, *one.links)}
    columns = [member for member in model.entities[name].members if member in filled] if every else []
    shown, place = paged(every, offset)
    rows = [[list(_values(one, member, model)) for member in columns] for one in shown]
    return place | {"columns": columns, "rows": rows, "tables": [one.table for one in shown]}


def records(bench: Bench, page: str, table: str, offset: int = 0, around: int | None = None) -> dict[str, Any]:
    """With `around`, the page of records that has that one."""
    every = bench.view(page)[1].records(table)
    offset = next((at // PAGE_SIZE * PAGE_SIZE for at, one in enumerate(every) if one.number == around), offset)
    shown, place = paged(every, offset)
    return place | {"rows": [one._asdict() | {"texts": list(map(text_of, one.texts))} for one in shown]}


def rejects(bench: Bench, page: str, offset: int = 0) -> dict[str, Any]:
    shown, place = paged(bench.view(page)[1].extraction.rejects, offset)
    return place | {"rows": [one._asdict() | {"raw": text_of(one.raw)} for one in shown]}


def _values(found: tools.SemanticObject, member: str, model: loader.Model) -> Iterator[dict[str, Any]]:
    """A related object is shown by its name."""
    for other in found.links.get(member, ()):
        entity = model.entities[other.entity]
        names = (name for name in (entity.naming, *entity.key, *other.values) if name in other.values)
        yield from _values(other, next(names, None) or next(iter(other.links), ""), model)
    given = found.values.get(member, [])
    for fact in given if isinstance(given, list) else [given]:
        spot = {
            "table": fact.table or found.table,
            "row": fact.row,
            "column": fact.column,
            "raw": sought(fact.raw),
            "record": found.row,
        }
        yield {"text": text_of(fact.value), "number": is_number(fact.value), "evidence": fact.evidence, "spot": spot}
