"""Semantic objects into SQL rows, merged across sources and traceable to their cells. See docs/database.md."""

from loader.model import Model
from loader.store.address import redact
from loader.store.changes import Changes
from loader.store.database import Dialect, dialect_of
from loader.store.forgetting import Forgotten, forget
from loader.store.health import Health, health
from loader.store.history.pruning import prune
from loader.store.lineage import planned_lineage
from loader.store.loads import KnownSource, Outcome, Packed, Ruling, SourceLoad
from loader.store.migration import Migration, Step, migrate
from loader.store.packing import Packer
from loader.store.planning import plan
from loader.store.queries import Result, query
from loader.store.session import Store
from loader.store.siblings import Siblings
from loader.store.statements import Statements
from loader.store.views import views_of
from loader.store.writer import MOVED

__all__ = [
    "MOVED",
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
    "Ruling",
    "Siblings",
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
]


def ddl(model: Model, dialect: Dialect) -> str:
    """The SQL that creates a model's tables and views. Raises SchemaError if their names collide or are reserved."""
    planned, writer = plan(model, dialect, {}), Statements(dialect)
    layout = {part.table.name: part.table for part in planned.values()}
    statements = writer.create(list(layout.values()))
    for view in views_of(layout, planned_lineage(planned, {}), dialect).values():
        statements += [writer.create_view(view.name, view.select), *writer.view_options(view.name)]
    return "\n\n".join(f"{statement};" for statement in statements) + "\n"
