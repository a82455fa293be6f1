"""Link the records of a table to the record that the table stands in, where the schema relates their classes.

    Twine  3.00  [ Red 5 / Blue 7 ]      two variants, each of the product "Twine"

The table may be in a cell of that record, in a row of its own right under it, or inside its card. In JSON it is
an array inside the record's object.
"""

from collections.abc import Iterable, Mapping, Sequence

from loader.match.decisions import Decision
from loader.model import Entity, Relationship
from loader.objects import Fact, SemanticObject
from loader.page.holders import Holders
from loader.page.span import AttributeSpan
from loader.regions.region import Record, Region


def link_nested(decisions: Sequence[Decision], built: Iterable[tuple[Record, SemanticObject]]) -> None:
    """`built` has each object with the record that it was made from."""
    won = [(decision.table, choice) for decision in decisions for choice in decision.won]
    entities = {match.profile.entity.name: match.profile.entity for _, choice in won for match in choice.matches}
    if len(won) < 2 or not any(entity.relationships for entity in entities.values()):
        return
    # A record is known by its cells, since it is copied when it is given its label.
    pairs = list(built)
    _link_in_data(pairs, entities)
    objects = {id(record.cells): made for record, made in pairs}
    holders = Holders[int]()
    for _, choice in won:
        _add_records(choice.matches[0].region, holders)
    for table, choice in won:
        holder = holders.of(table) if table else None
        if holder is None or holder not in objects:
            continue
        for record in choice.matches[0].region.records:
            if inner := objects.get(id(record.cells)):
                outer = objects[holder]
                _link(inner, entities[inner.entity], outer, entities[outer.entity])


def _link_in_data(built: Sequence[tuple[Record, SemanticObject]], entities: Mapping[str, Entity]) -> None:
    by_place = {place: made for record, made in built if (place := _place_in_data(record))}
    for (script, pointer), inner in by_place.items():
        # The pointer of "/albums/0/tracks/1" less its array's key and index.
        outer = by_place.get((script, pointer.rsplit("/", 2)[0]))
        if outer is None or outer.entity == inner.entity:
            continue
        # The outer record has taken the same array for the names of its members.
        for relationship in _between(entities[outer.entity], entities[inner.entity]):
            members = outer.links.get(relationship.name, [])
            outer.links[relationship.name] = [one for one in members if not _says_less(one, inner)]
            if not outer.links[relationship.name]:
                del outer.links[relationship.name]
        _link(inner, entities[inner.entity], outer, entities[outer.entity])


def _place_in_data(record: Record) -> tuple[int, str] | None:
    """The script that holds a record's object, and that object's JSON pointer."""
    cells = [cell for cell in record.cells if isinstance(cell, AttributeSpan) and cell.address.startswith("/")]
    shallowest = min(cells, key=lambda cell: cell.address.count("/"), default=None)
    return None if shallowest is None else (shallowest.element.mem_id, shallowest.address.rpartition("/")[0])


def _says_less(one: SemanticObject, other: SemanticObject) -> bool:
    def said(found: SemanticObject) -> set[tuple[str, str]]:
        return {(name, fact.raw) for name, fact in found.values.items() if isinstance(fact, Fact)}

    return one is not other and said(one) <= said(other)


def _add_records(region: Region, holders: Holders[int]) -> None:
    """Rejected ones too, so that their tables go to no neighbour."""
    for record in region.records:
        if region.shape == "rows":
            holders.add_row(id(record.cells), [cell for cell in record.cells if cell.row == record.row])
        elif region.shape == "cards" and record.extent and len(region.records) > 1:
            holders.add_card(id(record.cells), record.cells)


def _link(inner: SemanticObject, inner_class: Entity, outer: SemanticObject, outer_class: Entity) -> None:
    """By the one relationship between them. What the inner record's own cells say stands."""
    upward, downward = _between(inner_class, outer_class), _between(outer_class, inner_class)
    if inner_class is outer_class or len(upward) > 1 or any(one.name in inner.links for one in upward):
        return
    if upward:
        inner.links[upward[0].name] = [outer]
    elif len(downward) == 1 and downward[0].collection:
        outer.links.setdefault(downward[0].name, []).append(inner)


def _between(source: Entity, target: Entity) -> list[Relationship]:
    return [one for one in source.relationships if one.target in (target.name, *target.bases)]
