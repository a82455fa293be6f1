"""What is learnt from one or two examples. The cases are in learning.toml."""

import tomllib
from pathlib import Path

import pytest

from tests.commands import save

CASES = tomllib.loads(Path(__file__).with_name("learning.toml").read_text(encoding="utf-8"))["case"]
SCHEMA = """class Product (extent products) {
    attribute string name; attribute string maker; attribute long stock; attribute decimal price; attribute date day;
    attribute string link; attribute list<string> tags;
};"""
MODEL = ("--schema", "things.odl")
HEAD = '<html lang=en><link rel=canonical href="https://quay.example/{}"><body>'


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, teach, read, wrappers):
    save("things.odl", SCHEMA)
    records = case["records"]
    teach(HEAD.format("a") + case["html"], *(records[at] for at in case.get("examples", [0, -1])), model=MODEL)
    [wrapper] = wrappers().values()
    assert read(model=MODEL) == records, wrapper
    assert [text for text in case.get("has", ()) if text not in wrapper] == [], wrapper
    if "other" in case:
        assert read(HEAD.format("b") + case["other"], name="other.html", model=MODEL) == case["other_records"], wrapper


@pytest.mark.parametrize("written", ["**Deck Rope**", "`Deck Rope`", "Deck *Rope*", "Deck Rope\0", "\u200bDeck Rope"])
def test_stray_signs_in_an_example_do_not_keep_the_pages_quotation_marks(written, teach, read):
    save("things.odl", SCHEMA)
    page = "<ul><li><i>“Deck Rope”</i> <b>11</b><li><i>“Tow Line”</i> <b>18</b><li><i>“Net”</i> <b>25</b></ul>"
    teach(HEAD.format("a") + page, {"name": written, "stock": 11}, {"name": "Net", "stock": 25}, model=MODEL)
    assert [record["name"] for record in read(model=MODEL)] == ["Deck Rope", "Tow Line", "Net"]
