"""Loads that nobody watches: drift, outages, moves, late readings, and what `status` says of them."""

import re
import shlex
import shutil
import threading
import zipfile
from pathlib import Path

import pytest

import loader
from tests.cli.test_manual import blocks
from tests.commands import MODEL, ONTOLOGY, SCHEMA, finish, ontoload, save, start, table
from tests.webserver import Reply

STOCKED = "Product|Price|Stock"
RECORDS = ("Rope|4.50|12", "Hook|1.20|40", "Nail|0.10|900")
STOCKS = "select name, price, stock from products order by id"
HEALTH = "select state, records, previous_records from ontoload_health order by source"
WHOLE = [("Rope", 4.5, 12), ("Hook", 1.2, 40), ("Nail", 0.1, 900)]


@pytest.fixture
def status(db):
    return lambda *options: ontoload("status", "--db", db, *options)


def keyless():
    save("goods.odl", SCHEMA.replace(" key name", ""))


def many(count, start=0):
    return table(*(f"Item {number}|{number}.50" for number in range(start, start + count)))


def archive(name, **members):
    with zipfile.ZipFile(name, "w") as file:
        for member, text in members.items():
            file.writestr(f"{member}.html", text)
    return name


@pytest.mark.parametrize(
    ("header", "stock", "cause"),
    [("Product|Price|Qx", "7", "under 'Stock'"), (STOCKED, "", "blank"), (STOCKED, "#REF!", "'#REF!'")],
)
def test_drift_keeps_values_and_is_loud_until_it_is_mended(load, rows, status, header, stock, cause):
    load(save("a.html", table(*RECORDS, header=STOCKED)))
    save("a.html", table(f"Rope|4.75|{stock}", f"Hook|1.20|{stock}", f"Nail|0.10|{stock}", header=header))
    for _ in range(2):
        ran = load("a.html", "--json")
        assert (ran.code, [one["source"] for one in ran.json["degraded"]]) == (1, ["a.html"])
        assert "Product.stock" in ran.err
        assert cause in ran.err
        assert rows(STOCKS) == [("Rope", 4.75, 12), *WHOLE[1:]]
        assert rows(HEALTH) == [("degraded", 3, 3)]
        assert rows("select code from ontoload_warnings where code = 'drift'") == [("drift",)]
    assert (status().code, status().out.count("Product.stock")) == (1, 1)
    assert load(save("a.html", table(*RECORDS, header=STOCKED))).code == 0
    assert (status().code, status().out, rows("select * from ontoload_warnings")) == (0, "sources: 1 ok\n", [])


def test_a_wrappers_field_drifts_as_a_column_does(load, rows):
    fields = "".join(f'{name} = {{ css = ".{name[0]}" }}\n' for name in ("name", "price", "stock"))
    save("rules/wrappers/quay.toml", f'class = "Product"\nsite = "quay.example"\nrecord = "li"\n[fields]\n{fields}')

    def day(stock_class, *records):
        card = "<li><b class=n>{}</b> <i class=p>{}</i> <u class=" + stock_class + ">{}</u>"
        cards = "".join(card.format(*record.split("|")) for record in records)
        return load(
            save("a.html", f'<link rel=canonical href="https://quay.example/"><ul>{cards}</ul>'), "--rules", "rules"
        )

    assert day("s", *RECORDS).code == 0
    for _ in range(2):
        ran = day("left", "Rope|4.75|1", *RECORDS[1:])
        assert (ran.code, "Product.stock" in ran.err, "teach --repair" in ran.err) == (1, True, True)
        assert (rows(STOCKS), rows(HEALTH)) == ([("Rope", 4.75, 12), *WHOLE[1:]], [("degraded", 3, 3)])
    assert (day("s", *RECORDS).code, rows(HEALTH)) == (0, [("ok", 3, 3)])


def test_a_set_that_is_left_out_is_drift_until_it_is_accepted(load, rows):
    load(save("a.html", many(3)), "--set", "shop=North")
    ran = load("a.html")
    assert (ran.code, ran.err.count("--set shop")) == (1, 1)
    assert rows("select count(shop) from products") == [(3,)]
    assert load("a.html", "--allow-withdrawal").code == load("a.html").code == 0
    assert rows("select count(shop) from products") == [(0,)]
    assert rows("select distinct old_value from ontoload_history where change = 'changed'") == [("North",)]


def test_snapshots_are_compared_with_the_latest_good_one(load, rows):
    save("goods.odl", SCHEMA.replace("key name", "key (shop, name)"))

    def day(label, html, *options):
        return load(save("a.html", html), "--snapshot", label, "--set", f"shop={label}", *options).code

    renamed = table(*RECORDS, header="Product|Price|Qx")
    assert day("mon", table(*RECORDS, header=STOCKED)) == 0
    assert [day("tue", "<h1>Back soon</h1>"), day("wed", "<h1>Back soon</h1>")] == [1, 1]
    assert rows(HEALTH) == [("failed", 3, None)]
    assert [day("thu", renamed), day("thu", renamed), day("fri", renamed)] == [1, 1, 1]
    assert rows(HEALTH) == [("degraded", 3, 3)]
    assert [day("sat", renamed, "--allow-withdrawal"), day("sun", renamed)] == [0, 0]
    assert rows(HEALTH) == [("ok", 3, 3)]


def test_an_archive_that_shrinks_is_refused_under_snapshots_too(load, status):
    assert load(archive("a.zip", one=many(3), two=many(20, 3)), "--snapshot", "mon").code == 0
    archive("a.zip", one=many(3))
    for label in ("tue", "tue", "wed"):
        ran = load("a.zip", "--snapshot", label)
        assert (ran.code, "20 of its 23 objects" in ran.err, status().code) == (1, True, 1)
    assert load("a.zip", "--snapshot", "wed", "--allow-withdrawal").code == 0
    assert (load("a.zip", "--snapshot", "thu").code, status().code) == (0, 0)


def test_a_degraded_page_that_later_snapshots_lack_raises_no_alarm(load, status):
    stocked, renamed = (table(*RECORDS, header=header) for header in (STOCKED, "Product|Price|Qx"))
    load(archive("a.zip", one=many(9), two=stocked), "--snapshot", "mon")
    assert load(archive("a.zip", one=many(9), two=renamed), "--snapshot", "tue").code == status().code == 1
    assert load(archive("a.zip", one=many(9)), "--snapshot", "wed").code == 0
    assert status()[:2] == (0, "sources: 2 ok\n")


def test_a_record_that_is_now_rejected_keeps_its_row(load, rows):
    required = "rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :price ; owl:minCardinality 1 ] ; rdfs:label"
    save("goods.ttl", ONTOLOGY.replace("rdfs:label", required, 1))
    load(save("a.html", table(*RECORDS, header=STOCKED)))
    for stock in (41, 42):
        assert load(save("a.html", table("Rope|ask us|11", f"Hook|1.20|{stock}", RECORDS[2], header=STOCKED))).code == 0
        assert rows(STOCKS) == [WHOLE[0], ("Hook", 1.2, stock), WHOLE[2]]
    load(save("a.html", table(*RECORDS[1:], header=STOCKED)))
    assert rows(STOCKS) == WHOLE[1:]


@pytest.mark.parametrize("end", ["<td>9", "<td>0.10</t", "<td>40</td></tr>"])
def test_a_page_that_is_cut_short_changes_nothing(load, rows, end):
    cells = "".join(f"<tr><td>{record.replace('|', '</td><td>')}</td></tr>" for record in RECORDS)
    whole = f"<html><body><table><tr><th>Product<th>Price<th>Stock{cells}</table><p>Thanks</p></body></html>"
    load(save("a.html", whole))
    ran = load(save("a.html", whole[: whole.index(end) + len(end)]))
    assert (ran.code, rows(STOCKS)) == (1, WHOLE)
    assert load(save("a.html", whole.partition("</p>")[0])).code == 0
    # That cut lost nothing, and does not make the next one usual.
    assert (load(save("a.html", whole[: whole.index(end) + len(end)])).code, rows(STOCKS)) == (1, WHOLE)


@pytest.mark.parametrize(("new", "changed"), [("moved/pages", False), ("moved/pages", True), ("site/saved", True)])
def test_a_folder_that_moves_is_the_same_sources(load, rows, workplace, new, changed):
    keyless()
    save("site/pages/a.html", many(4))
    archive("site/pages/b.zip", one=many(3, 10), two=many(3, 20))
    load("site/pages")
    Path(new).parent.mkdir(exist_ok=True)
    shutil.move("site/pages", new)
    if changed:
        save(f"{new}/a.html", many(5))
    assert load(new).code == 0
    assert rows("select count(*), max(id) from products") == [(10 + changed,) * 2]
    names = rows("select source from ontoload_health union select source from ontoload_history")
    assert {Path(name).parent for (name,) in names} == {workplace / new}
    assert load(save("site/pages/a.html", many(4))).code == 0
    assert rows("select count(*) from products") == [(14 + changed,)]


def test_another_page_under_the_name_of_a_deleted_one_is_a_new_source(load, rows):
    load(save("one/page.html", many(3)))
    shutil.rmtree("one")
    assert load(save("two/page.html", many(3, 10))).code == 0
    assert rows("select count(*) from products") == [(6,)]


def test_a_page_in_memory_that_comes_back_wins_again(db, prices):
    model = loader.read_model("goods.ttl", "goods.odl")
    outcomes = []
    for price in (1, 2, 1, 1):
        outcomes += loader.load(loader.Html(table(f"Rope|{price}", "Hook|5")), model, db).sources
        assert prices()["Rope"] == price
    assert outcomes == ["loaded", "loaded", "loaded", "unchanged"]


@pytest.mark.parametrize("first_price", [None, 2])
def test_a_slow_load_does_not_overwrite_a_later_reading(db, site, load, prices, first_price):
    """The later one may have found the page unchanged."""
    asked, go_on = threading.Event(), threading.Event()

    def slow_once(request):
        if not asked.is_set():
            asked.set()
            go_on.wait(120)
        return Reply(many(2))

    if first_price:
        load(site.route("/a", table(f"Rope|{first_price}", "Hook|5")))
    urls = site.route("/a", table("Rope|1", "Hook|5")), site.route("/b", slow_once)
    slow = start("load", *urls, *MODEL, "--db", db, "--delay", "0")
    asked.wait(120)
    site.route("/a", table("Rope|2", "Hook|5"))
    assert load(*urls).code == 0
    go_on.set()
    assert finish(slow).code == 0
    assert prices()["Rope"] == 2


def test_a_page_that_looks_unchanged_is_read_again_if_an_older_reading_came_between(db, prices):
    model = loader.read_model("goods.ttl", "goods.odl")
    loader.load(save("a.html", table("Rope|1", "Hook|5")), model, db)

    def sources():
        loader.load(save("a.html", table("Rope|2", "Hook|5")), model, db)
        yield save("a.html", table("Rope|1", "Hook|5"))

    assert +loader.load(sources(), model, db).sources == {"loaded": 1}
    assert prices()["Rope"] == 1


def test_a_users_row_and_foreign_key_fail_only_the_source_that_they_stop(load, rows):
    load(save("a.html", many(3)))
    rows("create table notes (product bigint references products (id))")
    rows("insert into notes values (3)")
    rows("insert into products (id, name) values (4, 'Mine')")
    ran = load(save("a.html", many(2)), save("b.html", many(2, 10)))
    assert (ran.code, ran.err.startswith("error: a.html: "), "notes" in ran.err) == (1, True, True)
    assert rows("select id, name from products where id > 2 order by id") == [
        (3, "Item 2"), (4, "Mine"), (5, "Item 10"), (6, "Item 11"),
    ]  # fmt: skip


def test_status_shows_deleted_files_and_sources_that_no_load_reaches(db, load, rows, status):
    load(*(save(f"pages/{name}.html", many(2)) for name in "ab"))
    Path("pages/b.html").unlink()
    load("pages")
    assert (status().code, [one["state"] for one in status("--json").lines]) == (1, ["ok", "unseen"])
    assert re.search(r"unseen +\S+b\.html: 2 records.*\n +its file has gone", status().out)
    ontoload("forget", "pages/b.html", "--db", db)
    rows("update ontoload_sources set seen_at = '2020-01-01T00:00:00+00:00'")
    assert "no load has reached it since 2020-01-01" in status().out
    assert status("--max-age", "99999").code == 0


@pytest.mark.parametrize("named", ["pages", "pages/*.html", "pages/a.zip"])
def test_a_name_that_holds_no_page_itself_recovers(load, status, named):
    assert (load(named).code, status().code) == (1, 1)
    save("pages/a.html", many(2))
    archive("pages/a.zip", one=many(2))
    assert (load(named).code, status().code) == (0, 0)


def test_the_daily_job_of_the_manual(db, workplace):
    save("ontoload.toml", f'ontology = "goods.ttl"\nschema = "goods.odl"\nrules = "rules"\ndb = "{db}"\n')
    Path("rules").mkdir()
    ontoload("load", save("prices.html", table("Rope|4.50", "Hook|1.20", "Nail|0.10")))
    ontoload("prune", "--before", "2999-01-01")
    records = "Rope|4.75", "Hook|1.20", "Nail|0.10", "Awl|3"
    pages = [table(*records), table(*records, header="Product|Yours for"), None]
    for html, block in zip(pages, blocks("loading.md", "console"), strict=True):
        if html:
            ontoload("load", save("prices.html", html))
        for command, expected in re.findall(r"\$ ontoload (.*)\n((?:[^$].*\n)*)", block):
            printed = ontoload(*shlex.split(command)).out.replace(str(workplace), "/srv/shop")
            assert re.sub(r"\d{4}-[\d: -]+ UTC", "2027-01-05 06:15 UTC", printed).startswith(expected)
