"""From a schema's names to SQL's."""

from collections.abc import Mapping
from hashlib import blake2b

from loader.store.database import Dialect
from loader.text import split_name

POSTGRESQL_NAME_BYTES = 63
RESERVED_PREFIXES = ("ontoload_", "sqlite_", "pg_")
# Our own `id`, and the columns that PostgreSQL gives every table.
_TAKEN_COLUMNS = frozenset({"id", "ctid", "xmin", "xmax", "cmin", "cmax", "tableoid"})


def snake(name: str) -> str:
    """`hardSeat` gives hard_seat, and a struct's `address.street` gives address_street."""
    return "_".join(split_name(name.replace(".", " ")).split()).lower() or name


def column_name(name: str) -> str:
    """No snake-case name ends with an underscore, so adding one cannot collide."""
    column = snake(name)
    return column + "_" if column in _TAKEN_COLUMNS else column


def fitted(name: str, dialect: Dialect) -> str:
    """Cut as PostgreSQL cuts the names in a query, so that the full name still finds it."""
    return name.encode()[:POSTGRESQL_NAME_BYTES].decode(errors="ignore") if dialect == "postgresql" else name


def stored_forms(name: str, dialect: Dialect) -> list[str]:
    """What a member of this name is called in SQL: as a single value, as a collection, and as a single reference."""
    return [fitted(form, dialect) for form in (column_name(name), snake(name), f"{snake(name)}_id")]


def view_name(table: str, dialect: Dialect) -> str:
    """That of the view over a class and its subclasses."""
    return fitted(f"{table}_all", dialect)


def moves(names: Mapping[str, str]) -> list[tuple[str, str]]:
    """The steps that give things their new names. Where one takes another's, all go by way of temporary names."""
    changed = {old: new for old, new in names.items() if old != new}
    if changed.keys().isdisjoint(changed.values()):
        return list(changed.items())
    spare = [f"ontoload_moving_{number}" for number in range(len(changed))]
    return [*zip(changed, spare, strict=True), *zip(spare, changed.values(), strict=True)]


def index_name(table: str, purpose: str) -> str:
    """Apart from every table and user's index, and short enough for both databases."""
    readable = f"ontoload_{table}_{purpose}".encode()[: POSTGRESQL_NAME_BYTES - 9].decode(errors="ignore")
    return f"{readable}_{blake2b(f'{table} {purpose}'.encode(), digest_size=4).hexdigest()}"
