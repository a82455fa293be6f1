"""What a reload keeps of the last one: the values of drifted attributes, and the records that it could not read.

A kept cell is marked with the run and the record that last gave it, and goes on ranking by those. So it never displaces
what another source has said since.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from loader.store.cells import KEPT, MEMBER, TARGET, VALUE, Cell, is_inverse, is_reference, pack
from loader.store.layout import Table
from loader.store.loads import Object
from loader.store.pending import NewClaim, Pending
from loader.store.sources import OldClaim

Place = tuple[int, int]  # of an old claim: its source's id, and its position
Targets = Mapping[Place, tuple[int, int]]  # for each old claim that lives on, its row id and its new position
OldCells = list[tuple[OldClaim, Cell]]


def keep(
    source: Pending, whole: Collection[Object], edited: Mapping[NewClaim, OldClaim], tables: Mapping[int, Table]
) -> set[Object]:
    """Add to the source's claims, which have their row ids. Returns the objects that anything was kept of."""
    if not (source.lost or whole):
        return set()
    heirs = {(claim.table.id, claim.row_id): claim for claim in source.claims}
    heirs |= {old.object: claim for claim, old in edited.items()}
    remnants = _remnants(source, heirs, tables)
    heirs |= remnants
    source.claims += remnants.values()
    inherited = _inherited(source, heirs, remnants)
    kept = _kept_whole(source, whole, heirs, [pair for cells in inherited.values() for pair in cells])
    targets = _new_places(source, heirs, kept)
    for heir, cells in inherited.items():
        _hand_down(heir, cells, source.lost, targets)
    source.claims += [_restated(old, tables[old.class_id], targets) for old in kept]
    return {old.object for old in kept} | {(heir.table.id, heir.row_id) for heir, cells in inherited.items() if cells}


def _inherited(
    source: Pending, heirs: Mapping[Object, NewClaim], remnants: Collection[Object]
) -> dict[NewClaim, OldCells]:
    """The cells that each new claim takes over: those that have drifted, and for a remnant its key."""
    inherited: dict[NewClaim, OldCells] = {}
    for old in source.old_claims:
        if heir := heirs.get(old.object):
            wanted = source.lost.union(member.id for member in heir.table.key if old.object in remnants)
            inherited.setdefault(heir, []).extend((old, cell) for cell in old.cells if cell[MEMBER] in wanted)
    return inherited


def _new_places(source: Pending, heirs: Mapping[Object, NewClaim], kept: Sequence[OldClaim]) -> Targets:
    """Those that are kept whole stand before the new claims, in their old order."""
    targets = {old.place: (old.row_id, position) for position, old in enumerate(kept, -len(kept))}
    for old in source.old_claims:
        if heir := heirs.get(old.object):
            targets[old.place] = heir.row_id, heir.position
    return targets


def _hand_down(heir: NewClaim, cells: OldCells, lost: Collection[int], targets: Targets) -> None:
    # A unit counts only beside its amount, so one that is lost alone ranks with the new amount.
    units = {unit for amount, unit in heir.table.units if amount not in lost}
    last_units = {cell[MEMBER]: cell for _, cell in cells if cell[MEMBER] in units}
    heir.add(list(last_units.values()))
    heir.add([_marked(old, cell, targets) for old, cell in cells if cell[MEMBER] not in units])


def _restated(old: OldClaim, table: Table, targets: Targets) -> NewClaim:
    # A shared object no longer names the records that have really gone.
    standing = (cell for cell in old.cells if not is_reference(cell) or (old.load.id, cell[TARGET]) in targets)
    cells = pack([_marked(old, cell, targets) for cell in standing])
    row_id, position = targets[old.place]
    return NewClaim(table, b"", position, old.is_record, old.page_table, old.page_row, cells, (), {}, row_id)


def _remnants(source: Pending, heirs: Collection[Object], tables: Mapping[int, Table]) -> dict[Object, NewClaim]:
    """Empty claims, to hold the keys and the drifted values of the records that have moved to another page."""
    elsewhere = source.load.ruling.elsewhere if source.lost and source.load.ruling else ()
    moved = {old.object: old for old in source.old_claims if old.object in elsewhere and old.object not in heirs}
    start = max((claim.position for claim in source.claims), default=0) + 1
    return {
        one: NewClaim(
            tables[old.class_id], b"", position, False, old.page_table, old.page_row, "[]", (), {}, old.row_id
        )
        for position, (one, old) in enumerate(moved.items(), start)
    }


def _kept_whole(
    source: Pending, whole: Collection[Object], heirs: Collection[Object], cells: OldCells
) -> list[OldClaim]:
    """The records that stay as they were, and the related objects that only what is kept still tells of."""
    by_place = {old.place: old for old in source.old_claims}
    told_by: defaultdict[Place, list[OldClaim]] = defaultdict(list)
    waiting = [old for old in source.old_claims if old.object in whole]
    waiting += [by_place[old.load.id, cell[TARGET]] for old, cell in cells if is_reference(cell)]
    for old in (one for one in source.old_claims if not one.is_record):
        for cell in filter(is_inverse, old.cells):
            owner = by_place[old.load.id, cell[TARGET]]
            told_by[owner.place].append(old)
            if cell[MEMBER] in source.lost and owner.object in heirs:
                waiting.append(old)
    kept: dict[Place, OldClaim] = {}
    while waiting:
        old = waiting.pop()
        if old.place not in kept and old.object not in heirs:
            kept[old.place] = old
            waiting += told_by[old.place]
            onward = (cell for cell in old.cells if is_reference(cell) and (old.is_record or not is_inverse(cell)))
            waiting += [by_place[old.load.id, cell[TARGET]] for cell in onward]
    return [kept[place] for place in sorted(kept)]


def _marked(old: OldClaim, cell: Cell, targets: Targets) -> Cell:
    marked = [*cell, *[None] * (KEPT + 1 - len(cell))]
    marked[KEPT] = marked[KEPT] or [old.load.changed_run, old.position]
    if is_reference(cell):
        row_id, marked[TARGET] = targets[old.load.id, cell[TARGET]]
        marked[VALUE] = str(row_id)
    return marked
