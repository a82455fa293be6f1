"""Build a record's semantic object from its cells, then its titles, inclusion and --set."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from loader import weights
from loader.annotate.calendars import month_in
from loader.annotate.profile import Profile
from loader.annotate.segments import segments_of
from loader.annotate.slots import Slot
from loader.annotate.titles import is_day, mentions
from loader.build.assembly import assemble
from loader.build.cells import MACHINE, CellReader, Read
from loader.build.headings import Groups
from loader.build.plain import FieldReader, PlainBuilder, Readers, is_plain, other_table
from loader.build.ranges import EndReader, end_of, spare_high
from loader.build.remarks import remark_in
from loader.build.units import unit_columns, with_unit
from loader.build.zones import in_zone, zone_columns
from loader.match.columns import Column, Option
from loader.match.match import Match
from loader.model import Value
from loader.objects import Fact, Reject, SemanticObject
from loader.page.outline import Title
from loader.page.span import AttributeSpan, Link, Span
from loader.regions.region import Record
from loader.sheets import Sheet
from loader.text import has_digit, words
from loader.values import FORMATS, Kind, Refused, Setting, Witness, ends_of, names_zone, states_measure, years_in
from loader.values.times import is_half
from loader.values.words import WEEKDAYS
from loader.words import EXCEPT, TOTALS

Built = tuple[SemanticObject | None, Sequence[Reject]]  # the object with its refused cells, or no object and why

Years = tuple[tuple[int, ...], ...]  # those of each title, nearest first
_CUT = Refused("cut short", "cut short, since the page breaks off in it: save or fetch the page again")
_SPANNING = Refused("spans several columns", "spans several columns: it reads as a remark, not as the value of each")


@dataclass(frozen=True)
class Surroundings:
    """What a page and the user add to a region."""

    locale: str | None
    language: Callable[[str], str | None]  # of a table, by its label
    absolute: Callable[[str], str]
    preset: Mapping[Slot, Sequence[Fact]]
    years: Callable[[], tuple[int, ...]]  # all that the page states anywhere
    page: Witness  # all that it shows
    subject: Profile | None = None  # the class of the page's own record, whose values stand around any list
    sited: bool = False  # the page's site is known, so a locale that was taught for a layout is not for it
    is_cut: Callable[[Span], bool] | None = None  # of a cell, where the page breaks off in a text


class _Told(NamedTuple):
    """What the titles over some records say of how to read their cells."""

    measures: tuple[str, ...] = ()
    years: Years = ()
    month: str = ""

    def heeded_by(self, slot: Slot) -> "_Told":
        """A reader goes over its whole column, so titles that mean nothing to it must not call for a new one."""
        if slot.numeric:
            return _Told(self.measures)
        return _Told() if slot.kind in (Kind.STRING, Kind.BOOLEAN) else self


@dataclass(slots=True)
class _Draft:
    facts: dict[Slot, list[Fact]] = field(default_factory=dict)
    known: dict[Slot, Value] = field(default_factory=dict)
    refused: dict[Slot, list[Reject]] = field(default_factory=dict)


class Builder:
    """Builds the records of one region as one class."""

    def __init__(
        self, match: Match, around: Surroundings, inherited: Mapping[Slot, Sequence[Fact]], groups: Groups | None
    ) -> None:
        """`inherited` values outrank the page's: they make it the record that linked to it."""
        self._match, self._around, self._inherited = match, around, inherited
        self._region, self._profile, self._index = match.region, match.profile, match.survey.index
        self._setting = Setting(
            locale=around.locale,
            language=around.language(match.region.label),
            table=partial(_figures, match),
            page=around.page,
        )
        headers = dict.fromkeys(column.field.label for column in match.columns if column.field.role == "column")
        dated = " | ".join(label for label in headers if any(map(str.isdigit, label)))
        self._titles = [*([Title(dated, "note")] if dated else []), *self._region.titles()]
        self._is_ranged: dict[int, bool] = {}  # by place: whether any cell is a range
        self._readers: dict[tuple[int, _Told], Readers] = {}
        self._contexts: dict[tuple[Title, ...], tuple[Readers, list[_Draft], PlainBuilder | None]] = {}
        self._name_place = next((column.place for column, option in match.chosen if option.slot.naming), None)
        self._stand_ins = {column.place for column in match.columns if column.stands_in}
        self._unit_columns = unit_columns(match)
        self._zone_columns = zone_columns(match, self._setting)
        self._groups = groups
        self._reported: set[Reject] = set()
        self.rejected: list[SemanticObject] = []  # as far as they could be read
        self.units: dict[Slot, set[str]] = {}  # of the attributes that have no `x_unit`

    def build(self, records: Sequence[Record], titles: tuple[Title, ...]) -> Sheet | list[Built]:
        """Of records under the same titles. A sheet, if they are all plain."""
        if titles not in self._contexts:
            every = [*titles, *self._titles]
            readers, table = self._column_readers(every), records[0].table
            levels = [*self._read_titles(every, table), *self._read_headings(every, table), *self._preset()]
            self._contexts[titles] = readers, levels, self._short_cut(readers, levels)
        readers, levels, plain = self._contexts[titles]
        if plain is None:
            return [self._build(record, readers, levels) for record in records]
        sheet, special = plain.build(records)
        if not special:
            return sheet
        return [
            self._build(record, readers, levels) if number in special else (sheet.objects[number], ())
            for number, record in enumerate(records)
        ]

    def _build(self, record: Record, readers: Readers, levels: Sequence[_Draft]) -> Built:
        draft = _Draft()
        cells = record.cells
        remark = remark_in(cells, self._match)
        if remark:
            first = next(slot for place, slot, *_ in readers if cells[place] is remark)
            self._add(draft, first, [Read(_SPANNING, remark.text)], "", remark, record.table)
        for place, slot, evidence, read in readers:
            cell = cells[place]
            if place in self._stand_ins and slot in draft.facts:
                continue
            if cell is remark:
                draft.refused.setdefault(slot, [])
            elif self._around.is_cut and self._around.is_cut(cell):
                self._add(draft, slot, [Read(_CUT, cell.text)], evidence, cell, record.table)
            elif place in self._unit_columns:
                self._add(
                    draft, slot, read(with_unit(cell, cells[self._unit_columns[place]])), evidence, cell, record.table
                )
            elif place in self._zone_columns:
                reads = in_zone(read(cell), cells[self._zone_columns[place]].text, self._setting)
                self._add(draft, slot, reads, evidence, cell, record.table)
            elif slot.naming or self._name_place is None or cell is not cells[self._name_place]:
                self._add(draft, slot, read(cell), evidence, cell, record.table)
        self._include(draft, list(draft.known))
        for level in levels:
            self._fill(draft, level)
        for slot, facts in self._inherited.items():
            draft.facts[slot] = list(facts)
        return self._finish(draft, record)

    def _short_cut(self, readers: Readers, levels: Sequence[_Draft]) -> PlainBuilder | None:
        slots = [*(slot for _, slot, _, _ in readers), *(slot for level in levels for slot in level.facts)]
        included = any(value.within for level in levels for value in level.known.values())
        is_special = (
            self._unit_columns or self._zone_columns or self._inherited or self._stand_ins or self._around.is_cut
        )
        if is_special or included or any(level.refused for level in levels):
            return None
        told: dict[Slot, list[Fact]] = {}
        for level in levels:
            told |= {slot: facts for slot, facts in level.facts.items() if slot not in told}
        given = {slot: facts[0] for slot, facts in told.items() if facts}
        return PlainBuilder(self._profile, readers, given, self.units) if all(map(is_plain, slots)) else None

    def _column_readers(self, titles: Sequence[Title]) -> Readers:
        measures = tuple(
            title.text for title in titles if title.kind != "page" and title.adjacent and states_measure(title.text)
        )
        if any(option.slot.kind is Kind.TIMESTAMP for _, option in self._match.chosen):
            measures += tuple(title.text for title in titles if names_zone(title.text, self._setting))
        if any(option.slot.kind is Kind.TIME for _, option in self._match.chosen):
            measures += tuple(title.text for title in titles if title.kind != "note" and is_half(title.text))
        month = next(filter(None, (month_in(title.text) for title in titles if title.kind != "note")), "")
        told = _Told(measures, self._years(titles), month)
        chosen = sorted(self._match.chosen, key=lambda pair: (pair[0].stands_in, -pair[1].score * pair[0].stands_in))
        readers: list[FieldReader] = []
        for column, option in chosen:
            heeded = told.heeded_by(option.slot)
            if (column.place, heeded) not in self._readers:
                own = self._readers_of(column, option, heeded)
                self._readers[column.place, heeded] = [
                    (column.place, slot, _how(column, option), read) for slot, read in own
                ]
            readers += self._readers[column.place, heeded]
        return readers

    def _readers_of(self, column: Column, option: Option, told: _Told) -> Iterator[tuple[Slot, CellReader | EndReader]]:
        """One for its attribute. A column of ranges gives each end to the attribute that is named for it."""
        slot, end = option.slot, end_of(option.slot, self._profile)
        texts = column.sample.all_texts
        if column.place not in self._is_ranged:
            self._is_ranged[column.place] = end is not None and any(ends_of(text, slot.kind) for text in texts)
        is_ranged = self._is_ranged[column.place]
        reader_for = partial(self._column_reader, column, slot, told)
        # A price that is no range is its own low and high. A day or a time that is none says nothing of an end.
        is_whole = slot.whole is not None and (option.key is None or option.key in self._profile.wholes)
        fills_both = is_whole and slot.numeric and (column.header.exact or not option.headed)
        yield slot, EndReader(slot.kind, end or 0, texts, reader_for, "own") if is_ranged else reader_for(texts)
        if (is_ranged or fills_both) and (high := spare_high(self._match, slot)):
            reader_for = partial(self._column_reader, column, high, told)
            yield high, EndReader(high.kind, 1, texts, reader_for, "copy" if fills_both else "none")

    def _column_reader(self, column: Column, slot: Slot, told: _Told, texts: Sequence[str]) -> CellReader:
        measures, years, month = told
        if column.field.role == "measure":
            measures = (*(one.label for one in self._region.fields if one.role == "axis" and one.header), *measures)
        label = column.field.label or slot.attribute.name
        own = (text for text in measures if not slot.numeric or self._measures(text, slot))
        labels = [label, *(own if column.field.role != "axis" else ())]
        is_machine = any(isinstance(cell, AttributeSpan) and cell.machine for cell in column.sample.cells)
        setting = MACHINE if is_machine else self._setting
        if slot.kind in (Kind.DATE, Kind.TIMESTAMP) and not years and _have_weekdays(texts):
            years = (self._around.years(),)
        reader = CellReader(slot, texts, labels, setting, self._index, self._around.absolute, years, month)
        if any(isinstance(cell, Link) for cell in column.sample.cells):
            reader.simple = None  # a target is made absolute, whatever its attribute's format
        return reader

    def _years(self, titles: Sequence[Title]) -> Years:
        """Those that may complete a day and a month. A date of update in a note is not the records' year."""
        if not any(slot.kind in (Kind.DATE, Kind.TIMESTAMP) for slot in self._profile.slots):
            return ()
        said = (title for title in titles if title.kind not in ("note", "text") or not FORMATS["Date"].find(title.text))
        return tuple(years for title in said if (years := tuple(years_in(title.text))))

    def _measures(self, title: str, slot: Slot) -> bool:
        """ "Revenue (in thousands)" scales the revenue, and not the staff beside it."""
        said = words(title)
        exception = next((place for place, word in enumerate(said) if word in EXCEPT), len(said))
        hits = self._index.terms.inside(title)
        named = {one: hit.start for hit in hits for one in self._profile.answering.get(hit.item, ()) if one.numeric}
        named |= {high: named[low] for low, high in self._profile.high_slots.items() if low.whole and low in named}
        if slot in named:
            return named[slot] < exception
        return not any(
            one.recognizer and not one.recognizer.patterns and start < exception for one, start in named.items()
        )

    def _read_titles(self, titles: Sequence[Title], table: str) -> list[_Draft]:
        levels = []
        for number, title in enumerate(titles):
            level = _Draft()
            for slot, text, _ in mentions(title, self._profile, self._index, len(self._region.records) == 1):
                is_total = slot.numeric and self._sums_up(title, slot)
                if is_total or not self._may_be_told(slot) or self._is_the_sites(title, slot, titles):
                    continue
                level.facts[slot] = []
                if text is not None:
                    self._add_title(level, slot, text, titles[number:], table)
            if level.facts:
                levels.append(level)
        return levels

    def _read_headings(self, titles: Sequence[Title], table: str) -> list[_Draft]:
        level = _Draft()
        for slot, title in self._groups.values(titles).items() if self._groups else ():
            if self._may_be_told(slot):
                self._add_title(level, slot, title.text, [title], table)
        return [level] if level.facts else []

    def _may_be_told(self, slot: Slot) -> bool:
        return self._match.titled is None or slot in self._match.titled

    def _add_title(self, level: _Draft, slot: Slot, text: str, titles: Sequence[Title], table: str) -> None:
        """The text is of the first of the titles. The others may give its year."""
        title, years = titles[0], self._years(titles)
        read = CellReader(slot, [text], [""], self._setting, self._index, self._around.absolute, years)
        reads = [one._replace(raw=title.text) for one in read(Span(text))]
        self._add(level, slot, reads, "title", Span(text, table, title.row), table)

    def _preset(self) -> list[_Draft]:
        level = _Draft()
        for slot, facts in self._around.preset.items():
            if slot in self._profile.slots and facts[0].evidence == "set":
                level.facts[slot] = list(facts)
                if slot.recognizer and not slot.many and (value := self._index.value_in(facts[0].raw, slot.recognizer)):
                    level.known[slot] = value
        return [level] if level.facts else []

    def _sums_up(self, title: Title, slot: Slot) -> bool:
        """A figure in the text by a table that has totals, or one called a total, is not each record's."""
        has_patterns = slot.recognizer is not None and bool(slot.recognizer.patterns)
        if title.kind not in ("note", "text") or len(self._region.records) == 1 or has_patterns:
            return False
        return "total" in self._region.skipped or any((word,) in TOTALS for word in words(title.text))

    def _is_the_sites(self, title: Title, slot: Slot, titles: Sequence[Title]) -> bool:
        """A helpline or a date of update beside a table does not fill the gaps in a column, nor does a sentence."""
        if title.kind not in ("note", "text") or len(self._region.records) == 1 or slot.recognizer is None:
            return False
        if title not in self._titles and title.row is not None:
            return False  # it is the record's own note
        if self._around.subject is self._profile:
            return True
        if slot.kind is Kind.DATE and any(one.kind == "section" and is_day(one.text) for one in titles):
            return True
        if any(option.slot is slot for _, option in self._match.chosen):
            return slot.kind in (Kind.DATE, Kind.TIMESTAMP) or (slot.kind is Kind.STRING and not slot.recognizer.values)
        return slot.recognizer.is_contact and not slot.via and not segments_of(title.text, self._index)[0].label

    def _add(self, draft: _Draft, slot: Slot, reads: Sequence[Read], evidence: str, cell: Span, table: str) -> None:
        for result, raw, known in reads:
            if isinstance(result, Refused):
                entity = self._profile.entity.name
                reject = Reject(
                    result.code, result.reason, raw, entity, slot.name, cell.table or table, cell.row, cell.column
                )
                draft.refused.setdefault(slot, []).append(reject)
                continue
            draft.facts.setdefault(slot, []).append(
                Fact(result.value, raw, evidence, cell.row, cell.column, result.unit, other_table(cell, table))
            )
            if known and not slot.many:
                draft.known[slot] = known

    def _include(self, draft: _Draft, slots: Sequence[Slot]) -> None:
        for slot in slots:
            source = draft.facts[slot][0]
            for outer, iri in self._profile.including(slot, draft.known[slot]):
                if outer not in draft.facts and outer not in draft.refused and outer.kind is Kind.STRING:
                    draft.known[outer] = self._index.known[iri]
                    draft.facts[outer] = [source._replace(value=draft.known[outer].label, evidence="inclusion")]

    def _fill(self, draft: _Draft, level: _Draft) -> None:
        """Add what a title says, where nothing nearer has spoken or contradicts it."""
        fresh = [slot for slot in level.facts if slot not in draft.facts and slot not in draft.refused]
        fresh = [slot for slot in fresh if slot not in level.known or self._agrees(draft, slot, level.known[slot])]
        for slot in fresh:
            draft.facts[slot] = level.facts[slot]
            if slot in level.refused:
                draft.refused[slot] = level.refused[slot]
            if slot in level.known:
                draft.known[slot] = level.known[slot]
        self._include(draft, [slot for slot in fresh if slot in level.known])

    def _agrees(self, draft: _Draft, slot: Slot, value: Value) -> bool:
        settled = ((outer, iri) for outer, iri in self._profile.including(slot, value) if draft.facts.get(outer))
        return all(outer in draft.known and draft.known[outer].iri == iri for outer, iri in settled)

    def _finish(self, draft: _Draft, record: Record) -> Built:
        facts, entity = draft.facts, self._profile.entity
        for slot, found in list(facts.items()):
            if found and found[0].unit:
                if unit := self._profile.unit_slot(slot):
                    facts[unit] = [found[0]._replace(value=found[0].unit, unit=None)]
                else:
                    self.units.setdefault(slot, set()).add(found[0].unit)
        rejects = [reject for refused in draft.refused.values() for reject in refused]
        built = assemble(entity, (), facts, record, self._index.model, rejects)
        lacking = [name for name in self._profile.required if name not in built.values and name not in built.links]
        if lacking and entity.key and set(lacking).isdisjoint(entity.key):
            self.rejected.append(built)
        if lacking or not (built.values or built.links or rejects):
            return None, [self._reject_record(record, lacking[0], rejects)] if lacking else []
        # A refused title is refused once, not for each record under it.
        rejects = [reject for reject in rejects if reject.column is not None or reject not in self._reported]
        self._reported.update(reject for reject in rejects if reject.column is None)
        return built, rejects

    def _reject_record(self, record: Record, name: str, refused: Sequence[Reject]) -> Reject:
        causes = (one for one in refused if name in (one.attribute, (one.attribute or "").partition(".")[0]))
        why = next((f"{cause.raw!r} is {cause.reason}" for cause in causes), "the record has none")
        reason = f"missing {name}: it is required, and {why}"
        raw = " | ".join(cell.text.replace("\n", " ") for cell in dict.fromkeys(record.cells) if cell.text)
        return Reject(
            f"missing {name}", reason, raw, self._profile.entity.name, name, record.table, record.row, None, True
        )


def _figures(match: Match) -> Iterator[str]:
    """The texts that may show how the region writes numbers and dates. Codes and names do not."""
    region = match.region
    places = [one.place for one in match.columns if not one.chosen or one.chosen.slot.kind is not Kind.STRING]
    yield from (record.cells[place].text for record in region.records for place in places)
    if match.told:
        titles = {title.text for record in region.records for title in region.titles_of(record)}
        yield from (text[start:end] for text in sorted(titles) for start, end in FORMATS["Date"].find(text))


def _have_weekdays(texts: Sequence[str]) -> bool:
    """Several weekdays agree with few years, so that any year of the page may then be tried."""
    if not any(map(str.isalpha, set("".join(texts)))):
        return False
    filled = [words(text) for text in texts if has_digit(text)]
    count = sum(any(word in WEEKDAYS for word in said) for said in filled)
    return count > 2 and count > weights.DISTINCT * len(filled)


def _how(column: Column, option: Option) -> str:
    """How a value was found, for its provenance."""
    return "data" if column.field.role == "data" and not option.is_by("rule") else option.evidence[0].kind
