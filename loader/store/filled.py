"""Whether any source gives a value of an attribute."""

from loader.store.binding import Bindings
from loader.store.claimed import is_claimed
from loader.store.database import Database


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
    return is_claimed(db, table, member)
