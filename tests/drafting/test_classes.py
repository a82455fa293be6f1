"""Which tables are of one kind, what the class is called, and how its records are told apart and related."""

import pytest

from tests.commands import ontoload, table

INNS = table("Alba Inn|Rua Alta 1|3555 0101|$40", "Brisa|Rua Baixa 2|3555 0102|$55", header="Hotel|Address|Phone|Price")


def rooms(town):
    return table(f"{town} Inn|3", f"Grand {town}|4", header="Name|Stars")


def test_differing_headers_become_synonyms(draft):
    other = table("$70|Cala|3555 0103|Rua Nova 3", header="Price per night|Name|Telephone|Street")
    drafted = draft(INNS, other)
    assert list(drafted.model.entities) == ["Hotel"]
    assert set(drafted.meaning("Hotel", "phone").terms) == {"Phone", "Telephone"}
    assert drafted.records()[2] == {
        "hotel": "Cala", "address": "Rua Nova 3", "phone": "3555 0103", "price": 70, "price_unit": "$",
    }  # fmt: skip
    assert '# Guess: "Telephone" means "Phone"' in drafted.ontology


def test_shared_values_show_a_synonym(draft):
    first = table("Ann|Otters|3", "Bo|Foxes|5", header="Player|Club|Goals")
    drafted = draft(first, table("Cy|Foxes|1", "Di|Otters|2", header="Player|Side|Goals"))
    assert [one["club"] for one in drafted.records("Player")] == ["Otters", "Foxes", "Foxes", "Otters"]


@pytest.mark.parametrize("header", ["Deaths", "New cases"])
def test_other_figures_in_the_same_place_are_no_synonym(draft, header):
    pages = [table("Alba|9|3", "Brisa|8|5", header=f"Town|Tests|{last}") for last in ("Cases", header)]
    assert ["cases" in one for one in draft(*pages).records()] == [True, True, False, False]


def test_tables_about_other_things_stay_apart(draft):
    page = "".join(table("Aa|3|1", "Bb|5|0", header=f"{what}|Cases|Deaths") for what in ("County", "Clinic"))
    drafted = draft(page.replace("Aa", "Alba", 1).replace("Bb", "Brisa", 1))
    assert [one["county"] for one in drafted.records("County")] == ["Alba", "Brisa"]
    assert [one["clinic"] for one in drafted.records("Clinic")] == ["Aa", "Bb"]


def test_a_plural_that_unlike_headings_share_outranks_a_known_class_of_one_field(draft):
    dogs = table("Juno|Collie|$175", "Pip|Beagle|$90", header="Name|Breed|Fee")
    pages = [f"<h1>{heading}</h1>{dogs}" for heading in ("Come and see the dogs we love", "Waiting dogs need you")]
    assert list(draft(*pages).model.entities) == ["Dog"]


def test_a_table_that_two_classes_fit_equally_is_still_loaded(draft):
    stars = "<h2>Hotels</h2>" + table("Alba|Leeds|3", "Brisa|York|4", header="Name|City|Stars")
    food = "<h2>Restaurants</h2>" + table("Cala|Hull|Thai", "Duna|Bath|Greek", header="Name|City|Cuisine")
    drafted = draft(stars, food, table("Eira|Ely", "Faro|Rye", header="Name|City"))
    assert list(drafted.model.entities) == ["Hotel", "Restaurant"]
    assert [one["name"] for one in drafted.records()] == ["Alba", "Brisa", "Cala", "Duna", "Eira", "Faro"]


@pytest.mark.parametrize(
    ("title", "header", "name", "extent"),
    [
        ("<h2>List of public libraries in Leeds (2024)</h2>", "Name|Seats", "PublicLibrary", "public_libraries"),
        ("<h2>Cases by county</h2>", "County|Cases", "County", "counties"),
        ("<html lang=pt><h2>Estações do metrô</h2>", "Nome|Linhas", "Estacao", "estacoes"),
        ("", "Title|Author|Publisher", "Book", "books"),
        ("<h2>Prices</h2>", "Name|Price", "Product", "products"),
        ("<h2>Dates</h2>", "Name|Seats", "Record", "records"),
    ],
)
def test_class_names(draft, title, header, name, extent):
    rest = "|7" * header.count("|")
    entities = draft(title + table(f"Alba{rest}", f"Brisa{rest}", header=header)).model.entities
    assert [(one.name, one.extent) for one in entities.values()] == [(name, extent)]


def test_titles_that_vary_become_an_attribute_that_reads_new_titles(draft):
    drafted = draft("".join(f"<h2>Hotels in {town}</h2>{rooms(town)}" for town in ("Alba", "San Luis")))
    assert [one["location"] for one in drafted.records("Hotel")] == ["Alba", "Alba", "San Luis", "San Luis"]
    assert drafted.records(page=f"<h2>Hotels in Cala</h2>{rooms('Cala')}")[0]["location"] == "Cala"


def test_titles_that_vary_from_page_to_page(draft):
    drafted = draft(*(f"<h1>Guide</h1><h2>Region: {name}</h2>{rooms(name)}" for name in ("North", "South")))
    assert [one["region"] for one in drafted.records()] == ["North", "North", "South", "South"]


def test_dated_titles_give_a_date(draft):
    drafted = draft("".join(f"<h2>Stock on {day} March 2024</h2>{rooms('Alba')}" for day in (4, 5)))
    assert [one["date"] for one in drafted.records()] == ["2024-03-04"] * 2 + ["2024-03-05"] * 2


def test_section_rows_give_an_attribute(draft):
    page = table("<th colspan=2>Starters", "Soup|4", "Salad|5", "<th colspan=2>Mains", "Stew|9", header="Dish|Price")
    found = draft(page.replace("<td><th", "<th")).records()
    assert [(one["dish"], one["category"]) for one in found] == [
        ("Soup", "Starters"),
        ("Salad", "Starters"),
        ("Stew", "Mains"),
    ]


def test_nested_titles_become_related_tables(draft, db, rows):
    regions = {"North": ("Alba", "Brisa"), "South": ("Cala",)}
    drafted = draft(
        "".join(
            f"<h2>Region: {region}</h2>" + "".join(f"<h3>Hotels in {town}</h3>{rooms(town)}" for town in towns)
            for region, towns in regions.items()
        )
    )
    assert ontoload("load", *drafted.pages, *drafted.options, "--db", db).code == 0
    assert rows(
        "select r.name, l.name, count(*) from hotels h join locations l on l.id = h.location_id"
        " join regions r on r.id = l.region_id group by 1, 2 order by 1, 2"
    ) == [("North", "Alba", 2), ("North", "Brisa", 2), ("South", "Cala", 2)]


def test_tables_nested_in_titled_boxes_are_related_to_them(draft):
    boxes = (f"<table><tr><td><b>{name}</b><tr><td>{rooms(name)}</table>" for name in ("Alba", "Brisa"))
    drafted = draft("<h1>Hotels</h1>" + "".join(boxes))
    assert [one["category"] for one in drafted.records("Hotel")] == [{"name": "Alba"}] * 2 + [{"name": "Brisa"}] * 2


@pytest.mark.parametrize("opening", ["<td>", "<tr><td colspan=2>"])
def test_tables_inside_records_are_related_to_them(draft, opening):
    goods = "<table><tr><th>Product<th>Price<tr><td>Bolt {0}<td>$1.20<tr><td>Nut {0}<td>$0.40</table>"
    firms = (("Acme", "Leeds"), ("Borg", "York"), ("Crane", "Hull"))
    rows = "".join(f"<tr><td>{name}<td>{city}{opening}{goods.format(city)}" for name, city in firms)
    drafted = draft(f"<table><tr><th>Supplier<th>City{'<th>Products' * (opening == '<td>')}{rows}</table>")
    assert [one["supplier"]["supplier"] for one in drafted.records("Product")][::2] == ["Acme", "Borg", "Crane"]
    assert [one["city"] for one in drafted.records("Supplier")[:3]] == ["Leeds", "York", "Hull"]


def test_a_column_of_another_classs_keys_is_a_relationship(draft):
    teams = table("Otters|1901", "Herons|1950", "Foxes|1922", header="Team|Founded")
    drafted = draft(teams + table("Ann|Otters|3", "Bo|Otters|5", "Cy|Foxes|1", header="Player|Team|Goals"))
    link, back = (drafted.model.entities[name].relationships[0] for name in ("Player", "Team"))
    assert (link.target, link.collection, back.name, back.collection) == ("Team", None, "players", "set")
    assert [one["team"]["team"] for one in drafted.records("Player")] == ["Otters", "Otters", "Foxes"]


@pytest.mark.parametrize(
    ("header", "pages", "key"),
    [
        ("Town|Cases", [("Alba|1", "Brisa|2", "Cala|3")], ("town",)),
        ("Town|Cases", [("Alba|1", "Brisa|2"), ("Alba|1", "Cala|3")], ("town",)),
        ("Town|Cases", [("Alba|1", "Brisa|2"), ("Alba|7", "Cala|3")], ()),
        ("Town|Cases", [("Alba|1", "ALBA|1", "Cala|3")], ()),
        ("Town|Cases|Tests", [("Alba|1|5", "Brisa|4|6", "Duna|2|8", "—|2|7", "Cala|3|9")], ()),
        ("Town|Date", [("Alba|2024-03-04", "Brisa|2024-03-04", "Cala|2024-03-04")], ("town", "date")),
        ("Town|Date", [("Alba|2024-03-04", "Alba|2024-03-05", "Cala|2024-03-05")], ("town", "date")),
        ("Name|SKU", [("Bolt|0012", "Bolt|0013", "Nut|0014")], ("sku",)),
    ],
)
def test_a_key_merges_and_rejects_no_distinct_row(draft, header, pages, key):
    drafted = draft(*(table(*page, header=header) for page in pages))
    assert [one.key for one in drafted.model.entities.values()] == [key]
    assert len(drafted.records()) == sum(map(len, pages))


@pytest.mark.parametrize(
    ("names", "label", "expected"),
    [
        (["Lake Orta", "Lake Iseo (Italy)", "Loch Ness"], "Depth", "Lake"),
        (["Orta Airport", "Iseo Airport"], "Runways", "Airport"),
        (["Ana Paz", "Luis Rey"], "Born", "Person"),
        (["Ana Paz", "Ana Rey"], "Goals", "Record"),
    ],
)
def test_the_class_of_pages_about_one_thing(draft, names, label, expected):
    facts = "<h1>{0}</h1><dl><dt>{1}<dd>19{2}5<dt>Visits<dd>{2}2<dt>Rank<dd>{2}</dl>"
    drafted = draft(*(facts.format(name, label, at) for at, name in enumerate(names, 1)))
    assert [record["name"] for record in drafted.records(expected)] == names


def test_a_title_s_noun_ends_at_a_preposition(draft):
    page = "<html lang=fr><h1>Randonnées dans le parc</h1>" + table("Lac Blanc|9", "Col Vert|14", header="Nom|Km")
    assert list(draft(page).model.entities) == ["Randonnee"]
