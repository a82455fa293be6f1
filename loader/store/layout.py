"""The user's tables as the bookkeeping records them: all that merging needs, with no model."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace
from functools import cached_property
from typing import Any, Protocol

from loader.model import Collection
from loader.store.database import Database
from loader.store.names import index_name


@dataclass(frozen=True)
class Member:
    """An attribute or relationship that is stored: a column, or for a collection a side table."""

    name: str
    type: str  # a column type, or "reference"
    length: int | None = None
    in_key: bool = False
    target: str | None = None  # the table that a reference leads to
    collection: Collection | None = None
    side_table: str | None = None
    owner_column: str | None = None
    value_column: str | None = None
    unit_of: str | None = None  # on `x_unit`, the name of `x`
    mirror: str | None = None  # one to one: the target's column that leads back
    id: int = 0  # permanent, and never used again: cells are packed under it

    @property
    def storage(self) -> "Member":
        """What of it shapes the SQL tables."""
        return replace(self, unit_of=None, mirror=None, id=0)

    @property
    def description(self) -> str:
        item = f"reference to {self.target}" if self.target else self.type
        item += f"({self.length})" if self.length else ""
        return f"a {self.collection} of {item}" if self.collection else item

    @property
    def side(self) -> tuple[str, str, str]:
        """A collection's table, the column for its owner, and the one for its value."""
        assert self.side_table and self.owner_column and self.value_column
        return self.side_table, self.owner_column, self.value_column


@dataclass(frozen=True, eq=False)
class Table:
    """A class, which is known by its table's name."""

    name: str
    members: tuple[Member, ...]
    id: int = 0

    @cached_property
    def by_name(self) -> Mapping[str, Member]:
        return {member.name: member for member in self.members}

    @cached_property
    def by_id(self) -> Mapping[int, Member]:
        return {member.id: member for member in self.members}

    @cached_property
    def columns(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if not member.collection)

    @cached_property
    def collections(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.collection)

    @cached_property
    def key(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.in_key)

    @cached_property
    def units(self) -> tuple[tuple[int, int], ...]:
        """The ids of each `x` and its `x_unit`."""
        return tuple((x.id, unit.id) for unit in self.columns if (x := self.by_name.get(unit.unit_of or "")))

    @cached_property
    def mirrored(self) -> tuple[Member, ...]:
        return tuple(member for member in self.columns if member.mirror)

    @property
    def table_names(self) -> list[str]:
        """Its own, and those of its collections."""
        return [self.name, *(member.side[0] for member in self.collections)]

    @property
    def key_description(self) -> str:
        return (
            "(" + ", ".join(f"{member.name} {member.description}" for member in self.key) + ")" if self.key else "none"
        )

    @property
    def key_index(self) -> str:
        return index_name(self.name, "key")

    def place_of(self, member: Member) -> tuple[str, str, str]:
        """The table that holds a member's values, its column for the object's id, and the one for the value."""
        return member.side if member.collection else (self.name, "id", member.name)


Layout = Mapping[str, Table]  # by name

_MEMBER_COLUMNS = [field.name for field in fields(Member)]


class Readable(Protocol):
    def execute(self, sql: str, /) -> Sequence[Any]: ...


def read_layout(db: Readable) -> Layout:
    members = defaultdict(list)
    for class_id, *row in db.execute(
        f"SELECT class_id, {', '.join(_MEMBER_COLUMNS)} FROM ontoload_members ORDER BY id"
    ):
        member = Member(*row)
        members[class_id].append(replace(member, in_key=bool(member.in_key)))
    classes = db.execute("SELECT id, table_name FROM ontoload_classes ORDER BY id")
    return {name: Table(name, tuple(members[class_id]), class_id) for class_id, name in classes}


def record_class(db: Database, name: str) -> int:
    (class_id,) = _new_ids(db, 1)
    db.execute("INSERT INTO ontoload_classes (id, table_name, last_row_id) VALUES (?, ?, 0)", class_id, name)
    return class_id


def record_members(db: Database, class_id: int, members: list[Member]) -> None:
    """Add those that have no id yet, and rewrite the others."""
    ids = iter(_new_ids(db, sum(not member.id for member in members)))
    erase_members(db, members)
    rows = [(class_id, *astuple(replace(member, id=member.id or next(ids)))) for member in members]
    db.insert("ontoload_members", ["class_id", *_MEMBER_COLUMNS], rows)


def erase_members(db: Database, members: Iterable[Member]) -> None:
    db.among("DELETE FROM ontoload_members WHERE id", [member.id for member in members if member.id])


def _new_ids(db: Database, count: int) -> range:
    last = db.value("UPDATE ontoload_format SET last_id = last_id + ? RETURNING last_id", count)
    return range(last - count + 1, last + 1)
