"""The ontology that a schema implies when it stands alone: each name is a concept, and its type is its format.

`class Ferry { attribute time departs; }` says as much as:

    :Ferry a owl:Class .
    :departs a owl:DatatypeProperty ; rdfs:domain :Ferry ; ol:format ol:Time .

Each class has namespaces of its own, so what is taught of one class's names never reaches another's.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from loader.ontology.graph import Text, Triple
from loader.ontology.names import HOME, OL, OWL, RDFS, SKOS, TYPE, local_name
from loader.schema.classes import NO_CONCEPT, Member, Schema, SchemaClass
from loader.text import split_name
from loader.values import MOMENT_FORMATS, Kind

_ROOT = HOME + "schema/"
_NAMING = ("name", "title")  # the likelier first


def with_own_concepts(schema: Schema) -> Schema:
    """As if each name had a `// concept:` comment. One that has a comment keeps it."""
    by_name = {declared.name: declared for declared in schema.classes}
    classes = []
    for declared in schema.classes:
        lineage = [declared, *(by_name[base] for base in declared.bases if base in by_name)]
        members = tuple(_with_own_concept(member, lineage) for member in declared.members)
        concept = declared.concept or f"{_home(declared)}/{declared.name}"
        classes.append(replace(declared, concept=concept, members=members))
    return replace(schema, classes=tuple(classes))


def implied_statements(schema: Schema) -> list[Triple]:
    """What the schema says of its concepts."""
    classes = with_own_concepts(schema).classes
    class_iris = {declared.name: str(declared.concept) for declared in classes}
    statements: list[Triple] = []
    for declared in classes:
        statements += _of_class(declared, class_iris)
        for member in _with_properties(declared):
            statements += _of_member(member, declared, class_iris)
    statements += [(iri, OL + "naming", Text("true")) for iri in _naming_properties(classes)]
    return statements


def _home(declared: SchemaClass) -> str:
    """A class that is renamed keeps its concept by a comment, and its members keep theirs with it."""
    return _ROOT + (local_name(declared.concept) if declared.concept else declared.name)


def _with_own_concept(member: Member, lineage: list[SchemaClass]) -> Member:
    if member.enclosure:  # a struct is known by its fields alone
        member = replace(member, enclosure=member.enclosure._replace(concept=NO_CONCEPT))
    if member.concept or lineage[0].measured_by(member):
        return member
    holders = [declared for declared in lineage if any(other.name == member.name for other in declared.members)]
    base = holders[-1]  # an inherited member is its base's concept
    return replace(member, concept=f"{_home(base)}#{member.name}")


def _with_properties(declared: SchemaClass) -> list[Member]:
    return [member for member in declared.members if member.concept not in (None, NO_CONCEPT)]


def _of_class(declared: SchemaClass, class_iris: dict[str, str]) -> Iterator[Triple]:
    iri = class_iris[declared.name]
    yield iri, TYPE, OWL + "Class"
    yield from _labels(iri, declared.name, class_iris.values())
    for base in declared.bases:
        if base in class_iris:  # an interface is no concept
            yield iri, RDFS + "subClassOf", class_iris[base]


def _of_member(member: Member, declared: SchemaClass, class_iris: dict[str, str]) -> Iterator[Triple]:
    iri = str(member.concept)
    if iri in class_iris.values():
        return
    yield iri, TYPE, OWL + ("ObjectProperty" if member.target else "DatatypeProperty")
    yield iri, RDFS + "domain", class_iris[declared.name]
    yield from _labels(iri, member.name, (str(other.concept) for other in declared.members))
    if member.enclosure and _is_only_one_so_called(member, declared):
        yield iri, SKOS + "altLabel", Text(split_name(_last_name(member)))
    if member.target:
        yield iri, RDFS + "range", class_iris[member.target]
    elif member.type and member.type.kind in MOMENT_FORMATS:
        yield iri, OL + "format", OL + MOMENT_FORMATS[member.type.kind]
    elif member.type and member.type.choices:
        yield from _of_enum(iri, member.type.choices)


def _labels(iri: str, name: str, neighbours: Iterable[str]) -> Iterator[Triple]:
    """Pages do not follow a rename, so a concept keeps its first name, and takes none that was first another's."""
    first = local_name(iri) if iri.startswith(_ROOT) else name
    is_anothers = first != name and any(one.startswith(_ROOT) and local_name(one) == name for one in neighbours)
    label = first if is_anothers else name
    yield iri, RDFS + "label", _in_words(label)
    if label != first:
        yield iri, SKOS + "altLabel", _in_words(first)


def _in_words(name: str) -> Text:
    return Text(split_name(name.replace(".", " ")) or name)


def _of_enum(iri: str, choices: tuple[str, ...]) -> Iterator[Triple]:
    scheme = iri.replace("#", "/") + "/values"
    yield iri, OL + "values", scheme
    for choice in choices:
        yield f"{scheme}#{choice}", SKOS + "inScheme", scheme
        yield f"{scheme}#{choice}", SKOS + "prefLabel", Text(choice)


def _is_only_one_so_called(member: Member, declared: SchemaClass) -> bool:
    """A column headed "Street" is `address.street`, but one headed "Name" is `name` and not `owner.name`."""
    return sum(_last_name(other) == _last_name(member) for other in declared.members) == 1


def _last_name(member: Member) -> str:
    return member.name.rpartition(".")[2]


def _naming_properties(classes: tuple[SchemaClass, ...]) -> list[str]:
    """A base's key may name the base, but it must not outrank the `name` of a subclass."""
    naming, others = set(), set()
    for declared in classes:
        chosen = _naming_member(declared)
        for member in _with_properties(declared):
            if member is chosen:
                naming.add(str(member.concept))
            else:
                others.add(str(member.concept))
    return sorted(naming - others)


def _naming_member(declared: SchemaClass) -> Member | None:
    texts = [member for member in _with_properties(declared) if _is_own_text(member)]
    for name in _NAMING:
        for member in texts:
            if name in (member.name.casefold(), local_name(str(member.concept)).casefold()):
                return member
    return next((member for member in texts if declared.key == (member.name,)), None)


def _is_own_text(member: Member) -> bool:
    is_text = member.type is not None and member.type.kind is Kind.STRING and not member.type.choices
    return is_text and not member.collection and not member.enclosure
