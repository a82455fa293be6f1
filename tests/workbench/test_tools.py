"""Viewing a page and editing a schema, as `loader.tools` offers them."""

import re
from functools import partial
from operator import methodcaller

import pytest
from selectolax.lexbor import LexborHTMLParser

import loader
from loader.tools import ModelFiles, PageView, Spot
from tests.commands import ONTOLOGY, SCHEMA, save, table

CARDS = "".join(
    f"<div class=card><h3>{name}</h3><p>Price: {price}</p><p>Colour: red</p></div>"
    for name, price in (("Lamp", "7.50"), ("Desk", "40.00"), ("Rug", "7.50"))
)
LINKED = """\
class Shop { attribute string name; relationship set<Product> goods inverse Product::shop; };
class Product (key name) {
    attribute string name, colour;  // as printed
    attribute decimal price; attribute string price_unit;
    relationship Shop shop inverse Shop::goods;
};
class Gift extends Product (key (name, price)) { attribute long stock; };
"""


def view(html, **options):
    return PageView(loader.Html(html), loader.read_model("goods.ttl", "goods.odl"), options=loader.Options(**options))


def marked(page, spot):
    return LexborHTMLParser(page.draw(spot=spot).html).css("[data-ol-spot]")


def test_the_copy_of_a_page_keeps_its_text_and_nothing_that_acts():
    html = """<style>p { color: red; background: url(a.png) } /* <b> */</style><link rel=stylesheet href=a.css>
        <p onclick="go()" data-ol-spot title='"><i>'>a &lt;script&gt; b<script>go()</script><x-y>kept</x-y>
        <noscript><img src=a.png alt=photo></noscript><svg><style>&lt;/style&gt;<a>x</a></style></svg>
        <textarea></textarea><a href="javascript:go()">link</a><iframe srcdoc="<p>x"></iframe>"""
    drawn = PageView(loader.Html(html), None).draw().html
    tree = LexborHTMLParser(drawn)
    assert " ".join(tree.body.text().split()) == "a <script> bkept link"
    assert {name for node in tree.css("body *") for name in node.attributes} == {
        "title", "alt", "disabled", "href", "tabindex",
    }  # fmt: skip
    assert not re.search(r"a\.png|a\.css|go\(\)|<script|<svg|<iframe|<link", drawn)
    assert "color: red" in drawn


def test_with_no_model_a_page_still_has_its_tables_and_columns():
    page = PageView(loader.Html(table("Lamp|7", "Desk|9")), None)
    assert [(one["kind"], [column["header"] for column in one["columns"]]) for one in page.tables] == [
        ("data", ["Product", "Price"])
    ]
    assert page.records("1")[1].texts == ["Lamp", "7"]
    assert 'data-ol-table="1"' in page.draw().html


def test_a_deeply_nested_page_is_drawn():
    assert "end" in PageView(loader.Html("<span>" * 3000 + "end"), None).draw().html


def test_a_spot_is_the_cell_of_its_own_card():
    page = view(CARDS)
    rug = page.extraction.objects[2]
    (found,) = marked(page, Spot(rug.table, raw="7.50", record=rug.row))
    assert found.parent.parent.css_first("h3").text() == "Rug"
    assert [one.state for one in page.records("list-1")] == ["loaded"] * 3


def test_a_spot_is_found_in_a_record_that_lies_in_several_tables():
    pairs = "<table><tr><td>Stock:<td>4<tr><td>Colour:<td>red</table><table><tr><td>Price:<td>7.50</table>"
    page = view(f"<title>Lamp</title><h1>Lamp</h1>{pairs}")
    (lamp,) = page.extraction.objects
    for fact in lamp.values.values():
        assert [
            one.text()
            for one in marked(page, Spot(fact.table or lamp.table, row=fact.row, column=fact.column, raw=fact.raw))
        ] == [fact.raw]


def test_a_spot_whose_text_has_changed_is_not_marked():
    page = view(table("Lamp|17", "Desk|7", "|3", "Total|27"))
    assert [page.draw(spot=Spot("1", row=row, column=1, raw="7")).found for row in (1, 2, 9)] == [False, True, False]
    assert not view(table("Lamp|7.50")).draw(spot=Spot("1", row=1, column=1, raw="7")).found
    assert [one.state for one in page.records("1")] == ["skipped", "loaded", "loaded", "rejected", "skipped"]


def test_a_pattern_that_is_wrong_or_slow_is_an_error():
    page = view(table("a@shop.example|1", "a" * 80 + "!|2"), limits=loader.Limits(pattern=0.2))
    assert [line for line, matches in page.matches(format="Email").items() if matches] == ["a@shop.example"]
    for pattern, message in (("(", "no regular expression"), ("(a|aa)+", "took too many seconds")):
        with pytest.raises(loader.UsageError, match=message):
            page.matches(pattern=pattern)


renamed, collected, keyed = (partial(methodcaller, name) for name in ("with_name", "with_collection", "with_key"))


def edited(schema, edit):
    save("goods.ttl", ONTOLOGY + ":Shop a owl:Class . :Gift a owl:Class ; rdfs:subClassOf :Product .")
    return edit(ModelFiles("goods.ttl", save("goods.odl", schema))).decode()


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (renamed("Product", "preço", member="price"), "price;", "preço;"),
        (renamed("Product", "cost", member="price"), "price;", "cost;  // concept: <urn:goods#price>"),
        (renamed("Product", "store", member="shop"), "shop;", "store;"),
        (
            renamed("Product", "Item"),
            "Product (extent products key name) {",
            "Item (extent products key name) {  // concept: <urn:goods#Product>",
        ),
        (collected("Product", "colour", "set"), "string colour", "set<string> colour"),
        (keyed("Product", ["name", "shop"]), "key name", "key (name, shop)"),
        (keyed("Product", []), " key name", ""),
    ],
)
def test_an_edit_changes_only_its_own_place(edit, old, new):
    assert edited(SCHEMA, edit) == SCHEMA.replace(old, new)


@pytest.mark.parametrize(
    ("edit", "parts"),
    [
        (renamed("Product", "Item"), ["set<Item> goods inverse Item::shop", "Gift extends Item"]),
        (renamed("Shop", "Seller"), ["class Seller {  // concept: <urn:goods#Shop>\n", "Seller shop inverse Seller::"]),
        (
            renamed("Gift", "cost", member="price"),
            ["key (name, cost)", "cost;  // concept: <urn:goods#price>\n", "cost_unit;"],
        ),
        (
            renamed("Product", "tint", member="colour"),
            ["name, \n    tint;  // as printed  // concept: <urn:goods#colour>"],
        ),
        (renamed("Product", "seller", member="shop"), ["Shop seller inverse", "inverse Product::seller"]),
        (collected("Product", "colour", "list"), ["string name;\n    attribute list<string> colour;  // as"]),
        (collected("Shop", "goods", None), ["relationship Product goods"]),
        (keyed("Shop", ["name"]), ["class Shop (key name) {"]),
        (keyed("Product", []), ["class Product {"]),
        (keyed("Gift", ["stock"]), ["Product (key stock) {"]),
    ],
)
def test_an_edit_follows_inverses_units_and_heirs(edit, parts):
    text = edited(LINKED, edit)
    assert [part for part in parts if part not in text] == []


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (renamed("Product", "stock", member="price"), "already a member"),
        (renamed("Product", "a; b"), "is no name"),
        (renamed("Nothing", "x"), "no class"),
        (collected("Product", "name", "set"), "in the key"),
        (keyed("Product", ["size"]), "no member"),
    ],
)
def test_an_edit_that_cannot_hold_is_refused(edit, message):
    with pytest.raises(loader.UsageError, match=message):
        edited(SCHEMA, edit)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_edit_keeps_the_files_encoding_and_line_ends(workplace, encoding):
    text = ("// café\n" + SCHEMA).replace("\n", "\r\n")
    (workplace / "goods.odl").write_bytes(text.encode(encoding))
    content = ModelFiles("goods.ttl", "goods.odl").with_key("Product", ["shop"])
    assert content == text.replace("key name", "key shop").encode(encoding)


def test_a_link_in_a_layout_cell_is_marked_and_not_the_cell():
    items = "".join(f"<li><a href=/p/{number}>Rope {number}</a> <b>{number}.50</b>" for number in range(1, 9))
    fields = 'name = { css = "a" }\ncolour = { css = "a", attribute = "href" }'
    save("rules/wrappers/quay.toml", f'class = "Product"\nsite = "quay.example"\nrecord = "li"\n[fields]\n{fields}')
    page = loader.Html(f"<table><tr><td>Menu<td><ul>{items}</ul></table>", url="https://quay.example/")
    drawn = PageView(page, loader.read_model("goods.ttl", "goods.odl", rules="rules")).draw().html
    assert [node.tag for node in LexborHTMLParser(drawn).css("[data-ol-attribute=colour]")] == ["a"] * 8
