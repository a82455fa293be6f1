"""What reading a page gives: semantic objects, and an account of what was left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loader.values.types import Scalar


class Fact(NamedTuple):
    """A simple semantic object. Its concept is the attribute that it is filed under; `unit` is its context."""

    value: Scalar
    raw: str  # the text that it was read from
    evidence: str  # why it has this concept: "header", "format", "data" and so on; see docs/database.md
    row: int | None = None  # the cell, counted from 0 in the page's own table; None for a title or --set
    column: int | None = None
    unit: str | None = None
    table: str | None = None  # the cell's, where that is not its record's


@dataclass(slots=True)
class SemanticObject:
    """A complex semantic object: one record of one page, with all of its key and required attributes.

    `values` has no empty attribute; a collection is a list. `links` holds, for each relationship, the related objects
    as far as this record tells of them. Links form no cycle, and several records may share one related object.
    """

    entity: str
    table: str  # "2.1", or a label such as "list-3" outside tables
    row: int | None
    values: dict[str, Fact | list[Fact]]
    links: dict[str, list["SemanticObject"]] = field(default_factory=dict)
    # What no attribute holds, as ("column 'Tipo'", its text). Filled only where the record's key recurs on the page.
    unmapped: tuple[tuple[str, str], ...] = ()


class Reject(NamedTuple):
    """A refused cell, or with no `column` and `whole` set, a refused record."""

    code: str  # a short phrase to count by
    reason: str
    raw: str
    entity: str
    attribute: str | None
    table: str
    row: int | None
    column: int | None
    whole: bool = False


DRIFT = "drift"  # the code of a notice that degrades its source
BROKEN_WRAPPER = "wrapper broken"  # of one that degrades or fails it
REPAIR = (
    "If the site was redesigned, `ontoload teach --repair` relearns the wrapper; else teach an example of this page"
)


class Notice(NamedTuple):
    """Something that the user should know, though nothing was refused."""

    code: str
    message: str
    table: str | None = None
    attribute: str | None = None  # of a drift or a broken wrapper: the one that is no longer given


@dataclass(slots=True)
class Tally:
    """Tables and rows by what became of them. Seen is the sum of the rest; the counters are by reason."""

    tables_loaded: int = 0
    tables_skipped: Counter[str] = field(default_factory=Counter)
    rows_loaded: int = 0
    rows_skipped: Counter[str] = field(default_factory=Counter)
    rows_rejected: Counter[str] = field(default_factory=Counter)
    cells_rejected: Counter[str] = field(default_factory=Counter)

    @property
    def tables_seen(self) -> int:
        return self.tables_loaded + self.tables_skipped.total()

    @property
    def rows_seen(self) -> int:
        return self.rows_loaded + self.rows_skipped.total() + self.rows_rejected.total()

    def add(self, other: "Tally") -> None:
        self.tables_loaded += other.tables_loaded
        self.tables_skipped.update(other.tables_skipped)
        self.rows_loaded += other.rows_loaded
        self.rows_skipped.update(other.rows_skipped)
        self.rows_rejected.update(other.rows_rejected)
        self.cells_rejected.update(other.cells_rejected)


class Referrer(NamedTuple):
    """The record that links to a page of its details: its class, and the values that identify it."""

    entity: str
    values: tuple[tuple[str, Scalar], ...]
    name: str = ""  # the text that the link is on


class Look(NamedTuple):
    """A fetched page at first sight, which tells it from what a site sends in its place."""

    title: frozenset[str]  # its words, less numbers
    heading: frozenset[str]  # the words of that and of its first heading
    words: frozenset[str]  # outside the site's frame
    digest: bytes  # of those, in order
    says_no_results: bool
    outage: str | None  # a sign of one, which its records outweighed


AttributeName = tuple[str, str]  # a class, and one of its attributes or relationships


class Miss(NamedTuple):
    """What came near to giving an attribute, and why it did not."""

    nearness: tuple[int, float]  # the greater, the nearer
    table: str
    kind: str  # "column", "label", "key", "link", "title" or "text"
    label: str | None
    sample: str | None
    reason: str
    fix: str


@dataclass(slots=True)
class Gaps:
    """Of the classes that a page gave, the attributes that some record has and those that none has."""

    filled: set[AttributeName] = field(default_factory=set)
    empty: list[AttributeName] = field(default_factory=list)
    misses: dict[AttributeName, Miss] = field(default_factory=dict)  # also of a class that it only nearly gave

    def note(self, name: AttributeName, miss: Miss) -> None:
        if name not in self.misses or miss.nearness > self.misses[name].nearness:
            self.misses[name] = miss


class Readings(NamedTuple):
    """What a wrapper's fields gave on one page. The next load of that page must not find one of the usual gone."""

    entity: str
    given: frozenset[str]
    usual: tuple[str, ...]


@dataclass(slots=True)
class Extraction:
    """All that one page gave."""

    source: str
    encoding: str
    objects: Sequence[SemanticObject] = field(default_factory=list)
    rejects: list[Reject] = field(default_factory=list)
    rejected: list[SemanticObject] = field(default_factory=list)  # what could be read of the rejected records
    notices: list[Notice] = field(default_factory=list)
    ending: str | None = None  # of its markup; see page/ending.py
    tally: Tally = field(default_factory=Tally)
    # For each class, the attributes that columns filled, with their headers: what a later load may find missing.
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    wrappers: dict[str, Readings] = field(default_factory=dict)  # by name, those that read it
    nearest: tuple[float, str] | None = None  # with no objects: how near the best table came, and why it fell short
    gaps: Gaps = field(default_factory=Gaps)
    rekeyed: int = 0  # records that a rule gave the key of another, which is no loss of theirs
    # Where asked for: the pages that go on with this one's list, and those of its records' details.
    links: list[tuple[str, Referrer | None]] = field(default_factory=list)
    look: Look | None = None

    @property
    def is_taught(self) -> bool:
        """Whether a wrapper read it, and still fits."""
        return bool(self.objects and self.wrappers) and all(notice.code != BROKEN_WRAPPER for notice in self.notices)
