"""What is said about a page besides its objects: counts, places, evidence and advice."""

import pytest

import loader
from loader.reading import explain_page
from tests import pages

MIXED = """<h2>Carmelo</h2><table><tr><td colspan=4><b>Guía</b><tr><td><th>Hotel<th>Dirección<th>Estrellas
<tr><td><td><td><td><tr><td><td>Sol<td>Calle 1<td>tres y media<tr hidden><td>x
<tr><td><td><td>Calle 2<td>3<tr><td><td>Total<td><td>3</table>"""


def explain(name, html):
    return explain_page(loader.Html(html), pages.model(name), loader.Options())


def test_every_row_is_loaded_skipped_or_rejected():
    tally = pages.read("hotels", MIXED).tally
    assert (tally.rows_seen, tally.rows_loaded) == (7, 1)
    assert tally.rows_skipped == {"title": 1, "header": 1, "blank": 1, "hidden": 1, "total": 1}
    assert (tally.rows_rejected, tally.cells_rejected) == ({"missing nombre": 1}, {"not a number": 1})


def test_facts_and_rejects_know_their_places():
    extraction = pages.read("hotels", MIXED)
    facts = extraction.objects[0].values
    assert facts["domicilio"][1:5] == ("Calle 1", "header", 3, 2)
    assert facts["ciudad"][1:5] == ("Carmelo", "title", None, None)
    assert facts["departamento"][:3] == ("Colonia", "Carmelo", "inclusion")
    assert [(one.raw, one.table, one.row, one.column) for one in extraction.rejects] == [
        ("tres y media", "1", 3, 3),
        ("Calle 2 | 3", "1", 5, None),
    ]


def test_explain_counts_the_pages_own_columns():
    (table,) = (table for table in explain("hotels", MIXED)["tables"] if table["class"])
    assert (table["number"], table["class"]) == ("1", "Hostería")
    attributes = [(column["index"], column["attribute"]) for column in table["columns"]]
    assert attributes == [(0, None), (1, "nombre"), (2, "domicilio"), (3, "estrellas")]
    assert table["columns"][2]["evidence"][0]["reason"] == "'Dirección' is the term 'dirección'"


def test_a_near_miss_names_the_synonym_that_would_settle_it():
    extraction = pages.read("sales", "<table><tr><th>Area<th>Year<th>Revenue<tr><td>West<td>2024<td>3</table>")
    (notice,) = extraction.notices
    assert "nothing gives the required region" in notice.message
    assert (
        "If column 'Area' holds it, add that as a skos:altLabel of <https://example.org/sales#region>" in notice.message
    )


def test_the_nearest_table_is_found_even_when_none_is_near():
    extraction = pages.read("posts", "<table><tr><th>部门<th>电话<tr><td>历史系<td>1</table>")
    assert extraction.nearest[1].startswith("table 1: as Post it gives unit, but nothing gives the required major")


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<div id=app></div><script src=a.js></script>", "built by scripts"),
        ("<table><thead><tr><th>Product<th>Price</thead></table><script src=a.js></script>", "built by scripts"),
        ("<p>Stock<!--\n<div><table><tr><td>Rope</table></div>-->", "inside an HTML comment"),
        ("<frameset><frame src=a.html></frameset>", "in a frame"),
    ],
)
def test_a_page_that_gives_nothing_says_why(html, cause):
    assert cause in pages.read("goods", html).notices[-1].message


def test_records_that_share_a_key_keep_what_tells_them_apart():
    html = "<table><tr><th>Product<th>Size<th>Price<tr><td>Rope<td>S<td>1<tr><td>ROPE<td>L<td>2<tr><td>Hook<td>S<td>3"
    unmapped = [found.unmapped for found in pages.read("goods", html).objects]
    assert unmapped == [(("column 'Size'", "S"),), (("column 'Size'", "L"),), ()]


@pytest.mark.parametrize(
    ("values", "message"), [({"shop": "x"}, "no such attribute"), ({"stock": "many"}, "not a number")]
)
def test_a_bad_preset_is_a_usage_error(values, message):
    with pytest.raises(loader.UsageError, match=message):
        pages.read("goods", "<p>x", values=values)


@pytest.mark.parametrize(("between", "objects"), [(100, 1), (700, 0)])
def test_required_labels_far_apart_make_no_record(between, objects):
    html = f"<h1>招聘</h1><p>单位：历史系</p>{'<p>x</p>' * between}<p>专业：考古</p>"
    extraction = pages.read("posts", html)
    explained = explain_page(loader.Html(html), pages.model("posts"), loader.Options())
    assert len(extraction.objects) == explained["objects"] == objects
    assert objects or ("too far apart" in extraction.nearest[1] and "too far apart" in explained["tables"][0]["reason"])


def test_among_many_tables_one_with_a_single_term_is_named():
    html = (
        "<table><tr><th>甲<th>乙<tr><td>子<td>1</table>" * 3 + "<table><tr><th>部门<th>电话<tr><td>历史系<td>1</table>"
    )
    assert pages.read("posts", html).nearest[1] == "table 4: it has a term of Post, but not those that it requires."


def test_an_item_that_is_only_named_like_a_card_is_counted():
    cards = "<div><h3>Tow Rope</h3><p>Price: $14.50</p></div><div><h3>Hook</h3><p>Price: $1.20</p></div>"
    items = '[{"@type":"Product","name":"Rope","sku":"R-1"},{"@type":"Product","name":"Hook","sku":"H-7"}]'
    tally = pages.read("goods", f"<h1>Products</h1>{cards}<script type=application/ld+json>{items}</script>").tally
    assert (tally.rows_loaded, tally.rows_skipped) == (2, {"named like another record": 1})
