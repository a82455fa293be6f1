"""Faults that do not stop a load: misspelt terms, statements with no effect, and terms with two meanings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

import rdflib

from loader.lexicon import spelling
from loader.ontology.graph import Graph, is_blank, is_named
from loader.ontology.labels import PREFERRED
from loader.ontology.names import OL, OL_PROPERTY_TERMS, OL_TERMS, OWL, RDFS, SKOS, TYPE, local_name, nearest
from loader.ontology.structure import DOMAINS, RANGES, Groups, Structure
from loader.ontology.vocabulary import OntologyClass, Property

_MOST_SHOWN = 20


def misspelt_terms(graph: Graph) -> Iterator[str]:
    vocabularies = {
        OL: ("ol", set(OL_TERMS) | {"Format"}),
        OWL: ("owl", {local_name(term) for term in dir(rdflib.OWL)}),
        RDFS: ("rdfs", {local_name(term) for term in dir(rdflib.RDFS)}),
        SKOS: ("skos", {local_name(term) for term in dir(rdflib.SKOS)}),
    }
    uses = {kind: (subject, TYPE) for subject, kind in graph.links(TYPE)}
    uses |= {predicate: (min(graph.subjects(predicate)), predicate) for predicate in graph.predicates()}
    for iri, use in uses.items():
        name = local_name(iri)
        namespace = iri.removesuffix(name)
        if namespace in vocabularies:
            prefix, known = vocabularies[namespace]
            if name not in known:
                guess = nearest(name, (term for term in known if term[0].isupper() == (use[1] == TYPE)))
                advice = f"did you mean {prefix}:{guess}?" if guess else "remove it, or use a namespace of your own"
                yield f"{graph.file_of(*use)}: {prefix}:{name} is not a known term and has no effect; {advice}"
        elif name in OL_TERMS and "ontoload" in namespace and use[1] != TYPE:
            yield f"{graph.file_of(*use)}: <{iri}> has no effect; the namespace of ol: is <{OL}>"


def idle_statements(structure: Structure, individuals: Groups) -> Iterator[str]:
    graph, classes, properties = structure.graph, structure.classes.head, structure.properties.head
    for predicate in (OL + term for term in OL_TERMS if term != "within"):
        needs_property = local_name(predicate) in OL_PROPERTY_TERMS
        for subject in graph.subjects(predicate):
            if subject not in properties and (subject not in classes or needs_property):
                owner = "a property" if needs_property else "a class or a property"
                yield (
                    f"{graph.file_of(subject, predicate)}: ol:{local_name(predicate)} of {_show(subject)} has no "
                    f"effect, since that is not {owner}; check its spelling and its type"
                )
    for inner, outer in graph.links(OL + "within"):
        place = f"{graph.file_of(inner, OL + 'within')}: {_show(inner)} ol:within {_show(outer)}"
        if not any(inner in kind and outer in kind for kind in (classes, properties, individuals.head)):
            yield f"{place} has no effect; it must join two properties, two classes or two values"
        elif outer not in properties and not _described(graph, outer):
            yield f"{place} names something that is not declared; check its spelling"
    for owner in graph.subjects(OWL + "hasKey"):
        if any(not graph.items(head) for head in graph.nodes(owner, OWL + "hasKey")):
            yield (
                f"{graph.file_of(owner, OWL + 'hasKey')}: owl:hasKey of {_show(owner)} has no effect; "
                "it takes a list in brackets, as in: owl:hasKey (:name)"
            )


def idle_labels(structure: Structure, individuals: Groups) -> Iterator[str]:
    """A synonym that is no text, or whose owner is misspelt, would be missed only when a page failed to load."""
    graph = structure.graph
    known = {*structure.classes.head, *structure.properties.head, *individuals.head}
    for predicate in (SKOS + "prefLabel", SKOS + "altLabel", SKOS + "hiddenLabel"):
        for subject in graph.subjects(predicate):
            if graph.nodes(subject, predicate):
                why = "it must be a text in quotes; give several with commas, not as a list"
            elif subject not in known and is_named(subject) and not _is_placed(graph, subject):
                why = "no ontology that was given has that class, property or value; check its spelling"
            else:
                continue
            place = f"{graph.file_of(subject, predicate)}: skos:{local_name(predicate)} of {_show(subject)}"
            yield f"{place} has no effect, since {why}"


def _is_placed(graph: Graph, node: str) -> bool:
    """Whether it has a type, or is a scheme."""
    if graph.objects(node, TYPE) or graph.objects(node, SKOS + "hasTopConcept") or graph.objects(node, SKOS + "member"):
        return True
    return any(node == scheme for _, scheme in graph.links(OL + "values", SKOS + "inScheme", SKOS + "topConceptOf"))


def doubts(
    structure: Structure, classes: Mapping[str, OntologyClass], properties: Mapping[str, Property]
) -> tuple[str, ...]:
    """A published ontology has hundreds, so only the first of each kind are spelt out."""
    found = []
    for kind, messages in (
        ("terms have two meanings", _clashing_terms(classes, properties)),
        ("classes or schemes are not declared", sorted({*_undeclared_classes(structure), *_stray_schemes(structure)})),
    ):
        found += messages[:_MOST_SHOWN]
        if len(messages) > _MOST_SHOWN:
            found.append(f"{len(messages) - _MOST_SHOWN} more {kind}")
    return tuple(found)


def _undeclared_classes(structure: Structure) -> Iterator[str]:
    """A class in the namespace of what names it, that nothing declares, and that is nearly a declared class's IRI."""
    graph, classes = structure.graph, structure.classes.head
    declared = {local_name(iri) for iri in classes if _described(graph, iri)}
    ranges = {kind for _, kind in graph.links(*DOMAINS, *RANGES)}
    for predicate in (*DOMAINS, *RANGES, TYPE, RDFS + "subClassOf"):
        for subject, kind in graph.links(predicate):
            name = local_name(kind)
            is_property = kind in structure.properties.head and kind not in classes
            is_used = kind in ranges and structure.instances(kind)
            if not is_property and (kind not in classes or _described(graph, kind) or is_used):
                continue
            if subject.startswith(kind.removesuffix(name)) and (guess := nearest(name, declared)):
                yield (
                    f"{graph.file_of(subject, predicate)}: the {local_name(predicate)} of <{subject}> is <{kind}>, "
                    f"which is not declared as a class; did you mean {guess}?"
                )


def _stray_schemes(structure: Structure) -> Iterator[str]:
    """A value in a scheme that nothing declares or uses, and that is nearly one in use."""
    graph = structure.graph
    used = {scheme for _, scheme in graph.links(OL + "values")}
    for subject, scheme in graph.links(SKOS + "inScheme") if used else ():
        stray = scheme not in used and not _described(graph, scheme)
        if stray and (guess := nearest(local_name(scheme), map(local_name, used))):
            yield (
                f"{graph.file_of(subject, SKOS + 'inScheme')}: {_show(subject)} is in the scheme <{scheme}>, "
                f"which is not declared; did you mean {guess}?"
            )


def _described(graph: Graph, node: str) -> bool:
    return any(graph.objects(node, verb) for verb in (TYPE, RDFS + "subClassOf", *PREFERRED))


def _show(node: str) -> str:
    return "an unnamed resource" if is_blank(node) else f"<{node}>"


def _clashing_terms(classes: Mapping[str, OntologyClass], properties: Mapping[str, Property]) -> list[str]:
    """Terms shared by two classes, by two properties that can serve one class, or by two values of one concept."""

    def meet(one: Property, other: Property) -> bool:
        if not one.domains or not other.domains:
            return True
        return any(a.serves(classes[domain]) for a, b in ((one, other), (other, one)) for domain in b.domains)

    pairs = list(_shared((kind.iri, kind.meaning.terms) for kind in classes.values() if kind.declared))
    shared = _shared((role.iri, role.meaning.terms) for role in properties.values() if role.declared)
    pairs += [pair for pair in shared if meet(properties[pair[1]], properties[pair[2]])]
    # Only the values that a property can take compete: a city may well be named as its region is.
    stocks = {id(role.meaning.values): role.meaning.values for role in properties.values()}
    pairs += sorted({pair for stock in stocks.values() for pair in _shared((v.iri, v.terms) for v in stock)})
    return [
        f'"{term}" is a term of both <{one}> and <{other}>; unless that is meant, remove it from one'
        for term, one, other in pairs
    ]


def _shared(owners: Iterable[tuple[str, tuple[str, ...]]]) -> Iterator[tuple[str, str, str]]:
    """A term and two of its owners."""
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    for iri, terms in owners:
        for term in terms:
            spellings[spelling(term)].setdefault(iri, term)
    for found in spellings.values():
        for one, other in combinations(list(found)[:_MOST_SHOWN], 2):
            yield found[one], one, other
