"""Unlike sites of one domain give one main class. The pages are invented: patents, sailings and board games."""

import json

from tests.commands import save, table

SIDEBAR = "<div class=sidebar><h3>News</h3>{}</div>".format(
    "".join(f"<div class=story><b>Office news {day}</b><p>Posted: {day} May 2024</p></div>" for day in (3, 9, 12, 20))
)
DEVICES = ("Device for drying hops", "Device for folding maps", "Method and device for salting cod", "Wind gauge")
GAMES = {"Salt Road": 4, "Low Tide": 2, "Nine Towers": 5, "Fern Valley": 6}


def site(name, title, body):
    return f'<link rel=canonical href="https://{name}.example/"><title>{title}</title><h1>{title}</h1>{body}'


def patents(prefix):
    return [(f"{prefix}{4100 + at}", name, f"2024-03-1{at}") for at, name in enumerate(DEVICES)]


def patent_sites():
    rows = ["|".join(patent) for patent in patents("GB-")]
    turned = [f"{day}|{name}|{code}|Ann Lee {at}" for at, (code, name, day) in enumerate(patents("24/"))]
    cards = (
        f"<div class=hit><h3><a href=/p/{code}>{name}</a></h3><p>{code}</p><p>{day}</p></div>"
        for code, name, day in patents("EP")
    )
    items = (f"<li><a href=/p/{code}>{code}</a> - {name}" for code, name, _ in patents("X"))
    return [
        site("north", "Granted patents", table(*rows, header="Serial|Invention|Granted") + SIDEBAR),
        site("south", "Patents of 2024", table(*turned, header="Issued|Subject|File no.|Examiner")),
        site("east", "Patent register", "".join(cards) + SIDEBAR),
        site("west", "Recent patents", f"<ul>{''.join(items)}</ul>"),
    ]


def sailing_sites():
    days = [f"June {day}, 2025" for day in (2, 9, 16, 23)]
    return [
        site("ferry", "Sailings", table(*(f"{day}|9:30 am" for day in days), header="Date|Departs")),
        site("isles", "Summer sailings", "<ul>" + "".join(f"<li>{day} at 6:15 pm" for day in days) + "</ul>"),
        site("sound", "Sailings in 2025", "<ul>" + "".join(f"<li>{day[:-6]}" for day in days) + "</ul>"),
    ]


def game_site(name, players, *, declared=True):
    game = {"@type": "Game", "name": name, "gameItem": ["Board", "Two dice"], "numberOfPlayers": players}
    game |= {"timeRequired": f"PT{players}5M", "typicalAgeRange": "8 and up"}
    article = {"@type": "Article", "headline": name, "name": name, "author": "Bo Kim", "wordCount": 900}
    data = f'<script type="application/ld+json">{json.dumps([article, game])}</script>' if declared else ""
    facts = f"<p><b>Seats:</b> {players}<p><b>Ages:</b> 8 and up<p><b>Time required:</b> {players}5 minutes"
    comments = "".join(f"<li><b>{who}</b><p>Posted: 3 May 202{at}" for at, who in enumerate(("Al", "Bo", "Cy", "Di")))
    return site(name.replace(" ", ""), name, f"{data}{facts}<ol class=comments>{comments}</ol>")


def test_tables_cards_and_lists_of_unlike_sites_are_one_class(draft):
    drafted = draft(*patent_sites())
    assert list(drafted.model.entities) == ["Patent"]
    assert [record["name"] for record in drafted.records()] == list(DEVICES) * 4
    assert {"Invention", "Subject"} <= set(drafted.meaning("Patent", "name").terms)
    assert {"Granted", "Issued"} <= set(drafted.meaning("Patent", "date").terms)
    assert drafted.records()[4]["examiner"] == "Ann Lee 0"


def test_keywords_and_patterns_read_a_site_that_was_not_drafted(draft):
    drafted = draft(*patent_sites())
    assert drafted.meaning("Patent", "name").keywords == ("Device",)
    page = "".join(f"<p>{name}<br>{code}</p>" for code, name, _ in patents("CH-"))
    assert [record["name"] for record in drafted.records(page=page)] == list(DEVICES)


def test_records_need_no_name_and_a_day_may_lack_its_year(draft):
    drafted = draft(*sailing_sites())
    assert drafted.model.entities["Sailing"].required == {"date"}
    assert [record["date"] for record in drafted.records()] == [f"2025-06-{day:02}" for day in (2, 9, 16, 23)] * 3


def test_a_declared_type_names_the_class_and_its_keys_are_the_attributes(draft):
    drafted = draft(*(game_site(name, players) for name, players in GAMES.items()))
    assert list(drafted.model.entities) == ["Game"]
    assert drafted.records()[0] == {
        "name": "Salt Road", "item": ["Board", "Two dice"], "number_of_players": 4, "time_required": 45,
        "typical_age_range": "8 and up",
    }  # fmt: skip
    # The visible labels over the same values read a page that declares nothing.
    assert drafted.records(page=game_site("Red Kite", 3, declared=False))[0]["number_of_players"] == 3


def test_pages_of_several_domains_give_a_class_each(draft):
    games = (game_site(name, players) for name, players in GAMES.items())
    drafted = draft(*patent_sites(), *sailing_sites(), *games)
    counts = {name: len(drafted.records(name)) for name in drafted.model.entities}
    assert counts == {"Patent": 16, "Sailing": 12, "Game": 4}


def test_a_word_that_one_site_repeats_joins_nothing(draft):
    tables = {"Peak|Height": "Alba|900", "River|Length": "Brisa|40", "Town|People": "Cala|7000"}
    pages = (site("atlas", "Great Atlas", table(row, f"Old {row}", header=header)) for header, row in tables.items())
    assert len(draft(*pages).model.entities) == 3


def test_a_table_of_other_data_keeps_its_class(draft):
    first, *others = patent_sites()
    drafted = draft(first + "<h2>Fees</h2>" + table("Filing|$40", "Renewal|$90", header="Fee|Price"), *others)
    assert list(drafted.model.entities) == ["Patent", "Fee"]


def test_the_sites_join_a_class_of_the_user_s_ontology(draft):
    ontology = save(
        "given.ttl",
        "@prefix : <https://example.org/given#> . @prefix owl: <http://www.w3.org/2002/07/owl#> ."
        "@prefix ol: <https://ontoload.example/vocab#> . :Patent a owl:Class ."
        ':invention a owl:DatatypeProperty ; ol:naming true ; ol:keyword "device" .'
        ":granted a owl:DatatypeProperty ; ol:format ol:Date .",
    )
    drafted = draft(*patent_sites()[:3], ontology=ontology)
    assert [(one["invention"], one["granted"]) for one in drafted.records("Patent")] == [
        (name, day) for _, name, day in patents("")
    ] * 3
