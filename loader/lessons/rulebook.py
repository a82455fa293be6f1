"""Read a region as a saved rule says, where one knows its look."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from loader import weights
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence
from loader.annotate.slots import Slot
from loader.lessons.homes import Here
from loader.lessons.recognition import Likeness, Seen, likeness, repeats, same_header
from loader.lessons.records import Line, holds_for, lines_of, named_by
from loader.match.class_features import match_class
from loader.match.columns import Option, Survey
from loader.match.decisions import Decision
from loader.match.match import Match
from loader.match.ranking import Choice, choose_class
from loader.objects import Notice
from loader.page.page import Page
from loader.page.tables.table import Table
from loader.regions.region import Region
from loader.regions.tables.finder import TableFinder
from loader.regions.tables.shapes import Guide
from loader.taught import NOTHING, FieldSignature, Layout, Lent, RecordRule
from loader.text import fold, words


@dataclass
class Ruled(Choice):
    """A choice that a rule made. With no matches, the rule discards the region."""

    likeness: Likeness = field(kw_only=True)
    seen: Seen = field(kw_only=True)
    pins: Collection[FieldSignature] = field(default=(), kw_only=True)  # those that were used
    records: Sequence[RecordRule] = field(default=(), kw_only=True)  # the rule's, and those that hold everywhere
    by_record: dict[RecordRule, Match] = field(default_factory=dict, kw_only=True)

    @property
    def rule(self) -> Layout:
        return self.likeness.rule

    @property
    def precedence(self) -> tuple[float, ...]:
        return self.likeness.rank

    @property
    def rule_doubts(self) -> tuple[str, ...]:
        return self.likeness.doubts


class Rulebook:
    """The rules that bear on one page under one model."""

    def __init__(self, layouts: Iterable[Layout], index: Index, preset: Collection[Slot], here: Here) -> None:
        self._index, self._preset, self._here = index, preset, here
        self._every = [(rule, found) for rule in layouts if (found := profile_of(rule.entity, rule.concept, index))]
        self._rules = [(rule, profile) for rule, profile in self._every if not rule.wrapper]
        self.notices: list[Notice] = []
        self.borrowed: dict[str, Lent] = {}  # by id: the rules of other sites that have made a choice
        self.loose: set[str] = set()  # and those of this site that have, though they fit only in part

    @property
    def profiles(self) -> list[Profile]:
        return [profile for _, profile in self._rules]

    @property
    def discards(self) -> bool:
        """Whether any rule discards a whole table or list."""
        return any(rule.action == "discard" for rule, _ in self._rules)

    def of_records(self, profile: Profile) -> list[Layout]:
        """The rules that name records of a class, in whatever layout. They hold for a wrapper's records too."""
        return [rule for rule, own in self._every if own is profile and rule.records]

    def may_know(self, table: Table) -> bool:
        """Only headers can be looked for cheaply. They may stand far down, over a later block."""
        rules = [rule for rule, _ in self._rules if rule.shape not in ("cards", "record")]
        if not rules or not all(map(_goes_by_headers, rules)):
            return bool(rules)
        text = fold(table.node.html or "")
        return any(word in text for rule in rules for one in rule.fields for word in words(one.header))

    def for_table(self, finder: TableFinder, table: Table, unruled: list[Choice]) -> list[Choice]:
        """The choices for the reading that a rule knows best, else those made with no rule."""
        taken_for = next((choice.winner.profile for choice in unruled if choice.winner), None)
        seen: dict[Region, list[Seen]] = {}
        found: list[tuple[Likeness, Seen, Region, Sequence[Region]]] = []
        for rule, profile in self._rules:
            guide = guide_of(rule)
            for reading in finder.readings(table) if guide is None else finder.guided(table, guide):
                for region in reading.regions:
                    views = seen[region] = seen.get(region) or self._views(region)
                    likenesses = ((self._likeness(rule, profile, one, taken_for), one) for one in views)
                    found += ((like, view, region, reading.regions) for like, view in likenesses if like)
        if not found:
            return unruled
        best, view, _, regions = max(found, key=lambda one: one[0].rank)
        if not best.holds:
            self._note_near(best, view, table.label, unruled)
            return unruled
        choices: list[Choice] = []
        for region in regions:
            own = [(like, view) for like, view, other, _ in found if other is region and like.holds]
            if own:
                choices.append(self._ruled(region, own, seen[region], unruled))
            else:
                choices.append(choose_class(region, self._index, self._index.profiles, self._preset))
        return choices

    def for_region(self, region: Region, unruled: Choice) -> Choice:
        """For cards and a page's own record, which have one reading."""
        if not self._rules:
            return unruled
        seen, taken_for = Seen(Survey(region, self._index)), unruled.winner.profile if unruled.winner else None
        found = [like for rule, profile in self._rules if (like := self._likeness(rule, profile, seen, taken_for))]
        best = max(found, key=lambda one: one.rank, default=None)
        if best and not best.holds and region.shape == "record" and unruled.winner:
            self._note_near(best, seen, region.label, [unruled])
        holding = [(like, seen) for like in found if like.holds]
        return self._ruled(region, holding, (), [unruled]) if holding else unruled

    def settle_records(self, page: Page, decisions: Sequence[Decision]) -> None:
        """Find the records that rules name. That takes the whole page, since a record's twin may be in any table."""
        won = [choice for decision in decisions for choice in decision.won]
        ruled = [(choice, records) for choice in won if (records := self._record_rules(choice))]
        if not ruled:
            return
        lines = {id(choice): lines_of(page, choice.region, choice.winner) for choice in won}
        every = [line for own in lines.values() for line in own]
        rules = {rule for _, records in ruled for rule in records}
        named: dict[RecordRule, set[Line]] = {rule: set(named_by(rule, every, self._here)) for rule in rules}
        for choice, records in ruled:
            for line in lines[id(choice)]:
                said = [rule for rule in records if line in named[rule]]
                if any(rule.action == "keep" and not rule.everywhere for rule in said):
                    said = [rule for rule in said if not rule.everywhere]  # it was restored here
                if said:
                    choice.said |= dict.fromkeys(line.places, said)

    def _record_rules(self, choice: Choice) -> Sequence[RecordRule]:
        if choice.wrapper:
            return [one for rule in self.of_records(choice.matches[0].profile) for one in rule.records]
        return choice.records if isinstance(choice, Ruled) else ()

    def _likeness(self, rule: Layout, profile: Profile, seen: Seen, taken_for: Profile | None) -> Likeness | None:
        like = likeness(rule, profile, seen, taken_for)
        if like and like.same_cells and rule.text and rule.home and not self._here.is_page(rule.home):
            return like if seen.text == rule.text else None  # the other side of a conflict stays
        return like

    def _views(self, region: Region) -> list[Seen]:
        """The region as it is, and with its cells split."""
        return [Seen(Survey(view, self._index)) for view in region.views]

    def _ruled(
        self, region: Region, holding: Sequence[tuple[Likeness, Seen]], views: Sequence[Seen], unruled: Sequence[Choice]
    ) -> Ruled:
        """By the closest of the rules that hold. The others add only what they say for every site."""
        like, seen = max(holding, key=lambda one: one[0].rank)
        rule = like.rule
        choice = Ruled(region, likeness=like, seen=seen)
        if rule.action == "discard":
            return choice
        own = next(profile for one, profile in self._rules if one is rule)
        pins = {at: rule.fields[mine] for mine, at in like.places.items() if rule.fields[mine].attribute is not None}
        if isinstance(rule, Lent):
            self.borrowed[rule.id] = rule
            pins = _less_contrary(pins, seen.region, own, unruled)
        elif rule.home and not (like.whole or like.same_cells):
            self.loose.add(rule.id)
        for other_like in (one for one, view in holding if view is seen):
            fields = other_like.rule.fields
            pins = {at: fields[mine] for mine, at in other_like.places.items() if fields[mine].everywhere} | pins
        general = (record for one, _ in holding for record in one.rule.records if record.everywhere)
        choice.records = list(dict.fromkeys((*rule.records, *general)))
        choice.pins = list(pins.values())
        pinned = {seen.region.fields[at]: signature for at, signature in pins.items()}
        taught = {seen.fields[at].header for at in pins}
        pins |= {
            at: FieldSignature(attribute=NOTHING) for at in repeats(rule, seen) if seen.fields[at].header in taught
        }
        first = self._match(seen.survey, own, rule, pins)
        # Cells that the taught table did not mix may be mixed here.
        for other in (view for view in views[1:] if view is not seen):
            moved = {at: pinned[one] for at, one in enumerate(other.region.fields) if one in pinned}
            split = self._match(other.survey, own, rule, moved)
            if len(moved) == len(pins) and split.support > first.support:
                first, pins = split, moved
        kin = [one for one in self._index.profiles if one is not own and one.is_kin(own) and rule.action == "read"]
        choice.matches = [first, *(self._match(first.survey, one, rule, pins) for one in kin)]
        for record in (one for one in rule.records if one.action == "class"):
            if profile := profile_of(record.entity, record.concept, self._index):
                known = next((one for one in choice.matches if one.profile is profile), None)
                choice.by_record[record] = known or self._match(first.survey, profile, rule, pins)
        return choice

    def _match(self, survey: Survey, profile: Profile, rule: Layout, pins: dict[int, FieldSignature]) -> Match:
        said = Evidence("rule", weights.TERM, f"rule {rule.id} says so")
        options = {
            place: Option(slot, said.score, (said,)) if (slot := slot_of(signature, profile)) else None
            for place, signature in pins.items()
        }
        vouched = Evidence("rule", weights.VOUCHED, f"rule {rule.id} knows its look")
        result = match_class(survey, profile, self._preset, vouched, options)
        result.objection = None if result.chosen else "none of its fields is known; teach what they are"
        return result

    def _note_near(self, like: Likeness, seen: Seen, label: str, unruled: Sequence[Choice]) -> None:
        """Unless the region is read as the rule would have it anyway."""
        matches = (choice.winner for choice in unruled if choice.winner)
        given = {column.field: option.slot.name for one in matches for column, option in one.chosen}
        said = {seen.region.fields[at]: like.rule.fields[mine].attribute for mine, at in like.places.items()}
        differs = any(name not in (None, given.get(field, NOTHING)) for field, name in said.items())
        if like.is_near and like.rule.action != "discard" and (differs or not given):
            message = f"it has fields of rule {like.rule.id}, but too little else in common; if it is alike, teach it"
            self.notices.append(Notice("rule nearly fits", message, label))


def _less_contrary(
    pins: dict[int, FieldSignature], region: Region, profile: Profile, unruled: Sequence[Choice]
) -> dict[int, FieldSignature]:
    """Of another site's pins, those that leave alone the fields and attributes that the page gives by itself."""
    given = {column.field: option.slot for one in unruled if one.winner for column, option in one.winner.chosen}
    kept = {}
    for place, signature in pins.items():
        slot, own = slot_of(signature, profile), given.get(region.fields[place])
        is_free = own is None and slot not in given.values()
        if signature.everywhere or is_free or own is slot:
            kept[place] = signature
    return kept


def rule_notices(choice: Choice, label: str) -> Iterator[Notice]:
    if not isinstance(choice, Ruled):
        return
    like, rule = choice.likeness, choice.rule
    if like.doubts:
        yield Notice("rule fits in part", f"rule {rule.id} was used, though {'; '.join(like.doubts)}", label)
    for signature in (rule.fields[mine] for mine in like.places) if choice.matches else ():
        if signature.attribute and not slot_of(signature, choice.matches[0].profile):
            message = f"rule {rule.id} fills {signature.attribute}, which {rule.entity} no longer has; teach it again"
            yield Notice("rule out of date", message, label)
    if choice.matches and not choice.winner:
        lacking = ", ".join(choice.matches[0].missing) or "any attribute"
        message = f"rule {rule.id} takes it for {rule.entity}, but nothing gives {lacking}; teach which field does"
        yield Notice("rule falls short", message, label)


def profile_of(entity: str, concept: str, index: Index) -> Profile | None:
    """By its concept, since a schema may rename a class."""
    found = [profile for profile in index.profiles if profile.entity.meaning.iri == concept]
    return next((profile for profile in found if profile.entity.name == entity), found[0] if found else None)


def concept_of(slot: Slot) -> str:
    meanings = (*(step.meaning for step in slot.via), slot.attribute.meaning)
    return " ".join(meaning.iri for meaning in meanings if meaning) if slot.attribute.meaning else ""


def slot_of(signature: FieldSignature, profile: Profile) -> Slot | None:
    named = (slot for slot in profile.slots if slot.name == signature.attribute)
    alike = (slot for slot in profile.slots if signature.concept and concept_of(slot) == signature.concept)
    return next(named, None) or next(alike, None)


def guide_of(rule: Layout) -> Guide | None:
    """How its table must be read, where that is not as any other."""
    kept = [one for one in rule.records if one.action == "keep"]
    if rule.shape not in ("rows", "cross") or not (kept or rule.untidy or rule.header != "found"):
        return None
    headers = [one.header for one in rule.fields if one.header]

    def is_header(texts: Sequence[str]) -> bool:
        found = sum(any(same_header(header, text) for text in texts) for header in headers)
        return rule.header == "taught" and 2 * found > len(headers)

    return Guide(
        None if rule.header == "found" else is_header,
        (lambda texts: any(holds_for(one, texts) for one in kept)) if kept else None,
    )


def _goes_by_headers(rule: Layout) -> bool:
    return any(words(one.header) for one in rule.fields) and not any(one.marks for one in rule.fields)
