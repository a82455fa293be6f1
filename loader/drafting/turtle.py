"""Write a draft's ontology as Turtle. It is written as text, since its comments and its order are for a person."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from loader.drafting.blueprint import Blueprint, Member
from loader.drafting.identifiers import Names, class_name, member_name, name_words
from loader.drafting.quoting import comment, literal
from loader.drafting.stock import Stock
from loader.model import Meaning
from loader.ontology.names import OL, OWL, RDFS, SKOS, XSD, local_name
from loader.text import words

_PREFIXES = {"owl": OWL, "rdfs": RDFS, "skos": SKOS, "xsd": XSD, "ol": OL}
_RANGES = {"long": "integer", "long long": "integer", "timestamp": "dateTime"}
_WIDTH = 120
_LOCAL = re.compile(r"(?![\d_])[^\x00-/:-@\[-^`{-¿×÷]+").fullmatch
_UNSAFE = re.compile(r'[\x00- <>"{}|^`\\]')


@dataclass
class _Property:
    """Classes share a property where they would say the very same of it."""

    member: Member
    owners: list[Blueprint] = field(default_factory=list)


def write_turtle(blueprints: Sequence[Blueprint], stock: Stock, heading: Sequence[str]) -> str:
    """Gives each class and member its IRI on the way. An indented line of the `heading` is not wrapped."""
    writer = _Writer(blueprints, stock)
    body: list[list[str]] = []
    for blueprint in blueprints:
        found = list(filter(None, writer.section(blueprint)))
        body += [[f"# {blueprint.name}", "# " + "=" * len(blueprint.name)], *found] if found else []
    blocks = [
        [line for text in heading for line in (comment(text, "# ") if text[:1].strip() else [f"#{text}"])],
        [f"@prefix {name + ':':5} <{iri}> ." for iri, name in writer.prefixes.items()],
        [f"<{writer.namespace.rstrip('#')}> a owl:Ontology ."],
        *body,
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


class _Writer:
    def __init__(self, blueprints: Sequence[Blueprint], stock: Stock) -> None:
        given = (*stock.given.classes, *stock.given.properties, *stock.index.known)
        # Its own, so that what is taught for one draft is not taken for another's.
        outline = ascii([(one.name, [member.name for member in one.members]) for one in blueprints])
        self.namespace = f"https://example.org/draft-{sha256(outline.encode()).hexdigest()[:6]}#"
        self._taken = {iri.removeprefix(self.namespace) for iri in given}
        self.prefixes = {iri: name for name, iri in {"": self.namespace, **_PREFIXES}.items()}
        self._properties: dict[object, _Property] = {}
        self._schemes: dict[Member, str] = {}
        for blueprint in blueprints:
            blueprint.iri = blueprint.given.iri if blueprint.given else self._claim(blueprint.name)
        for blueprint in blueprints:
            for member in blueprint.members:
                shared = self._properties.setdefault(_signature(member), _Property(member))
                shared.owners.append(blueprint)
                if shared.member is not member:
                    member.iri = shared.member.iri
                    limits = [one.lengths[1] for one in (member, shared.member)]
                    shared.member.lengths = member.lengths[0], None if None in limits else max(filter(None, limits))
                else:
                    prefixed = f"{member_name(blueprint.terms[0], 'of')}_{member.name}"
                    member.iri = member.given.iri if member.given else self._claim(member.name, prefixed)
        self._individuals = {
            (one, value): self._claim_value(value, one.name) for one in blueprints for value in one.values
        }

    def section(self, blueprint: Blueprint) -> Iterator[list[str]]:
        if not blueprint.given:
            yield self._class(blueprint)
        for shared in self._properties.values():
            if shared.owners[0] is blueprint:
                yield self._addition(shared.member, blueprint) if shared.member.given else self._property(shared)
                yield self._values(shared.member)
        outer = next((member.target for member in blueprint.members if member.target), None)
        lines = []
        for value, within in blueprint.values.items():
            inclusion = f" ; ol:within {self._name(self._individuals[outer, within])}" if outer and within else ""
            iri = self._individuals[blueprint, value]
            lines.append(
                f"{self._name(iri)} a {self._name(blueprint.iri)} ; skos:prefLabel {literal(value)}{inclusion} ."
            )
        yield lines

    def _class(self, blueprint: Blueprint) -> list[str]:
        restrictions = [
            f"[ a owl:Restriction ; owl:onProperty {self._name(member.iri)} ; owl:minCardinality 1 ]"
            for member in blueprint.members
            if member.required and member not in blueprint.key
        ]
        remarks = ["Guess: what every record had is required; one without it is rejected."] if restrictions else []
        return _statement(
            [*blueprint.remarks, *remarks],
            f"{self._name(blueprint.iri)} a owl:Class",
            ("skos:prefLabel", map(literal, blueprint.terms[:1])),
            ("skos:altLabel", map(literal, blueprint.terms[1:])),
            ("rdfs:subClassOf", [self._name(blueprint.parent.iri)] if blueprint.parent else restrictions),
            ("ol:keyword", map(literal, blueprint.keywords)),
        )

    def _property(self, shared: _Property) -> list[str]:
        member, owners = shared.member, [self._name(owner.iri) for owner in shared.owners]
        kind = "Object" if member.target or member.values else "Datatype"
        held = f"xsd:{_RANGES.get(member.form.type, member.form.type)}"
        held = self._name(member.target.iri) if member.target else "skos:Concept" if member.values else held
        domain = owners[0] if len(owners) == 1 else f"[ a owl:Class ; owl:unionOf ({' '.join(owners)}) ]"
        return _statement(
            member.remarks,
            f"{self._name(member.iri)} a owl:{kind}Property ; rdfs:domain {domain} ; rdfs:range {held}",
            ("skos:prefLabel", map(literal, member.terms[:1])),
            ("skos:altLabel", map(literal, member.terms[1:])),
            ("ol:naming", ["true"] * member.naming),
            ("ol:format", (f"ol:{name}" for name in member.formats)),
            ("ol:unit", map(literal, filter(None, [member.form.unit]))),
            ("ol:pattern", map(literal, member.patterns)),
            ("ol:keyword", map(literal, member.keywords)),
            ("ol:marker", map(literal, member.markers)),
            ("ol:minLength", map(str, filter(None, member.lengths[:1]))),
            ("ol:maxLength", map(str, filter(None, member.lengths[1:]))),
            ("ol:values", [self._scheme(member)] if member.values else []),
        )

    def _addition(self, member: Member, owner: Blueprint) -> list[str]:
        """What the pages have and a property of the user's lacks."""
        assert member.given
        meaning = member.given.meaning
        known = [*meaning.terms, *meaning.range_terms, *meaning.markers]
        known += owner.given.meaning.terms if owner.given and member.given.naming else ()
        unseen = member.cluster.headless and not _has_signs(meaning)
        pairs = {
            "skos:altLabel": map(literal, _new(member.terms if member.cluster.labels else (), known)),
            "ol:format": (f"ol:{name}" for name in member.formats if unseen),
            "ol:pattern": map(literal, member.patterns if unseen else ()),
            "ol:keyword": map(literal, member.keywords if unseen else ()),
            "ol:marker": map(literal, _new(member.markers, meaning.markers)),
            "ol:values": [self._scheme(member)] if member.values and not meaning.ranges else [],
        }
        added = [(predicate, found) for predicate, objects in pairs.items() if (found := list(objects))]
        remark = "Guess: the pages have this property of your ontology in these forms too."
        return _statement([remark], self._name(member.iri), *added) if added else []

    def _values(self, member: Member) -> list[str]:
        if not member.values:
            return []
        ranges = member.given.meaning.ranges if member.given else ()
        kind = self._name(ranges[0]) if ranges else f"skos:Concept ; skos:inScheme {self._scheme(member)}"
        lines = (
            comment("Guess: titles have these values, which your ontology lacks.", "# ")
            if ranges
            else [f"{self._scheme(member)} a skos:ConceptScheme ."]
        )
        owner = class_name(name_words(member.name))
        return lines + [
            f"{self._name(self._claim_value(value, owner))} a {kind} ; skos:prefLabel {literal(value)} ."
            for value in member.values
        ]

    def _name(self, iri: str) -> str:
        """An IRI as it is written. Each of the user's namespaces gets a prefix when it is first met."""
        local = re.split("[#/]", iri)[-1]
        namespace = iri.removesuffix(local)
        if not (_LOCAL(local) and namespace) or _UNSAFE.search(namespace):
            return "<" + _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04X}", iri) + ">"
        if namespace not in self.prefixes:
            candidate = "".join(re.findall("[a-z]", local_name(namespace).lower())) or "given"
            self.prefixes[namespace] = Names(self.prefixes.values()).claim(candidate, joiner="")
        return f"{self.prefixes[namespace]}:{local}"

    def _scheme(self, member: Member) -> str:
        if member not in self._schemes:
            self._schemes[member] = self._claim(class_name([*name_words(member.name), "values"]))
        return self._name(self._schemes[member])

    def _claim_value(self, value: str, owner: str) -> str:
        """An IRI's last part is a term too, so it says no less than the label."""
        name = class_name(name_words(value))
        whole = name[:1].isalpha() and "".join(words(value)) == "".join(words(name))
        return self._claim(*([name] if whole else []), f"{owner}{name}")

    def _claim(self, *candidates: str) -> str:
        numbered = (f"{candidates[-1]}_{number}" for number in range(2, len(self._taken) + 3))
        name = next((candidate for candidate in candidates if candidate not in self._taken), None) or next(
            candidate for candidate in numbered if candidate not in self._taken
        )
        self._taken.add(name)
        return self.namespace + name


def _signature(member: Member) -> object:
    recognizer = member.formats, member.patterns, member.keywords, member.markers, member.values
    said = frozenset(map(words, member.terms))
    return (
        member.name,
        said,
        member.given and member.given.iri,
        member.naming,
        member.form.type,
        member.form.unit,
        member.target,
        member.lengths[0],
        *map(tuple, recognizer),
    )


def _has_signs(meaning: Meaning) -> bool:
    return bool(meaning.formats or meaning.patterns or meaning.keywords or meaning.values)


def _new(terms: Iterable[str], known: Iterable[str]) -> list[str]:
    said = set(map(words, known))
    return [term for term in terms if words(term) not in said]


def _statement(remarks: Iterable[str], opening: str, *pairs: tuple[str, Iterable[str]]) -> list[str]:
    clauses = [opening]
    for predicate, objects in pairs:
        lines = [f"    {predicate}"]
        for number, one in enumerate(objects):
            lines[-1] += "," * bool(number)
            if number and len(lines[-1]) + len(one) + 3 > _WIDTH:
                lines.append("       ")
            lines[-1] += f" {one}"
        clauses += ["\n".join(lines)] if lines != [f"    {predicate}"] else []
    # A bare subject has no clause of its own to end.
    text = " ;\n".join(clauses) if " " in opening else "\n".join((opening, " ;\n".join(clauses[1:]))).rstrip()
    return [*(line for remark in remarks for line in comment(remark, "# ")), f"{text} ."]
