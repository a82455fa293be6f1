"""The same records give the same objects in every shape, whatever the site sets around them."""

import cProfile
import json
from datetime import date
from html import escape
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests import pages

seeded = settings(
    derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)

# The records

LABELS = {
    "code": ["Code", "SKU"],
    "price": ["Price"],
    "expires": ["Expires", "Expiry date"],
    "stock": ["Stock", "Quantity"],
}
OPTIONAL = ["expires", "stock"]
NAMES = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "Wild ", "Smoked ", "Baker's ", "Salt & Pepper ", "Sun-Dried ", "No. 5 ", "Crème de "]),
    st.sampled_from(["Rice", "Olive Oil", "Green Tea", "Almonds", "Jalapeños", "oat biscuits", "COCOA", "Fig Jam"]),
    st.sampled_from(["", " Deluxe", " (Large)", " with Herbs", " 500", ", Organic"]),
)
RECORDS = st.fixed_dictionaries(
    {
        "name": NAMES,
        "code": st.builds("{}{}".format, st.sampled_from(["R-", "KX", "B7-"]), st.integers(100, 99999)),
        "price": st.decimals("0.05", 2500, places=2),
        "expires": st.dates(date(2020, 1, 1), date(2035, 12, 31)),
        "stock": st.integers(0, 5000),
    }
)


@st.composite
def catalogues(draw, least=3, most=7):
    """A page's own records, some of which lack an optional field, and as many as three others for a related box."""
    distinct = (lambda record: record["name"], lambda record: record["code"])
    count, others = draw(st.integers(least, most)), draw(st.integers(2, 3))
    records = draw(st.lists(RECORDS, min_size=count + others, max_size=count + others, unique_by=distinct))
    for record in records[:count]:
        record.pop(draw(st.sampled_from([None, None, None, *OPTIONAL])), None)
    return records[:count], records[count:]


@st.composite
def wordings(draw):
    """How one site labels and writes its fields: a function from a record to its (field, label, text) triples."""
    order = draw(st.permutations(list(LABELS)))
    labels = {field: draw(st.sampled_from(LABELS[field])) for field in order}
    formats = {
        "code": "{}",
        "price": draw(st.sampled_from(["${:,}", "£{}", "{} USD"])),
        "expires": draw(st.sampled_from(["{}", "{0:%B} {0.day}, {0.year}", "{0.day} {0:%b %Y}"])),
        "stock": draw(st.sampled_from(["{}", "{:,}"])),
    }

    def word(record):
        return [
            (field, labels[field], formats[field].format(record[field]) if field in record else "") for field in order
        ]

    return word


def written(template, record, word, separator=""):
    """The fields that a record has, each in the template."""
    return separator.join(
        template.format(field=field, label=label, text=text) for field, label, text in word(record) if text
    )


# The shapes

NAME_STYLES = ["<b>{}</b>", "<strong>{}</strong>", '<a href="/p/{number}">{}</a>']
INLINE_LABELS = ["{label}: {text}", "<i>{label}:</i> {text}", "<span>{label}: {text}</span>"]
BLOCK_LABELS = [  # what holds the fields, and one field
    ("{}", "<p>{label}: {text}</p>"),
    ("{}", "<div><b>{label}:</b> {text}</div>"),
    ("{}", '<div class="row"><span class="key">{label}</span> <span class="value">{text}</span></div>'),
    ("<ul>{}</ul>", "<li><strong>{label}</strong>: {text}</li>"),
    ("<dl>{}</dl>", "<dt>{label}</dt><dd>{text}</dd>"),
    ("<table>{}</table>", "<tr><th>{label}</th><td>{text}</td></tr>"),
]
UNLABELLED = ("{}", '<div class="product-{field}">{text}</div>')
CARDS = [  # what holds the cards, and one card
    ('<div class="grid">{}</div>', '<div class="card"><h3>{name}</h3>{fields}</div>'),
    ("{}", '<article><h2><a href="/p/{number}">{name}</a></h2>{fields}<button>Add to cart</button></article>'),
    ("<ul>{}</ul>", '<li><img src="/i/{number}.jpg" alt=""><div class="body"><h4>{name}</h4>{fields}</div></li>'),
    ("<section>{}</section>", "<h3>{name}</h3>{fields}"),
]


def table(draw, records, word):
    place, tag = draw(st.integers(0, 1)), draw(st.sampled_from(["th", "td"]))

    # Blanks under a date in the first column mean "the same as above" to a reader too.
    if word(records[0])[0][0] == "expires" and sum("expires" not in record for record in records) > 1:
        place = 0

    def row(tag, name, texts):
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in [*texts[:place], name, *texts[place:]]) + "</tr>"

    head = row(tag, draw(st.sampled_from(["Product", "Name"])), [label for _, label, _ in word(records[0])])
    body = (row("td", escape(record["name"]), [text for *_, text in word(record)]) for record in records)
    return f"<table>{head}{''.join(body)}</table>"


def runs(draw, records, word, separator):
    name, field = draw(st.sampled_from(NAME_STYLES)), draw(st.sampled_from(INLINE_LABELS))
    return [
        name.format(escape(record["name"]), number=number) + separator + written(field, record, word, separator)
        for number, record in enumerate(records)
    ]


def list_items(draw, records, word):
    separator, tag = draw(st.sampled_from([" | ", " – ", " · ", "; "])), draw(st.sampled_from(["ul", "ol"]))
    return f"<{tag}>" + "".join(f"<li>{line}</li>" for line in runs(draw, records, word, separator)) + f"</{tag}>"


def line_breaks(draw, records, word):
    within, between = draw(st.sampled_from([("<br>", "<br><br>"), ("<br>", "<hr>"), (" | ", "<br>")]))
    return f"<div>{between.join(runs(draw, records, word, within))}</div>"


def write_cards(records, word, markup, style):
    (grid, card), (holder, field) = markup, style
    return grid.format(
        "".join(
            card.format(name=escape(record["name"]), number=number, fields=holder.format(written(field, record, word)))
            for number, record in enumerate(records)
        )
    )


def cards(draw, records, word):
    markup, style = draw(st.sampled_from(CARDS)), draw(st.sampled_from([*BLOCK_LABELS, UNLABELLED]))
    if draw(st.booleans()):
        return write_cards(records, word, markup, style)
    orders = {record["name"]: draw(st.permutations(word(record))) for record in records}
    return write_cards(records, lambda record: orders[record["name"]], markup, style)


def linked_product(record):
    offer = {"@type": "Offer", "price": str(record["price"]), "priceCurrency": "USD"}
    product = {"@type": "Product", "name": record["name"], "sku": record["code"], "offers": offer}
    return product | {field: str(record[field]) for field in OPTIONAL if field in record}


def script(data):
    return f'<script type="application/ld+json">{json.dumps({"@context": "https://schema.org"} | data)}</script>'


def graph(products):
    return script({"@graph": [{"@type": "WebSite", "name": "Quay Stores", "url": "https://example.org/"}, *products]})


def linked_data(draw, records, _):
    products = list(map(linked_product, records))
    if draw(st.booleans()):
        return graph(products)
    items = [{"@type": "ListItem", "position": place, "item": item} for place, item in enumerate(products, 1)]
    return script({"@type": "ItemList", "itemListElement": draw(st.sampled_from([items, products]))})


def labelled_record(draw, record, word):
    holder, field = draw(st.sampled_from(BLOCK_LABELS))
    return holder.format(written(field, record, word))


def linked_record(draw, record, _):
    product = linked_product(record)
    return graph([product]) if draw(st.booleans()) else script(product)


# The site

MENUS = st.lists(
    st.sampled_from(
        ["Home", "Products", "Offers", "New in", "About us", "Contact", "Price match", "Top 10", "Basket (0)"]
    ),
    min_size=3,
    max_size=7,
    unique=True,
)
MENU_STYLES = [
    ("<nav><ul>{}</ul></nav>", "<li>{}</li>"),
    ('<div class="top"><ul>{}</ul></div>', "<li>{}</li>"),
    ("<header>{}</header>", "{} | "),
]
FOOTERS = ["<footer>{}</footer>", '<div id="footer">{}</div>']
SMALL_PRINT = ["© 2026 Quay Stores", "Free delivery over $50", "Phone: 555-0142", "Last updated: 3 March 2026"]
RELATED_BOXES = [
    "<aside>{}</aside>",
    "<aside><h2>Popular this week</h2>{}</aside>",
    "<section><h2>You may also like</h2>{}</section>",
    '<div class="related"><h2>You may also like</h2>{}</div>',
]
TEASERS = [
    ("<ul>{}</ul>", '<li><a href="/r/{number}">{name}</a>{fields}</li>'),
    ("<div>{}</div>", '<div class="card"><h3><a href="/r/{number}">{name}</a></h3>{fields}</div>'),
]


def menu(draw):
    holder, entry = draw(st.sampled_from(MENU_STYLES))
    return holder.format("".join(entry.format(f'<a href="/m/{at}">{text}</a>') for at, text in enumerate(draw(MENUS))))


def related_box(draw, records, word):
    shown = draw(st.sampled_from([["price"], ["price", "code"]]))
    teasers = [{field: record[field] for field in ["name", *shown]} for record in records]
    style = draw(st.sampled_from([BLOCK_LABELS[0], UNLABELLED]))
    return draw(st.sampled_from(RELATED_BOXES)).format(
        write_cards(teasers, word, draw(st.sampled_from(TEASERS)), style)
    )


class Site(NamedTuple):
    """A page, and the records that it must give."""

    html: str
    records: list


def site(draw, title, content, records, others, word):
    top, related = menu(draw), related_box(draw, others, word)
    notes = "".join(f"<p>{note}</p>" for note in draw(st.lists(st.sampled_from(SMALL_PRINT), min_size=1, unique=True)))
    footer = draw(st.sampled_from(FOOTERS)).format(menu(draw) + notes)
    main = draw(st.sampled_from(["<main>{}</main>", '<div id="content">{}</div>'])).format(f"<h1>{title}</h1>{content}")
    related_first = related.startswith("<aside") and draw(st.booleans())
    body = related + main if related_first else main + related
    html = f'<html lang="en"><title>{title} | Quay Stores</title><body>{top}{body}{footer}</body></html>'
    return Site(html, records)


@st.composite
def listings(draw, shape):
    (records, others), word = draw(catalogues()), draw(wordings())
    title = draw(st.sampled_from(["Products", "Our range", "Pantry"]))
    return site(draw, title, shape(draw, records, word), records, others, word)


@st.composite
def single_pages(draw, shape):
    ([record], others), word = draw(catalogues(1, 1)), draw(wordings())
    content = draw(st.sampled_from(["", "<p>Packed by hand in small batches, and sent the same day.</p>"]))
    return site(draw, escape(record["name"]), content + shape(draw, record, word), [record], others, word)


# The properties


@pytest.mark.parametrize("shape", [table, list_items, line_breaks, cards, linked_data])
@seeded
@given(data=st.data())
def test_a_listing_gives_its_records_in_any_shape(shape, data):
    page = data.draw(listings(shape))
    assert pages.values("goods", page.html) == page.records


@pytest.mark.parametrize("shape", [labelled_record, linked_record])
@seeded
@given(data=st.data())
def test_a_single_page_gives_its_own_record_alone(shape, data):
    page = data.draw(single_pages(shape))
    assert pages.values("goods", page.html) == page.records


def calls_to_read(count):
    """How many functions, in Python or built in, are called to read so many cards."""
    records = [{"name": f"Blend {count}-{number}", "price": count + number} for number in range(count)]
    grid = "".join('<div class="card"><h3>{name}</h3><p>Price: ${price}</p></div>'.format(**one) for one in records)
    profile = cProfile.Profile()
    assert profile.runcall(pages.values, "goods", f"<h1>Products</h1><div>{grid}</div>") == records
    return sum(entry.callcount for entry in profile.getstats())


def test_the_work_grows_in_step_with_the_cards():
    calls_to_read(20)  # so that what is done only once is in neither count
    few, many = calls_to_read(200), calls_to_read(2000)
    assert many < 15 * few  # in step is 10 times, and quadratic 100
