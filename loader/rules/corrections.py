"""What a user can say about a page or a domain. Tables and fields are named as `explain` names them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple, get_args

from loader.errors import OntoloadError, UsageError
from loader.typecheck import check_fields

TermKind = Literal["synonym", "value", "keyword", "marker", "format", "pattern"]
RecordName = int | str  # its row in the table, or its place among cards, from 0; or the text of one of its cells
# The page gives something else; it gives the same, now by a rule; the repository had the lesson; it did nothing.
Effect = Literal["changes", "confirms", "known", "none"]


class _OfTable:
    table: object

    def __post_init__(self) -> None:
        if type(self.table) is int:  # not a float, for 2.1 and 2.10 are different tables
            object.__setattr__(self, "table", str(self.table))
        check_fields(self)


@dataclass(frozen=True)
class FieldIs(_OfTable):
    """`field` is a number or a header. `here_only` makes the header no synonym of other sites.

    An `attribute` of None is nothing, on the page's own site unless `everywhere`.
    """

    table: str
    field: int | str
    attribute: str | None
    _: KW_ONLY
    here_only: bool = False
    everywhere: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.everywhere and self.attribute:
            raise UsageError("`everywhere` is for a field that is nothing; any other serves like pages already")


@dataclass(frozen=True)
class ClassIs(_OfTable):
    table: str
    name: str
    _: KW_ONLY
    record: RecordName | None = None


@dataclass(frozen=True)
class Discard(_OfTable):
    """On the page's own site, unless `everywhere`."""

    table: str
    _: KW_ONLY
    record: RecordName | None = None
    everywhere: bool = False


@dataclass(frozen=True)
class Restore(_OfTable):
    """Undoes a discard, or takes what was passed over. On the page's own site, unless `everywhere`."""

    table: str
    _: KW_ONLY
    record: RecordName | None = None
    everywhere: bool = False


@dataclass(frozen=True)
class HeaderIs(_OfTable):
    """A `row` of None says that there is no header."""

    table: str
    row: int | None


@dataclass(frozen=True)
class LocaleIs:
    """Of the page's site; where that is unknown, of the layouts that load from the page."""

    locale: str

    def __post_init__(self) -> None:
        check_fields(self)


@dataclass(frozen=True)
class SameObject:
    """Records with `key` are stored under `same_as`. Each has one text for each part of the class's key."""

    name: str
    key: Sequence[str]
    same_as: Sequence[str]

    def __post_init__(self) -> None:
        check_fields(self)


@dataclass(frozen=True)
class AddTerm:
    """`concept` is a class, an attribute ("price" or "Hotel.price") or, for a synonym, a known value.

    A synonym may be limited to a `site`, given by its host, or with `here_only` to that of the page.
    """

    kind: TermKind
    concept: str
    text: str
    _: KW_ONLY
    site: str | None = None
    here_only: bool = False

    def __post_init__(self) -> None:
        check_fields(self)
        if self.kind not in get_args(TermKind):
            raise UsageError(f"there is no kind of term {self.kind!r}; there are {', '.join(get_args(TermKind))}")
        if self.kind != "synonym" and (self.site is not None or self.here_only):
            raise UsageError(f"only a synonym can be limited to a site; teach the {self.kind} by itself")


TableCorrection = FieldIs | ClassIs | Discard | Restore | HeaderIs
Correction = TableCorrection | LocaleIs | SameObject | AddTerm


class Lesson(NamedTuple):
    """One thing that a repository holds."""

    id: str
    kind: Literal["layout", "wrapper", "term", "site", "same", "model"]
    text: str
    file: str  # within the repository


class Taught(NamedTuple):
    lessons: list[Lesson]  # those added or changed
    notes: list[str]  # what else came of it, such as what the page now gives
    effect: Effect = "changes"  # with no page to check it on, "changes" says only that the repository did
    problems: Sequence[OntoloadError] = ()  # examples that were not learnt, each with its place; the others were


@dataclass(frozen=True)
class Suggestion:
    """Something to teach. The place is that of its first occurrence."""

    kind: Literal["column", "label", "guess", "near miss", "table", "duplicate"]
    text: str  # the header, the label, the headers of a table, or the two keys
    reason: str
    entity: str | None = None
    count: int = 1  # of the tables that have it
    source: str | None = None
    table: str | None = None
    field: str | None = None
    samples: tuple[str, ...] = ()
    likely: tuple[tuple[str, float], ...] = ()  # attributes or classes with their scores, best first
    correction: Correction | None = None  # what would settle it, if the likeliest is right
