"""Semantic objects into SQL rows, merged across sources and traceable to their cells. See docs/database.md."""

from loader.model import Model
from loader.store.address import redact
from loader.store.changes import Changes
from loader.store.database import Dialect, dialect_of
from loader.store.forgetting import Forgotten, forget
from loader.store.health import Health, health
from loader.store.history.pruning import prune
from loader.store.keys import stored_keys
from loader.store.loads import KnownSource, Outcome, Packed, SourceLoad
from loader.store.migration import Migration, Step, migrate
from loader.store.packing import Packer
from loader.store.planning import plan
from loader.store.queries import Result, query
from loader.store.session import Store

__all__ = [
    "Changes",
    "Dialect",
    "Forgotten",
    "Health",
    "KnownSource",
    "Migration",
    "Outcome",
    "Packed",
    "Packer",
    "Result",
    "SourceLoad",
    "Step",
    "Store",
    "ddl",
    "dialect_of",
    "forget",
    "health",
    "migrate",
    "prune",
    "query",
    "redact",
    "stored_keys",
]


def ddl(model: Model, dialect: Dialect) -> str:
    """The SQL that creates a model's tables. Raises SchemaError if its names collide in SQL or are reserved."""
    from loader.store.statements import Statements

    tables = [part.table for part in plan(model, dialect, {}).values()]
    return "\n\n".join(f"{statement};" for statement in Statements(dialect).create(tables)) + "\n"
