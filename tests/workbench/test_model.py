"""The Model view and the project's files: nothing that a user has done is lost, and nothing is done unasked."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import loader
from tests.commands import ONTOLOGY, SCHEMA, save, table
from tests.workbench.test_browser import click

TREES = "<h1>Trees</h1>" + table("Rowan|RW-101|12", "Alder|AL-202|30", "Hazel|HZ-303|6", header="Name|Code|Height")
NO_MODEL = {"ontology": [], "schema": None}


def upload(bench, name, content):
    return bench.http.post("api/upload", params={"name": name}, content=content)


def test_quick_edits_build_on_each_other_and_a_harmful_key_is_flagged(tab, start):
    page = table("Lamp|7|red", "LAMP|9|blue", "Desk|40|", header="Product|Price|Colour")
    tab.goto(start(save("a.html", page)).address + "#model")
    expect(tab.locator(".caution")).to_contain_text("merges 2 records that disagree into 1 row")
    held = []
    tab.route("**/api/change", lambda route: held.append(route), times=1)
    tab.get_by_label("Name of Product.colour").fill("tint")
    tab.get_by_label("Product.colour is in the key").check()
    tab.get_by_label("Product.price is in the key").check()
    held[0].continue_()
    expect(tab.get_by_text("Merged by name, tint, price")).to_be_visible()
    expect(tab.locator(".caution")).to_have_text(
        "On the open pages, this key leaves out 1 record with a part of it missing."
    )


def test_a_typed_name_waits_through_a_change_on_disk_and_is_saved(tab, start):
    bench = start()
    tab.goto(bench.address + "#model")
    tab.get_by_label("Name of Product.stock").fill("le")
    save("goods.odl", SCHEMA.replace("attribute decimal price;", ""))
    expect(tab.get_by_label("Name of Product.price")).to_have_count(0)
    tab.keyboard.type("ft")
    assert bench.ask("state")["steps"] == []
    tab.keyboard.press("Control+s")
    expect(tab.get_by_text("Saved to goods.odl.")).to_be_visible()
    assert "long left;" in Path("goods.odl").read_text()

    tab.get_by_label("Name of Product.left").fill("no name")
    click(tab, "Save")
    expect(tab.get_by_text("is no name")).to_be_visible()
    expect(tab.get_by_label("Name of Product.left")).to_have_value("left")
    tab.get_by_label("Name of Product.left").fill("units")
    click(tab, "Save")
    expect(tab.get_by_text("Saved to goods.odl.")).to_be_visible()
    assert "long units;" in Path("goods.odl").read_text()


def test_an_edit_leaves_the_classes_where_they_are(tab, start):
    tab.goto(start(ontology=["hotels"], schema="hotels").address + "#model")
    tab.wait_for_function("() => document.querySelector('.diagram img')?.naturalWidth > 0")
    holds = tab.get_by_label("Cardinality of Hotel.stars")
    holds.scroll_into_view_if_needed()
    before = holds.bounding_box()["y"]
    with tab.expect_response("**/diagram.svg*"):
        holds.select_option("list")
    expect(tab.get_by_label("Hotel.stars is in the key")).to_be_disabled()
    tab.wait_for_function("() => document.querySelector('.diagram img').complete")
    assert holds.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_concepts_are_found_without_accents_and_a_shared_synonym_is_flagged(tab, start):
    save("goods.ttl", ONTOLOGY.replace('"stock"', '"stock", "Unités"'))
    tab.goto(start().address + "#model?tab=concepts")
    tab.get_by_label("Search concepts").fill("PRECO")
    expect(tab.get_by_text("Product.price")).to_be_visible()
    tab.get_by_label("Term", exact=True).fill("unites")
    expect(tab.locator(".adding")).to_contain_text("is also a synonym of Product.stock")
    click(tab, "Add")
    expect(tab.locator(".adding .warn")).to_have_count(0)
    expect(tab.locator(".concept .note.warn")).to_contain_text("is also a synonym of Product.stock")


def test_the_header_row_and_the_locale_show_what_they_are(tab, start):
    page = "<html lang=de><link rel=canonical href=https://shop.example/a>" + table("Lamp|7", "Desk|9")
    tab.goto(start(save("a.html", page.replace("<table>", "<table><tr><td colspan=2>Spring offers"))).address)
    expect(tab.get_by_label("Header row", exact=True)).to_have_value("1")
    expect(tab.get_by_label("Site locale", exact=True)).to_have_value("de")
    tab.get_by_label("Site locale", exact=True).fill("pt_BR")
    click(tab, "Set the site locale")
    expect(tab.get_by_role("region", name="Reading")).to_contain_text("It was taught.")
    expect(tab.get_by_label("Site locale", exact=True)).to_have_value("pt_BR")


def test_a_bad_upload_drops_no_other_and_is_not_kept(tab, start):
    contents = {"empty.html": b"", "a.html": TREES.encode(), "scan.pdf": b"%PDF-1.7\n\0\1\2", "b.html": b"<p>Closed"}
    tab.goto(start().address)
    click(tab, "Open pages…")
    files = [{"name": name, "mimeType": "text/html", "buffer": content} for name, content in contents.items()]
    tab.locator("input[type=file]").set_input_files(files)
    expect(tab.get_by_role("dialog").get_by_role("alert")).to_contain_text(["empty.html", "scan.pdf"])
    expect(tab.locator(".pages button")).to_have_text(["a.html", "b.html"])
    assert sorted(path.name for path in Path("uploads").iterdir()) == ["a.html", "b.html"]


def test_a_draft_and_the_open_uploads_are_found_after_a_restart(tab, start):
    bench = start(**NO_MODEL)
    upload(bench, "trees.html", TREES)
    bench.ask("close_page", page=upload(bench, "other.html", "<p>Closed").json()["page"])
    bench.finish("draft")
    bench.act("change", changes=[{"type": "AddTerm", "kind": "synonym", "concept": "height", "text": "Tall"}])
    bench.act("save")
    tab.goto(start(**NO_MODEL).address)
    expect(tab.locator(".pages button")).to_have_text(["trees.html"])
    click(tab, "Model", "link")
    expect(tab.locator("main header").first).to_contain_text(f"schema {Path('model/schema.odl')}")


def test_the_copy_of_a_bundled_schema_stands_in_for_that_schema_alone(start):
    bench = start(ontology=["hotels"], schema="hotels")
    bench.act("change", changes=[{"type": "Rename", "name": "Hotel", "member": "stars", "to": "rating"}])
    bench.act("save")
    again = start(ontology=["hotels"], schema="hotels")
    assert again.ask("model")["schema"] == [str(Path("model/hotels.odl"))]
    assert "rating" in again.ask("state")["classes"]["Hotel"]
    assert start().ask("model")["schema"] == ["goods.odl"]
    Path("model/hotels.odl").unlink()
    assert start(ontology=["hotels"], schema="hotels").ask("model")["bundled"]


def test_a_page_that_is_missing_or_empty_hides_no_other(start):
    save("site/a.html", "")
    save("site/b.html", table("Lamp|7", "Desk|9"))
    bench = start("gone.html", save("c.html", table("Rope|1", "Hook|2")))
    assert Path(bench.ask("open_page", location="site")["page"]).name == "b.html"
    Path("c.html").unlink()
    assert bench.ask("keys")["pages"] == 1
    bench.finish("load", dry_run=False)
    assert len(loader.query("select * from products", "ontoload.db")) == 2
    with pytest.raises(loader.SourceError):
        start("gone.html")
