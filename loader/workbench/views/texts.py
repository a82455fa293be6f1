"""Values as the browser shows them. They travel as text, since its numbers would round them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, TypeVar

from loader import tools

Item = TypeVar("Item")

PAGE_SIZE = 100
_LONGEST, _LONGEST_SOUGHT = 2000, 500


def text_of(value: object) -> str:
    text = tools.plain(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def sought(raw: str) -> str:
    """Enough of a cell's text to find it by, since that travels in an address."""
    return raw if len(raw) <= _LONGEST_SOUGHT else raw[:_LONGEST_SOUGHT].rstrip("0123456789.,")


def spot_of(origin: tools.Origin) -> dict[str, Any]:
    """The fields of a Spot."""
    place = {"table": origin.table, "row": origin.row, "column": origin.column}
    return place | {"raw": sought(origin.raw), "record": origin.record}


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def paged(items: Sequence[Item], offset: int) -> tuple[Sequence[Item], dict[str, Any]]:
    """One page of items, and where it stands. An offset past the end gives the last page."""
    offset = max(0, min(offset, len(items) - 1)) // PAGE_SIZE * PAGE_SIZE
    return items[offset : offset + PAGE_SIZE], {"offset": offset, "size": PAGE_SIZE, "total": len(items)}
