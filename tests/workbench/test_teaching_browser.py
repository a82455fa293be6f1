"""Point and teach, in Chromium: from clicks to rows, and on to the command line."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.commands import MODEL, ONTOLOGY, SCHEMA, ontoload, save, table
from tests.workbench.pointing import picker, point, say, settled, shown, teach

SITE = "<!doctype html><link rel=canonical href=https://quay.example/{}><title>Quay</title>"


def press(within, name, role="button"):
    within.get_by_role(role, name=name, exact=True).click()


def objects(tab):
    return tab.get_by_role("table", name="Product objects").locator("tbody tr")


def texts(tab):
    settled(tab)
    return [row.locator("td").all_inner_texts()[1:] for row in objects(tab).all()]


def stall(name, **groups):
    """A list that says nothing of what its texts are."""
    body = "".join(
        f"<h3>{heading}</h3><ul>"
        + "".join(
            f'<li><a href="/p/{code}">{title}</a> / {stock} ~ <b>{price}</b></li>' for title, code, stock, price in own
        )
        + "</ul>"
        for heading, own in groups.items()
    )
    return save(f"{name}.html", SITE.format(name) + f"<nav><a href=/>Start</a> <a href=/we>Who we are</a></nav>{body}")


def single(name, title, price, stock):
    body = f"""<header>Quay chandlers, since 1987</header><div class=a><div class=t>{title}</div>
    <div class=x><span class=u>{price}</span> <span class=w>{price + 3}</span></div>
    <input type=hidden name=qty value={stock}></div><footer>Pier 4</footer>"""
    return save(f"{name}.html", SITE.format(name) + body)


def loaded(page, columns):
    assert ontoload("load", page, "--rules", "rules").code == 0
    found = ontoload("query", f"select {columns} from products order by id", "--format", "json").json
    return [tuple(row.values()) for row in found]


@pytest.fixture
def with_links():
    link = (
        ":page a owl:DatatypeProperty ; <https://ontoload.example/vocab#format> <https://ontoload.example/vocab#Url> ."
    )
    save("goods.ttl", ONTOLOGY + link)
    save("goods.odl", SCHEMA.replace("attribute string shop;  // concept: none", "attribute string page;"))


def test_a_list_with_no_labels_by_clicks_and_then_its_sister_from_the_command_line(tab, start, with_links):
    ochre = [("Deck Rope", "a1", 12, "4.50"), ("Tow Line", "a2", 3, "9.00")]
    page = stall("one", Ochre=ochre, Teal=[("Jute Cord", "b1", 140, "1.25"), ("Net Twine", "b2", 61, "2.00")])
    sister = stall(
        "two", Umber=[("Sail Tie", "c1", 7, "0.80"), ("Shock Cord", "c2", 25, "3.10"), ("Lead", "c3", 1, "5")]
    )
    tab.goto(start(page, sister).address)
    expect(tab.get_by_text("This page gives no objects")).to_be_visible()

    for text, attribute in [("Deck Rope", "name"), ("Deck Rope", "page"), ("4.50", "price"), ("Ochre", "colour")]:
        point(tab, text)
        say(tab, attribute)
    point(tab, "12", select=True)
    expect(picker(tab).locator("bdi")).to_have_text("12")
    say(tab, "stock")

    expect(objects(tab)).to_have_count(4)
    assert texts(tab)[2] == ["Jute Cord", "1.25", "140", "Teal", "/p/b1"]
    expect(shown(tab).locator("[data-ol-attribute=price]")).to_have_text(["4.50", "9.00", "1.25", "2.00"])
    expect(tab.get_by_role("region", name="Effects on other pages")).to_contain_text("3 added")
    press(tab, "Show them")
    expect(tab.get_by_role("table", name="Records that differ")).to_contain_text("Shock Cord")
    press(tab, "Close")

    assert not Path("rules").exists()
    press(tab, "Save")
    expect(tab.get_by_text("Saved to rules.")).to_be_visible()
    settled(tab)
    assert loaded(sister, "name, price, stock, colour, page")[:2] == [
        ("Sail Tie", 0.8, 7, "Umber", "/p/c1"), ("Shock Cord", 3.1, 25, "Umber", "/p/c2"),
    ]  # fmt: skip
    # The command learns the same from the examples that were kept.
    kept = Path("rules/wrappers/quay-example-product.examples.jsonl")
    assert ontoload("teach", "--examples", kept, *MODEL, "--rules", "other").code == 0
    wrappers = [next(Path(folder, "wrappers").glob("*.toml")).read_text() for folder in ("rules", "other")]
    assert wrappers[0] == wrappers[1]


def test_a_single_record_by_clicks_and_then_its_sister_from_the_command_line(tab, start):
    tab.goto(start(single("one", "Deck Rope", 14, 4711)).address)
    for text, attribute in [("Deck Rope", "name"), ("14", "price")]:
        point(tab, text)
        say(tab, attribute)
    teach(tab)
    expect(objects(tab)).to_have_count(1)

    tab.get_by_text("Values that the page does not show").click()
    press(tab, "qty: 4711")
    say(tab, "stock")
    teach(tab)
    expect(objects(tab)).to_contain_text(["4711"])
    expect(tab.get_by_role("button", name="1 unsaved change")).to_be_visible()
    press(tab, "Save")
    expect(tab.get_by_text("Saved to rules.")).to_be_visible()
    settled(tab)
    assert loaded(single("two", "Tow Line", 29, 815), "name, price, stock") == [("Tow Line", 29, 815)]


def test_a_click_on_a_wrong_value_refines_it_and_the_wrapper_can_be_edited(tab, start):
    prices = {"Deck Rope": "<i>4.50</i>", "Tow Line": "<i>9.00</i> <em>7.00</em>", "Jute Cord": "<i>1.25</i>"}
    cards = "".join(f"<div class=c><p>{name}</p><p>{price}</p></div>" for name, price in prices.items())
    tab.goto(start(save("a.html", SITE.format("a") + cards)).address)
    press(tab, "Point and teach", "tab")
    for text, attribute in [("Deck Rope", "name"), ("4.50", "price")]:
        point(tab, text)
        say(tab, attribute)
    teach(tab)
    expect(objects(tab)).to_have_count(3)

    point(tab, "7.00")
    say(tab, "price")
    expect(tab.get_by_role("region", name="Example 2")).to_contain_text("Tow Line")
    teach(tab)
    expect(objects(tab)).to_contain_text(["4.50", "7.00", "1.25"])

    tab.reload()
    expect(tab.get_by_role("region", name="Example 2")).to_contain_text("7.00")
    press(tab, "See the wrapper")
    editor = tab.get_by_label("The wrapper's text")
    text = editor.input_value()
    editor.fill(f"{text}\ncolour = 3")
    press(tab, "Apply")
    expect(tab.get_by_role("dialog").get_by_role("alert")).to_contain_text("colour")
    editor.fill(f'{text}\ncolour = {{ value = "buff" }}')
    press(tab, "Apply")
    expect(objects(tab)).to_contain_text(["buff"] * 3)


def test_a_correction_shows_what_it_removes_elsewhere_and_one_that_does_nothing_is_no_success(tab, start):
    pages = [save(f"{name}.html", SITE.format(name) + table(f"{name} Rope|1", f"{name} Hook|2")) for name in "ab"]
    tab.goto(start(*pages).address)
    tab.get_by_label("Concept of Price").select_option("")
    expect(tab.get_by_role("region", name="Effects on other pages")).to_contain_text("reach 1 of 1 other open page")
    expect(tab.locator(".toast")).to_contain_text("The page now gives")
    press(tab.get_by_role("banner"), "Undo")
    expect(tab.get_by_role("region", name="Effects on other pages")).to_be_hidden()

    expect(objects(tab)).to_have_count(2)
    tab.get_by_role("spinbutton", name="Header row").fill("0")
    press(tab, "Set the header row")
    expect(tab.locator(".toast")).to_contain_text("No value of this page changed")


def test_a_list_with_no_class_is_outlined_and_scrolled_to(tab, start):
    cards = "".join(f"<div><p>Price: {number}.50</p><p>Stock: {number}</p></div>" for number in range(1, 5))
    save("goods.odl", SCHEMA.replace("key name", "key colour"))
    page = save(
        "a.html", table("Rope|red", "Hook|blue", header="Product|Colour") + f"<hr style='margin:2000px 0'>{cards}"
    )
    tab.goto(start(page).address)
    settled(tab)
    tab.get_by_role("button", name="list-1").click()
    expect(shown(tab).locator("p[data-ol-chosen]").first).to_be_in_viewport()


def test_a_saved_cookie_banner_does_not_hide_the_page(tab, start):
    veil = "position:fixed;inset:0;z-index:9;background:#000"
    banner = f"<div style='{veil}'></div><div style='{veil};color:#fff'>We use cookies <button>Agree</button></div>"
    tab.goto(start(save("a.html", f"<body style='overflow:hidden'>{table('Rope|1', 'Hook|2')}{banner}")).address)
    point(tab, "Hook")
    expect(tab.get_by_role("region", name="Record")).to_contain_text("Hook")


def test_an_attribute_may_be_called_constructor(tab, start):
    schema = save("cars.odl", "class Car { attribute string name; attribute string constructor; };")
    page = save("cars.html", "<ul><li><b>Vega</b> <i>Lotus</i><li><b>Orion</b> <i>Brabham</i></ul>")
    tab.goto(start(page, ontology=[], schema=schema).address)
    point(tab, "Vega")
    say(tab, "name")
    expect(tab.get_by_role("region", name="Example 1")).to_contain_text("constructor–")
