"""What a wrapper has found, as a region that is matched already, so that it is built and explained as any other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from loader import weights
from loader.annotate.index import Index
from loader.annotate.recognizers import Evidence
from loader.annotate.slots import Slot
from loader.match.columns import Column, Option, Survey
from loader.match.match import Match
from loader.match.ranking import Choice
from loader.page.fragments import Fragment
from loader.page.lookup import Lookup
from loader.page.outline import Title
from loader.page.span import Span
from loader.regions.region import Field, Record, Region
from loader.values import Kind, years_in
from loader.wrapper import Selection, Wrapper, inline
from loader.wrappers.applied import Applied
from loader.wrappers.cutting import Scope


@dataclass
class Wrapped(Choice):
    """A choice that a wrapper made."""

    applied: Applied = field(kw_only=True)

    @property
    def wrapper(self) -> Wrapper:
        return self.applied.wrapper


@dataclass
class Addition:
    """What the ordinary reading adds to a wrapper's records."""

    columns: list[tuple[Field, Option, list[Span]]] = field(default_factory=list)
    titles: dict[int, tuple[Title, ...]] = field(default_factory=dict)  # by the record's place
    titled: set[Slot] = field(default_factory=set)  # what those titles may give


def wrapped(applied: Applied, lookup: Lookup, index: Index, addition: Addition | None = None) -> Wrapped:
    wrapper, addition = applied.wrapper, addition or Addition()
    own: list[tuple[Field, Option, list[Span]]] = [
        (
            Field(number, tuple(filter(None, [selection.column or selection.row or selection.label])), "part"),
            Option(slot, weights.TERM, (_evidence(selection),)),
            cells,
        )
        for number, (slot, selection, cells) in enumerate(applied.columns)
    ]
    numbered = enumerate(addition.columns, len(own))
    added = [(one._replace(number=number), option, cells) for number, (one, option, cells) in numbered]
    every = [*own, *added]
    fields, options = [one[0] for one in every], [one[1] for one in every]
    rows = list(zip(*(one[2] for one in every), strict=True))
    titles_of = Context(lookup).titles if _needs_titles(applied, lookup) else _no_titles
    records = [
        _record(scope, place, rows[place], addition.titles.get(place) or titles_of(scope), lookup)
        for place, scope in enumerate(applied.records)
    ]
    region = Region("", "record" if wrapper.is_single else "cards", fields, records)
    region.skipped = applied.skipped
    survey = Survey(region, index)
    firsts = {option.slot: at for at, option in reversed(list(enumerate(options[: len(own)])))}.values()
    columns = [
        Column(at, one, survey.headers[at], survey.samples[at], [options[at]], options[at], stands_in=at not in firsts)
        for at, one in enumerate(fields)
    ]
    match = Match(survey, applied.profile, columns, titled=addition.titled)
    match.add(Evidence("wrapper", weights.VOUCHED, f"wrapper {wrapper.name} reads it"))
    return Wrapped(region, [match], applied=applied)


@lru_cache(maxsize=1024)
def _evidence(selection: Selection) -> Evidence:
    return Evidence("wrapper", weights.TERM, f"it selects {inline(selection)}")


def _record(scope: Scope, place: int, cells: Sequence[Span], titles: tuple[Title, ...], lookup: Lookup) -> Record:
    if scope is lookup.whole:
        return Record("", None, cells, titles)
    cell = lookup.cell_around(scope.element) if isinstance(scope, Fragment) else None
    return Record(cell.table if cell else "", cell.row if cell else place, cells, titles)


def _no_titles(_: Scope) -> tuple[Title, ...]:
    return ()


def _needs_titles(applied: Applied, lookup: Lookup) -> bool:
    """They are costly, and give only the year that a date lacks, or the scale of a table's figures."""
    for slot, selection, cells in applied.columns:
        if slot.numeric and selection.column and lookup.page.tables:
            return True
        if slot.kind in (Kind.DATE, Kind.TIMESTAMP) and any(cell.text and not years_in(cell.text) for cell in cells):
            return True
    return False


class Context:
    """The titles over any record of one page."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup, self._page = lookup, lookup.page
        self._of_tables: dict[str, tuple[Title, ...]] = {}

    def titles(self, scope: Scope) -> tuple[Title, ...]:
        page = self._page
        if not isinstance(scope, Fragment) or scope is self._lookup.whole:
            return tuple(page.own_titles)
        cell = self._lookup.cell_around(scope.element)
        if cell and page.kind(cell.owner) == "data":
            if cell.table not in self._of_tables:
                self._of_tables[cell.table] = tuple(page.titles(cell.owner))
            return self._of_tables[cell.table]
        lines = self._lookup.lines(scope)
        position = self._positions.get((lines[0].runs[0].element.mem_id, lines[0].text)) if lines else None
        if position is None:
            return tuple(page.own_titles)
        return tuple(page.with_group_heads(page.titles_at(position), scope.element))

    @cached_property
    def _positions(self) -> dict[tuple[int, str], int]:
        lines = (span for span in self._page.flow.lines if span.text)
        return {(span.line.runs[0].element.mem_id, span.text): span.position for span in lines}
