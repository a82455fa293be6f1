"""Turn a page's decisions into its objects, its rejects and an account of every row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from loader.match.advice import doubts, near_miss, shortfall, strangers
from loader.match.building.builder import Builder, Built, Surroundings
from loader.match.choosing import Choice, class_of
from loader.match.decisions import DISCARDED, UNREAD, Decision
from loader.match.fit import Fit
from loader.match.slots import Slot
from loader.match.taught.rulebook import Ruled, rule_notices
from loader.objects import Extraction, Fact, Notice, Referrer, Reject, SemanticObject
from loader.page.grid import Record, Title
from loader.taught import RecordRule
from loader.text import fold, key_form


class _Kept(NamedTuple):
    object: SemanticObject
    record: Record
    titles: tuple[Title, ...]
    fit: Fit


_kept = partial(tuple.__new__, _Kept)  # less the cost of binding its arguments


class Harvest:
    def __init__(self, extraction: Extraction, around: Surroundings, inherited: Mapping[Slot, Sequence[Fact]]) -> None:
        self._extraction, self._around, self._inherited = extraction, around, inherited
        self._built: list[_Kept] = []
        self._units: dict[Slot, set[str]] = {}

    def gather(self, decisions: Sequence[Decision]) -> None:
        extraction, tally = self._extraction, self._extraction.tally
        for decision in decisions:
            for choice in decision.won:
                self._gather(choice, decision.label)
            for choice in decision.choices if not decision.read_with else ():
                extraction.notices += rule_notices(choice, decision.label)
                if not isinstance(choice, Ruled):
                    extraction.notices += filter(None, [near_miss(choice, decision.label)])
                if decision.won and not choice.winner:
                    tally.rows_skipped["under another header"] += len(choice.grid.records)
            if decision.won or decision.read_with:
                tally.tables_loaded += decision.kind not in ("cards", "record") or not _in_tables(decision, decisions)
            elif decision.kind != "record" or decision.passed_over:
                tally.tables_skipped[
                    decision.passed_over or (UNREAD if decision.kind == "data" else decision.kind)
                ] += 1
            if decision.passed_over == "hidden":
                extraction.notices.append(
                    Notice("hidden table", "it fits a class but is hidden, beside one that is shown", decision.label)
                )
        extraction.objects = [built.object for built in self._built]
        extraction.notices += self._mixed_units()
        won = ((choice, one.label) for one in decisions for choice in one.won)
        extraction.notices += strangers([(one.fits[0], label) for one, label in won if not isinstance(one, Ruled)])
        extraction.notices = list(dict.fromkeys(extraction.notices))
        self._tell_namesakes_apart()
        fits = [(fit, one.label) for one in decisions for choice in one.choices for fit in choice.fits[:1]]
        discarded = tally.tables_skipped[DISCARDED] or tally.rows_skipped[DISCARDED]
        if discarded and not extraction.objects:
            extraction.nearest = (0.0, "a rule discards what it holds; `ontoload explain` names the rule")
        elif fits and not extraction.objects and not extraction.rejects:
            fit, label = max(fits, key=lambda pair: pair[0].support)
            extraction.nearest = (
                fit.support,
                f"{'the page itself' if fit.grid.shape == 'record' else f'table {label}'}: {shortfall(fit)}",
            )
        elif not extraction.objects and (hinted := next((one for one in decisions if one.hint), None)):
            place = "the page itself" if hinted.kind == "record" else f"table {hinted.label}"
            extraction.nearest = 0.0, f"{place}: {hinted.hint}"

    def detail_links(self) -> Iterator[tuple[str, Referrer]]:
        """The link on each listed record's name, with the values that identify the record."""
        for built in self._built:
            profile = built.fit.profile
            key = [slot for name in profile.entity.key for slot in profile.required[name]]
            named = [column.place for column, option in built.fit.chosen if option.slot.naming or option.slot in key]
            links = [link for place in named for link in built.record.cells[place].links]
            if links and key and built.fit.grid.shape != "record":
                required = (slot for slots in profile.required.values() for slot in slots)
                values = tuple((slot.name, fact.value) for slot in required if (fact := _fact(built.object, slot)))
                yield self._around.absolute(links[0].target), Referrer(profile.entity.name, values)

    def _gather(self, choice: Choice, label: str) -> None:
        extraction, tally = self._extraction, self._extraction.tally
        first, kin = choice.fits[0], choice.kin
        grid = first.grid
        inherited = self._inherited if grid.shape == "record" else {}
        ruled = choice if isinstance(choice, Ruled) else None
        around = self._around
        if ruled and ruled.rule.locale and ruled.likeness.whole and not around.sited:
            around = replace(around, locale=ruled.rule.locale)
        taught = ruled.by_record if ruled else {}
        builders = {fit: Builder(fit, around, inherited) for fit in (*(kin or [first]), *taught.values())}
        tally.rows_skipped.update(grid.skipped)

        def context(
            found: tuple[Record, tuple[Title, ...], Sequence[RecordRule]],
        ) -> tuple[Fit | None, tuple[Title, ...]]:
            record, titles, said = found
            fit = class_of(record, [*titles, *grid.titles()], kin) if kin else first
            return next((taught[one] for one in said if one in taught), fit) if said else fit, titles

        for (fit, titles), run in groupby(self._records(first, label, ruled), context):
            records = [found[0] for found in run]
            if fit:
                self._keep(records, builders[fit].build(records, titles), titles, fit)
            else:
                extraction.rejects += (_classless(record, kin) for record in records)
                tally.rows_rejected["no class"] += len(records)
        extraction.notices += doubts(first, label)
        for fit, builder in builders.items():
            columns = extraction.columns.setdefault(fit.profile.entity.name, {})
            columns |= {option.slot.name: column.field.label for column, option in fit.chosen}
            for slot, units in builder.units.items():
                self._units.setdefault(slot, set()).update(units)

    def _keep(self, records: Sequence[Record], results: Iterable[Built], titles: tuple[Title, ...], fit: Fit) -> None:
        extraction, tally = self._extraction, self._extraction.tally
        for record, (built, rejects) in zip(records, results, strict=True):
            if rejects:
                extraction.rejects += rejects
            if built:
                self._built.append(_kept((built, record, titles, fit)))
                tally.rows_loaded += 1
                for reject in rejects:
                    tally.cells_rejected[reject.code] += 1
            elif rejects:
                tally.rows_rejected[rejects[0].code] += 1
            else:
                tally.rows_skipped["blank"] += 1

    def _records(
        self, fit: Fit, label: str, ruled: Ruled | None
    ) -> Iterator[tuple[Record, tuple[Title, ...], Sequence[RecordRule]]]:
        """With their titles and rules, less those that only the ontology or a rule shows to be something else."""
        grid, skipped = fit.grid, self._extraction.tally.rows_skipped
        places = [column.place for column, _ in fit.chosen]
        section: tuple[Title, ...] = ()
        irregular = []
        gapped = "" in [record.cells[place].text for record in grid.records for place in places]
        for record in grid.records:
            cells = record.cells
            if grid.shape in ("cards", "record"):
                tables = Counter(cells[place].table for place in places if cells[place].table)
                record = record._replace(table=tables.most_common(1)[0][0] if tables else label)
            said = ruled.record_rules(record) if ruled and ruled.rule.records else ()
            if said and any(one.action == "discard" for one in said):
                skipped[DISCARDED] += 1
                continue
            if gapped and not said and "" in [cells[place].text for place in places]:
                if grid.shape == "rows" and (title := _as_section(record, fit)):
                    section = (title,)
                    skipped["section"] += 1
                    continue
                if not any(cells[place].text for place in places) and not fit.profile.required:
                    skipped["blank"] += 1
                    continue
                if grid.shape == "cards" and _is_irregular(record, fit):
                    irregular.append(next((cell.text for cell in cells if cell.text), ""))
                    continue
            yield record, section + grid.titles_of(record), said
        if irregular:
            skipped["irregular"] += len(irregular)
            examples = ", ".join(repr(text[:40]) for text in irregular[:3])
            message = f"skipped {len(irregular)} that lack most of the fields that the other records have: {examples}"
            self._extraction.notices.append(Notice("irregular records", message, label))

    def _mixed_units(self) -> Iterator[Notice]:
        for slot, units in self._units.items():
            if len(units) > 1:
                fix = f"add `attribute string {slot.attribute.name}_unit;` to the schema, or an ol:unit to the ontology"
                yield Notice("mixed units", f"{slot.name} mixes {', '.join(sorted(units))}; {fix}")

    def _names_all_differ(self) -> bool:
        """A quick test, on the first part of each record's key where that is a text."""
        firsts = [one.object.values.get("".join(one.fit.profile.entity.key[:1])) for one in self._built]
        texts = [fact[0] for fact in firsts if isinstance(fact, Fact) and isinstance(fact[0], str)]
        return len(set("".join(fold("\0".join(texts)).split()).split("\0"))) == len(texts) == len(firsts)

    def _tell_namesakes_apart(self) -> None:
        """Where records share a key, keep what no attribute holds, so that a warning can name what tells them apart."""
        keys: dict[tuple[object, ...], list[_Kept]] = {}
        for fit, run in groupby(() if self._names_all_differ() else self._built, attrgetter("fit")):
            slots = [slot for name in fit.profile.entity.key for slot in fit.profile.required[name]]
            for built in run if slots else ():
                facts = [_fact(built.object, slot) for slot in slots]
                key = [key_form(fact[0]) if isinstance(fact[0], str) else fact[0] for fact in facts if fact]
                keys.setdefault((fit.profile, *key), []).append(built)
        for built in (one for group in keys.values() if len(group) > 1 for one in group):
            idle = [column for column in built.fit.columns if not column.chosen]
            titles = [title.text for title in (*built.titles, *built.fit.grid.titles()) if title.kind != "page"]
            built.object.unmapped = (
                *(
                    (f"column {column.field.label or column.field.number!r}", built.record.cells[column.place].text)
                    for column in idle
                ),
                *([("the title", " / ".join(reversed(titles)))] if titles else []),
            )


def _in_tables(decision: Decision, decisions: Sequence[Decision]) -> bool:
    return any(other.read_with == decision.label for other in decisions)


def _fact(built: SemanticObject, slot: Slot) -> Fact | None:
    for step in slot.via:
        if step.name not in built.links:
            return None
        built = built.links[step.name][0]
    found = built.values.get(slot.attribute.name)
    return found if isinstance(found, Fact) else None


def _is_irregular(record: Record, fit: Fit) -> bool:
    """A card with none of the values that the others have and other text instead, or with few of them and no name."""
    filled = [column for column in fit.columns if record.cells[column.place].text]
    slots = [column.chosen.slot for column in filled if column.chosen]
    if fit.profile.naming and fit.profile.naming not in slots:
        return 2 * len(slots) < len(fit.chosen)
    return all(slot.naming for slot in slots) and any(column.sample.filled < 0.5 for column in filled)


def _as_section(record: Record, fit: Fit) -> Title | None:
    """A row with nothing but a known value, of an attribute that has no column, heads the rows below it."""
    filled = [cell for cell in record.cells if cell.text]
    if len(filled) != 1 or len(record.cells) < 2:
        return None
    in_columns = {option.slot for _, option in fit.chosen}
    others = (slot.signs for slot in fit.profile.slots if slot.signs and slot not in in_columns)
    if any(fit.survey.index.value_in(filled[0].text, signs) for signs in others):
        return Title(filled[0].text, "section", row=record.row)
    return None


def _classless(record: Record, kin: Sequence[Fit]) -> Reject:
    names = " or ".join(fit.profile.entity.name for fit in kin)
    raw = " | ".join(cell.text for cell in record.cells if cell.text)
    reason = f"no class: its keywords do not tell whether it is {names}; add an ol:keyword to one of them"
    return Reject("no class", reason, raw, kin[0].profile.entity.name, None, record.table, record.row, None, True)
