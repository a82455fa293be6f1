"""What the views do, with no browser."""

import threading
import zipfile
from pathlib import Path

import loader
from loader.tools import AddTerm, ModelFiles, Repository
from loader.workbench.jobs import Jobs
from tests.commands import MODEL, SCHEMA, ontoload, save, table

HOTELS = {"ontology": ["hotels"], "schema": "hotels"}
EXAMPLES = Path(__file__).parents[2] / "examples"


def test_every_stored_value_of_the_demo_leads_to_its_place(start, db):
    bench = start(str(EXAMPLES / "hotels"), db=db, **HOTELS)
    assert bench.ask("tables") == {"tables": []}
    bench.finish("load", dry_run=False)
    hotels = bench.ask("rows", table="hotels", order="name", descending=True, search="HOTEL")
    assert [row[1] for row in hotels["rows"]] == ["Hotel Ponte Serena", "Hotel Faro Viejo", "Hotel Brisa Mansa"]
    assert "La Paloma" in hotels["labels"]["city_id"].values()
    owner, item = bench.ask("rows", table="hotels_amenities")["rows"][0]
    value = {"table": "hotels_amenities", "row": int(owner), "column": "value"}
    found = [(value, one) for one in bench.ask("origins", **value, item=item)["origins"]]
    assert {one["value"] for _, one in found} == {item}
    for column in ("name", "address", "city_id"):
        for row in hotels["rows"]:
            value = {"table": "hotels", "row": int(row[0]), "column": column}
            found += [(value, one) for one in bench.ask("origins", **value)["origins"]]
    assert len(found) > 10
    for value, one in found:
        said = {name: one[name] for name in ("page", "snapshot", "spot")}
        standing = bench.ask("standing", **value, **said)
        assert standing == {"state": "same", "record": "same", "spot": one["spot"], "found": True}
    assert bench.post("export_table", table="regions", format="csv", search="rocha").text.endswith(",Rocha\n")


def test_urls_and_archives_are_stored_as_the_command_stores_them(start, site):
    url = site.route("/prices", table("Lamp|7"))
    with zipfile.ZipFile("pages.zip", "w") as archive:
        archive.writestr("a.html", table("Desk|40"))
        archive.writestr("b.html", table("Chair|soon", "Stool|5"))
    bench = start("pages.zip")
    assert "404" in bench.post("open_page", location=site.url("/missing")).text
    assert bench.ask("open_page", location=url) == {"page": url}
    assert bench.ask("findings", page=bench.pages[0])["objects"] == {"Product": 1}
    assert [one.rpartition("!")[2] for one in bench.pages] == ["a.html", "b.html", url]
    fetched = len(site.requests)
    (reject,) = bench.finish("review")["items"]
    assert (reject["places"][0]["page"], len(site.requests)) == (bench.pages[1], fetched)
    bench.finish("load", dry_run=False)
    assert ontoload("load", "pages.zip", url, *MODEL, "--json", "--delay", "0").json["sources"]["unchanged"] == 3
    member = bench.pages[1]
    assert start().ask("page", page=member)["is_open"] is False
    bench.ask("close_page", page=member)
    assert bench.pages == [url]


def test_a_bundled_schema_is_edited_as_a_copy(start):
    bundled = ModelFiles("hotels", "hotels").odl
    bench = start(**HOTELS)
    bench.act("change", changes=[{"type": "Rename", "name": "Hotel", "to": "Lodge"}])
    bench.act("change", changes=[{"type": "AddTerm", "kind": "value", "concept": "Lodge.city", "text": "Aguas Dulces"}])
    assert [one["name"] for one in bench.ask("concepts", search="aguas d")["concepts"]] == ["Lodge.city", "City"]
    assert bench.act("save") == {"places": ["rules", str(Path("model/hotels.odl"))]}
    assert ModelFiles("hotels", "hotels").odl == bundled
    assert "Lodge" in loader.read_model("hotels", "model/hotels.odl").entities
    assert list(loader.read_model(rules="rules").entities) == ["Region", "City", "Lodge"]


def test_a_schema_alone_is_taught_edited_and_saved(start):
    bench = start(ontology=[])
    bench.act("change", changes=[{"type": "AddTerm", "kind": "synonym", "concept": "price", "text": "Tarifa"}])
    bench.act("change", changes=[{"type": "Rename", "name": "Product", "member": "price", "to": "cost"}])
    bench.act("change", changes=[{"type": "Rename", "name": "Product", "to": "Item"}])
    assert bench.ask("model")["ontology"] == []
    assert [one["name"] for one in bench.ask("concepts", search="tarifa")["concepts"]] == ["Item.cost"]
    bench.act("save")
    page = save("a.html", table("Lamp|7", "Desk|9", header="Product|Tarifa"))
    assert [one["values"]["cost"] for one in loader.extract(page, loader.read_model(rules="rules"))] == [7, 9]


def test_a_repository_alone_gives_the_model_and_forgets_a_lesson(start):
    Repository("rules").teach(AddTerm("synonym", "price", "Tarifa"), ontology="goods.ttl", schema="goods.odl")
    bench = start(ontology=[], schema=None)
    (lesson,) = bench.ask("model")["lessons"]
    bench.act("forget", lesson=lesson["id"])
    bench.act("change", changes=[{"type": "CardinalityIs", "name": "Product", "member": "colour", "collection": "set"}])
    assert bench.post("load", dry_run=False).status_code == 409
    bench.act("save")
    assert [one.kind for one in Repository("rules").lessons()] == ["model"]
    assert loader.read_model(rules="rules").entities["Product"].members["colour"].collection == "set"

    Repository("rules").teach([], ontology="hotels", schema="hotels")
    assert not bench.ask("model")["editable"]
    bench.ask("open_page", location=save("a.html", table("Lamp|7", "Desk|9")))
    bench.act("change", page=bench.pages[0], changes=[{"type": "Discard", "table": "1", "record": 1}])
    bench.act("save")
    assert [one["values"]["name"] for one in loader.extract("a.html", loader.read_model(rules="rules"))] == ["Desk"]


def test_a_change_that_an_editor_has_overtaken_is_dropped_aloud(start):
    bench = start()
    bench.act("change", changes=[{"type": "Rename", "name": "Product", "member": "stock", "to": "left"}])
    save("goods.odl", SCHEMA.replace("attribute long stock;", ""))
    state = bench.ask("state")
    assert (state["steps"], "“Rename Product.stock to left” no longer applies" in state["news"]) == ([], True)
    save("goods.ttl", Path("goods.ttl").read_text().replace('"preço"', '"preço", "Tarifa"'))
    assert [one["name"] for one in bench.ask("concepts", search="tarifa")["concepts"]] == ["Product.price"]


def test_a_postgresql_schema_is_browsed_apart_from_the_others(start, postgres_db):
    bench = start(save("a.html", table("100% o'clock|7", "Desk|9")), db=postgres_db, db_schema="Shop")
    assert bench.ask("tables") == {"tables": []}
    bench.finish("load", dry_run=False)
    assert [row[1] for row in bench.ask("rows", table="products", search="% O'")["rows"]] == ["100% o'clock"]
    assert len(bench.ask("rows", table="ontoload_provenance")["rows"]) == 4
    assert start(db=postgres_db).ask("tables") == {"tables": []}


def test_an_unknown_label_of_a_single_record_is_taught(start):
    bench = start(save("a.html", "<title>Lamp</title><h1>Lamp</h1><p><b>Tarifa:</b> 7.50<p><b>Left:</b> 3"))
    (page,) = bench.pages
    assert [one["label"] for one in bench.ask("page", page=page)["labels"]] == ["Tarifa", "Left"]
    for label, attribute in (("Tarifa", "Product.price"), ("Left", "Product.stock")):
        bench.act(
            "change", page=page, changes=[{"type": "FieldIs", "table": "page", "field": label, "attribute": attribute}]
        )
    (row,) = bench.ask("objects", page=page, name="Product")["rows"]
    assert [cell[0]["text"] for cell in row] == ["Lamp", "7.50", "3"]


def test_a_job_tells_its_progress_and_can_be_stopped():
    reached, go_on = threading.Event(), threading.Event()

    def work(job):
        for number in job.through("Loading", range(5)):
            if number == 2:
                reached.set()
                go_on.wait()

    job = Jobs().start(work, writes=True)
    reached.wait()
    assert (job.as_json()["done"], job.as_json()["total"]) == (2, 5)
    job.stopping.set()
    go_on.set()
    job.over.wait()
    assert (job.done, job.error[:8]) == (3, "Stopped.")
