"""The repository's files: kept models, listing and removing, faults, and the released format."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from loader.rules.folder import RuleFolder
from loader.rules.rule_files import read_rules
from loader.taught import FieldSignature, Layout, RecordRule
from loader.tools import AddTerm, Discard, FieldIs, LocaleIs, Repository, SameObject
from tests.commands import MODEL, ONTOLOGY, SCHEMA, ontoload, save, table
from tests.wrappers.pages import GOODS, shop, values

PAGE = "<link rel=canonical href=https://shop.example/>" + table("Lamp|1.250|12", "Gift|1|1", header="Art.|Tag|Left")
LESSONS = [
    FieldIs("1", "Art.", "name", here_only=True),
    FieldIs("1", 1, "price"),
    Discard("1", record="Gift"),
    LocaleIs("de_DE"),
    SameObject("Product", ["Lamp"], ["Desk lamp"]),
    AddTerm("value", "colour", "Sea green"),
]
HOTEL = table("Sol|Calle 1|4|Rocha", header="Hotel|Address|Stars|City")

RULES = Repository("rules")
FORMAT_1 = Path(__file__).parent / "format-1"
EVERY_KEY = """
class = "Product"
concept = "urn:goods#Product"
shape = "cross"
action = "discard"
taught_on = "a.html, table 2"
title = ["bars"]
needs = "title"
titles = ["Bars of Rocha"]
rows = 7
header = "taught"
untidy = true
locale = "de_DE"
[[field]]
header = "Size"
role = "axis"
kind = "text"
marks = ["word box"]
length = 5
samples = ["A box"]
attribute = "colour"
concept = "urn:goods#colour"
[[record]]
has = ["Lamp"]
action = "class"
class = "Gift"
concept = "urn:goods#Gift"
under = ["name"]
"""


def files(folder="rules"):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def taught():
    return RULES.teach(LESSONS, source=save("a.html", PAGE), ontology="goods.ttl", schema="goods.odl")


def test_the_users_files_are_untouched_and_no_path_is_kept(taught, workplace):
    assert (Path("goods.ttl").read_text(), Path("goods.odl").read_text()) == (ONTOLOGY, SCHEMA)
    assert not any(workplace.name.encode() in content for content in files().values())


def test_teaching_again_changes_no_byte(taught):
    before = files()
    RULES.teach(LESSONS, source="a.html", ontology="goods.ttl", schema="goods.odl")
    assert files() == before


def test_every_lesson_can_be_listed_and_removed(taught, read):
    listed = RULES.lessons()
    assert sorted(listed) == sorted(taught.lessons)
    assert [one.kind for one in listed] == ["model", "layout", "term", "term", "site", "same"]
    assert read(PAGE).values == [{"name": "Desk lamp", "price": 1250}]
    ran = ontoload("teach", "--rules", "rules", "--remove", listed[-1].id, "--remove", "site-shop.exampel")
    assert ran.code == 2 and "did you mean site-shop.example?" in ran.err and RULES.lessons() == listed
    assert ontoload("teach", "--rules", "rules", *(f"--remove={one.id}" for one in listed[1:])).code == 0
    assert RULES.lessons() == listed[:1] and read(PAGE).values == []
    RULES.remove(listed[0].id)
    assert "keeps no model" in ontoload("extract", "a.html", "--rules", "rules").err


def test_a_repository_of_format_1_opens_whole(read):
    shutil.copytree(FORMAT_1, "rules")
    assert [one.kind for one in RULES.lessons()] == ["model", "layout", "term", "term", "site", "same"]
    assert read(f"<h2>Sea green</h2>{PAGE}").values == [{"name": "Desk lamp", "price": 1250, "colour": "Sea green"}]
    assert read(table("Sofa|3", header="Product|Tag")).values == [{"name": "Sofa", "price": 3}]


def test_format_1_becomes_format_2_at_its_first_write_and_no_sooner(read):
    shutil.copytree(FORMAT_1, "rules")
    before = read(PAGE).values
    RULES.teach(AddTerm("synonym", "price", "Tag"))
    RULES.preview(AddTerm("synonym", "price", "Cost"), over="taught.html")
    assert files().items() >= files(FORMAT_1).items()
    RULES.teach(AddTerm("synonym", "price", "Cost"))
    assert "format = 2" in Path("rules/repository.toml").read_text() and read(PAGE).values == before


def test_a_repository_of_format_2_opens_whole(read):
    shutil.copytree(FORMAT_1.with_name("format-2"), "rules")
    assert [one.kind for one in RULES.lessons()] == ["model", *["layout"] * 4, "wrapper", "term"]
    assert read(shop(GOODS[1:], site=""), name="more offers.html").values == values(GOODS[1:])
    goods = table("Lamp|4|5|red", "Gift|1|1|red", "Gift|1|1|red", "Box|2|2|red", header="Product|Tag|Stock|Colour")
    goods = goods.replace("<table>", "<h2>Goods</h2><table>")
    rivals = "<h2>Rivals</h2>" + table("Tea|2", "Jam|3")
    own, other = (
        f"<link rel=canonical href=https://{site}.example/goods>{goods}{rivals}" for site in ("shop", "other")
    )
    assert read(own).values == [{"name": "Lamp", "price": 4}, {"name": "Gift", "price": 1}]
    assert read(other).values[:3] == [{"name": "Lamp", "stock": 5}, *[{"name": "Gift", "stock": 1}] * 2]
    assert [one["name"] for one in read(other).values[3:]] == ["Tea", "Jam"]
    hidden = table("Sofa|9") + table("Bed|7|red", header="Product|Price|Colour").replace("<table>", "<table hidden>")
    assert [len(read(hidden, name=name).values) for name in ("hidden.html", "moved.html")] == [2, 2]
    assert len(read(hidden.replace("Bed", "Cot"), name="other.html").values) == 1
    assert read(table("Ad|1|x", header="Product|Price|Advert"), name="adverts.html").values == []


def test_a_folder_with_only_wrappers_is_a_repository():
    Path("rules/wrappers").mkdir(parents=True)
    assert len(ontoload("extract", save("a.html", table("Lamp|4")), *MODEL, "--rules", "rules").lines) == 1
    assert RULES.lessons() == [] and not Path("rules/repository.toml").exists()


def test_every_key_of_a_format_1_rule_keeps_its_meaning():
    shutil.copytree(FORMAT_1, "rules")
    save("rules/layouts/all.toml", EVERY_KEY)
    layout = read_rules(RuleFolder(Path("rules"))).layouts[0]
    assert layout == Layout(
        "all", "Product", "urn:goods#Product", "cross",
        (FieldSignature("Size", "axis", "text", ("word box",), 5, ("A box",), "colour", "urn:goods#colour"),),
        "discard", "a.html, table 2", ("bars",), "title", ("Bars of Rocha",), 7, "taught", True, "de_DE",
        (RecordRule(("Lamp",), "class", "Gift", "urn:goods#Gift", ("name",)),),
    )  # fmt: skip


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them_give_the_same(taught, read, encoding):
    before = RULES.lessons()
    for name, content in files().items():
        Path("rules", name).write_bytes(content.decode().replace("\n", "\r\n").encode(encoding))
    save("rules/layouts/._junk.toml", "\0")
    assert RULES.lessons() == before
    assert read(PAGE).values == [{"name": "Desk lamp", "price": 1250}]


def test_a_users_own_lines_in_an_overlay_stay(taught, read):
    (overlay,) = RULES.overlays("goods.ttl")
    overlay.write_text(overlay.read_text() + '<urn:goods#stock>\n  skos:altLabel "Left" .')
    RULES.teach(AddTerm("synonym", "colour", "hue"))
    RULES.remove([one.id for one in RULES.lessons() if "colour" in one.text])
    assert read(PAGE).values[0]["stock"] == 12


def test_a_term_that_was_commented_out_can_be_taught_again(taught, read):
    (overlay,) = RULES.overlays("goods.ttl")
    overlay.write_text(overlay.read_text().replace("<urn:goods#price>", "# <urn:goods#price>"))
    RULES.teach(AddTerm("synonym", "price", "Tag"))
    assert read(table("Sofa|3", header="Product|Tag")).values == [{"name": "Sofa", "price": 3}]


def test_notes_are_not_lost_beside_json(taught):
    ran = ontoload("teach", "a.html", "--rules", "rules", "--table", "1", "--field", "Left=stock", "--json")
    assert ran.lines[0]["kind"] == "layout" and "The page now gives 1 object " in ran.err


@pytest.mark.parametrize(
    ("pattern", "old", "new", "message"),
    [
        ("repository.toml", "format = 2", "format = 3", "has format 3, and this version knows only 2"),
        ("layouts/*", 'shape = "rows"', "shape = rows", "not valid TOML"),
        ("layouts/*", 'shape = "rows"', "", "lacks 'shape'"),
        ("layouts/*", 'shape = "rows"', 'shape = "row"', "shape must be 'rows' or 'columns'"),
        ("layouts/*", "attribute =", "atribute =", "field 1 has 'atribute', which is none of header,"),
        (
            "layouts/*",
            'action = "discard"',
            'action = "drop"',
            "record 1: action must be 'discard' or 'keep' or 'class'",
        ),
        ("layouts/*", "length = 4", 'length = "4"', "length must be a whole number"),
        ("sites.toml", "de_DE", "xx_YY", "xx_YY"),
        ("keys.toml", '"Desk lamp",', '"Desk", "lamp",', "no longer fits the schema"),
        ("models/*/model.toml", '"goods.odl"', '"../../../goods.odl"', "only files that stand beside it"),
        ("overlay/*", '"Tag" .', '"Tag .', "overlay"),
    ],
)
def test_a_faulty_file_is_named_and_nothing_runs(taught, pattern, old, new, message):
    (path,) = Path("rules").glob(pattern)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    before = files()
    for command in (("load", "a.html"), ("teach", "--add-synonym", "price=cost")):
        ran = ontoload(*command, "--rules", "rules")
        assert ran.code == 2 and message in ran.err
    assert files() == before and not Path("ontoload.db").exists()


@pytest.mark.parametrize(
    ("folder", "message"), [("nowhere", "no such rule repository"), (".", "is no rule repository")]
)
def test_a_folder_that_is_no_repository_is_refused(folder, message):
    assert message in ontoload("extract", save("a.html", PAGE), *MODEL, "--rules", folder).err


def test_lessons_taught_at_once_are_all_kept(taught):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: RULES.teach(AddTerm("synonym", "price", word)), "abcd"))
    assert sum("synonym of Product.price" in one.text for one in RULES.lessons()) == 5


class TestKeptModels:
    def test_a_copy_outlives_its_files_and_their_imports(self, teach, read):
        save(
            "more.ttl",
            "<urn:more> a <http://www.w3.org/2002/07/owl#Ontology> ."
            '<urn:goods#price> <http://www.w3.org/2000/01/rdf-schema#label> "tag" .',
        )
        save("goods.ttl", ONTOLOGY + "<urn:goods> a owl:Ontology ; owl:imports <urn:more> .")
        teach(None)
        for name in ("more.ttl", "goods.ttl", "goods.odl"):
            Path(name).unlink()
        found = read(table("Lamp|4", header="Product|Tag"))
        assert (found.values, found.err) == ([{"name": "Lamp", "price": 4}], "")

    def test_an_edited_model_replaces_its_copy(self, teach, read):
        teach(None)
        save("goods.odl", SCHEMA.replace("attribute decimal price;", "attribute string price;"))
        teach(None)
        assert len(RULES.lessons()) == 1 and read(table("Lamp|4")).values[0]["price"] == "4"

    def test_check_takes_a_kept_model(self, teach):
        teach(None)
        assert "CREATE TABLE products" in ontoload("check", "--rules", "rules", "--ddl").out.replace('"', "")
        teach(None, model=("--ontology", "hotels", "--schema", "hotels"))
        assert "name one with --model" in ontoload("check", "--rules", "rules").err
        assert "Hotel" in ontoload("check", "--rules", "rules", "--model", "hotels").out
        for command in ("check", "teach"):
            assert "no --ontology" in ontoload(command, *MODEL, "--rules", "rules", "--model", "hotels").err

    def test_each_page_finds_its_model(self, teach, read, db, rows):
        teach(PAGE, "--table", "1", "--field", "0=name", "--field", "Left=stock", "--here-only")
        for name in ("hotels", "branches"):
            teach(None, model=("--ontology", name, "--schema", name))
        assert read(PAGE).classes == ["Product", "Product"]
        assert read(HOTEL).classes[0] == "Hotel"
        assert "Hotel" not in read(HOTEL, "--model", "goods").classes
        ran = ontoload(
            "load", save("a.html", PAGE), save("b.html", HOTEL), "--rules", "rules", "--db", db, "--set", "shop=Acme"
        )
        assert ran.code == 0
        assert rows("select name, stock, shop from products order by id") == [("Lamp", 12, "Acme"), ("Gift", 1, "Acme")]
        assert rows("select h.name, c.name from hotels h join cities c on c.id = h.city_id") == [("Sol", "Rocha")]
        assert "but this fits hotels" in read(PAGE + HOTEL).err

    def test_namesakes_of_two_models_are_kept_apart(self, teach, read):
        teach(None)
        save("cars/goods.ttl", ONTOLOGY.replace("urn:goods", "urn:cars").replace('"product"', '"car"'))
        teach(None, model=("--ontology", "cars/goods.ttl", "--schema", save("cars/goods.odl", SCHEMA)))
        found = read(table("Mini|9000", header="Car|Price"))
        assert found.classes == ["goods_2_Product"] and "is called goods_2_Product here" in found.err
        assert ontoload("load", "taught.html", "--rules", "rules").code == 0
        assert (
            "name one with --model: goods, goods-2"
            in ontoload("teach", "--rules", "rules", "--add-value", "colour=red").err
        )
