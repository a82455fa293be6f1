"""Whether any stored row has a value of an attribute."""

from loader.store.binding import Bindings
from loader.store.database import Database, quoted


def has_values(db: Database, bindings: Bindings, entity: str, name: str) -> bool:
    binding = bindings[entity]
    if name in binding.attributes:
        table, member = binding.table, binding.table.by_id[binding.attributes[name][0]]
    elif (link := binding.links[name]).forward:
        table, member = binding.table, link.forward
    elif link.back:
        table, member = bindings[link.target].table, link.back
    else:
        return False
    if member.collection:
        return bool(db.execute(f"SELECT 1 FROM {quoted(member.side[0])} LIMIT 1"))
    return bool(db.execute(f"SELECT 1 FROM {quoted(table.name)} WHERE {quoted(member.name)} IS NOT NULL LIMIT 1"))
