"""The values that --set gives, checked against the model and typed."""

import json
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from loader.annotate.index import Index
from loader.annotate.slots import Slot
from loader.build.cells import CellReader
from loader.errors import UsageError
from loader.objects import Fact
from loader.page.span import Excerpt, Span
from loader.text import words_of_name
from loader.values import Refused, Setting


@lru_cache(maxsize=64)
def preset_facts(values: tuple[tuple[str, str], ...], locale: str | None, index: Index) -> dict[Slot, list[Fact]]:
    """A name is an attribute's, in the schema's or the table's spelling, with or without its class."""
    facts: dict[Slot, list[Fact]] = {}
    for name, typed in values:
        # The same however an editor saved it.
        text = unicodedata.normalize("NFC", "\n".join(" ".join(line.split()) for line in typed.strip().splitlines()))
        slots = _slots_named(name, index) or _slots_named(_present_name(name, index), index)
        if not slots:
            known = sorted({slot.name for profile in index.profiles for slot in profile.slots})
            raise UsageError(f"cannot set {name!r}: the schema has no such attribute. It has {', '.join(known)}.")
        facts |= {slot: list(_read(slot, text, locale, index)) for slot in slots}
    for profile in index.profiles:
        for slot in [slot for slot in profile.slots if facts.get(slot) and slot.recognizer and not slot.many]:
            fact = facts[slot][0]
            value = slot.recognizer and index.value_in(fact.raw, slot.recognizer)
            for outer, iri in profile.including(slot, value) if value else ():
                facts.setdefault(outer, [Fact(index.known[iri].label, fact.raw, "inclusion")])
    return {slot: found for slot, found in facts.items() if found}


def _slots_named(name: str, index: Index) -> list[Slot]:
    return [
        slot
        for profile in index.profiles
        for slot in profile.slots
        if words_of_name(name) in (words_of_name(slot.name), words_of_name(f"{profile.entity.name}.{slot.name}"))
    ]


def _present_name(name: str, index: Index) -> str:
    """After the renames that the schema notes, so that a command need not change with it."""
    owner, _, member = name.rpartition(".")
    for renaming in index.model.renamings:
        classes = {words_of_name(old): new for old, new in renaming.names if "." not in old}
        for old, new in renaming.names:
            old_owner, _, old_member = old.partition(".")
            if words_of_name(old_member) == words_of_name(member) and words_of_name(owner) in (
                (),
                words_of_name(old_owner),
            ):
                member = new
                break
        owner = classes.get(words_of_name(owner), owner)
    return f"{owner}.{member}" if owner else member


def _read(slot: Slot, text: str, locale: str | None, index: Index) -> Iterable[Fact]:
    members = _array(text)
    if members is not None and not slot.many:
        raise UsageError(f"cannot set {slot.name} to an array: it holds one value")
    if members == []:
        return
    cell = Excerpt("\n".join(members), [Span(text)], members) if members else Span(text)
    for result, raw, _ in CellReader(slot, [cell.text], [""], Setting(locale=locale), index, str)(cell):
        if isinstance(result, Refused):
            raise UsageError(f"cannot set {slot.name} to {text!r}: {result.reason}")
        yield Fact(result.value, raw if members else text, "set", unit=result.unit)


def _array(text: str) -> list[str] | None:
    """The members of a JSON array of strings, which are not split again."""
    try:
        members = json.loads(text) if text.startswith("[") else None
    except (ValueError, RecursionError):
        return None
    return members if isinstance(members, list) and all(isinstance(one, str) for one in members) else None
