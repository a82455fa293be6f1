"""The summary names the attributes that no record has, and what came nearest to each."""

from pathlib import Path

import pytest

import loader
from tests.commands import MODEL, ONTOLOGY, SCHEMA, ontoload, save, table

HEADING = "attributes with no value in any record:"
RELATED = """
class Product (extent products key name) {
    attribute string name;
    attribute decimal price;
    attribute string price_unit;
    attribute set<string> tags;
    relationship Maker maker inverse Maker::products;
};
class Maker (extent makers key name) {
    attribute string name;
    attribute string country;
    relationship set<Product> products inverse Product::maker;
};
"""


def by_name(counts):
    return {f"{entry['class']}.{entry['attribute']}": entry["nearest"] for entry in counts["empty_attributes"]}


def empty(*pages, ontology="goods.ttl", schema="goods.odl"):
    sources = [save(f"{number}.html", page) for number, page in enumerate(pages)]
    summary = loader.load(sources, loader.read_model(ontology, schema), "goods.db", policy=loader.Policy(dry_run=True))
    assert summary.objects
    return by_name(summary.as_dict())


def with_column(header, first, second):
    return table(f"Rope|4.50|{first}", f"Hook|1.20|{second}", header=f"Product|Price|{header}")


def test_the_summary_has_the_lines_that_the_manual_shows(load):
    ran = load(save("a.html", table("Rope|ask us|red", "Hook|ask us|blue", header="Product|Price|Colr")))
    manual = (Path(__file__).parents[2] / "docs" / "loading.md").read_text(encoding="utf-8")
    assert ran.code == 0
    assert f"```text\n{ran.out[ran.out.index(HEADING) :]}```" in manual


def test_nothing_is_said_when_each_attribute_has_a_value_somewhere(load):
    save("a.html", with_column("Colour", "red", ""))
    save("b.html", with_column("Stock", "", "7"))
    assert HEADING not in load("a.html", "b.html").out


def test_a_value_from_set_counts(load):
    counts = load(save("a.html", with_column("Stock", "3", "7")), "--set", "colour=red", "--json").json
    assert counts["empty_attributes"] == []


@pytest.mark.parametrize(
    ("attribute", "column", "reason"),
    [
        ("stock", ("Stock", "plenty", "few"), "every value was rejected"),
        ("stock", ("Stock", "", ""), "is blank"),
        ("stock", ("Stock status", "plenty", "few"), "its values do not"),
        ("stock", ("Stock change", "3", "7"), "derived figure"),
        ("stock", ("Inventory", "3", "7"), "only its type fits (integer)"),
        ("colour", ("Colr", "red", "blue"), "spelt like 'colour'"),
        ("colour", ("Shade", "red", "blue"), "only its type fits (text)"),
    ],
)
def test_why_a_column_was_not_taken(attribute, column, reason):
    miss = empty(with_column(*column))[f"Product.{attribute}"]
    assert (miss["source"], miss["table"], miss["kind"]) == ("0.html", "1", "column")
    assert (miss["label"], miss["sample"]) == (column[0], column[1] or None)
    assert reason in miss["reason"]


def test_the_advice_fills_the_attribute():
    page = with_column("Inventory", "3", "7")
    miss = empty(page)["Product.stock"]
    assert "term" in miss["fix"]
    save("goods.ttl", ONTOLOGY.replace('"stock"', f'"stock", "{miss["label"]}"'))
    assert empty(page) == {"Product.colour": None}


def test_a_column_of_another_thing():
    page = table("Rope|3|4.50", "Hook|7|1.20", header="Product|Stock|Shipping price")
    misses = empty(page)
    assert "another thing" in misses["Product.price"]["reason"]
    assert misses["Product.colour"] is None


def test_a_column_that_another_attribute_took():
    save("goods.ttl", ONTOLOGY + ':cost a owl:DatatypeProperty ; rdfs:label "cost", "price" .')
    save("goods.odl", SCHEMA.replace("attribute long stock;", "attribute decimal cost;"))
    assert empty(table("Rope|4.50", "Hook|1.20"))["Product.cost"]["reason"] == "it was taken for price"


def test_two_columns_that_only_a_format_shows():
    schema = save(
        "dated.odl",
        "class Product (key name) { attribute string name; attribute decimal price; attribute date made; };",
    )
    page = table("Rope|4|2027-01-05|2027-02-05", "Hook|1|2027-01-06|2027-02-06", header="Product|Price|In|Out")
    assert "fits as well" in empty(page, ontology=None, schema=schema)["Product.made"]["reason"]


def test_a_table_that_was_not_taken():
    nameless = table("4.50|3", "1.20|7", header="Price|Stock")
    miss = empty(table("Rope|4.50", "Hook|1.20"), nameless)["Product.stock"]
    assert (miss["source"], miss["label"]) == ("1.html", "Stock")
    assert "nothing gives the required name" in miss["reason"]


def test_the_nearest_of_all_pages_is_named_and_of_equals_the_first():
    pages = with_column("Shade", "red", "blue"), with_column("Colr", "red", "blue"), with_column("Colr", "tan", "ash")
    assert empty(*pages)["Product.colour"]["source"] == "1.html"


def test_a_label_of_a_single_record():
    page = "<h1>Rope</h1><dl><dt>Price<dd>4.50<dt>Stock<dd>3<dt>Shade<dd>deep red</dl>"
    miss = empty(page)["Product.colour"]
    assert (miss["table"], miss["kind"], miss["label"], miss["sample"]) == ("page", "label", "Shade", "deep red")


def test_a_label_of_cards():
    card = "<li><h3>{}</h3><p>Price: 4.50<p>Stock: 3<p>Colr: {}"
    page = "<h2>Products</h2><ul>" + "".join(map(card.format, ("Rope", "Hook", "Nail"), ("red", "blue", "tan")))
    miss = empty(page)["Product.colour"]
    assert (miss["table"], miss["kind"], miss["label"], miss["sample"]) == ("list-1", "label", "Colr", "red")


def test_relationships_count_but_not_units_mirrors_or_classes_with_no_record():
    model = {"ontology": None, "schema": save("related.odl", RELATED)}
    misses = empty(with_column("Makr", "Acme", "Bolt"), **model)
    assert list(misses) == ["Product.maker", "Product.tags"]
    assert (misses["Product.maker"]["label"], misses["Product.tags"]) == ("Makr", None)
    assert empty(with_column("Maker", "Acme", "Bolt"), **model) == {"Maker.country": None, "Product.tags": None}


def test_a_reload_counts_what_the_skipped_pages_gave(load):
    save("a.html", with_column("Colour", "red", "blue"))
    save("b.html", table("Nail|1", "Tack|2"))
    assert list(by_name(load("a.html", "b.html", "--json").json)) == ["Product.stock"]
    assert HEADING not in load("a.html", "b.html").out
    save("b.html", table("Nail|1", "Tack|3"))
    assert list(by_name(load("a.html", "b.html", "--json").json)) == ["Product.stock"]


def test_a_reload_counts_stored_collections_and_references(db):
    command = ("load", "a.html", "b.html", "--schema", save("related.odl", RELATED), "--db", db, "--json")
    save("a.html", table("Rope|4|Acme|long, dry", "Hook|1|Bolt|steel", header="Product|Price|Maker|Tags"))
    save("b.html", table("Nail|1", "Tack|2"))
    ontoload(*command)
    save("b.html", table("Nail|1", "Tack|3"))
    counts = ontoload(*command).json
    assert (counts["sources"]["unchanged"], counts["empty_attributes"]) == (1, [])


def test_a_source_that_fails_fills_nothing(load):
    save("a.html", table("Rope|4.50", "Hook|1.20"))
    save("b.html", table("Nail|1|red", "Tack|ask|blue", header="Product|Price|Colour"))
    assert "Product.colour" in by_name(load("a.html", "b.html", "--strict", "--json").json)


def test_a_source_that_fails_and_keeps_its_rows_still_fills_them(load):
    save("a.html", table("Rope|4.50", "Hook|1.20"))
    save("b.html", table("Nail|1|red", "Tack|2|blue", header="Product|Price|Colour"))
    load("a.html", "b.html")
    save("a.html", table("Rope|4.60", "Hook|1.20"))
    save("b.html", "<p>Back soon</p>")
    counts = load("a.html", "b.html", "--json").json
    assert counts["sources"]["failed"] == 1 and "Product.colour" not in by_name(counts)


def test_workers_give_the_same(load):
    pages = [save(f"{name}.html", with_column(name, "red", "blue")) for name in ("Colr", "Shade", "Tint")]
    alone, pooled = (load(*pages, "--dry-run", "--json", "--jobs", jobs).json for jobs in (1, 2))
    assert by_name(alone)["Product.colour"]["label"] == "Colr"
    assert pooled["empty_attributes"] == alone["empty_attributes"]


def test_a_wide_schema_is_cut_short_after_its_nearest_misses():
    members = "".join(f"attribute long {letter * 3};" for letter in "abcdefghijk")
    save("wide.odl", SCHEMA.replace("attribute long stock;", members))
    command = ("load", save("a.html", with_column("Colr", "red", "blue")), "--schema", "wide.odl", "--dry-run")
    lines = ontoload(*command).out.partition(HEADING)[2].strip().splitlines()
    assert lines[0].startswith("Product.colour: ")
    assert lines[8:] == ["  and 4 more; --verbose shows them all"]
    assert ontoload(*command, "--verbose").out.count("  Product.") == 12


def test_text_from_a_page_stays_inert(load):
    ran = load(save("a\nb.html", with_column("Sha\u202ede\x1b[2J", "r\x9b31med" + " long" * 500, "blue")))
    lines = ran.out.partition(HEADING)[2].strip().split("\n")
    assert len(lines) == 2
    assert "a\\nb.html" in lines[0]
    assert all(line.isprintable() and len(line) < 300 for line in lines)


def test_extract_tells_when_verbose():
    save("a.html", with_column("Colr", "red", "blue"))
    quiet, verbose = ontoload("extract", "a.html", *MODEL), ontoload("extract", "a.html", *MODEL, "--verbose")
    assert (quiet.err, verbose.code, verbose.out) == ("", 0, quiet.out)
    assert "Product.colour: nearest is column 'Colr'" in verbose.err
