"""Bounds on what one page or ontology may cost. Each is far above what real ones need; see docs/limits.md."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields

from loader.errors import UsageError
from loader.typecheck import check_fields


@dataclass(frozen=True, kw_only=True)
class Limits:
    depth: int = 10_000  # elements open at once; a hundredth of it for tables inside tables
    tables: int = 20_000  # on a page
    cells: int = 20_000_000  # of a table, once its spans are laid out
    text: int = 1_000_000  # characters of a cell, less those of the tables in it
    styles: int = 5_000  # selectors of a page's style sheets that have to be run
    pattern: float = 2.0  # seconds that an ontology's slow patterns may take over a page
    ontology: float = 100.0  # megabytes of one file

    def __post_init__(self) -> None:
        check_fields(self)
        for name in self.names():
            if not 0 < getattr(self, name) < math.inf:
                raise UsageError(f"the limit {name} must be more than 0, not {getattr(self, name):g}")

    @classmethod
    def names(cls) -> list[str]:
        return [field.name for field in fields(cls)]

    def passed(self, name: str, what: str) -> str:
        """The message for something that is past a limit."""
        return f"{what}, past the limit {name}={getattr(self, name):.15g}; raise it with --limit {name}=N"


# A page's limits travel in its options. Ontologies are read from too many places for that.
_for_ontologies: ContextVar[Limits] = ContextVar("limits")


@contextmanager
def reading_ontologies_under(limits: Limits) -> Iterator[None]:
    token = _for_ontologies.set(limits)
    try:
        yield
    finally:
        _for_ontologies.reset(token)


def ontology_limits() -> Limits:
    return _for_ontologies.get(None) or Limits()
