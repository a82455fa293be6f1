"""Paths, URLs and archives as documents: bytes with a name."""

from loader.sources.items import Document, Failure, Source, Unchanged
from loader.sources.lists import read_list
from loader.sources.locate import expand, identity, shown
from loader.sources.options import FetchOptions, parse_header
from loader.sources.reader import Reader
from loader.sources.system import System
from loader.sources.urls import url_name

__all__ = [
    "Document",
    "Failure",
    "FetchOptions",
    "Reader",
    "Source",
    "System",
    "Unchanged",
    "expand",
    "identity",
    "parse_header",
    "read_list",
    "shown",
    "url_name",
]
