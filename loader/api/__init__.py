"""The functions under the commands. `loader` exports them."""

from loader.api.loading import explain, extract, forget, load, migrate, query, read_pages, tables
from loader.api.looking import (
    Fetched,
    Listed,
    browse,
    fetch,
    formats,
    list_sources,
    matching,
    view,
    write_objects,
    write_query,
)
from loader.api.models import ModelFiles, concepts, ddl, draft, draw, edit_schema, model_files, read_model, reason
from loader.api.teaching import duplicates, lessons, overlays, suggest, teach, unteach

__all__ = [
    "Fetched", "Listed", "ModelFiles", "browse", "concepts", "ddl", "draft", "draw", "duplicates", "edit_schema",
    "explain", "extract", "fetch", "forget", "formats", "lessons", "list_sources", "load", "matching", "migrate",
    "model_files", "overlays", "query", "read_model", "read_pages", "reason", "suggest", "tables", "teach", "unteach",
    "view", "write_objects", "write_query",
]  # fmt: skip
