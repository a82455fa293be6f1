import csv
import io
import json
from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import RDF, Graph, Literal, Namespace

from loader.errors import UsageError
from loader.export import as_dict, write_objects
from loader.model import Meaning, Value
from loader.objects import Extraction, Fact
from tests.store.builders import entity, model, thing

EX = Namespace("https://example.org/inns#")
OWN = Namespace("https://ontoload.example/schema#")
ASH = Value(str(EX.Ash), "Ash", ("Ash",))


def with_concepts(found, **concepts):
    """Each name gets the concept of that name, unless `concepts` has another, or None."""

    def meaning(name):
        return concepts.get(name, Meaning(str(EX[name.rpartition(".")[2]]), name, ()))

    def each(members):
        return tuple(replace(member, meaning=meaning(member.name)) for member in members)

    parts = {"attributes": each(found.attributes), "relationships": each(found.relationships)}
    return replace(found, meaning=meaning(found.name), naming="name", **parts)


INNS = model(
    with_concepts(
        entity(
            "Inn",
            "name, price decimal, price_unit, opened date, home.phone, work.phone, tags list string, source, near,"
            " town Town, rooms set Room inn",
            key="name",
        ),
        price_unit=None,
        near=Meaning(str(EX.near), "near", (), values=(ASH,)),
        rooms=Meaning(str(EX.Room), "Room", ()),
    ),
    with_concepts(entity("Town", "name", key="name"), Town=Meaning(str(EX.Town), "Town", (), values=(ASH,))),
    with_concepts(entity("Room", "beds integer, inn Inn rooms")),
)
FULL = thing(
    "Inn",
    name="Faro",
    price=Fact(Decimal("12345678901234567890.10"), "$", "header", unit="USD"),
    price_unit="USD",
    opened=date(2020, 1, 2),
    tags=["b", "a"],
    near="Ash",
    town=thing("Town", name="Ash"),
    rooms=[thing("Room", beds=2)],
    **{"home.phone": "1", "work.phone": "+2"},
)


def export(format, *records, schema=INNS):
    out = io.StringIO()
    sourced = (record if isinstance(record, tuple) else ("a.html", record) for record in records)
    pages = (Extraction(name, "utf-8", [one for _, one in pairs]) for name, pairs in groupby(sourced, itemgetter(0)))
    write_objects(pages, schema, format, out)
    return out.getvalue().encode().decode()


def lines(*records):
    return [json.loads(line, parse_float=Decimal) for line in export("jsonl", *records).splitlines()]


def test_a_line_nests_structs_and_relationships_and_keeps_every_digit():
    values = {
        "name": "Faro",
        "price": Decimal("12345678901234567890.10"),
        "price_unit": "USD",
        "opened": date(2020, 1, 2),
        "home": {"phone": "1"},
        "work": {"phone": "+2"},
        "tags": ["b", "a"],
        "near": "Ash",
        "town": {"name": "Ash"},
        "rooms": [{"beds": 2}],
    }
    line = {"class": "Inn", "source": "a.html", "table": "1", "values": values}
    assert as_dict("a.html", FULL, INNS) == line
    assert lines(FULL)[0] == line | {"values": values | {"opened": "2020-01-02"}}


def test_distinct_related_objects_follow_their_sources_records():
    one, two, three = (
        thing("Inn", name=name, town=thing("Town", name="Ash"), rooms=[thing("Room", beds=2)]) for name in "123"
    )
    found = [(line["source"], line["class"]) for line in lines(("a", one), ("a", two), ("b", three))]
    assert found == [
        *(("a", name) for name in ("Inn", "Inn", "Town", "Room", "Room")),
        *(("b", name) for name in ("Inn", "Town", "Room")),
    ]


def test_a_record_that_another_refers_to_comes_once():
    town = thing("Town", name="Elm")
    records = thing("Inn", name="Faro", town=town), town
    assert [line["class"] for line in lines(*records)] == ["Inn", "Town"]
    assert len(list(Graph().parse(data=export("turtle", *records)).subjects(RDF.type, EX.Town))) == 1


def test_csv_has_one_header_for_all_classes():
    assert export("csv", FULL).splitlines() == [
        "class,source,table,name,price,price_unit,opened,home.phone,work.phone,tags,source_2,near,town,rooms,beds,inn",
        'Inn,a.html,1,Faro,12345678901234567890.10,USD,2020-01-02,1,\'+2,"[""b"", ""a""]",,Ash,Ash,"[""2""]",,',
        "Town,a.html,1,Ash,,,,,,,,,,,,",
        "Room,a.html,1,,,,,,,,,,,,2,",
    ]


def test_xml_nests_by_struct_and_relationship():
    (inn,) = ElementTree.fromstring(export("xml", FULL))
    assert (inn.tag, inn.attrib) == ("Inn", {"source": "a.html", "table": "1"})
    assert (inn.findtext("price"), inn.find("price").attrib) == ("12345678901234567890.10", {"unit": "USD"})
    assert [inn.findtext(path) for path in ("work/phone", "town/Town/name", "rooms/Room/beds")] == ["+2", "Ash", "2"]
    assert [tag.text for tag in inn.findall("tags")] == ["b", "a"]


def test_xml_spells_out_letters_that_a_name_cannot_have():
    schema = model(entity("Año", "nº, 名前"))
    (found,) = ElementTree.fromstring(export("xml", thing("Año", **{"nº": "1", "名前": "x"}), schema=schema))
    assert [element.tag for element in found.iter()] == ["Año", "n_x00BA_", "名前"]


def test_turtle_uses_the_ontologys_iris():
    graph = Graph().parse(data=export("turtle", FULL))
    inn = graph.value(None, RDF.type, EX.Inn)
    assert graph.value(inn, EX.price) == Literal(Decimal("12345678901234567890.10"))
    assert graph.value(inn, EX.opened) == Literal(date(2020, 1, 2))
    assert graph.value(inn, EX.near) == graph.value(inn, EX.town) == EX.Ash
    assert graph.value(EX.Ash, EX.name) == Literal("Ash")
    assert set(graph.objects(inn, EX.phone)) == {Literal("1"), Literal("+2")}
    assert graph.value(inn, OWN["Inn.work.phone"]) == Literal("+2")
    assert graph.value(inn, OWN["Inn.price_unit"]) == Literal("USD")
    assert graph.value(graph.value(inn, OWN["Inn.rooms"]), EX.beds) == Literal(2)


@pytest.mark.parametrize("value", [False, -1, 1e-30, Decimal("1E+3"), time(9, 30), datetime(2020, 1, 2, 3, 4)])
def test_turtle_literals_are_typed(value):
    read = next(Graph().parse(data=export("turtle", thing("Room", beds=value))).objects(None, EX.beds)).toPython()
    assert (read, type(read)) == (value, type(value))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.text("a \"'\\<>&],;=\r\n\t\0\x1b\x7f\x85\x9b\u2028\u202e\ufffe\udc80é名😀", min_size=1))
def test_any_text_stays_text(text):
    record = text, thing("Inn", name=text)
    written = {format: export(format, record) for format in ("jsonl", "csv", "xml", "turtle")}
    assert not set("\r\0\x1b\x7f\x85\x9b") & set("".join(written.values()))
    assert [line["values"] for line in lines(record)] == [{"name": text}]
    assert [len(row) for row in csv.reader(io.StringIO(written["csv"]))] == [16, 16]
    (inn,) = ElementTree.fromstring(written["xml"].encode())
    (name,) = Graph().parse(data=written["turtle"]).objects(None, EX.name)
    assert str(name) == text.replace("\udc80", "\\udc80")
    if not set(text) & set("\0\x1b\ufffe\udc80"):
        assert inn.findtext("name") == inn.get("source") == text


def test_no_objects_still_give_a_whole_document():
    assert export("jsonl") == ""
    assert export("csv").count("\n") == 1
    assert len(ElementTree.fromstring(export("xml"))) == len(Graph().parse(data=export("turtle"))) == 0


def test_an_unknown_format_lists_the_choices():
    with pytest.raises(UsageError, match="jsonl, csv, xml, turtle"):
        export("yaml")
