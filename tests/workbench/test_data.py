"""The Data view: what a load may withdraw, the way back to a record, searching, history and the command."""

import json
import shlex
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

import loader
from loader import tools
from loader.workbench.jobs import Jobs, Load
from loader.workbench.project import Project
from tests.commands import MODEL, SCHEMA, ontoload, save, table
from tests.workbench.test_browser import click, shown

TOWNS = """
class Town (extent towns key name) { attribute string name; };
class Inn (extent inns key name) {
    attribute string name; attribute boolean open; attribute date since; attribute time closes;
    attribute decimal price; attribute double rating; attribute set<string> extras; relationship Town town;
};
"""
INNS = "Name|Town|Extras"


def goods(stem, count, header="Product|Price|Stock"):
    return table(*(f"{stem} {number}|{number}.50|{number}" for number in range(count)), header=header)


def counted(where="true"):
    return loader.query(f"select count(*) n from products where {where}", "ontoload.db")[0]["n"]


def allow(bench, *sources):
    return bench.finish("withdraw", job=bench.ask("last_load")["job"]["job"], sources=sources)


def standing(bench, table, row, column):
    """Of the value's winner."""
    value = {"table": table, "row": row, "column": column}
    origin = bench.ask("origins", **value)["origins"][0]
    return bench.ask("standing", **value, **{name: origin[name] for name in ("page", "snapshot", "spot")})


@pytest.fixture
def inns(start, db):
    return lambda *pages: start(*pages, ontology=[], schema=save("inns.odl", TOWNS), db=db)


def test_a_withdrawal_is_allowed_for_one_page_once(tab, start):
    tab.goto(start(save("a.html", goods("Rope", 12)), save("b.html", goods("Hook", 12))).address + "#data")
    click(tab, "Load")
    expect(tab.get_by_text("Loaded.")).to_be_visible()
    save("a.html", goods("Rope", 5))
    save("b.html", goods("Hook", 2))
    click(tab, "Load")
    expect(tab.get_by_text("Nothing was loaded: 2 pages failed.")).to_be_visible()
    click(tab.get_by_role("alert").filter(has_text="a.html failed"), "Allow the withdrawal")
    expect(tab.get_by_text("The withdrawal was allowed for a.html, this once.")).to_be_visible()
    assert counted() == 5 + 12

    save("a.html", "<p>Closed today")
    click(tab, "Load")
    expect(tab.get_by_text("Nothing was loaded: 2 pages failed.")).to_be_visible()
    assert counted() == 5 + 12


def test_a_drift_is_shown_traced_and_accepted(tab, start):
    bench = start(save("a.html", goods("Rope", 4)), save("b.html", goods("Hook", 4)))
    bench.finish("load", dry_run=False)
    for name, stem in (("a.html", "Rope"), ("b.html", "Hook")):
        save(name, goods(stem, 4, "Product|Price|Zzz"))
    tab.goto(bench.address + "#data")
    click(tab, "Load")
    expect(tab.get_by_text("Loaded, with 2 pages degraded.")).to_be_visible()
    click(tab.locator(".note").filter(has_text="a.html is degraded"), "Allow the withdrawal")
    expect(tab.get_by_text("Loaded, with 1 page degraded.")).to_be_visible()
    assert (counted("stock is null and name like 'Rope%'"), counted("stock is null")) == (4, 4)

    click(tab, "products", "link")
    click(tab.get_by_role("row").filter(has_text="Hook 3"), "3")
    expect(tab.get_by_text("This value was kept from an earlier load.")).to_be_visible()
    expect(shown(tab).get_by_text("Zzz")).to_be_visible()
    expect(shown(tab).locator("[data-ol-spot]")).to_have_count(0)
    click(tab, "ontoload_health")
    expect(tab.get_by_role("table", name="ontoload_health").locator("tbody tr").first).to_contain_text("degraded")


def test_a_withdrawal_is_not_allowed_once_the_page_would_lose_something_else(start):
    bench = start(save("a.html", goods("Rope", 20)))
    bench.finish("load", dry_run=False)
    save("a.html", goods("Rope", 8))
    bench.finish("load", dry_run=False)
    job = bench.ask("last_load")["job"]["job"]
    save("a.html", goods("Rope", 2))
    assert (allow(bench, "a.html")["lapsed"], counted()) == (["a.html"], 20)
    assert bench.post("withdraw", job=job, sources=["a.html"]).status_code == 409
    bench.finish("load", dry_run=True)
    assert (allow(bench, "a.html")["summary"]["changes"]["products"]["withdrawn"], counted()) == (18, 20)


def test_a_withdrawal_is_not_allowed_for_other_records_of_the_same_number(start):
    def show(numbers):
        save("a.html", table(*(f"Rope {number}|{number}.50" for number in numbers)))

    show(range(20))
    bench = start("a.html")
    bench.finish("load", dry_run=False)
    show(range(5))
    bench.finish("load", dry_run=False)
    show(range(15, 20))
    assert (allow(bench, "a.html")["lapsed"], counted()) == (["a.html"], 20)
    save("a.html", Path("a.html").read_text().replace(".50", ".75"))  # a change that loses nothing more
    assert (allow(bench, "a.html")["lapsed"], counted()) == ([], 5)


def test_a_drift_of_a_folders_pages_is_accepted_for_one_of_them(start):
    for stem in ("Rope", "Hook", "Mat", "Rug"):
        save(f"shop/{stem}.html", goods(stem, 2))
    bench = start("shop")
    bench.finish("load", dry_run=False)
    for page in Path("shop").iterdir():
        save(page, goods(page.stem, 2, "Product|Price|Zzz"))
    for dry_run in (True, False):
        first, *others = (one["source"] for one in bench.finish("load", dry_run=dry_run)["troubles"])
        result = allow(bench, first)
        assert (result["allowed"], [one["source"] for one in result["troubles"]]) == ([first], others)
    assert (counted("stock is null"), counted()) == (2, 8)


def test_a_refusal_tells_all_that_allowing_it_would_lose(start):
    bench = start(save("a.html", f"<html><body>{goods('Rope', 20)}</body></html>"))
    bench.finish("load", dry_run=False)
    save("a.html", "<html><body>" + goods("Rope", 15).removesuffix("</table>"))
    assert "lacks 5 of its 20 objects" in bench.finish("load", dry_run=False)["troubles"][0]["reason"]
    save("a.html", "<html><body>" + goods("Rope", 15, "Product|Price|Zzz").removesuffix("</table>"))
    result = allow(bench, "a.html")
    assert "No record has Product.stock any more" in result["troubles"][0]["reason"]
    assert (result["lapsed"], counted("stock is not null")) == (["a.html"], 20)


def test_an_export_is_never_short_of_a_page(start):
    bench = start(save("a.html", goods("Rope", 2)), save("b.html", goods("Hook", 2)))
    Path("b.html").unlink()
    assert "Close it to export the others. b.html" in bench.post("export_objects", format="csv").json()["error"]


def test_a_withdrawal_holds_for_one_member_of_an_archive(start):
    def pack(count):
        with zipfile.ZipFile("pages.zip", "w") as archive:
            for stem in ("Hook", "Rope"):
                archive.writestr(f"{stem}.html", goods(stem, count))

    pack(12)
    bench = start("pages.zip")
    bench.finish("load", dry_run=False)
    pack(2)
    hook, rope = (one["source"] for one in bench.finish("load", dry_run=False)["troubles"])
    assert [one["source"] for one in allow(bench, rope)["troubles"]] == [hook]
    assert (counted("name like 'Hook%'"), counted("name like 'Rope%'")) == (12, 2)


def test_a_value_finds_its_own_record_and_a_row_its_history(tab, start):
    bench = start(save("a.html", table("Lamp|7.25", "Desk|7.25", "Rug|3")))
    bench.finish("load", dry_run=False)
    save("a.html", table("Vase|7.25", "Mat|7.25", "Desk|7.25", "Rug|4.10"))
    tab.goto(bench.address + "#data?table=products")
    click(tab.get_by_role("row").filter(has_text="Desk"), "7.25")
    expect(tab.get_by_text("Its record still gives this value, now in table 1, row 3")).to_be_visible()
    expect(shown(tab).locator("tr:has([data-ol-spot])")).to_contain_text("Desk")
    click(tab.get_by_role("row").filter(has_text="Lamp"), "7.25")
    expect(tab.get_by_text("Its record has gone")).to_be_visible()
    expect(shown(tab).locator("[data-ol-spot]")).to_have_count(0)
    click(tab, "3")
    click(tab, "Show it")
    expect(shown(tab).locator("[data-ol-spot]")).to_have_text("4.10")

    click(tab, "Load and export")
    click(tab, "Load")
    expect(tab.get_by_role("table", name="Changes")).to_contain_text("products211")
    click(tab, "See what changed", "link")
    events = tab.get_by_role("list", name="History").get_by_role("listitem")
    expect(events).to_contain_text(["withdrawnLamp", "price3 → 4.1", "addedVase", "addedMat"])
    click(tab, "products 4")
    click(tab, "History of row 3")
    expect(events).to_contain_text(["price3 → 4.1", "added"])


def cards(*names):
    card = "<li><h3>{}</h3><p>Price: 7.25<p>Stock: 2"
    return "<h1>Products</h1><ul>" + "".join(map(card.format, names)) + "</ul>"


def embedded(*names):
    items = [{"@type": "Product", "name": name, "price": "7.25", "stock": 2} for name in names]
    return f'<h1>Shop</h1><script type="application/ld+json">{json.dumps(items)}</script>'


def tabled(*names):
    return table(*(f"{name}|7.25" for name in names))


@pytest.mark.parametrize("key", ["key name", "key (name, shop)", ""])
@pytest.mark.parametrize("page", [tabled, cards, embedded])
def test_a_record_is_found_in_any_shape_under_any_key(start, page, key):
    save("goods.odl", SCHEMA.replace("key name", key))
    ontoload("load", save("a.html", page("Bình", "Desk", "Rug")), *MODEL, "--set", "shop=North")
    bench = start("a.html")
    before = standing(bench, "products", 2, "price")
    assert (before["state"], before["record"], before["found"]) == ("same", "same", page is not embedded)
    save("a.html", page("Bính", "Mat", "Vase", "Desk", "Rug"))
    after = standing(bench, "products", 2, "price")
    assert (after["record"], after["spot"]["record"]) == ("same", before["spot"]["record"] + 2)
    assert standing(bench, "products", 1, "price") == {
        "state": "changed",
        "record": "gone",
        "spot": None,
        "found": False,
    }


def test_a_value_from_embedded_data_says_so(tab, start):
    bench = start(save("a.html", embedded("Lamp", "Desk", "Rug")))
    bench.finish("load", dry_run=False)
    tab.goto(bench.address + "#data?table=products")
    click(tab, "Desk")
    expect(tab.get_by_text("This value comes from data embedded in the page")).to_be_visible()


@pytest.mark.parametrize("winner", ["a.html", "b.html"])
def test_a_value_of_any_type_opens_the_source_that_won(inns, db, rows, winner):
    header = "Name|Open|Since|Closes|Price|Rating|Town"
    save(
        "a.html", table("Sol|yes|2020-01-02|22:00|1.50|4.0|Rocha", "Mar|no|2020-01-03|21:00|2|3.5|Melo", header=header)
    )
    save("b.html", table("Sol|no|2021-01-02|23:30|10|2.5|Melo", "Mar|yes|2021-01-03|20:00|3|1.5|Rocha", header=header))
    bench = inns("a.html", "b.html")
    for page in ("a.html", "b.html"):
        assert ontoload("load", page, "--schema", "inns.odl", "--db", db, "--priority", int(page == winner)).code == 0
    for column in ("open", "since", "closes", "price", "rating", "town_id"):
        first, second = bench.ask("origins", table="inns", row=1, column=column)["origins"]
        assert (column, first["shown"], first["stored"], second["stored"]) == (column, winner, True, False)
    assert standing(bench, "inns", 1, "town_id")["found"]
    rows("update inns set price = 99")
    assert not any(one["stored"] for one in bench.ask("origins", table="inns", row=1, column="price")["origins"])


def test_search_and_sort_take_names_without_case_or_accents(inns):
    records = (
        "zorro|Punta del Este|Spa",
        "Ñandú|Zapicán|Bar",
        "ÉDEN|árbol|Sauna",
        "Straße|МОСКВА|Gym",
        "50%|Melo|Pool",
    )
    bench = inns(save("a.html", table(*records, header=INNS)))
    bench.finish("load", dry_run=False)

    def names(table="inns", **said):
        return [row[1] for row in bench.ask("rows", table=table, **said)["rows"]]

    for search, name in {
        "punta DEL este": "zorro", "nandu": "Ñandú", "ZAPICÁN": "Ñandú", "éden ": "ÉDEN", "strasse": "Straße",
        "москва": "Straße", "%": "50%",
    }.items():  # fmt: skip
        assert names(search=search) == [name]
    assert names(search="it's") == []
    assert names(order="name") == ["50%", "ÉDEN", "Ñandú", "Straße", "zorro"]
    assert names(order="town_id", descending=True) == ["Straße", "Ñandú", "zorro", "50%", "ÉDEN"]
    assert names("inns_extras", search="eden") == ["Sauna"]
    assert len(bench.post("export_table", table="inns", format="json", search="arbol").json()) == 1
    for one in bench.ask("tables")["tables"]:
        column = bench.ask("rows", table=one["name"])["columns"][-1]
        assert bench.ask("rows", table=one["name"], search="nowhere", order=column)["rows"] == []


def test_history_names_rows_and_references_that_have_been_withdrawn(inns):
    bench = inns(save("a.html", table("Sol|Rocha|Spa", "Mar|Melo|Bar", header=INNS)))
    bench.finish("load", dry_run=False)
    save("a.html", table("Sol|Melo|Gym", "Mar|Melo|Bar", header=INNS))
    bench.finish("load", dry_run=False)
    town, inn = bench.ask("history", run=bench.ask("runs")["runs"][0]["id"])["events"]
    assert (town["change"], town["name"], inn["name"]) == ("withdrawn", "Rocha", "Sol")
    assert [tuple(one.values()) for one in inn["edits"]] == [
        ("extras", None, "Gym"), ("extras", "Spa", None), ("town_id", "Rocha", "Melo"),
    ]  # fmt: skip
    assert [one["change"] for one in bench.ask("history", table="inns", row=1)["events"]] == ["changed", "added"]


def test_a_dropped_table_hides_no_other_and_the_next_load_fills_it(inns, db, rows):
    bench = inns(save("a.html", table("Sol|Rocha|Spa", "Mar|Melo|Bar", header=INNS)))
    bench.finish("load", dry_run=False)
    rows("drop table towns" + " cascade" * db.startswith("postgres"))
    tables = {one["name"]: one for one in bench.ask("tables")["tables"]}
    assert ([name for name, one in tables.items() if one["fault"]], tables["inns"]["rows"]) == (["towns"], 2)
    assert len(bench.ask("rows", table="inns", search="sol", order="town_id")["rows"]) == 1
    assert bench.ask("origins", table="inns", row=1, column="town_id")["origins"]
    assert len(bench.ask("history")["events"]) == 4
    bench.finish("load", dry_run=False)
    assert len(bench.ask("rows", table="towns")["rows"]) == 2


def test_a_load_outlives_a_change_of_view_and_a_reload(tab, start, monkeypatch):
    go_on, load = threading.Event(), Project.load

    def held(*arguments):
        go_on.wait(60)
        return load(*arguments)

    monkeypatch.setattr(Project, "load", held)
    tab.goto(start(save("a.html", goods("Rope", 3))).address + "#data")
    tab.get_by_text("Options").click()
    tab.get_by_label("Snapshot").fill("monday")
    click(tab, "Load")
    expect(tab.get_by_role("progressbar")).to_be_visible()
    click(tab, "Model", "link")
    tab.reload()
    click(tab, "Data", "link")
    expect(tab.get_by_role("progressbar")).to_be_visible()
    expect(tab.get_by_role("button", name="Load", exact=True)).to_be_disabled()
    go_on.set()
    expect(tab.get_by_text("Loaded.")).to_be_visible()
    tab.reload()
    expect(tab.get_by_role("table", name="Changes")).to_contain_text("products300")
    expect(tab.get_by_label("Snapshot")).to_be_visible()
    expect(tab.get_by_role("region", name="Command")).to_contain_text("--snapshot monday")


def test_another_views_work_waits_for_a_preview():
    jobs, go_on = Jobs(), threading.Event()
    preview = jobs.start(lambda job: (go_on.wait(), job.advance()), load=Load([], loader.Policy(dry_run=True), 0))
    other = jobs.start(lambda job: preview.over.is_set())
    go_on.set()
    other.over.wait()
    assert (preview.error, other.result) == ("", True)


def test_the_printed_command_is_the_same_load(start, db):
    for name, stem in (("my pages/a.html", "Rope"), ("my pages/b.html", "Hook"), ("c.html", "Mat"), ("-d.html", "Rug")):
        save(name, goods(stem, 2))
    listed = save("list.csv", "source,shop,priority\nc.html,South,3\n")
    schema = "shop" if db.startswith("postgres") else None
    options = loader.Options(values={"colour": "sea green"}, locale="en_GB", limits=loader.Limits(tables=9))
    sources = [loader.Source("my pages"), *loader.read_list(listed)]
    bench = start(sources=sources, from_list=listed, options=options, db=db, db_schema=schema)
    bench.ask("open_page", location="-d.html")
    chosen = {"snapshot": "-monday", "priority": -2}
    bench.finish("load", dry_run=False, **chosen)

    def run():
        printed = bench.ask("command", **chosen)
        words = shlex.split(printed["command"])
        words[words.index("--db") + 1] = db  # its password is hidden
        return words, ontoload(*words[1:], "--json").json["sources"], printed["caveats"]

    words, counts, _ = run()
    assert ("my pages" in words, counts["seen"], counts["unchanged"]) == (True, 4, 4)
    bench.ask("close_page", page=str(Path("my pages/b.html").resolve()))
    _, counts, _ = run()
    assert (counts["seen"], counts["unchanged"]) == (3, 3)
    save(listed, "source,shop\nc.html,West\n")
    assert "lacks what it set for c.html" in run()[2][0]


def test_the_printed_command_has_no_secret(start):
    fetch = loader.FetchOptions(headers={"Authorization": "hunter2"})
    bench = start("https://ann:hunter2@shop.example/prices", options=loader.Options(fetch=fetch))
    printed = bench.ask("command")
    assert ("hunter2" in str(printed), len(printed["caveats"])) == (False, 2)


def test_a_migration_takes_only_the_steps_that_were_shown(start):
    ontoload("load", save("a.html", goods("Rope", 2)), *MODEL)
    save("narrow.odl", SCHEMA.replace("attribute long stock;", ""))
    bench = start("a.html", schema="narrow.odl")
    assert bench.finish("load", dry_run=False)["migration"]["loses_data"]
    ontoload("load", save("b.html", goods("Hook", 5)), *MODEL)
    job = bench.act("migrate", allow_loss=True)
    while not job["over"]:
        job = bench.ask("job", job=job["job"])
    assert ("has changed since" in job["failure"], counted("stock is not null")) == (True, 7)


def test_a_database_of_the_first_format_is_browsed_without_history():

    dump = Path(__file__).parents[1] / "store" / "fixtures" / "format-1.sqlite.sql"
    with closing(sqlite3.connect("old.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    database = tools.Database("old.db")
    assert (database.runs(), database.history()) == ([], [])
    assert all(database.select(database.statement(one.name, search="a")).columns for one in database.tables())
