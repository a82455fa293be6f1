from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

import loader
from loader.schema import describe
from loader.tools import draw
from tests.commands import ontoload

TURTLE = """
    :Inn a owl:Class . :Spa a owl:Class . :Town a owl:Class . :Año a owl:Class . :Note a owl:Class .
    :name a owl:DatatypeProperty . :phones a owl:DatatypeProperty . :pools a owl:DatatypeProperty .
"""
ODL = """
    class Town (key name) {
        attribute string name;
        relationship set<Inn> inns inverse Inn::town;
        relationship Town capital;
        relationship set<Spa> spas;
    };
    class Inn (key (name, town)) {
        attribute string name;
        attribute set<string> phones;
        relationship Town town inverse Town::inns;
    };
    class Spa extends Inn { attribute long pools; };
    class Año { attribute string name; };
    class note { attribute string name; };
"""


def test_mermaid(model, tmp_path):
    draw(model(TURTLE, ODL), tmp_path / "my model.MMD")
    lines = [line.strip() for line in (tmp_path / "my model.MMD").read_text(encoding="utf-8").splitlines()]
    assert lines[0] == "classDiagram"
    assert 'class `note_`["note"]' in lines
    assert {"Inn : string name [1] «key»", "Inn : string phones [0..*]", 'class `Año_`["Año"]'} <= set(lines)
    assert [line for line in lines if line.startswith("Spa")] == ["Spa : long pools [0..1]"]
    assert [line for line in lines if "--" in line] == [
        'Town "0..*" --> "0..1" Town : capital',
        'Inn "0..*" -- "1" Town : town / inns',
        'Town "0..*" --> "0..*" Spa : spas',
        "Inn <|-- Spa",
    ]


def test_in_svg_nothing_crosses_a_box_even_with_circles(model, tmp_path):
    draw(model(TURTLE, ODL), tmp_path / "model.svg")
    svg = ElementTree.parse(tmp_path / "model.svg").getroot()
    rects = (
        [int(rect.get(name)) for name in ("x", "y", "width", "height")] for rect in svg.findall("{*}rect[@x]")[::2]
    )
    boxes = [(x, y, x + width, y + height) for x, y, width, height in rects]
    lines = [
        [tuple(map(int, at.split(","))) for at in line.get("points").split()] for line in svg.findall("{*}polyline")
    ]
    strokes = [(*min(ends), *max(ends)) for line in lines for ends in pairwise(line)]
    assert (len(boxes), len(lines)) == (5, 4)
    for one, other in [*combinations(boxes, 2), *((box, stroke) for box in boxes for stroke in strokes)]:
        assert not (one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3])
    assert all(x <= int(svg.get("width")) and y <= int(svg.get("height")) for *_, x, y in boxes + strokes)
    assert [text.text for text in svg.findall("{*}text[@text-decoration]")] == ["name", "name", "town"]


@pytest.mark.parametrize("name", ["hotels", "branches", "rates", "shop"])
def test_the_command_draws_every_class(name, tmp_path):
    assert ontoload("check", "--ontology", name, "--schema", name, "--diagram", tmp_path / "a.svg").code == 0
    headings = ElementTree.parse(tmp_path / "a.svg").findall("{*}text[@font-weight]")
    assert [text.text for text in headings] == list(loader.read_model(name, name).entities)


@pytest.mark.parametrize(
    ("file", "schema", "words"),
    [("a.png", "shop", ".svg"), ("absent/a.svg", "shop", "cannot be written"), ("a.svg", "", "give --schema")],
)
def test_a_diagram_that_cannot_be_made(file, schema, words, tmp_path):
    ran = ontoload("check", "--ontology", "shop", "--schema", schema, "--diagram", tmp_path / file)
    assert (ran.code, words in ran.err, list(tmp_path.iterdir())) == (2, True, [])


def test_types_are_shown_as_declared(model, tmp_path):
    odl = (
        "enum Kind {a, b}; class Spa { attribute string<40> name; attribute short pools; attribute set<Kind> phones; };"
    )
    for _ in ("parsed", "cached"):
        spa = model(TURTLE, odl)
        assert [line.split()[1] for line in describe(spa).splitlines()[1:4]] == ["string<40>", "short", "set<Kind>"]
    draw(spa, tmp_path / "model.mmd")
    assert "Spa : string~40~ name" in (tmp_path / "model.mmd").read_text(encoding="utf-8")


def test_another_name_for_a_type_changes_no_fingerprint(model):
    one, other = (model(TURTLE, f"class Spa {{ attribute {kind} pools; }};") for kind in ("int", "long long"))
    assert one.fingerprint == other.fingerprint
