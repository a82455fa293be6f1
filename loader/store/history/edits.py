"""The difference between two states of a row, and undoing it.

A price that goes from 4.5 to 4.75 is one edit. So is each member that a set or a bag gains or loses, and each position
of a list that holds something else.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

import orjson

from loader.store.layout import Member, Table

Texts = dict[int, list[str]]  # by member id, its values in canonical text: none or one, unless it is a collection


class Edit(NamedTuple):
    member_id: int
    position: int | None  # in a list
    old: str | None
    new: str | None
    old_author: int | None = None  # a source that said the value
    new_author: int | None = None


def pack_edits(edits: Sequence[Edit]) -> str:
    return orjson.dumps(edits, default=tuple).decode()


def unpack_edits(packed: str) -> list[Edit]:
    return [Edit(*edit) for edit in orjson.loads(packed)]


def edits_between(member: Member, old: Sequence[str], new: Sequence[str]) -> Iterator[Edit]:
    if member.collection in ("set", "bag"):
        before, after = Counter(old), Counter(new)
        yield from (Edit(member.id, None, text, None) for text in (before - after).elements())
        yield from (Edit(member.id, None, None, text) for text in (after - before).elements())
        return
    for position, (was, now) in enumerate(zip_longest(old, new)):
        if was != now:
            yield Edit(member.id, position if member.collection else None, was, now)


def undone(table: Table, texts: Mapping[int, list[str]], edits: Sequence[Edit]) -> Texts:
    """The state from which the edits led to this one."""
    before = dict(texts)
    for member in table.members:
        own = [edit for edit in edits if edit.member_id == member.id]
        items = texts.get(member.id, [])
        if member.collection in ("set", "bag"):
            counts = Counter(items) - Counter(edit.new for edit in own if edit.new is not None)
            before[member.id] = [*counts.elements(), *(edit.old for edit in own if edit.old is not None)]
        else:
            placed: dict[int, str | None] = dict(enumerate(items))
            placed |= {edit.position or 0: edit.old for edit in own}
            before[member.id] = [text for _, text in sorted(placed.items()) if text is not None]
    return before
