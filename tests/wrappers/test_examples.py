"""Files of examples, what is said of bad ones, and refining a wrapper by more."""

import json
from pathlib import Path
from unicodedata import normalize

import pytest

import loader
from loader import tools
from tests.commands import MODEL, ontoload, save, table
from tests.wrappers.pages import CARD, FIRST, GOODS, LAST, shop, values

RULES = ("--rules", "rules")


def teach_file(name, text):
    return ontoload("teach", "--examples", save(name, text), *MODEL, *RULES)


@pytest.mark.parametrize(
    "text",
    [
        "source,class,name,colour,stock\npage.html,Product,Deck Rope,red,12\n",
        "\ufeffsep=;\r\nClass;Source;table;Name;Colour;Stock;Price\r\n"
        '"Product";page.html;1;"Deck Rope";red;12;\r\n;;;;;;\r\n',
        json.dumps(
            [{"class": "Product", "source": "page.html", "table": "1", "values": FIRST | {"price": None}}], indent=2
        ),
    ],
    ids=["csv", "csv from a spreadsheet", "an indented array"],
)
def test_a_file_as_people_save_it_and_its_sources_from_its_own_folder(text, read):
    save("lessons/page.html", shop())
    assert teach_file("lessons/examples.txt", text).code == 0
    assert read(name="lessons/page.html") == values()


@pytest.mark.parametrize(("on_page", "in_file"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_accents_match_however_they_are_composed(teach, read, on_page, in_file):
    names = [normalize(on_page, name) for name in ("Cordón Añil", "Tow Line", "Jute Cord")]
    html = "".join(f"<li><i>“{name}”</i> <b>{stock}</b>" for stock, name in enumerate(names, 11))
    teach(html, {"name": normalize(in_file, names[0]), "stock": 11})
    assert [record["name"] for record in read()] == names


def test_one_file_teaches_several_sites(read, wrappers):
    other = shop(card="<p class=x><i>{2}</i> <u>{1}</u> <tt>{0}</tt></p>", site="dock.example/")
    pages = {save("a.html", shop()), save("b.html", other)}
    lines = [{"class": "Product", "source": page, "values": one} for page in pages for one in (FIRST, LAST)]
    assert teach_file("examples.jsonl", "\n".join(map(json.dumps, lines))).code == 0
    assert sorted(wrappers()) == ["dock-example-product", "quay-example-product"]
    assert read(name="a.html") == read(name="b.html") == values()


def test_an_example_that_is_not_on_its_page_is_named_and_the_others_are_kept(teach, read):
    ran = teach(shop(), FIRST, {"name": "Tow Lyne"}, LAST, code=1)
    assert "examples.jsonl:2: name 'Tow Lyne' is not on page.html; the nearest text there is 'Tow Line'" in ran.err
    assert read() == values()


def test_nothing_is_learnt_from_an_example_whose_name_is_not_there(teach, wrappers):
    ran = teach(shop(), FIRST | {"name": "Dek Rope"}, code=1)
    assert "'Deck Rope'" in ran.err and "No wrapper was learnt" in ran.out and wrappers() == {}


def test_an_example_that_lacks_what_its_class_requires_is_told_so(teach):
    ran = teach(shop(), {"colour": "red", "stock": 12}, code=1)
    assert "examples.jsonl:1: this example has no name, which Product requires" in ran.err


def test_a_value_of_another_record_is_not_made_every_record_s(teach, read):
    ran = teach(shop(), FIRST | {"stock": 140}, code=1)
    assert "examples.jsonl:1" in ran.err and "stock" in ran.err
    assert [one.get("stock") for one in read()] == [None] * 4


def test_a_page_that_is_gone_costs_only_its_own_examples(read):
    save("page.html", shop())
    lines = [{"class": "Product", "source": page, "values": FIRST} for page in ("gone.html", "page.html")]
    ran = teach_file("examples.jsonl", "\n".join(map(json.dumps, lines)))
    assert ran.code == 1 and "examples.jsonl:1" in ran.err and "gone.html" in ran.err
    assert read() == values()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            '{"class": "Product", "source": "page.html", "values": {"stok": 1}}',
            "no attribute 'stok'; did you mean stock?",
        ),
        ('{"class": "Prodcut", "source": "page.html", "values": {"stock": 1}}', "did you mean Product?"),
        ('{"class": "Product", "source": "page.html", "values": {"name": ["a", "b"]}}', "name holds one value"),
        ('{"class": "Product", "source": "page.html", "values": {"name": ["a", {}]}}', "name must be a value"),
        ('{"class": "Product", "values": {"stock": 1}}', "has no source"),
        ('{"class": "Product", "source": "page.html" "values": {}}', "not valid JSON"),
        ("{“class”: “Product”}", "curly quotes"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_written(line, message):
    save("page.html", shop())
    good = json.dumps({"class": "Product", "source": "page.html", "values": FIRST})
    ran = teach_file("examples.jsonl", f"{good}\n\n{line}\n")
    assert ran.code == 2 and "examples.jsonl:3: " in ran.err and message in ran.err
    assert not Path("rules").exists()


def test_examples_that_fit_two_texts_say_so(teach):
    card = '<p class="o"><b>{0}</b> <i class="in">{1}</i> <i class="out">{2}</i></p>'
    ran = teach(shop([("Rope", 2, 2), ("Line", 5, 9), ("Cord", 4, 4)], card), {"name": "Rope", "stock": 2})
    assert "'5'" in ran.out and "'9'" in ran.out and "would fit the examples too" in ran.out


def test_the_same_examples_again_are_no_success(teach, wrappers):
    teach(shop(), FIRST, LAST)
    before = wrappers()
    ran = teach(None, FIRST, LAST)
    assert "learnt" not in ran.out and "Nothing changed" in ran.out and wrappers() == before


def test_a_dry_run_shows_the_records_and_writes_nothing(teach):
    ran = teach(shop(), FIRST, LAST, arguments=["--dry-run"])
    assert "4 added" in ran.out and "Jute Cord" in ran.out and not Path("rules").exists()


def test_an_attribute_that_is_left_out_is_still_read(teach, read):
    page = table("Rope|4|a|12", "Line|5|b|3", "Cord|6|c|7", header="Product|Price|Regal|Da")
    teach(page, {"name": "Rope", "stock": 12})
    assert read()[1] == {"name": "Line", "price": 5, "stock": 3}


def test_a_corrected_line_of_output_corrects_its_like(teach, read):
    page = table("“Rope” (new)|4", "“Line” (old)|5", "“Cord” (new)|6")
    line = ontoload("extract", save("page.html", page), *MODEL).lines[0]
    line["values"]["name"] = "Rope"
    assert teach_file("examples.jsonl", json.dumps(line)).code == 0
    assert read() == [{"name": "Rope", "price": 4}, {"name": "Line", "price": 5}, {"name": "Cord", "price": 6}]


def test_more_examples_add_a_field_and_keep_what_was_written_by_hand(teach, read, wrappers):
    teach(shop(), {"name": "Deck Rope", "colour": "red"})
    [(name, text)] = wrappers().items()
    save(f"rules/wrappers/{name}.toml", f'# Ask before changing.\n{text}shop = {{ value = "Quay" }}  # ours\n')
    ran = teach(None, {"name": "Net Twine", "stock": 61})
    assert "+ stock = " in ran.out
    assert read() == [one | {"shop": "Quay"} for one in values()]
    assert "# Ask before changing." in wrappers()[name] and "# ours" in wrappers()[name]


def test_an_example_from_another_page_adds_a_second_way_to_a_value(teach, read, wrappers):
    teach(shop(), FIRST, LAST)
    goods = [("Hook", "gold", 8), ("Eye", "pink", 44)]
    sale = shop(goods, CARD.replace('<b class="count">{2}</b>', "<em>{2}</em>"), "quay.example/sale")
    teach(sale, values(goods)[0], name="sale.html")
    assert len(wrappers()) == 1
    assert (read(), read(name="sale.html")) == (values(), values(goods))


def test_records_in_another_layout_get_a_wrapper_of_their_own(teach, read, wrappers):
    more = "<ol><li>Hook (gold), 8</li><li>Eye (pink), 44</li><li>Link (teal), 19</li></ol>"
    teach(shop(after=more), FIRST, LAST)
    teach(None, {"name": "Hook", "colour": "gold", "stock": 8})
    assert len(wrappers()) == 2
    assert sorted(one["name"] for one in read()) == sorted([*(name for name, *_ in GOODS), "Hook", "Eye", "Link"])


def test_a_link_may_be_copied_from_the_browser(teach, read):
    page = shop(card='<p class="o"><a href="/p/{2}">{0}</a></p>')
    teach(page, {"name": "Deck Rope", "shop": "https://quay.example/p/12"})
    assert [one["shop"] for one in read()] == ["/p/12", "/p/3", "/p/140", "/p/61"]


def test_the_api_teaches_pages_in_memory():
    page = loader.Html(shop(), source="memory.html")
    examples = [tools.Example("Product", page, FIRST), tools.Example("Product", page, {"name": "Nothing Such"})]
    taught = tools.Repository("rules").teach(examples, ontology="goods.ttl", schema="goods.odl")
    assert [lesson.kind for lesson in taught.lessons] == ["model", "wrapper"]
    assert ["Nothing Such" in problem.message for problem in taught.problems] == [True]
    assert [found["values"] for found in loader.extract(page, loader.read_model(rules="rules"))] == values()
