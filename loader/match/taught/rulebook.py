"""Read a grid as a saved rule says, where one knows its look."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from loader.match import weights
from loader.match.choosing import Choice, choose_class
from loader.match.columns import Option, Survey
from loader.match.fit import Fit
from loader.match.fitting import fit
from loader.match.index import Index
from loader.match.profile import Profile
from loader.match.signs import Evidence
from loader.match.slots import Slot
from loader.match.splitting import split_columns
from loader.match.taught.recognition import Likeness, Seen, likeness, repeats, same_header
from loader.objects import Notice
from loader.page.grid import Grid, Record
from loader.page.page import Page
from loader.page.tables.shapes import Guide
from loader.page.tables.table import Table
from loader.taught import NOTHING, FieldLook, Layout, RecordRule
from loader.text import fold, key_form, words

_VOUCHED = 3 * weights.ENOUGH  # outweighs all that can speak against a class


@dataclass
class Ruled(Choice):
    """A choice that a rule made. With no fits, the rule discards the grid."""

    likeness: Likeness = field(kw_only=True)
    seen: Seen = field(kw_only=True)
    by_record: dict[RecordRule, Fit] = field(default_factory=dict, kw_only=True)

    @property
    def rule(self) -> Layout:
        return self.likeness.rule

    def record_rules(self, record: Record) -> list[RecordRule]:
        texts, under = [cell.text for cell in record.cells], attributes_of(self.fits[0]) if self.fits else ()
        return [one for one in self.rule.records if holds_for(one, texts, under)]


class Rulebook:
    """The rules that bear on one page under one model."""

    def __init__(self, layouts: Iterable[Layout], index: Index, preset: Collection[Slot]) -> None:
        self._index, self._preset = index, preset
        self._rules = [(rule, found) for rule in layouts if (found := profile_of(rule.entity, rule.concept, index))]
        self.notices: list[Notice] = []

    @property
    def profiles(self) -> list[Profile]:
        return [profile for _, profile in self._rules]

    def may_know(self, table: Table) -> bool:
        """Only headers can be looked for cheaply. They may stand far down, over a later block."""
        rules = [rule for rule, _ in self._rules if rule.shape not in ("cards", "record")]
        if not rules or not all(map(_goes_by_headers, rules)):
            return bool(rules)
        text = fold(table.node.html or "")
        return any(word in text for rule in rules for one in rule.fields for word in words(one.header))

    def for_table(self, page: Page, table: Table, unruled: list[Choice]) -> list[Choice]:
        """The choices for the reading that a rule knows best, else those made with no rule."""
        taken_for = next((choice.winner.profile for choice in unruled if choice.winner), None)
        seen: dict[Grid, list[Seen]] = {}
        found: list[tuple[Likeness, Seen, Grid, Sequence[Grid]]] = []
        for rule, profile in self._rules:
            guide = guide_of(rule)
            for reading in page.readings(table) if guide is None else page.guided(table, guide):
                for grid in reading.grids:
                    views = seen[grid] = seen.get(grid) or self._views(grid)
                    likenesses = ((likeness(rule, profile, one, taken_for), one) for one in views)
                    found += ((like, view, grid, reading.grids) for like, view in likenesses if like)
        if not found:
            return unruled
        best, view, _, grids = max(found, key=lambda one: one[0].rank)
        if not best.holds:
            self._note_near(best, view, table.label, unruled)
            return unruled
        choices: list[Choice] = []
        for grid in grids:
            own = [(like, view) for like, view, other, _ in found if other is grid and like.holds]
            if own:
                choices.append(self._ruled(grid, *max(own, key=lambda one: one[0].rank), seen[grid]))
            else:
                choices.append(choose_class(grid, self._index, self._index.profiles, self._preset))
        return choices

    def for_grid(self, grid: Grid, unruled: Choice) -> Choice:
        """For cards and a page's own record, which have one reading."""
        if not self._rules:
            return unruled
        seen, taken_for = Seen(Survey(grid, self._index)), unruled.winner.profile if unruled.winner else None
        found = (likeness(rule, profile, seen, taken_for) for rule, profile in self._rules)
        best = max(filter(None, found), key=lambda one: one.rank, default=None)
        if best and not best.holds and grid.shape == "record" and unruled.winner:
            self._note_near(best, seen, grid.label, [unruled])
        return self._ruled(grid, best, seen, ()) if best and best.holds else unruled

    def _views(self, grid: Grid) -> list[Seen]:
        """The grid as it is, and with its cells split."""
        survey = Survey(grid, self._index)
        split = split_columns(survey) if grid.records else None
        return [Seen(survey), *([Seen(Survey(split, self._index))] if split else [])]

    def _ruled(self, grid: Grid, like: Likeness, seen: Seen, views: Sequence[Seen]) -> Ruled:
        rule = like.rule
        choice = Ruled(grid, likeness=like, seen=seen)
        if rule.action == "discard":
            return choice
        own = next(profile for one, profile in self._rules if one is rule)
        pinned = {seen.grid.fields[at]: rule.fields[mine] for mine, at in like.places.items()}
        pins = {at: rule.fields[mine] for mine, at in like.places.items() if rule.fields[mine].attribute is not None}
        taught = {seen.fields[at].header for at in pins}
        pins |= {at: FieldLook(attribute=NOTHING) for at in repeats(rule, seen) if seen.fields[at].header in taught}
        first = self._fit(seen.survey, own, rule, pins)
        # Cells that the taught table did not mix may be mixed here.
        for other in (view for view in views[1:] if view is not seen):
            moved = {at: pinned[one] for at, one in enumerate(other.grid.fields) if one in pinned}
            moved = {at: look for at, look in moved.items() if look.attribute is not None}
            split = self._fit(other.survey, own, rule, moved)
            if len(moved) == len(pins) and split.support > first.support:
                first, pins = split, moved
        kin = [one for one in self._index.profiles if one is not own and one.is_kin(own) and rule.action == "read"]
        choice.fits = [first, *(self._fit(first.survey, one, rule, pins) for one in kin)]
        for record in (one for one in rule.records if one.action == "class"):
            if profile := profile_of(record.entity, record.concept, self._index):
                known = next((one for one in choice.fits if one.profile is profile), None)
                choice.by_record[record] = known or self._fit(first.survey, profile, rule, pins)
        return choice

    def _fit(self, survey: Survey, profile: Profile, rule: Layout, pins: dict[int, FieldLook]) -> Fit:
        said = Evidence("rule", weights.TERM, f"rule {rule.id} says so")
        options = {
            place: Option(slot, said.score, (said,)) if (slot := slot_of(look, profile)) else None
            for place, look in pins.items()
        }
        vouched = Evidence("rule", _VOUCHED, f"rule {rule.id} knows its look")
        result = fit(survey, profile, self._preset, vouched, options)
        result.objection = None if result.chosen else "none of its fields is known; teach what they are"
        return result

    def _note_near(self, like: Likeness, seen: Seen, label: str, unruled: Sequence[Choice]) -> None:
        """Unless the grid is read as the rule would have it anyway."""
        fits = (choice.winner for choice in unruled if choice.winner)
        given = {column.field: option.slot.name for one in fits for column, option in one.chosen}
        said = {seen.grid.fields[at]: like.rule.fields[mine].attribute for mine, at in like.places.items()}
        differs = any(name not in (None, given.get(field, NOTHING)) for field, name in said.items())
        if like.is_near and like.rule.action != "discard" and (differs or not given):
            message = f"it has fields of rule {like.rule.id}, but too little else in common; if it is alike, teach it"
            self.notices.append(Notice("rule nearly fits", message, label))


def rule_notices(choice: Choice, label: str) -> Iterator[Notice]:
    if not isinstance(choice, Ruled):
        return
    like, rule = choice.likeness, choice.rule
    if like.doubts:
        yield Notice("rule fits in part", f"rule {rule.id} was used, though {'; '.join(like.doubts)}", label)
    for look in (rule.fields[mine] for mine in like.places) if choice.fits else ():
        if look.attribute and not slot_of(look, choice.fits[0].profile):
            message = f"rule {rule.id} fills {look.attribute}, which {rule.entity} no longer has; teach it again"
            yield Notice("rule out of date", message, label)
    if choice.fits and not choice.winner:
        lacking = ", ".join(choice.fits[0].missing) or "any attribute"
        message = f"rule {rule.id} takes it for {rule.entity}, but nothing gives {lacking}; teach which field does"
        yield Notice("rule falls short", message, label)


def profile_of(entity: str, concept: str, index: Index) -> Profile | None:
    """By its concept, since a schema may rename a class."""
    found = [profile for profile in index.profiles if profile.entity.meaning.iri == concept]
    return next((profile for profile in found if profile.entity.name == entity), found[0] if found else None)


def concept_of(slot: Slot) -> str:
    meanings = (*(step.meaning for step in slot.via), slot.attribute.meaning)
    return " ".join(meaning.iri for meaning in meanings if meaning) if slot.attribute.meaning else ""


def slot_of(look: FieldLook, profile: Profile) -> Slot | None:
    named = (slot for slot in profile.slots if slot.name == look.attribute)
    alike = (slot for slot in profile.slots if look.concept and concept_of(slot) == look.concept)
    return next(named, None) or next(alike, None)


def attributes_of(fit: Fit) -> list[str]:
    return [column.chosen.slot.name if column.chosen else NOTHING for column in fit.columns]


def holds_for(rule: RecordRule, texts: Sequence[str], under: Sequence[str] = ()) -> bool:
    """`under` is what each of the texts fills. A product called "Oak" is not one of that colour."""
    cells = list(zip_longest(map(key_form, texts), under[: len(texts)], fillvalue=NOTHING))
    return all(
        any(text == key_form(wanted) and (name == own or not name or name not in under) for text, own in cells)
        for wanted, name in zip_longest(rule.has, rule.under[: len(rule.has)], fillvalue=NOTHING)
    )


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
