"""Try a draft on its own pages with the real matcher, and count what it would store."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from loader.bundled import locate
from loader.drafting.blueprint import Blueprint, Member
from loader.drafting.draft import ONTOLOGY_FILE, SCHEMA_FILE
from loader.drafting.listing import Listing, Sketch
from loader.drafting.odl import write_odl
from loader.errors import OntologyError
from loader.model import Model
from loader.objects import Extraction, Fact, SemanticObject
from loader.ontology.compiler import compile_graph
from loader.ontology.files import read_graph
from loader.ontology.footprint import Footprint
from loader.reading import extract_page
from loader.schema import bind
from loader.schema.reader import parse_schema
from loader.text import key_form
from loader.values.cells import is_missing

_MOST_PAGES = 30
_MOST_WORK = 300  # pages times classes, since the matcher weighs every class against every table


@dataclass
class Outcome:
    """What became of one listing."""

    rows: int = 0
    cells: int = 0
    wanted: int = 0  # cells
    misread: bool = False  # a known value stood in for another text

    rejected: bool = False  # some record lacked what the draft requires
    untitled: bool = False  # its titles did not give what was expected of them

    def falls_short(self, listing: Listing) -> bool:
        # The matcher is warier of a page's loose labels than a sketch is.
        least = 0.5 if listing.shape == "record" else 0.75 if listing.shape == "cards" else 0.95
        return self.misread or self.rejected or self.untitled or self.cells < least * self.wanted


@dataclass
class Trial:
    outcomes: dict[Listing, Outcome] = field(default_factory=dict)
    surplus: Counter[str] = field(default_factory=Counter)  # by class: objects that no listing accounts for
    values: Counter[tuple[str, str]] = field(default_factory=Counter)  # by page and table: how many were read
    records: Counter[str] = field(default_factory=Counter)  # by page

    @property
    def score(self) -> float:
        """Each listing counts alike, whatever its size and however it is read."""
        shares = (one.cells / max(1, one.wanted) - 0.5 * one.misread for one in self.outcomes.values())
        return sum(shares) - 0.001 * min(100, self.surplus.total())

    def untried(self, blueprints: Sequence[Blueprint]) -> list[Blueprint]:
        return [one for one in blueprints if one.group.listings and self.outcomes.keys().isdisjoint(one.group.listings)]


def assemble(blueprints: Sequence[Blueprint], turtle: str, ontology: Sequence[str]) -> tuple[str, Model]:
    """The schema, and the model that a load would read from the two texts. The cache is kept clear of drafts."""
    with TemporaryDirectory(prefix="ontoload-draft-") as folder:
        drafted = Path(folder, ONTOLOGY_FILE)
        drafted.write_text(turtle, encoding="utf-8")
        given = [locate(source, "ontologies", OntologyError) for source in ontology]
        vocabulary = compile_graph(read_graph([*given, drafted], Footprint()))
    odl = write_odl(blueprints, vocabulary)
    return odl, bind(parse_schema(odl, SCHEMA_FILE), vocabulary)


def pages_to_try(blueprints: Sequence[Blueprint], sketches: Sequence[Sketch]) -> list[Sketch]:
    """Each class's first page, then the second of each, and so on."""
    rank: dict[str, int] = {}
    for blueprint in blueprints:
        for place, source in enumerate(dict.fromkeys(one.source for one in blueprint.group.listings)):
            rank[source] = min(place, rank.get(source, place))
    most = min(_MOST_PAGES, max(1, _MOST_WORK // len(blueprints)))
    return sorted((one for one in sketches if one.source in rank), key=lambda one: rank[one.source])[:most]


def pages_outside(blueprints: Sequence[Blueprint], sketches: Sequence[Sketch]) -> list[Sketch]:
    """Those that no class was drafted from."""
    drafted = {listing.source for blueprint in blueprints for listing in blueprint.group.listings}
    return [sketch for sketch in sketches if sketch.source not in drafted][:_MOST_PAGES]


def try_out(blueprints: Sequence[Blueprint], model: Model, sketches: Sequence[Sketch]) -> Trial:
    trial = Trial()
    for sketch in sketches:
        extraction = extract_page(sketch.html, model, sketch.options)
        for record in extraction.objects:
            trial.records[sketch.source] += 1
            trial.values[sketch.source, record.table] += len(record.values)
        for blueprint in (one for one in blueprints if not one.parent):
            names = {one.name for one in blueprints if blueprint in (one, one.parent)}
            objects = [one for one in extraction.objects if one.entity in names]
            listings = [one for one in blueprint.group.listings if one.source == sketch.source]
            # Cards and records have no table's number to be known by, so they take what the tables leave.
            for listing in sorted(listings, key=lambda one: not one.label):
                own = [one for one in objects if one.table == listing.label or not listing.label][: listing.size]
                taken = set(map(id, own))
                objects = [one for one in objects if id(one) not in taken]
                trial.outcomes[listing] = _outcome(listing, blueprint, own, extraction)
            trial.surplus[blueprint.name] += len(objects)
    return trial


def _outcome(listing: Listing, blueprint: Blueprint, objects: Sequence[SemanticObject], page: Extraction) -> Outcome:
    lost = (one for one in page.rejects if one.whole and one.entity == blueprint.name)
    outcome = Outcome(len(objects), rejected=len(objects) < listing.size and not blueprint.given and any(lost))
    for member in blueprint.members:
        if (column := member.cluster.columns.get(listing)) is None:
            continue
        given = [facts for one in objects if (facts := list(_facts(one, member)))]
        refused = sum(
            one.attribute == member.name and one.table == listing.label and not one.whole for one in page.rejects
        )
        expected = refused if member.form.unread or member.form.ambiguous else 0
        wanted = (
            len(column.filled) if member.form.type == "string" else sum(not is_missing(text) for text in column.filled)
        )
        outcome.untitled |= bool(objects) and member.cluster.titled and 2 * len(given) < min(wanted, len(objects))
        outcome.wanted += wanted
        outcome.cells += min(wanted, len(given) + expected)
        if member.values and not (member.cluster.titled or member.form.many):
            outcome.misread |= any(
                key_form(str(facts[0].value)) != key_form(facts[0].raw)
                for facts in given
                if facts[0].column is not None
            )
    return outcome


def _facts(record: SemanticObject, member: Member) -> Iterator[Fact]:
    holders: Iterable[Fact | list[Fact]] = [record.values[member.name]] if member.name in record.values else []
    linked = (value for one in record.links.get(member.name, ()) for value in one.values.values())
    for held in (*holders, *linked):
        yield from held if isinstance(held, list) else [held]
