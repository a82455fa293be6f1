"""The user's rows, and their conflicts, derived from the claims on them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import itemgetter

import orjson

from loader.store.cells import KEPT, MEMBER, VALUE, Cell, is_inverse, unpack
from loader.store.changes import Delta
from loader.store.database import Database
from loader.store.history.authors import Author
from loader.store.history.journal import Said
from loader.store.layout import Layout, Table
from loader.store.merge import Merged, Merger, Rank, Values, merger_of
from loader.store.rows import State, fit_keys, write_rows
from loader.store.summaries import FEWEST_CLAIMS, Summary, drop_summaries, read_summaries, replace_summaries

_CHUNK = 10_000  # objects in memory at once

Touched = defaultdict[str, set[int]]  # row ids by table


def touched_by(layout: Layout, objects: Iterable[Sequence[int]]) -> Touched:
    """From pairs of a class id and a row id."""
    names = {table.id: table.name for table in layout.values()}
    touched: Touched = defaultdict(set)
    for class_id, row_id in objects:
        touched[names[class_id]].add(row_id)
    return touched


def recompute(db: Database, layout: Layout, touched: Touched, delta: Delta) -> None:
    """Bring these objects in line with all their claims. One that has none left loses its row."""
    for name, ids in _partners(db, layout, touched):
        touched[name] |= ids
    for name, ids in sorted(touched.items()):
        table, ordered = layout[name], sorted(ids)
        for start in range(0, len(ordered), _CHUNK):
            chunk = ordered[start : start + _CHUNK]
            ranked = _read_ranked(db, table, chunk)
            summaries = {row_id: _summary(table, own) for row_id, own in ranked.items()}
            merged = _merged(db, table, {row_id: one.merger for row_id, one in summaries.items()})
            _drop_unanswered(db, layout, table, merged)
            lasting = {row_id for row_id, own in ranked.items() if len(own) >= FEWEST_CLAIMS and not table.mirrored}
            _write(db, table, chunk, summaries, merged, lasting, delta)


def extend(db: Database, table: Table, claims: Mapping[int, Sequence[tuple[Rank, Said]]], delta: Delta) -> set[int]:
    """Add new claims, the winner last, to the objects that have a summary and no better claim. Returns those."""
    summaries, outranked = {}, []
    for row_id, summary in read_summaries(db, table, claims).items():
        weakest, best = claims[row_id][0][0], claims[row_id][-1][0]
        if weakest > summary.top:
            summaries[row_id] = summary
        elif best > summary.top:
            outranked.append(row_id)
    # Even if the new claims change no value, such a summary no longer knows which rank a later claim has to beat.
    drop_summaries(db, table, outranked)
    for row_id, summary in summaries.items():
        for rank, said in claims[row_id]:
            summary.add(rank, said)
    if summaries:
        merged = _merged(db, table, {row_id: one.merger for row_id, one in summaries.items()})
        _write(db, table, list(summaries), summaries, merged, summaries, delta)
    return set(summaries)


def _summary(table: Table, ranked: Sequence[tuple[Rank, Said]]) -> Summary:
    claims, top = [said for _, said in ranked], ranked[-1][0]
    return Summary(merger_of(table, (said.cells for said in claims)), top, claims)


def _write(
    db: Database,
    table: Table,
    ids: Collection[int],
    summaries: Mapping[int, Summary],
    merged: Mapping[int, Merged],
    lasting: Collection[int],
    delta: Delta,
) -> None:
    """The rows, their history and their conflicts, and those of their summaries that are worth storing."""
    objects = {row_id: found.values for row_id, found in merged.items()}
    delta.add_moves(table, write_rows(db, table, ids, objects), {row_id: one.said for row_id, one in summaries.items()})
    db.among("DELETE FROM ontoload_disputes WHERE class_id = ? AND row_id", ids, table.id)
    record_disputes(db, table, merged)
    replace_summaries(db, table, ids, {row_id: summaries[row_id] for row_id in lasting}, objects)


def rebuild(db: Database, layout: Layout, names: Iterable[str], delta: Delta) -> None:
    """Derive whole tables again."""
    touched: Touched = defaultdict(set)
    for table in map(layout.__getitem__, names):
        keys = read_keys(db, table)
        touched[table.name] = set(keys)
        fit_keys(db, table, keys.values())
    recompute(db, layout, touched, delta)


def read_keys(db: Database, table: Table) -> dict[int, Values]:
    """The key of every object ever seen and not forgotten, as it was first spelt, by row id."""
    found = db.execute(
        "SELECT row_id, spelling FROM ontoload_identities WHERE class_id = ? AND spelling <> ''", table.id
    )
    members = [member.id for member in table.key]
    return {row_id: dict(zip(members, orjson.loads(spelling), strict=True)) for row_id, spelling in found}


def record_disputes(db: Database, table: Table, merged: Mapping[int, Merged]) -> None:
    rows = [
        (table.id, row_id, member_id, found.values.get(member_id), variants)
        for row_id, found in merged.items()
        for member_id, variants in found.disputes.items()
    ]
    db.insert("ontoload_disputes", ("class_id", "row_id", "member_id", "kept", "variants"), rows)


def confirms(db: Database, table: Table, cells: Sequence[Cell], stored: State) -> bool:
    """Whether a claim says only what its row holds already, so that it changes no value and no conflict.

    This spares reading every claim on an object that thousands of sources refer to.
    """
    items = defaultdict(list)
    for cell in cells:
        member = table.by_id[cell[MEMBER]]
        if member.in_key and not member.target:
            continue
        if member.type == "numeric" and db.rounds_decimals:
            return False  # the row may hold another number, rounded to this one
        value = db.converters.get(member.type, str)(cell[VALUE])
        if member.collection in ("list", "bag"):
            if is_inverse(cell):
                return False
            items[member.id].append(value)
        elif value not in (stored[member.id] if member.collection else (stored[member.id],)):
            return False
    return all(tuple(values) == stored[member_id] for member_id, values in items.items())


def read_claims(db: Database, table: Table, ids: Collection[int]) -> dict[int, list[Said]]:
    """Each object's claims, from the weakest to the winner."""
    return {row_id: [said for _, said in own] for row_id, own in _read_ranked(db, table, ids).items()}


def _read_ranked(db: Database, table: Table, ids: Collection[int]) -> dict[int, list[tuple[Rank, Said]]]:
    select = "SELECT row_id, source_id, position, cells FROM ontoload_claims WHERE class_id = ? AND row_id"
    rows = db.among(select, ids, table.id)
    select = f"SELECT id, origin, {', '.join(Rank._fields)} FROM ontoload_sources WHERE id"
    sources = {
        source_id: (Rank(*rank), Author(rank[2], rank[3], origin))
        for source_id, origin, *rank in db.among(select, {row[1] for row in rows})
    }
    ranked = []
    for row_id, source_id, position, packed in rows:
        (rank, author), cells = sources[source_id], unpack(packed)
        if max(map(len, cells), default=0) <= KEPT:
            ranked.append((rank, source_id, position, row_id, Said(author, cells)))
            continue
        parts = defaultdict(list)
        for cell in cells:
            parts[tuple(cell[KEPT]) if len(cell) > KEPT else (rank.changed_run, position)].append(cell)
        for (run, place), own in parts.items():
            ranked.append((rank._replace(changed_run=run), source_id, place, row_id, Said(author, own)))
    claims = defaultdict(list)
    for rank, _, _, row_id, said in sorted(ranked, key=itemgetter(0, 1, 2)):
        claims[row_id].append((rank, said))
    return claims


def _merged(db: Database, table: Table, mergers: Mapping[int, Merger]) -> dict[int, Merged]:
    keys = db.among("SELECT row_id, spelling FROM ontoload_identities WHERE class_id = ? AND row_id", mergers, table.id)
    return {row_id: mergers[row_id].merged(orjson.loads(spelling)) for row_id, spelling in keys}


def _partners(db: Database, layout: Layout, touched: Touched) -> list[tuple[str, set[int]]]:
    """Every object that a touched one was ever paired with, one to one: it may gain or lose that partner."""
    partners = []
    for name, ids in touched.items():
        table = layout[name]
        if table.mirrored:
            cells = [
                cell for claims in read_claims(db, table, ids).values() for claim in claims for cell in claim.cells
            ]
            for member in table.mirrored:
                partners.append((str(member.target), {int(c[VALUE]) for c in cells if c[MEMBER] == member.id}))
    return partners


def _drop_unanswered(db: Database, layout: Layout, table: Table, merged: Mapping[int, Merged]) -> None:
    """A one-to-one reference is left empty when its target's own winner is another object."""
    for member in table.mirrored:
        target = layout[str(member.target)]
        back = target.by_name.get(str(member.mirror))
        if member.in_key or back is None:
            continue
        chosen = {row_id: int(found.values[member.id]) for row_id, found in merged.items() if member.id in found.values}
        claims = read_claims(db, target, set(chosen.values()))
        answers = _merged(db, target, {one: merger_of(target, (said.cells for said in claims[one])) for one in claims})
        for row_id, partner in chosen.items():
            if int(answers[partner].values.get(back.id, row_id)) != row_id:
                del merged[row_id].values[member.id]
