"""The comments in which a schema says what was renamed, so that a database can follow it at any later time.

    // renamed 2027-01-04T09:30:00.000: Product.price to cost, Product.price_unit to cost_unit

The names of one line change at once. Its time only tells it from another line that says the same.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from loader.model import Entity, Model, Renaming

_LINE = re.compile(r"^[ \t]*// renamed (\d{4}-\d\d-\d\d\S*): (.*)", re.M)
_PAIR = re.compile(r"([^\s,]+) to ([^\s,]+)")


def read_renamings(text: str) -> tuple[Renaming, ...]:
    lines = _LINE.findall(unicodedata.normalize("NFC", text))
    return tuple(Renaming(time, tuple(_PAIR.findall(names))) for time, names in lines)


def with_renaming(text: str, before: Model, after: Model) -> str:
    """The text of the schema `after`, with a line for the names that have changed, if any has."""
    names = ", ".join(f"{old} to {new}" for old, new in _new_names(before, after))
    if not names:
        return text
    time = datetime.now(UTC).replace(tzinfo=None).isoformat(timespec="milliseconds")
    gap = "\n" if _LINE.search(text) else "\n\n"
    return f"{text.rstrip()}{gap}// renamed {time}: {names}\n"


def _new_names(before: Model, after: Model) -> Iterator[tuple[str, str]]:
    for old, new in _heirs(_class_concepts(before), _class_concepts(after)).items():
        if old != new:
            yield old, new
        members = _heirs(_member_concepts(before.entities[old]), _member_concepts(after.entities[new]))
        yield from ((f"{old}.{was}", now) for was, now in members.items() if was != now)


def _heirs(before: Mapping[str, str | None], after: Mapping[str, str | None]) -> dict[str, str]:
    """For each name, the one that has its concept now. Where the concept does not tell, its place does."""
    heirs = {name: name for name, concept in before.items() if name in after and after[name] == concept}
    for place, (name, concept) in enumerate(before.items()):
        free = [one for one in after if after[one] == concept and one not in heirs.values()]
        if concept is None or free[1:]:
            free = [one for one in free if list(after).index(one) == place]
        if free:
            heirs.setdefault(name, free[0])
    return heirs


def _class_concepts(model: Model) -> dict[str, str | None]:
    return {name: entity.meaning.iri for name, entity in model.entities.items()}


def _member_concepts(entity: Entity) -> dict[str, str | None]:
    return {name: member.meaning.iri if member.meaning else None for name, member in entity.members.items()}
