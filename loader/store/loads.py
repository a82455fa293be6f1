"""The types that the store takes and gives for a source."""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from loader.objects import Extraction, Notice

Object = tuple[int, int]  # a class id and a row id

# Class id, key hash, position, whether it is a record, page table, page row, packed cells, reference cells that hold
# their targets' key hashes in place of row ids, and the cells' values by member id. Plain tuples pickle ten times as
# fast as objects do.
PackedClaim = tuple[int, bytes, int, bool, str, int | None, str, Sequence[Sequence[Any]], dict[int, str]]


class PackedSheet(NamedTuple):
    """The claims of one class's plain records, all on different objects, as columns in the records' order."""

    class_id: int
    key_hashes: list[bytes]
    page_tables: list[str]
    page_rows: list[int | None]
    cells: list[str]  # packed
    values: dict[int, list[str | None]]  # by member id

    def claims(self) -> list[PackedClaim]:
        claims: list[PackedClaim] = []
        for position, (key_hash, table, row, cells) in enumerate(zip(*self[1:5], strict=True)):
            values = {member: text for member, texts in self.values.items() if (text := texts[position]) is not None}
            claims.append((self.class_id, key_hash, position, True, table, row, cells, (), values))
        return claims


class Packed(NamedTuple):
    """A source's objects as claims."""

    stamp: str  # of the tables that they were made for
    objects: Mapping[str, int]  # how many, by class
    claims: Sequence[PackedClaim] = ()
    contradictions: int = 0
    contradicted: Sequence[Notice] = ()
    rounded: Sequence[Notice] = ()
    failure: str | None = None
    rejected: Sequence[tuple[int, bytes]] = ()  # the class id and key hash of each rejected record that has its key
    sheet: PackedSheet | None = None  # in place of `claims`

    @property
    def size(self) -> int:
        return len(self.sheet.cells if self.sheet else self.claims)


class Comparison(NamedTuple):
    """A page beside its last load."""

    records: set[Object]  # that it had
    changed_run: int  # in which it last changed
    size: int  # how many it has now
    given: set[Object]  # those of them that have been seen before, on any page
    gone: int  # how many it has lost
    departed: set[Object]  # those of them that have a key
    is_refused: bool  # for that loss
    absent: set[int]  # the members that none of its records has now
    having: Mapping[int, list[Object]]  # for each of them, the records that had it
    lost: set[int]  # those of them that have drifted
    held: set[Object]  # not its records, but it may have drifted values of theirs

    @property
    def is_in_doubt(self) -> bool:
        """Whether the pages beside it may change what is to be done."""
        if self.is_refused:
            return bool(self.departed)
        return bool(self.having.keys() - self.lost or (self.lost and self.departed) or self.held)


class Ruling(NamedTuple):
    """What the pages beside a page show of it."""

    has_shifted: bool = False  # records have moved along a list, which is no loss
    drifted: frozenset[int] = frozenset()  # the members that they have lost together
    elsewhere: Set[Object] = frozenset()  # its former records that are now on one of them


@dataclass
class SourceLoad:
    name: str  # the resolved path, or the URL
    snapshot: str | None
    content_hash: str
    settings_hash: str  # covers the model, the options and the product's version
    priority: int
    extraction: Extraction
    validators: dict[str, str] = field(default_factory=dict)  # ETag and the like, to be given back at the next load
    origin: str | None = None  # the archive or followed list that led to it
    resumed_run: int | None = None  # a broken run that this load completes, and ranks with
    # With these the extraction need not hold its objects. They are read again if the tables have changed meanwhile.
    packed: Packed | None = None
    reread: Callable[[], Extraction] | None = None
    preset: Collection[str] = ()  # the names given to --set
    wrappers: Mapping[str, Collection[str]] = field(default_factory=dict)  # all the model's, with their fields
    read_at: float | None = None  # `time.monotonic` when it was asked for. Of two readings the later wins.
    former: str | None = None  # a stored file that has gone, which this may be under a new name
    is_back: bool = False  # it is named by its content, and comes again after another, so it counts as changed
    # With None, a page that is in doubt is not stored, and waits for one.
    ruling: Ruling | None = field(default_factory=Ruling)


@dataclass
class Outcome:
    failure: str | None = None  # why the source was not stored
    notices: list[Notice] = field(default_factory=list)
    degraded: str | None = None  # what has drifted, though the rest was stored
    lacking: frozenset[Object] = frozenset()  # of one that a guard refused: the records that it no longer gives
    superseded: bool = False  # another load has stored a later reading
    comparison: Comparison | None = None  # of a reload that has no ruling, and has not failed

    @property
    def waits(self) -> bool:
        return self.comparison is not None and self.comparison.is_in_doubt


@dataclass(frozen=True)
class KnownSource:
    """A source's latest good load."""

    content_hash: str
    settings_hash: str
    priority: int
    validators: dict[str, str]
    objects: int
    rejects: int
    contradictions: int  # objects on which its own records disagree
    changed_run: int
    last_run: int
    degraded: str | None  # why. It is then read again on every run, so that it is warned of.
