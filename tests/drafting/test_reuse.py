"""With --ontology, a draft holds only what that lacks."""

import re
from pathlib import Path

from tests.commands import ONTOLOGY, save, table


def test_a_known_class_gains_only_the_missing_property_and_synonyms(draft):
    page = table(
        "Alba|Rua Alta 1|3555 0101|Yes", "Brisa|Rua Baixa 2|3555 0102|No", header="Hotel|Address|Desk phone|Pets"
    )
    drafted = draft("<h2>Punta del Este</h2>" + page, ontology="hotels")
    hotel = drafted.model.entities["Hotel"]
    assert (hotel.meaning.iri, hotel.key) == ("https://ontoload.example/hotels#Hotel", ("name", "address"))
    assert drafted.records()[0] == {
        "name": "Alba", "address": "Rua Alta 1", "phone": "3555 0101", "pets": True, "city": "Punta del Este",
    }  # fmt: skip
    assert "owl:Class" not in drafted.ontology
    assert drafted.ontology.count("owl:DatatypeProperty") == 1
    assert 'hotels:phone\n    skos:altLabel "Desk phone" .' in drafted.ontology
    assert "--ontology hotels --ontology ontology.ttl" in drafted.ontology


def test_tables_in_two_languages_join_in_the_known_class(draft):
    english = table("Alba|1 High Street|12", header="Name|Address|Rooms")
    drafted = draft(english, table("临江|中山路8号|40", header="酒店名称|地址|客房数"), ontology="hotels")
    assert [(one["name"], one["rooms"]) for one in drafted.records("Hotel")] == [("Alba", 12), ("临江", 40)]


def test_a_foreign_table_gets_a_class_of_its_own(draft):
    pages = table("Bolt|4.50", "Nut|0.20"), table("Nile|6650", "Po|652", header="River|Length")
    drafted = draft(*pages, ontology=save("goods.ttl", ONTOLOGY))
    given, own = (one.meaning.iri for one in drafted.model.entities.values())
    assert given == "urn:goods#Product" and re.fullmatch(r"https://example.org/draft-\w+#River", own)
    assert len(drafted.records()) == 4
    assert Path("goods.ttl").read_text(encoding="utf-8") == ONTOLOGY


def test_an_earlier_draft_can_be_built_on(draft):
    save("first.ttl", draft(table("Nile|6650", "Po|652", header="River|Length")).ontology)
    pages = table("Ebro|930|Spain", header="River|Length|Country"), table("Etna|3357", header="Volcano|Summit")
    drafted = draft(*pages, ontology="first.ttl")
    assert drafted.records() == [
        {"river": "Ebro", "length": 930, "country": "Spain"},
        {"volcano": "Etna", "summit": 3357},
    ]
    assert ":River a owl:Class" not in drafted.ontology


def test_keywords_of_a_sibling_class_take_their_records(draft):
    offers = "Atlas|Mill|$9", "Waltzes (CD)|Mill|$5", "Sonnets|Quay|$7", "Reels (LP)|Quay|$8"
    drafted = draft("<h2>Books</h2>" + table(*offers, header="Title|Publisher|Price"), ontology="shop")
    assert [one["title"] for one in drafted.records("Disc")] == ["Waltzes (CD)", "Reels (LP)"]
    assert [one["title"] for one in drafted.records("Book")] == ["Atlas", "Sonnets"]


def test_drafts_of_other_pages_share_no_concept(draft):
    first, second = (draft(table("Nile|6650", "Po|652", header=header)) for header in ("River|Length", "River|Flow"))
    assert first.model.entities["River"].meaning.iri != second.model.entities["River"].meaning.iri


def test_a_title_that_the_ontology_knows_still_gives_its_value(draft):
    titles = ["Punta del Este", "Far Hills", "Low Fields", "Old Port"]
    pages = (
        f"<h2>{title}</h2>" + table(f"Alba {at}|Rua Alta {at}", f"Brisa {at}|Rua Baixa {at}", header="Hotel|Address")
        for at, title in enumerate(titles, 1)
    )
    records = draft("".join(pages), ontology="hotels").records("Hotel")
    assert [one.get("city") or one.get("category") for one in records[::2]] == titles
    assert records[0]["city"] == "Punta del Este"


def test_headings_that_name_records_join_the_column_of_names(draft):
    ontology = save(
        "boats.ttl",
        """@prefix : <urn:boats#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        :Boat a owl:Class . :name a owl:DatatypeProperty ; <http://www.w3.org/2004/02/skos/core#altLabel> "model" .
        :ref a owl:DatatypeProperty . :berths a owl:DatatypeProperty . :built a owl:DatatypeProperty .""",
    )
    listed = table("A-1|Gull 20|2|1998", "A-2|Tern 26|4|2004", "A-3|Skua 31|6|2011", header="Ref|Model|Berths|Built")
    single = "<h1>{}</h1><dl><dt>Ref<dd>{}<dt>Berths<dd>{}<dt>Built<dd>{}</dl>".format
    pages = "<h1>Boats</h1>" + listed, single("Heron 28", "B-7", 5, 2001), single("Egret 34", "B-9", 7, 2015)
    drafted = draft(*pages, ontology=ontology)
    assert set(drafted.types("Boat")) == {"ref", "name", "berths", "built"}
    assert [one["name"] for one in drafted.records("Boat")][2:] == ["Skua 31", "Heron 28", "Egret 34"]
