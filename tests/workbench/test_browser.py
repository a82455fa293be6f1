"""The workbench as a user drives it, in Chromium."""

import json
from pathlib import Path

from playwright.sync_api import expect

import loader
from tests.commands import MODEL, SCHEMA, ontoload, save, table

ODD = "Art.|Tarifa|Obs."
OFFERS = "<link rel=canonical href=https://shop.example/offers><h1>Offers</h1>"


def click(within, name, role="button"):
    within.get_by_role(role, name=name, exact=True).click()


def shown(tab):
    return tab.frame_locator("iframe:not(.next)")


def objects(tab):
    return tab.get_by_role("table", name="Product objects").locator("tbody tr")


def test_from_an_unknown_page_to_a_values_cell_and_on_to_the_command_line(tab, start):
    page = save("monday.html", OFFERS + table("Kettle|19.90|new", "Lamp|7.50|", "Ghost|1.00|x", header=ODD))
    tab.goto(start().address)
    click(tab, "Open pages…")
    click(tab, "monday.html")
    expect(tab.get_by_text("This page gives no objects")).to_be_visible()

    tab.get_by_label("Concept of Art.").select_option("Product.name")
    expect(objects(tab)).to_have_text(["1Kettle", "1Lamp", "1Ghost"])
    tab.get_by_label("Concept of Tarifa").select_option("Product.price")
    expect(objects(tab)).to_have_text(["1Kettle19.90", "1Lamp7.50", "1Ghost1.00"])
    expect(shown(tab).locator("[data-ol-attribute=price]")).to_have_text(["19.90", "7.50", "1.00"])
    expect(tab.get_by_role("group", name="Tarifa")).to_contain_text("100%")

    shown(tab).get_by_text("Obs.").click()
    expect(tab.get_by_role("group", name="Obs.")).to_have_attribute("aria-current", "true")

    click(tab, "Discard table")
    expect(tab.get_by_text("This page gives no objects")).to_be_visible()
    click(tab, "Restore table")
    expect(objects(tab)).to_have_count(3)
    shown(tab).get_by_text("Lamp").click()
    click(tab, "Discard record 2")
    expect(objects(tab)).to_have_text(["1Kettle19.90", "1Ghost1.00"])
    tab.keyboard.press("Control+z")
    expect(objects(tab)).to_have_count(3)
    click(tab, "Records of 1", "tab")
    click(tab.get_by_role("table", name="Records"), "Discard record 3")
    expect(shown(tab).locator("[data-ol-discarded]").first).to_have_text("Ghost")
    click(tab, "Source", "tab")
    expect(tab.locator(".source")).to_contain_text("<h1>Offers</h1>")

    assert not Path("rules").exists()
    click(tab, "Save")
    expect(tab.get_by_text("Saved to rules.")).to_be_visible()

    tab.keyboard.press("4")
    click(tab, "Preview")
    expect(tab.get_by_role("table", name="Changes")).to_contain_text("products200")
    assert not Path("ontoload.db").exists()
    click(tab, "Load")
    click(tab, "products", "link")
    click(tab, "7.5")
    expect(shown(tab).locator("[data-ol-spot]")).to_have_text("7.50")
    expect(tab.get_by_text("The page is as it was loaded.")).to_be_visible()

    save(page, Path(page).read_text().replace("7.50", "8.50"))
    click(tab, "7.5")
    expect(tab.get_by_text("The value is no longer in its place.")).to_be_visible()
    expect(shown(tab).get_by_text("8.50")).to_be_visible()
    expect(shown(tab).locator("[data-ol-spot]")).to_have_count(0)
    Path(page).unlink()
    click(tab, "19.9")
    expect(tab.get_by_text("The page is gone")).to_be_visible()

    save("tuesday.html", OFFERS + table("Toaster|31.00|", "Ghost|2.00|x", header=ODD))
    assert ontoload("load", "tuesday.html", "--rules", "rules").code == 0
    assert ontoload("query", "select name, price from products order by 1", "--format", "csv").out.split() == [
        "name,price", "Kettle,19.9", "Lamp,7.5", "Toaster,31",
    ]  # fmt: skip


def test_with_synonyms_turned_off_an_unknown_label_is_learnt_for_its_page_alone(tab, start):
    page = "<title>Lamp</title><h1>Lamp</h1><p><b>Tarifa:</b> 7.50<p><b>Stock:</b> 3<p><b>Colour:</b> red"
    tab.goto(start(save("a.html", page)).address)
    tab.get_by_label("Also learn a corrected header").uncheck()
    tab.get_by_label("Concept of Tarifa").select_option("Product.price")
    expect(objects(tab)).to_contain_text("7.50")
    click(tab, "Save")
    expect(tab.get_by_text("Saved to rules.")).to_be_visible()
    tab.keyboard.press("4")
    expect(tab.get_by_role("button", name="Preview", exact=True)).to_be_visible()
    other = save("b.html", table("Desk|80|2", header="Product|Tarifa|Stock"))
    assert ["price" in one["values"] for one in ontoload("extract", "a.html", other, "--rules", "rules").lines] == [
        1,
        0,
    ]


def test_a_model_is_drafted_from_an_upload_then_edited_and_migrated(tab, start):
    rows = ("Rowan|RW-101|12", "Alder|AL-202|30", "Hazel|HZ-303|6")
    content = ("<h1>Trees</h1>" + table(*rows, header="Name|Code|Height")).encode()
    tab.goto(start(ontology=[], schema=None).address)
    expect(tab.get_by_text("Open a page to begin")).to_be_visible()
    tab.keyboard.press("o")
    tab.locator("input[type=file]").set_input_files({"name": "trees.html", "mimeType": "text/html", "buffer": content})
    click(tab, "Draft one from the open pages", "link")
    click(tab, "Draft from 1 page")
    expect(tab.get_by_label("Name of Tree.height")).to_be_visible()
    assert Path("uploads/trees.html").read_bytes() == content
    tab.keyboard.press("Escape")
    tab.wait_for_function("() => document.querySelector('.diagram img').naturalWidth > 0")
    click(tab, "Data", "link")
    click(tab, "Load")
    expect(tab.get_by_text("Loaded.")).to_be_visible()

    click(tab, "Model", "link")
    tab.get_by_label("Name of Tree.height").fill("metres")
    tab.keyboard.press("Enter")
    expect(tab.get_by_label("Cardinality of Tree.metres")).to_be_visible()
    tab.get_by_label("Name of Tree.code").fill("not a name")
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("is no name")).to_be_visible()
    expect(tab.get_by_label("Name of Tree.code")).to_have_value("code")
    tab.get_by_label("Cardinality of Tree.metres").select_option("list")
    click(tab, "ODL and SQL", "tab")
    expect(tab.get_by_role("region", name="SQL")).to_contain_text("trees_metres")
    click(tab, "Undo")
    expect(tab.get_by_role("region", name="SQL")).not_to_contain_text("trees_metres")

    click(tab, "Concepts", "tab")
    tab.get_by_label("Search concepts").fill("code")
    expect(tab.get_by_text("Tree.code")).to_be_visible()
    tab.get_by_label("Kind of term").select_option("pattern")
    tab.get_by_label("Term", exact=True).fill("[A-Z")
    expect(tab.get_by_role("group", name="Trial")).to_contain_text("no regular expression")
    tab.get_by_label("Term", exact=True).fill(r"[AH]\w-\d+")
    expect(tab.locator(".chip.good")).to_have_text(["✓ AL-202", "✓ HZ-303"])
    click(tab, "Add")
    expect(tab.locator(".terms")).to_contain_text(r"[AH]\w-\d+")

    assert "metres" not in Path("model/schema.odl").read_text()
    click(tab, "Data", "link")
    click(tab, "Save and load")
    click(tab, "Migrate and load")
    expect(tab.get_by_text("Loaded.")).to_be_visible()
    assert loader.query("select sum(metres) total from trees", "ontoload.db") == [{"total": 48}]
    with tab.expect_download() as download:
        click(tab, "↓ JSON Lines")
    assert json.loads(Path(download.value.path()).read_text().splitlines()[0])["values"]["metres"] == 12


def test_the_queue_leads_to_each_fix(tab, start):
    save("a.html", table("Steel Kettle|19.90|4", "Lamp|soon|2", "Desk|40|1", header="Product|Price|Units"))
    save("b.html", table("Steel-Kettle.|19.90|9", "Desk|45|3", header="Product|Price|Units"))
    bench = start("a.html", "b.html")
    bench.finish("load", dry_run=False)
    tab.goto(bench.address + "#review")
    queue = tab.get_by_role("list", name="Queue").get_by_role("listitem")
    expect(queue.locator(".badge")).to_have_text(["Unmatched", "Reject", "Duplicate", "Conflict"])
    click(queue.first, "It is stock")
    expect(queue.locator(".badge")).to_have_text(["Reject", "Duplicate", "Conflict"])
    queue.nth(1).get_by_role("button").first.click()
    expect(queue).to_have_count(2)
    queue.last.get_by_role("link", name="“45”").click()
    expect(shown(tab).locator("[data-ol-spot]")).to_have_text("45")
    expect(tab.get_by_role("region", name="Record")).to_contain_text("Desk")
    tab.go_back()
    click(queue.first, "Fix in the page", "link")
    expect(shown(tab).locator("[data-ol-spot]")).to_have_text("soon")


def test_a_page_runs_nothing_fetches_nothing_and_its_text_stays_text(tab, start, site):
    out, run = site.url("/seen"), "top.document.title='ran'"
    text = f'<img src={out} onerror="{run}">'
    escaped = text.replace("<", "&lt;")
    page = f"""<title>{escaped}</title><base href="{out}/"><meta http-equiv="refresh" content="0;url={out}">
        <link rel="stylesheet" href="{out}"><link rel="prefetch" href="{out}"><script src="{out}"></script>
        <style>@import "{out}"; body {{ background: u\\72l({out}) }} h1 {{ background: image-set("{out}" 1x) }}</style>
        <body onload="{run}" background="{out}"><script>{run}</script><h1>{escaped}</h1>
        {text}<img srcset="{out} 1x"><iframe src="{out}"></iframe><object data="{out}"></object>
        <svg onload="{run}"><image href="{out}"/></svg><video poster="{out}"></video>
        <a href="{out}" ping="{out}">away</a> <a href="javascript:{run}">script</a>
        <form action="{out}"><button>send</button></form>"""
    page += table(f"{escaped}|5|{escaped}", f"Lamp|{escaped}|x", "Desk|9|y", header=f"Product|Price|{escaped}")
    tab.goto(start(save("page.html", page)).address)
    expect(objects(tab).first).to_contain_text(text)
    expect(tab.get_by_role("heading", name=text)).to_be_visible()
    for link in ("away", "script"):
        shown(tab).get_by_text(link, exact=True).click()
    shown(tab).get_by_text("send").click(force=True)
    expect(shown(tab).locator("h1")).to_have_text(text)
    for view, step in (("Rejects", "tab"), ("Source", "tab"), ("Review", "link")):
        tab.get_by_role(step, name=view).click()
        expect(tab.locator("main")).to_contain_text(text)
    click(tab, "Data", "link")
    click(tab, "Load")
    click(tab, "products", "link")
    click(tab, text)
    expect(shown(tab).locator("[data-ol-spot]")).to_have_text(text)
    assert (tab.title(), tab.locator("main img").count()) == ("Data · ontoload workbench", 0)

    # Outside the app's frame too.
    tab.goto(tab.locator("iframe").evaluate("frame => frame.src"), wait_until="load")
    expect(tab.locator("h1")).to_have_text(text)
    assert (tab.title(), site.requests) == ("", [])


def test_an_editors_changes_are_picked_up_and_kept(tab, start):
    tab.goto(start().address + "#model")
    tab.get_by_label("Product.shop is in the key").check()
    expect(tab.get_by_text("Merged by name, shop")).to_be_visible()
    save("goods.odl", SCHEMA.replace("long stock;", "long stock"))
    expect(tab.get_by_role("alert")).to_contain_text("goods.odl:4")
    expect(tab.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    edited = SCHEMA.replace("    attribute long stock;\n", "    // no stock\n")
    save("goods.odl", edited)
    expect(tab.get_by_text("Merged by name, shop")).to_be_visible()
    expect(tab.get_by_label("Name of Product.stock")).to_have_count(0)
    tab.keyboard.press("Control+s")
    expect(tab.get_by_text("Saved to goods.odl.")).to_be_visible()
    assert Path("goods.odl").read_text() == edited.replace("key name", "key (name, shop)")


def test_ten_thousand_rows_are_paged_searched_queried_and_traced(tab, start):
    tab.goto(start(save("long.html", table(*(f"Item {at}|{at}.25" for at in range(10_000))))).address)
    expect(tab.get_by_text("1–100 of 10,000")).to_be_visible()
    expect(shown(tab).get_by_text("9,801 more rows")).to_be_attached()
    assert shown(tab).locator("tr").count() < 400
    click(tab, "Last rows")
    click(tab, "Item 9950")
    expect(shown(tab).locator("[data-ol-spot]")).to_be_in_viewport()
    expect(shown(tab).locator("[data-ol-spot]")).to_have_text("Item 9950")

    click(tab, "Data", "link")
    click(tab, "Load")
    click(tab, "products", "link")
    click(tab, "Next rows")
    expect(tab.get_by_text("101–200 of 10,000")).to_be_visible()
    tab.get_by_label("Search rows").fill("item 777")
    expect(tab.locator("tbody tr")).to_have_count(11)
    click(tab, "Item 7777")
    tab.keyboard.press("ArrowRight")
    tab.keyboard.press("Enter")
    expect(shown(tab).locator("[data-ol-spot]")).to_have_text("7777.25")

    click(tab.get_by_role("group", name="Data"), "SQL")
    tab.get_by_role("textbox", name="SQL").fill("delete from products")
    tab.keyboard.press("Control+Enter")
    expect(tab.locator("main").get_by_role("alert")).to_contain_text("only reads")
    tab.get_by_role("textbox", name="SQL").fill("select count(*) from products")
    click(tab, "Run")
    expect(tab.get_by_role("table", name="Result").locator("td")).to_have_text("10000")


def test_a_preview_tells_of_an_empty_page_and_of_a_set_that_is_left_out(tab, start):
    save("a.html", table("Rope|4.50", "Hook|1.20"))
    ontoload("load", "a.html", *MODEL, "--set", "shop=North")
    tab.goto(start("a.html", save("b.html", "<p>Closed today")).address + "#data")
    click(tab, "Preview")
    expect(tab.get_by_role("region", name="Outcome")).to_contain_text("No object came from b.html.")
    expect(tab.get_by_role("list", name="Warnings")).to_contain_text("its last load had a fixed value for shop")
