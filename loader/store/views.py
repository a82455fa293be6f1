"""The `<table>_all` views, over the rows of a class and of its subclasses. They follow from the bookkeeping alone."""

from typing import NamedTuple

from loader.objects import Notice
from loader.store.database import Database, Dialect, quoted
from loader.store.layout import Layout, Member, Table
from loader.store.lineage import Lineage
from loader.store.names import view_name

# Every branch calls its table this, which tells our view from one of the same name that a user has made.
_ALIAS = "ontoload_extent"
_CASTS = {"double": "double precision", "reference": "bigint"}


class View(NamedTuple):
    name: str
    tables: tuple[str, ...]  # the class's own comes first
    columns: dict[int, str]  # after `class` and `id`, by member id
    select: str


def views_of(layout: Layout, lineage: Lineage, dialect: Dialect) -> dict[str, View]:
    """By the table of each class that has subclasses."""
    views = {}
    for table in layout.values():
        family = [table.name]
        for name in family:
            family += [other for other in layout if lineage[other].base == name and other not in family]
        if len(family) > 1:
            views[table.name] = _view([layout[name] for name in family], lineage, dialect)
    return views


def is_ours(db: Database, view: View) -> bool:
    return _ALIAS in (db.view_definition(view.name) or "")


def displaced(db: Database, views: list[View]) -> list[Notice]:
    return [
        Notice(
            "view name taken",
            f"{view.name} is not ontoload's view over {', '.join(view.tables)}, and is left as it is. Rename or drop"
            " it, and the next load makes the view",
        )
        for view in views
        if not is_ours(db, view)
    ]


def _view(family: list[Table], lineage: Lineage, dialect: Dialect) -> View:
    base = family[0]
    names = ["class_" if member.name == "class" else member.name for member in base.columns]
    branches = []
    for table in family:
        class_name = str(lineage[table.name].class_name).replace("'", "''")
        values = [
            f"{_value(member, table, family, dialect)} AS {quoted(name)}"
            for member, name in zip(base.columns, names, strict=True)
        ]
        listed = ", ".join([f"CAST('{class_name}' AS text) AS {quoted('class')}", f"{_ALIAS}.id AS id", *values])
        branches.append(f"SELECT {listed}\nFROM {quoted(table.name)} AS {_ALIAS}")
    columns = dict(zip((member.id for member in base.columns), names, strict=True))
    return View(
        view_name(base.name, dialect), tuple(one.name for one in family), columns, "\nUNION ALL\n".join(branches)
    )


def _value(member: Member, table: Table, family: list[Table], dialect: Dialect) -> str:
    """A subclass that another schema keeps may lack the column, or have it in another type."""
    held = {one: own for one in family if (own := one.by_name.get(member.name)) and not own.collection}
    is_mixed = any(own.type != member.type for own in held.values())
    value = f"{_ALIAS}.{quoted(member.name)}" if table in held else "NULL"
    if dialect == "sqlite" or (table in held and not is_mixed):
        return value
    return f"CAST({value} AS {'text' if is_mixed else _CASTS.get(member.type, member.type)})"
