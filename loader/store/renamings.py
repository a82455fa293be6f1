"""Following the renames that a schema notes. A database remembers those that it has met, so each is made once."""

from collections.abc import Iterator, Sequence

from loader.model import Model, Renaming
from loader.store.database import Database
from loader.store.layout import Layout, Table
from loader.store.names import fitted, snake, stored_forms
from loader.store.planning import ClassPlan, plan


def due_renames(db: Database, model: Model, layout: Layout) -> dict[str, str]:
    """As `--rename` takes them. A class that keeps its table under a new name gives `table=table`."""
    renames: dict[str, str] = {}
    unmet = _unmet(db, model)
    for part in plan(model, db.dialect, layout).values() if unmet else ():
        if not (former := _former_names(part, unmet)):
            continue
        class_name, members = former
        table = layout.get(fitted(snake(part.entity.extent or class_name), db.dialect))
        if table:
            if class_name != part.entity.name:
                renames[table.name] = part.table.name
            renames |= _of_members(db, table, part, members)
    return renames


def displaced_members(renames: dict[str, str], layout: Layout) -> list[str]:
    """As `--drop` takes them: the stored members that have left the schema, and whose names others now take."""
    taken = ((old.partition(".")[0], new) for old, new in renames.items() if "." in old)
    stored = (f"{table}.{name}" for table, name in taken if name in layout[table].by_name)
    return [name for name in stored if name not in renames]


def refuse_due_renames(db: Database, model: Model, layout: Layout) -> None:
    """A load would start a second table, or mix the values of two names that were swapped."""
    if due := [f"{old} to {new}" for old, new in due_renames(db, model, layout).items() if old != new]:
        raise db.error(
            f"the schema has renamed {', '.join(due)}. Nothing was written."
            " Run `ontoload migrate --apply` with it, and the stored data will follow."
        )


def record_renamings(db: Database, model: Model) -> None:
    """Once the tables have the model's names."""
    for time in {one.time for one in _unmet(db, model)}:
        db.execute("INSERT INTO ontoload_renamings (noted_at) VALUES (?)", time)


def _unmet(db: Database, model: Model) -> list[Renaming]:
    if not model.renamings:
        return []
    met = {time for (time,) in db.execute("SELECT noted_at FROM ontoload_renamings")}
    return [one for one in model.renamings if one.time not in met]


def _former_names(part: ClassPlan, renamings: Sequence[Renaming]) -> tuple[str, dict[str, str]] | None:
    """What the class was called before these, and each member by its present name. None if it has come since."""
    class_name, members = part.entity.name, {name: name for name in part.entity.members}
    for renaming in reversed(renamings):
        earlier = _earlier(class_name, {old: new for old, new in renaming.names if "." not in old})
        if earlier is None:
            return None
        class_name, prefix = earlier, f"{earlier}."
        own = {old.removeprefix(prefix): new for old, new in renaming.names if old.startswith(prefix)}
        members = {now: was for now, name in members.items() if (was := _earlier(name, own))}
    return class_name, members


def _earlier(name: str, renames: dict[str, str]) -> str | None:
    """What has a name that these gave up, and did not get it from them, was added later."""
    return next((old for old, new in renames.items() if new == name), None if name in renames else name)


def _of_members(db: Database, table: Table, part: ClassPlan, former: dict[str, str]) -> Iterator[tuple[str, str]]:
    for now, was in former.items():
        spellings = stored_forms(was, db.dialect)
        stored = next((table.by_name[form] for form in spellings if form in table.by_name), None)
        if now == was or stored is None:
            continue
        # Of two inverses that are collections, the stored one has the link table whatever the plan says.
        has_link_table = stored.collection and now in part.inverses and part.inverses[now].collection
        if now not in part.members and not has_link_table:
            continue
        name = part.members[now].name if now in part.members else snake(now)
        if name != stored.name:
            yield f"{table.name}.{stored.name}", name
