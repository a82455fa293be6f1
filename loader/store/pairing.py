"""Which new record is which old one, where no key says so."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from loader.store.cells import MEMBER, RAW, VALUE, Cell
from loader.store.identities import Identities
from loader.store.layout import Table
from loader.store.pending import NewClaim, Pending
from loader.store.sources import OldClaim
from loader.text import key_form


class Pairs(NamedTuple):
    same: dict[NewClaim, OldClaim]  # but for the hash, which covers the source's name and the drifted members
    edited: dict[NewClaim, OldClaim]  # it has the old one's name, and is a new row


def pair_keyless(source: Pending, identities: Identities, ignored: Collection[int]) -> Pairs:
    """Of the claims that no hash pairs. `ignored` members may differ."""
    keyless = [claim for claim in source.claims if not claim.table.key] if source.old_claims else []
    known = {(claim.table.id, row_id) for claim in keyless for row_id in identities.rows_of(claim.key_hash)}
    tables = {claim.table.id: claim.table for claim in keyless}
    waiting: defaultdict[object, deque[OldClaim]] = defaultdict(deque)
    for old in {one.object: one for one in source.old_claims if one.class_id in tables}.values():
        if old.object not in known:
            waiting[_content(tables[old.class_id], old.cells, ignored)].append(old)
    same, left = {}, []
    for claim in {claim.key_hash: claim for claim in keyless}.values() if waiting else ():
        if identities.rows_of(claim.key_hash):
            continue
        if twins := waiting.get(_content(claim.table, [*claim.cells, *claim.references], ignored)):
            same[claim] = twins.popleft()
        else:
            left.append(claim)
    return Pairs(same, _by_name(left, [old for twins in waiting.values() for old in twins], tables, ignored))


def share_most(new: Iterable[NewClaim], old: Iterable[OldClaim], tables: Mapping[int, Table]) -> bool:
    """Whether most of the old records are among the new ones, by key or by name."""
    had = {_name(tables[one.class_id], one.cells, ()) for one in old if one.is_record}
    has = {_name(one.table, [*one.cells, *one.references], ()) for one in new if one.is_record}
    return 2 * len(had & has) > len(had) or not had


def _by_name(
    new: Sequence[NewClaim], old: Sequence[OldClaim], tables: Mapping[int, Table], ignored: Collection[int]
) -> dict[NewClaim, OldClaim]:
    new_names = [_name(one.table, [*one.cells, *one.references], ignored) for one in new]
    old_names = [_name(tables[one.class_id], one.cells, ignored) for one in old]
    counts = Counter(new_names), Counter(old_names)
    named = dict(zip(old_names, old, strict=True))
    pairs = zip(new, new_names, strict=True)
    return {claim: named[name] for claim, name in pairs if counts[0][name] == counts[1][name] == 1}


def _content(table: Table, cells: Iterable[Cell], ignored: Collection[int]) -> tuple[object, ...]:
    """A reference stands as the text that named its target, which may have no id yet."""
    said = [
        (cell[MEMBER], cell[RAW] if table.by_id[cell[MEMBER]].target else cell[VALUE])
        for cell in cells
        if cell[MEMBER] in table.by_id and cell[MEMBER] not in ignored
    ]
    return table.id, *sorted(said)


def _name(table: Table, cells: Sequence[Cell], ignored: Collection[int]) -> tuple[object, ...]:
    """Its key; else its first text; else all of it."""
    texts = [member for member in table.columns if member.type == "text" and member.id not in ignored]
    naming = {member.id for member in table.key or texts[:1] or table.members if member.id not in ignored}
    said = [cell for cell in cells if cell[MEMBER] in naming]
    return table.id, *sorted(key_form(cell[RAW] if table.by_id[cell[MEMBER]].target else cell[VALUE]) for cell in said)
