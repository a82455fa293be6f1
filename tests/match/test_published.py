"""A broad ontology in the manner of DBpedia: no synonyms, no annotations, and far more concepts than the schema."""

import pytest

import loader
from loader.export import as_dict
from loader.reading import explain_page, extract_page

PREFIXES = """
@prefix : <urn:wide:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
ONTOLOGY = """
:Place a owl:Class . :Work a owl:Class . :Vessel a owl:Class . :Course a owl:Class .
:Town a owl:Class ; rdfs:subClassOf :Place .
:Lake a owl:Class ; rdfs:subClassOf :Place ; rdfs:label "lake"@en, "See"@de .
:Volcano a owl:Class ; rdfs:subClassOf :Place ; rdfs:label "volcano"@en, "Vulkan"@de .
:Caldera a owl:Class ; rdfs:subClassOf :Volcano .
:Opera a owl:Class ; rdfs:subClassOf :Work .
:CargoShip a owl:Class ; rdfs:subClassOf :Vessel ; rdfs:label "CargoShip" .

:name a owl:DatatypeProperty . :type a owl:DatatypeProperty . :description a owl:DatatypeProperty .
:date a owl:DatatypeProperty . :source a owl:DatatypeProperty . :venue a owl:DatatypeProperty .
:price a owl:DatatypeProperty . :author a owl:DatatypeProperty . :water a owl:DatatypeProperty .
:populationTotal a owl:DatatypeProperty ; rdfs:domain :Town ; rdfs:range xsd:integer .
:populationUrban a owl:DatatypeProperty ; rdfs:domain :Town ; rdfs:range xsd:integer .
:postalCode a owl:DatatypeProperty ; rdfs:domain :Town .
:elevation a owl:DatatypeProperty ; rdfs:domain :Volcano ; rdfs:range xsd:double ;
    rdfs:label "elevation (m)"@en, "Höhe (m)"@de, "hoogte (m)"@nl .
:height a owl:DatatypeProperty ; rdfs:range xsd:double ; rdfs:label "height"@en, "Höhe"@de, "hoogte"@nl .
:volcanoField a owl:DatatypeProperty ; rdfs:domain :Volcano .
:composer a owl:DatatypeProperty ; rdfs:domain :Opera .
:premiereDate a owl:DatatypeProperty ; rdfs:domain :Opera ; rdfs:range xsd:date .
:duration a owl:DatatypeProperty ; rdfs:range xsd:double ; owl:equivalentProperty <urn:far:duration> .
:runtime a owl:DatatypeProperty ; rdfs:range xsd:double ; owl:equivalentProperty <urn:far:duration> .
:cabinCount a owl:DatatypeProperty ; rdfs:domain :Vessel ; rdfs:range xsd:integer .
:grossRegisterTonnage a owl:DatatypeProperty ; rdfs:domain :Vessel ; rdfs:range xsd:double .
:homePort a owl:DatatypeProperty ; rdfs:domain :Vessel ; rdfs:label "homePort" .
:callingPort a owl:DatatypeProperty ; rdfs:domain :Vessel .
:engineModel a owl:DatatypeProperty ; rdfs:domain :Vessel .
:model a owl:DatatypeProperty ; rdfs:domain :Vessel .
:hullMaterial a owl:DatatypeProperty ; rdfs:domain :Vessel .
"""
STORED = {
    "Town": "populationTotal populationUrban postalCode",
    "Lake": "type description water",
    "Volcano": "elevation volcanoField",
    "Opera": "composer premiereDate duration",
    "CargoShip": "cabinCount grossRegisterTonnage homePort callingPort engineModel hullMaterial",
}
OTHERS = [f"Kind{number}" for number in range(130)]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    def build(stored, overlay=""):
        folder = tmp_path_factory.mktemp("published")
        filler = "".join(f":{name} a owl:Class .\n" for name in OTHERS)
        (folder / "wide.ttl").write_text(PREFIXES + ONTOLOGY + filler + overlay, encoding="utf-8")
        members = {
            name: "".join(f"attribute string {one}; " for one in ("name", *listed.split()))
            for name, listed in stored.items()
        }
        (folder / "wide.odl").write_text("".join(f"class {name} {{ {body}}};\n" for name, body in members.items()))
        return loader.read_model(folder / "wide.ttl", folder / "wide.odl")

    return build


@pytest.fixture(scope="module")
def model(build):
    return build(STORED | dict.fromkeys(OTHERS[:15], ""))


def table(rows, before=""):
    """The first of the rows is the header, unless it is empty."""
    header, *body = rows.split(";")
    top = f"<tr><th>{header.replace('|', '<th>')}" if header else ""
    return f"{before}<table>{top}{''.join('<tr><td>' + row.replace('|', '<td>') for row in body)}</table>"


def read(model, html):
    """The first record, as its class and values, and the warnings. Explaining, which rules nothing out, must agree."""
    page = loader.Html(html)
    extraction = extract_page(page, model, loader.Options())
    assert explain_page(page, model, loader.Options())["objects"] == len(extraction.objects)
    lines = [as_dict("", found, model) for found in extraction.objects[:1]]
    said = [" ".join([line["class"], *(f"{k}={v}" for k, v in line["values"].items() if v)]) for line in lines]
    return "".join(said), [notice.code for notice in extraction.notices]


@pytest.mark.parametrize(
    ("rows", "record"),
    [
        ("Town|Urban population|Population;Ayr|50|40;Oban|9|8", "Town name=Ayr populationTotal=40 populationUrban=50"),
        ("Town|Town population;Ayr|40;Oban|8", "Town name=Ayr populationTotal=40"),
        ("Title|Composer|Premiered;Aida|Verdi|1871", "Opera name=Aida composer=Verdi premiereDate=1871"),
        ("Name|Cabins|GRT;Ada|4|900;Bea|6|700", "CargoShip name=Ada cabinCount=4 grossRegisterTonnage=900"),
        ("Cargo ship|Port of home;Ada|Leith;Bea|Hull", "CargoShip name=Ada homePort=Leith"),
        ("Volcano|Field;Hekla|East;Askja|North", "Volcano name=Hekla volcanoField=East"),
        ("Vulkan|Höhe;Hekla|1488;Askja|1516", "Volcano name=Hekla elevation=1488"),
    ],
)  # fmt: skip
def test_a_terms_own_words_are_enough(model, rows, record):
    assert read(model, table(rows)) == (record, [])


@pytest.mark.parametrize(
    ("rows", "record"),
    [
        ("Volcano|Height;Hekla|1488;Askja|1516", "Volcano name=Hekla elevation=1488"),
        ("Opera|Runtime;Aida|150;Norma|160", "Opera name=Aida duration=150"),
        ("Opera|Year;Aida|1871;Norma|1831", "Opera name=Aida premiereDate=1871"),
        ("Town|Code;Ayr|KA7;Oban|PA34", "Town name=Ayr postalCode=KA7"),
        ("Cargo ship|Material;Ada|steel;Bea|oak", "CargoShip name=Ada hullMaterial=steel"),
        ("Cargo ship|Spare cabins;Ada|4;Bea|6", "CargoShip name=Ada cabinCount=4"),
        ("Ship|Cabins;Ada|4;Bea|6", "CargoShip name=Ada cabinCount=4"),
        ("Vessel|Cabins|GRT;Ada|4|900;Bea|6|700", "CargoShip name=Ada cabinCount=4 grossRegisterTonnage=900"),
        ("Caldera|Elevation;Askja|1516;Toba|2157", "Volcano name=Askja elevation=1516"),
    ],
)
def test_a_looser_likeness_is_taken_and_reported(model, rows, record):
    assert read(model, table(rows)) == (record, ["like a term"])


@pytest.mark.parametrize(
    "rows",
    [
        "Town|Population;Ayr|mostly Scots;Oban|mixed",  # not of the range
        "Town|Growth in population;Ayr|4;Oban|2",
        "Town|Population density;Ayr|4;Oban|2",
        "Opera|Date;Aida|2021-05-01;Norma|2021-06-01",  # of a performance
        "Cargo ship|Port;Ada|Leith;Bea|Hull",  # as like two attributes
        "Cargo ship|Model;Ada|X;Bea|Y",  # the ontology has that property too
        "Opera|Composed;Aida|1870;Norma|1831",  # no slip for "composer"
        "Lake|Water source;Awe|river;Tay|spring",
    ],
)
def test_a_false_likeness_is_left_alone(model, rows):
    assert read(model, table(rows))[0].count("=") == 1


@pytest.mark.parametrize(
    ("html", "record"),
    [
        (table("Name|Visited;Hekla|2019;Askja|2021", "<h2>Volcanoes of Iceland</h2>"), "Volcano name=Hekla"),
        (table("Name|Visited;Hekla|2019;Askja|2021", "<h1>Volcanoes</h1><h2>Our guides</h2>"), ""),
        (table("Name|Visited;Ann|2019;Bob|2021", "<h2>The Volcano Club</h2>"), ""),
        (table("Name|Type;Awe|deep;Tay|long", "<p>These lakes are open to anglers.</p>"), "Lake name=Awe type=deep"),
        (table("Name|Type;Awe|glacial;Tay|ribbon", "<h2>See also</h2>"), ""),
        (table(";Bony Lake|191;Long Lake|179;Star Lake|20", "<title>Our lakes</title>"), "Lake name=Bony Lake"),
        (table(";Bony Lake|N;Long Lake|S;Star Lake|E;Echo Lake|W", "<h1>Lakes</h1>"), "Lake name=Bony Lake"),
    ],
)  # fmt: skip
def test_titles_and_nearby_text_choose_the_class(model, html, record):
    assert read(model, html)[0] == record


@pytest.mark.parametrize(
    "rows",
    [
        "Name|Type|Description;id|int|The key;size|long|In bytes",  # properties of any class
        "Date|Town|Venue;2021-05-01|Ayr|Gaiety;2021-05-02|Oban|Corran",  # events
        "Composer|Premiere date;Verdi|1871;Bellini|1831",  # nothing names the records
        "Course name|Cabins|GRT;Safety|4|900;Rigging|6|700",
    ],
)
def test_a_table_of_something_else_gives_nothing(model, rows):
    assert read(model, table(rows))[0] == ""


def test_a_page_that_names_its_town_is_no_town(model):
    html = "<h1>Old Quarter</h1><p>Town: Ayr</p><p>Population: 400</p><p>Postal code: KA7</p>"
    assert read(model, html)[0] == ""
    assert read(model, html.replace("<p>Town: Ayr</p>", ""))[0].startswith("Town name=Old Quarter")


def test_common_properties_are_enough_where_there_is_one_class(build):
    html = table("Name|Type|Description;Awe|glacial|Long;Tay|ribbon|Deep")
    assert read(build({"Lake": "type description"}), html) == ("Lake name=Awe type=glacial description=Long", [])


def test_synonyms_added_to_a_published_ontology_count(build):
    overlay = ':name skos:altLabel "denomination" . :composer skos:altLabel "music" .'
    html = table("Denomination|Original score music;Aida|Verdi;Norma|Bellini", "<h1>Operas</h1>")
    assert read(build(STORED, overlay), html) == ("Opera name=Aida composer=Verdi", [])


def test_the_name_of_something_else_in_the_markup_is_not_the_records(build):
    html = """<title>Aida</title><h1>Aida</h1><p class="author-name">Ann Lee</p>
    <p>Composer: Verdi</p><p>Premiere date: 1871</p>"""
    assert read(build({"Opera": STORED["Opera"]}), html)[0] == "Opera name=Aida composer=Verdi premiereDate=1871"
