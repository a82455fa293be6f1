"""The keys of a class's stored objects, as text."""

from collections.abc import Sequence
from contextlib import closing

from loader.model import Model, Relationship
from loader.store.connecting import connect
from loader.store.database import Mode, dialect_of, quoted
from loader.store.planning import plan


def stored_keys(db: str, model: Model, *, db_schema: str | None = None) -> dict[str, list[Sequence[str]]]:
    """For each class that has a key and a table, in the order of their ids. A reference gives its target's key."""
    planned = plan(model, dialect_of(db), {})

    def select(entity: str, alias: str, joins: list[str]) -> list[str]:
        part, columns = planned[entity], []
        for name in part.entity.key:
            member, column = part.entity.members[name], f"{alias}.{quoted(part.members[name].name)}"
            if isinstance(member, Relationship):
                other = f"t{len(joins) + 1}"
                joins.append(f"JOIN {quoted(planned[member.target].table.name)} {other} ON {other}.id = {column}")
                columns += select(member.target, other, joins)
            else:
                columns.append(f"CAST({column} AS text)")
        return columns

    found: dict[str, list[Sequence[str]]] = {}
    with closing(connect(db, db_schema, Mode(read=True))) as database:
        stored = {name for (name,) in database.read("SELECT table_name FROM ontoload_classes")[1]}
    for name, part in planned.items():
        joins: list[str] = []
        if part.table.name in stored and (columns := select(name, "t0", joins)):
            sql = f"SELECT {', '.join(columns)} FROM {quoted(part.table.name)} t0 {' '.join(joins)} ORDER BY t0.id"
            with closing(connect(db, db_schema, Mode(read=True))) as database:
                found[name] = list(database.read(sql)[1])
    return found
