"""These run the real HermiT."""

import os

import pytest

import loader
from loader.ontology import Reasoning, reason_about
from loader.ontology.reasoner import find_java
from tests.commands import ontoload
from tests.webserver import WebServer

RESORTS = """
    :Inn a owl:Class ; rdfs:comment "Two\\nlines" . :Pool a owl:Class . :Lodging a owl:Class . :Place a owl:Class .
    :has a owl:ObjectProperty . :stars a owl:DatatypeProperty . :opened a owl:DatatypeProperty ; rdfs:range xsd:date .
    :Inn rdfs:subClassOf :Lodging . :Lodging rdfs:subClassOf :Place ; owl:disjointWith :Pool .
    :Resort a owl:Class ; owl:equivalentClass [ a owl:Restriction ; owl:onProperty :has ; owl:someValuesFrom :Pool ] .
    <#Spa> a owl:Class ; rdfs:subClassOf :Inn, [ a owl:Restriction ; owl:onProperty :has ; owl:someValuesFrom :Pool ] .
    :stars a owl:FunctionalProperty ; rdfs:range xsd:integer .
    :faro a :Inn ; :stars 4 ; :opened "2001-02-03"^^xsd:date .
"""
OWL_XML = '<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="urn:t">{}</Ontology>'


@pytest.fixture
def java():
    if not find_java():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the reasoner needs Java, which is not installed")


def test_only_what_is_not_stated_is_inferred_and_nothing_is_fetched(java, turtle):
    with WebServer() as site:
        found = reason_about([turtle(f"<urn:t> a owl:Ontology ; owl:imports <{site.url('/more')}> . {RESORTS}")])
        assert not site.requests
    assert found == Reasoning(True, (), (("model.ttl#Spa", "urn:t:Resort"),))


def test_an_unsatisfiable_class_is_named(java, turtle):
    mistake = turtle(":Lido a owl:Class ; rdfs:subClassOf :Inn, :Pool .", "more.ttl")
    ran = ontoload("check", "--ontology", turtle(RESORTS), "--ontology", mistake, "--reason")
    assert (ran.code, "no member: <urn:t:Lido>." in ran.err) == (2, True)
    assert "Spa> is a subclass of <urn:t:Resort>" in ran.out


def test_an_inconsistency_leaves_no_file(java, turtle, tmp_path, monkeypatch):
    path = turtle(RESORTS + ":faro :stars 5 .")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    ran = ontoload("check", "--ontology", path, "--reason")
    assert (ran.code, "is inconsistent" in ran.err) == (2, True)
    assert list(tmp_path.iterdir()) == [path]


def test_a_bundled_model_is_consistent_and_its_ddl_stays_sql(java):
    ran = ontoload("check", "--ontology", "hotels", "--schema", "hotels", "--reason", "--ddl")
    assert (ran.code, "\n-- The ontology is consistent." in ran.out) == (0, True)


def test_owl_xml_keeps_its_logic(java, write):
    a, b, c, d = (f'<Class IRI="urn:t:{name}"/>' for name in "ABCD")
    size, integer = '<DataProperty IRI="urn:t:size"/>', "http://www.w3.org/2001/XMLSchema#integer"
    four = f'<DataHasValue>{size}<Literal datatypeIRI="{integer}">4</Literal></DataHasValue>'
    sized = f'<DataMinCardinality cardinality="1">{size}<Datatype IRI="{integer}"/></DataMinCardinality>'
    axioms = (
        "".join(f"<Declaration>{entity}</Declaration>" for entity in (a, b, c, d, size))
        + f"<DisjointClasses>{a}{b}</DisjointClasses><SubClassOf>{c}{a}</SubClassOf><SubClassOf>{c}{b}</SubClassOf>"
        + f"<SubClassOf>{a}{four}</SubClassOf><EquivalentClasses>{d}{sized}</EquivalentClasses>"
    )
    found = reason_about([write("model.owx", OWL_XML.format(axioms))])
    assert found == Reasoning(True, ("urn:t:C",), (("urn:t:A", "urn:t:D"),))


def test_logic_that_would_be_lost_is_refused(write):
    operands = '<ObjectProperty IRI="urn:p"/><NamedIndividual IRI="urn:a"/><NamedIndividual IRI="urn:b"/>'
    axiom = f"<NegativeObjectPropertyAssertion>{operands}</NegativeObjectPropertyAssertion>"
    with pytest.raises(loader.OntologyError, match=r"model\.owx.*NegativeObjectPropertyAssertion.*Turtle"):
        reason_about([write("model.owx", OWL_XML.format(axiom))])


def test_what_hermit_refuses_is_told_in_the_users_names(java, turtle):
    with pytest.raises(loader.OntologyError, match=r"OWL 2 DL.*urn:t:has") as raised:
        reason_about([turtle(RESORTS + ":has a owl:TransitiveProperty, owl:FunctionalProperty .")])
    assert "org.semanticweb" not in str(raised.value)


def test_a_missing_java_is_said_plainly(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    ran = ontoload("check", "--ontology", "hotels", "--reason")
    assert (ran.code, "--reason needs Java" in ran.err) == (2, True)
