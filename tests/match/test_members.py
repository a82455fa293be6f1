"""The members of a collection, and the columns of signs beside a figure."""

import pytest

import loader
from loader.export import as_dict
from loader.reading import extract_page
from tests import pages

ONTOLOGY = """
@prefix : <https://example.org/films#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix ol: <https://ontoload.example/vocab#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Film a owl:Class . :name a owl:DatatypeProperty ; ol:naming true . :year a owl:DatatypeProperty .
:writers a owl:DatatypeProperty ; ol:format ol:ProperName . :notes a owl:DatatypeProperty .
:permits a owl:DatatypeProperty ; ol:pattern "[0-9]{5}", "[0-9]{2}/20[0-9]{2}" .
:Language a owl:Class . :languages a owl:ObjectProperty ; rdfs:range :Language .
:Welsh a :Language . :Irish a :Language . :Manx a :Language .
"""
SCHEMA = """class Film (extent films key name) {
    attribute string name; attribute short year; attribute list<string> writers, notes, permits, languages; };"""

pytestmark = pytest.mark.parametrize("parser", ["lexbor", "html5lib"])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("films")
    (folder / "m.ttl").write_text(ONTOLOGY)
    (folder / "m.odl").write_text(SCHEMA)
    return loader.read_model(folder / "m.ttl", folder / "m.odl")


def first_members(model, html, attribute, parser):
    found = extract_page(loader.Html(html), model, loader.Options(parser=parser)).objects[0]
    return " | ".join(as_dict("", found, model)["values"][attribute])


@pytest.mark.parametrize(
    ("attribute", "cell", "members"),
    [
        ("permits", "52021/52022/52023", "52021 | 52022 | 52023"),
        ("permits", "52021/<br>52022", "52021 | 52022"),
        ("permits", "52021 &amp; 52022+52023", "52021 | 52022 | 52023"),
        ("permits", "12/2027/15/2027", "12/2027 | 15/2027"),
        ("permits", "12/2027", "12/2027"),
        ("permits", "52021/22", "52021/22"),
        ("permits", "52021, 52022<br>52023", "52021 | 52022 | 52023"),
        ("languages", "Welsh/Irish", "Welsh | Irish"),
        ("languages", "Welsh, Irish<br>Manx", "Welsh | Irish | Manx"),
        ("writers", "Ann Lee/Bo Chen", "Ann Lee | Bo Chen"),
        ("writers", "AC/DC", "AC/DC"),
        ("writers", "Story: Ann Lee; Script: Bo Chen", "Ann Lee | Bo Chen"),
        ("writers", "Story by : Ann Lee &amp; Bo Chen<br>Teleplay by Cy Dunn", "Ann Lee | Bo Chen | Cy Dunn"),
        ("writers", "Story and screenplay: Ann Lee, Bo Chen", "Ann Lee | Bo Chen"),
        ("writers", "<b>Gags</b>: Ann Lee<br><i>Rhymes:</i><br>Bo Chen", "Ann Lee | Bo Chen"),
        ("writers", "<ul><li>Story: Ann Lee, Bo Chen<li>Cy Dunn</ul>", "Ann Lee | Bo Chen | Cy Dunn"),
        ("writers", "Studio Nine: North Unit", "Studio Nine: North Unit"),
        ("writers", "Ann Lee, Bo Chen<br>Cy Dunn", "Ann Lee | Bo Chen | Cy Dunn"),
        ("writers", "<ul><li>Marsh Teal and Cole Dunn<li>Lee, Ann</ul>", "Marsh Teal and Cole Dunn | Lee, Ann"),
        ("writers", "<a href=a>Lee, Ann</a> and <a href=b>Chen, Bo</a>", "Lee, Ann | Chen, Bo"),
        ("writers", "<a href=a>Ann Lee</a> <a href=b>Bo Chen</a>", "Ann Lee | Bo Chen"),
        ("writers", "<span>Ann</span> <span>Lee</span>, <span>Bo</span> <span>Chen</span>", "Ann Lee | Bo Chen"),
        ("notes", "<ul><li>Salt, to taste; fine<li>Nuts, Bolts</ul>", "Salt, to taste; fine | Nuts, Bolts"),
        ("writers", "<a href=a>Ann Lee</a>, <i>PhD</i>, <a href=b>Bo Chen</a>", "Ann Lee, PhD | Bo Chen"),
        ("notes", "<ul><li>Nuts,<li>|<li>Bolts, long;</ul>", "Nuts | Bolts, long"),
        ("notes", "Nuts (steel,<br>brass), Bolts", "Nuts (steel, brass) | Bolts"),
        ("notes", "<ul><li>Nuts, Bolts</ul>", "Nuts, Bolts"),
        ("notes", "1 onion, chopped<br>2 eggs", "1 onion, chopped | 2 eggs"),
        ("notes", "<p>• Portland, Oregon<p>• Paris", "Portland, Oregon | Paris"),
        ("notes", "<span class=tag>Food, Drink</span> <span class=tag>Art</span>", "Food, Drink | Art"),
        ("notes", "<span>Food, Drink</span>; <span>Art</span>", "Food, Drink | Art"),
        ("notes", "<a href=a>Washington, D.C.</a>", "Washington, D.C."),
        ("notes", "red, green,<br>blue, grey", "red | green | blue | grey"),
        ("notes", "Story: long, slow", "Story: long | slow"),
    ],
)
def test_members(model, attribute, cell, members, parser):
    html = f"<table><tr><th>Film<th>Year<th>{attribute}<tr><td>Fog<td>2021<td>{cell}<tr><td>Ice<td>2022<td></table>"
    assert first_members(model, html, attribute, parser) == members


def test_a_line_is_a_list_where_its_column_has_lists(model, parser):
    html = """<table><tr><th>Film<th>Year<th>Notes<tr><td>Fog<td>2021<td>red, green<br>Salt, to taste<br>blue
    <tr><td>Ice<td>2022<td>grey, white</table>"""
    assert first_members(model, html, "notes", parser) == "red | green | Salt, to taste | blue"


def test_the_items_of_a_card_are_not_split_again(model, parser):
    card = "<div><h3>{}</h3><p>Year: 2021</p><h4>Notes</h4><ul><li>Nuts, Bolts<li>Rope; tarred</ul></div>"
    html = "<h1>Films</h1>" + "".join(map(card.format, ("Fog", "Ice", "Sleet")))
    assert first_members(model, html, "notes", parser) == "Nuts, Bolts | Rope; tarred"


@pytest.mark.parametrize(
    ("header", "gain", "loss"),
    [
        ("<th colspan=2>Profit<th>", "$<td>480<td>", "<td>(215<td>)"),
        ("<th><th>Profit<th>", "$<td>480<td>", "$<td>(215<td>)(a)"),
        ("<th colspan=3>Profit", "<td>480<td>", "(<td>215<td>)"),
        ("<th colspan=2>Profit<th>", "$<td>480<td>", "<td colspan=2>(215)"),
        ("<th colspan=2>Profit<th>", "$<td>480<td>", "<td>(215<td>)*"),
        ("<th colspan=2>Profit<th>", "<td>480<td>", "<td>(215<td>)"),
        ("<th><th>Profit", "+<td>480", "−<td>215"),
        ("<th colspan=2>Profit", "<td>480", "-<td>215"),
        ("<th>Profit<th>", "<td>480", "-<td>215"),
        ("<th><th><th>Profit<th>", "€<td><td>480<td>", "€<td>(<td>215<td>)"),
        ("<th>Profit<th>", "480<td>€", "-215<td>€"),
    ],
)
def test_signs_in_cells_of_their_own(header, gain, loss, parser):
    html = f"<table><tr><th>Product{header}<th>Stock<tr><td>Rope<td>{gain}<td>4<tr><td>Pump<td>{loss}<td>5</table>"
    found = pages.values("goods", html, parser=parser)
    assert [(one.get("profit"), one["stock"]) for one in found] == [(480, 4), (-215, 5)]


def test_a_dash_between_two_figures_is_no_minus(parser):
    html = "<table><tr><th>Product<th>Stock<th><th>Profit<tr><td>Rope<td>4<td>-<td>8<tr><td>Pump<td>5<td>-<td>9</table>"
    assert [one["profit"] for one in pages.values("goods", html, parser=parser)] == [8, 9]


def test_signs_beside_the_columns_that_are_records(parser):
    html = """<table><tr><th>Product<th><th>Rope<th><th>Hook<tr><th>Profit<td>$<td>(215<td>)<td>40
    <tr><th>Stock<td><td>4<td><td>5<tr><th>Price<td>$<td>4.50<td><td>5.00</table>"""
    found = pages.values("goods", html, parser=parser)
    assert [(one["name"], one["profit"], one["stock"]) for one in found] == [("Rope", -215, 4), ("Hook", 40, 5)]


def test_signs_beside_a_labelled_figure(parser):
    html = """<h1>Rope</h1><table><tr><td>SKU<td colspan=3>A-1<tr><td>Profit<td>$<td>(215<td>)
    <tr><td>Stock<td><td>4<td><tr><td>Price<td><td>4.50<td>€</table>"""
    assert pages.values("goods", html, parser=parser) == [
        {"name": "Rope", "code": "A-1", "profit": -215, "stock": 4, "price": 4.5}
    ]
