"""Load HTML pages into SQL, guided by an ontology. The names here are the public API; see docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from loader.errors import DatabaseError, OntoloadError, OntologyError, RuleError, SchemaError, SourceError, UsageError
from loader.version import __version__

if TYPE_CHECKING:
    from loader.api import (
        draft,
        draw,
        duplicates,
        explain,
        extract,
        forget,
        lessons,
        load,
        migrate,
        overlays,
        query,
        read_model,
        read_pages,
        reason,
        suggest,
        tables,
        teach,
        unteach,
    )
    from loader.drafting import Draft
    from loader.model import Model
    from loader.objects import Extraction
    from loader.ontology import Reasoning
    from loader.options import Follow, Html, Options, Policy
    from loader.rules.corrections import (
        AddTerm,
        ClassIs,
        Correction,
        Discard,
        FieldIs,
        HeaderIs,
        Lesson,
        LocaleIs,
        Restore,
        SameObject,
        Suggestion,
        Taught,
    )
    from loader.run.summary import Report, Summary
    from loader.sources import Failure, FetchOptions, Source, read_list

__all__ = [
    "AddTerm", "ClassIs", "Correction", "DatabaseError", "Discard", "Draft", "Extraction", "Failure", "FetchOptions",
    "FieldIs", "Follow", "HeaderIs", "Html", "Lesson", "LocaleIs", "Model", "OntoloadError", "OntologyError", "Options",
    "Policy", "Reasoning", "Report", "Restore", "RuleError", "SameObject", "SchemaError", "Source", "SourceError",
    "Suggestion", "Summary", "Taught", "UsageError", "__version__", "draft", "draw", "duplicates", "explain", "extract",
    "forget", "lessons", "load", "migrate", "overlays", "query", "read_list", "read_model", "read_pages", "reason",
    "suggest", "tables", "teach", "unteach",
]  # fmt: skip

_HOMES = ("options", "sources", "rules.corrections", "api", "objects", "model", "ontology", "run.summary", "drafting")


def __getattr__(name: str) -> Any:
    """Imported at first use, so that `ontoload --help` and worker processes start quickly."""
    for module in (import_module(f"loader.{home}") for home in _HOMES) if name in __all__ else ():
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module 'loader' has no attribute {name!r}")
