"""Plain records go from page to table as columns. All that is stored must be what the long way stores."""

import pytest

import loader
import loader.tools
from loader.build.builder import Builder
from loader.store import Store, writer
from tests import pages

PRICES = "Product|Price|Stock|Expires"
DAY = {"shop": "Quay", "day": "2027-01-04"}
STORED = {
    "ontoload_claims": "*",
    "ontoload_identities": "*",
    "ontoload_classes": "*",
    "ontoload_changes": "*",
    "ontoload_authors": "*",
    "ontoload_disputes": "*",
    "ontoload_refusals": "*",
    "ontoload_notices": "*",
    "ontoload_provenance": "*",
    "ontoload_sources": "id, name, outcome, message, objects, rejects, contradictions, column_headers, changed_run",
}


def table(*rows, header=PRICES):
    lines = (f"<tr><td>{row.replace('|', '<td>')}" if "|" in row else f"<tr><th colspan=4>{row}" for row in rows)
    return f"<table><tr><th>{header.replace('|', '<th>')}{''.join(lines)}</table>"


ROPES = table("Deck Rope|4.50|3|2027-01-04", "Línea 1 23|1200|0|2027-02-01", 'Twine "\\\t|0.10|12|2027-03-09')
HOOKS = table("Hook|1.20|7|2027-05-01", "Cleat|3.00|8|2027-05-02")
# A model, its options, how many batches are appended, and the pages of each run.
CASES = {
    "whole": ("goods", {}, 1, [[ROPES, "<p>Closed today</p>", HOOKS]]),
    "gaps": ("goods", {}, 1, [[table("Rope||3|", "Hook|1.20||2027-05-01", "Cleat|3.00|8|")]]),
    "unlike tables": ("goods", {}, 1, [[ROPES + table("Hook|7|1.20", "Cleat|8|3.00", header="Product|Stock|Price")]]),
    "sections": ("goods", {}, 1, [[table("Ropes", "Rope|4.50|3|", "Twine|1.00|4|", "Hooks", "Hook|1.20|7|")]]),
    "units and presets": ("goods-history", DAY, 1, [[table("Rope|$4.50|3|", "Hook||7|", "Cleat|3.00 EUR|8|")]]),
    "no key": ("sittings", {}, 1, [[table(*["2027-01-04|09:30"] * 2, "2027-01-05|10:00", header="Date|Time")]]),
    "a long key": ("goods", {}, 1, [[table(f"{'Rope ' * 450}End|4.50|3|", "Hook|1.20|7|", "Cleat|3.00|8|")]]),
    "a later run": ("goods", {}, 2, [[ROPES], [ROPES, HOOKS]]),
    "a reload": ("goods", {}, 1, [[HOOKS], [HOOKS.replace("1.20", "1.25")]]),
    "a stored key": ("goods", {}, 1, [[HOOKS], [HOOKS, table("HOOK|9.00|1|", "Buoy|2.00|2|")]]),
    "a key on two pages": ("goods", {}, 0, [[HOOKS, table("hook|9.00|1|", "Buoy|2.00|2|")]]),
    "a key twice": ("goods", {}, 0, [[table("Hook|1.20|7|", "Cleat|3.00|8|", "hook|9.00|1|")]]),
    "a reject": ("goods", {}, 0, [[ROPES, table("Hook|1.20|many|", "Cleat|3.00|8|", "Buoy|2.00|2|")]]),
}


@pytest.fixture
def appended(monkeypatch):
    """The batches that took the short cut, and had records."""
    batches, append = [], writer.append_sheets

    def note(db, numbered, *others):
        if any(source.packed.size for _, source in numbered):
            batches.append(numbered)
        append(db, numbered, *others)

    monkeypatch.setattr(writer, "append_sheets", note)
    return batches


def stored(db, rows, model, values, runs):
    """What the loads say, and all that they leave, before it is dropped again."""
    summaries = []
    for run in runs:
        sources = [loader.Html(html, source=f"{number}.html") for number, html in enumerate(run)]
        summaries.append(loader.load(sources, model, db, options=loader.Options(values=values)).as_dict())
    own = [name for (name,) in rows("select table_name from ontoload_classes")]
    selected = STORED | dict.fromkeys(own, "*")
    found = {name: sorted(rows(f"select {columns} from {name}"), key=repr) for name, columns in selected.items()}
    if db.startswith("postgres"):
        rows("drop schema public cascade; create schema public")
    else:
        for kind, name in rows("select type, name from sqlite_master where type in ('table', 'view')"):
            rows(f'drop {kind} "{name}"')
    return summaries, found


@pytest.mark.parametrize("case", CASES)
def test_columns_store_what_objects_do(db, rows, appended, monkeypatch, case):
    name, values, batches, runs = CASES[case]
    quick = stored(db, rows, pages.model(name), values, runs)
    assert quick[1]["ontoload_claims"]
    assert len(appended) == batches
    monkeypatch.setattr(Builder, "_short_cut", lambda *_: None)
    assert stored(db, rows, pages.model(name), values, runs) == quick
    assert len(appended) == batches


def test_a_decimal_that_sqlite_rounds_is_still_warned_of(sqlite_db):
    page = loader.Html(table("Rope|1234567890.123456789|3|", "Hook|1.20|7|"), source="a.html")
    assert loader.load(page, pages.model("goods"), sqlite_db).warnings == {"rounded": 1}


def test_an_object_that_was_changed_is_stored_as_changed(sqlite_db):
    extraction = pages.read("goods", HOOKS)
    with Store(sqlite_db, pages.model("goods")) as store:
        assert store.packer("a.html", None, extraction).sheet
        del extraction.objects[0].values["price"]
        packed = store.packer("a.html", None, extraction)
    assert ["1.2" in claim[-1].values() for claim in packed.claims] == [False, False]


def test_callers_get_their_objects_as_a_list():
    [page] = loader.tools.read_pages(loader.Html(HOOKS), pages.model("goods"))
    assert type(page.objects) is list
