import json
import time

import pytest
from selectolax.lexbor import LexborHTMLParser

from loader.errors import SourceError
from loader.limits import Limits
from loader.page.embedded import as_page, embedded, plain_json
from loader.page.reader import LineReader

ROPE = '{"@type": "Product", "name": "Rope", "sku": "R-1"}'


def script(value, kind="application/ld+json"):
    return f'<script type="{kind}">{value if isinstance(value, str) else json.dumps(value)}</script>'


def reader_of(tree):
    return LineReader(tree, Limits(), styled=True)


def read(html):
    return embedded(reader_of(LexborHTMLParser(html)))


def read_plain(value):
    return plain_json(LexborHTMLParser(script(value, "application/json")))


def flat(data):
    return {datum.key: datum.texts[0] if len(datum.texts) == 1 else list(datum.texts) for datum in data}


def names(items):
    return [item.name for item in items]


def listed(result):
    return [(item_list.title, names(item_list.items)) for item_list in result.lists]


def product(name, **properties):
    return {"@type": "Product", "name": name, **properties}


def offer(price, **properties):
    return {"@type": "Offer", "price": price, "priceCurrency": "USD", **properties}


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({"schema:gtin13": "1", "https://schema.org/inStock": True}, {"gtin13": "1", "in stock": "true"}),
        ({"color": {"@value": "red", "@language": "en"}, "size": None}, {"color": "red"}),
        ({"brand": {"@type": "Brand", "name": "Acme", "url": "/a"}}, {"brand": "Acme"}),
        ({"brand": {"@id": "#nowhere"}}, {}),
        ({"itemCondition": {"@id": "schema:UsedCondition"}}, {"item condition": "Used Condition"}),
        ({"availability": "http://schema.org/OutOfStock"}, {"availability": "Out Of Stock"}),
        ({"totalTime": "PT1H10M"}, {"total time": "PT1H10M"}),
        ({"image": {"@type": "ImageObject", "name": "A", "url": "a?b=1&copy=2"}}, {"image": "a?b=1&copy=2"}),
        ({"text": "<p>Salt &amp;amp; <b>oil</b>.</p><p>1 < 2 <del>3</del></p>"}, {"text": "Salt & oil.\n1 < 2"}),
        ({"text": "a\ud800\0b"}, {"text": "ab"}),
        ({"weight": {"value": 1.5, "unitCode": "KGM"}}, {"weight": "1.5 kg"}),
        ({"baseSalary": {"currency": "EUR", "value": {"minValue": 10, "maxValue": 12}}}, {"base salary": "10–12 EUR"}),
        ({"additionalProperty": [{"name": "Length", "value": 9, "unitText": "m"}]}, {"length": "9 m"}),
        (
            {"ingredient": ["salt, fine", {"value": 200, "unitText": "g", "name": "flour"}, "salt, fine"]},
            {"ingredient": ["salt, fine", "200 g flour", "salt, fine"]},
        ),
        (
            {
                "step": {
                    "@type": "HowToSection",
                    "name": "Crust",
                    "itemListElement": [{"@type": "HowToStep", "name": "1", "text": "Rub."}, "Roll."],
                }
            },
            {"step": ["Rub.", "Roll."]},
        ),
        (
            {"location": {"name": "Hall", "address": {"streetAddress": "1 Quay", "addressCountry": {"name": "UK"}}}},
            {"location": "Hall", "address": "1 Quay", "country": "UK"},
        ),
        ({"publisher": {"name": "Post", "address": {"addressLocality": "Bath"}}}, {"publisher": "Post"}),
        ({"aggregateRating": {"name": "Stars", "ratingValue": 4}}, {"rating value": "4"}),
        ({"review": {"name": "Fine"}, "isSimilarTo": product("Cord", offers=offer(3))}, {}),
        ({"offers": offer("24.50", name="Coil")}, {"price": "24.50 USD", "price currency": "USD"}),
        (
            {"offers": {"priceSpecification": [{"priceType": "https://schema.org/MSRP", "price": 9}, {"price": 7}]}},
            {"former price": "9", "price": "7"},
        ),
        (
            {"offers": {"lowPrice": 1, "highPrice": 2, "priceCurrency": "EUR"}},
            {"low price": "1 EUR", "high price": "2 EUR", "price currency": "EUR"},
        ),
        ({"offers": {"lowPrice": 2, "highPrice": 2}}, {"price": "2"}),
        ({"sku": "A", "hasVariant": [product("Red", sku="A1", offers={"price": 5})]}, {"sku": "A", "price": "5"}),
    ],
)
def test_properties_are_flattened(properties, expected):
    result = read(script(product("Rope", **properties)))
    [item] = result.items
    assert flat(item.data) == {"name": "Rope", **expected}
    assert (item.variants, result.lists) == ([], [])


@pytest.mark.parametrize(
    "block",
    [
        f"// <![CDATA[\n{ROPE}\n// ]]>",
        f"//<![CDATA[ {ROPE} //]]>",
        f"/*<![CDATA[*/{ROPE};/*]]>*/",
        f"<!-- {ROPE} -->",
        ROPE.replace("}", ", }"),
        ROPE.replace(", ", ", // a note\n"),
        ROPE.replace("R-1", "R\\-1\n"),
        ROPE.replace('"', "&quot;"),
        f'{{"@context": "x"}}, {ROPE} {{"cut',
    ],
)
def test_untidy_blocks(block):
    [item] = read(script(block)).items
    assert flat(item.data) == {"name": "Rope", "sku": "R-1"}


def test_numbers_stay_as_written():
    [item] = read(script('{"a": 24.50, "b": 12345678901234567890123, "c": 1.5e3, "d": 1e999999999, "e": NaN}')).items
    assert flat(item.data) == {"a": "24.50", "b": "12345678901234567890123", "c": "1500", "d": "1e999999999"}


def test_a_datum_knows_its_place():
    [item] = read(script({"@graph": [product("Rope", color=["red", "tan"], offers=[{"price": "3,20"}])]})).items
    assert [(datum.node.tag, datum.address, datum.machine) for datum in item.data] == [
        ("script", "/@graph/0/name", True),
        ("script", "/@graph/0/color", True),
        ("script", "/@graph/0/offers/0/price", False),
    ]


def test_offers_that_differ_are_variants():
    offers = [offer(39, name="Base", sku="L-1"), offer(55, name="Shade", sku="L-2")]
    [item] = read(script(product("Lamp", sku="L", offers={"@type": "AggregateOffer", "offers": offers}))).items
    assert flat(item.data) == {"name": "Lamp", "group sku": "L", "price currency": "USD"}
    assert [flat(variant) for variant in item.variants] == [
        {"variant name": "Base", "sku": "L-1", "price": "39 USD"},
        {"variant name": "Shade", "sku": "L-2", "price": "55 USD"},
    ]


@pytest.mark.parametrize(
    "things",
    [
        [{"@type": "ProductGroup", "name": "Cap", "hasVariant": [{"size": "S"}, {"size": "M"}]}],
        [{"@id": "#cap", "name": "Cap"}, *({"size": size, "isVariantOf": {"@id": "#cap"}} for size in "SM")],
        [product("Cap", size="S"), product("Cap", size="M")],
    ],
)
def test_sizes_are_variants_of_one_item(things):
    result = read(script(things))
    assert (names(result.items), result.lists) == (["Cap"], [])
    assert [flat(variant) for variant in result.items[0].variants] == [{"size": "S"}, {"size": "M"}]


def test_references_cross_blocks_and_related_things_are_no_items():
    rope = product("Rope", brand={"@id": "#acme"}, isRelatedTo={"@id": "#cord"}) | {"@id": "#rope"}
    others = [
        {"@id": "#acme", "@type": "Brand", "name": "Acme", "owns": {"@id": "#rope"}},
        product("Cord") | {"@id": "#cord"},
        {"@id": "#rope", "sku": "R-1"},
    ]
    result = read(script(rope) + script({"@graph": others}))
    assert (names(result.items), result.lists) == (["Rope", "Acme"], [])
    assert flat(result.items[0].data) == {"name": "Rope", "brand": "Acme", "sku": "R-1"}


@pytest.mark.parametrize("key", ["mainEntity", "mainEntityOfPage", "itemReviewed"])
def test_what_a_page_is_about_is_an_item(key):
    result = read(script({"name": "Page", key: {"@type": "MusicEvent", "name": "Jazz"}}))
    assert [(item.types, item.name) for item in result.items] == [((), "Page"), (("Music Event",), "Jazz")]


def test_lists():
    members = [{"@type": "ListItem", "item": product("Rope")}, {"itemOffered": product("Cord"), "price": 3}]
    events = [{"@type": "Event", "name": name} for name in ("Jazz", "Folk")]
    blocks = [
        {"@type": "BreadcrumbList", "itemListElement": members},
        {"@type": "ItemList", "name": "Ropes", "itemListElement": members},
        {"@type": "Place", "name": "Hall", "event": events, "review": events},
        {"@type": "Place", "name": "Barn"},
    ]
    result = read("".join(map(script, blocks)))
    assert listed(result) == [("Place", ["Hall", "Barn"]), ("Ropes", ["Rope", "Cord"]), ("event", ["Jazz", "Folk"])]
    assert flat(result.lists[1].items[1].data) == {"name": "Cord", "price": "3"}
    assert result.items == result.lists[0].items


def test_microdata():
    [item] = read("""<div itemscope itemtype="https://schema.org/Product" itemref="buy gone">
        <h1 itemprop="name">Oak
        Bench</h1><a itemprop="brand" href="/acme">Acme</a><a itemprop="url" href="/bench">Here</a>
        <time itemprop="releaseDate" datetime="2027-04-03">3 April</time>
        <div itemprop="isRelatedTo" itemscope><b itemprop="name">Pad</b><b itemprop="sku">P</b></div></div>
        <div id="buy" itemprop="offers" itemscope><meta itemprop="priceCurrency" content="EUR">
        <del itemprop="price">1.600</del><p itemprop="price"><s>1.500 €</s> 1.299<sup>50</sup> €</p>
        <link itemprop="availability" href="https://schema.org/InStock"></div>""").items
    assert {datum.key: (*datum.texts, datum.address, datum.machine) for datum in item.data} == {
        "name": ("Oak Bench", "", False),
        "brand": ("Acme", "", False),
        "url": ("/bench", "href", True),
        "release date": ("2027-04-03", "datetime", True),
        "price": ("1.299,50 EUR", "", False),
        "price currency": ("EUR", "content", True),
        "availability": ("In Stock", "href", True),
    }


def test_rdfa():
    [item] = read("""<div vocab="https://schema.org/" typeof="Product"><h1 property="schema:name">Rope</h1>
        <p property="offers" typeof="Offer"><b property="price" content="24.50">$24.50</b></div>""").items
    assert (item.syntax, item.types, flat(item.data)) == ("rdfa", ("Product",), {"name": "Rope", "price": "24.50"})


@pytest.mark.parametrize(
    ("sale", "prices"), [("7", {"price": "7 USD", "former price": "9 USD"}), ("0.00", {"price": "9 USD"})]
)
def test_opengraph(sale, prices):
    tags = {
        "og:site_name": "Quay", "og:type": "product", "og:title": "Rope", "og:image:width": "80",
        "product:price:amount": "9", "product:price:currency": "USD", "product:sale_price:amount": sale,
    }  # fmt: skip
    [item] = read("".join(f'<meta property="{name}" content="{text}">' for name, text in tags.items())).items
    assert (item.types, item.name) == (("product",), "Rope")
    assert flat(item.data) == {"title": "Rope", "price currency": "USD", **prices}


def test_plain_json_is_keyed_by_path():
    rope = {
        "__typename": "ShopItem",
        "attributes": {"title": "Rope", "brand": {"name": "Acme"}, "tags": ["long, strong", "tan"]},
        "price": {"current": {"amount": 24.5, "currency": "USD"}},
        "specs": [{"name": "Length", "value": 9, "unit": "m"}],
        "variants": [{"title": "Red", "sku": "R-1"}, {"title": "Tan", "sku": "R-2"}],
        "relatedProducts": [{"name": "Cord", "sku": "C", "price": 3}],
    }
    item, *others = read_plain({"props": {"product": rope}}).items
    assert {"Cord", "Red", "Rope"}.isdisjoint(names(others))
    assert (item.syntax, item.types, item.name) == ("json", ("product", "Shop Item"), "Rope")
    assert flat(item.data) == {
        "title": "Rope", "brand": "Acme", "tags": ["long, strong", "tan"], "length": "9 m",
        "price current": "24.5 USD", "price current currency": "USD",
    }  # fmt: skip
    assert flat(item.variants[1]) == {"variant name": "Tan", "sku": "R-2"}
    assert read(script(rope, "application/json")) == ([], [])


ROPES = [{"name": "Rope", "price": 24}, {"name": "Cord", "price": 3}]


@pytest.mark.parametrize(
    "holder",
    [
        ROPES,
        {"edges": [{"node": rope} for rope in ROPES]},
        {"r1": ROPES[0], "r2": ROPES[1]},
        {"root": {"a": 1}} | {rope["name"]: rope | {"__typename": "Rope"} for rope in ROPES},
    ],
)
def test_like_objects_are_a_list(holder):
    assert listed(read_plain({"props": {"deckRopes": holder}})) == [("deck ropes", ["Rope", "Cord"])]


def test_json_assigned_in_a_program():
    code = f'var a = {{"b": f()}}; window["ropes"] = {json.dumps(ROPES)}; let c = {{d: 1}}'
    assert listed(plain_json(LexborHTMLParser(f"<script>{code}</script>"))) == [("ropes", ["Rope", "Cord"])]


MANY = 4000
HOSTILE = {
    "deep": script("[" * 100_000) + script('{"a":' * 900 + "1" + "}" * 900, "application/json"),
    "cycle": script({"@id": "a", **{key: [{"@id": "a"}] * 200 for key in ("offers", "address", "item")}}),
    "shared": script([{"@id": "a", "item": ["x"] * MANY}, *[{"brand": {"@id": "a"}}] * MANY]),
    "long key": script({"k" * 100_000: [1] * MANY}) + script({"k" * 100_000: [1] * MANY}, "application/json"),
    "markup": script({"name": "<a " * 50_000 + "<s>" * 50_000}) + script('{"a": "' + '\\"/*' * 50_000),
    "nested text": "<div itemscope>" + "<span itemprop=a>x" * MANY,
    "itemref": "<p itemscope itemref=a></p>" * MANY + "<p id=a>" + "<br>" * MANY,
    "itemref cycle": "<p id=a itemscope itemprop=item itemref=b></p><p id=b itemscope itemprop=item itemref=a></p>",
    "assignments": "<script>" + 'a = {"b" ' * 100_000 + "</script>",
    "odd types": script({"@type": {"a": 1}, "@id": [], "@graph": 3, "name": [[{}]], "offers": [[None], 1]}),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_data_takes_little_time(name):
    tree = LexborHTMLParser(HOSTILE[name])
    start = time.process_time()
    embedded(reader_of(tree))
    plain_json(tree)
    assert time.process_time() - start < 3


@pytest.mark.parametrize("text", [json.dumps(ROPES), "\ufeff" + "\r\n".join(map(json.dumps, ROPES)) + "\n"])
def test_a_json_document_is_a_page(text):
    assert listed(plain_json(LexborHTMLParser(as_page(text)))) == [("", ["Rope", "Cord"])]


def test_a_document_of_one_record_needs_no_name():
    record = '{"station": "Quay", "free": 3}'
    [item] = plain_json(LexborHTMLParser(as_page(record))).items
    [item_list] = plain_json(LexborHTMLParser(as_page(f"[{record}]"))).lists
    assert flat(item.data) == flat(item_list.items[0].data) == {"station": "Quay", "free": "3"}


def test_a_document_cannot_leave_its_script():
    rope = product("Rope", text="</script><h1><!--<script>")
    tree = LexborHTMLParser(as_page(json.dumps([rope])))
    assert json.loads(tree.css_first("script").text()) == [rope]
    assert names(embedded(reader_of(tree)).items) == ["Rope"]


@pytest.mark.parametrize("text", ["", "<p>{}", "[1] A note <p>", "{{ title }}<p>", "42"])
def test_other_text_is_no_document(text):
    assert as_page(text) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [('[{"a": 1},\n {"a": ', "line 2, column 8"), ('{"a": 1}\n{"a', "line 2, column 2"), ("[" * 100_000, "deeply")],
    ids=["array", "lines", "deep"],
)
def test_a_broken_document_says_where(text, message):
    with pytest.raises(SourceError, match=message):
        as_page(text)
