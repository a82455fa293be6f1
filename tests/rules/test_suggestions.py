"""What `teach --suggest` lists."""

import pytest

import loader
from loader.rules.duplicates import likely_duplicates
from tests.commands import MODEL, ONTOLOGY, ontoload, save, table


def suggested(*pages, rules=()):
    names = [save(f"{number}.html", page) for number, page in enumerate(pages)]
    return ontoload("teach", "--suggest", *names, *MODEL, *rules, "--json").lines


def test_unmatched_columns_come_most_frequent_first_with_likely_attributes():
    found = suggested(
        table("Lamp|4|red|3", header="Product|Price|Tint|Left"),
        table("Desk|80|5", header="Product|Price|LEFT"),
    )
    assert [(one["kind"], one["text"], one["count"], one["likely"][0][0]) for one in found] == [
        ("column", "Left", 2, "stock"),
        ("column", "Tint", 1, "colour"),
    ]


def test_a_suggestion_that_is_followed_or_dismissed_goes(teach):
    page = table("Lamp|4|red|3", header="Product|Price|Tint|Left")
    first, second = suggested(page)
    teach(None, *first["correction"])
    teach(None, "0.html", "--table", "1", "--field", f"{second['field']}=nothing")
    assert suggested(page, rules=("--rules", "rules")) == []


def test_a_near_miss_comes_with_the_column_that_would_settle_it():
    found = {one["kind"]: one for one in suggested(table("Lamp|4|3", "Desk|5|1", header="Art.|Price|Stock"))}
    assert "nothing gives the required name" in found["near miss"]["reason"]
    assert found["column"]["correction"] == ["0.html", "--table", "1", "--field", "0=name"]


def test_guesses_labels_and_tables_of_no_class():
    found = suggested(
        table("Lamp|4|red", header="Product|Price|Collour"),
        "<h1>Lamp</h1><dl><dt>Price<dd>4.50<dt>Colour<dd>red<dt>Left<dd>3</dl>",
        table("Rovers|3", "United|1", header="Team|Points"),
    )
    assert {(one["kind"], one["text"]) for one in found} == {
        ("guess", "Collour"),
        ("label", "Left"),
        ("table", "Team | Points"),
    }


def test_the_text_names_the_command_and_obeys_no_escape():
    ran = ontoload(
        "teach",
        "--suggest",
        save("a b.html", table("Lamp|4|3", header="Product|Price|Left\x1b[2J")),
        "gone.html",
        *MODEL,
    )
    assert ran.code == 1 and "teach 'a b.html' --table 1 --field 2=stock" in ran.out and "\x1b" not in ran.out


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Hotel El Faro|Av. del Mar 55", "El Faro|Avenida del Mar, 55", True),
        ("Bellavista|Calle General Artigas 3", "Bella Vista|Gral. Artigas 3", True),
        ("Mediterraneo|Rambla 1", "Mediteraneo|Rambla 1", True),
        ("El Faro|Av. del Mar 55", "El Faro|Av. del Mar 56", False),
        ("El Faro|Av. del Mar 55", "El Faro|Calle del Mar 55", False),
        ("El Faro|Av. del Mar 55", "El Foro|Av. del Mar 55", False),
        ("Torre A|Rambla 1", "Torre B|Rambla 1", False),
        ("Sol Norte|Rambla 1", "Sol|Rambla 1", False),
    ],
)
def test_likely_duplicates(one, other, alike):
    model = loader.read_model("hotels", "hotels")
    found = list(likely_duplicates(model.entities["Hotel"], model, [one.split("|"), other.split("|")]))
    assert len(found) == alike


def test_a_duplicate_is_found_among_many():
    model = loader.read_model("hotels", "hotels")
    letters = "bcdfghjklm"
    keys = [(f"Casa {a}a{b}e{c}", "Rambla") for a in letters for b in letters for c in letters]
    (found,) = likely_duplicates(model.entities["Hotel"], model, [*keys, ("Hotel Casa fagek", "Rambla")])
    assert found.correction.same_as == ("Casa fagek", "Rambla")


def test_an_attribute_that_is_merely_left_over_is_not_offered_for_a_label():
    (found,) = suggested("<h1>Lamp</h1><dl><dt>Price<dd>4<dt>Stock<dd>3<dt>Maker<dd>Acme Works</dl>")
    assert (found["text"], found["likely"], found["correction"]) == ("Maker", [], None)


def test_an_attribute_that_a_title_gives_is_not_offered():
    (found,) = suggested("<h2>Colour: red</h2>" + table("Lamp|4|Acme Works", header="Product|Price|Maker"))
    assert (found["text"], found["likely"]) == ("Maker", [])


def test_a_field_of_links_is_taught_and_left_out_as_any_other():
    save("goods.odl", "class Product { attribute string name; attribute decimal price; attribute string sheet; };")
    prefix = "@prefix ol: <https://ontoload.example/vocab#> ."
    save("goods.ttl", f"{prefix}\n{ONTOLOGY}:sheet a owl:DatatypeProperty ; ol:format ol:Url .")
    rows = (f"{name}|4|<a href=/x/{name}>see</a>|<a href=/y/{name}>see</a>" for name in ("Lamp", "Desk", "Rug"))
    page, rules = table(*rows, header="Product|Price|Maker|Tests"), ("--rules", "rules")
    assert {one["field"] for one in suggested(page) if one["likely"]} == {"2.link", "3.link"}
    ontoload("teach", "0.html", *MODEL, *rules, "--table", "1", "--field", "3.link=sheet", "--field", "2.link=nothing")
    assert ontoload("extract", "0.html", *rules).lines[0]["values"]["sheet"] == "/y/Lamp"
    assert [one["field"] for one in suggested(page, rules=rules)] == ["2", "3"]
