"""The types that the store takes and gives for a source."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from loader.objects import Extraction, Notice

# Class id, key hash, position, whether it is a record, page table, page row, packed cells, reference cells that hold
# their targets' key hashes in place of row ids, and the cells' values by member id. Plain tuples pickle ten times as
# fast as objects do.
PackedClaim = tuple[int, bytes, int, bool, str, int | None, str, Sequence[Sequence[Any]], dict[int, str]]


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


@dataclass
class Outcome:
    failure: str | None = None  # why the source was not stored
    notices: list[Notice] = field(default_factory=list)
    degraded: str | None = None  # what has drifted, though the rest was stored
    superseded: bool = False  # another load has stored a later reading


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
