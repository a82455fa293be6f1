"""The public API for tools such as the workbench: teaching, viewing pages, editing models and browsing data."""

from typing import TYPE_CHECKING

from loader.lazy import lazy_names

__all__ = [
    "FORMATS", "AddTerm", "Change", "ClassIs", "Correction", "Database", "Difference", "Discard", "Example",
    "Extraction", "FieldIs", "HeaderIs", "LocaleIs", "Meaning", "ModelFiles", "Origin", "Page", "PageReview",
    "PageView", "Preview", "Repository", "Resource", "Restore", "SameObject", "SemanticObject", "Spot", "Suggestion",
    "Taught", "compare", "draw", "fold", "merges", "plain", "read_examples", "read_pages", "review_pages", "suggest",
    "write_objects",
]  # fmt: skip

if TYPE_CHECKING:
    from loader.api.pages import read_pages
    from loader.export import plain, write_objects
    from loader.model import Meaning
    from loader.objects import Extraction, SemanticObject
    from loader.rules.corrections import (
        AddTerm,
        ClassIs,
        Correction,
        Discard,
        FieldIs,
        HeaderIs,
        LocaleIs,
        Restore,
        SameObject,
        Suggestion,
        Taught,
    )
    from loader.rules.differences import Difference
    from loader.rules.examples import Example, read_examples
    from loader.store.browsing import Change, Origin
    from loader.text import fold
    from loader.tools.database import Database
    from loader.tools.drawing import Spot
    from loader.tools.merging import merges
    from loader.tools.models import FORMATS, ModelFiles, draw
    from loader.tools.page_view import PageView
    from loader.tools.preview import Preview, compare
    from loader.tools.resources import Page, Resource
    from loader.tools.reviewing import PageReview, review_pages
    from loader.tools.teaching import Repository, suggest
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "api.pages": "read_pages",
            "export": "plain write_objects",
            "model": "Meaning",
            "objects": "Extraction SemanticObject",
            "rules.corrections": "AddTerm ClassIs Correction Discard FieldIs HeaderIs LocaleIs Restore SameObject"
            " Suggestion Taught",
            "rules.differences": "Difference",
            "rules.examples": "Example read_examples",
            "store.browsing": "Change Origin",
            "text": "fold",
            "tools.database": "Database",
            "tools.drawing": "Spot",
            "tools.merging": "merges",
            "tools.models": "FORMATS ModelFiles draw",
            "tools.page_view": "PageView",
            "tools.preview": "Preview compare",
            "tools.resources": "Page Resource",
            "tools.reviewing": "PageReview review_pages",
            "tools.teaching": "Repository suggest",
        },
    )
