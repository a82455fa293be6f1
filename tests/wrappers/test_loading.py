"""Wrappers in a load: provenance, links, workers, discards, redesigns and their repair."""

from pathlib import Path

import pytest

from tests.commands import load, ontoload, save, site, table
from tests.wrappers.pages import CARD, FIRST, GOODS, LAST, shop, values

__all__ = ["load", "site"]
RULES = ("--rules", "rules")
STOCK = "select name, colour, stock from products order by id"
REDESIGNED = "<article><p><em>{2}</em> in stock</p><h4>{0}</h4><p class=tone>{1}</p></article>"


@pytest.fixture
def repair(db):
    return lambda *arguments: ontoload("teach", "--repair", *RULES, "--db", db, *arguments)


def test_values_are_traced_to_their_cells(teach, load, rows):
    teach(table("Rope|12 left", "Line|3 left", "Cord|many left", header="Was|Da"), {"name": "Rope", "stock": 12})
    assert load("page.html", *RULES).code == 0
    traced = (
        "select value, evidence, page_table, page_row, page_column from ontoload_provenance where column_name = 'stock'"
    )
    assert sorted(rows(traced)) == [("12", "wrapper", "1", 1, 1), ("3", "wrapper", "1", 2, 1)]


def test_next_pages_and_details_are_followed_in_a_pool(teach, load, rows, site):
    card = CARD.replace("{0}", '<a href="/item/{2}">{0}</a>')
    site.route("/list", shop(GOODS[:2], card, "", '<a rel="next" href="/list2">Next</a>'))
    site.route("/list2", shop(GOODS[2:], card, ""))
    for name, _, stock in GOODS:
        site.route(f"/item/{stock}", f'<h1>{name}</h1><p class="asked">{stock}.50</p>')
    teach(None, *values()[:2], name=site.url("/list"))
    teach(None, {"name": "Deck Rope", "price": 12.5}, name=site.url("/item/12"))
    ran = load(site.url("/list"), *RULES, "--follow", "--jobs", "2")
    assert ran.code == 0, ran.err
    assert sorted(rows("select name, stock, price from products")) == sorted((name, n, n + 0.5) for name, _, n in GOODS)


def test_a_record_is_discarded_and_restored(teach, read):
    teach(shop(), FIRST, LAST)
    for name in ("Tow Line", "Jute Cord"):
        assert ontoload("teach", "page.html", *RULES, "--table", "list-1", "--discard", "--record", name).code == 0
    assert read() == [FIRST, LAST]
    assert ontoload("teach", "page.html", *RULES, "--table", "list-1", "--restore", "--record", "Tow Line").code == 0
    assert [one["name"] for one in read()] == ["Deck Rope", "Tow Line", "Net Twine"]
    ran = ontoload("teach", "page.html", *RULES, "--table", "list-1", "--field", "1=price")
    assert ran.code == 2 and "--examples" in ran.err


def test_a_record_that_was_discarded_stays_so_under_a_wrapper(teach, read):
    save("page.html", table("Rope|4|12", "Gift|0|1", "Cord|6|7", header="Product|Price|Da"))
    discard = ["--table", "1", "--discard", "--record", "Gift"]
    assert (
        ontoload("teach", "page.html", *RULES, "--ontology", "goods.ttl", "--schema", "goods.odl", *discard).code == 0
    )
    teach(None, {"name": "Rope", "stock": 12})
    assert [(one["name"], one["stock"]) for one in read()] == [("Rope", 12), ("Cord", 7)]


def test_a_second_table_of_the_same_make_is_discarded(teach, read):
    ours, theirs = table("Rope|12", "Line|3", "Cord|7", header="Was|Da"), table("Oar|1", "Net|2", header="Was|Da")
    teach(f"<h2>Unsere</h2>{ours}<h2>Fremde</h2>{theirs}", {"name": "Rope", "stock": 12})
    assert ontoload("teach", "page.html", *RULES, "--table", "2", "--discard").code == 0
    assert [one["name"] for one in read()] == ["Rope", "Line", "Cord"]


@pytest.mark.parametrize("address", ["quay.example/list", ""])
def test_a_redesign_keeps_the_rows_until_it_is_repaired(address, teach, load, rows, repair):
    teach(shop(site=address), FIRST, LAST)
    assert load("page.html", *RULES).code == 0
    today = [*GOODS[:1], ("Tow Line", "blue", 2), *GOODS[2:], ("Oak Oar", "brown", 9)]
    save("page.html", shop(today, REDESIGNED, address).replace("main>", "section>"))
    for _ in range(2):
        ran = load("page.html", *RULES)
        assert ran.code == 1 and "warning" in ran.err and "wrapper " in ran.err and "stock" in ran.err
        assert rows(STOCK) == GOODS
    [file] = Path("rules/wrappers").glob("*.toml")
    before = file.read_text(encoding="utf-8")
    assert '+ name = { css = "h4" }' in repair("--dry-run").out and file.read_text(encoding="utf-8") == before
    ran = repair()
    assert ran.code == 0 and '- name = { css = "h3" }' in ran.out and '+ name = { css = "h4" }' in ran.out
    assert load("page.html", *RULES).code == 0
    assert rows(STOCK) == today
    assert "no wrapper is broken" in repair().out


def test_only_the_last_load_tells_that_another_page_of_the_site_has_lost_a_field(teach, load, rows):
    teach(shop([*GOODS, ("Plain", "", 1)]), FIRST, LAST)
    more = [("Hook", "gold", 8), ("Eye", "pink", 44), ("Link", "teal", 19)]
    assert load(save("more.html", shop(more, site="quay.example/more")), *RULES).code == 0
    save("more.html", shop(more, CARD.replace("hue", "tone"), "quay.example/more"))
    ran = load("more.html", *RULES)
    assert ran.code == 1 and "wrapper quay-example-product no longer finds the field colour" in ran.err
    assert rows(STOCK) == more
    assert load("more.html", *RULES, "--allow-withdrawal").code == 0
    assert rows("select count(colour), count(*) from products") == [(0, 3)]


def test_repair_takes_the_database_that_a_load_takes_by_default(teach):
    teach(shop(), FIRST, LAST)
    ran = ontoload("teach", "--repair", *RULES)
    assert ran.code == 2 and "ontoload.db" in ran.err and not Path("ontoload.db").exists()
    assert ontoload("load", "page.html", *RULES).code == 0
    save("page.html", shop(GOODS, REDESIGNED))
    assert ontoload("load", "page.html", *RULES).code == 1
    assert ontoload("teach", "--repair", *RULES).code == 0
    assert ontoload("load", "page.html", *RULES).code == 0


def test_a_field_whose_values_have_all_changed_goes_on_failing(teach, load, rows, repair):
    teach(shop(), FIRST, LAST)
    load("page.html", *RULES)
    save("page.html", shop([(name, colour, stock + 500) for name, colour, stock in GOODS], REDESIGNED))
    load("page.html", *RULES)
    ran = repair()
    assert ran.code == 1 and "still lacks stock" in ran.err
    assert load("page.html", *RULES).code == 1 and rows(STOCK) == GOODS


def test_single_record_pages_are_repaired_as_such(teach, load, rows, repair, wrappers):
    def save_all(card):
        return [save(f"{one[2]}.html", shop([one], card, f"quay.example/{one[2]}")) for one in GOODS]

    pages = save_all(CARD.replace("h3", "h1"))
    teach(None, FIRST, name="12.html")
    assert load(*pages, *RULES).code == 0
    save_all(REDESIGNED)
    assert load(*pages, *RULES).code == 1
    assert repair().code == 0 and "record =" not in "".join(wrappers().values())
    assert load(*pages, *RULES).code == 0 and sorted(rows(STOCK)) == sorted(GOODS)


def test_the_old_wrapper_stays_while_a_page_has_the_old_design(teach, load, rows, repair, wrappers):
    teach(shop(), FIRST, LAST)
    more = [("Hook", "gold", 8), ("Eye", "pink", 44)]
    pages = ["page.html", save("more.html", shop(more, site="quay.example/more"))]
    load(*pages, *RULES)
    save("page.html", shop(card=REDESIGNED))
    assert load(*pages, *RULES).code == 1
    assert "more.html has the old design" in repair().out and len(wrappers()) == 2
    assert load(*pages, *RULES).code == 0 and sorted(rows(STOCK)) == sorted([*GOODS, *more])
