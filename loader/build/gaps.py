"""The attributes that a page's records filled, those that all of them left empty, and what came nearest to each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.errors import SourceError
from loader.match.decisions import DISCARDED, Decision
from loader.match.match import Match
from loader.match.misses import nearest_misses, passed_over_misses, rejected_miss
from loader.model import Entity, Model, Relationship
from loader.objects import AttributeName, Extraction, Gaps, Miss, Reject, SemanticObject
from loader.page.span import Span
from loader.sheets import sheets_of

Labelled = Callable[[], Mapping[str, Span]]  # the page's values by label, which take a pass over its lines


def find_gaps(extraction: Extraction, decisions: Sequence[Decision], model: Model, labelled: Labelled) -> Gaps:
    given = _given(extraction.objects, model)
    gaps = Gaps()
    for entity, names in given.items():
        gaps.filled.update((entity, name) for name in names)
        gaps.empty += ((entity, name) for name in _readable(model.entities[entity], model) if name not in names)

    rejects: dict[tuple[str, str | None], Reject] = {}
    for reject in extraction.rejects:
        if not reject.whole:
            rejects.setdefault((reject.entity, reject.attribute), reject)
    with suppress(SourceError):  # advice that runs into a limit must not fail a page that was read
        for decision in decisions:
            for match, is_taken in _matches(decision):
                wanted = _wanted(match.profile, given)
                if is_taken:
                    misses = _misses(match, list(wanted), rejects, labelled)
                else:
                    misses = passed_over_misses(match, decision.passed_over)
                for slot, miss in misses:
                    for name in wanted.get(slot, ()):
                        gaps.note(name, miss if miss.table[:1].isdigit() else miss._replace(table=decision.label))
    return gaps


def _given(objects: Sequence[SemanticObject], model: Model) -> dict[str, set[str]]:
    """For each class that has an object, related ones included, the members that any of them has."""
    given: dict[str, set[str]] = {}
    linked: set[tuple[str, str, str]] = set()
    seen: set[int] = set()
    sheets = sheets_of(objects)
    for sheet in sheets:
        given.setdefault(sheet.entity, set()).update(sheet.columns)
    queue = [] if sheets else list(objects)
    for found in queue:  # it grows
        if found.entity not in given:
            given[found.entity] = set()
        given[found.entity].update(found.values)
        for name, targets in found.links.items():
            for target in targets:
                linked.add((found.entity, name, target.entity))
                if id(target) not in seen:
                    seen.add(id(target))
                    queue.append(target)
    for entity, name, target_entity in linked:
        given[entity].add(name)
        relationship = model.entities[entity].members[name]
        if isinstance(relationship, Relationship) and relationship.inverse:
            given[target_entity].add(relationship.inverse)
    return given


def _readable(entity: Entity, model: Model) -> Iterator[str]:
    """Its members, less a unit, what only --set fills, and a collection that only mirrors a reference to it."""
    for attribute in entity.attributes:
        if not attribute.unit_of and (attribute.meaning or attribute.name == entity.naming):
            yield attribute.name
    for relationship in entity.relationships:
        inverse = model.entities[relationship.target].members.get(relationship.inverse or "")
        is_mirror = relationship.collection and inverse and not inverse.collection
        if relationship.meaning and not is_mirror:
            yield relationship.name


def _matches(decision: Decision) -> Iterator[tuple[Match, bool]]:
    """The best of each region, and whether it was taken."""
    if decision.read_with or decision.passed_over == DISCARDED:
        return
    for choice in decision.choices:
        if choice.winner and not decision.passed_over:
            yield from ((match, True) for match in choice.kin or [choice.winner])
        elif choice.matches:
            yield choice.matches[0], False


def _misses(
    match: Match, slots: Sequence[Slot], rejects: Mapping[tuple[str, str | None], Reject], labelled: Labelled
) -> Iterator[tuple[Slot, Miss]]:
    unexplained = []
    for slot in slots:
        reject = rejects.get((match.profile.entity.name, slot.name))
        if not reject and slot.via:
            reject = rejects.get((slot.via[-1].target, slot.name))
        if reject and (slot in match.given or reject.column is None):
            yield slot, rejected_miss(match, slot, reject)
        else:
            unexplained.append(slot)
    if unexplained:
        yield from nearest_misses(match, unexplained, labelled() if match.region.is_single else {})


def _wanted(profile: Profile, given: Mapping[str, set[str]]) -> dict[Slot, list[AttributeName]]:
    """The slots that could have filled what is empty, of the class or of a related one that the page gave."""
    wanted: dict[Slot, list[AttributeName]] = {}
    for slot, (entity, name) in _served(profile):
        is_in_play = entity == profile.entity.name or entity in given
        if is_in_play and name not in given.get(entity, ()):
            wanted.setdefault(slot, []).append((entity, name))
    return wanted


@lru_cache(maxsize=1 << 10)
def _served(profile: Profile) -> list[tuple[Slot, AttributeName]]:
    """A slot gives its attribute. It gives a relationship too if it names the target, or if nothing does."""
    named = {slot.via for slot in profile.slots if slot.names}
    served = []
    for slot in profile.slots:
        if not slot.answers:
            continue
        classes = [profile.entity.name, *(step.target for step in slot.via)]
        served.append((slot, (classes[-1], slot.attribute.name)))
        if slot.via and (slot.names or slot.via not in named):
            served.append((slot, (classes[-2], slot.via[-1].name)))
    return served
