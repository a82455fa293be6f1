"""A JSON file or response as a page, so that it takes the same path as any other.

`[{"name": "Rope"}]` becomes `<script type="application/json">[{"name": "Rope"}]</script>`. JSON Lines become one array.
"""

import json
import re
from typing import Any

from loader.errors import SourceError
from loader.page.embedded.plain import DOCUMENT_MARK
from loader.page.embedded.scripts import DECODER

_SPACE = re.compile(r"[\s\ufeff]*+")
# Pages start with "[1]" or "{{ title }}" too, so only this is sure enough to call the rest broken.
_SURELY_JSON = re.compile(r'(?:\[\s*+)*+\{\s*+(?:"|\Z)|(?:\[\s*+)++(?:"|\Z)')


def as_page(text: str) -> str | None:
    """None if the text is not JSON."""
    start = _after_space(text, 0)
    if not text.startswith(("{", "["), start):
        return None
    try:
        first, documents = _documents(text, start)
    except json.JSONDecodeError as fault:
        if not _SURELY_JSON.match(text, start):
            return None
        place = f"line {fault.lineno}, column {fault.colno}"
        raise SourceError(f"the JSON is broken or cut short at {place}; mend it there, or get it again") from None
    except RecursionError:
        raise SourceError("the JSON is nested too deeply to be read; save only the part with the records") from None
    content = documents[0] if len(documents) == 1 else f"[{','.join(documents)}]"
    # A "<" can only be inside a string, where its escape means the same and cannot end the script.
    content = content.replace("<", "\\u003c")
    media_type = "application/ld+json" if _is_linked_data(first) else "application/json"
    return f'<!doctype html><script type="{media_type}" {DOCUMENT_MARK}>{content}</script>'


def _documents(text: str, start: int) -> tuple[Any, list[str]]:
    """The first value, and the text of each."""
    first = None
    documents: list[str] = []
    while start < len(text):
        value, end = DECODER.raw_decode(text, start)
        if not documents:
            first = value
        documents.append(text[start:end])
        start = _after_space(text, end)
    return first, documents


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _is_linked_data(value: Any) -> bool:
    top = value[0] if isinstance(value, list) and value else value
    return isinstance(top, dict) and any(keyword in top for keyword in ("@context", "@type", "@graph"))
