import pickle

import pytest

from loader.errors import SchemaError
from loader.schema import describe

INNS = """
:Inn a owl:Class ; rdfs:label "hostería" ; owl:hasKey (:title :street) .
:Town a owl:Class . :Land a owl:Class ; rdfs:label "country" . :Rye a :Town . :Peru a :Land .
:title a owl:DatatypeProperty ; ol:naming true ; rdfs:label "nombre" .
:street rdfs:domain :Inn . :price rdfs:domain :Inn ; rdfs:label "street price" .
:origin rdfs:domain :Inn ; rdfs:range :Land . :mayor rdfs:domain :Town .
"""
TOWN = "class Town { attribute string title; };"


def inn(members, heading=""):
    return f"class Inn {heading} {{ attribute string title, street;\n{members}\n}};"


def concept(entity, name):
    return entity.members[name].meaning.iri.removeprefix("urn:t:")


@pytest.mark.parametrize(
    ("member", "wanted"),
    [
        ("PRICES;", "price"),
        ("street_price;", "price"),
        ("streetPrice;", "price"),
        ("country;", "origin"),
        ("town;", "Town"),
        ("boss; // concept: <urn:t:mayor>", "mayor"),
    ],
)
def test_an_attribute_maps_by_name_synonym_range_class_or_hand(model, member, wanted):
    entity = model(INNS, inn(f"attribute string {member}")).entities["Inn"]
    assert concept(entity, member.partition(";")[0]) == wanted


def test_a_name_outranks_a_synonym_and_a_domain_settles_a_tie(model):
    more = ':cost rdfs:label "price", "fee" ; rdfs:domain :Inn . :tax rdfs:label "fee" ; rdfs:domain :Town .'
    entity = model(INNS + more, inn("attribute long price, fee;")).entities["Inn"]
    assert (concept(entity, "price"), concept(entity, "fee")) == ("price", "cost")


def test_key_naming_and_required_come_from_the_ontology_in_the_schemas_names(model):
    demand = ":Inn rdfs:subClassOf [ owl:onProperty :price ; owl:minCardinality 1 ] ."
    found = model(INNS + demand, "class Hostería { attribute string nombre, street, price, origin; };")
    entity = found.entities["Hostería"]
    assert (entity.key, entity.naming) == (("nombre", "street"), "nombre")
    assert (entity.required, found.warnings) == ({"nombre", "street", "price"}, ())


def test_the_schemas_key_outranks_the_ontologys(model):
    entity = model(INNS, inn("attribute string shop; // concept: none", "(key (shop, title))")).entities["Inn"]
    assert (entity.key, entity.required) == (("shop", "title"), {"shop", "title"})
    assert entity.members["shop"].meaning is None


def test_part_of_a_key_is_no_key(model):
    demand = ":Inn rdfs:subClassOf [ owl:onProperty :price ; owl:minCardinality 1 ] ."
    found = model(INNS + demand, "class Inn { attribute string title; attribute set<string> street; };")
    assert (found.entities["Inn"].key, found.entities["Inn"].required) == ((), frozenset())
    assert "model.odl:1: Inn has no key" in found.warnings[0]
    assert "requires <urn:t:price>" in found.warnings[1]


def test_a_subproperty_serves_as_a_key_and_name_is_naming_by_default(model):
    turtle = ":A owl:hasKey (:code) . :isbn rdfs:subPropertyOf :code . :name a owl:DatatypeProperty ."
    entity = model(turtle, "class A { attribute string isbn, name; };").entities["A"]
    assert (entity.key, entity.naming) == (("isbn",), "name")


def test_a_unit_needs_no_concept(model):
    unit = (
        model(INNS, inn("attribute decimal price; attribute string price_unit;")).entities["Inn"].members["price_unit"]
    )
    assert (unit.meaning, unit.unit_of) == (None, "price")


def test_struct_fields_map_by_both_names_then_their_own(model):
    turtle = (
        INNS
        + """:homePhone a owl:DatatypeProperty . :phone a owl:DatatypeProperty .
        :Contact a owl:Class . :zip rdfs:domain :Contact ."""
    )
    found = model(turtle, "struct Contact { string phone; string zip; };" + inn("attribute Contact home, work;"))
    entity = found.entities["Inn"]
    assert [concept(entity, name) for name in ("home.phone", "work.phone", "work.zip")] == ["homePhone", "phone", "zip"]
    assert entity.members["work.zip"].meaning.terms == ("zip", "work zip")
    assert found.warnings == ()


def test_the_ontologys_key_may_be_a_struct(model):
    turtle = ":A owl:hasKey (:spot) . :x a owl:DatatypeProperty . :y a owl:DatatypeProperty ."
    assert model(turtle, "class A { attribute struct P { long x, y; } spot; };").entities["A"].key == (
        "spot.x",
        "spot.y",
    )


@pytest.mark.parametrize(
    ("more", "wanted"),
    [(":seat a owl:ObjectProperty .", "seat"), (":site rdfs:range :Town .", "site"), ("", "Town")],
)
def test_a_relationship_maps_by_name_or_target_and_has_the_targets_values(model, more, wanted):
    entities = model(INNS + more, inn("relationship Town seat;") + TOWN).entities
    assert concept(entities["Inn"], "seat") == wanted
    assert entities["Inn"].members["seat"].meaning.values is entities["Town"].meaning.values


def test_mapping_by_target_leaves_out_properties_that_are_taken(model):
    more = ":site rdfs:range :Town . :market rdfs:range :Town ."
    entity = model(INNS + more, inn("attribute Town seat, market;") + TOWN).entities["Inn"]
    assert [(link.name, concept(entity, link.name)) for link in entity.relationships] == [
        ("seat", "site"),
        ("market", "market"),
    ]


@pytest.mark.parametrize(
    ("members", "says"),
    [
        ("attribute string nombre;", "title and nombre of Inn both map to <urn:t:title>"),
        ("relationship Town origin;", "the range of <urn:t:origin> is <urn:t:Land>"),
    ],
)
def test_warnings(model, members, says):
    assert says in model(INNS, inn(members) + TOWN).warnings[0]


def test_every_unmapped_name_is_in_one_error_at_its_line(model):
    turtle = INNS + ':a rdfs:label "fee" ; rdfs:range :Town . :b rdfs:label "fee" ; rdfs:range :Town .'
    odl = inn("""attribute long prize;
        attribute long fee;
        attribute string mayor;
        attribute long x; // concept: <urn:t:pric>
        attribute long street_unit;
        relationship Town seat;""")
    with pytest.raises(SchemaError) as caught:
        model(turtle, odl + TOWN + "\nclass Lnad { attribute string title; };")
    assert caught.value.line == 2
    wanted = [
        ':2:16: Inn.prize matches no concept; the nearest terms are "price" <urn:t:price>',
        ":3:24: Inn.fee could be <urn:t:a> or <urn:t:b>",
        ":4:26: Inn.mayor matches <urn:t:mayor>, but that is a property of Town",
        ':5:24: Inn.x names <urn:t:pric>, which is no concept of the ontology; the nearest terms are "price"',
        ":6:24: Inn.street_unit receives the unit of street",
        ":7:27: Inn.seat could be <urn:t:a> or <urn:t:b>",
        ':9:7: class Lnad matches no class of the ontology; the nearest terms are "Land"',
    ]
    for line, says in zip(str(caught.value).splitlines(), wanted, strict=True):
        assert says in line


def test_keys_may_not_depend_on_each_other(model):
    with pytest.raises(SchemaError, match="keys go in a circle"):
        model(INNS, inn("relationship Inn parent;", "(key (title, parent))"))


def test_a_model_pickles_and_its_fingerprint_follows_only_what_matters(model):
    odl = inn("attribute string origin;")
    first = model(INNS, odl)
    assert pickle.loads(pickle.dumps(first)) == first
    assert model(INNS + ':Inn rdfs:comment "A note" .', "// a note\n" + odl).fingerprint == first.fingerprint
    # The terms of a concept that the schema leaves out keep its columns from other attributes.
    assert model(INNS + ":Unused a owl:Class .", odl).fingerprint != first.fingerprint
    changed = [model(INNS + ":Chad a :Land .", odl), model(INNS, inn("attribute string<9> origin;")), first]
    assert len({found.fingerprint for found in changed}) == 3


def test_describe(model):
    odl = inn("attribute set<string> origin; attribute string street_unit;\nattribute date day; // concept: none")
    assert describe(model(INNS, odl + TOWN)).splitlines() == [
        "class Inn  <urn:t:Inn>",
        "  title        string       <urn:t:title>       key, required, naming",
        "  street       string       <urn:t:street>      key, required",
        "  origin       set<string>  <urn:t:origin>      1 known value",
        "  street_unit  string       the unit of street",
        "  day          date         only from --set",
        "  key: title, street",
        "",
        "class Town  <urn:t:Town>",
        "  title  string  <urn:t:title>  naming",
        "  key: none, so each record of each source is a row",
    ]


def test_describe_says_that_a_string_is_not_converted(model):
    turtle = ':Trail a owl:Class . :length a owl:DatatypeProperty ; ol:unit "km" .'
    assert "not converted to km" in describe(model(turtle, "class Trail { attribute string length; };"))


@pytest.mark.parametrize(
    ("members", "warned"),
    [("easy, medium", True), ("easy", False), ("easy, moderate, hard", False), ("Easy, mittel", False)],
)
def test_an_enum_at_odds_with_the_known_values_is_a_warning(model, members, warned):
    turtle = """:Trail a owl:Class . :grade rdfs:range :Level . :easy a :Level .
        :moderate a :Level ; rdfs:label "moderate"@en, "mittel"@de ."""
    warnings = model(turtle, f"enum E {{ {members} }}; class Trail {{ attribute E grade; }};").warnings
    assert ['"moderate" is not in the enum of grade' in one for one in warnings] == [True] * warned
