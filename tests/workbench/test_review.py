"""The Review view's queue."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import loader
from loader import tools
from tests.commands import MODEL, ontoload, save, table
from tests.wrappers.pages import FIRST, GOODS, LAST, shop

REDESIGNED = "<article><p><em>{2}</em> in stock</p><h4>{0}</h4><p class=tone>{1}</p></article>"


def on(host, page):
    return f"<link rel=canonical href=https://{host}/list>{page}"


def goods(count, header="Product|Price|Left"):
    return table(*(f"Item {at}|{at}.50|{at + 2}" for at in range(count)), header=header)


def items(bench, dismissed=False):
    return [one for one in bench.finish("review")["items"] if one["dismissed"] == dismissed]


def outline(bench):
    return [(one["site"], one["kind"], one["title"], one["records"]) for one in items(bench)]


def press(bench, item, text):
    (fix,) = (one for one in item["fixes"] if one["text"] == text)
    page = {"page": fix["page"]["name"], "digest": fix["page"]["digest"], "shown": fix["page"]["tables"]}
    bench.act("change", changes=fix["changes"], header=fix["header"], **page)


def queue(tab):
    return tab.get_by_role("list", name="Queue").get_by_role("listitem")


def click(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def test_items_stand_by_site_with_most_records_at_stake_first(start):
    save("a1.html", on("a.example", goods(2)))
    save("a2.html", on("www.a.example", goods(3)))
    save("b.html", on("b.example", table(*(f"Lamp {at}|soon" for at in range(2)), *(f"Rug {at}|4" for at in range(5)))))
    save("c.html", on("c.example", goods(9, "Art.|Price|Stock")))
    save("d.html", on("d.example", "<p>Closed today"))
    bench = start(".")
    assert outline(bench) == [
        ("c.example", "near miss", "Art. | Price | Stock", 9),
        ("a.example", "column", "Left", 5),
        ("b.example", "reject", "price: not a number", 2),
        ("d.example", "empty", "The page gives no records", 0),
    ]
    miss, column, *_ = items(bench)
    press(bench, miss, "“Art.” is name")
    press(bench, column, "It is stock")
    assert [row[1:3] for row in outline(bench)] == [
        ("missing", "No record has stock"),
        ("reject", "price: not a number"),
        ("empty", "The page gives no records"),
    ]


def test_stray_labels_are_no_items_and_unused_columns_are_one(start):
    save("one.html", on("a.example", "<h1>Lamp</h1><dl><dt>Price<dd>4<dt>Stock<dd>3<dt>Call us<dd>Any day</dl>"))
    rows = ("Lamp|4|3|red|Ann|Acme Works", "Desk|9|1|blue|Bob|Oak Mill")
    save("list.html", on("b.example", table(*rows, header="Product|Price|Stock|Colour|Owner|Maker")))
    bench = start(".")
    assert outline(bench) == [("b.example", "unused", "Owner · Maker", 0)]
    press(bench, items(bench)[0], "Leave them out")
    assert (items(bench), bench.ask("state")["steps"]) == ([], ["Leave out “Owner”, “Maker” of table 1"])


def test_of_two_columns_that_fit_either_can_be_chosen(start):
    bench = start(save("a.html", table("Lamp|4|5", "Desk|8|9", header="Product|Net price|Gross price")))
    (warning,) = (one for one in items(bench) if one["title"] == "Two columns fit")
    press(bench, warning, "“Gross price” is price")
    assert items(bench) == []
    assert bench.ask("objects", page=bench.pages[0], name="Product")["rows"][0][1][0]["text"] == "5"


def test_a_dismissal_holds_for_its_site_or_template_after_a_restart(start):
    for name, page in {"a": on("a.example", goods(4)), "b": on("b.example", goods(3)), "c": goods(2)}.items():
        save(f"{name}.html", page)
    bench = start(".")
    first, _, last = items(bench)
    bench.ask("dismiss", items=[first, last], dismissed=True)
    save("a2.html", on("a.example", goods(7)))
    save("0.html", goods(5))
    again = start(".")
    assert [one["site"] for one in items(again)] == ["b.example"]
    assert [one["site"] for one in items(again, dismissed=True)] == ["a.example", "0.html and 1 like it"]
    again.ask("dismiss", items=items(again, dismissed=True), dismissed=False)
    assert len(items(bench)) == 3


@pytest.mark.parametrize("content", ["[[item", "item = 3", "[[item]]\nkind = 'column'"])
def test_a_file_of_dismissals_with_a_fault_is_named_and_not_replaced(start, content):
    save("dismissed.toml", content)
    refused = start().post("dismiss", items=[{"kind": "guess", "about": "x", "where": ["a"]}], dismissed=True)
    assert refused.json()["error"].startswith("dismissed.toml: ")
    assert Path("dismissed.toml").read_text() == content


def test_drift_is_told_before_a_load_and_after_one_from_the_command_line(start, db):
    load = ("load", *MODEL, "--db", db, "a.html", "b.html")
    for name in "ab":
        save(f"{name}.html", on("a.example", goods(3, "Product|Price|Stock")))
    assert ontoload(*load).code == 0
    save("a.html", on("a.example", goods(3)))
    bench = start("a.html", db=db)
    assert outline(bench)[0] == ("a.example", "drift", "No record has stock any more", 3)
    assert ontoload(*load).code == 1

    bench = start(db=db)
    degraded = items(bench)[0]
    assert (degraded["kind"], degraded["title"]) == ("degraded", "No record has stock any more")
    bench.ask("dismiss", items=[degraded], dismissed=True)
    save("b.html", on("a.example", goods(3)))
    assert ontoload(*load).code == 1
    other = items(bench)[0]
    assert (other["kind"], other["where"]) == ("degraded", ["b.html"])

    press(bench, other, "“Left” is stock")
    (mended,) = items(bench)
    assert [one["text"] for one in mended["fixes"] if mended["kind"] == "degraded"] == ["Load it under Data"]
    bench.act("save")
    assert ontoload(*load, "--rules", "rules").code == 0
    assert bench.finish("review")["items"] == []


def test_a_source_that_has_only_ever_failed_is_listed(start, site):
    url = site.url("/missing")
    assert ontoload("load", url, *MODEL, "--delay", "0", "--retries", "0").code == 1
    asked = len(site.requests)
    (failed,) = items(start())
    assert (failed["kind"], "404" in failed["message"], len(site.requests)) == ("failed", True, asked)


def taught_and_redesigned(today, others=()):
    save("page.html", shop())
    examples = [tools.Example("Product", "page.html", one) for one in (FIRST, LAST)]
    tools.Repository("rules").teach(examples, ontology="goods.ttl", schema="goods.odl")
    assert ontoload("load", "page.html", *others, "--rules", "rules").code == 0
    save("page.html", shop(today, REDESIGNED).replace("main>", "section>"))
    assert ontoload("load", "page.html", "--rules", "rules").code == 1


def test_a_wrapper_is_repaired_with_a_button(tab, start):
    taught_and_redesigned([*GOODS, ("Oak Oar", "brown", 9)])
    before = next(Path("rules/wrappers").glob("*.toml")).read_text()
    tab.goto(start().address + "#review")
    expect(queue(tab).first).to_contain_text("The wrapper no longer fits")
    assert "--" not in queue(tab).first.inner_text()
    click(tab, "Repair the wrapper")
    expect(queue(tab)).to_contain_text(["The page reads well now"])
    assert next(Path("rules/wrappers").glob("*.toml")).read_text() == before
    click(tab, "Load it under Data")
    click(tab, "Save and load")
    expect(tab.get_by_text("Loaded.")).to_be_visible()
    assert loader.query("select count(*) n from products", "ontoload.db") == [{"n": 5}]
    tab.get_by_role("link", name="Review", exact=True).click()
    expect(tab.get_by_text("Nothing to review")).to_be_visible()


def test_a_repair_that_fails_says_so_and_is_no_change(start):
    taught_and_redesigned([(f"Thing {at}", "pink", 900 + at) for at in range(4)])
    bench = start()
    changes = [{"type": "Repair", "pages": items(bench)[0]["pages"]}]
    refused = bench.post("change", revision=bench.ask("state")["revision"], changes=changes)
    assert "cannot be relearnt" in refused.json()["error"]
    assert bench.ask("state")["steps"] == []


def test_a_repair_reads_no_page_outside_the_project(start, tmp_path_factory):
    outside = save(str(tmp_path_factory.mktemp("elsewhere") / "old.html"), shop(site="quay.example/old"))
    taught_and_redesigned(GOODS, [outside])
    bench = start()
    answer = bench.act("change", changes=[{"type": "Repair", "pages": items(bench)[0]["pages"]}])
    bench.act("save")
    assert "old.html" not in json.dumps(answer)
    assert [one.kind for one in tools.Repository("rules").lessons()].count("wrapper") == 1


def test_the_queue_is_emptied_by_clicks_that_each_settle_what_they_showed(tab, start):
    header = "Product|Price|Owner"
    save("a.html", on("a.example", table("Lamp|4|Ann", "Desk|9|Bob", "Rug|2|Cy", header=header)))
    save("b.html", on("b.example", goods(2)))
    save("c.html", on("c.example", "<p>Closed today"))
    bench = start(".")
    tab.goto(bench.address + "#review")
    expect(queue(tab)).to_contain_text(["Owner", "Left", "gives no records"])

    rows = ("Lamp|4|3|Ann", "Desk|9|1|Bob", "Rug|2|5|Cy")
    save("a.html", on("a.example", table(*rows, header="Product|Price|Stock|Owner")))
    click(queue(tab).first, "Leave it out")
    expect(tab.get_by_role("status")).to_contain_text("a.html has changed since it was shown")
    expect(tab.locator("body")).to_have_attribute("aria-busy", "false")
    assert bench.ask("state")["steps"] == []

    queue(tab).first.get_by_role("button", name="Leave it out").dblclick()
    expect(queue(tab)).to_contain_text(["Left", "gives no records"])
    expect(tab.locator("body")).to_have_attribute("aria-busy", "false")
    assert bench.ask("state")["steps"] == ["“Owner” of table 1 is nothing"]

    queue(tab).first.get_by_role("button", name="Dismiss").hover()
    for count in (1, 2):
        tab.mouse.down(click_count=count)
        tab.mouse.up(click_count=count)
        expect(queue(tab)).to_have_count(1)
    expect(tab.locator("body")).to_have_attribute("aria-busy", "false")
    click(queue(tab), "Dismiss")
    expect(tab.get_by_text("Nothing to review")).to_be_visible()

    tab.reload()
    tab.get_by_role("tab", name="Dismissed").click()
    click(queue(tab).first, "Restore")
    tab.get_by_role("tab", name="All").click()
    expect(queue(tab)).to_contain_text(["Left"])


def test_a_figure_that_reads_two_ways_is_settled_by_the_sites_locale(tab, start):
    bench = start(save("a.html", on("a.example", table("Lamp|1.250", "Desk|2.500"))))
    tab.goto(bench.address + "#review")
    expect(queue(tab)).to_contain_text(["set the site's locale to say which"])
    tab.get_by_label("Site locale").fill("pt_BR")
    click(tab, "Set the site's locale")
    expect(tab.get_by_text("Nothing to review")).to_be_visible()
    assert bench.ask("objects", page=bench.pages[0], name="Product")["rows"][0][1][0]["text"] == "1250"


def test_a_button_of_a_further_block_corrects_that_block(start):
    further = "<tr><th>Product<th>Price<th>Left<tr><td>Rug<td>2<td>7<tr><td>Pan<td>3<td>8</table>"
    page = table("Lamp|4|red", "Desk|9|blue", header="Product|Price|Colour").replace("</table>", further)
    bench = start(save("a.html", page))
    (item,) = items(bench)
    press(bench, item, "It is stock")
    bench.act("save")
    found = [one["values"] for one in ontoload("extract", "a.html", "--rules", "rules").lines]
    assert [one.get("colour") or one["stock"] for one in found] == ["red", "blue", 7, 8]


def test_a_nameless_part_is_no_item_merely_because_an_attribute_is_left(start):
    card = "<li><h3>{0}</h3><p>Price: {1}</p><p>Stock: 3</p><p class=note>{2}</p>"
    offers = (("Lamp", 4, "Ships on Monday"), ("Desk", 9, "Ask in the shop"), ("Rug", 2, "Sold as seen"))
    page = save("a.html", f"<ul>{''.join(card.format(*one) for one in offers)}</ul>")
    (suggestion,) = tools.suggest(page, loader.read_model("goods.ttl", "goods.odl"))
    assert (suggestion.likely[0][0], items(start(page))) == ("colour", [])
