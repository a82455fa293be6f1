"""Load HTML pages into SQL, guided by an ontology. The names here are the public API; see docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from loader.errors import DatabaseError, OntoloadError, OntologyError, SchemaError, SourceError, UsageError
from loader.version import __version__

if TYPE_CHECKING:
    from loader.api import draw, explain, extract, forget, load, migrate, query, read_model, read_pages, reason, tables
    from loader.model import Model
    from loader.objects import Extraction
    from loader.ontology import Reasoning
    from loader.options import Follow, Html, Options, Policy
    from loader.run.summary import Report, Summary
    from loader.sources import Failure, FetchOptions, Source, read_list

__all__ = [
    "DatabaseError", "Extraction", "Failure", "FetchOptions", "Follow", "Html", "Model", "OntoloadError",
    "OntologyError", "Options", "Policy", "Reasoning", "Report", "SchemaError", "Source", "SourceError", "Summary",
    "UsageError", "__version__", "draw", "explain", "extract", "forget", "load", "migrate", "query", "read_list",
    "read_model", "read_pages", "reason", "tables",
]  # fmt: skip

_HOMES = ("loader.options", "loader.sources", "loader.api")


def __getattr__(name: str) -> Any:
    """Imported at first use, so that `ontoload --help` and worker processes start quickly."""
    for module in map(import_module, _HOMES) if name in __all__ else ():
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module 'loader' has no attribute {name!r}")
