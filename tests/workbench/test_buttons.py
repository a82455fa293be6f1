"""A button acts once, and on what it showed."""

import pytest
from playwright.sync_api import expect

from tests.commands import save, table


def refusal(bench, shown, correction):
    said = {"page": shown["name"], "digest": shown["digest"], "shown": shown["tables"], "changes": [correction]}
    response = bench.post("change", revision=bench.ask("state")["revision"], **said)
    assert response.status_code == 409
    return response.json()["error"]


@pytest.mark.parametrize(
    "correction",
    [
        {"type": "FieldIs", "table": "1", "field": "2", "attribute": None},
        {"type": "Discard", "table": "1", "record": 1},
    ],
)
def test_a_correction_of_a_page_that_has_changed_on_disk_is_refused(start, correction):
    bench = start(save("a.html", table("Lamp|7|Ann", "Desk|9|Bob", header="Product|Price|Owner")))
    shown = bench.ask("page", page=bench.pages[0])
    save("a.html", table("Vase|1|3|Cy", "Lamp|2|7|Ann", "Desk|3|9|Bob", header="Product|Stock|Price|Owner"))
    assert "a.html has changed since it was shown" in refusal(bench, shown, correction)
    said = {"revision": bench.ask("state")["revision"], "page": shown["name"], "changes": [correction]}
    assert bench.post("change", **said).status_code == 400
    assert bench.ask("state")["steps"] == []


def test_a_column_that_an_earlier_correction_has_moved_is_refused_and_one_that_stays_is_not(start):
    bench = start(save("a.html", table("Lamp|7|Ann|x1", "Desk|9|Bob|y2", header="Product|Price|Owner|Bin")))
    shown = bench.ask("page", page=bench.pages[0])
    for field in ("2", "3"):
        leave_out = {"type": "FieldIs", "table": "1", "field": field, "attribute": None}
        bench.act("change", page=shown["name"], shown=shown["tables"], changes=[leave_out])
    bench.act("change", page=shown["name"], changes=[{"type": "HeaderIs", "table": "1", "row": 1}])
    assert "“Bin” has moved" in refusal(bench, shown, leave_out)


def test_a_list_that_has_another_number_now_is_refused(start):
    def cards(kind, first, second, *names):
        items = (
            f"<li><h3>{name}</h3><p>{first}: {at + 3}</p><p>{second}: {at + 1}</p>" for at, name in enumerate(names)
        )
        return f"<h2>{kind}</h2><ul class={kind}>{''.join(items)}</ul>"

    page = cards("new", "Tarifa", "Quedan", "Lamp", "Desk", "Rug") + cards(
        "old", "Price", "Stock", "Vase", "Pan", "Cup"
    )
    bench = start(save("a.html", page))
    shown = bench.ask("page", page=bench.pages[0])
    assert "Vase" in str(next(one for one in shown["tables"] if one["number"] == "list-1"))
    terms = {"price": "Tarifa", "stock": "Quedan"}
    bench.act(
        "change", changes=[{"type": "AddTerm", "kind": "synonym", "concept": one, "text": terms[one]} for one in terms]
    )
    assert "that record has moved" in refusal(bench, shown, {"type": "Discard", "table": "list-1", "record": 1})


def test_a_double_click_or_a_held_key_makes_one_change(tab, start):
    bench = start(save("a.html", table("Lamp|7", "Desk|9", "Rug|4")))
    tab.goto(bench.address)
    discard, restore = (tab.get_by_role("button", name=f"{verb} table") for verb in ("Discard", "Restore"))
    discard.hover()
    tab.mouse.down()
    tab.mouse.up()
    restore.hover()  # the second click is slow enough to meet the button that undoes the first
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)
    expect(tab.locator("body")).to_have_attribute("aria-busy", "false")
    assert bench.ask("state")["steps"] == ["Discard table 1"]

    restore.evaluate("button => { button.click(); button.click(); }")
    expect(discard).to_be_visible()
    expect(tab.locator("body")).to_have_attribute("aria-busy", "false")
    assert len(bench.ask("state")["steps"]) == 2

    tab.get_by_role("button", name="Undo", exact=True).focus()
    tab.keyboard.down("Enter")
    expect(restore).to_be_visible()
    tab.get_by_role("button", name="Undo", exact=True).focus()
    tab.keyboard.down("Enter")
    tab.keyboard.up("Enter")
    expect(tab.locator("body")).to_have_attribute("aria-busy", "false")
    assert len(bench.ask("state")["steps"]) == 1
