"""What one page has that wants a look: columns, guesses, near misses, rejects and warnings."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from loader import tools
from loader.workbench.project import Project
from loader.workbench.queue.items import Finding, Json
from loader.workbench.steps import as_json
from loader.workbench.views.texts import text_of

# Warnings that make findings of other kinds.
_TOLD_OTHERWISE = ("near miss", "taken by its cells", "near spelling", "like a term", "nothing found")
_MOST_FIXES = 3
_FOR_NO_HEADER = 0.3  # the score from which more than its type speaks for an attribute
_LONGEST_RAW = 80
_SKIPPED = re.compile(r"skipped (\d+) ").match  # of a warning that is about so many records


class Rejected(NamedTuple):
    """A reject of a page or of the database."""

    code: str
    attribute: str | None
    reason: str
    raw: str
    table: str
    row: int | None
    column: int | None


class ReadPage:
    """What is kept of a page while the others are read."""

    def __init__(self, page: tools.PageReview, project: Project) -> None:
        self.name, self._digest, self._project = page.name, page.digest, project
        self._tables = {table["number"]: table for table in page.tables}
        self._suggestions = page.suggestions
        extraction = page.extraction
        self.records = len(extraction.objects)
        self.counts = Counter(one.entity for one in extraction.objects)
        self.given = {(one.entity, name) for one in extraction.objects for name in (*one.values, *one.links)}
        self._notices = extraction.notices
        self._rejects = [Rejected(*(getattr(one, name) for name in Rejected._fields)) for one in extraction.rejects]

    def findings(self, illness: Finding | None) -> list[Finding]:
        """Less the symptoms of its `illness`: that it gives nothing, a broken wrapper, and a renamed column."""
        by_table: defaultdict[str, list[tools.Suggestion]] = defaultdict(list)
        for suggestion in self._suggestions:
            by_table[suggestion.table or ""].append(suggestion)
        found = [one for table, suggestions in by_table.items() for one in self._of_table(table, suggestions)]
        cures = [one.get("changes") for one in illness.fixes] if illness else []
        found = [finding for finding in found if not any(one["changes"] in cures for one in finding.fixes)]
        found += reject_findings(self._project, self.name, self._rejects, self._as_shown())
        is_discarded = any(table.get("passed_over") for table in self._tables.values())
        if not (self.records or found or illness or is_discarded):
            hints = [notice.message for notice in self._notices if notice.code == "nothing found"]
            detail = hints[0] if hints else "nothing on it fits a class; if it has records, point at one in the page"
            found.append(Finding("empty", "no records", "The page gives no records", detail, self.name))
            found[-1].places.append(self._place())
        told = (*_TOLD_OTHERWISE, "wrapper broken") if illness else _TOLD_OTHERWISE
        warnings = {(one.code, one.table): one.message for one in reversed(self._notices) if one.code not in told}
        return [*found, *(self._warning(code, table, message) for (code, table), message in warnings.items())]

    def lack(self, entity: str, attribute: str) -> Finding:
        detail = f"most other sites give the {attribute} of {entity}; if this one shows it, point at it in the page"
        title, places = f"No record has {attribute}", [self._place()]
        return Finding("missing", f"{entity}.{attribute}", title, detail, self.name, self.counts[entity], (), places)

    def heirs(self, attribute: str) -> list[Json]:
        """A fix for each idle column that may be an attribute under a new header."""
        able = (one for one in self._suggestions if one.kind in ("column", "label") and attribute in dict(one.likely))
        ranked = sorted(able, key=lambda one: -dict(one.likely)[attribute])
        fixes = (fix for one in ranked for fix in self._field_fix(f"{_called(one)} is {attribute}", [one], attribute))
        return list(fixes)[:_MOST_FIXES]

    def _warning(self, code: str, table: str | None, message: str) -> Finding:
        skipped = _SKIPPED(message)
        records = int(skipped[1]) if skipped else self._records_of(table) if table else self.records
        finding = Finding("warning", code, code.capitalize(), message, self.name, records)
        finding.places.append(self._place(table=table))
        if code == "two columns fit" and table in self._tables:
            finding.fixes = list(self._choices(self._tables[table], message))
        return finding

    def _choices(self, table: Json, message: str) -> Iterator[Json]:
        """Of the headed columns that a warning names as rivals, each as the one that is meant."""
        rivals = [
            one for one in table["columns"] if f"column {one['header']!r}" in message and "link" not in one["field"]
        ]
        taken = [one["attribute"] for one in rivals if one["attribute"]]
        for meant in rivals if len(taken) == 1 and rivals[1:] else ():
            said = [tools.FieldIs(table["number"], one["field"], taken[0] if one is meant else None) for one in rivals]
            yield fix(f"“{meant['header']}” is {taken[0]}", said, self._as_shown(table["number"]))

    def offers(self, attribute: str) -> bool:
        return any(_is_telling(one) and attribute in dict(one.likely) for one in self._suggestions)

    def _of_table(self, table: str, suggestions: Sequence[tools.Suggestion]) -> Iterator[Finding]:
        fields = [one for one in suggestions if one.field]
        if self._tables.get(table, {}).get("class") is None:
            yield from self._near_misses(suggestions[:1], fields)
            return
        yield from self._near_misses(suggestions, [])
        yield from map(self._of_field, filter(_is_telling, fields))
        # A page has labels, links and nameless parts of many other things. A header shows that a column is data.
        unused = [one for one in fields if one.kind == "column" and one.text and not one.likely and not _is_link(one)]
        if unused:
            yield self._unused(list({one.text: one for one in unused}.values()))

    def _near_misses(
        self, suggestions: Sequence[tools.Suggestion], fields: Sequence[tools.Suggestion]
    ) -> Iterator[Finding]:
        """With no header and no likely fix, one is any stretch of the page."""
        for miss in (one for one in suggestions if not one.field):
            finding = self._near_miss(miss, fields)
            if miss.text or finding.fixes:
                yield finding

    def _near_miss(self, miss: tools.Suggestion, fields: Sequence[tools.Suggestion]) -> Finding:
        table = miss.table or ""
        subject = miss.text or ("The page's record" if table == "page" else "A list with no labels")
        finding = Finding(
            "near miss",
            subject,
            textwrap.shorten(subject, _LONGEST_RAW, placeholder=" …"),
            miss.reason,
            self.name,
            self._records_of(table),
        )
        finding.places.append(self._place(table=table))
        if miss.correction:
            finding.fixes.append(fix(f"It is {miss.entity}", [miss.correction], self._as_shown(table)))
        idle = sorted((one for one in fields if one.likely and one.kind != "guess"), key=lambda one: -one.likely[0][1])
        for one in idle[:_MOST_FIXES]:
            finding.fixes += self._field_fix(f"{_called(one)} is {one.likely[0][0]}", [one], one.likely[0][0])
        return finding

    def _of_field(self, one: tools.Suggestion) -> Finding:
        kind = "guess" if one.kind == "guess" else "column"
        title = (f"The links under {one.text}" if _is_link(one) else one.text) if one.text else _called(one)
        about = title if one.text else f"{one.likely[0][0]} in column {one.field}"
        detail = one.reason if kind == "guess" else f"it fills nothing, and {one.entity} lacks {one.likely[0][0]} here"
        finding = Finding(kind, about, title, detail, self.name, self._records_of(one.table), one.samples)
        finding.places.append(self._place(table=one.table, field=one.field))
        for name, _ in one.likely:
            finding.fixes += self._field_fix(f"It is {name}", [one], name)
        if one.kind != "label":
            finding.fixes += self._field_fix("Leave it out", [one], None)
        return finding

    def _unused(self, columns: Sequence[tools.Suggestion]) -> Finding:
        first, headers = columns[0], [one.text for one in columns]
        it, them = ("they", "them") if columns[1:] else ("it", "it")
        detail = f"{first.entity} has no attribute left that {it} could fill"
        samples = [one.samples[0] for one in columns] if columns[1:] else first.samples
        finding = Finding("unused", " | ".join(sorted(headers)), " · ".join(headers), detail, self.name, 0, samples)
        finding.places.append(self._place(table=first.table, field=first.field))
        finding.fixes = self._field_fix(f"Leave {them} out", columns, None)
        return finding

    def _field_fix(self, text: str, fields: Sequence[tools.Suggestion], attribute: str | None) -> list[Json]:
        """None where a correction could not name just these fields."""
        table, corrections = fields[0].table or "", []
        for one in fields:
            if (name := self._name_of(one)) is None:
                return []
            said = f"{one.entity}.{attribute}" if one.kind == "label" else attribute
            # A header over links names their texts, so it is no synonym of what they lead to.
            corrections.append(tools.FieldIs(table, name, said, here_only=_is_link(one)))
        return [fix(text, corrections, self._as_shown(table), "”, “".join(map(_header, fields)))]

    def _name_of(self, one: tools.Suggestion) -> str | None:
        """A number means a field of the table's first block, so that of a further block goes by its header."""
        table = self._tables.get(one.table or "", {})
        headers = {column["field"]: column["header"] for column in table.get("columns", [])}
        if one.kind == "label" or "further_blocks" not in table or (one.text and headers.get(one.field) == one.text):
            return one.field
        is_unique = one.text and not one.text.isdecimal() and one.text not in headers.values() and not _is_link(one)
        return one.text if is_unique else None

    def _records_of(self, table: str | None) -> int:
        found = self._tables.get(table or "", {})
        return sum(block.get("records", 0) for block in (found, *found.get("further_blocks", ()))) or 1

    def _as_shown(self, table: str = "") -> Json:
        tables = [self._tables[table]] if table in self._tables else []
        return {"name": self.name, "digest": self._digest, "tables": tables}

    def _place(self, **where: Any) -> Json:
        return place(self._project, self.name, **where)


def lacks(sites: Sequence[Sequence[ReadPage]]) -> Iterator[Finding]:
    """The attributes that most sites give, on each site where no record has them and no column is likely to."""
    given = [set[tuple[str, str]]().union(*(page.given for page in pages)) for pages in sites]
    having = Counter(entity for site in given for entity in {entity for entity, _ in site})
    giving = Counter(pair for site in given for pair in site)
    usual = sorted(pair for pair, count in giving.items() if 2 * count > having[pair[0]])
    for pages, site in zip(sites, given, strict=True):
        for entity, name in (pair for pair in usual if pair not in site):
            yield from (page.lack(entity, name) for page in pages if page.counts[entity] and not page.offers(name))


def reject_findings(project: Project, page: str, rejects: Iterable[Rejected], shown: Json | None) -> Iterator[Finding]:
    """One for each reason. `shown` is the page, if it was read."""
    by_title: defaultdict[str, list[Rejected]] = defaultdict(list)
    for one in rejects:
        is_told = not one.attribute or one.attribute in one.code
        by_title[one.code if is_told else f"{one.attribute}: {one.code}"].append(one)
    for title, alike in by_title.items():
        records = len({(one.table, one.row) for one in alike})
        finding = Finding("reject", title, title, alike[0].reason.removeprefix(f"{title}: "), page, records)
        for one in alike[:_MOST_FIXES]:
            spot = {"table": one.table, "row": one.row, "column": one.column}
            finding.places.append(place(project, page, table=one.table, spot=spot, text=shortened(one.raw)))
        if shown and alike[0].code.startswith("ambiguous") and "--locale" in alike[0].reason:
            finding.fixes.append({"text": "Set the site's locale", "action": "locale", "page": shown})
        yield finding


def fix(text: str, corrections: Iterable[tools.Correction], page: Json | None = None, header: str = "") -> Json:
    return {
        "text": text,
        "action": "change",
        "changes": list(map(as_json, corrections)),
        "page": page,
        "header": header,
    }


def place(project: Project, page: str, **where: Any) -> Json:
    return {"page": page, "shown": project.shown(page), **where}


def shortened(raw: str) -> str:
    return text_of(raw)[:_LONGEST_RAW]


def _is_telling(one: tools.Suggestion) -> bool:
    """A list has many nameless parts, and any of them could be the one attribute that is left."""
    return bool(one.likely) and (bool(one.text) or one.likely[0][1] >= _FOR_NO_HEADER)


def _is_link(one: tools.Suggestion) -> bool:
    return one.kind != "label" and ".link" in (one.field or "")


def _called(one: tools.Suggestion) -> str:
    return f"“{_header(one)}”"


def _header(one: tools.Suggestion) -> str:
    return one.text or f"{''.join(one.samples[:1])[:30]}…"
