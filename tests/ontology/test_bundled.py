import pytest
import rdflib

from loader.bundled import folder
from loader.lexicon import Lexicon
from loader.ontology import read_ontology
from loader.ontology.names import OL, OL_TERMS
from loader.schema import bind, read_schema
from loader.values import FORMATS


@pytest.fixture(scope="module")
def hotels():
    return bind(read_schema("hotels"), read_ontology(["hotels"])).entities


def test_the_published_vocabulary_is_what_the_compiler_reads():
    graph = rdflib.Graph().parse(folder("ontologies") / "ol.ttl")

    def names(kind):
        return {str(subject).removeprefix(OL) for subject in graph.subjects(rdflib.RDF.type, kind)}

    assert names(rdflib.OWL.AnnotationProperty) == set(OL_TERMS)
    assert names(rdflib.URIRef(OL + "Format")) == set(FORMATS)
    assert all(graph.value(subject, rdflib.RDFS.comment) for subject in graph.subjects())


@pytest.mark.parametrize("term", OL_TERMS)
def test_each_published_annotation_changes_the_vocabulary(compiled, term):
    objects = {"format": "ol:Url", "values": ":S", "within": ":B", "unit": '"m"', "naming": "true", "heading": "true"}
    base = ":A a owl:Class . :B a owl:Class . :p a rdf:Property . :v skos:inScheme :S ."
    subject = ":A" if term == "within" else ":p"
    assert compiled(f"{base} {subject} ol:{term} {objects.get(term, 5)} .") != compiled(base)


def test_hotels_is_clean_and_the_vocabulary_adds_no_concept():
    vocabulary = read_ontology(["hotels", "ol"])
    assert vocabulary == read_ontology(["hotels"])
    assert vocabulary.warnings == bind(read_schema("hotels"), vocabulary).warnings == ()


def test_hotels_keys_and_places(hotels):
    assert {name: (entity.extent, entity.key) for name, entity in hotels.items()} == {
        "Region": ("regions", ("name",)),
        "City": ("cities", ("name",)),
        "Hotel": ("hotels", ("name", "address")),
    }
    regions = {value.iri for value in hotels["Region"].meaning.values}
    assert {value.within[0] for value in hotels["Hotel"].members["city"].meaning.values} == regions


@pytest.mark.parametrize(
    ("name", "headers"),
    [
        ("address", "Address|Dirección|Endereço|地址"),
        ("phone", "Telephone|Teléfono|Fone|联系电话"),
        ("price", "Room rate|Tarifas|Diária|房价"),
        ("rooms", "Rooms|Habitaciones|Quartos|客房数"),
        ("amenities", "Facilities|Servicios|Comodidades|设施"),
    ],
)
def test_hotels_speaks_four_languages(hotels, name, headers):
    attributes = [attribute for attribute in hotels["Hotel"].attributes if attribute.meaning]
    lexicon = Lexicon((term, attribute.name) for attribute in attributes for term in attribute.meaning.terms)
    assert [{hit.item for hit in lexicon.whole(header)} for header in headers.split("|")] == [{name}] * 4
