"""Turn a page's decisions into its objects, its rejects and an account of every row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import NamedTuple

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.build.assembly import facts_in
from loader.build.builder import Builder, Built, Surroundings
from loader.build.echoes import ECHO, echoes, may_echo
from loader.build.headings import Groups
from loader.build.nesting import link_nested
from loader.build.plain import is_plain
from loader.build.sifting import Sifter
from loader.lessons.rulebook import Ruled, rule_notices
from loader.match.decisions import DISCARDED, UNREAD, Decision
from loader.match.match import Match
from loader.match.ranking import Choice
from loader.match.reasons import doubts, near_miss, shortfall, strangers
from loader.match.selection import RELATED
from loader.objects import Extraction, Fact, Notice, Readings, Referrer, Reject, SemanticObject
from loader.page.outline import Title
from loader.regions.region import Record
from loader.sheets import Sheet, Sheets
from loader.text import key_form
from loader.wrappers.checks import SEVERAL
from loader.wrappers.wrapped import Wrapped


class Kept(NamedTuple):
    object: SemanticObject
    record: Record
    titles: tuple[Title, ...]
    match: Match


class _Run(NamedTuple):
    """Records that follow one another under the same titles, and what was made of them."""

    made: Sheet | Sequence[SemanticObject]
    records: Sequence[Record]
    titles: tuple[Title, ...]
    match: Match

    @property
    def objects(self) -> Sequence[SemanticObject]:
        return self.made.objects if isinstance(self.made, Sheet) else self.made

    def values_of(self, slot: Slot) -> Sequence[object]:
        """One for each record; None where it has none."""
        if not (isinstance(self.made, Sheet) and self.made.is_current):
            return [fact.value if (fact := _fact(found, slot)) else None for found in self.objects]
        column = self.made.columns.get(slot.attribute.name) if is_plain(slot) else None
        return column.values if column else [None] * len(self.records)

    def count_having(self, slot: Slot) -> int:
        if isinstance(self.made, Sheet):
            return sum(value is not None for value in self.values_of(slot))
        return sum(bool(facts_in(found, slot)) for found in self.made)


class ExtractionBuilder:
    def __init__(self, extraction: Extraction, around: Surroundings, inherited: Mapping[Slot, Sequence[Fact]]) -> None:
        self._extraction, self._around, self._inherited = extraction, around, inherited
        self._groups: dict[Profile, Groups] = {}
        self._runs: list[_Run] = []
        self._units: dict[Slot, set[str]] = {}

    def gather(self, decisions: Sequence[Decision]) -> None:
        extraction = self._extraction
        self._groups = _groups_of(decisions)
        for own in (choice for decision in decisions if decision.kind == "record" for choice in decision.won):
            self._around = replace(self._around, subject=own.matches[0].profile)
        in_tables = {decision.read_with for decision in decisions}
        for decision in decisions:
            for choice in decision.won:
                self._gather(choice, decision.label)
            self._account_for(decision, is_in_tables=decision.label in in_tables)
        self._drop_echoes()
        sheets = [run.made for run in self._runs if isinstance(run.made, Sheet)]
        is_all_plain = 0 < len(sheets) == len(self._runs)
        extraction.objects = Sheets(sheets) if is_all_plain else [found for run in self._runs for found in run.objects]
        link_nested(decisions, (pair for run in self._runs for pair in zip(run.records, run.objects, strict=True)))
        self._tell_namesakes_apart()

        won = ((choice, one.label) for one in decisions for choice in one.won)
        untaught = [(choice.matches[0], label) for choice, label in won if not (choice.rule or choice.wrapper)]
        extraction.notices = list(dict.fromkeys([*extraction.notices, *self._mixed_units(), *strangers(untaught)]))
        if not extraction.objects:
            extraction.nearest = _nearest(decisions, extraction)

    @property
    def built(self) -> list[Kept]:
        return [
            Kept(found, record, run.titles, run.match)
            for run in self._runs
            for found, record in zip(run.objects, run.records, strict=True)
        ]

    def detail_links(self) -> Iterator[tuple[str, Referrer]]:
        """The link on each listed record's name, with the values that identify the record."""
        for built in self.built:
            profile = built.match.profile
            key = [slot for name in profile.entity.key for slot in profile.required[name]]
            named = [column.place for column, option in built.match.chosen if option.slot.naming or option.slot in key]
            links = [link for place in named for link in built.record.cells[place].links]
            if links and key and built.match.region.shape != "record":
                required = (slot for slots in profile.required.values() for slot in slots)
                values = tuple((slot.name, fact.value) for slot in required if (fact := _fact(built.object, slot)))
                yield self._around.absolute(links[0].text), Referrer(profile.entity.name, values, links[0].caption)

    def _account_for(self, decision: Decision, is_in_tables: bool) -> None:
        """Count it as loaded or skipped, and warn of what it leaves. Cards in tables count as those tables."""
        notices, tally = self._extraction.notices, self._extraction.tally
        for choice in decision.choices if not decision.read_with else ():
            notices += rule_notices(choice, decision.label)
            if not choice.rule and (missed := near_miss(choice, decision.label)):
                notices.append(missed)
            if decision.won and not choice.winner:
                tally.rows_skipped["under another header"] += len(choice.region.records)
        if decision.won or decision.read_with:
            tally.tables_loaded += decision.kind not in ("cards", "record") or not is_in_tables
        elif decision.kind != "record" or decision.passed_over:
            tally.tables_skipped[_why_skipped(decision)] += 1
        if decision.passed_over == "hidden":
            message = "it fits a class but is hidden, beside one that is shown"
            notices.append(Notice("hidden table", message, decision.label))

    def _drop_echoes(self) -> None:
        built = self.built if any(may_echo(run.match) for run in self._runs) else []
        if dropped := echoes([(one.object, one.match) for one in built]):
            left = (one for place, one in enumerate(built) if place not in dropped)
            self._runs = [_Run([one.object], [one.record], one.titles, one.match) for one in left]
            self._extraction.tally.rows_loaded -= len(dropped)
            self._extraction.tally.rows_skipped[ECHO] += len(dropped)

    def _gather(self, choice: Choice, label: str) -> None:
        extraction, tally = self._extraction, self._extraction.tally
        first, kin = choice.matches[0], choice.kin
        region = first.region
        inherited = self._inherited if region.shape == "record" else {}
        ruled = choice if isinstance(choice, Ruled) else None
        around, earlier = self._around, len(self._runs)
        if choice.wrapper and choice.wrapper.locale:
            around = replace(around, locale=choice.wrapper.locale)
        if ruled and ruled.rule.locale and ruled.likeness.whole and not around.sited:
            around = replace(around, locale=ruled.rule.locale)
        taught = ruled.by_record if ruled else {}
        builders = {
            match: Builder(match, around, inherited, self._groups.get(match.profile))
            for match in (*(kin or [first]), *taught.values())
        }
        tally.rows_skipped.update(region.skipped)
        sifter = Sifter(choice, label, tally.rows_skipped)
        for (match, titles), records in sifter.runs():
            if match:
                self._keep(records, builders[match].build(records, titles), titles, match)
            else:
                extraction.rejects += (_classless(record, kin) for record in records)
                tally.rows_rejected["no class"] += len(records)
        extraction.notices += sifter.notices()
        if isinstance(choice, Wrapped):
            extraction.wrappers[choice.wrapper.name] = _readings(choice, self._runs[earlier:])
        else:
            extraction.notices += doubts(first, label)
        for match, builder in builders.items():
            extraction.rejected += builder.rejected
            columns = extraction.columns.setdefault(match.profile.entity.name, {})
            columns |= {option.slot.name: column.field.label for column, option in match.chosen}
            for slot, units in builder.units.items():
                self._units.setdefault(slot, set()).update(units)

    def _keep(
        self, records: Sequence[Record], results: Sheet | Iterable[Built], titles: tuple[Title, ...], match: Match
    ) -> None:
        extraction, tally = self._extraction, self._extraction.tally
        if isinstance(results, Sheet):
            self._runs.append(_Run(results, records, titles, match))
            tally.rows_loaded += len(records)
            return
        objects, kept = [], []
        for record, (built, rejects) in zip(records, results, strict=True):
            extraction.rejects += rejects
            if built:
                objects.append(built)
                kept.append(record)
                for reject in rejects:
                    tally.cells_rejected[reject.code] += 1
            elif rejects:
                tally.rows_rejected[rejects[0].code] += 1
            else:
                tally.rows_skipped["blank"] += 1
        self._runs.append(_Run(objects, kept, titles, match))
        tally.rows_loaded += len(kept)

    def _mixed_units(self) -> Iterator[Notice]:
        for slot, units in self._units.items():
            if len(units) > 1:
                fix = f"add `attribute string {slot.attribute.name}_unit;` to the schema, or an ol:unit to the ontology"
                yield Notice("mixed units", f"{slot.name} mixes {', '.join(sorted(units))}; {fix}")

    def _tell_namesakes_apart(self) -> None:
        """Where records share a key, keep what no attribute holds, so that a warning can name what tells them apart."""
        keys = [_keys(run) for run in self._runs]
        counts = Counter(chain.from_iterable(keys))
        if len(counts) == counts.total():
            return
        for run, own in zip(self._runs, keys, strict=True):
            for number, key in enumerate(own):
                if counts[key] > 1:
                    run.objects[number].unmapped = _unmapped(run, run.records[number])


def _keys(run: _Run) -> list[tuple[object, ...]]:
    """That of each record, with its class. None at all where the class has no key."""
    profile = run.match.profile
    slots = [slot for name in profile.entity.key for slot in profile.required[name]]
    parts = [[key_form(part) if isinstance(part, str) else part for part in run.values_of(slot)] for slot in slots]
    return list(zip(repeat(profile), *parts)) if parts else []


def _unmapped(run: _Run, record: Record) -> tuple[tuple[str, str], ...]:
    idle = [column for column in run.match.texts if not column.chosen]
    said = [(f"column {one.field.label or one.field.number!r}", record.cells[one.place].text) for one in idle]
    if titles := [title.text for title in (*run.titles, *run.match.region.titles()) if title.kind != "page"]:
        said.append(("the title", " / ".join(reversed(titles))))
    return tuple(said)


def _readings(choice: Wrapped, runs: Sequence[_Run]) -> Readings:
    wrapper, profile = choice.wrapper, choice.applied.profile
    slots = [slot for slot in profile.slots if slot.name in wrapper.fields or slot.name in (wrapper.discover or ())]
    counts = {slot.name: sum(run.count_having(slot) for run in runs) for slot in slots}
    total = sum(len(run.records) for run in runs)
    given = [name for name, count in counts.items() if count]
    is_telling = total >= SEVERAL or wrapper.is_single
    usual = [name for name in given if 2 * counts[name] >= total and (is_telling or name in wrapper.expect)]
    return Readings(profile.entity.name, frozenset(given), tuple(usual))


def _why_skipped(decision: Decision) -> str:
    if any(match.objection == RELATED for choice in decision.choices for match in choice.matches[:1]):
        return "related"
    return decision.passed_over or (UNREAD if decision.kind == "data" else decision.kind)


def _groups_of(decisions: Sequence[Decision]) -> dict[Profile, Groups]:
    """For each class that takes values from headings."""
    titles: dict[Profile, set[tuple[Title, ...]]] = {}
    for choice in (choice for decision in decisions for choice in decision.won):
        for match in choice.kin or choice.matches[:1]:
            region = match.region
            for own in {region.titles_of(record) for record in region.records} if match.profile.headed_slots else ():
                titles.setdefault(match.profile, set()).add((*own, *region.titles()))
    return {profile: Groups(profile, found) for profile, found in titles.items()}


def _nearest(decisions: Sequence[Decision], extraction: Extraction) -> tuple[float, str] | None:
    """Of a page that gives nothing: the support of what came closest, and why that fell short."""
    if extraction.tally.tables_skipped[DISCARDED] or extraction.tally.rows_skipped[DISCARDED]:
        return 0.0, "a rule discards what it holds; `ontoload explain` names the rule"
    matches = [(match, one.label) for one in decisions for choice in one.choices for match in choice.matches[:1]]
    if matches and not extraction.rejects:
        match, label = max(matches, key=lambda pair: pair[0].support)
        place = "the page itself" if match.region.is_single else f"table {label}"
        return match.support, f"{place}: {shortfall(match)}"
    if hinted := next((one for one in decisions if one.hint), None):
        place = "the page itself" if hinted.kind == "record" else f"table {hinted.label}"
        return 0.0, f"{place}: {hinted.hint}"
    return None


def _fact(built: SemanticObject, slot: Slot) -> Fact | None:
    return None if slot.many else next(iter(facts_in(built, slot)), None)


def _classless(record: Record, kin: Sequence[Match]) -> Reject:
    names = " or ".join(match.profile.entity.name for match in kin)
    raw = " | ".join(cell.text for cell in record.cells if cell.text)
    reason = f"no class: its keywords do not tell whether it is {names}; add an ol:keyword to one of them"
    return Reject("no class", reason, raw, kin[0].profile.entity.name, None, record.table, record.row, None, True)
