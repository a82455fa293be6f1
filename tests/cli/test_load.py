import io
import zipfile
from pathlib import Path

import pytest

from tests.commands import ENVIRONMENT, MODEL, SCHEMA, finish, ontoload, save, start, table
from tests.webserver import Reply

MANY = [f"Item {letter}|1" for letter in "ABCDEFGHIJKL"]


def archive(name, **members):
    with zipfile.ZipFile(name, "w") as packed:
        for member, text in members.items():
            packed.writestr(f"{member}.html", text)
    return name


def test_the_summary_and_its_json_agree(load, rows):
    save("a.html", table("Rope|4.50", "Chain|ask us", "Hook|1.20", "|2.00", "Total|5.70"))
    counts = load("a.html", "missing.html", "--json", "--dry-run").json
    ran = load("a.html", "missing.html")
    assert ran.code == 1
    assert counts["rows"] == {"seen": 6, "loaded": 3, "skipped": 2, "rejected": 1}
    assert counts["reasons"]["rows_skipped"] == {"header": 1, "total": 1}
    assert counts["failures"][0]["source"] == "missing.html"
    assert [line.split() for line in ran.out.splitlines()[1:4]] == [
        ["sources", "2", "1", "0", "1"],
        ["tables", "1", "1", "0"],
        ["rows", "6", "3", "2", "1"],
    ]
    assert "products: 3 added" in ran.out
    assert ran.err.startswith("error: missing.html: there is no such file")
    assert len(rows("select * from ontoload_rejects")) == 2
    assert rows("select outcome, loaded, failed from ontoload_runs") == [("partial", 1, 1)]


def test_what_makes_a_source_be_read_again(load):
    save("a.html", table("Rope|4.50", "Hook|1.20"))

    def is_read(*options):
        return load("a.html", "--json", *options).json["sources"]["loaded"] == 1

    assert [is_read(), is_read(), is_read("--jobs", "2"), is_read("--force")] == [True, False, False, True]
    for options in (["--locale", "en"], ["--set", "shop=North"], ["--priority", "1"], ["--snapshot", "monday"]):
        assert [is_read(*options), is_read(*options)] == [True, False]


def test_an_unchanged_source_imports_no_parser_or_matcher():
    ontoload("load", save("a.html", table("Rope|4.50", "Hook|1.20")), *MODEL)
    ran = finish(start("load", "a.html", *MODEL, env=ENVIRONMENT | {"PYTHONPROFILEIMPORTTIME": "1"}))
    assert "1 unchanged" in ran.out
    assert "loader.store" in ran.err
    assert [name for name in ("loader.match", "loader.page", "selectolax") if name in ran.err] == []


def test_an_unchanged_url_is_not_downloaded(site, load):
    url = site.route("/", Reply(table("Rope|4.50", "Hook|1.20"), headers={"ETag": '"1"'}))
    load(url)
    assert load(url, "--json").json["sources"]["unchanged"] == 1
    load(url, "--force")
    asked = [request.headers["If-None-Match"] for request in site.requests if request.path == "/"]
    assert asked == [None, '"1"', None]


def test_a_list_gives_each_source_its_settings(load, rows):
    save("shops/a.html", table("Rope|1.250", "Hook|2.500"))
    save("shops/b.html", table("Rope|9", "Nail|1"))
    save("shops/all.csv", "source,locale,priority,shop\na.html,pt_BR,1,North\nb.html,,,\n")
    ran = load("--from-list", "shops/all.csv", "--set", "shop=South")
    assert "conflicts: 2" in ran.out
    assert rows("select name, price, shop from products order by id") == [
        *(("Rope", 1250, "North"), ("Hook", 2500, "North"), ("Nail", 1, "South"))
    ]


def test_the_page_outranks_set(load, prices):
    load(save("a.html", table("Rope|4.50", "Hook|", "Nail|2")), "--set", "price=1")
    assert prices() == {"Rope": 4.5, "Hook": 1, "Nail": 2}


def test_winners_by_priority_then_run_then_name(load, prices):
    for name, price in zip("abcd", "1234", strict=True):
        save(f"{name}.html", table(f"Rope|{price}", "Hook|1"))
    winners = []
    for arguments in (["c.html", "b.html"], ["a.html"], ["c.html", "--force"], ["d.html", "--priority", "-1"]):
        load(*arguments)
        winners.append(prices()["Rope"])
    assert winners == [3, 1, 1, 1]


def test_a_dry_run_changes_nothing(load, rows, prices):
    load(save("a.html", table("Rope|1", "Hook|2", "Nail|3")))
    ran = load(save("a.html", table("Rope|9", "Hook|2", "Lamp|3")), "--dry-run")
    assert "products: 1 added, 1 changed, 1 withdrawn" in ran.out
    assert (prices(), len(rows("select * from ontoload_runs"))) == ({"Rope": 1, "Hook": 2, "Nail": 3}, 1)


def test_strict_refuses_rejects_and_contradictions_even_when_unchanged(load, prices):
    save("pages/good.html", table("Rope|1", "Hook|2"))
    save("pages/reject.html", table("Nail|1", "Lamp|2", "Chain|ask us"))
    save("pages/twice.html", table("Cable|1|S", "Cable|2|L", header="Product|Price|Size"))
    assert (load("pages", "--strict").code, prices()) == (1, {"Rope": 1, "Hook": 2})
    ran = load("pages")
    assert ran.code == 0
    assert "column 'Size'" in ran.err
    assert load("pages", "--strict", "--json").json["sources"]["failed"] == 2


def test_drift_is_a_warning(load):
    load(save("a.html", table("Rope|1|5", "Hook|2|6", header="Product|Price|Stock")))
    ran = load(save("a.html", table("Rope|1", "Hook|2")))
    assert ran.code == 0
    assert "no column gives Product.stock any more" in ran.err


def test_a_large_withdrawal_needs_its_flag(load, prices):
    load(save("a.html", table(*MANY)))
    ran = load(save("a.html", table(*MANY[:5])))
    assert (ran.code, len(prices())) == (1, 12)
    assert "--snapshot" in ran.err
    assert "--allow-withdrawal" in ran.err
    assert (load("a.html", "--allow-withdrawal").code, len(prices())) == (0, 5)


def test_a_member_that_leaves_an_archive_is_withdrawn(load, prices):
    a, b = table("Rope|1", "Hook|2"), table("Rope|3", "Nail|4")
    load(archive("site.zip", a=a, b=b))
    load("site.zip", "--snapshot", "kept", "--priority", "-1")
    assert "1 changed" in load(archive("site.zip", a=a), "--dry-run").out
    assert prices()["Rope"] == 3
    ran = load("site.zip")
    assert (ran.code, prices()) == (0, {"Rope": 1, "Hook": 2, "Nail": 4})
    assert "site.zip!b.html" in ran.err
    assert load("site.zip").err == ""


def test_an_archive_keeps_its_rows_when_it_is_damaged_or_loses_most(load, prices):
    load(archive("site.zip", a=table(*MANY), b=table("Rope|1", "Hook|2")))
    assert load(archive("site.zip", renamed=table(*MANY), b=table("Rope|1", "Hook|2"))).code == 0
    assert load(archive("site.zip", b=table("Rope|1", "Hook|2"))).code == 1
    Path("site.zip").write_bytes(Path("site.zip").read_bytes()[:-30])
    assert (load("site.zip", "--allow-withdrawal").code, len(prices())) == (1, 14)


def test_forget_takes_files_archives_and_folders(db, load, prices):
    for name in ("old/a", "old/deep/b", "older/c", "d"):
        save(f"{name}.html", table(f"Item {name[-1]}|1", "Rope|1"))
    load(".", archive("site.zip", e=table("Item e|1", "Rope|1")))
    Path("d.html").unlink()

    def left(*arguments):
        code = ontoload("forget", "--db", db, *arguments).code
        return code, "".join(sorted(name[-1] for name in prices() if name != "Rope"))

    assert left("") == left("old", "never.html") == (2, "abcde")
    assert left("old", "--dry-run") == (0, "abcde")
    assert [left("old/"), left("site.zip"), left("d.html")] == [(0, "cde"), (0, "cd"), (0, "c")]


def test_migrate_shows_its_plan_and_then_applies_it(db, load, rows):
    load(save("a.html", table("Rope|1|5", "Hook|2|6", header="Product|Price|Stock")))
    save("goods.odl", SCHEMA.replace("attribute long stock;", "").replace("products", "goods"))
    migrate = ("migrate", *MODEL, "--db", db, "--rename", "products=goods")
    plan = ontoload(*migrate)
    assert "ALTER TABLE" in plan.out
    assert plan.out.endswith("add --apply --allow-data-loss.\n")
    assert ontoload(*migrate, "--apply").code == 2
    assert rows("select sum(stock) from products") == [(11,)]
    assert ontoload(*migrate, "--apply", "--allow-data-loss").out.endswith("Done.\n")
    assert "No row changed" in load("a.html").out
    save("goods.odl", SCHEMA.replace("decimal price", "long price").replace("products", "goods"))
    ran = load("a.html")
    assert ran.code == 2
    assert "migrate" in ran.err


def test_db_schema_serves_every_command(postgres_db):
    place = ("--db", postgres_db, "--db-schema", "My Shop")
    assert ontoload("load", save("a.html", table("Rope|1", "Hook|2")), *MODEL, *place).code == 0
    assert ontoload("query", "select count(*) as n from products", "--format", "json", *place).json == [{"n": 2}]
    assert ontoload("query", "select * from products", "--db", postgres_db).code == 2
    assert "already fits" in ontoload("migrate", *MODEL, *place).out
    assert "2 withdrawn" in ontoload("forget", "a.html", *place).out


def test_standard_input_is_named_by_its_content(load, prices, monkeypatch):
    for page in (table("Rope|1", "Hook|2"), table("Nail|3", "Café|4")):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(page.encode())))
        assert load("-").code == 0
    assert list(prices()) == ["Rope", "Hook", "Nail", "Café"]


def test_nothing_matched_says_what_came_nearest():
    ran = ontoload("load", save("a.html", table("1|5", "2|6", header="Price|Stock")), *MODEL)
    assert ran.code == 0
    assert "What came nearest:\n  a.html, table 1" in ran.err


@pytest.mark.parametrize("name", ["provenance", "conflicts", "rejects_by_reason"])
def test_the_ready_queries(db, load, pytestconfig, name):
    load(save("a.html", table("Rope|1", "Hook|2", "Nail|ask us")), save("b.html", table("Rope|3", "Hook|2")))
    sql = (pytestconfig.rootpath / "sql" / "queries" / f"{name}.sql").read_text(encoding="utf-8")
    found = ontoload("query", "--db", db, "--format", "json", sql).json
    assert len(found) == {"provenance": 9, "conflicts": 2, "rejects_by_reason": 1}[name]


def test_a_set_that_is_left_out_is_warned_of(load, rows):
    save("a.html", table("Rope|4.50", "Hook|1.20"))
    load("a.html", "--set", "shop=North", "--set", "colour=red")
    assert load("a.html", "--set", "shop=South", "--set", "colour=red").err == ""
    save("a.html", table("Rope|4.50|blue", "Hook|1.20|blue", header="Product|Price|Colour"))
    (warning,) = load("a.html").err.splitlines()
    assert "a.html: its last load had --set shop" in warning
    assert rows("select distinct shop, colour from products") == [(None, "blue")]
    assert load("a.html", "--force").err == ""


def test_sources_that_give_nothing_among_others_are_named(load):
    archive("all.zip", good=table("Rope|4.50", "Hook|1.20"), **dict.fromkeys("abcd", "<p>Closed today"))
    line = "sources with no object: all.zip!a.html, all.zip!b.html, all.zip!c.html and 1 more"
    assert line in load("all.zip").out
    assert line in ontoload("extract", "all.zip", *MODEL).err
    assert load("all.zip", "--force", "--json").json["empty"]["sources"] == 4
    assert "no object" not in load(save("a.html", table("Rope|4.50", "Hook|1.20"))).out


def test_forget_says_that_snapshots_remain(db, load):
    load(save("a.html", table("Rope|4.50", "Hook|1.20")))
    assert "Leave out --snapshot" in ontoload("forget", "a.html", "--db", db, "--snapshot", "monday").err
    tried = ontoload("forget", "a.html", "--db", db, "--dry-run")
    assert (tried.out.startswith("would forget"), tried.err) == (True, "")
    load("a.html", "--snapshot", "monday")
    assert "snapshots of it remain" in ontoload("forget", "a.html", "--db", db).err


def test_one_member_of_an_archive_can_be_explained_and_taught():
    odd = table("Rope|4.50", "Hook|1.20", header="Thing|Asked")
    member = archive("all.zip", a=table("Nail|1", "Pin|2"), b=odd) + "!b.html"
    assert [page["source"] for page in ontoload("explain", member, *MODEL, "--json").lines] == [member]
    fields = ("--table", "1", "--field", "Thing=name", "--field", "Asked=price")
    assert ontoload("teach", member, *MODEL, "--rules", "rules", *fields).code == 0
    assert [one["values"]["name"] for one in ontoload("extract", member, "--rules", "rules").lines] == ["Rope", "Hook"]
    assert "the archive has no such page" in ontoload("tables", "all.zip!c.html").err
    assert "name its archive, all.zip" in ontoload("load", member, *MODEL).err


def test_a_source_given_in_the_wrong_way_gets_the_right_one():
    assert "give it with --from-list" in ontoload("load", save("all.csv", "source\na.html\n"), *MODEL).err
    assert "a web address starts with" in ontoload("load", "localhost:8000/a.html", *MODEL).err
    save("ontoload.toml", 'sources = ["a.html"]')
    assert "name that as from-list" in ontoload("load", *MODEL).err


@pytest.mark.parametrize(
    ("glob", "gone"),
    [
        ("*.html", "a"),
        ("*.zip", "e"),
        ("old/*.HTML", "b"),
        ("old/*.htm", "c"),
        ("old/**/*.html", "bd"),
        ("ol?", "bcdh"),
        ("*/?.html", "bfg"),
        ("*/", "bcdfgh"),
        ("[2]/*", "f"),
        ("{here}/o*/deep", "d"),
        ("*.php", ""),
    ],
)
def test_forget_matches_a_glob_against_stored_names(workplace, db, load, prices, glob, gone):
    files = ("a.html", "old/b.html", "old/c.htm", "old/deep/d.html", "[2]/f.html", "2/g.html", "old/.h.html")
    for name in files:
        save(name, table(f"Item {Path(name).stem[-1]}|1", "Rope|1"))
    load(*files, archive("site.zip", e=table("Item e|1", "Rope|1")))
    for name in (*files, "site.zip"):
        Path(name).unlink()
    ran = ontoload("forget", glob.format(here=workplace), "--db", db)
    assert {name[-1] for name in prices() if name != "Rope"} == set("abcdefgh") - set(gone)
    assert (ran.code, ran.out.count("forgot ")) == (0 if gone else 2, len(gone))
    assert ("no source that matches" in ran.err) == (not gone)


def test_a_loaded_name_is_no_glob_but_one_that_only_failed_is(db, load, prices):
    assert load("a*.html").code == 1
    load(save("a[1].html", table("Rope|1", "Hook|2")), save("a1.html", table("Nail|1", "Pin|2")))
    Path("a[1].html").unlink()
    ontoload("forget", "a[1].html", "--db", db)
    assert list(prices()) == ["Nail", "Pin"]
    ontoload("forget", "a*.html", "--db", db)
    assert prices() == {}


def test_a_glob_forgets_only_the_snapshot_that_is_named(db, load, prices):
    load(save("a.html", table("Rope|1", "Hook|2")), "--snapshot", "monday")
    load(save("b.html", table("Nail|1", "Pin|2")))
    assert "snapshots of it remain" in ontoload("forget", "*.html", "--db", db).err
    assert list(prices()) == ["Rope", "Hook"]
    assert ontoload("forget", "*.html", "--db", db, "--snapshot", "monday").code == 0
    assert prices() == {}
