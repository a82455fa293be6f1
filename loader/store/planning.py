"""The tables that a model calls for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from loader.errors import SchemaError
from loader.model import Attribute, Entity, Model, Relationship
from loader.store.database import Dialect
from loader.store.layout import Layout, Member, Table
from loader.store.names import RESERVED_PREFIXES, column_name, fitted, snake, view_name
from loader.values.types import Kind, ValueType

INTEGER_BITS = {"smallint": 16, "integer": 32, "bigint": 64}
_TYPES = {Kind.STRING: "text", Kind.FLOAT: "double", Kind.DECIMAL: "numeric"}


@dataclass(frozen=True)
class ClassPlan:
    entity: Entity
    table: Table
    members: Mapping[str, Member]  # by the schema's name; a relationship that its inverse stores has none
    inverses: Mapping[str, Relationship]  # by the name of the relationship that they answer


Plan = Mapping[str, ClassPlan]  # by the entity's name


def plan(model: Model, dialect: Dialect, stored: Layout) -> Plan:
    """`stored` settles which side of a many-to-many relationship has the link table, if one has it already."""
    planner = _Planner(model, dialect, stored)
    planned = {name: planner.plan_class(entity) for name, entity in model.entities.items()}
    _check_names(planned, dialect)
    return planned


def with_side_table(table: str, collection: Member, dialect: Dialect) -> Member:
    """A collection of this table, with the names of its own table and of that table's columns."""
    own, value = fitted(table, dialect), "value"
    if collection.target:
        value = f"{collection.target if collection.target != own else collection.name}_id"
        if value == f"{own}_id":
            value = f"other_{value}"
    return replace(
        collection,
        side_table=fitted(f"{table}_{collection.name}", dialect),
        owner_column=fitted(f"{table}_id", dialect),
        value_column=fitted(value, dialect),
    )


def _column_type(declared: ValueType) -> str:
    if declared.kind != Kind.INTEGER:
        return _TYPES.get(declared.kind, declared.kind.value)
    if declared.low is None or declared.high is None:
        return "bigint"
    needed = max(declared.high, -declared.low - 1).bit_length() + 1
    return next((name for name, bits in INTEGER_BITS.items() if needed <= bits), "numeric")


@dataclass
class _Planner:
    model: Model
    dialect: Dialect
    stored: Layout

    def plan_class(self, entity: Entity) -> ClassPlan:
        members = {attribute.name: self._attribute(entity, attribute) for attribute in entity.attributes}
        inverses = {}
        for relationship in entity.relationships:
            inverse = self._inverse(entity, relationship)
            if inverse:
                inverses[relationship.name] = inverse
            if self._stores(entity, relationship, inverse):
                members[relationship.name] = self._relationship(entity, relationship, inverse)
        return ClassPlan(entity, Table(self._table(entity), tuple(members.values())), members, inverses)

    def _fit(self, name: str) -> str:
        return fitted(name, self.dialect)

    def _table(self, entity: Entity) -> str:
        return self._fit(snake(entity.extent or entity.name))

    def _attribute(self, entity: Entity, attribute: Attribute) -> Member:
        kind, length = _column_type(attribute.type), attribute.type.length
        if attribute.collection:
            item = Member(snake(attribute.name), kind, length, collection=attribute.collection)
            return with_side_table(snake(entity.extent or entity.name), item, self.dialect)
        unit_of = attribute.unit_of and self._fit(column_name(attribute.unit_of))
        name = self._fit(column_name(attribute.name))
        return Member(name, kind, length, in_key=attribute.name in entity.key, unit_of=unit_of)

    def _relationship(self, entity: Entity, relationship: Relationship, inverse: Relationship | None) -> Member:
        name, target = snake(relationship.name), self._table(self.model.entities[relationship.target])
        if relationship.collection:
            item = Member(name, "reference", target=target, collection=relationship.collection)
            return with_side_table(snake(entity.extent or entity.name), item, self.dialect)
        mirror = self._fit(f"{snake(inverse.name)}_id") if inverse and not inverse.collection else None
        in_key = relationship.name in entity.key
        return Member(self._fit(f"{name}_id"), "reference", in_key=in_key, target=target, mirror=mirror)

    def _inverse(self, entity: Entity, relationship: Relationship) -> Relationship | None:
        """An inherited relationship has none: what it names leads back to the base class, which is another table."""
        for other in self.model.entities[relationship.target].relationships:
            named = (relationship.inverse, other.inverse)
            answers = named in ((other.name, relationship.name), (other.name, None), (None, relationship.name))
            if answers and other.target == entity.name:
                return other
        return None

    def _stores(self, entity: Entity, relationship: Relationship, inverse: Relationship | None) -> bool:
        if inverse is None or not relationship.collection:
            return True
        if not inverse.collection:
            return False
        target = self.model.entities[relationship.target]
        return self._precedence(entity, relationship) <= self._precedence(target, inverse)

    def _precedence(self, entity: Entity, relationship: Relationship) -> tuple[bool, bool, int, int]:
        """Of two sides, the link table goes to the one that has it, else to a list, else to the first declared."""
        table = self.stored.get(self._table(entity))
        has_it = table is not None and any(member.name == snake(relationship.name) for member in table.collections)
        place = list(self.model.entities).index(entity.name)
        return not has_it, relationship.collection != "list", place, entity.relationships.index(relationship)


def _check_names(planned: Plan, dialect: Dialect) -> None:
    tables: dict[str, str] = {}
    for name, part in planned.items():
        _take(tables, part.table.name, f"class {name}", "table", dialect)
        if any(name in other.entity.bases for other in planned.values()):
            _take(tables, view_name(part.table.name, dialect), f"the view over {name}'s subclasses", "table", dialect)
        columns: dict[str, str] = {}
        for member_name, member in part.members.items():
            owner = f"{name}.{member_name}"
            _take(columns, member.name, owner, "column", dialect)
            if member.collection:
                table, owner_column, value_column = member.side
                _take(tables, table, owner, "table", dialect)
                _take({owner_column: f"class {name}"}, value_column, owner, "column", dialect)
    for table, owner in tables.items():
        if table.startswith(RESERVED_PREFIXES):
            raise SchemaError(
                f"{owner} would be the SQL table {table}, but names that start with {table.partition('_')[0]}_ are"
                " reserved. Give the class another extent."
            )


def _take(taken: dict[str, str], name: str, owner: str, kind: str, dialect: Dialect) -> None:
    if name in taken:
        cut = " (PostgreSQL cuts names at 63 bytes)" if fitted(name + "____", dialect) != name + "____" else ""
        raise SchemaError(f"{taken[name]} and {owner} would both be the SQL {kind} {name}{cut}. Rename one of them.")
    taken[name] = owner
