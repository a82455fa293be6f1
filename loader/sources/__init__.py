"""Paths, URLs and archives as documents: bytes with a name."""

from loader.sources.headers import ambiguity, parse_header, parse_headers
from loader.sources.items import Absent, Document, Failure, Source, Unchanged, check_priority
from loader.sources.lists import read_list
from loader.sources.locate import archive_of, canonical_name, expand, failure, identity, shown
from loader.sources.options import FetchOptions
from loader.sources.reader import Reader
from loader.sources.shares import Cursor, Listing, Share, SharedFile, local_size, plain_page, shared_file, survey
from loader.sources.stored_globs import stored_matches
from loader.sources.system import System
from loader.sources.urls import exact_name, link_base, url_name, without_secrets

__all__ = [
    "Absent",
    "Cursor",
    "Document",
    "Failure",
    "FetchOptions",
    "Listing",
    "Reader",
    "Share",
    "SharedFile",
    "Source",
    "System",
    "Unchanged",
    "ambiguity",
    "archive_of",
    "canonical_name",
    "check_priority",
    "exact_name",
    "expand",
    "failure",
    "identity",
    "link_base",
    "local_size",
    "parse_header",
    "parse_headers",
    "plain_page",
    "read_list",
    "shared_file",
    "shown",
    "stored_matches",
    "survey",
    "url_name",
    "without_secrets",
]
