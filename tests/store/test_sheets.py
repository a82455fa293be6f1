"""Plain records go from page to table as columns. All that is stored must be what the long way stores."""

from pathlib import Path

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
    "escapes": ("goods", {}, 1, [[table("a\0b|1|2|", "c&#0;d|1|2|", r"\u0000|1|2|", r"\N|1|2|", r"\.|1|2|")]]),
    "out of range": ("goods", {}, 0, [[table("Hook|1.20|2147483648|", "Cleat|3.00|8|", "Buoy|2.00|2|")]]),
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


def load(db, *htmls, model="goods", **how):
    sources = [loader.Html(html, source=f"{number}.html") for number, html in enumerate(htmls)]
    return loader.load(sources, pages.model(model), db, **how).as_dict()


def emptied(db, rows):
    """All that the loads have left, before it is dropped again."""
    own = [name for (name,) in rows("select table_name from ontoload_classes")]
    selected = STORED | dict.fromkeys(own, "*")
    found = {name: sorted(rows(f"select {columns} from {name}"), key=repr) for name, columns in selected.items()}
    if db.startswith("postgres"):
        rows("drop schema public cascade; create schema public")
    else:
        Path(db).unlink()
    return found


@pytest.fixture
def both_ways(db, rows, appended, monkeypatch):
    """Does something by columns and again by objects, which must say and store the same. Gives that."""

    def compare(act):
        said, found, batches = act(), emptied(db, rows), len(appended)
        monkeypatch.setattr(Builder, "_short_cut", lambda *_: None)
        assert (act(), emptied(db, rows), len(appended)) == (said, found, batches)
        return said, found

    return compare


@pytest.mark.parametrize("case", CASES)
def test_columns_store_what_objects_do(db, appended, both_ways, case):
    name, values, batches, runs = CASES[case]
    _, found = both_ways(lambda: [load(db, *run, model=name, options=loader.Options(values=values)) for run in runs])
    assert found["ontoload_claims"]
    assert len(appended) == batches


def on_cleat(sqlite, postgres):
    """A trigger that does this at the last row of HOOKS."""
    return (
        f"create trigger mine before insert on products when new.name = 'Cleat' begin select raise({sqlite}); end",
        f"create function mine() returns trigger language plpgsql as $$ begin {postgres}; end $$;"
        " create trigger mine before insert on products for each row when (new.name = 'Cleat') execute function mine()",
    )


# What a user adds to SQLite and to PostgreSQL, by which one page of three is refused.
OBSTACLES = {
    "a check": ["alter table products add mine integer check (stock <> 8)"] * 2,
    "a unique index": ["create unique index mine on products ((stock % 5))"] * 2,
    "a trigger that raises": on_cleat("abort, 'no cleats'", "raise 'no cleats'"),
    "one that keeps half": on_cleat("fail, 'no cleats'", "raise 'no cleats' using errcode = 'U0001'"),
    "one that rolls back": on_cleat("rollback, 'no cleats'", "return 1 / 0"),
    "one that skips": on_cleat("ignore", "return null"),
    "a check that cannot be worked out": [
        "alter table products add mine integer check (json(replace(stock, '8', 'eight')) is not null)",
        "alter table products add mine integer check (1 / (stock - 8) is not null)",
    ],
    "a deferred foreign key": [
        "alter table products add mine integer generated always as (case stock when 8 then -1 end)"
        f" {kind} references products (id) deferrable initially deferred"
        for kind in ("virtual", "stored")
    ],
}
BEFORE, AFTER = table("Rope|4.50|3|", "Twine|1.00|4|"), table("Buoy|2.00|5|", "Oar|9.00|2|")


@pytest.mark.parametrize(("obstacle", "dry_run"), [*((name, False) for name in OBSTACLES), ("a check", True)])
def test_a_row_that_is_refused_fails_only_its_page(db, rows, appended, both_ways, obstacle, dry_run):
    def act():
        load(db)
        rows(OBSTACLES[obstacle][db.startswith("postgres")])
        return load(db, BEFORE, HOOKS, AFTER, policy=loader.Policy(dry_run=dry_run))

    summary, found = both_ways(act)
    assert [failure["source"] for failure in summary["failures"]] == ["1.html"]
    assert summary["changes"]["products"]["added"] == 4
    assert dry_run or [row[:2] for row in found["products"]] == list(enumerate(["Rope", "Twine", "Buoy", "Oar"], 1))
    assert [len(batch) for batch in appended] == [3, 1, 1, 1, 1]


@pytest.mark.parametrize("db", ["postgres"], indirect=True)
def test_a_connection_that_is_lost_in_mid_copy(db, rows, appended, both_ways):
    def act():
        load(db, BEFORE)
        rows(on_cleat("", "perform pg_terminate_backend(pg_backend_pid()), pg_sleep(60)")[1])
        with pytest.raises(loader.DatabaseError, match="The connection was lost"):
            load(db, BEFORE, AFTER, HOOKS)
        assert rows("select count(*) from products") == [(2,)]
        rows("drop trigger mine on products")
        return load(db, BEFORE, AFTER, HOOKS)

    _, found = both_ways(act)
    assert [row[0] for row in found["products"]] == [1, 2, 3, 4, 5, 6]
    assert len(appended) == 3


def test_another_load_stores_a_key_while_a_page_waits_as_columns(db, appended, both_ways):
    def sources():
        yield loader.Html(HOOKS, source="slow.html")
        load(db, table("HOOK|9.00||", "Buoy|2.00|5|"))

    _, found = both_ways(lambda: loader.load(sources(), pages.model("goods"), db).as_dict())
    assert [row[:2] for row in found["products"]] == [(1, "HOOK"), (2, "Buoy"), (3, "Cleat")]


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
