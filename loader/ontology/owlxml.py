"""OWL/XML into triples, through Owlready2's parser.

That parser drops `HasKey`, keeps only two members of an equivalence, muddles nested cardinalities and rewrites IRIs
(`urn:` ones, relative ones, and any that ends in a slash). So each axiom is first put in a form that it reads rightly,
with a stand-in for each IRI.
"""

from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from owlready2 import OwlReadyOntologyParsingError, owlxml_2_ntriples

from loader.errors import OntologyError
from loader.ontology.graph import Text, Triple, literal
from loader.ontology.names import OWL, RDF, RDFS, SKOS, TYPE, UNREAD, XSD

_XML = "http://www.w3.org/XML/1998/namespace"
_STAND_IN = "x://"
_WRONG_KIND = "this is not valid OWL/XML: an axiom has an operand of the wrong kind; check it in its editor"
_EQUIVALENCES = {"EquivalentClasses", "EquivalentObjectProperties", "EquivalentDataProperties", "SameIndividual"}
# The axioms to read, with the fewest operands of each.
_AXIOMS = {
    "Declaration": 1,
    **dict.fromkeys(("HasKey", "DisjointUnion", "ClassAssertion", *_EQUIVALENCES), 2),
    **dict.fromkeys(("SubClassOf", "SubObjectPropertyOf", "SubDataPropertyOf"), 2),
    **dict.fromkeys(("ObjectPropertyDomain", "DataPropertyDomain", "ObjectPropertyRange", "DataPropertyRange"), 2),
    **dict.fromkeys(("ObjectPropertyAssertion", "DataPropertyAssertion", "AnnotationAssertion"), 3),
    **dict.fromkeys(("DisjointClasses", "DisjointObjectProperties", "DisjointDataProperties"), 2),
    **dict.fromkeys(("DifferentIndividuals", "InverseObjectProperties"), 2),
    **dict.fromkeys(("FunctionalDataProperty", "FunctionalObjectProperty", "InverseFunctionalObjectProperty"), 1),
    **{f"{kind}ObjectProperty": 1 for kind in ("Reflexive", "Irreflexive", "Symmetric", "Asymmetric", "Transitive")},
}
# What the parser drops, or takes for a class.
_UNREAD = {
    *("NegativeObjectPropertyAssertion", "NegativeDataPropertyAssertion", "DatatypeDefinition", "DLSafeRule"),
    *("DataUnionOf", "DataIntersectionOf", "DataComplementOf"),
}


class _Rewriter:
    """Builds the tree that Owlready2 is given. Tags lose their namespace, which the root then declares."""

    def __init__(self, base: str) -> None:
        self.base = base
        self.prefixes = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "xsd": XSD, "skos": SKOS}
        self.stand_ins: dict[str, str] = {}
        self.header: list[Triple] = []
        self.axioms: list[Element] = []
        self._open: list[Element] = []
        self._text: list[str] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        element = Element(name.removeprefix(OWL), attributes)
        if not self._open:
            self._start_ontology(attributes)
        elif len(self._open) > 1 and element.tag != "Annotation":
            self._open[-1].append(element)
        self._open.append(element)
        self._text.clear()

    def characters(self, text: str) -> None:
        self._text.append(text)

    def end(self, _name: str) -> None:
        element, text = self._open.pop(), "".join(self._text)
        if element.tag in _UNREAD:
            self.header.append((self.base, UNREAD, Text(element.tag)))
        if element.tag == "Prefix":
            self.prefixes[element.get("name", "")] = element.get("IRI", "")
        elif element.tag == "Import":
            self.header.append((self.base, OWL + "imports", self._resolve(text)))
        elif len(self._open) == 1:
            self.axioms.extend(self._readable(element))
        elif self._open:
            self._end_operand(element, text)

    def _start_ontology(self, attributes: dict[str, str]) -> None:
        iri = attributes.get("ontologyIRI", self.base)
        self.base = attributes.get(_XML + "base", iri)
        self.header.append((iri, TYPE, OWL + "Ontology"))
        if "versionIRI" in attributes:
            self.header.append((iri, OWL + "versionIRI", attributes["versionIRI"]))

    def _end_operand(self, element: Element, text: str) -> None:
        given = element.attrib
        if element.tag == "Literal":
            # The parser would turn a typed literal into a Python number, so its type rides with its language.
            kind = f"{given.get(_XML + 'lang', '')} {given.get('datatypeIRI', '')}"
            element.text, element.attrib = text, {"xml:lang": kind}
        elif element.tag in ("IRI", "AbbreviatedIRI"):
            iri = self._resolve(text) if element.tag == "IRI" else self._expand(text)
            element.tag, element.text = "IRI", self._stand_in(iri)
        elif element.tag == "AnonymousIndividual":
            element.tag, element.attrib = "NamedIndividual", {"IRI": self._stand_in(f"_:n{given.get('nodeID')}")}
        elif "IRI" in given or "abbreviatedIRI" in given:
            iri = self._resolve(given["IRI"]) if "IRI" in given else self._expand(given["abbreviatedIRI"])
            element.attrib = {"IRI": self._stand_in(iri)}
        elif element.tag.endswith("Cardinality"):
            if any(inner.tag.endswith("Cardinality") for inner in element.iterfind(".//*")):
                self.header.append((self.base, UNREAD, Text("nested cardinalities")))
                del element[1:]
        elif len(element) == 0:
            raise OntologyError(f"this is not valid OWL/XML: <{element.tag}> has no IRI and no content")

    def _readable(self, axiom: Element) -> Iterator[Element]:
        if axiom.tag not in _AXIOMS:
            return
        if len(axiom) < _AXIOMS[axiom.tag]:
            raise OntologyError(f"this is not valid OWL/XML: <{axiom.tag}> needs {_AXIOMS[axiom.tag]} operands")
        if axiom.tag == "HasKey":
            yield self._assertion(OWL + "hasKey", axiom[0], _element("ObjectPropertyChain", *axiom[1:]))
        elif axiom.tag == "Declaration" and axiom[0].tag == "Datatype":
            yield self._assertion(TYPE, axiom[0], Element("Class", IRI=self._stand_in(RDFS + "Datatype")))
        elif axiom.tag in _EQUIVALENCES:
            named_first = sorted(axiom, key=lambda operand: "IRI" not in operand.attrib)
            yield from (_element(axiom.tag, *pair) for pair in pairwise(named_first))
        else:
            yield axiom

    def _assertion(self, predicate: str, subject: Element, value: Element) -> Element:
        verb = Element("ObjectProperty", IRI=self._stand_in(predicate))
        return _element("ObjectPropertyAssertion", verb, subject, value)

    def _stand_in(self, iri: str) -> str:
        return self.stand_ins.setdefault(iri, f"{_STAND_IN}{len(self.stand_ins)}")

    def _resolve(self, iri: str) -> str:
        iri = iri.strip()
        if urlsplit(iri).scheme:
            return iri
        if iri.startswith("#"):
            return self.base.partition("#")[0] + iri
        # Protégé shortens an IRI by cutting the base off its front, wherever that leaves it.
        return self.base + iri if self.base.endswith(("#", ":")) or iri.startswith("/") else urljoin(self.base, iri)

    def _expand(self, name: str) -> str:
        prefix, _, local = name.strip().rpartition(":")
        if prefix not in self.prefixes:
            raise OntologyError(f'the prefix {prefix}: is not declared; add <Prefix name="{prefix}" IRI="..."/>')
        return self.prefixes[prefix] + local


def _element(tag: str, *children: Element) -> Element:
    element = Element(tag)
    element.extend(children)
    return element


def parse_owl_xml(data: bytes, base: str) -> list[Triple]:
    rewriter = _Rewriter(base)
    parser = expat.ParserCreate(namespace_separator="")
    parser.StartElementHandler = rewriter.start
    parser.EndElementHandler = rewriter.end
    parser.CharacterDataHandler = rewriter.characters
    try:
        parser.Parse(data, True)
    except OntologyError as error:
        raise OntologyError(error.message, line=parser.CurrentLineNumber) from None
    except ValueError as fault:
        raise OntologyError(f"this is not a valid IRI: {fault}", line=parser.CurrentLineNumber) from None
    return rewriter.header + _translate(rewriter)


def _translate(rewriter: _Rewriter) -> list[Triple]:
    iris = {stand_in: iri for iri, stand_in in rewriter.stand_ins.items()}
    triples: list[Triple] = []

    def link(subject: str, predicate: str, value: str) -> None:
        triples.append((iris.get(subject, subject), iris.get(predicate, predicate), iris.get(value, value)))

    def state(subject: str, predicate: str, text: str, kind: str) -> None:
        language, _, datatype = kind[1:].partition(" ") if kind.startswith("@") else ("", "", kind)
        triples.append((iris.get(subject, subject), iris.get(predicate, predicate), literal(text, language, datatype)))

    root = _element("Axioms", *rewriter.axioms)
    root.set("xmlns", OWL)
    try:
        owlxml_2_ntriples.parse(BytesIO(ElementTree.tostring(root)), link, state)
    except OwlReadyOntologyParsingError:
        raise OntologyError(_WRONG_KIND) from None
    # It passes on a literal that stands where an IRI should, as a pair of its own.
    if any(type(part) is tuple for triple in triples for part in triple):
        raise OntologyError(_WRONG_KIND)
    # It writes onClass whatever a cardinality counts.
    datatypes = {subject for subject, verb, value in triples if (verb, value) == (TYPE, RDFS + "Datatype")}
    for at, (subject, verb, value) in enumerate(triples):
        if verb == OWL + "onClass" and (value in datatypes or str(value).startswith((XSD, RDF, RDFS))):
            triples[at] = subject, OWL + "onDataRange", value
    return triples
