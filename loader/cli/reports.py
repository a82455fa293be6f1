"""Results as text for a person to read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from io import StringIO
from typing import TYPE_CHECKING, Any

from loader.export import printable, write_rows
from loader.export.text import to_json

if TYPE_CHECKING:
    from loader import Health

_OUTCOMES = ("seen", "loaded", "skipped", "rejected", "failed")
_ROWS_SHOWN = 5
_CELL_SHOWN = 40
_EMPTY_SHOWN = 8
_NAMED = 3
_LIST_ENDINGS = (".csv", ".tsv", ".txt")

Data = Mapping[str, Any]


def inferences(subclasses: Sequence[tuple[str, str]]) -> Iterator[str]:
    yield ""
    yield f"The ontology is consistent. Inferred subclasses: {len(subclasses) or 'none'}."
    # An IRI in a careless file may hold a line break.
    yield from ("  " + " ".join(f"<{lower}> is a subclass of <{upper}>".split()) for lower, upper in subclasses)


def summary(counts: Data, verbose: bool = False) -> Iterator[str]:
    """From the same counts that --json prints."""
    sources, rows = counts["sources"], counts["rows"]
    lines = {
        "": {outcome: outcome for outcome in _OUTCOMES},
        "sources": {**sources, "skipped": sources["unchanged"]},
        "tables": counts["tables"],
        "rows": rows,
    }
    for name, line in lines.items():
        yield (f"{name:7}" + "".join(f"{line.get(outcome, ''):>10}" for outcome in _OUTCOMES)).rstrip()
    yield ""
    if sources["unchanged"]:
        yield f"sources skipped: {sources['unchanged']} unchanged (--force reads them again)"
    if degraded := [printable(one["source"]) for one in counts["degraded"]]:
        more = f" and {len(degraded) - _NAMED} more" if len(degraded) > _NAMED else ""
        yield f"sources degraded: {', '.join(degraded[:_NAMED])}{more} (`ontoload status` says why)"
    yield from empty_sources(counts)
    for name, reasons in counts["reasons"].items():
        if reasons:
            yield f"{name.replace('_', ' ')}: " + ", ".join(f"{count} {reason}" for reason, count in reasons.items())
    yield from changes(counts["changes"], counts["dry_run"])
    if counts["conflicts"]:
        yield f"conflicts: {counts['conflicts']} (see ontoload_conflicts)"
    if (rows["rejected"] or counts["cells"]["rejected"]) and not counts["dry_run"]:
        yield "Each reject is in ontoload_rejects, with its place and reason."
    yield from empty_attributes(counts, verbose)


def status(sources: Sequence["Health"], verbose: bool) -> Iterator[str]:
    """Those that are not well, the worst first; then the warnings; then the counts."""
    states = ("failed", "degraded", "unseen", "ok")
    for one in sorted(sources, key=lambda one: states.index(one.state)):
        if verbose or one.state != "ok":
            before = "" if one.previous_records in (None, one.records) else f" ({one.previous_records} before)"
            well = f"last well {one.last_ok_at:%Y-%m-%d %H:%M} UTC" if one.last_ok_at else "never well"
            yield printable(f"{one.state:9}{one.source}: {one.records} records{before}, {well}")
            if one.reason:
                yield printable(f"{'':9}{one.reason}")
    counts: Counter[str] = Counter()
    for one in sources:
        for code, message in one.warnings:
            if message not in (one.reason or ""):
                counts[code] += 1
                if verbose or counts[code] <= _ROWS_SHOWN:
                    yield printable(f"warning  {one.source}: {message}")
    for code, count in counts.items():
        if count > _ROWS_SHOWN and not verbose:
            yield f"warning  {count - _ROWS_SHOWN} more of the kind {code!r}; --verbose shows them all"
    tally = Counter[str](one.state for one in sources)
    yield "sources: " + (", ".join(f"{tally[state]} {state}" for state in reversed(states) if tally[state]) or "none")


def health_data(health: "Health") -> Data:
    data = {name: value.isoformat() if isinstance(value, datetime) else value for name, value in vars(health).items()}
    return data | {"warnings": [{"code": code, "message": message} for code, message in health.warnings]}


def changes(by_table: Mapping[str, Mapping[str, int]], dry_run: bool) -> Iterator[str]:
    for table, counts in by_table.items():
        yield f"{table}: " + ", ".join(f"{count} {what}" for what, count in counts.items())
    if not by_table:
        yield "No row changed."
    if dry_run:
        yield "This was a dry run: nothing was stored."


def empty_sources(counts: Data) -> Iterator[str]:
    """Among others that gave objects; `nothing_matched` speaks where none did."""
    count, first = counts["empty"]["sources"], counts["empty"]["first"]
    if count and counts["objects"]:
        more = f" and {count - len(first)} more" if count > len(first) else ""
        yield f"sources with no object: {', '.join(first)}{more} (`ontoload explain` says why)"


def empty_attributes(counts: Data, verbose: bool) -> Iterator[str]:
    entries = counts["empty_attributes"]
    shown = entries if verbose else entries[:_EMPTY_SHOWN]
    if entries:
        yield "attributes with no value in any record:"
    for entry in shown:
        # A line break in a page's text or a file's name must not start a line of its own.
        yield printable(f"  {entry['class']}.{entry['attribute']}: {_nearest(entry['nearest'])}")
    if len(entries) > len(shown):
        yield f"  and {len(entries) - len(shown)} more; --verbose shows them all"


def _nearest(miss: Data | None) -> str:
    if miss is None:
        return "nothing came near"
    what = f"{miss['kind']} {miss['label']!r}" if miss["label"] else f"a {miss['kind']}"
    sample = f" ({_short(miss['sample'])!r})" if miss["sample"] else ""
    table = miss["table"]
    part = "" if table == "page" else f", table {table}" if table[:1].isdigit() else f", {table}"
    return f"nearest is {what}{sample} in {miss['source']}{part}: {miss['reason']}; {miss['fix']}"


def nothing_matched(counts: Data, named: Sequence[str]) -> Iterator[str]:
    if counts["sources"]["loaded"] and not counts["objects"] and not counts["rows"]["rejected"]:
        if counts["nearest"]:
            yield "warning: nothing matched the schema. What came nearest:"
            yield from (f"  {why}" for why in counts["nearest"])
        else:
            yield "warning: nothing matched the schema: no header is a term, and no cell shows a concept."
        yield "`ontoload tables` shows what a page holds, and `ontoload explain` each decision."
        if lists := [name for name in named if name.lower().endswith(_LIST_ENDINGS) and "://" not in name]:
            yield f"{lists[0]} was read as an HTML page. If it lists sources, give it with --from-list."


def tables(page: Data) -> Iterator[str]:
    yield f"{page['source']}: {len(page['tables'])} tables, {page['encoding']}"
    for table in page["tables"]:
        rows = table["rows"]
        size = f", {len(rows)} records, read as {table['shape']}" if table["shape"] else ""
        yield f"\ntable {table['number']}: {table['kind']}{', hidden' * table['hidden']}{size}"
        if table["titles"]:
            yield f"  titles: {' > '.join(table['titles'])}"
        if rows:
            width = max(map(len, [table["headers"], *rows[:_ROWS_SHOWN]]))
            headers, *shown = (
                [_short(text) for text in row] + [""] * (width - len(row))
                for row in (table["headers"], *rows[:_ROWS_SHOWN])
            )
            text = StringIO()
            write_rows(headers, shown, "table", text)
            lines = text.getvalue().splitlines()[: 2 + len(shown)]
            yield from (f"  {line}" for line in lines[0 if table["headers"] else 2 :])
            if len(rows) > _ROWS_SHOWN:
                yield f"  and {len(rows) - _ROWS_SHOWN} more; --json prints them all"


def explanation(page: Data) -> Iterator[str]:
    yield f"{page['source']}: {page['objects']} objects; {page['encoding']}, by {page['encoding_basis']}"
    for table in page["tables"]:
        for block in (table, *table.get("further_blocks", ())):
            yield from _block(table["number"], block)
    for reject in page["rejects"]:
        place = f"table {reject['table']}" + (f", row {reject['row']}" if reject["row"] is not None else "")
        yield f"\nrejected {_short(reject['raw'])!r} in {place}: {reject['reason']}"


def _block(number: str, block: Data) -> Iterator[str]:
    name = f"table {number}" if number[0].isdigit() else number
    if not block.get("class") or block.get("read_with"):
        yield f"\n{name}: {'' if block.get('read_with') else 'passed over: '}{block['reason']}"
    else:
        classes = " or ".join(block["by_keywords"]) + ", by keywords" if block["by_keywords"] else block["class"]
        support = f"support {block['support']} ({block['needed']} needed)"
        yield f"\n{name}: {classes}; {block['records']} records, read as {block['shape']}; {support}"
    if rule := block.get("rule"):
        yield f"  by rule {rule['id']}, taught on {rule['taught_on']}" + "".join(f"; {one}" for one in rule["doubts"])
    if wrapper := block.get("wrapper"):
        cut = [f"{key} = {to_json(value)}" for key, value in wrapper.items() if key not in ("name", "fields")]
        yield f"  by wrapper {wrapper['name']}: {', '.join(cut) or 'the page is one record'}"
    yield from (f"  {one['score']:+.2f} {one['reason']}" for one in block.get("evidence", ()))
    for title in block.get("titles", ()):
        gives = ", ".join(f"{name} = {value or 'none, for it has several'}" for name, value in title["gives"].items())
        if gives or title["kind"] != "note":
            yield f"  {title['kind']} {title['text']!r}{f' gives {gives}' if gives else ''}"
    for column in block["columns"]:
        label = repr(column["header"]) if column["header"] else f"({_short(', '.join(column['sample']))})"
        yield f"  column {column['field']} {label}: {_option(column) if column['attribute'] else 'nothing'}"
        yield from (f"      not {_option(option)}" for option in column.get("runners_up", ()))
    for other in block.get("runners_up", ())[0 if block.get("class") else 1 :]:
        yield f"  not {other['class']} ({other['support']}): {other['reason'] or 'it fits less well'}"


def _option(option: Data) -> str:
    return f"{option['attribute']} ({option['score']:.2f}: {'; '.join(one['reason'] for one in option['evidence'])})"


def _short(text: str) -> str:
    text = text.replace("\n", " / ")
    return text if len(text) <= _CELL_SHOWN else text[: _CELL_SHOWN - 1] + "…"
