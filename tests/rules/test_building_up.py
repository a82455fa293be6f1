"""Corrections on top of corrections, and on tables that are not plain."""

import pytest

from tests.commands import MODEL, ONTOLOGY, SCHEMA, ontoload, save, table
from tests.rules.test_corrections import HOTELS, names
from tests.rules.test_reuse import bare

PAGE = table("Lamp|4|5", "Desk|80|9", header="Product|Tag|Left")
ONE = ("--table", "1")


@pytest.mark.parametrize(("second", "given"), [("Left=stock", {"stock": 3}), ("Left=nothing", {}), ("Tag=price", {})])
def test_a_correction_takes_back_the_synonym_of_the_one_before(teach, read, second, given):
    teach(PAGE, *ONE, "--field", "Left=price")
    assert "was removed" in teach(PAGE, *ONE, "--field", second).out
    assert read(table("red|Sofa|3", header="Colour|Product|Left")).values == [{"name": "Sofa", "colour": "red"} | given]


def test_a_header_over_cells_that_do_not_read_is_no_synonym(teach):
    out = teach(table("Lamp|red", header="Product|Hue"), *ONE, "--field", "Hue=price").out
    assert "synonym" not in out and "1 reject." in out


@pytest.mark.parametrize(
    ("fields", "message"), [(("Tag=price", "Left=price"), "cannot both be it"), (("Lamp=price",), "no field 'Lamp'")]
)
def test_fields_that_cannot_be_taught_are_refused(workplace, fields, message):
    said = (f"--field={one}" for one in fields)
    ran = ontoload("teach", save("a.html", PAGE), *MODEL, "--rules", "rules", *ONE, *said)
    assert ran.code == 2 and message in ran.err and not (workplace / "rules").exists()


def test_a_discard_leaves_the_rule_that_reads_the_like(teach, read):
    teach(PAGE, *ONE, "--field", "Tag=price", "--here-only")
    teach(PAGE, *ONE, "--discard")
    assert "discards it already" in teach(PAGE, *ONE, "--discard").out
    assert read(PAGE).values == []
    assert read(table("Sofa|7|1", header="Product|Tag|Left")).values == [{"name": "Sofa", "price": 7}]
    teach(PAGE, *ONE, "--restore", "--field", "Left=stock")
    assert read(PAGE).values[0] == {"name": "Lamp", "price": 4, "stock": 5}


def test_each_block_of_a_table_has_its_own_rule(teach, read):
    page = table("Lamp|4", "Desk|8").replace("</table>", "<tr><th>Product<th>Left<tr><td>Sofa<td>4<tr><td>Bed<td>9")
    teach(page, *ONE, "--field", "Left=stock", "--here-only")
    for record in ("Bed", "Lamp"):
        teach(page, *ONE, "--record", record, "--discard")
    assert read(page).values == [{"name": "Desk", "price": 8}, {"name": "Sofa", "stock": 4}]


def test_a_block_that_gave_nothing_is_taught(teach, read):
    page = table("Lamp|4", "Desk|8").replace("</table>", "<tr><th>Art.<th>Tag<tr><td>Sofa<td>4<tr><td>Bed<td>9")
    teach(page, *ONE, "--field", "Art.=name", "--field", "Tag=price", "--here-only")
    assert names(read(page)) == ["Lamp", "Desk", "Sofa", "Bed"]


def test_a_record_of_blocks_side_by_side_is_named_by_its_text(teach, read):
    page = table("Lamp|4|Desk|8", "Sofa|3|Bed|9", header="Product|Price|Product|Price")
    ran = ontoload("teach", save("a.html", page), *MODEL, "--rules", "rules", *ONE, "--record", "1", "--discard")
    assert ran.code == 2 and "holds several records" in ran.err
    teach(page, *ONE, "--record", "Desk", "--discard")
    assert names(read(page)) == ["Lamp", "Sofa", "Bed"]


@pytest.mark.parametrize("tag", ["td", "th"])
def test_unknown_labels_down_the_side_are_learnt(teach, read, tag):
    def page(*rows):
        return bare(*rows).replace("<tr><td>", f"<tr><{tag}>")

    teach(page("Art.|Lamp|Desk|Chair", "Tag|4|80|25", "Left|1|2|3"), *ONE, "--field=Art.=name", "--field=Tag=price")
    assert read(page("Art.|Sofa|Bed", "Tag|7|8", "Left|1|2")).values[1] == {"name": "Bed", "price": 8}


def test_a_table_of_labels_is_taught_by_its_number(teach, read):
    page = "<h1>Lamp</h1><table><tr><th>Tag<td>4<tr><th>Left<td>3</table>"
    teach(page, *ONE, "--field", "Tag=price", "--field", "Left=stock")
    assert read(page).values == [{"name": "Lamp", "price": 4, "stock": 3}]


def test_a_record_stays_discarded_when_its_cells_are_split_otherwise(teach, read):
    rows = ("Sol|Calle Mayor 1<br>+598 2900 1234<br>Juan", "Mar|Calle Real 2<br>+598 2900 4321<br>Ana")
    page = table(*rows, header="Hotel|Contact")
    teach(page, *ONE, "--record", "Sol", "--discard", model=HOTELS)
    teach(page, *ONE, "--field", "Contact=address", model=HOTELS)
    assert names(read(page)) == ["Mar"]


def test_restoring_a_table_that_never_loaded_only_undoes_the_discard(teach):
    page = table("Rovers|1", "United|2", header="Team|Points")
    for action in ("--discard", "--restore"):
        teach(page, *ONE, action)
    assert [one["kind"] for one in ontoload("teach", "--rules", "rules", "--list", "--json").lines] == ["model"]


def test_discarding_a_row_that_is_no_record_is_refused():
    ran = ontoload("teach", save("a.html", PAGE), *MODEL, "--rules", "rules", *ONE, "--record", "0", "--discard")
    assert ran.code == 2 and "skipped already" in ran.err


def test_a_discard_does_not_bring_out_a_hidden_copy(teach, read):
    page = table("Lamp|4") + table("Sample|0|0", header="Product|Price|Stock").replace("<table>", "<table hidden>")
    teach(page, *ONE, "--discard")
    assert read(page).values == []


def test_what_one_model_discards_no_other_takes(teach, read):
    other = ("--ontology", save("wares.ttl", ONTOLOGY.replace("goods", "wares")), "--schema", save("wares.odl", SCHEMA))
    page = table("Lamp|4")
    teach(None, model=other)
    teach(page, *ONE, "--discard")
    assert read(page).values == []
    teach(page, *ONE, "--restore", model=())
    assert names(read(page)) == ["Lamp"]


def test_a_load_counts_a_discard_that_explain_shows(teach):
    page = "<h2>Spring</h2>" + bare("Acme|Leeds|Mon", "Art.|Tag|Left", "Lamp|4|1", "Desk|8|2")
    teach(page, *ONE, "--header-row", "1", "--field", "0=name")
    teach(page, *ONE, "--discard")
    summary = ontoload("load", "taught.html", "--rules", "rules", "--json").json
    assert summary["reasons"]["tables_skipped"] == {"discarded by a rule": 1}


def test_a_rule_finds_its_header_over_a_later_block(teach, read):
    teach(table("Lamp|red", header="Art.|Hue"), *ONE, "--field=0=name", "--field=1=colour", "--here-only")
    above = table(*(f"Team {number}|{number}" for number in range(60)), header="Team|Points")
    page = above.replace("</table>", "<tr><th>Art.<th>Hue<tr><td>Sofa<td>grey<tr><td>Bed<td>oak")
    assert names(read(page)) == ["Sofa", "Bed"]
