"""Link the records of a table to the record that the table stands in, where the schema relates their classes.

    Twine  3.00  [ Red 5 / Blue 7 ]      two variants, each of the product "Twine"

The table may be in a cell of that record, in a row of its own right under it, or inside its card.
"""

from collections.abc import Iterable, Sequence

from loader.match.decisions import Decision
from loader.model import Entity, Relationship
from loader.objects import SemanticObject
from loader.page.holders import Holders
from loader.regions.region import Record, Region


def link_nested(decisions: Sequence[Decision], built: Iterable[tuple[Record, SemanticObject]]) -> None:
    """`built` has each object with the record that it was made from."""
    won = [(decision.table, choice) for decision in decisions for choice in decision.won]
    entities = {match.profile.entity.name: match.profile.entity for _, choice in won for match in choice.matches}
    if len(won) < 2 or not any(entity.relationships for entity in entities.values()):
        return
    # A record is known by its cells, since it is copied when it is given its label.
    objects = {id(record.cells): made for record, made in built}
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
