"""What the database has that wants a look: conflicts, likely duplicates, and the rejects of pages not at hand."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace

import loader
from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.queue.items import Finding
from loader.workbench.queue.of_pages import Rejected, fix, place, reject_findings, shortened
from loader.workbench.views.texts import spot_of

_MOST_ROWS = 100_000


def stored_rejects(bench: Bench, read: Container[str]) -> Iterator[Finding]:
    sql = "SELECT source, code, attribute, reason, raw, page_table, page_row, page_column FROM ontoload_rejects"
    by_source: defaultdict[str, list[Rejected]] = defaultdict(list)
    for source, *reject in bench.project.database().select(sql, limit=_MOST_ROWS).rows:
        if source not in read:
            by_source[source].append(Rejected(*reject))
    for source, rejects in by_source.items():
        yield from reject_findings(bench.project, source, rejects, None)


def conflicts(bench: Bench) -> Iterator[Finding]:
    db = bench.project.database()
    sql = "SELECT table_name, column_name, count(*), min(row_id) FROM ontoload_conflicts GROUP BY 1, 2 ORDER BY 1, 2"
    for table, column, count, row_id in db.select(sql).rows:
        detail = (
            f"Records disagree, as on row {row_id}. Discard the wrong record, or load the better page with a higher"
            " priority. If they are different things, the class needs a longer key."
        )
        finding = Finding("conflict", f"{table}.{column}", f"{table}.{column}", detail, records=count)
        for one in {one.value: one for one in db.origins(table, row_id, column)}.values():
            where = {"table": one.table, "spot": spot_of(one), "text": shortened(one.raw)}
            finding.places.append(place(bench.project, one.source, **where))
        yield finding


def duplicates(bench: Bench, model: loader.Model) -> Iterator[Finding]:
    # A pair stays in the database until the next load.
    said = (one for step in (*bench.changes.saved, *bench.changes.steps) for one in step.corrections)
    settled = {_pair(one) for one in said if isinstance(one, tools.SameObject)}
    for one in bench.project.database().duplicates(model):
        same = one.correction
        assert isinstance(same, tools.SameObject)
        if _pair(same) not in settled:
            finding = Finding(
                "duplicate", _pair(same), " ≈ ".join(one.samples), f"{one.entity}: {one.reason}", records=2
            )
            ways = (same, replace(same, key=same.same_as, same_as=same.key))
            finding.fixes = [fix(f"Keep as “{', '.join(way.same_as)}”", [way]) for way in ways]
            yield finding


def _pair(same: tools.SameObject) -> str:
    return f"{same.name}: {' ≈ '.join(sorted('|'.join(key) for key in (same.key, same.same_as)))}"
