"""With no ontology, each name of the schema is its own concept."""

import pytest
import rdflib

import loader
from tests.commands import ontoload, save, table

FERRIES = """
enum Kind { carFerry, foot_ferry };
struct Firm { string name; string phone; };
class Port (extent ports key name) { attribute string name; };
class Ferry (extent ferries key route) {
    attribute string route;
    attribute time departs;
    attribute date firstSailing;
    attribute decimal fare;
    attribute string fare_unit;
    attribute Kind kind;
    attribute Firm owner;
    attribute string guide;  // concept: none
    relationship Port homePort;
};
"""
HEADER = "Ferry|Departs|Fare|Kind|Home port|Phone"
ROWS = ("North Quay|7:15 am|€4.50|Car ferry|Oban|555-1120", "Gull Island|1:40 pm|€9.00|foot ferry|Uig|555-3031")


@pytest.fixture
def ferries():
    return save("ferries.odl", FERRIES)


def test_names_are_terms_and_types_are_formats(ferries):
    model = loader.read_model(schema=ferries)
    members = model.entities["Ferry"].members
    assert model.warnings == ()
    assert [members[name].meaning.formats for name in ("departs", "firstSailing", "fare")] == [("Time",), ("Date",), ()]
    assert members["firstSailing"].meaning.terms == ("first Sailing",)
    assert [value.label for value in members["kind"].meaning.values] == ["carFerry", "foot_ferry"]
    assert (members["fare_unit"].unit_of, members["guide"].meaning) == ("fare", None)
    assert model.fingerprint == loader.read_model([], save("elsewhere/copy.odl", FERRIES)).fingerprint


def test_a_page_is_read(ferries):
    lines = ontoload("extract", save("a.html", table(*ROWS, header=HEADER)), "--schema", ferries).lines
    values, _ = (line["values"] for line in lines if line["class"] == "Ferry")
    assert (values["route"], values["departs"], values["kind"]) == ("North Quay", "07:15:00", "carFerry")
    assert (values["fare_unit"], "Oban" in str(values["homePort"]), "555-1120" in str(values)) == ("EUR", True, True)


@pytest.mark.parametrize(
    ("odl", "naming"),
    [
        ("class A (key code) { attribute string code, title, name; };", "name"),
        ("class A (key code) { attribute string code, title; };", "title"),
        ("class A (key code) { attribute string code, colour; };", "code"),
        ("class A (key code) { attribute long code; };", None),
        ("class A (key (code, colour)) { attribute string code, colour; };", None),
        ("class B (key code) { attribute string code; }; class A extends B { attribute string name; };", "name"),
    ],
)
def test_what_names_a_thing(odl, naming):
    model = loader.read_model(schema=save("a.odl", odl))
    assert (model.entities["A"].naming, model.warnings) == (naming, ())


def test_names_that_are_alike_stay_apart():
    odl = """class Price { attribute decimal Price, prices; attribute date due; };
        class Task { attribute time due; }; class Chore extends Task { };"""
    entities = loader.read_model(schema=save("a.odl", odl)).entities
    price, task, chore = (entities[name].members["due"].meaning for name in ("Price", "Task", "Chore"))
    assert (price.formats, task.formats, chore) == (("Date",), ("Time",), task)
    assert entities["Chore"].meaning.parents == (entities["Task"].meaning.iri,)


def test_check_and_the_settings_file(ferries):
    save("ontoload.toml", f'schema = "{ferries}"')
    ran = ontoload("check")
    assert (ran.code, ran.err, "<https://ontoload.example/schema/Ferry#route>" in ran.out) == (0, "", True)
    assert "CREATE TABLE" in ontoload("check", "--ddl").out
    assert "give --ontology" in ontoload("check", "--reason").err
    assert "matches no class" in ontoload("check", "--ontology", "goods.ttl").err


def test_a_repository_keeps_it_with_what_it_was_taught(ferries):
    page = save("a.html", table("North Quay|4.50|Cars", "Gull Island|9.00|Cars", header="Route|Tarifa|Kind"))
    synonyms = ("--add-synonym", "fare=Tarifa", "--add-synonym", "carFerry=Cars")
    assert ontoload("teach", "--schema", ferries, "--rules", "rules", *synonyms).code == 0
    for flags in ((), ("--schema", ferries)):
        values = ontoload("extract", page, "--rules", "rules", *flags).lines[0]["values"]
        assert (float(values["fare"]), values["kind"]) == (4.5, "carFerry")
        assert ontoload("check", "--rules", "rules", *flags)[::2] == (0, "")
    assert loader.read_model(schema="goods.odl", rules="rules").warnings == ()


def test_turtle_has_its_own_iris(ferries):
    ran = ontoload("extract", save("a.html", table(*ROWS, header=HEADER)), "--schema", ferries, "--format", "turtle")
    routes = (
        rdflib.Graph().parse(data=ran.out).objects(None, rdflib.URIRef("https://ontoload.example/schema/Ferry#route"))
    )
    assert sorted(map(str, routes)) == ["Gull Island", "North Quay"]
