"""The functions under the commands. `loader` exports them."""

from loader.api.loading import explain, extract, forget, load, migrate, query, read_pages, tables
from loader.api.models import draft, draw, read_model, reason
from loader.api.teaching import duplicates, lessons, overlays, suggest, teach, unteach

__all__ = [
    "draft", "draw", "duplicates", "explain", "extract", "forget", "lessons", "load", "migrate", "overlays", "query",
    "read_model", "read_pages", "reason", "suggest", "tables", "teach", "unteach",
]  # fmt: skip
