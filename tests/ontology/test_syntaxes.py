import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib

from loader.errors import OntologyError
from loader.ontology import read_ontology

TURTLE = Path(__file__).parent / "syntaxes" / "inns.ttl"
OWL_XML = TURTLE.with_suffix(".owx")
RDF = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#">'
OWL = '<Ontology xmlns="http://www.w3.org/2002/07/owl#">'
CLASS = {"@id": "urn:t:A", "@type": "http://www.w3.org/2002/07/owl#Class"}

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def written_as(syntax):
    if syntax == "owl-xml":
        return OWL_XML.read_text(encoding="utf-8")
    return rdflib.Graph().parse(TURTLE).serialize(format=syntax)


def refusal(path):
    with pytest.raises(OntologyError) as caught:
        read_ontology([path])
    assert caught.value.file == str(path)
    return caught.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("syntax", ["turtle", "xml", "json-ld", "nt", "owl-xml"])
def test_every_syntax_gives_one_vocabulary_whatever_the_suffix(tmp_path, syntax, encoding):
    path = tmp_path / "my inns.OWL"
    path.write_text(written_as(syntax), encoding=encoding, newline="\r\n")
    found, wanted = read_ontology([path]), read_ontology([TURTLE])
    assert found == wanted
    assert (list(found.classes), list(found.properties)) == (list(wanted.classes), list(wanted.properties))
    assert found.warnings == ()


def test_owl_xml_keeps_what_its_parser_would_lose():
    inn = read_ontology([OWL_XML]).classes["urn:inns:Inn"]
    assert inn.keys == (("urn:inns:name", "urn:inns:town"),)
    assert inn.iris == ("urn:inns:Inn", "urn:inns:Lodge", "http://example.org/Tavern/")
    assert inn.required == ("urn:inns:size", "urn:inns:town")


def test_vocabulary_is_plain_and_does_not_depend_on_the_hash_seed():
    script = f"from loader.ontology import *; print(ascii(read_ontology(['hotels', {str(TURTLE)!r}])))"
    runs = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": n}) for n in "12"
    ]
    assert runs[0] == runs[1]
    vocabulary = read_ontology([TURTLE])
    assert b"rdflib" not in pickle.dumps(vocabulary)
    assert pickle.loads(pickle.dumps(vocabulary)) == vocabulary


def test_relative_iris_do_not_depend_on_the_folder(turtle):
    here, there = (read_ontology([turtle("<#Inn> a owl:Class .", f"{name}/m.ttl")]) for name in ("a", "b c"))
    assert here == there
    assert list(here.classes) == ["m.ttl#Inn"]


def test_libraries_make_no_noise(turtle):
    path = turtle(':A a owl:Class ; :made "soon"^^xsd:date, "maybe"^^xsd:boolean ; rdfs:seeAlso <urn:a b> .')
    script = f"from loader.ontology import *; read_ontology([{str(path)!r}, {str(OWL_XML)!r}])"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout + done.stderr == b""


def test_json_ld_with_a_context_and_a_named_graph(write):
    document = {"@context": {"t": "urn:t:"}, "@id": "t:graph", "@graph": [CLASS | {"@id": "t:B"}]}
    assert list(read_ontology([write("m.json", json.dumps(document))]).classes) == ["urn:t:B"]


@pytest.mark.parametrize(
    "around", [lambda at: at, lambda at: [{}, [at]], lambda at: {"@import": at}, lambda at: {"a": {"@context": at}}]
)
def test_a_json_ld_context_is_never_fetched(write, around):
    address = write("context.jsonld", '{"@context": {}}').as_uri()
    error = refusal(write("m.jsonld", json.dumps(CLASS | {"@context": around(address)})))
    assert "put the context itself in its place" in error.message


def test_entities_as_protege_declares_them_are_read(write):
    text = f'<!DOCTYPE rdf:RDF [<!ENTITY t "urn:t:">]>{RDF}<owl:Class rdf:about="&t;A"/></rdf:RDF>'
    assert list(read_ontology([write("m.rdf", text)]).classes) == ["urn:t:A"]


@pytest.mark.parametrize(
    ("entities", "body"),
    [
        ('<!ENTITY e0 "">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(8)), "&e8;"),
        (f'<!ENTITY e "{"x" * 5000}">', "&e;" * 1000),
        ('<!ENTITY a "&b;"><!ENTITY b "&a;">', "&a;"),
    ],
    ids=["nested", "repeated", "circular"],
)
def test_entity_expansion_is_capped(write, entities, body):
    text = f'<!DOCTYPE rdf:RDF [{entities}]>{RDF}<owl:Class rdf:about="urn:{body}"/></rdf:RDF>'
    assert "expand to too much" in refusal(write("m.rdf", text)).message


def test_a_text_of_a_million_small_entities_is_refused(write):
    entities = '<!ENTITY e0 "a">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(6))
    text = (
        f"<!DOCTYPE rdf:RDF [{entities}]>{RDF}<owl:Class><owl:versionInfo>&e6;</owl:versionInfo></owl:Class></rdf:RDF>"
    )
    assert "expand to too much" in refusal(write("m.rdf", text)).message


def test_external_entities_are_refused(write):
    text = f'<!DOCTYPE rdf:RDF [<!ENTITY e SYSTEM "{write("other.txt", "x").as_uri()}">]>{RDF}</rdf:RDF>'
    assert "entity e is external" in refusal(write("m.rdf", text)).message


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ('<urn:a> <urn:b> "c" .\n\n<urn:a> <urn:b> "d"\n<urn:a> <urn:b> "e" .', 4, "'.' is missing"),
        ("<urn:a> <urn:b> <urn:c> .\n<urn:a> <urn:b> <urn:c>", 2, "'.' is missing"),
        ("\n\n<urn:a> a owl:Class .", 3, "prefix owl: is not declared"),
        ('<urn:a> skos:altLabel "b" .', 1, "@prefix skos: <http://www.w3.org/2004/02/skos/core#> ."),
        ('\n<urn:a> <urn:b> "c" "d" .', 2, "a ',' is missing"),
        ("\n<urn:a> <urn:b> “c” .", 2, "straight quotes"),
        ('\n<urn:a> <urn:b> "c", “d” .', 2, "straight quotes"),
        ("\n<urn:a> <urn:b> inn .", 2, "a text in quotes, or a name with its prefix"),
        ('\n<urn:a> <urn:b> "\\d+" .', 2, "backslash of a pattern is doubled"),
        ('\n<urn:a> <urn:b> "open', 2, "not valid Turtle"),
        ('\n<urn:a> <urn:b> """open', 2, "not valid Turtle"),
        ("\n<urn:a> <urn:b> (", 2, "not valid Turtle"),
        ("\n<urn:a> <urn:b> ?x .", 2, "not valid Turtle"),
        (f"{RDF}\n<owl:Class>\n</rdf:RDF>", 3, "mismatched tag"),
        (f'{RDF}\n<owl:Class rdf:ID="1 2"/>\n</rdf:RDF>', 2, "not valid RDF/XML"),
        (f'{OWL}\n<Declaration><Class abbreviatedIRI="x:A"/></Declaration></Ontology>', 2, "prefix x: is not"),
        (f'{OWL}\n\n<SubClassOf><Class IRI="urn:a"/></SubClassOf></Ontology>', 3, "needs 2 operands"),
        (f"{OWL}\n<Declaration><Class/></Declaration></Ontology>", 2, "has no IRI"),
        (f'{OWL}<SubClassOf><Class IRI="urn:a"/><Literal/></SubClassOf></Ontology>', None, "wrong kind"),
        ('{"@id": "urn:a",\n"b" 1}', 2, "not valid JSON"),
        ('{"@context": 5}', None, "not valid JSON-LD"),
        ("# saved by Protégé\nPrefix(:=<urn:t:>)\nOntology()", None, "Functional Syntax, which cannot be read; save"),
        ("Prefix: : <urn:t:>\nClass: A", None, "Manchester Syntax, which cannot be read; save"),
        ("<!DOCTYPE html><p>Not found", None, "web page"),
        ("<urn:a> <urn:b> " + "[ <urn:b> " * 2000, None, "nested too deeply"),
        ("PK\x03\x04\x00", None, "binary"),
        ("", None, "no classes or properties"),
    ],
    ids=lambda value: str(value)[:24].replace("\x00", ""),
)
def test_a_broken_file_names_the_line_and_the_fix(write, text, line, says):
    error = refusal(write("m.owl", text))
    assert says in error.message
    assert error.line == line
