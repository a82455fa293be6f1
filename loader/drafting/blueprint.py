"""A model being drafted, before it is written as Turtle and ODL."""

from dataclasses import dataclass, field
from typing import NamedTuple

from loader.drafting.datatypes import Form
from loader.drafting.groups import Cluster, Group
from loader.drafting.listing import Listing
from loader.ontology import OntologyClass, Property


@dataclass(eq=False)
class Member:
    """An attribute or a relationship, and the property behind it."""

    name: str
    cluster: Cluster = field(default_factory=Cluster)
    terms: list[str] = field(default_factory=list)  # the preferred label first
    form: Form = field(default_factory=Form)
    given: Property | None = None  # of the user's ontology; then only what that lacks is drafted
    naming: bool = False
    required: bool = False
    formats: list[str] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    markers: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    lengths: tuple[int | None, int | None] = (None, None)
    target: "Blueprint | None" = None
    inverse: str = ""  # the name of the target's relationship that leads back
    remarks: list[str] = field(default_factory=list)  # for the ontology
    schema_remark: str = ""
    iri: str = ""


@dataclass(eq=False)
class Blueprint:
    """A class being drafted."""

    name: str
    extent: str
    group: Group = field(default_factory=Group)
    terms: list[str] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    given: OntologyClass | None = None
    key: list[Member] = field(default_factory=list)
    key_remark: str = ""
    parent: "Blueprint | None" = None
    keywords: list[str] = field(default_factory=list)
    values: dict[str, str | None] = field(default_factory=dict)  # its individuals, each with the one it lies within
    remarks: list[str] = field(default_factory=list)
    iri: str = ""

    @property
    def naming(self) -> Member | None:
        return next((member for member in self.members if member.naming), None)


class Caution(NamedTuple):
    """What trials have shown of the listings. Each set changes how the class of its members is drafted."""

    plain: frozenset[Listing] = frozenset()  # no value sets or relationships
    untitled: frozenset[Listing] = frozenset()  # no attributes from titles
    lax: frozenset[Listing] = frozenset()  # no key, and nothing required
    strict: frozenset[Listing] = frozenset()  # all that it always has is required, to tell it from a like class
    shaped: frozenset[Listing] = frozenset()  # fields with no header get patterns
    spelt: frozenset[Listing] = frozenset()  # and the names themselves become known values
