"""What it takes to make an example by pointing at a page."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from loader.annotate.index import Index
from loader.build.assembly import facts_in
from loader.build.extraction import Kept
from loader.export import plain
from loader.induction.locating import Locator
from loader.lessons.records import numbered
from loader.match.decisions import Decision
from loader.page.lookup import Lookup
from loader.page.page import Page
from loader.tools.drawing import region_of

_LONGEST = 300  # characters of a hidden value
_MOST = 20_000


class Pointable(NamedTuple):
    name: str
    many: bool
    is_link: bool  # it holds an address
    required: bool


class HiddenValue(NamedTuple):
    name: str  # what the markup calls it
    text: str


def pointable(index: Index, entity: str) -> list[Pointable]:
    found = {}
    for profile in (one for one in index.profiles if one.entity.name == entity):
        required = {slot for slots in profile.required.values() for slot in slots}
        for slot in (one for one in profile.slots if not one.attribute.unit_of):
            is_link = slot.recognizer is not None and "Url" in slot.recognizer.formats
            found[slot.name] = Pointable(slot.name, slot.many, is_link, slot in required)
    return list(found.values())


def hidden_values(page: Page) -> list[HiddenValue]:
    values = (one for one in _unseen(Locator(Lookup(page))) if 0 < len(one.text) <= _LONGEST)
    return list(dict.fromkeys(islice(values, _MOST)))


def _unseen(locator: Locator) -> Iterator[HiddenValue]:
    for element, attribute, text in locator.attributes:
        is_field = (element.tag, attribute) == ("input", "value") and element.attrs.get("type") == "hidden"
        if is_field or attribute == "content":
            names = (element.attrs.get(one) for one in ("itemprop", "property", "name", "id"))
            yield HiddenValue(next(filter(None, names), attribute), text)
        elif attribute.startswith("data-") and not text.startswith(("{", "[")):
            yield HiddenValue(attribute.removeprefix("data-"), text)
    for _, leaf in locator.leaves:
        yield HiddenValue(" ".join(step for step in leaf.pointer.split("/")[-2:] if step), leaf.text)


def naming_texts(decision: Decision, number: int, built: Sequence[Kept]) -> dict[str, list[str]]:
    """Its name and what its class requires; with neither, its first value."""
    cells = next((one.cells for choice in decision.won for n, one in numbered(region_of(choice)) if n == number), None)
    kept = next((one for one in built if one.record.cells is cells), None)
    if kept is None:
        return {}
    profile = kept.match.profile
    given = {slot: facts for slot in profile.slots if (facts := facts_in(kept.object, slot))}
    needed = {profile.naming, *(slot for slots in profile.required.values() for slot in slots)}
    slots = [slot for slot in given if slot in needed] or list(given)[:1]
    return {
        slot.name: [fact.raw if isinstance(fact.value, str) else plain(fact.value) for fact in given[slot]]
        for slot in slots
    }
