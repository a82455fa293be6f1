"""A rename keeps its data: after a restart, in any database, and from the command line."""

from pathlib import Path

import pytest

import loader
from loader import tools
from tests.commands import MODEL, ONTOLOGY, SCHEMA, ontoload, save, table

PAGE = table("Lamp|7|3|red", "Desk|9|4|oak", header="Product|Price|Stock|Colour")
LIBRARY = """\
class Book (key title) {
    attribute string title;
    attribute decimal price;
    attribute string price_unit;
    relationship Author author inverse Author::books;
    relationship set<Genre> genres inverse Genre::books;
};
class Author (key name) { attribute string name;
    relationship set<Book> books inverse Book::author;
};
class Genre (key name) { attribute string name;
    relationship set<Book> books inverse Book::genres;
};
"""


def rename(bench, *steps):
    for step in steps:
        old, to = step.split(">")
        name, _, member = old.partition(".")
        bench.act("change", changes=[{"type": "Rename", "name": name, "to": to, "member": member or None}])
    bench.act("save")


def migrate_and_load(bench):
    assert not bench.finish("load", dry_run=False)["migration"]["loses_data"]
    bench.finish("migrate", revision=bench.ask("state")["revision"])
    assert "summary" in bench.finish("load", dry_run=False)


def rows(sql, db="ontoload.db"):
    return [tuple(row.values()) for row in loader.query(sql, db)]


@pytest.mark.parametrize("ontology", [["goods.ttl"], []])
@pytest.mark.parametrize(
    ("steps", "sql"),
    [
        ("Product>Item", "select price, stock, shop from item"),
        ("Product.shop>seller", "select price, stock, seller from product"),
        ("Product.price>x Product.stock>price Product.x>stock", "select stock, price, shop from product"),
        ("Product.colour>tint Product.shop>colour Product>Item", "select price, stock, colour from item"),
    ],
)
def test_a_rename_is_migrated_once_after_a_restart(start, ontology, steps, sql):
    save("goods.odl", SCHEMA.replace("extent products ", ""))
    model = MODEL if ontology else MODEL[2:]
    ontoload("load", save("a.html", PAGE), *model, "--set", "shop=North")
    rename(start(ontology=ontology), *steps.split())
    migrate_and_load(start(save("b.html", PAGE.replace("Lamp", "Rope").replace("Desk", "Hook")), ontology=ontology))
    assert rows(f"{sql} order by id") == [(7, 3, "North"), (9, 4, "North"), (7, 3, None), (9, 4, None)]
    assert loader.migrate(loader.read_model(ontology or None, "goods.odl"), "ontoload.db").steps == []


def test_the_command_line_follows_renames_in_another_database(start, db):
    save("goods.odl", LIBRARY)
    page = save("a.html", table("Emma|€7|Austen|Novel", "Odes|€9|Keats|Verse", header="Title|Price|Author|Genres"))
    words = ("--schema", "goods.odl", "--db", db)
    assert ontoload("load", page, *words).code == 0
    steps = "Author.books>works Book.author>writer Genre.books>titles Book.genres>kinds Book.price>cost"
    rename(start(ontology=[]), *steps.split(), "Author>X", "Genre>Author", "X>Genre")
    refused = ontoload("load", page, *words)
    assert (refused.code != 0, "book.price to cost" in refused.err) == (True, True)
    assert ontoload("migrate", "--apply", *words).code == 0
    sql = (
        "select cost, cost_unit, g.name writer, a.name kind from book b join genre g on g.id = b.writer_id"
        " join book_kinds k on k.book_id = b.id join author a on a.id = k.author_id order by 1"
    )
    expected = [(7, "EUR", "Austen", "Novel"), (9, "EUR", "Keats", "Verse")]
    assert rows(sql, db) == expected
    assert ontoload("load", page, *words).code == 0
    assert rows(sql, db) == expected


def test_a_database_that_was_made_after_a_swap_is_not_swapped(start):
    bench = start(save("a.html", PAGE))
    rename(bench, "Product.price>x", "Product.stock>price", "Product.x>stock")
    assert "summary" in bench.finish("load", dry_run=False)
    rename(bench, "Product.stock>cost")
    migrate_and_load(bench)
    assert rows("select cost, price from products order by id") == [(7, 3), (9, 4)]


def test_a_name_is_reused_by_a_new_member_or_taken_from_a_deleted_one(start):
    ontoload("load", save("a.html", PAGE), *MODEL, "--set", "shop=North")
    save("goods.odl", SCHEMA.replace("attribute string colour;", ""))
    rename(start(), "Product.shop>colour")
    save("goods.odl", Path("goods.odl").read_text().replace("};", "attribute string shop;  // concept: none\n};"))
    assert ontoload("migrate", "--apply", *MODEL).code != 0
    assert ontoload("migrate", "--apply", "--allow-data-loss", *MODEL).code == 0
    assert rows("select distinct colour, shop from products") == [("North", None)]


def test_what_an_editor_renames_meanwhile_is_noted_at_save(start):
    save("goods.ttl", ONTOLOGY.replace('"preço"', '"cost", "rate"'))
    ontoload("load", save("a.html", PAGE), *MODEL)
    bench = start(save("b.html", table("Rope|1", "Hook|2")))
    for name in ("cost", "rate"):
        save("goods.odl", SCHEMA.replace("price", name))
        assert bench.ask("state")["steps"] == ["Keep the stored data of what was renamed in goods.odl"]
    rename(bench, "Product.stock>left")
    assert bench.ask("state")["steps"] == []
    migrate_and_load(bench)
    assert rows('select rate, "left" from products order by id') == [(7, 3), (9, 4), (1, None), (2, None)]


def test_rules_wrappers_and_examples_follow_a_swap(start):
    goods = [("Lamp", 7, 3), ("Desk", 9, 4), ("Rug", 8, 5)]
    items = "".join(f"<li><b>{name}</b> <i>{price}</i> <u>{stock}</u>" for name, price, stock in goods)
    save("list.html", f"<link rel=canonical href=https://one.example/><ul>{items}</ul>")
    cells = table(*("|".join(map(str, one)) for one in goods), header="A1|B1|C1")
    save("table.html", f"<link rel=canonical href=https://two.example/>{cells}")
    rules, model = tools.Repository("rules"), {"ontology": "goods.ttl", "schema": "goods.odl"}
    rules.teach([tools.Example("Product", "list.html", {"name": "Lamp", "price": "7", "stock": "3"})], **model)
    fields = [tools.FieldIs("1", str(at), f"Product.{name}") for at, name in enumerate(["name", "price", "stock"])]
    rules.teach(fields, source="table.html", **model)
    rename(start(), "Product.price>x", "Product.stock>price", "Product>Item", "Item.x>stock", "Item.name>title")
    found = ontoload("extract", "list.html", "table.html", "--rules", "rules").lines
    assert [tuple(one["values"][name] for name in ("title", "stock", "price")) for one in found] == goods * 2
    (example,) = tools.read_examples(next(Path("rules/wrappers").glob("*.jsonl")))
    assert (example.name, example.values) == ("Item", {"title": "Lamp", "stock": "7", "price": "3"})


def test_a_member_that_is_set_keeps_its_value_under_its_new_name(start):
    bench = start(save("a.html", PAGE), options=loader.Options(values={"shop": "North"}))
    bench.finish("load", dry_run=False)
    rename(bench, "Product.shop>seller", "Product>Item")
    migrate_and_load(bench)
    assert rows("select distinct seller from products") == [("North",)]
    assert ontoload("extract", "a.html", *MODEL, "--set", "Product.shop=East").lines[0]["values"]["seller"] == "East"


def test_a_name_that_is_only_a_taught_synonym_is_read_without_the_rules(start):
    bench = start()
    bench.act("change", changes=[{"type": "AddTerm", "kind": "synonym", "concept": "price", "text": "Tarifa"}])
    rename(bench, "Product.price>tarifa")
    members = loader.read_model("goods.ttl", "goods.odl").entities["Product"].members
    assert members["tarifa"].meaning.iri == "urn:goods#price"


def test_classes_with_extents_swap_their_names_and_keep_their_tables(start):
    save("goods.odl", LIBRARY.replace("Author (", "Author (extent people ").replace("Genre (", "Genre (extent kinds "))
    page = table("Emma|7|Austen|Novel", "Odes|9|Keats|Verse", header="Title|Price|Author|Genres")
    bench = start(save("a.html", page), ontology=[])
    bench.finish("load", dry_run=False)
    rename(bench, "Author>X", "Genre>Author", "X>Genre")
    migrate_and_load(bench)
    assert rows("select name from people order by 1") == [("Austen",), ("Keats",)]
