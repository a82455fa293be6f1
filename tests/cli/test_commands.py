"""The commands that need no database, the settings file, and bad input."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest
import rdflib

from tests.commands import MODEL, ONTOLOGY, SCHEMA, ontoload, save, table


@pytest.fixture(autouse=True)
def page(workplace):
    save("a.html", "<h1>Ropes</h1>" + table("Rope|4.50", "Café|1.20"))


def test_extract_in_each_format():
    def printed(name):
        return ontoload("extract", "a.html", *MODEL, "--format", name)

    first = {"class": "Product", "source": "a.html", "table": "1", "values": {"name": "Rope", "price": 4.5}}
    assert ontoload("extract", "a.html", *MODEL).lines[0] == first
    assert [row["name"] for row in csv.DictReader(printed("csv").out.splitlines())] == ["Rope", "Café"]
    assert [name.text for name in ElementTree.fromstring(printed("xml").out).iter("name")] == ["Rope", "Café"]
    graph = rdflib.Graph().parse(data=printed("turtle").out, format="turtle")
    assert set(map(str, graph.objects(predicate=rdflib.URIRef("urn:goods#name")))) == {"Rope", "Café"}
    assert not Path("ontoload.db").exists()


def test_extract_warns_of_rejects_and_strict_leaves_their_source_out():
    save("b.html", table("Nail|1", "Hook|2", "Chain|ask us"))
    loose, strict = (ontoload("extract", "a.html", "b.html", *MODEL, *more) for more in ([], ["--strict"]))
    assert [(ran.code, len(ran.lines)) for ran in (loose, strict)] == [(0, 5), (1, 2)]
    assert "rejected 'ask us'" in loose.err


def test_tables_and_explain():
    assert "titles: Ropes" in ontoload("tables", "a.html").out
    assert ontoload("tables", "a.html", "--json").json["tables"][0]["headers"] == ["Product", "Price"]
    assert "column 1 'Price': price" in ontoload("explain", "a.html", *MODEL).out
    (explained,) = ontoload("explain", "a.html", *MODEL, "--json").json["tables"]
    assert (explained["number"], explained["class"]) == ("1", "Product")
    assert [(column["index"], column["attribute"]) for column in explained["columns"]] == [(0, "name"), (1, "price")]


def test_check():
    assert "urn:goods#price" in ontoload("check", *MODEL).out
    assert "CREATE TABLE" in ontoload("check", *MODEL, "--ddl").out


@pytest.mark.parametrize("command", [("load", *MODEL), ("extract", *MODEL), ("explain", *MODEL), ("tables",)])
def test_a_bad_source_fails_alone(command):
    Path("picture.html").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    ran = ontoload(*command, "picture.html", save("empty.html", ""), "a.htm", "a.html")
    assert ran.code == 1
    assert sorted(line.split(": ")[1] for line in ran.err.splitlines()) == ["a.htm", "empty.html", "picture.html"]
    assert "Rope" in ran.out or "2 added" in ran.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--ontology", "broken.ttl"], "broken.ttl:2"),
        (["--ontology", "pattern.ttl"], "pattern"),
        (["--ontology", "absent.ttl"], "absent.ttl"),
        (["--schema", "broken.odl"], "broken.odl:3"),
        (["--schema", "unmapped.odl"], "price"),
        (["--set", "prize=1"], "cannot set 'prize'"),
        (["--set", "price=cheap"], "cannot set price"),
        (["--set", "shop="], "ATTRIBUTE=VALUE"),
        (["--snapshot", ""], "--snapshot"),
        (["--priority", "9" * 30], "--priority"),
        (["--locale", "klingon"], "klingon"),
        (["--encoding", "utf-99"], "utf-99"),
        (["--jobs", "0"], "--jobs"),
        (["--max-size", "nan"], "--max-size"),
        (["--follow", "--max-pages", "0"], "--max-pages"),
        (["--from-list", "absent.csv"], "absent.csv"),
        (["--from-list", "unknown.csv"], "a.html: cannot set 'owner'"),
        (["--db", "absent/x.db"], "does not exist"),
        (["--db", "postgresql://ann:hunter2@/shop?host=/{here}"], "cannot connect"),
        (["--db", "mysql://ann:hunter2@/shop"], "only SQLite and PostgreSQL"),
        (["--bd=postgresql://ann:hunter2@/shop"], "--bd"),
        (["--bd=postgresql://ann:hunter2 hunter2@/shop", "--jobs=x"], "--jobs"),
        (["--header", "Authorization hunter2"], "--header"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_bad_input_gets_one_message_and_nothing_runs(workplace, arguments, words):
    save("broken.ttl", "@prefix : <urn:x#> .\n:a :b :c :d .")
    save("pattern.ttl", ONTOLOGY + ':name <https://ontoload.example/vocab#pattern> "(" .')
    save("broken.odl", SCHEMA.replace("decimal price;", "decimal price price;"))
    save("unmapped.odl", SCHEMA.replace("price", "prize"))
    save("unknown.csv", "source,owner\na.html,new")
    ran = ontoload("load", "a.html", *MODEL, *(one.format(here=workplace) for one in arguments))
    assert (ran.code, ran.out, ran.err.count("error: ")) == (2, "", 1)
    assert words in ran.err
    assert "hunter2" not in ran.err
    assert not Path("ontoload.db").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "commands:"),
        (["lode"], "invalid choice"),
        (["load", "a.html"], "give --schema"),
        (["load", *MODEL], "name a source"),
        (["query", "select 1"], "no such database"),
        (["forget", "a.html"], "no such database"),
        (["migrate", *MODEL], "no such database"),
    ],
)
def test_usage(arguments, words):
    ran = ontoload(*arguments)
    assert ran.code == 2
    assert words in ran.err


def test_page_text_cannot_drive_the_terminal():
    save("b.html", table("Ro\x1b[2Jpe|1", "Hook|2", "Nail|\x1b]0;x\x07"))
    commands = [("tables", "b.html"), *((name, "b.html", *MODEL) for name in ("explain", "extract", "load"))]
    printed = [ontoload(*command) for command in (*commands, ("query", "select * from ontoload_provenance"))]
    assert [ran.code for ran in printed] == [0] * 5
    assert not any("\x1b" in ran.out + ran.err for ran in printed)


def test_repeated_warnings_are_counted():
    save("b.html", table(*(f"Item {number}|{number if number > 7 else 'ask us'}" for number in range(30))))
    assert "3 more of the kind 'reject'" in ontoload("extract", "b.html", *MODEL).err
    assert ontoload("extract", "b.html", *MODEL, "--verbose").err.count("rejected 'ask us'") == 8


SETTINGS = """
ontology = "goods.ttl"
schema = "goods.odl"
db = "shop.db"
from-list = "usual.txt"
format = "json"
set = { shop = "North", colour = "red" }

[load]
snapshot = 2027-01-04
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_settings_file_gives_defaults(encoding):
    Path("ontoload.toml").write_text(SETTINGS, encoding=encoding, newline="\r\n")
    save("usual.txt", "a.html")
    assert ontoload("load", "--set", "shop=South").code == 0
    sql = "select distinct shop, colour, snapshot from products, ontoload_sources"
    assert ontoload("query", sql).json == [{"shop": "South", "colour": "red", "snapshot": "2027-01-04"}]
    assert Path("shop.db").exists()
    assert {line["source"] for line in ontoload("extract", save("b.html", table("Nail|1", "Hook|2"))).lines} == {
        "b.html"
    }


def test_an_array_in_the_settings_gives_a_collection_its_members():
    save("goods.odl", SCHEMA.replace("string colour", "set<string> colour"))
    save("ontoload.toml", 'set.colour = ["red, dark", "black/white", 7]\nset.Product.shop = 1.10')
    values = ontoload("extract", save("a.html", table("Rope|1", "Hook|2")), *MODEL).lines[0]["values"]
    assert (set(values["colour"]), values["shop"]) == ({"red, dark", "black/white", "7"}, "1.10")
    save("ontoload.toml", 'set.shop = ["North", "South"]')
    assert "it holds one value" in ontoload("extract", "a.html", *MODEL).err


def test_a_lists_remarks_set_nothing_unless_an_attribute_has_their_name():
    save("a.html", table("Rope|1", "Hook|2"))
    arguments = ("extract", "--from-list", save("l.csv", "source,Notes,# owner,shop\na.html,ask Ann,Bob,North"), *MODEL)
    assert ontoload(*arguments).lines[0]["values"]["shop"] == "North"
    save("goods.odl", SCHEMA.replace("};", "attribute string notes;  // concept: none\n};"))
    assert ontoload(*arguments).lines[0]["values"]["notes"] == "ask Ann"
    save("l.csv", "source,shopp\na.html,North")
    assert 'start its header with "#"' in ontoload(*arguments).err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("shema = 'x'", "did you mean 'schema'"),
        ("jobs = 'two'", "jobs must be a whole number"),
        ("set.shop = ''", "set.shop is empty"),
        ("ontology = ''", "ontology is empty"),
        ("delay = '1'", "with no quotes"),
        ("```toml\ndelay = 1\n```", "Markdown"),
        ("delay =\u00a01", "no-break"),
        ("db = “a.db”", "straight quotes"),
        ("set.price = 1.250", "reads two ways"),
        ("set.shop = [['a']]", "must be texts or numbers"),
        ("strict = 'no'", "strict must be true or false"),
        ("[load]\nformat = 'csv'", "no option 'format'"),
        ('db = "C:\\Users\\x.db"', "single quotes"),
        ("db = postgresql://ann:hunter2@/shop", "line 1"),
    ],
)
def test_a_bad_settings_file(text, words):
    save("ontoload.toml", text)
    ran = ontoload("load", "a.html", *MODEL)
    assert ran.code == 2
    assert ran.err.startswith("error: ontoload.toml: ")
    assert words in ran.err
    assert "hunter2" not in ran.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_piped_query_is_read_however_it_was_saved(monkeypatch, encoding):
    assert ontoload("load", save("a.html", table("Café|4", "Tea|2")), *MODEL).code == 0
    sql = "select price\r\nfrom products where name = 'Café'"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(sql.encode(encoding))))
    assert ontoload("query", "-", "--format", "json").json == [{"price": 4}]


@pytest.mark.parametrize("command", [("check",), ("load", "a.html"), ("teach", "--rules", "r", "--add-synonym", "a=b")])
@pytest.mark.parametrize("schema", ["goods.ttl", "goods.odl"])
def test_a_schema_given_as_the_ontology_looks_swapped(command, schema):
    save("goods.odl", f"// Goods\n/* for\n sale */\n{SCHEMA}")
    ran = ontoload(*command, "--ontology", "goods.odl", "--schema", schema)
    assert (ran.code, "--ontology and --schema look swapped" in ran.err) == (2, True)


@pytest.mark.parametrize("syntax", ["turtle", "nt", "xml", "json-ld"])
def test_an_ontology_given_as_the_schema_looks_swapped(syntax):
    save("model", rdflib.Graph().parse(data=ONTOLOGY, format="turtle").serialize(format=syntax))
    assert "model: this is an ontology" in ontoload("check", "--ontology", "goods.ttl", "--schema", "model").err


@pytest.mark.parametrize("name", ["out.csv", "out.JSON", "out.xlsx", "out.html", "sqlite:///out.ttl"])
def test_no_database_is_created_under_the_name_of_another_format(name):
    ran = ontoload("load", "a.html", *MODEL, "--db", name)
    assert (ran.code, list(Path().glob("out*"))) == (2, [])
    assert "`ontoload extract --format`" in ran.err


def test_a_database_that_exists_is_used_whatever_its_name():
    ontoload("load", "a.html", *MODEL, "--db", "out.db")
    Path("out.db").rename("out.csv")
    assert "1 unchanged" in ontoload("load", "a.html", *MODEL, "--db", "out.csv").out
