"""Turn the corrections of one table into a rule: a new one, or the one that already reads the table, changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from loader.errors import UsageError
from loader.match.choosing import Choice
from loader.match.columns import Survey
from loader.match.deciding import Decision
from loader.match.profile import Profile
from loader.match.recognising import Seen, likeness
from loader.match.ruling import Ruled, concept_of, holds_for, profile_of, slot_of
from loader.match.slots import Slot
from loader.page.grid import Grid
from loader.page.rows import Test
from loader.page.shapes import Guide
from loader.rules import naming
from loader.rules.corrections import ClassIs, Discard, FieldIs, HeaderIs, RecordName, Restore, TableCorrection
from loader.rules.repository import digest, slug
from loader.taught import NOTHING, Layout, RecordRule
from loader.understanding import Understanding


class Lessoned:
    """One table on its way to a rule."""

    def __init__(self, page: Understanding, decision: Decision, corrections: Sequence[TableCorrection]) -> None:
        self._page, self._decision, self._index = page, decision, page.model.index
        self._corrections = corrections
        self._fields = [one for one in corrections if isinstance(one, FieldIs)]
        self._header = next((one for one in reversed(corrections) if isinstance(one, HeaderIs)), None)
        choice, self._grid = self._choose()
        self._ruled = choice if isinstance(choice, Ruled) else next(_ruled(decision), None)
        self._was = choice.winner.profile if choice and choice.winner else None
        self._seen = Seen(Survey(self._grid, self._index))
        self.profile = self._class(choice)
        self.headers: list[tuple[str, Slot]] = []  # those that may become synonyms

    def rule(self) -> Layout:
        before = rule = self._inherited()
        for one in self._corrections:
            if isinstance(one, FieldIs):
                rule = self._with_field(rule, one)
            elif isinstance(one, HeaderIs):
                rule = replace(rule, header="none" if one.row is None else "taught")
            elif one.record is not None:
                rule = self._with_record(rule, one, one.record)
            elif isinstance(one, Discard):
                rule = replace(rule, action="discard")
            elif isinstance(one, ClassIs) or rule.action != "discard":
                rule = replace(rule, action="class")
            else:
                rule = replace(rule, action="read")
        if rule.action == "discard" and (self._fields or self._header) and rule.action == before.action:
            raise UsageError(f"rule {before.id} discards table {self._decision.label}; add --restore")
        return self._placed(rule, before)

    def _choose(self) -> tuple[Choice | None, Grid]:
        """The grid that the user is speaking of: the one that `explain` shows, where it has the fields named."""
        decision, page = self._decision, self._page.page
        found: list[tuple[Choice | None, Grid]] = []
        if self._header is None:
            for one in decision.won or decision.choices:
                known = one.seen.grid if isinstance(one, Ruled) else one.grid
                found += ((one, grid) for grid in (*(fit.grid for fit in one.fits[:1]), known, one.grid))
        if decision.table and not any(grid.records for _, grid in found):
            readings = page.guided(decision.table, Guide(self._header_test()))
            found = [(None, grid) for reading in readings[:1] for grid in reading.grids]
        elif self._header:
            raise UsageError(f"{decision.label} is no table, so it has no header row")
        found = [pair for pair in found if pair[1].records]
        if not found:
            raise UsageError(f"table {decision.label} has no records{' under that header' * bool(self._header)}")
        for choice, grid in found:
            if all(naming.field_named(one.field, grid) is not None for one in self._fields):
                return choice, grid
        lacking = [one.field for one in self._fields if naming.field_named(one.field, found[0][1]) is None]
        raise UsageError(
            f"table {decision.label} has no field {lacking[0]!r}; it has {naming.fields_listed(found[0][1])}"
        )

    def _header_test(self) -> Test | None:
        table, header = self._decision.table, self._header
        if table is None or header is None:
            return None
        rows = {row.index: row.texts for row in table.shown}
        if header.row is not None and header.row not in rows:
            raise UsageError(f"table {table.label} has no text in row {header.row}; its rows count from 0")
        return lambda texts: header.row is not None and texts == rows[header.row]

    def _class(self, choice: Choice | None) -> Profile:
        index = self._index
        said = [one.name for one in self._corrections if isinstance(one, ClassIs) and one.record is None]
        if said:
            return naming.class_named(said[-1], index)
        taught = profile_of(self._ruled.rule.entity, self._ruled.rule.concept, index) if self._ruled else None
        if known := taught or self._was:
            return known
        attributes = [one.attribute for one in self._fields if one.attribute]
        able = [one for one in index.profiles if all(naming.slots_named(name, [one]) for name in attributes)]
        choices = [choice] if choice else self._decision.choices
        nearest = [fit.profile for one in choices for fit in one.fits if fit.profile in able]
        main = [one for one in able if not one.is_lookup] or able or index.profiles
        nearest = [one for one in nearest if one in main] or nearest[: len(main) - 1]
        if nearest or len(main) == 1 or any(isinstance(one, Discard) for one in self._corrections):
            return (nearest or main)[0]
        names = ", ".join(one.entity.name for one in main)
        raise UsageError(f"nothing shows the class of table {self._decision.label}; add --class with one of {names}")

    def _inherited(self) -> Layout:
        """The table's look, with what the rule that reads it says."""
        grid, entity, table = self._grid, self.profile.entity, self._decision.table
        source = PurePath(self._page.html.name).name if "://" not in self._page.html.name else self._page.host
        fresh = Layout(
            id="",
            entity=entity.name,
            concept=entity.meaning.iri,
            shape=grid.shape,
            fields=self._seen.fields,
            taught_on=f"{source or 'a page'}, {'table ' * self._decision.label[0].isdigit()}{self._decision.label}",
            title=self._seen.heading.words,
            untidy=bool(table and grid.shape == "rows" and not self._is_read_by_rows()),
        )
        if self._ruled is None:
            return fresh
        old = self._ruled.rule
        like = likeness(replace(old, needs=""), self.profile, self._seen)
        fields = list(fresh.fields)
        for mine, place in like.places.items() if like else ():
            look = old.fields[mine]
            if not look.attribute or slot_of(look, self.profile):
                fields[place] = replace(fields[place], attribute=look.attribute, concept=look.concept)
        return replace(
            fresh,
            id=old.id,
            fields=tuple(fields),
            action=old.action,
            header=old.header,
            locale=old.locale,
            records=old.records,
        )

    def _is_read_by_rows(self) -> bool:
        table = self._decision.table
        readings = self._page.page.readings(table) if table else []
        return any(grid.shape == "rows" and grid.records for reading in readings for grid in reading.grids)

    def _with_field(self, rule: Layout, said: FieldIs) -> Layout:
        place = naming.field_named(said.field, self._grid)
        slot = naming.slot_named(said.attribute, self.profile) if said.attribute else None
        fields = list(rule.fields)
        for at, look in enumerate(fields):
            if at == place:
                fields[at] = replace(
                    look, attribute=slot.name if slot else NOTHING, concept=concept_of(slot) if slot else ""
                )
                self.headers += [(look.header, slot)] if slot and look.header and not said.here_only else []
            elif slot and not slot.many and slot_of(look, self.profile) is slot:
                fields[at] = replace(look, attribute=None, concept="")
        return replace(rule, fields=tuple(fields))

    def _with_record(self, rule: Layout, said: ClassIs | Discard | Restore, name: RecordName) -> Layout:
        rows, records = self._rows()
        number = naming.record_named(name, rows, self._decision.label)
        texts = rows[number]
        has = _telling_texts(texts, [other for at, other in rows.items() if at != number])
        own = [one for one in rule.records if holds_for(one, texts)]
        kept = [one for one in rule.records if one not in own]
        if isinstance(said, Discard):
            return replace(rule, records=(*kept, RecordRule(has, "discard")))
        was_discarded = any(one.action == "discard" for one in own)
        kept += (one for one in own if one.action == "keep" or (one.action == "class" and isinstance(said, Restore)))
        if (number not in records or (isinstance(said, Restore) and not was_discarded)) and RecordRule(
            has, "keep"
        ) not in kept:
            kept.append(RecordRule(has, "keep"))
        if isinstance(said, ClassIs):
            entity = naming.class_named(said.name, self._index).entity
            kept.append(RecordRule(has, "class", entity.name, entity.meaning.iri))
        return replace(rule, records=tuple(kept))

    def _rows(self) -> tuple[dict[int, Sequence[str]], set[int]]:
        """The texts of each record and of each row that was skipped, by number; and the records' numbers."""
        grid, table = self._grid, self._decision.table
        by_row = grid.shape in ("rows", "cross")
        found: dict[int, Sequence[str]] = {}
        for place, record in enumerate(grid.records):
            number = record.row if by_row and record.row is not None else place
            texts = [cell.text for cell in record.cells]
            # A row of a cross table, or of blocks side by side, is several records: what they share stands for it.
            found[number] = (
                [text for text in found[number] if text in texts] or found[number] if number in found else texts
            )
        skipped = {row.index: row.texts for row in table.shown} if table and by_row else {}
        return {**skipped, **found}, set(found)

    def _placed(self, rule: Layout, before: Layout) -> Layout:
        """Whether it replaces the rule that it came from, and what it needs besides its look."""
        ruled = self._ruled
        differs = ruled is not None and not (ruled.likeness.same_cells or ruled.likeness.same_title)
        contrary = ruled is not None and _contradicts(rule, replace(before, concept=ruled.rule.concept))
        if ruled and ruled.likeness.whole and not (contrary and (differs or self._has_twin(ruled.rule))):
            rule = replace(rule, needs=ruled.rule.needs if rule.action != "read" or not contrary else "")
            rule = replace(rule, title=ruled.rule.title, taught_on=ruled.rule.taught_on) if rule.needs else rule
        else:
            rule = replace(rule, id="", needs="title" if contrary and ruled and ruled.likeness.whole else "")
        # Tables that look the same may be of other things, and must go on loading as they do.
        overrules = rule.action == "discard" or self._was not in (None, self.profile)
        rule = replace(rule, needs=rule.needs or "title") if overrules else rule
        twins = (likeness(rule, self.profile, seen) for seen, _ in self._others())
        if rule.needs == "title" and (not rule.title or any(twins)):
            rule = replace(rule, needs="cells")
        look = [(one.header, one.kind, one.samples) for one in rule.fields]
        return replace(rule, id=rule.id or f"{slug(rule.entity, 'rule')}-{digest(rule.concept, look, rule.title)}")

    def _has_twin(self, rule: Layout) -> bool:
        """Whether this is not the table that the rule was taught on, though that one is on the page too."""
        return any(isinstance(one, Ruled) and one.rule is rule and one.likeness.same_cells for _, one in self._others())

    def _others(self) -> Iterator[tuple[Seen, Choice]]:
        for decision in self._page.decisions:
            for choice in decision.won if decision is not self._decision else ():
                yield Seen(choice.fits[0].survey), choice


def _ruled(decision: Decision) -> Iterator[Ruled]:
    return (choice for choice in decision.choices if isinstance(choice, Ruled))


def _contradicts(rule: Layout, before: Layout) -> bool:
    pairs = zip(before.fields, rule.fields, strict=True)
    return (
        rule.concept != before.concept
        or (rule.action == "discard") != (before.action == "discard")
        or any(old.attribute is not None and old.attribute != new.attribute for old, new in pairs)
    )


def _telling_texts(texts: Sequence[str], others: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """As few as tell the record from the others, words first, since figures change from day to day."""
    ordered = sorted(dict.fromkeys(filter(None, texts)), key=lambda text: not any(map(str.isalpha, text[:3])))
    for count in range(1, len(ordered)):
        if not any(holds_for(RecordRule(tuple(ordered[:count]), "keep"), other) for other in others):
            return tuple(ordered[:count])
    return tuple(ordered)
