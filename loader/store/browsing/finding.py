"""Find a stored value's own record in its page as that reads now, wherever the record has moved."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from loader.errors import SourceError, UsageError
from loader.model import Model
from loader.objects import Extraction
from loader.store.binding import Binding, bind
from loader.store.browsing.reader import Reader
from loader.store.browsing.tracing import Origin, StoredClaim, origin_of
from loader.store.cells import EVIDENCE, MEMBER, RAW, ROW, VALUE, Cell
from loader.store.claims import Claim, make_claims
from loader.store.layout import Member, Table
from loader.store.namesakes import HASH_BYTES, clash
from loader.store.planning import Plan, plan

Read = Callable[[Mapping[str, str]], Extraction]  # the page, given these values as by --set


class Sighting(NamedTuple):
    """`same` and `differs` come with what the record says now. `blank` is a record that has no such value any more."""

    state: Literal["same", "differs", "blank", "gone", "unknown"]
    now: Origin | None = None


def sighting(
    reader: Reader, model: Model, read: Read, row_id: int, member: Member, origin: Origin, old: StoredClaim
) -> Sighting:
    """The page's records are identified just as a load would identify them."""
    planned = plan(model, reader.dialect, reader.layout)
    if not _is_stored(planned, reader):
        return Sighting("unknown")
    bindings = bind(planned, reader.layout)
    binding = next((one for one in bindings.values() if member.id in one.names), None)
    if binding is None:
        return Sighting("unknown")
    try:
        claims = make_claims(bindings, (origin.source, origin.snapshot or ""), read(_preset(binding, old)).objects)
    except (SourceError, UsageError):
        return Sighting("unknown")
    key_hash, spelling = _key_hash(reader, binding.table.id, row_id), _spelling(binding.table, old.cells)
    own = [
        one for one in claims if one.key_hash == key_hash and not clash(_spelling(binding.table, one.cells), spelling)
    ]
    said = [
        (claim, cell) for claim in own for cell in (*claim.cells, *claim.reference_cells()) if cell[MEMBER] == member.id
    ]
    if member.target:
        wanted: object = _key_hash(reader, reader.layout[member.target].id, int(origin.value))
    else:
        wanted = origin.value
    same = [(claim, cell) for claim, cell in said if cell[VALUE] == wanted]
    if same:
        return Sighting("same", _nearest(same, origin, old)._replace(value=origin.value, stored=origin.stored))
    if said and not member.collection:
        return Sighting("differs", _nearest(said, origin, old))
    return Sighting("blank" if own else "gone")


def _is_stored(planned: Plan, reader: Reader) -> bool:
    """Whether the database has all that the model has, under the same keys."""
    for part in planned.values():
        stored = reader.layout.get(part.table.name)
        if stored is None or not part.table.by_name.keys() <= stored.by_name.keys():
            return False
        if any(one.storage != stored.by_name[one.name].storage for one in part.table.members):
            return False
    return True


def _preset(binding: Binding, old: StoredClaim) -> dict[str, str]:
    """What its load was given, without which the record may lack its key."""
    return {
        f"{binding.entity.name}.{binding.names[cell[MEMBER]]}": cell[RAW]
        for cell in old.cells
        if cell[EVIDENCE] == "set" and cell[MEMBER] in binding.names
    }


def _key_hash(reader: Reader, class_id: int, row_id: int) -> bytes:
    """Less a namesake's number."""
    select = f"SELECT key_hash FROM ontoload_identities WHERE class_id = {class_id} AND row_id = {int(row_id)}"
    return bytes(reader.execute(select)[0][0])[:HASH_BYTES]


def _spelling(table: Table, cells: Iterable[Cell]) -> tuple[str, ...]:
    values = {cell[MEMBER]: cell[VALUE] for cell in cells}
    return tuple(values.get(member.id, "") for member in table.key if member.type == "text")


def _nearest(said: Iterable[tuple[Claim, Cell]], origin: Origin, old: StoredClaim) -> Origin:
    """Of several records with the one key, that which stands nearest to the old place."""

    def distance(pair: tuple[Claim, Cell]) -> tuple[bool, int, int]:
        claim, cell = pair
        rows_apart = abs((cell[ROW] or 0) - (origin.row or 0))
        return claim.page_table != old.page_table, rows_apart, abs((claim.page_row or 0) - (old.page_row or 0))

    claim, cell = min(said, key=distance)
    now = origin_of(old._replace(page_table=claim.page_table, page_row=claim.page_row), cell, stored=False)
    # A reference has no row id until it is loaded.
    return now if isinstance(now.value, str) else now._replace(value=now.raw)
