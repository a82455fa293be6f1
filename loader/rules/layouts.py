"""Turn the corrections of one table into a rule: a new one, or the one that already reads the table, changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from loader.analysis import Analysis
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.errors import UsageError
from loader.lessons.homes import home_name
from loader.lessons.recognition import Seen, likeness
from loader.lessons.records import Line, lines_of
from loader.lessons.rulebook import Ruled, concept_of, profile_of, slot_of
from loader.match.columns import Survey
from loader.match.decisions import Decision
from loader.match.ranking import Choice
from loader.regions.region import Region
from loader.regions.tables.rows import Test
from loader.regions.tables.shapes import Guide
from loader.rules import lookup
from loader.rules.corrections import ClassIs, Discard, FieldIs, HeaderIs, RecordName, Restore, TableCorrection
from loader.rules.folder import digest, slug
from loader.rules.records import RecordEditor, line_named, with_skipped_rows
from loader.taught import NOTHING, Home, Layout, Lent, RecordRule
from loader.text import words

Shown = tuple[Choice | None, Region]


class RuleBuilder:
    """One table on its way to a rule. The corrections are of its fields, header and class, or one of a record."""

    def __init__(self, page: Analysis, decision: Decision, corrections: Sequence[TableCorrection], home: Home) -> None:
        self._page, self._decision, self._index = page, decision, page.model.index
        self._corrections, self._home = corrections, home
        self._fields = [one for one in corrections if isinstance(one, FieldIs)]
        self._header = next((one for one in reversed(corrections) if isinstance(one, HeaderIs)), None)
        self._lines: list[Line] = []  # all the records of the page
        self.line: Line | None = None  # the one that is corrected
        choice, self._region = self._choose()
        own = [choice] if choice else decision.choices
        self._ruled = next((one for one in own if isinstance(one, Ruled)), None)
        self._was = choice.winner.profile if choice and choice.winner else None
        self._seen = Seen(Survey(self._region, self._index))
        self.profile = self._class(choice)
        self.headers: list[tuple[str, Slot]] = []  # those that may become synonyms
        self.withdrawn: list[tuple[str, Slot]] = []  # and those that the rule had for an attribute, and has no more

    def rule(self) -> Layout:
        before = rule = self._inherited()
        for one in self._corrections:
            if isinstance(one, FieldIs):
                rule = self._with_field(rule, one)
            elif isinstance(one, HeaderIs):
                rule = replace(rule, header="none" if one.row is None else "taught")
            elif self.line:
                rule = replace(rule, records=self._with_line(rule.records, self.line, one))
            elif isinstance(one, Discard):
                return self._discarding(rule, one.everywhere)
            else:
                rule = replace(rule, action="class", restored=rule.restored or isinstance(one, Restore))
        for old, new in zip(before.fields, rule.fields, strict=True):
            if old.attribute != new.attribute and (slot := slot_of(old, self.profile)):
                self.withdrawn.append((old.header, slot))
        return self._placed(rule, before)

    def _choose(self) -> tuple[Choice | None, Region]:
        """The region that the user is speaking of: the one that `explain` shows, where it has what was named."""
        decision = self._decision
        if self._header and not decision.table:
            raise UsageError(f"{decision.label} is no table, so it has no header row")
        found = [] if self._header else regions_of(self._page, decision)
        if decision.table and not found:
            readings = self._page.tables.guided(decision.table, Guide(self._header_test()))
            found = [(None, region) for reading in readings[:1] for region in reading.regions if region.records]
        if not found:
            raise UsageError(f"table {decision.label} has no records{' under that header' * bool(self._header)}")
        for one in self._corrections:
            if (name := getattr(one, "record", None)) is not None:
                return self._with_record(name, found)
        for choice, region in found:
            if all(lookup.field_named(one.field, region) is not None for one in self._fields):
                return choice, region
        lacking = [one.field for one in self._fields if lookup.field_named(one.field, found[0][1]) is None]
        raise UsageError(
            f"table {decision.label} has no field {lacking[0]!r}; it has {lookup.fields_listed(found[0][1])}"
        )

    def _with_record(self, name: RecordName, found: Sequence[Shown]) -> Shown:
        """Of a table's blocks, the one that has the record."""
        page, blocks = self._page.page, {one.matches[0].region: one for one in self._decision.won}
        if not blocks and any(isinstance(one, Discard) for one in self._corrections):
            raise UsageError(f"table {self._decision.label} gives no records, so there is none to discard")
        won = (choice for decision in self._page.decisions for choice in decision.won)
        self._lines = [line for choice in won for line in lines_of(page, choice.region, choice.winner)]
        own = [line for line in self._lines if line.region in blocks] or lines_of(page, found[0][1], None)
        line = self.line = line_named(name, with_skipped_rows(own, self._decision.table), self._decision.label)
        above = (one.region for one in reversed(own) if one.number < line.number)
        region = line.region or next(above, own[0].region) or found[0][1]
        choice = blocks.get(region)
        # A rule keeps the view that it was taught on, though it may split cells as it reads.
        return (choice, choice.seen.region if isinstance(choice, Ruled) else region) if choice else found[0]

    def _with_line(
        self, rules: Sequence[RecordRule], line: Line, said: ClassIs | Discard | Restore
    ) -> tuple[RecordRule, ...]:
        editor = RecordEditor(line, self._lines, self._page.here)
        if isinstance(said, ClassIs):
            return editor.classed(rules, lookup.class_named(said.name, self._index).entity)
        if isinstance(said, Discard):
            return editor.discarded(rules, said.everywhere)
        return editor.restored(rules, said.everywhere)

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
            return lookup.class_named(said[-1], index)
        taught = profile_of(self._ruled.rule.entity, self._ruled.rule.concept, index) if self._ruled else None
        if known := taught or self._was:
            return known
        attributes = [one.attribute for one in self._fields if one.attribute]
        # Of the classes that have the most of them, so that a misspelt attribute is reported as one.
        had = {one: sum(bool(lookup.slots_named(name, [one])) for name in attributes) for one in index.profiles}
        able = [one for one, count in had.items() if count == max(had.values())]
        choices = [choice] if choice else self._decision.choices
        nearest = [match.profile for one in choices for match in one.matches if match.profile in able]
        main = [one for one in able if not one.is_lookup] or able
        nearest = [one for one in nearest if one in main] or nearest[: len(main) - 1]
        if nearest or len(main) == 1 or any(isinstance(one, Discard) for one in self._corrections):
            return (nearest or main)[0]
        names = ", ".join(one.entity.name for one in main)
        raise UsageError(f"nothing shows the class of table {self._decision.label}; add --class with one of {names}")

    def _inherited(self) -> Layout:
        """The table's look, with what the rule that reads it says."""
        region, entity, table = self._region, self.profile.entity, self._decision.table
        source = PurePath(self._page.html.name).name if "://" not in self._page.html.name else self._page.host
        fresh = Layout(
            id="",
            entity=entity.name,
            concept=entity.meaning.iri,
            shape=region.shape,
            fields=self._seen.fields,
            taught_on=f"{source or 'a page'}, {'table ' * self._decision.label[0].isdigit()}{self._decision.label}",
            title=self._seen.title.words,
            untidy=bool(table and region.shape == "rows" and not self._is_read_by_rows()),
            home=self._home,
        )
        if self._ruled is None:
            return fresh
        old = self._ruled.rule
        like = likeness(replace(old, needs=""), self.profile, self._seen)
        fields = list(fresh.fields)
        for mine, place in like.places.items() if like else ():
            said = old.fields[mine]
            # What another site's rule says for every site stays its own, so that removing it there is enough.
            is_left = isinstance(old, Lent) and (said.everywhere or said not in self._ruled.pins)
            if not is_left and (not said.attribute or slot_of(said, self.profile)):
                fields[place] = replace(
                    fields[place], attribute=said.attribute, concept=said.concept, everywhere=said.everywhere
                )
        return replace(
            fresh,
            id=old.id if _is_own(old) else "",
            home=old.home if _is_own(old) else self._home,
            restored=old.restored,
            fields=tuple(fields),
            action=old.action,
            header=old.header,
            locale=old.locale,
            records=() if isinstance(old, Lent) else old.records,
        )

    def _is_read_by_rows(self) -> bool:
        table = self._decision.table
        readings = self._page.tables.readings(table) if table else []
        return any(region.shape == "rows" and region.records for reading in readings for region in reading.regions)

    def _with_field(self, rule: Layout, said: FieldIs) -> Layout:
        place = lookup.field_named(said.field, self._region)
        slot = lookup.slot_named(said.attribute, self.profile) if said.attribute else None
        for other in self._fields:
            rival = other.attribute and lookup.field_named(other.field, self._region) != place
            if slot and not slot.many and rival and lookup.slot_named(other.attribute or "", self.profile) is slot:
                raise UsageError(
                    f"{slot.name} holds one value, so {said.field!r} and {other.field!r} cannot both be it"
                )
        fields = list(rule.fields)
        for at, signature in enumerate(fields):
            if at == place:
                attribute, concept = (slot.name, concept_of(slot)) if slot else (NOTHING, "")
                fields[at] = replace(signature, attribute=attribute, concept=concept, everywhere=said.everywhere)
                reads = slot and self._seen.survey.samples[at].reads_as(slot.kind, slot.many)
                if slot and reads and signature.header and not said.here_only:
                    self.headers.append((signature.header, slot))
            elif slot and not slot.many and slot_of(signature, self.profile) is slot:
                fields[at] = replace(signature, attribute=None, concept="")
        return replace(rule, fields=tuple(fields))

    def _discarding(self, rule: Layout, everywhere: bool) -> Layout:
        """A rule of its own, so that any that reads the table goes on serving its like."""
        title = self._seen.title.text if rule.shape != "record" else ""
        fields = tuple(replace(one, attribute=None, concept="", everywhere=False) for one in rule.fields)
        rule = replace(rule, action="discard", fields=fields, records=(), locale="", restored=False)
        rule = replace(rule, home=self._home, everywhere=everywhere)
        # Where it is known by its records, the same names with other values are not what was discarded.
        rows, text = len(self._region.records), "" if everywhere else self._seen.text
        tried = [replace(rule, needs="title", titles=(title,), text=text if rows == 1 else "")] if words(title) else []
        for one in (*tried, replace(rule, needs="cells", rows=rows, text=text)):
            likenesses = ((likeness(one, self.profile, seen), seen) for seen, _ in self._others())
            if not (twins := [seen.region.label for like, seen in likenesses if like and like.holds]):
                return _named(replace(one, id=""), "discard-")
        raise UsageError(f"neither its title nor its names tell table {self._decision.label} from table {twins[0]}")

    def _placed(self, rule: Layout, before: Layout) -> Layout:
        """Whether it replaces the rule that it came from, and what it needs besides its look."""
        ruled = self._ruled
        differs = ruled is not None and not (ruled.likeness.same_cells or ruled.likeness.same_title)
        contrary = ruled is not None and _contradicts(rule, replace(before, concept=ruled.rule.concept))
        if ruled and not _is_own(ruled.rule):
            rule = replace(rule, needs=ruled.rule.needs if ruled.likeness.whole else "")
        elif ruled and ruled.likeness.whole and not (contrary and (differs or self._has_twin(ruled.rule))):
            rule = replace(rule, needs=ruled.rule.needs)
            rule = replace(rule, title=ruled.rule.title, taught_on=ruled.rule.taught_on) if rule.needs else rule
        else:
            rule = replace(rule, id="", needs="title" if contrary and ruled and ruled.likeness.whole else "")
        # Tables that look the same may be of other things, and must go on loading as they do.
        if self._was not in (None, self.profile):
            rule = replace(rule, needs=rule.needs or "title")
        others = [seen for seen, _ in self._others()]
        if rule.restored and not before.restored and (unwanted := self._passed_over_like(rule)):
            rule, others = replace(rule, id="", needs=rule.needs or "title"), [*others, *unwanted]
        twins = (likeness(rule, self.profile, seen) for seen in others)
        if rule.needs == "title" and (not rule.title or any(twins)):
            rule = replace(rule, needs="cells")
        return _named(rule)

    def _passed_over_like(self, rule: Layout) -> list[Seen]:
        """The page's other tables and lists that give nothing, and that the rule would restore too."""
        others = (one for one in self._page.decisions if one is not self._decision and not one.won)
        views = (Seen(match.survey) for one in others for choice in one.choices for match in choice.matches[:1])
        return [seen for seen in views if (like := likeness(rule, self.profile, seen)) and like.holds]

    def _has_twin(self, rule: Layout) -> bool:
        """Whether this is not the table that the rule was taught on, though that one is on the page too."""
        return any(isinstance(one, Ruled) and one.rule is rule and one.likeness.same_cells for _, one in self._others())

    def _others(self) -> Iterator[tuple[Seen, Choice]]:
        for decision in self._page.decisions:
            for choice in decision.won if decision is not self._decision else ():
                yield Seen(choice.matches[0].survey), choice


def regions_of(page: Analysis, decision: Decision) -> list[Shown]:
    """What `explain` shows comes first, and then the other ways to read the table."""
    found: list[Shown] = []
    for one in sorted(decision.choices, key=lambda one: not one.winner):
        known = one.seen.region if isinstance(one, Ruled) else one.region
        found += ((one, region) for region in (*(match.region for match in one.matches[:1]), known, one.region))
    readings = page.tables.readings(decision.table) if decision.table and found else []
    found += ((None, region) for reading in readings for region in reading.regions)
    return [pair for pair in found if pair[1].records]


def for_every_site(rule: Layout) -> Layout:
    """A restore as a rule of its own, less what else was said for its site alone."""
    fields = tuple(replace(one, attribute=one.attribute or None, everywhere=False) for one in rule.fields)
    return _named(replace(rule, id="", fields=fields, records=(), locale="", everywhere=True), "restore-")


def _is_own(rule: Layout) -> bool:
    """Whether a rule that reads the page may be changed. One that serves other sites is copied instead."""
    return rule.home is not None and not rule.everywhere and not isinstance(rule, Lent)


def _named(rule: Layout, kind: str = "") -> Layout:
    signature = [(one.header, one.kind, one.samples) for one in rule.fields]
    home = home_name(rule.home) if rule.home else ()
    mark = digest(rule.concept, signature, rule.titles or rule.title, rule.needs, rule.text, home)
    fresh = f"{slug(rule.entity, 'rule')}-{kind}{mark}"
    return replace(rule, id=rule.id or fresh)


def _contradicts(rule: Layout, before: Layout) -> bool:
    pairs = zip(before.fields, rule.fields, strict=True)
    return rule.concept != before.concept or any(
        old.attribute is not None and old.attribute != new.attribute for old, new in pairs
    )
