"""What the store is given about a source, and what it says back."""

from dataclasses import dataclass, field

from loader.objects import Extraction, Notice

ORIGIN = "origin"  # the key, among a page's validators, of the archive or followed list that led to it


@dataclass
class SourceLoad:
    name: str  # the resolved path, or the URL
    snapshot: str | None
    content_hash: str
    settings_hash: str  # covers the model, the options and the product's version
    priority: int
    extraction: Extraction
    validators: dict[str, str] = field(default_factory=dict)  # ETag and the like, to be given back at the next load
    resumed_run: int | None = None  # a broken run that this load completes, and ranks with


@dataclass
class Outcome:
    failure: str | None = None  # why the source was not stored
    notices: list[Notice] = field(default_factory=list)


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
