"""Each shape of page goes from no model to its records."""

import pytest

from tests.commands import table


def bare(*records):
    return table(*records, header="").replace("<tr><th>", "", 1)


TEAS = [("Assam Gold", "India", "4.50"), ("Sencha", "Japan", "6.00"), ("Keemun", "China", "5.25")]
SHAPES = {
    "two header levels": (
        "<table><tr><th rowspan=2>Club<th colspan=2>Home<th colspan=2>Away<tr><th>Won<th>Lost<th>Won<th>Lost"
        "<tr><td>Otters<td>1<td>2<td>3<td>4<tr><td>Foxes<td>5<td>6<td>7<td>8</table>",
        2,
        {"club": "Foxes", "home_won": 5, "home_lost": 6, "away_won": 7, "away_lost": 8},
    ),
    "years over columns": (
        "<h2>Population (thousands)</h2>" + table("Alba|10|11|12", "Brisa|20|21|22", header="Town|2019|2020|2021"),
        6,
        {"town": "Brisa", "year": 2021, "population": 22000},
    ),
    "years with no title": (
        table("Alba|10|11|12", "Brisa|20|21|22", header="Town|2019|2020|2021"),
        2,
        {"town": "Brisa", "year_2019": 20, "year_2020": 21, "year_2021": 22},
    ),
    "headers down the side": (
        "<table><tr><th>Planet<td>Mars<td>Venus<tr><th>Moons<td>2<td>0<tr><th>Radius (km)<td>3390<td>6052</table>",
        2,
        {"planet": "Venus", "moons": 0, "radius": 6052},
    ),
    "numbers along the top": (table("Par|4|3|5", header="Hole|1|2|3"), 3, {"hole": 3, "par": 5}),
    "a comparison": (
        table("Mass|120 g|140 g", "Finish|Matt|Gloss", "Launch|2020-01-05|2021-02-06", header="|Ace One|Bee Two"),
        2,
        {"name": "Bee Two", "mass": 140, "finish": "Gloss", "launch": "2021-02-06"},
    ),
    "an unmarked header": (
        bare("Who|Reach", "Ann Lee|ann@example.com", "Bo Kim|bo@example.com"),
        2,
        {"who": "Bo Kim", "reach": "bo@example.com"},
    ),
    "no header": (
        bare("Ann Lee|12 Mill Road|+44 20 7946 0001|$12", "Bo Kim|7 High Street|+44 20 7946 0002|$40"),
        2,
        {"name": "Bo Kim", "address": "7 High Street", "phone": "+44 20 7946 0002", "price": 40, "price_unit": "$"},
    ),
    "no header and no format": (bare("apples|12", "pears|40", "plums|7"), 3, {"name": "plums", "value": 7}),
    "labels and values": (
        "<title>Blue Kettle</title><h1>Blue Kettle</h1>" + bare("Capacity|1.7 l", "Material|Steel", "Power|2000 W"),
        1,
        {"name": "Blue Kettle", "capacity": 1.7, "material": "Steel", "power": 2000},
    ),
    "a definition list": (
        "<h1>Ada Voss</h1><dl><dt>Born<dd>3 March 1970<dt>Field<dd>Optics<dt>Students<dd>12</dl>",
        1,
        {"name": "Ada Voss", "born": "1970-03-03", "field": "Optics", "students": 12},
    ),
    "cards": (
        "".join(
            f"<div class=card><h3>{name}</h3><p class=origin>{origin}</p><span class=price>€{price}</span>"
            f"<p>Leaf: Grade {origin[0]}</p><a href=/b>Buy now</a></div>"
            for name, origin, price in TEAS
        ),
        3,
        {"name": "Keemun", "origin": "China", "price": 5.25, "price_unit": "EUR", "leaf": "Grade C"},
    ),
    "cards as the rows of a table": (
        bare(
            *(
                f"<b>The {name} Book</b><br>Author: {name} Lee<br>Publisher: Mill Press|${len(name)}.00"
                for name in ("Al", "Ann")
            )
        ),
        2,
        {"name": "The Ann Book", "author": "Ann Lee", "publisher": "Mill Press", "price": 3, "price_unit": "$"},
    ),
    "a list": (
        "<ul>" + "".join(f"<li>{name} Lee - {name}@example.com - +44 20 7946 000{len(name)}" for name in ("Al", "Ann")),
        2,
        {"name": "Ann Lee", "email": "Ann@example.com", "phone": "+44 20 7946 0003"},
    ),
}


@pytest.mark.parametrize(("page", "count", "last"), SHAPES.values(), ids=SHAPES)
def test_shapes(draft, page, count, last):
    found = draft(page).records()
    assert (len(found), found[-1]) == (count, last)


def test_pages_about_one_thing_each_are_one_class(draft):
    def page(name, *facts):
        data = f'<script type="application/ld+json">{{"@type": "Recipe", "name": "{name}"}}</script>'
        return f"{data}<h1>{name}</h1>" + "".join(f"<p><b>{label}:</b> {value}</p>" for label, value in facts)

    drafted = draft(
        page("Leek Soup", ("Serves", 4), ("Course", "Starter"), ("Season", "Winter")),
        page("Plum Tart", ("Serves", 6), ("Course", "Dessert"), ("Oven", "180 °C")),
    )
    assert drafted.records("Recipe") == [
        {"name": "Leek Soup", "serves": 4, "course": "Starter", "season": "Winter"},
        {"name": "Plum Tart", "serves": 6, "course": "Dessert", "oven": 180},
    ]


def test_menus_forms_calendars_and_layout_are_no_classes(draft):
    links = "".join(f"<a href=/{word}>{word}</a> " for word in ("Alpha", "Beta", "Gamma"))
    weeks = ("|".join(map(str, range(start, start + 7))) for start in (1, 8, 15, 22))
    furniture = (
        bare("<a href=/>Home</a>|<a href=/a>About</a>", "<a href=/n>News</a>|<a href=/h>Help</a>")
        + bare("User|<input name=u>", "Password|<input name=p>")
        + table(*weeks, header="Mo|Tu|We|Th|Fr|Sa|Su")
        + f"<table><tr><th>Towns<td>{links}<tr><th>Rivers<td>{links}<tr><th>Hills<td>{links}</table>"
    )
    drafted = draft(f"<table><tr><td>{furniture}<td>{table('Bolt|4', 'Nut|2', header='Part|Stock')}</table>")
    assert list(drafted.model.entities) == ["Part"]
    assert len(drafted.records()) == 2


def test_tables_inside_a_tables_rows_are_a_class_of_their_own(draft):
    rows = (
        f"{name}|Leeds|" + table(f"{name} bolt|4", f"{name} nut|2", header="Part|Stock") for name in ("Acme", "Borg")
    )
    drafted = draft("<h1>Suppliers</h1>" + table(*rows, header="Supplier|City|Range"))
    assert [one["part"] for one in drafted.records("Part")] == ["Acme bolt", "Acme nut", "Borg bolt", "Borg nut"]
    assert drafted.records("Supplier")[:2] == [{"supplier": name, "city": "Leeds"} for name in ("Acme", "Borg")]


def test_two_labels_and_values_to_a_row_are_one_record(draft):
    rows = "<tr><th>Distance<td>5.7 km<th>Ascent<td>451 m<tr><th>Grade<td>Moderate<th>Park<td>Lakes"
    assert draft(f"<h1>Cat Bells</h1><table>{rows}</table>").records() == [
        {"name": "Cat Bells", "distance": 5.7, "ascent": 451, "grade": "Moderate", "park": "Lakes"}
    ]


def test_labels_with_no_colon_are_told_by_their_markup(draft):
    walks = [("Mirror Lake", "9.5", "Easy"), ("Eagle Peak", "14", "Hard"), ("Fern Falls", "6.2", "Moderate")]
    cards = (
        f"<article><h2>{name}</h2><ul><li><span>Reach</span> <b>{reach} km</b><li><span>Going</span> <b>{going}</b>"
        "</ul></article>"
        for name, reach, going in walks
    )
    assert draft("".join(cards)).records() == [
        {"name": name, "reach": float(reach), "going": going} for name, reach, going in walks
    ]


def test_a_first_column_that_repeats_does_not_name_the_records(draft):
    page = table("Ann Lee|Salt Road|310", "Ann Lee|Winter Tide|280", "Bo Kim|Low Sun|190", header="Writer|Novel|Pages")
    assert draft(page).model.entities["Novel"].naming == "novel"


def test_labels_that_recur_outside_cards_do_not_join_the_page_s_record(draft):
    facts = "<h1>Salt Road</h1><p>Publisher: Low Sun<p>Pages: 310<p>Binding: Cloth"
    offers = "".join(f"<p><span>Was</span> <b>${n}.50</b><p><span>Now</span> <b>${n}.25</b>" for n in (7, 8, 9))
    assert draft(facts + offers).records() == [
        {"name": "Salt Road", "publisher": "Low Sun", "pages": 310, "binding": "Cloth"}
    ]


def test_the_price_of_a_single_record_needs_no_label(draft):
    page = "<h1>{}</h1><p>{}</p><dl><dt>Maker<dd>{}<dt>Built<dd>{}<dt>Berths<dd>{}</dl>".format
    drafted = draft(page("Heron 28", "€44,900.00", "Moor", 2001, 5), page("Egret 34", "€61,500.00", "Fenn", 2015, 7))
    assert [one["price"] for one in drafted.records()] == [44900, 61500]


def test_a_count_of_results_names_no_class(draft):
    rows = table("Heron 28|2001", "Egret 34|2015", "Skua 31|2011", header="Name|Built")
    assert list(draft(f"<h1>Used boats</h1><h2>Showing 3 results</h2>{rows}").model.entities) == ["UsedBoat"]
