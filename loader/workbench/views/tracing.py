"""The way back from a stored value to its cell."""

from contextlib import suppress
from typing import Any

import loader
from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.errors import Outside, Stale
from loader.workbench.views.texts import spot_of, text_of

_MOST_ORIGINS = 200
_IN_SQLITE = {"true": "1", "false": "0"}


def origins(bench: Bench, table: str, row: int, column: str, item: str | None = None) -> dict[str, Any]:
    """The winner first. `item` picks one value of a collection."""
    db = bench.project.database()
    found = db.origins(table, row, column)
    if item is not None:
        exact = [one for one in found if text_of(one.value) == item]
        found = exact or [one for one in found if _is_same_number(one.value, item)]
    shown = found[:_MOST_ORIGINS]
    labels = db.labels(table, column, [int(one.value) for one in shown if one.value.isdecimal()])
    return {"origins": [_origin(bench, one, labels) for one in shown], "left_out": len(found) - len(shown)}


def standing(
    bench: Bench, table: str, row: int, column: str, page: str, snapshot: str | None, spot: dict[str, Any]
) -> dict[str, Any]:
    """Whether a page is still as it was loaded, and what has become of the value's own record there."""
    db, model = bench.project.database(), bench.changes.now.model
    try:
        fetched, view = bench.view(page, again=True)
    except (loader.SourceError, Outside) as error:
        return {"state": "outside" if isinstance(error, Outside) else "gone", "reason": error.message}
    said = db.origins(table, row, column)
    origin = next((one for one in said if (one.source, one.snapshot, spot_of(one)) == (page, snapshot, spot)), None)
    if origin is None:
        raise Stale("A load has changed this value's sources. Open the table again.")
    is_same = fetched.html.digest == origin.digest
    # A table's cell keeps its place under any model. A list's label and records may change with what is taught.
    if is_same and not origin.kept and origin.column is not None:
        record, now = "same", origin
    elif model:
        found = db.find(table, row, column, origin, fetched, model)
        record, now = found.state, found.now or origin
    else:
        record, now = "unknown", origin
    if record == "unknown" and is_same and not origin.kept:
        record = "same"
    place = spot_of(now) if record in ("same", "differs") else None
    return {
        "state": "same" if is_same else "changed",
        "record": record,
        "spot": place,
        "found": place is not None and view.draw(spot=tools.Spot(**place)).found,
    }


def _origin(bench: Bench, one: tools.Origin, labels: dict[int, str]) -> dict[str, Any]:
    return {
        "page": one.source,
        "shown": bench.project.shown(one.source),
        "snapshot": one.snapshot,
        "value": text_of(labels.get(int(one.value), one.value) if labels else one.value),
        "evidence": one.evidence,
        "stored": one.stored,
        "kept": one.kept,
        "spot": spot_of(one),
    }


def _is_same_number(canonical: str, shown: str) -> bool:
    with suppress(ValueError):
        return float(_IN_SQLITE.get(canonical, canonical)) == float(shown)
    return False
