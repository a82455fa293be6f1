"""Plain records kept as columns, from the page to the database. They become objects only for whoever asks.

name   ["Rope", "Hook"]
price  [4.50, None]       two objects, of which the second has no price
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from loader.objects import Fact, SemanticObject

_fact = partial(tuple.__new__, Fact)  # less the cost of binding its arguments


class FactColumn(NamedTuple):
    """One attribute's facts, as a list for each of a `Fact`'s fields."""

    values: Sequence[Any]
    raws: Sequence[str]
    evidence: Sequence[str]
    rows: Sequence[int | None]
    columns: Sequence[int | None]
    units: Sequence[str | None]
    tables: Sequence[str | None]
    gaps: Collection[int] = ()  # the records that have no value, and None in its place

    @classmethod
    def repeating(cls, fact: Fact, count: int) -> "FactColumn":
        return cls._make([*([part] * count for part in fact), ()])

    def facts(self) -> Iterator[Fact]:
        return map(_fact, zip(*self[:-1], strict=True))


class Sheet:
    """Records of one class that have single values of its own attributes, and no links."""

    def __init__(
        self, entity: str, tables: Sequence[str], rows: Sequence[int | None], columns: Mapping[str, FactColumn]
    ) -> None:
        self.entity, self.tables, self.rows = entity, tables, rows
        self.columns = columns  # by attribute; each has some value

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def objects(self) -> list[SemanticObject]:
        records = zip(*(column.facts() for column in self.columns.values()), strict=True)
        objects = [
            SemanticObject(self.entity, table, row, dict(zip(self.columns, facts, strict=True)))
            for table, row, facts in zip(self.tables, self.rows, records, strict=True)
        ]
        for name, column in self.columns.items():
            for number in column.gaps:
                del objects[number].values[name]
        return objects

    @property
    def is_current(self) -> bool:
        """Whoever has had its objects may have changed them, so that the columns no longer hold."""
        return "objects" not in vars(self)


class Sheets(Sequence[SemanticObject]):
    """The objects of a page that has only plain records."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets

    @cached_property
    def _objects(self) -> list[SemanticObject]:
        return [found for sheet in self.sheets for found in sheet.objects]

    def __len__(self) -> int:
        return sum(map(len, self.sheets))

    def __getitem__(self, index: Any) -> Any:
        return self._objects[index]

    def __iter__(self) -> Iterator[SemanticObject]:
        return iter(self._objects)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._objects == list(other)

    def __repr__(self) -> str:
        return repr(self._objects)


def sheets_of(objects: Sequence[SemanticObject]) -> Sequence[Sheet]:
    """All of them as columns, or else none."""
    sheets = objects.sheets if isinstance(objects, Sheets) else ()
    return sheets if all(sheet.is_current for sheet in sheets) else ()
