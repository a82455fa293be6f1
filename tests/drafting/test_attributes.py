"""Types, formats, units, lengths and value sets, and what they do to the next page."""

import pytest

from tests.commands import ontoload, table


def column(*cells, header="Detail"):
    return table(*(f"Item {chr(65 + at)}|{cell}" for at, cell in enumerate(cells)), header=f"Part|{header}")


@pytest.mark.parametrize(
    ("cells", "kind", "stored"),
    [
        (("96", "2,686", "—"), "integer", [96, 2686, None]),
        (("1.5", "2", "3"), "decimal", [1.5, 2, 3]),
        (("1.234,50", "7,25"), "decimal", [1234.5, 7.25]),
        (("9000000000", "12"), "integer", [9000000000, 12]),
        (("12 rooms", "1 room"), "integer", [12, 1]),
        (("120 g", "0.2 kg", "90 g"), "decimal", [120, 200, 90]),
        (("5%", "12.5%"), "decimal", [5, 12.5]),
        (("Yes", "No"), "boolean", [True, False]),
        (("4 March 2024", "2024-12-31"), "date", ["2024-03-04", "2024-12-31"]),
        (("08:30", "17:05"), "time", ["08:30:00", "17:05:00"]),
        (("3:45", "4:02"), "string", ["3:45", "4:02"]),
        (("01234", "55012"), "string", ["01234", "55012"]),
        (("1 USD", "1 EUR", "1 GBP"), "string", ["1 USD", "1 EUR", "1 GBP"]),
        (("4", "many", "few"), "string", ["4", "many", "few"]),
        (("Lyon, France", "Spain", "Nice, France"), "string", ["Lyon, France", "Spain", "Nice, France"]),
        (("red, blue", "blue", "blue, red"), "string", [["red", "blue"], ["blue"], ["blue", "red"]]),
    ],
)
def test_types(draft, cells, kind, stored):
    drafted = draft(column(*cells))
    assert drafted.types("Part")["detail"] == kind
    assert [one.get("detail") for one in drafted.records()] == stored


def test_formats_units_and_lengths(draft):
    header = "Name|Mail|Weight (kg)|Price|Remark"
    drafted = draft(table("Ann|ann@example.com|61|€4.50|Left early", "Bo|bo@example.com|70|£3.00|Late", header=header))
    mail, weight, price, remark = (drafted.meaning("Product", name) for name in ("mail", "weight", "price", "remark"))
    assert (mail.formats, weight.unit, price.formats, remark.max_length) == (("Email",), "kg", ("Money",), 20)
    later = drafted.records(page=table(f"Cy|cy@example.com|500 g|CHF 9.00|{'long ' * 30}", header=header))[0]
    assert (later["weight"], later["price_unit"], len(later["remark"])) == (0.5, "CHF", 149)


def test_a_value_set_leaves_new_values_as_written(draft):
    drafted = draft(column(*["Open", "Closed"] * 3))
    assert [one.label for one in drafted.meaning("Part", "detail").values] == ["Closed", "Open"]
    later = drafted.records(page=column("OPEN", "Not open", "Paused"))
    assert [one["detail"] for one in later] == ["Open", "Not open", "Paused"]


def test_grades_are_no_value_set(draft):
    drafted = draft(column(*["A", "B"] * 4))
    assert [one["detail"] for one in drafted.records(page=column("A+", "B-"))] == ["A+", "B-"]


def test_a_date_in_a_header_is_no_part_of_its_term(draft):
    drafted = draft(column("4", "5", header="Stock as of 5/28/2020"))
    assert drafted.records(page=column("6", header="Stock as of 6/30/2020")) == [{"part": "Item A", "stock": 6}]


def test_stray_words_among_figures_are_reported(draft):
    drafted = draft(column(*map(str, range(9)), "ask us"))
    assert drafted.types("Part")["detail"] == "integer"
    assert '"ask us" will be rejected' in drafted.schema
    assert '"ask us" will be rejected' in " ".join(drafted.notes.split())
    assert len(drafted.records()) == 10


def test_numbers_that_read_two_ways_are_not_guessed(draft):
    drafted = draft(column("1.250", "3.125"))
    assert drafted.types("Part")["detail"] == "decimal"
    assert "--locale" in drafted.notes


AWKWARD = [
    "class", "attribute", "order", "id", "2020", "3rd place", "名前", "Ωμέγα", "ราคา", "%", "%", "???",
    "Price", "Price unit", '" ; :x a owl:Class . # \\', "// concept: none", "*/ }; class", "two<br>lines",
    "bell\x07 \u202e", "long " * 25, "x" * 90,
]  # fmt: skip


def test_awkward_headers_stay_text_and_keep_their_own_cells(draft, db, rows):
    cells = [[f"{row}{chr(97 + at)}x" for at in range(len(AWKWARD))] for row in ("k", "m", "p")]
    drafted = draft(table(*map("|".join, cells), header="|".join(AWKWARD)))
    assert all(letter.isprintable() or letter == "\n" for letter in drafted.ontology + drafted.schema)
    assert ontoload("load", *drafted.pages, *drafted.options, "--db", db).code == 0
    (entity,) = drafted.model.entities.values()
    assert [list(row[1:]) for row in rows(f"select * from {entity.extent} order by id")] == cells
    assert rows(f"select order_value from {entity.extent} order by id")[0] == ("kcx",)


def test_awkward_titles_and_values_stay_text(draft):
    titles = ['Say "hi" \\ there', "// concept: none", "3 < 4 .", "東京"]
    drafted = draft("".join(f"<h2>{title.replace('<', '&lt;')}</h2>{column('1', '2')}" for title in titles))
    assert [one["category"] for one in drafted.records()[::2]] == titles
