"""Load HTML pages into SQL, guided by an ontology. Only the names here and in `loader.tools` are public."""

from typing import TYPE_CHECKING

from loader.errors import DatabaseError, OntoloadError, OntologyError, RuleError, SchemaError, SourceError, UsageError
from loader.lazy import lazy_names
from loader.version import __version__

__all__ = [
    "DatabaseError", "FetchOptions", "Follow", "Health", "Html", "Limits", "Model", "OntoloadError", "OntologyError",
    "Options", "Policy", "Report", "RuleError", "SchemaError", "Source", "SourceError", "Summary", "UsageError",
    "__version__", "draft", "explain", "extract", "forget", "load", "migrate", "prune", "query", "read_list",
    "read_model", "status", "tables",
]  # fmt: skip

if TYPE_CHECKING:
    from loader.api.database import forget, load, migrate, prune, query, status
    from loader.api.models import draft, read_model
    from loader.api.pages import explain, extract, tables
    from loader.limits import Limits
    from loader.model import Model
    from loader.options import Follow, Html, Options, Policy
    from loader.run.summary import Report, Summary
    from loader.sources import FetchOptions, Source, read_list
    from loader.store import Health
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "api.database": "forget load migrate prune query status",
            "api.models": "draft read_model",
            "api.pages": "explain extract tables",
            "limits": "Limits",
            "model": "Model",
            "options": "Follow Html Options Policy",
            "run.summary": "Report Summary",
            "sources": "FetchOptions Source read_list",
            "store": "Health",
        },
    )
