"""What the classes and ids around a field say of it: "product-card__brand", "price--compare"."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from loader import weights
from loader.annotate.former import is_superseded
from loader.annotate.headers import named_as_a_part, named_by_markup
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence
from loader.annotate.slots import Slot
from loader.match.columns import Column
from loader.text import words
from loader.values import Kind
from loader.words import POSTING, has_phrase

_OF_POSTING = frozenset({"posted", "published", "publication", "updated", "modified"})  # in an attribute's terms


def by_markup(column: Column, slot: Slot, index: Index) -> Iterator[Evidence]:
    if not column.field.header and (name := _name_of(slot, column.field.names, index)):
        yield Evidence("markup", weights.MARKUP_NAME, f"the markup calls it {name!r}")


def is_marked_as_no_name(column: Column, profile: Profile) -> bool:
    """Whether its markup calls it by another of the record's own attributes."""
    return not column.field.header and _names_another(column.field.names, profile, column.sample.index)


@lru_cache(maxsize=1 << 12)
def _names_another(names: tuple[str, ...], profile: Profile, index: Index) -> bool:
    named = [slot for slot in profile.slots if _name_of(slot, names, index)]
    return bool(named) and not any(slot.naming or slot.via for slot in named)


@lru_cache(maxsize=1 << 14)
def _name_of(slot: Slot, names: tuple[str, ...], index: Index) -> str | None:
    for name in names:
        named = named_by_markup(name, index) or named_as_a_part(name, index)
        if slot.naming and not named <= slot.answers.keys():
            continue  # "author-name" is the name of something else
        if named & slot.answers.keys() - index.class_keys:
            return name
    return None


def class_in_markup(columns: Sequence[Column], profile: Profile) -> Evidence | None:
    """By the class's own name only: its synonyms, such as "item", are in any template."""
    own = words(profile.entity.meaning.terms[0]) if profile.entity.meaning.terms else ()
    names = [name for column in columns for name in column.field.names]
    name = next((name for name in names if len(own) == 1 and own[0] in words(name)), None)
    return Evidence("markup", weights.CLASS_IN_MARKUP, f"the markup {name!r} names the class") if name else None


def is_former(column: Column, columns: Sequence[Column], slot: Slot) -> bool:
    """It is called "old-price", "saving" or "posted", and another field near it could be the present one."""
    is_of_posting = _is_of_posting(column, slot)
    if slot.recognizer is None or not (is_of_posting or _is_called_former(column)):
        return False
    near = (other for other in columns if abs(other.field.remoteness - column.field.remoteness) <= weights.LATER_ITEM)
    rivals = [other for other in near if not (_is_called_former(other) or _is_of_posting(other, slot))]
    least = weights.DISTINCT if is_of_posting else 0
    return any(other.sample.shows(slot.recognizer) and other.sample.filled >= least for other in rivals)


def _is_called_former(column: Column) -> bool:
    return column.sample.share_of_cells(is_superseded) > weights.LEAST_SHARE and not column.header.exact


def _is_of_posting(column: Column, slot: Slot) -> bool:
    """The day of a sitting is not that on which it was announced, though the day of a piece of news is."""
    if slot.kind is not Kind.DATE or not column.sample.index.has_schedules or slot.is_termed(_OF_POSTING):
        return False
    return any(has_phrase(words(name), POSTING) for name in column.field.names)
