"""Load HTML pages into SQL, guided by an ontology. The names here are the public API; see docs/api.md."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from loader.errors import DatabaseError, OntoloadError, OntologyError, RuleError, SchemaError, SourceError, UsageError
from loader.version import __version__

if TYPE_CHECKING:
    from loader.api import (
        Fetched,
        Listed,
        ModelFiles,
        browse,
        concepts,
        ddl,
        draft,
        draw,
        duplicates,
        edit_schema,
        explain,
        extract,
        fetch,
        forget,
        formats,
        lessons,
        list_sources,
        load,
        matching,
        migrate,
        model_files,
        overlays,
        query,
        read_model,
        read_pages,
        reason,
        suggest,
        tables,
        teach,
        unteach,
        view,
        write_objects,
        write_query,
    )
    from loader.drafting import Draft
    from loader.export.text import plain
    from loader.limits import Limits
    from loader.model import Entity, Meaning, Model
    from loader.objects import Extraction, Fact, SemanticObject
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
    from loader.schema.edits import CardinalityIs, KeyIs, Rename, SchemaEdit
    from loader.sources import Failure, FetchOptions, Source, read_list
    from loader.store.browsing import Browser, Origin, Rows
    from loader.viewing import PageView, Spot

__all__ = [
    "AddTerm", "Browser", "CardinalityIs", "ClassIs", "Correction", "DatabaseError", "Discard", "Draft", "Entity",
    "Extraction", "Fact", "Failure", "FetchOptions", "Fetched", "FieldIs", "Follow", "HeaderIs", "Html", "KeyIs",
    "Lesson", "Limits", "Listed", "LocaleIs", "Meaning", "Model", "ModelFiles", "OntoloadError", "OntologyError",
    "Options", "Origin", "PageView", "Policy", "Reasoning", "Rename", "Report", "Restore", "Rows", "RuleError",
    "SameObject", "SchemaEdit", "SchemaError", "SemanticObject", "Source", "SourceError", "Spot", "Suggestion",
    "Summary", "Taught", "UsageError", "__version__", "browse", "concepts", "ddl", "draft", "draw", "duplicates",
    "edit_schema", "explain", "extract", "fetch", "forget", "formats", "lessons", "list_sources", "load", "matching",
    "migrate", "model_files", "overlays", "plain", "query", "read_list", "read_model", "read_pages", "reason",
    "suggest", "tables", "teach", "unteach", "view", "write_objects", "write_query",
]  # fmt: skip

_HOMES = (
    "options", "sources", "rules.corrections", "api", "objects", "model", "ontology", "run.summary", "schema.edits",
    "export.text", "store.browsing", "viewing", "drafting",
)  # fmt: skip


def __getattr__(name: str) -> Any:
    """Imported at first use, so that `ontoload --help` and worker processes start quickly."""
    for module in (import_module(f"loader.{home}") for home in _HOMES) if name in __all__ else ():
        found = getattr(module, name, module)
        if not isinstance(found, ModuleType):
            return found
    raise AttributeError(f"module 'loader' has no attribute {name!r}")
